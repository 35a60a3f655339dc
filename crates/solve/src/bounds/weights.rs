//! Bounds from linear programs. The solver works in floating point, so its weights are rounded to whole numbers and
//! the bound is worked out again from those: a poor solution can weaken a bound, but cannot make it wrong.

use std::time::Duration;

use microlp::{ComparisonOp, OptimizationDirection, Problem, Variable};
use rustc_hash::FxHashSet;

use crate::Run;
use crate::graph::{Demand, Graph, Lists};

const MAX_ENTRIES: usize = 120_000;
const TIME: Duration = Duration::from_secs(3);
/// Small scales come first, because a person can check small weights.
const SCALES: [f64; 14] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 12.0, 24.0, 60.0, 360.0, 2520.0, 720_720.0];

/// Weights whose sum is best, given that the weights in each row add up to at most (or at least) its limit.
fn solve(
    weights: usize,
    rows: &Lists<u32>,
    limit: impl Fn(usize) -> f64,
    at_most: bool,
    run: &Run,
) -> Option<Vec<f64>> {
    if rows.items().len() > MAX_ENTRIES || run.check().is_err() {
        return None;
    }
    let mut problem =
        Problem::new(if at_most { OptimizationDirection::Maximize } else { OptimizationDirection::Minimize });
    let variables: Vec<_> = (0..weights).map(|_| problem.add_var(1.0, (0.0, 8.0))).collect();
    for (row, members) in rows.iter().enumerate().filter(|(_, members)| !members.is_empty()) {
        let terms: Vec<_> = members.iter().map(|&member| (variables[member as usize], 1.0)).collect();
        problem.add_constraint(&terms[..], if at_most { ComparisonOp::Le } else { ComparisonOp::Ge }, limit(row));
    }
    run.wait_for(move |run| Ok(in_slices(problem, &variables, run))).ok()?
}

/// The solver reads the clock only after many pivots, so a slice may run far over its time.
fn in_slices(mut problem: Problem, variables: &[Variable], run: &Run) -> Option<Vec<f64>> {
    const SLICES: u32 = 30;
    problem.set_time_limit(TIME / SLICES);
    let mut outcome = problem.solve().ok()?;
    for _ in 1..SLICES {
        if outcome.solution().is_some() || run.check().is_err() {
            break;
        }
        outcome = outcome.resume().ok()?;
    }
    outcome.solution().map(|solution| variables.iter().map(|&variable| solution.var_value(variable).max(0.0)).collect())
}

/// A price on each square to be dominated, such that no piece covers more than `unit` of them.
#[derive(Clone)]
pub(crate) struct Prices {
    pub of_group: Vec<u64>,
    pub unit: u64,
}

impl Prices {
    fn new(graph: &Graph, of_group: Vec<u64>) -> Self {
        let mut loads = vec![0u64; graph.len()];
        for (group, &price) in graph.groups.iter().zip(&of_group).filter(|(_, price)| **price > 0) {
            group.vertices().for_each(|vertex| loads[vertex] += price);
        }
        let unit = loads
            .iter()
            .enumerate()
            .map(|(vertex, load)| load.div_ceil(graph.weight(vertex) as u64))
            .max()
            .unwrap_or(0)
            .max(1);
        Self { of_group, unit }
    }

    pub fn total(&self) -> u64 {
        self.of_group.iter().sum()
    }

    /// No solution has fewer pieces.
    pub fn bound(&self) -> usize {
        self.total().div_ceil(self.unit) as usize
    }

    /// The better of two that need no solver: squares no two of which one piece covers, and all squares alike.
    pub fn simple(graph: &Graph) -> Self {
        let mut is_used = vec![false; graph.len()];
        let mut price = |group: &crate::graph::Group| {
            let is_apart = group.demand == Demand::Cover && group.vertices().all(|vertex| !is_used[vertex]);
            group.vertices().for_each(|vertex| is_used[vertex] |= is_apart);
            u64::from(is_apart)
        };
        let apart = Self::new(graph, graph.groups.iter().map(&mut price).collect());
        let alike =
            Self::new(graph, graph.groups.iter().map(|group| u64::from(group.demand == Demand::Cover)).collect());
        if alike.bound() > apart.bound() { alike } else { apart }
    }

    /// The linear program's prices at each scale.
    fn optimal(graph: &Graph, run: &Run) -> Vec<Self> {
        if graph.groups.iter().map(|group| group.members.len()).sum::<usize>() > MAX_ENTRIES {
            return Vec::new();
        }
        let rows = graph.memberships().iter().map(|groups| groups.iter().map(|group| group.0)).collect();
        let weights = graph
            .only_covers()
            .then(|| solve(graph.groups.len(), &rows, |vertex| graph.weight(vertex) as f64, true, run))
            .flatten();
        let scaled = |weights: &Vec<f64>| {
            SCALES.map(|scale| Self::new(graph, weights.iter().map(|weight| (weight * scale + 1e-4) as u64).collect()))
        };
        weights.iter().flat_map(scaled).collect()
    }

    /// The finest prices, which prune a search best, and the plainest that give as good a bound.
    pub fn best_and_plainest(graph: &Graph, run: &Run) -> [Self; 2] {
        let all: Vec<Self> = std::iter::once(Self::simple(graph)).chain(Self::optimal(graph, run)).collect();
        let ratio = |prices: &Self| prices.total() as f64 / prices.unit as f64;
        let best = all.iter().fold(&all[0], |best, prices| if ratio(prices) > ratio(best) { prices } else { best });
        [best, all.iter().find(|prices| prices.bound() == best.bound()).unwrap_or(best)].map(Self::clone)
    }

    pub fn best(graph: &Graph, run: &Run) -> Self {
        let [best, _] = Self::best_and_plainest(graph, run);
        best
    }
}

/// Weights on cliques such that every vertex lies in at least `unit` of weight.
pub(crate) struct CliqueWeights {
    pub cliques: Vec<(Vec<u32>, u64)>,
    pub unit: u64,
}

impl CliqueWeights {
    /// No solution has more pieces.
    pub fn bound(&self) -> usize {
        (self.cliques.iter().map(|clique| clique.1).sum::<u64>() / self.unit) as usize
    }

    /// `cliques` are known ones, such as lines. More are grown until every conflict lies in one.
    pub fn new(graph: &Graph, mut cliques: Vec<Vec<u32>>, run: &Run) -> Option<Self> {
        if graph.conflicts.items().len() > MAX_ENTRIES {
            return None;
        }
        let pairs =
            |clique: &[u32]| clique.iter().flat_map(|&a| clique.iter().map(move |&b| (a, b))).collect::<Vec<_>>();
        let mut covered: FxHashSet<(u32, u32)> = cliques.iter().flat_map(|clique| pairs(clique)).collect();
        for a in 0..graph.len() as u32 {
            run.check().ok()?;
            for &b in graph.conflicts[a as usize].iter().chain([&a]) {
                if !covered.contains(&(a, b)) {
                    let mut clique = if a == b { vec![a] } else { vec![a, b] };
                    for &c in &graph.conflicts[a as usize] {
                        if clique.iter().all(|&member| graph.in_conflict(member as usize, c as usize)) {
                            clique.push(c);
                        }
                    }
                    covered.extend(pairs(&clique));
                    cliques.push(clique);
                }
            }
        }
        let rows = Lists::gather(
            graph.len(),
            cliques
                .iter()
                .zip(0..)
                .flat_map(|(clique, number)| clique.iter().map(move |&vertex| (vertex as usize, number))),
        );
        let weights = solve(cliques.len(), &rows, |_| 1.0, false, run)?;
        let scaled = |scale: f64| {
            let whole: Vec<u64> = weights.iter().map(|weight| (weight * scale - 1e-4).ceil() as u64).collect();
            let unit = rows
                .iter()
                .map(|row| row.iter().map(|&clique| whole[clique as usize]).sum())
                .min()
                .filter(|&unit| unit > 0)?;
            Some(Self { cliques: cliques.iter().cloned().zip(whole).filter(|clique| clique.1 > 0).collect(), unit })
        };
        SCALES.into_iter().filter_map(scaled).min_by_key(Self::bound)
    }
}
