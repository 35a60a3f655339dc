//! Takes all the states of a sweep through one step.
//!
//! States are dealt into buckets by their hash. Each bucket then merges its own in a table that fits the cache, and
//! threads need no locks.

use super::Costs;
use super::fold::{Effect, Fold, Shape};
use super::program::{Counter, Step};
use crate::graph::Graph;
use crate::{Error, Run};

const BUCKET_STATES: usize = 1 << 13;
const MAX_BUCKETS: usize = 1 << 10;

type Key<const W: usize> = [u64; W];

#[derive(Default)]
struct Bucket<const W: usize> {
    keys: Vec<Key<W>>,
    values: Vec<u64>,
}

pub(super) struct Layer<const W: usize> {
    buckets: Vec<Bucket<W>>,
    pub shape: Shape,
}

/// A state on its way to the next layer.
#[derive(Clone, Copy)]
pub(super) struct Arrival<const W: usize> {
    key: Key<W>,
    source: u32,
    choice: u32,
}

/// The arrivals from one bucket, by the bucket that they go to.
pub(super) type Deal<const W: usize> = Vec<Vec<Arrival<W>>>;

struct Choice<const W: usize> {
    blocked: Key<W>,
    sets: Key<W>,
    adds: Vec<u32>,
    effect: Effect,
    cost: u64,
    /// The price of each group that it covers, with the group's bit.
    refunds: Vec<(usize, u64)>,
}

/// A step, in masks of one width. The first choice is to take nothing.
pub(super) struct Masks<const W: usize> {
    choices: Vec<Choice<W>>,
    counters: Vec<Counter>,
    required: Key<W>,
    cleared: Key<W>,
    budget: u64,
}

fn mask<const W: usize>(bits: impl IntoIterator<Item = usize>) -> Key<W> {
    let mut mask = [0; W];
    bits.into_iter().for_each(|bit| mask[bit / 64] |= 1 << (bit % 64));
    mask
}

#[inline(always)]
fn hash<const W: usize>(key: &Key<W>) -> u64 {
    key.iter().fold(0, |hash: u64, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    })
}

impl<const W: usize> Masks<W> {
    pub fn new(step: &Step, graph: &Graph, costs: &Costs) -> Self {
        let heaviest = step.choices.iter().map(|choice| graph.weight(choice.vertex)).max().unwrap_or(0);
        let no_adds = vec![0; step.counters.len()];
        let nothing = Choice {
            blocked: [0; W],
            sets: [0; W],
            adds: no_adds.clone(),
            effect: Effect::default(),
            cost: costs.of(0, heaviest),
            refunds: Vec::new(),
        };
        let choices = step.choices.iter().map(|choice| {
            let (mut adds, pieces) = (no_adds.clone(), graph.weight(choice.vertex));
            choice.adds.iter().for_each(|&(counter, times)| adds[counter] = times);
            Choice {
                blocked: mask(choice.blocked),
                sets: mask(choice.sets.iter().copied().chain(choice.covers.iter().map(|cover| cover.1))),
                adds,
                effect: Effect { pieces, vertex: Some(choice.vertex) },
                cost: costs.of(pieces, heaviest),
                refunds: choice
                    .covers
                    .iter()
                    .map(|&(group, bit)| (bit, costs.refund(group)))
                    .filter(|refund| refund.1 > 0)
                    .collect(),
            }
        });
        Self {
            choices: std::iter::once(nothing).chain(choices).collect(),
            counters: step.counters.clone(),
            required: mask(step.required.iter().copied()),
            cleared: mask(step.cleared.iter().copied()),
            budget: costs.budget,
        }
    }

    pub fn heaviest(&self) -> usize {
        self.choices.iter().map(|choice| choice.effect.pieces).max().unwrap_or(0)
    }

    #[inline(always)]
    fn follow(&self, key: &Key<W>, choice: &Choice<W>) -> Option<Key<W>> {
        let mut next: Key<W> = std::array::from_fn(|i| key[i] | choice.sets[i]);
        if (0..W).fold(0, |bad, i| bad | key[i] & choice.blocked[i] | self.required[i] & !next[i]) != 0 {
            return None;
        }
        for (counter, &add) in self.counters.iter().zip(&choice.adds) {
            let (word, shift) = (&mut next[counter.bit / 64], counter.bit % 64);
            let value = (*word >> shift & ((1 << counter.width) - 1)) as u32 + add;
            if value < counter.least || value > counter.most {
                return None;
            }
            *word += u64::from(add) << shift;
        }
        Some(std::array::from_fn(|i| next[i] & !self.cleared[i]))
    }
}

impl<const W: usize> Choice<W> {
    #[inline(always)]
    fn cost_after(&self, key: &Key<W>, cost: u64) -> u64 {
        let refund: u64 = self.refunds.iter().map(|&(bit, price)| price * (!key[bit / 64] >> (bit % 64) & 1)).sum();
        cost + self.cost - refund
    }
}

impl<const W: usize> Layer<W> {
    pub fn start(shape: Shape) -> Self {
        Self { buckets: vec![Bucket { keys: vec![[0; W]], values: shape.unit() }], shape }
    }

    pub fn states(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.keys.len()).sum()
    }

    /// After the last step there is one state, or none.
    pub fn last_value(&self) -> Option<&[u64]> {
        self.buckets.iter().find(|bucket| !bucket.keys.is_empty()).map(|bucket| &bucket.values[..])
    }

    /// Follows every choice from every state. `afford` is shown the number of arrivals that this is heading for.
    pub fn deal(
        &self,
        masks: &Masks<W>,
        run: &Run,
        afford: impl Fn(usize) -> Result<(), Error> + Sync,
    ) -> Result<Vec<Deal<W>>, Error> {
        let (states, shape) = (self.states(), self.shape);
        let targets = (states / BUCKET_STATES).next_power_of_two().min(MAX_BUCKETS);
        run.map(self.buckets.len(), |bucket| {
            let Bucket { keys, values } = &self.buckets[bucket];
            let mut deal: Deal<W> =
                (0..targets).map(|_| Vec::with_capacity(keys.len() * 3 / 2 / targets + 4)).collect();
            for ((key, value), source) in keys.iter().zip(values.chunks_exact(shape.words())).zip(0..) {
                let room =
                    if let Fold::BySize(most) = shape.fold { most - shape.fewest_pieces(value) } else { usize::MAX };
                for (choice, number) in masks.choices.iter().zip(0..) {
                    let Some(next) = masks.follow(key, choice) else { continue };
                    if choice.effect.pieces <= room
                        && !(shape.has_cost() && choice.cost_after(key, value[0]) > masks.budget)
                    {
                        deal[(hash(&next) >> 54) as usize & (targets - 1)].push(Arrival {
                            key: next,
                            source,
                            choice: number,
                        });
                    }
                }
            }
            afford(deal.iter().map(Vec::len).sum::<usize>() * self.buckets.len())?;
            Ok(deal)
        })
    }

    /// Merges the arrivals into the next layer, or returns `None` if a count overflows its shape.
    pub fn merge(&self, deals: &[Deal<W>], masks: &Masks<W>, shape: Shape, run: &Run) -> Result<Option<Self>, Error> {
        let buckets = run.map(deals[0].len(), |target| {
            let arrivals: usize = deals.iter().map(|deal| deal[target].len()).sum();
            let mut table = vec![u32::MAX; (2 * arrivals).next_power_of_two()];
            let (mut keys, mut places) = (Vec::with_capacity(arrivals), Vec::with_capacity(arrivals));
            for arrival in deals.iter().flat_map(|deal| &deal[target]) {
                let mut slot = (hash(&arrival.key) >> 22) as usize & (table.len() - 1);
                while keys.get(table[slot] as usize).is_some_and(|key| *key != arrival.key) {
                    slot = (slot + 1) & (table.len() - 1);
                }
                if table[slot] == u32::MAX {
                    table[slot] = keys.len() as u32;
                    keys.push(arrival.key);
                }
                places.push(table[slot]);
            }
            keys.shrink_to_fit();

            let (words, old_words) = (shape.words(), self.shape.words());
            let mut values = vec![if shape.has_cost() { u64::MAX } else { 0 }; keys.len() * words];
            let (mut places, mut overflowed) = (places.into_iter(), false);
            for (from, deal) in self.buckets.iter().zip(deals) {
                for (arrival, place) in deal[target].iter().zip(&mut places) {
                    let (choice, source) = (&masks.choices[arrival.choice as usize], arrival.source as usize);
                    let value = &from.values[source * old_words..][..old_words];
                    let cost = if shape.has_cost() { choice.cost_after(&from.keys[source], value[0]) } else { 0 };
                    overflowed |= shape.add(
                        &mut values[place as usize * words..][..words],
                        value,
                        self.shape,
                        choice.effect,
                        cost,
                    );
                }
            }
            Ok((!overflowed).then_some(Bucket { keys, values }))
        })?;
        Ok(buckets.into_iter().collect::<Option<_>>().map(|buckets| Self { buckets, shape }))
    }
}
