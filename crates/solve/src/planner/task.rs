//! One connected graph, and the choice between sweeping it and searching it.
//!
//! A search's time can be estimated from a random sample; a sweep's cannot, because it depends on how many states
//! merge. So the sweep goes first, and gives up as soon as it looks slower than the best search. For the
//! fewest pieces, branch and bound on linear programs takes a share of the time of each, and may finish before either.

use std::cell::RefCell;
use std::ops::ControlFlow;

use ferz_model::Goal;

use crate::bounds::Prices;
use crate::counts::{self, Counts, Sizes};
use crate::engines::backtrack::{Backtrack, Order};
use crate::engines::lp::{Aim, Covers, CoversFound};
use crate::engines::sat;
use crate::engines::sweep::{Program, Sweep};
use crate::engines::tree::{self, Search};
use crate::engines::{Declined, Offer, Work};
use crate::graph::Graph;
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
    /// Why there is none.
    search_declined: Option<Declined>,
    /// Whether a search is the natural method, however long it takes. For short moves it is a last resort.
    is_long_range: bool,
}

/// What came of the engines that go before a search.
pub(crate) enum Early<T> {
    Swept(T),
    Covers(CoversFound),
    Nothing,
}

impl<'a> Task<'a> {
    pub fn new(
        graph: &'a Graph,
        window: (usize, usize),
        prices: Option<&'a Prices>,
        is_long_range: bool,
        run: &'a Run,
    ) -> Self {
        let (search, search_declined) = match tree::fastest(graph, window, run).transpose() {
            Ok(search) => (search, None),
            Err(declined) => (None, Some(declined)),
        };
        Self { graph, window, prices, run, search, search_declined, is_long_range }
    }

    /// The same task, with its sweep and linear programs under other limits.
    pub fn under(self, run: &'a Run) -> Self {
        Self { run, ..self }
    }

    pub fn search_seconds(&self) -> f64 {
        self.search.as_ref().map_or(f64::INFINITY, |search| search.estimate().seconds)
    }

    /// The sweep in a natural order, if there may be one.
    pub fn program(&self, run: &Run) -> Result<Offer<Program>, Error> {
        if run.allows(Engine::Sweep) || run.allows(Engine::Matching) {
            Program::new(self.graph, run)
        } else {
            Ok(Err(Engine::Sweep.declines("another engine was asked for")))
        }
    }

    /// Why the forced engine has not done this work.
    pub fn refusal(&self, forced: Engine, work: Work, aim: Option<Aim>) -> Declined {
        if let Some(declined) = &self.search_declined {
            return declined.clone();
        } else if forced != Engine::Lp {
            return forced.never_does(work);
        }
        match Covers::new(self.graph, self.window.1, aim, self.run) {
            Ok(_) => forced.declines("its linear programs outgrew the memory limit"),
            Err(declined) => declined,
        }
    }

    /// The sweep's result, or `None` if it is too slow or `covers` has finished first.
    fn sweep<T>(
        &self,
        covers: Option<&mut Covers>,
        attempt: impl FnOnce(Sweep) -> Result<Option<T>, Error>,
    ) -> Result<Option<T>, Error> {
        let (graph, run, search_seconds, covers) = (self.graph, self.run, self.search_seconds(), RefCell::new(covers));
        // A line is cut in any order, so only a seed reorders the sweep of a long-range piece.
        let (patience, at_stake) = if self.is_long_range {
            (search_seconds / 2.0, 0.0)
        } else {
            (search_seconds.max(LEAST_PATIENCE), search_seconds)
        };
        let gives_up = |seconds: f64| match &mut *covers.borrow_mut() {
            Some(covers) if seconds <= patience => covers.compete(seconds.min(units::YEAR)),
            _ => Ok(seconds > patience),
        };
        let too_wide = |declined: Declined| Error::MemoryLimit(declined.reason);
        let natural = self.program(run)?.map_err(too_wide)?;
        let program = natural.improved(graph, at_stake, &gives_up, run)?.map_err(too_wide)?;
        attempt(Sweep { graph, program: &program, prices: self.prices, gives_up: &gives_up, run })
    }

    /// Tries a sweep and, if there is an `aim` for it, branch and bound on linear programs.
    pub fn early<T>(
        &self,
        aim: Option<Aim>,
        attempt: impl FnOnce(Sweep) -> Result<Option<T>, Error>,
    ) -> Result<Early<T>, Error> {
        let forced = self.run.settings.engine;
        let mut covers =
            if self.run.allows(Engine::Lp) { Covers::new(self.graph, self.window.1, aim, self.run).ok() } else { None };
        let too_large = match self.sweep(covers.as_mut(), attempt) {
            Ok(Some(result)) => return Ok(Early::Swept(result)),
            Ok(None) => None,
            Err(Error::MemoryLimit(reason)) if forced != Some(Engine::Sweep) => Some(reason),
            Err(error) => return Err(error),
        };
        let rival = if forced.is_some() { f64::INFINITY } else { self.search_seconds().min(units::YEAR) };
        if let Some(mut covers) = covers
            && covers.compete(rival)?
        {
            return Ok(Early::Covers(covers.found()));
        }
        let is_hopeless = self.search_seconds() > units::YEAR && !self.is_long_range && forced.is_none();
        match too_large {
            Some(reason) if is_hopeless && (self.search.is_some() || self.window.1 > 3) => {
                let time = if self.search.is_some() {
                    format!("about {}", units::seconds(self.search_seconds()))
                } else {
                    "years".into()
                };
                Err(Error::MemoryLimit(format!("{reason}; a search needs little memory, but would take {time}")))
            }
            _ => Ok(Early::Nothing),
        }
    }

    /// The last resort, unless another engine was forced.
    fn backtrack(&self, work: Work, aim: Option<Aim>) -> Result<Backtrack<'a>, Error> {
        self.run.check()?;
        match self.run.settings.engine {
            None | Some(Engine::Backtrack | Engine::Matching) => {
                Ok(Backtrack::new(self.graph, self.window, self.prices))
            }
            Some(forced) => Err(self.refusal(forced, work, aim).into_error()),
        }
    }

    pub fn count(&self, sizes: Sizes) -> Result<(Counts, Engine), Error> {
        match self.early(Aim::of_count(sizes), |sweep| sweep.count(sizes))? {
            Early::Swept(counts) => return Ok((sizes.keep(counts), Engine::Sweep)),
            Early::Covers(found) => {
                return Ok((sizes.keep(counts::only(self.window.1, found.count.into())), Engine::Lp));
            }
            Early::Nothing => {}
        }
        if let Some(search) = &self.search {
            return Ok((sizes.keep(search.count(self.run)?), search.engine()));
        }
        // One at a time, a 64-bit tally would last for centuries.
        let mut tally = vec![0u64; self.graph.total_weight() + 1];
        self.backtrack(Work::Count, Aim::of_count(sizes))?.visit(
            Order::TightestFirst,
            u64::MAX,
            self.run,
            |chosen| {
                tally[self.graph.weight_of(chosen)] += 1;
                Ok(ControlFlow::Continue(()))
            },
        )?;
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
        let aim = (goal == Goal::Min).then_some(Aim::Any);
        match (self.early(aim, |sweep| sweep.best(goal, size))?, &self.search) {
            (Early::Swept(solution), _) => Ok((solution, Engine::Sweep)),
            (Early::Covers(found), _) => Ok((found.first, Engine::Lp)),
            (Early::Nothing, Some(search)) => Ok((search.find(self.run)?, search.engine())),
            (Early::Nothing, None) => {
                Ok((self.backtrack(Work::Optimum, aim)?.find(u64::MAX, self.run)?.flatten(), Engine::Backtrack))
            }
        }
    }
}
