//! A step of the sweep as bit masks, and what each of its choices does to a state.

use super::Costs;
use super::fold::Effect;
use super::program::{Choice, Counter, Step};
use crate::graph::Graph;

/// A state's bits.
pub(super) type Key<const W: usize> = [u64; W];

pub(super) struct MaskedChoice<const W: usize> {
    blocked: Key<W>,
    sets: Key<W>,
    adds: Vec<u32>,
    pub effect: Effect,
    cost: u64,
    /// The price of each group that it covers, with the group's bit.
    refunds: Vec<(usize, u64)>,
}

/// A step, in masks of one width. The first choice is to take nothing.
pub(super) struct Masks<const W: usize> {
    pub choices: Vec<MaskedChoice<W>>,
    counters: Vec<Counter>,
    required: Key<W>,
    cleared: Key<W>,
    pub budget: u64,
}

fn mask<const W: usize>(bits: impl IntoIterator<Item = usize>) -> Key<W> {
    let mut mask = [0; W];
    for bit in bits {
        mask[bit / 64] |= 1 << (bit % 64);
    }
    mask
}

impl<const W: usize> Masks<W> {
    pub fn new(step: &Step, graph: &Graph, costs: &Costs) -> Self {
        let heaviest = step.heaviest(graph);
        let nothing = MaskedChoice {
            blocked: [0; W],
            sets: [0; W],
            adds: vec![0; step.counters.len()],
            effect: Effect::default(),
            cost: costs.of(0, heaviest),
            refunds: Vec::new(),
        };
        let choices = step.choices.iter().map(|choice| MaskedChoice::new(choice, step, heaviest, graph, costs));
        Self {
            choices: std::iter::once(nothing).chain(choices).collect(),
            counters: step.counters.clone(),
            required: mask(step.required.iter().copied()),
            cleared: mask(step.cleared.iter().copied()),
            budget: costs.budget,
        }
    }

    /// The state after a choice, if the choice is allowed.
    #[inline(always)]
    pub fn follow(&self, key: &Key<W>, choice: &MaskedChoice<W>) -> Option<Key<W>> {
        let mut next: Key<W> = std::array::from_fn(|i| key[i] | choice.sets[i]);
        let faults = (0..W).fold(0, |faults, i| faults | (key[i] & choice.blocked[i]) | (self.required[i] & !next[i]));
        if faults != 0 {
            return None;
        }
        for (counter, &add) in self.counters.iter().zip(&choice.adds) {
            let word = &mut next[counter.bit / 64];
            let shift = counter.bit % 64;
            let value = (*word >> shift & ((1 << counter.width) - 1)) as u32 + add;
            if value < counter.least || value > counter.most {
                return None;
            }
            *word += u64::from(add) << shift;
        }
        Some(std::array::from_fn(|i| next[i] & !self.cleared[i]))
    }
}

impl<const W: usize> MaskedChoice<W> {
    fn new(choice: &Choice, step: &Step, heaviest: usize, graph: &Graph, costs: &Costs) -> Self {
        let pieces = graph.weight(choice.vertex);
        let mut adds = vec![0; step.counters.len()];
        for &(counter, times) in &choice.adds {
            adds[counter] = times;
        }
        let covered_bits = choice.covers.iter().map(|&(_, bit)| bit);
        let refunds = choice.covers.iter().map(|&(group, bit)| (bit, costs.refund(group)));
        Self {
            blocked: mask(choice.blocked),
            sets: mask(choice.sets.iter().copied().chain(covered_bits)),
            adds,
            effect: Effect { pieces, vertex: Some(choice.vertex) },
            cost: costs.of(pieces, heaviest),
            refunds: refunds.filter(|&(_, price)| price > 0).collect(),
        }
    }

    #[inline(always)]
    pub fn cost_after(&self, key: &Key<W>, cost: u64) -> u64 {
        let refund: u64 = self.refunds.iter().map(|&(bit, price)| price * (!key[bit / 64] >> (bit % 64) & 1)).sum();
        cost + self.cost - refund
    }
}
