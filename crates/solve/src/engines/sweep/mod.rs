//! The frontier sweep: a transfer matrix, a vertex or a clique at a time.
//!
//! Partial placements that leave the rest of the board in the same state are merged, so the work grows with the width
//! of the frontier and not with the number of placements.

mod fold;
mod layer;
mod order;
mod program;

use ferz_model::Goal;
use fold::{Fold, Shape};
use layer::{Arrival, Layer, Masks};
pub(crate) use program::Program;

use crate::bounds::Prices;
use crate::counts::{Counts, Sizes};
use crate::graph::Graph;
use crate::progress::Meter;
use crate::{Engine, Error, Run};

/// Turns both goals into a least cost that never falls from step to step, so that a state over budget can be dropped.
struct Costs<'a> {
    goal: Goal,
    /// For the fewest pieces: a piece costs `prices.unit`, less the prices of the groups that it is first to cover.
    prices: Option<&'a Prices>,
    budget: u64,
}

impl Costs<'_> {
    /// The cost of placing `pieces` in a step that could place `heaviest`.
    fn of(&self, pieces: usize, heaviest: usize) -> u64 {
        match self.goal {
            Goal::Max => (heaviest - pieces) as u64,
            Goal::Min => pieces as u64 * self.prices.map_or(1, |prices| prices.unit),
        }
    }

    fn refund(&self, group: usize) -> u64 {
        self.prices.map_or(0, |prices| prices.of_group[group])
    }
}

/// Hears, again and again, how many seconds on one core a sweep looks like needing, and says whether to give it up.
pub(crate) type GivesUp<'a> = &'a dyn Fn(f64) -> Result<bool, Error>;

pub(crate) struct Sweep<'a> {
    pub graph: &'a Graph,
    pub program: &'a Program,
    pub prices: Option<&'a Prices>,
    pub gives_up: GivesUp<'a>,
    pub run: &'a Run,
}

/// A result, or `None` if the sweep was given up.
type Attempt<T> = Result<Option<T>, Error>;

impl Sweep<'_> {
    pub fn count(&self, sizes: Sizes) -> Attempt<Counts> {
        let (fold, costs) = match sizes {
            Sizes::Any => (Fold::Total, self.costs(Goal::Min, None)),
            Sizes::Between(_, most) => (Fold::BySize(most.min(self.graph.weight_bound())), self.costs(Goal::Min, None)),
            Sizes::Optimal(goal, size) => (Fold::Cheapest, self.costs(goal, Some(size))),
        };
        let Some(costs) = costs else { return Ok(Some(Counts::new())) };
        self.require_memory(sizes.window().1)?;
        Ok(self.sweep(Shape { fold, sizes: 1, limbs: 1 }, &costs)?.map(|end| match (end, sizes) {
            (None, _) => Counts::new(),
            // Nothing is nearer the goal, and everything farther was over budget.
            (Some((shape, value)), Sizes::Optimal(_, size)) => [vec![0u8.into(); size], shape.counts(&value)].concat(),
            (Some((shape, value)), _) => shape.counts(&value),
        }))
    }

    /// The solution nearest the goal, if there is one at least as near as `size`.
    pub fn best(&self, goal: Goal, size: usize) -> Attempt<Option<Vec<u32>>> {
        let Some(costs) = self.costs(goal, Some(size)) else { return Ok(Some(None)) };
        let shape = Shape { fold: Fold::Witness, sizes: 1, limbs: self.graph.len().div_ceil(64).max(1) };
        let chosen = |value: Vec<u64>| {
            (0..self.graph.len() as u32).filter(|&v| value[1 + v as usize / 64] >> (v % 64) & 1 == 1).collect()
        };
        Ok(self.sweep(shape, &costs)?.map(|end| end.map(|(_, value)| chosen(value))))
    }

    /// `None` if no solution can have this size.
    fn costs(&self, goal: Goal, size: Option<usize>) -> Option<Costs<'_>> {
        let Some(size) = size.map(|size| size as u64) else { return Some(Costs { goal, prices: None, budget: 0 }) };
        let prices = self.prices.filter(|_| goal == Goal::Min);
        let budget = match (goal, prices) {
            (Goal::Max, _) => {
                let heaviest = |step: &program::Step| {
                    step.choices.iter().map(|choice| self.graph.weight(choice.vertex) as u64).max()
                };
                self.program.steps.iter().filter_map(heaviest).sum::<u64>().checked_sub(size)?
            }
            (Goal::Min, Some(prices)) => (size * prices.unit).checked_sub(prices.total())?,
            (Goal::Min, None) => size,
        };
        Some(Costs { goal, prices, budget })
    }

    fn require_memory(&self, most: usize) -> Result<(), Error> {
        let states = self.program.least_states(self.graph, most);
        self.run.afford(states * 48.0, &format!("a sweep with {} states or more", crate::units::roughly(states)))
    }

    fn sweep(&self, shape: Shape, costs: &Costs) -> Attempt<Option<(Shape, Vec<u64>)>> {
        match self.program.bits.div_ceil(64) {
            0..=1 => self.sweep_in::<1>(shape, costs),
            2 => self.sweep_in::<2>(shape, costs),
            3..=4 => self.sweep_in::<4>(shape, costs),
            _ => self.sweep_in::<{ program::MAX_BITS / 64 }>(shape, costs),
        }
    }

    fn sweep_in<const W: usize>(&self, mut shape: Shape, costs: &Costs) -> Attempt<Option<(Shape, Vec<u64>)>> {
        let (steps, meter) = (&self.program.steps, Meter::new(self.run, Engine::Sweep, f64::INFINITY));
        let (mut layer, mut spent, mut states_before) = (Layer::<W>::start(shape), 0.0, 1);
        for (number, step) in steps.iter().enumerate() {
            let (masks, states) = (Masks::new(step, self.graph, costs), layer.states());
            if states == 0 {
                break;
            }
            if let Fold::BySize(most) = shape.fold {
                shape.sizes = (shape.sizes + masks.heaviest()).min(most + 1);
            }
            let state_bytes = 8 * (W + shape.words());
            // A frontier that is still growing will grow for a few more steps.
            let steps_left = steps.len() - number;
            let growth = (states as f64 / states_before as f64).max(1.0).powi((steps_left / 2).min(4) as i32);
            let seconds = (states * (step.choices.len() + 1)) as f64 * (12.0 + state_bytes as f64 / 5.0) * 1e-9;
            let to_come = seconds * steps_left as f64;
            if (self.gives_up)(spent + growth * to_come / 3.0)? {
                return Ok(None);
            }
            states_before = states;
            let afford = |arrivals: usize| {
                let bytes = states * state_bytes + arrivals * (state_bytes + 3 * size_of::<Arrival<W>>() / 2);
                self.run.afford(
                    bytes as f64,
                    &format!("the sweep, which has {states} states at step {} of {},", number + 1, steps.len()),
                )
            };
            let deals = layer.deal(&masks, self.run, afford)?;
            layer = loop {
                match layer.merge(&deals, &masks, shape, self.run)? {
                    Some(next) => break next,
                    None => shape.limbs += 1,
                }
            };
            spent += seconds;
            meter.revise(|done| done + to_come);
            meter.add(seconds);
        }
        Ok(Some(layer.last_value().map(|value| (layer.shape, value.to_vec()))))
    }
}
