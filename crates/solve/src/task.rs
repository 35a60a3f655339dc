//! One connected graph, and the choice between sweeping it and searching it.
//!
//! A search's time can be estimated from a random sample; a sweep's cannot, because it depends on how many states
//! merge. So the sweep goes first, and gives up as soon as it looks slower than the best search.

use std::ops::ControlFlow;

use ferz_model::Goal;

use crate::counts::{self, Counts, Sizes};
use crate::engines::backtrack::{Backtrack, Order};
use crate::engines::sat;
use crate::engines::sweep::{Program, Sweep};
use crate::engines::tree::{self, Search};
use crate::graph::Graph;
use crate::optimum::Prices;
use crate::{Engine, Error, Run, units};

/// A sweep may always take this long, because a tight problem's search can be far larger than its estimate.
const LEAST_PATIENCE: f64 = 0.05;

pub(crate) struct Task<'a> {
    graph: &'a Graph,
    window: (usize, usize),
    prices: Option<&'a Prices>,
    run: &'a Run,
    /// The search with the least estimate.
    pub search: Option<Box<dyn Search + 'a>>,
    pub program: Option<Program>,
    /// Whether a search is the natural method, however long it takes. For short moves it is a last resort.
    is_long_range: bool,
}

impl<'a> Task<'a> {
    pub fn new(
        graph: &'a Graph,
        window: (usize, usize),
        prices: Option<&'a Prices>,
        is_long_range: bool,
        run: &'a Run,
    ) -> Self {
        let search = tree::searches(graph, window, run)
            .into_iter()
            .min_by(|a, b| a.estimate().seconds.total_cmp(&b.estimate().seconds));
        let program =
            (run.allows(Engine::Sweep) || run.allows(Engine::Matching)).then(|| Program::new(graph)).flatten();
        let mut task = Self { graph, window, prices, run, search, program: None, is_long_range };
        // A line is cut in any order, so only a seed reorders the sweep of a long-range piece.
        let at_stake = if is_long_range { 0.0 } else { task.search_seconds() };
        task.program = program.and_then(|program| program.improved(graph, at_stake, run));
        task
    }

    pub fn search_seconds(&self) -> f64 {
        self.search.as_ref().map_or(f64::INFINITY, |search| search.estimate().seconds)
    }

    pub fn sweep(&self, run: &'a Run) -> Option<Sweep<'_>> {
        let patience =
            if self.is_long_range { self.search_seconds() / 2.0 } else { self.search_seconds().max(LEAST_PATIENCE) };
        self.program.as_ref().map(|program| Sweep { graph: self.graph, program, prices: self.prices, patience, run })
    }

    /// The sweep's result, or `None` to go on to a search.
    fn try_sweep<T>(&self, attempt: impl FnOnce(Sweep) -> Result<Option<T>, Error>) -> Result<Option<T>, Error> {
        let is_hopeless =
            self.search_seconds() > units::YEAR && !self.is_long_range && self.run.settings.engine.is_none();
        let too_wide = || Error::MemoryLimit("the frontier is too wide for a sweep to fit in memory".into());
        match self.sweep(self.run).map_or_else(|| Err(too_wide()), attempt) {
            Err(Error::MemoryLimit(reason)) if is_hopeless && (self.search.is_some() || self.window.1 > 3) => {
                let time = if self.search.is_some() {
                    format!("about {}", units::seconds(self.search_seconds()))
                } else {
                    "years".into()
                };
                Err(Error::MemoryLimit(format!("{reason}; a search needs little memory, but would take {time}")))
            }
            Err(Error::MemoryLimit(_)) if self.run.settings.engine != Some(Engine::Sweep) => Ok(None),
            outcome => outcome,
        }
    }

    fn backtrack(&self) -> Result<Backtrack<'a>, Error> {
        let is_allowed = self.run.allows(Engine::Backtrack) || self.run.allows(Engine::Matching);
        if is_allowed { Ok(Backtrack::new(self.graph, self.window, self.prices)) } else { Err(self.run.misfit()) }
    }

    pub fn count(&self, sizes: Sizes) -> Result<(Counts, Engine), Error> {
        if let Some(counts) = self.try_sweep(|sweep| sweep.count(sizes))? {
            return Ok((sizes.keep(counts), Engine::Sweep));
        }
        if let Some(search) = &self.search {
            return Ok((sizes.keep(search.count(self.run)?), search.engine()));
        }
        // One at a time, a 64-bit tally would last for centuries.
        let mut tally = vec![0u64; self.graph.total_weight() + 1];
        self.backtrack()?.visit(Order::TightestFirst, u64::MAX, self.run, |chosen| {
            tally[self.graph.weight_of(chosen)] += 1;
            Ok(ControlFlow::Continue(()))
        })?;
        let mut counts = Counts::new();
        tally.into_iter().enumerate().for_each(|(size, count)| counts::add_at(&mut counts, size, count.into()));
        Ok((sizes.keep(counts), Engine::Backtrack))
    }

    /// A solution in the window, which runs from one size all the way to the goal.
    pub fn find(&self, goal: Goal) -> Result<(Option<Vec<u32>>, Engine), Error> {
        let size = if goal == Goal::Max { self.window.0 } else { self.window.1 };
        if self.run.settings.engine == Some(Engine::Sat) {
            return Ok((sat::find(self.graph, self.window, self.run)?, Engine::Sat));
        }
        if let Some(solution) = self.try_sweep(|sweep| sweep.best(goal, size))? {
            return Ok((solution, Engine::Sweep));
        }
        match &self.search {
            Some(search) => Ok((search.find(self.run)?, search.engine())),
            None => Ok((self.backtrack()?.find(u64::MAX, self.run)?.flatten(), Engine::Backtrack)),
        }
    }
}
