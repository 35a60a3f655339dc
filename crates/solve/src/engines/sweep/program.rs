//! The steps of a sweep, and the choice of their order.
//!
//! A state holds a bit for each vertex ahead that is blocked, a bit for each open group that is covered, and a counter
//! for each other open group. It describes the future and not the past, so that different pasts merge.

use ferz_model::message;

use super::compile::Compiler;
use super::{GivesUp, order};
use crate::engines::{Declined, OrDeclined};
use crate::graph::Graph;
use crate::{Engine, Error, Run};

/// The widest state.
pub(super) const MAX_BITS: usize = 512;
/// An order with a step for each vertex counts as wider, by one part in this many, than one with very few steps.
const STEP_PENALTY: usize = 4;

fn too_wide() -> Declined {
    Engine::Sweep.declines(message!("sweep-too-wide", bits = MAX_BITS))
}

/// A group's counter, and what a choice does to it.
#[derive(Clone, Copy)]
pub(super) struct Counter {
    pub bit: usize,
    pub width: usize,
    /// The values that can still end at the group's demand.
    pub least: u32,
    pub most: u32,
}

pub(super) struct Choice {
    pub vertex: usize,
    /// The bit that forbids the choice.
    pub blocked: Option<usize>,
    pub sets: Vec<usize>,
    /// The groups that it covers, with their bits.
    pub covers: Vec<(usize, usize)>,
    /// What it adds to each of the step's counters.
    pub adds: Vec<(usize, u32)>,
}

/// The choice of at most one vertex from a clique.
#[derive(Default)]
pub(super) struct Step {
    pub choices: Vec<Choice>,
    pub counters: Vec<Counter>,
    /// The bits of the groups whose last chance this is.
    pub required: Vec<usize>,
    /// The bits that have no more use.
    pub cleared: Vec<usize>,
}

pub(crate) struct Program {
    pub(super) steps: Vec<Step>,
    /// The width of a state.
    pub bits: usize,
    /// The vertices in the order of the sweep.
    pub(super) order: Vec<usize>,
}

impl Step {
    /// The most pieces that it can place.
    pub fn heaviest(&self, graph: &Graph) -> usize {
        self.choices.iter().map(|choice| graph.weight(choice.vertex)).max().unwrap_or(0)
    }
}

impl Program {
    /// The narrowest sweep among a few natural orders, unless all are too wide.
    pub fn new(graph: &Graph, run: &Run) -> Result<OrDeclined<Self>, Error> {
        run.check()?;
        let by_rows: Vec<usize> = (0..graph.len()).collect();
        let mut by_columns = by_rows.clone();
        by_columns.sort_by_cached_key(|&vertex| {
            graph.pieces[vertex].iter().map(|placed| (placed.square.column, placed.square.row)).min()
        });
        run.check()?;
        let compiler = Compiler::new(graph, run)?;
        let grouped = [compiler.grouped(&by_rows), compiler.grouped(&by_columns)];
        let natural = [by_rows, by_columns];
        // Groups that are rows would come in a scrambled order by columns, with as few bits but far more states.
        let groups_are_in_order = grouped[0] == natural[0] || grouped[1] == natural[1];
        let mut orders = if groups_are_in_order { Vec::new() } else { Vec::from(grouped) };
        orders.extend(natural);
        let width =
            |program: &Self| program.bits + program.bits * program.steps.len() / graph.len().max(1) / STEP_PENALTY;
        let mut narrowest: Option<Self> = None;
        for order in orders {
            let compiled = compiler.compile(order, run)?;
            narrowest = narrowest.into_iter().chain(compiled).min_by_key(width);
        }
        Ok(narrowest.ok_or_else(too_wide))
    }

    /// The same sweep in a narrower order, if one is found. At most `most_seconds` can be saved.
    pub fn improved(
        self,
        graph: &Graph,
        most_seconds: f64,
        gives_up: GivesUp,
        run: &Run,
    ) -> Result<OrDeclined<Self>, Error> {
        let Some(order) = order::improve(graph, &self.order, most_seconds, gives_up, run)? else {
            return Ok(Ok(self));
        };
        Ok(match Compiler::new(graph, run)?.compile(order, run)? {
            Some(compiled) => Ok(compiled),
            // A seed's order is a check, so the usual one may not stand in for it.
            None if run.sweep_seed.is_some() => Err(too_wide()),
            None => Ok(self),
        })
    }

    /// A lower bound on the states at the middle of the sweep, with at most `most` pieces.
    pub fn least_states(&self, graph: &Graph, most: usize) -> f64 {
        if !graph.groups.is_empty() {
            return 1.0;
        }
        let telling = self.telling_vertices(graph);
        let heaviest = (0..graph.len()).map(|vertex| graph.weight(vertex)).max().unwrap_or(1);
        let mut binomial = 1.0;
        let mut subsets = 0.0;
        for size in 1..=telling.min(most / heaviest) {
            binomial *= (telling + 1 - size) as f64 / size as f64;
            subsets += binomial;
        }
        1.0 + subsets
    }

    /// Counts vertices behind the middle that are compatible, and that each block a vertex ahead which none of the
    /// others blocks. Every subset of them leaves a different state.
    fn telling_vertices(&self, graph: &Graph) -> usize {
        let (behind, ahead) = self.order.split_at(self.order.len() / 2);
        let mut is_ahead = vec![false; graph.len()];
        for &vertex in ahead {
            is_ahead[vertex] = true;
        }
        let mut is_ruled_out = vec![false; graph.len()];
        let mut found = 0;
        for &vertex in behind {
            if is_ruled_out[vertex] {
                continue;
            }
            let Some(own) = graph.neighbours(vertex).find(|&other| is_ahead[other] && !is_ruled_out[other]) else {
                continue;
            };
            found += 1;
            let other_blockers = graph.neighbours(own).filter(|&other| !is_ahead[other]);
            for other in graph.neighbours(vertex).chain(other_blockers) {
                is_ruled_out[other] = true;
            }
        }
        found
    }
}
