//! Closes the gap between the best known solution of a graph and its bound, one size at a time.

use ferz_model::Goal;

use crate::bounds::Prices;
use crate::engines::local;
use crate::engines::lp::{Aim, Covers};
use crate::graph::Graph;
use crate::planner::task::Task;
use crate::{Engine, Error, Run};

/// Local search does about this many operations a second.
const OPERATIONS_A_SECOND: f64 = 5e8;
const FIRST_EFFORT: u64 = 300_000;
/// About what local search, a search's estimate and a sweep's order cost before either engine starts.
const SET_UP_SECONDS: f64 = 0.2;

type Answer = (Option<Vec<u32>>, Engine);

pub(super) struct Gap<'a> {
    graph: &'a Graph,
    goal: Goal,
    is_long_range: bool,
    pub best: Option<Vec<u32>>,
    /// No solution is nearer the goal than this.
    pub bound: usize,
    /// The exact engine that was last needed.
    pub engine: Option<Engine>,
}

impl<'a> Gap<'a> {
    pub fn new(graph: &'a Graph, goal: Goal, is_long_range: bool) -> Self {
        let bound = if goal == Goal::Max { graph.weight_bound() } else { Prices::simple(graph).bound() };
        Self { graph, goal, is_long_range, best: None, bound, engine: None }
    }

    pub fn size(&self) -> Option<usize> {
        self.best.as_ref().map(|best| self.graph.weight_of(best))
    }

    pub fn is_closed(&self) -> bool {
        self.size() == Some(self.bound)
    }

    /// Keeps a solution if it is the best so far.
    pub fn offer(&mut self, solution: Vec<u32>) {
        let size = self.graph.weight_of(&solution);
        if self.size().is_none_or(|best| if self.goal == Goal::Max { size > best } else { size < best }) {
            self.best = Some(solution);
        }
    }

    pub fn search_locally(&mut self, effort: u64, run: &Run) {
        let graph = self.graph;
        if self.is_closed() {
            return;
        }
        if self.goal == Goal::Max && graph.conflicts.items().is_empty() {
            self.offer((0..graph.len() as u32).collect());
        } else if let Some(solution) = local::search(
            graph,
            if graph.has_covers() { Goal::Min } else { self.goal },
            self.bound,
            effort,
            effort,
            run,
        ) {
            self.offer(solution);
        }
    }

    pub fn start(&mut self, run: &Run) {
        self.search_locally(FIRST_EFFORT, run);
    }

    /// Afterwards `best` is an optimum, or `None` if the graph has no solution.
    pub fn close(&mut self, prices: Option<&Prices>, run: &Run) -> Result<(), Error> {
        let graph = self.graph;
        self.bound = self.bound.max(prices.map_or(0, Prices::bound));
        let mut effort = FIRST_EFFORT;
        while !self.is_closed() {
            run.check()?;
            // The fewest are approached from the bound, and the most from the placement: small sizes are the quick ones.
            let window = match (self.goal, self.size()) {
                (Goal::Min, None) if self.bound > graph.weight_bound() => return Ok(()),
                (Goal::Min, _) => (0, self.bound),
                (Goal::Max, Some(size)) if graph.groups.is_empty() && graph.has_unit_weights() => (size + 1, size + 1),
                (Goal::Max, size) => (size.map_or(0, |size| size + 1), usize::MAX),
            };
            let Some((solution, engine)) = self.settle(window, prices, &mut effort, run)? else { continue };
            self.engine = Some(engine);
            match (solution, self.goal, self.size()) {
                (Some(solution), ..) => self.offer(solution),
                (None, Goal::Min, _) => self.bound += 1,
                (None, Goal::Max, Some(size)) => self.bound = size,
                (None, Goal::Max, None) => return Ok(()),
            }
        }
        Ok(())
    }

    /// A solution in the window or the lack of one, unless local search moves the window first.
    fn settle(
        &mut self,
        window: (usize, usize),
        prices: Option<&Prices>,
        effort: &mut u64,
        run: &Run,
    ) -> Result<Option<Answer>, Error> {
        let (graph, size) = (self.graph, self.size());
        if self.goal == Goal::Min
            && !self.is_long_range
            && run.allows(Engine::Lp)
            && let Ok(mut covers) = Covers::new(graph, window.1, Some(Aim::Any), run)
            && covers.compete(SET_UP_SECONDS)?
        {
            return Ok(Some((covers.found().first, Engine::Lp)));
        }
        let task = Task::new(graph, window, prices, self.is_long_range, run);
        // A better placement would spare this step, so look for one for a fraction of the time that it would take.
        let worth =
            (task.search_seconds() / 8.0).min(if self.is_long_range { 2.0 } else { 0.05 }) * OPERATIONS_A_SECOND;
        while worth > 2.0 * *effort as f64 && *effort < local::most_useful_effort(graph) {
            *effort = (worth as u64).min(8 * *effort);
            self.search_locally(*effort, run);
            run.check()?;
            if self.is_closed() || self.goal == Goal::Max && self.size() != size {
                return Ok(None);
            }
        }
        task.find(self.goal).map(Some)
    }
}
