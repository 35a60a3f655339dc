//! Compiles a graph into the steps of a sweep.
//!
//! A state holds a bit for each vertex ahead that is blocked, a bit for each open group that is covered, and a counter
//! for each other open group. It describes the future and not the past, so that different pasts merge.

use super::{GivesUp, order};
use crate::engines::{Declined, Offer};
use crate::graph::{Demand, Graph, Lists};
use crate::{Engine, Error, Run};

/// The widest state.
pub(super) const MAX_BITS: usize = 512;
/// A step with its lists, in the order being compiled and in the best so far.
const BYTES_A_STEP: f64 = 1500.0;

fn too_wide() -> Declined {
    Engine::Sweep
        .declines(format!("the frontier is too wide for a sweep to fit in memory: it has over {MAX_BITS} bits"))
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
    order: Vec<usize>,
}

/// The bits of a state that are in use.
struct Bits([bool; MAX_BITS], usize);

impl Bits {
    /// Gives `held` some neighbouring bits within one word, unless it has them already.
    fn keep_or_take(&mut self, held: &mut Option<usize>, width: usize) -> Option<usize> {
        if held.is_some() {
            return *held;
        }
        let bit =
            (0..=MAX_BITS - width).find(|&bit| bit % 64 + width <= 64 && !self.0[bit..bit + width].contains(&true))?;
        self.0[bit..bit + width].fill(true);
        self.1 = self.1.max(bit + width);
        Some(*held.insert(bit))
    }
}

/// For each group, whether one bit can stand for it.
fn flags(graph: &Graph) -> Vec<bool> {
    (graph.groups.iter())
        .map(|group| match group.demand {
            Demand::Cover => true,
            Demand::Exactly(number) => {
                number == 1
                    && group.members.len() <= MAX_BITS
                    && group.members.iter().all(|member| member.1 == 1)
                    && graph.is_clique(group.vertices())
            }
        })
        .collect()
}

impl Program {
    /// The narrowest sweep among a few natural orders, unless all are too wide.
    pub fn new(graph: &Graph, run: &Run) -> Result<Offer<Self>, Error> {
        run.check()?;
        let by_rows: Vec<usize> = (0..graph.len()).collect();
        let mut by_columns = by_rows.clone();
        by_columns.sort_by_cached_key(|&vertex| {
            graph.pieces[vertex].iter().map(|placed| (placed.square.column, placed.square.row)).min()
        });
        run.check()?;
        let is_flag = flags(graph);
        // A group that holds exactly one piece is best taken in one step.
        let memberships = graph.memberships();
        run.check()?;
        let by_groups = |order: &[usize]| {
            let mut is_taken = vec![false; graph.len()];
            let with_mates = order.iter().flat_map(|&vertex| {
                let mut groups = memberships[vertex].iter().map(|&(group, _)| group as usize);
                let group = groups.find(|&group| is_flag[group] && graph.groups[group].demand != Demand::Cover);
                std::iter::once(vertex).chain(group.into_iter().flat_map(|group| graph.groups[group].vertices()))
            });
            with_mates.filter(|&vertex| !std::mem::replace(&mut is_taken[vertex], true)).collect::<Vec<_>>()
        };
        let (grouped, natural) = ([by_groups(&by_rows), by_groups(&by_columns)], [by_rows, by_columns]);
        // Groups that are rows would come in a scrambled order by columns, with as few bits but far more states.
        let groups_are_in_order = grouped.iter().zip(&natural).any(|(grouped, natural)| grouped == natural);
        let mut orders = if groups_are_in_order { Vec::new() } else { Vec::from(grouped) };
        orders.extend(natural);
        let width = |program: &Self| program.bits + program.bits * program.steps.len() / graph.len().max(1) / 4;
        let mut narrowest: Option<Self> = None;
        for order in orders {
            let compiled = Self::compile(graph, &memberships, order, &is_flag, run)?;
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
    ) -> Result<Offer<Self>, Error> {
        let Some(order) = order::improve(graph, &self.order, most_seconds, gives_up, run)? else {
            return Ok(Ok(self));
        };
        let compiled = Self::compile(graph, &graph.memberships(), order, &flags(graph), run)?;
        // A seed's order is a check, so the usual one may not stand in for it.
        Ok(compiled.or(run.sweep_seed.is_none().then_some(self)).ok_or_else(too_wide))
    }

    /// `None` if the order is too wide.
    fn compile(
        graph: &Graph,
        memberships: &Lists<(u32, u32)>,
        order: Vec<usize>,
        is_flag: &[bool],
        run: &Run,
    ) -> Result<Option<Self>, Error> {
        run.check()?;
        let mut bits = Bits([false; MAX_BITS], 0);
        let (mut vertex_bits, mut group_bits) = (vec![None; graph.len()], vec![None; graph.groups.len()]);
        let mut to_come: Vec<u32> =
            graph.groups.iter().map(|group| group.members.iter().map(|member| member.1).sum()).collect();
        let (mut is_past, mut steps, mut rest) = (vec![false; graph.len()], Vec::new(), &order[..]);
        let is_used = |group: &&(u32, u32)| !graph.groups[group.0 as usize].is_redundant;
        while !rest.is_empty() {
            run.check_at(steps.len())?;
            run.afford(steps.len() as f64 * BYTES_A_STEP, "the list of a sweep's steps")?;
            let len = (1..rest.len())
                .find(|&i| !rest[..i].iter().all(|&other| graph.in_conflict(rest[i], other)))
                .unwrap_or(rest.len());
            let clique;
            (clique, rest) = rest.split_at(len);
            clique.iter().for_each(|&vertex| is_past[vertex] = true);
            let mut groups: Vec<(u32, u32)> =
                clique.iter().flat_map(|&vertex| memberships[vertex].iter().filter(is_used)).copied().collect();
            groups.iter().for_each(|&(group, times)| to_come[group as usize] -= times);
            groups.sort_unstable();
            groups.dedup_by_key(|group| group.0);

            let (mut step, mut counter_of) = (Step::default(), Vec::new());
            for group in groups.iter().map(|group| group.0 as usize) {
                let demand = graph.groups[group].demand.least();
                let width = if is_flag[group] { 1 } else { demand.max(1).ilog2() as usize + 1 };
                let Some(bit) = bits.keep_or_take(&mut group_bits[group], width) else { return Ok(None) };
                if !is_flag[group] {
                    counter_of.push(group);
                    step.counters.push(Counter {
                        bit,
                        width,
                        least: demand.saturating_sub(to_come[group]),
                        most: demand,
                    });
                }
                if to_come[group] == 0 {
                    step.required.extend(is_flag[group].then_some(bit));
                    step.cleared.extend(bit..bit + width);
                }
            }
            for &vertex in clique {
                let mut choice = Choice {
                    vertex,
                    blocked: vertex_bits[vertex],
                    sets: Vec::new(),
                    covers: Vec::new(),
                    adds: Vec::new(),
                };
                for ahead in graph.neighbours(vertex).filter(|&other| !is_past[other]) {
                    let Some(bit) = bits.keep_or_take(&mut vertex_bits[ahead], 1) else { return Ok(None) };
                    choice.sets.push(bit);
                }
                for &(group, times) in memberships[vertex].iter().filter(is_used) {
                    match counter_of.iter().position(|&other| other == group as usize) {
                        Some(counter) => choice.adds.push((counter, times)),
                        None => choice.covers.extend(group_bits[group as usize].map(|bit| (group as usize, bit))),
                    }
                }
                step.cleared.extend(choice.blocked);
                step.choices.push(choice);
            }
            step.cleared.iter().for_each(|&bit| bits.0[bit] = false);
            steps.push(step);
        }
        Ok(Some(Self { steps, bits: bits.1, order }))
    }

    /// A lower bound on the states at the middle of a sweep that has no groups, with at most `most` pieces.
    ///
    /// It finds vertices behind the frontier that are compatible, and that each block a vertex ahead which none of the
    /// others blocks. Every subset of them leaves a different state.
    pub fn least_states(&self, graph: &Graph, most: usize) -> f64 {
        let (behind, ahead) = self.order.split_at(self.order.len() / 2);
        let mut is_ahead = vec![false; graph.len()];
        ahead.iter().for_each(|&vertex| is_ahead[vertex] = true);
        let mut is_ruled_out = vec![false; graph.len()];
        let mut found = 0;
        for &vertex in behind.iter().filter(|_| graph.groups.is_empty()) {
            let own = graph.neighbours(vertex).find(|&other| is_ahead[other] && !is_ruled_out[other]);
            if let Some(own) = own.filter(|_| !is_ruled_out[vertex]) {
                found += 1;
                graph.neighbours(vertex).for_each(|other| is_ruled_out[other] = true);
                graph.neighbours(own).filter(|&other| !is_ahead[other]).for_each(|other| is_ruled_out[other] = true);
            }
        }
        let heaviest = (0..graph.len()).map(|vertex| graph.weight(vertex)).max().unwrap_or(1);
        let binomials = (1..=found.min(most / heaviest)).scan(1.0, |binomial, k| {
            *binomial *= (found + 1 - k) as f64 / k as f64;
            Some(*binomial)
        });
        1.0 + binomials.sum::<f64>()
    }
}
