//! The most or the fewest pieces, with the best proof that can be had.
//!
//! A placement settles one side. For the other, the bounds that a person can check come first: a partition, then
//! weights. Only if a gap is left does an exact engine close it, and then the answer rests on search alone.

mod gap;

use ferz_model::certificate::{Group, Proof, WeightedGroup};
use ferz_model::{Goal, Placed, Placement, Problem, Square, Symmetry};
use gap::Gap;

use crate::bounds::{CliqueWeights, Prices, partition};
use crate::engines::local::repair::{self, Occupancy};
use crate::graph::Graph;
use crate::grid::Grid;
use crate::{Engine, Error, Run};

/// A piece as a cell, in a placement, and as text.
const BYTES_A_PIECE: usize = 64;

/// The answer to `max` or `min`.
#[derive(Clone, Debug)]
pub struct Optimum {
    /// The best placement found. Unless the work was stopped, `None` means that there is none at all.
    pub placement: Option<Placement>,
    /// No placement is nearer the goal than this. Unless the work was stopped, the placement meets it.
    pub bound: u64,
    /// What the bound rests on.
    pub proof: Proof,
    /// The engine that settled it.
    pub engine: Engine,
    /// Why the work ended early, if it did.
    pub stopped: Option<Error>,
}

/// Finds the optimum. At a limit of time or memory, it returns what it has.
pub fn optimum(problem: &Problem, goal: Goal, run: &Run) -> Result<Optimum, Error> {
    if problem.plain_piece().is_none() || problem.fixed_number().is_some() {
        return Err(Error::input(format!(
            "`{goal}` does not go with an army or a quota, which fixes the number of pieces; use `find`"
        )));
    }
    let (grid, given) = (Grid::new(problem, run)?, problem.given());
    let (bound, proof) = match goal {
        Goal::Max => (given.len() + grid.free_cells().count(), Proof::Search),
        Goal::Min => (given.len(), Proof::Squares { weights: Vec::new(), unit: 1 }),
    };
    let optimum = Optimum { placement: None, bound: bound as u64, proof, engine: Engine::Bounds, stopped: None };
    let mut work = Work { grid: &grid, goal, given, optimum, run };
    match work.solve() {
        Err(error @ (Error::TimeLimit | Error::MemoryLimit(_))) => {
            work.optimum.stopped = Some(error).filter(|_| !work.is_closed())
        }
        outcome => outcome?,
    }
    work.optimum.placement.iter_mut().for_each(|placement| placement.sort_unstable());
    Ok(work.optimum)
}

pub(crate) fn exact_size(problem: &Problem, goal: Goal, run: &Run) -> Result<Option<u64>, Error> {
    let Optimum { placement, stopped, .. } = optimum(problem, goal, run)?;
    stopped.map_or(Ok(placement.map(|placement| placement.len() as u64)), Err)
}

/// The size of a graph's optimum, if it has a solution. Its groups must all be covers.
pub(crate) fn of_graph(graph: &Graph, goal: Goal, is_long_range: bool, run: &Run) -> Result<Option<usize>, Error> {
    let mut gap = Gap::new(graph, goal, is_long_range);
    gap.start(run);
    let prices = (goal == Goal::Min && !gap.is_closed()).then(|| Prices::best(graph, run));
    gap.close(prices.as_ref(), run)?;
    Ok(gap.size())
}

/// Many independent pieces to add, in about linear time: by matching where that applies, else in reading order.
pub(crate) fn quick_packing(grid: &Grid, run: &Run) -> Result<Vec<usize>, Error> {
    match partition::simple(grid, run)?.into_iter().find_map(|partition| partition.placement) {
        Some(cells) => Ok(cells),
        None => Ok(greedy_packing(grid, run)),
    }
}

/// At a limit, it returns the pieces that it has placed so far.
fn greedy_packing(grid: &Grid, run: &Run) -> Vec<usize> {
    let piece = &grid.problem.kinds[0].piece;
    let mut is_closed = vec![false; grid.area()];
    let mut taken = Vec::new();
    for cell in grid.free_cells() {
        if is_closed[cell] {
            continue;
        }
        let bytes = (taken.len() * BYTES_A_PIECE) as f64;
        if run.check_at(taken.len()).and_then(|()| run.afford(bytes, "the placement")).is_err() {
            break;
        }
        grid.targets(cell, piece, |target| is_closed[target] = true);
        grid.sources(cell, piece, |source| is_closed[source] = true);
        taken.push(cell);
    }
    taken
}

struct Work<'a> {
    grid: &'a Grid<'a>,
    goal: Goal,
    given: Placement,
    optimum: Optimum,
    run: &'a Run,
}

impl Work<'_> {
    fn is_closed(&self) -> bool {
        self.optimum.placement.as_ref().is_some_and(|placement| placement.len() as u64 == self.optimum.bound)
    }

    fn is_nearer(&self, a: u64, b: u64) -> bool {
        if self.goal == Goal::Max { a > b } else { a < b }
    }

    fn offer_placement(&mut self, placement: Placement) {
        if self.optimum.placement.as_ref().is_none_or(|best| self.is_nearer(placement.len() as u64, best.len() as u64))
        {
            self.optimum.placement = Some(placement);
        }
    }

    fn offer_cells(&mut self, cells: impl IntoIterator<Item = usize>) {
        let added = cells.into_iter().map(|cell| Placed { square: self.grid.square(cell), kind: 0 });
        self.offer_placement(added.chain(self.given.iter().copied()).collect());
    }

    /// Takes a bound on the pieces added if it is better, or as good with a better proof than search.
    fn offer_bound(&mut self, added: usize, proof: impl FnOnce(&Self) -> Proof) {
        let bound = (added + self.given.len()) as u64;
        if self.is_nearer(self.optimum.bound, bound)
            || self.optimum.bound == bound && self.optimum.proof == Proof::Search
        {
            (self.optimum.proof, self.optimum.bound) = (proof(self), bound);
        }
    }

    fn squares(&self, cells: &[usize]) -> Vec<Square> {
        cells.iter().map(|&cell| self.grid.square(cell)).collect()
    }

    fn offer_partition(&mut self, groups: &[Vec<usize>]) {
        self.offer_bound(groups.len(), |work| Proof::Partition {
            groups: groups.iter().map(|cells| Group { squares: work.squares(cells), holds: 1 }).collect(),
        });
    }

    fn offer_prices(&mut self, prices: &Prices) {
        self.offer_bound(prices.bound(), |work| {
            let uncovered =
                (0..work.grid.area()).filter(|&cell| !work.grid.is_covered[cell]).map(|cell| work.grid.square(cell));
            Proof::Squares {
                weights: uncovered.zip(prices.of_group.iter().copied()).filter(|pair| pair.1 > 0).collect(),
                unit: prices.unit,
            }
        });
    }

    fn solve(&mut self) -> Result<(), Error> {
        if self.grid.givens_clash {
            return Ok(());
        }
        match self.goal {
            Goal::Max => self.bound_by_partition()?,
            Goal::Min => self.bound_by_empty_lines(),
        }
        if self.is_closed() {
            return Ok(());
        }
        match Graph::new(self.grid, Symmetry::IDENTITY, &[], self.run)? {
            Some(graph) => self.solve_graph(&graph),
            None => Ok(()),
        }
    }

    fn bound_by_partition(&mut self) -> Result<(), Error> {
        let problem = self.grid.problem;
        if !problem.rule.is_dominating() {
            self.offer_cells(greedy_packing(self.grid, self.run));
        }
        let Some(partition) = partition::simple(self.grid, self.run)?.into_iter().next() else { return Ok(()) };
        self.offer_partition(&partition.groups);
        if let Some(cells) = partition.placement.filter(|_| !problem.rule.is_dominating()) {
            self.optimum.placement = None;
            self.offer_cells(cells);
            self.optimum.engine = Engine::Matching;
        }
        let pieces = self.optimum.bound;
        if let Some(placement) = repair::line_on_torus(problem, pieces, 0) {
            self.offer_placement(placement);
        } else if let Some((mut occupancy, _)) = Occupancy::new(problem).filter(|_| !self.is_closed())
            && let Some(placement) = occupancy.complete(partition.groups.len(), problem.board.columns, 0, self.run)?
        {
            self.offer_placement(placement);
            self.optimum.engine = Engine::Local;
        }
        Ok(())
    }

    /// Pieces that keep to their row and column must fill every row or every column, or else a crossing stays bare.
    fn bound_by_empty_lines(&mut self) {
        let (problem, board) = (self.grid.problem, &self.grid.problem.board);
        let piece = &problem.kinds[0].piece;
        if problem.rule.is_dominating()
            && !board.has_walls()
            && piece.moves().iter().all(|m| m.step.0 == 0 || m.step.1 == 0)
        {
            let side = board.rows.min(board.columns);
            self.offer_bound((side as usize).saturating_sub(self.given.len()), |_| Proof::EmptyLines);
            if board.marks.is_empty() && piece.sweeps_rows_and_columns() && side > 1 {
                let line = |i: u32| if board.rows <= board.columns { Square::new(i, 0) } else { Square::new(0, i) };
                let square = |i: u32| if problem.rule.is_independent() { Square::new(i, i) } else { line(i) };
                self.offer_placement((0..side).map(|i| Placed { square: square(i), kind: 0 }).collect());
            }
        }
    }

    fn solve_graph(&mut self, graph: &Graph) -> Result<(), Error> {
        if self.goal == Goal::Min {
            self.offer_prices(&Prices::simple(graph));
        }
        let parts = graph.components(self.run)?;
        let is_long_range = self.grid.problem.kinds[0].piece.is_rider();
        let mut gaps = Vec::new();
        for part in parts.iter() {
            self.run.check()?;
            let mut gap = Gap::new(part, self.goal, is_long_range);
            gap.start(self.run);
            gaps.push(gap);
        }
        self.take_placements(&parts, &gaps);
        let mut prices = None;
        if !self.is_closed() {
            self.run.check()?;
            match self.goal {
                Goal::Max => self.bound_by_cliques(graph)?,
                Goal::Min => {
                    let [best, plainest] = Prices::best_and_plainest(graph, self.run);
                    self.offer_prices(&plainest);
                    prices = Some(best).filter(|_| parts.len() == 1);
                }
            }
        }
        if let [gap] = &mut gaps[..] {
            let bound = self.optimum.bound as usize - self.given.len();
            gap.bound = if self.goal == Goal::Max { gap.bound.min(bound) } else { gap.bound.max(bound) };
        }
        let mut outcome = Ok(());
        for (gap, part) in gaps.iter_mut().zip(parts.iter()).filter(|(gap, _)| !gap.is_closed() && !self.is_closed()) {
            let prices = prices.take().or_else(|| (self.goal == Goal::Min).then(|| Prices::best(part, self.run)));
            outcome = gap.close(prices.as_ref(), self.run);
            if outcome.is_err() || gap.best.is_none() {
                break;
            }
        }
        self.take_placements(&parts, &gaps);
        self.optimum.engine = gaps.iter().find_map(|gap| gap.engine).unwrap_or(Engine::Local);
        if self.optimum.placement.is_some() || outcome.is_err() {
            self.offer_bound(gaps.iter().map(|gap| gap.bound).sum(), |_| Proof::Search);
        }
        outcome
    }

    fn take_placements(&mut self, parts: &[Graph], gaps: &[Gap]) {
        let added: Option<Vec<Placement>> =
            parts.iter().zip(gaps).map(|(part, gap)| gap.best.as_ref().map(|best| part.placement(best))).collect();
        if let Some(added) = added {
            self.offer_placement([added.concat(), self.given.clone()].concat());
        }
    }

    fn bound_by_cliques(&mut self, graph: &Graph) -> Result<(), Error> {
        let target = self.optimum.placement.as_ref().map_or(0, |placement| placement.len() - self.given.len());
        let cliques = partition::refined(graph, target, self.run)?;
        self.offer_partition(&partition::cells(self.grid, graph, cliques, self.run)?);
        if self.is_closed() || !self.grid.problem.rule.is_independent() {
            return Ok(());
        }
        let cells: Vec<usize> = self.grid.free_cells().collect();
        let mut lines = Vec::new();
        for step in self.grid.problem.kinds[0].piece.lines() {
            lines.extend(self.grid.lines(step, self.run)?.groups(self.grid, self.run)?);
        }
        let vertices =
            |line: Vec<usize>| line.iter().map(|cell| cells.partition_point(|other| other < cell) as u32).collect();
        if let Some(weights) =
            CliqueWeights::new(graph, lines.into_iter().filter(|line| line.len() > 1).map(vertices).collect(), self.run)
        {
            self.offer_bound(weights.bound(), |_| {
                let squares = |clique: &[u32]| graph.placement(clique).iter().map(|placed| placed.square).collect();
                let groups = weights
                    .cliques
                    .iter()
                    .map(|(clique, weight)| WeightedGroup { squares: squares(clique), weight: *weight });
                Proof::Groups { groups: groups.collect(), unit: weights.unit }
            });
        }
        Ok(())
    }
}
