//! The way to one term of a count: an engine for the whole problem, or else a graph whose parts are counted apart.

use std::borrow::Cow;

use ferz_model::{Goal, Problem, Symmetry};
use num_bigint::BigUint;

use super::schedule::{Outright, Schedule, answer, take_cheapest};
use super::tuning::{GRAPH_ADVANTAGE, GRAPH_HANDICAP};
use super::{Answer, Forecast, Gap, Planner};
use crate::bounds::Prices;
use crate::counts::{self, Counts, Sizes};
use crate::engines::{Declined, Offer, Rank, Task};
use crate::graph::Graph;
use crate::reduce::Instance;
use crate::{Engine, Error};

pub(crate) enum Route<'a> {
    /// A bound shows that there is nothing to count.
    Nothing,
    Whole(Outright<'a, Counts>),
    Parts(Parts<'a>),
}

pub(crate) struct Parts<'a> {
    problem: &'a Problem,
    /// The smallest first.
    parts: Vec<Part>,
    /// The sizes wanted of the parts together.
    sizes: Sizes,
    /// The number of pieces added, where the graph's groups fix it and the engines need not keep track.
    implied_size: Option<usize>,
    /// The engine that made this graph from a larger one, and so has the credit.
    simplified_by: Option<Offer<()>>,
}

struct Part {
    graph: Graph,
    sizes: Sizes,
    prices: Option<Prices>,
}

impl Planner<'_> {
    /// The route to the placements that a symmetry fixes.
    pub fn route<'a>(self, instance: &'a Instance, symmetry: Symmetry) -> Result<Route<'a>, Error> {
        let mut refusal = None;
        if let Some(offer) = self.choose_for_whole(instance, symmetry, &mut refusal)? {
            return Ok(Route::Whole(offer));
        }
        let graph = instance.graph(symmetry, self.run);
        // A graph that does not fit is beside the point, if the forced engine has declined already.
        if matches!(graph, Err(Error::MemoryLimit(_)))
            && let Some(declined) = refusal.take()
        {
            return Err(declined.into_error());
        }
        // A refusal does not matter where there is nothing left to count.
        let Some(graph) = graph? else { return Ok(Route::Nothing) };
        if let Some(declined) = refusal.take()
            && graph.len() > 0
        {
            return Err(declined.into_error());
        }
        let size_is_implied = instance.size_is_implied(self.run)?;
        let task =
            Task { problem: instance.problem, graph: &graph, sizes: instance.graph_sizes(self.run)?, prices: None };
        for engine in self.engines() {
            let reply = engine.solver().simplify_count(task, size_is_implied, self.run);
            if let Some(Offer { engine, reason, way: smaller }) = self.hear(reply, &mut refusal)? {
                let Some(smaller) = smaller else { return Ok(Route::Nothing) };
                return self.route_by_parts(instance, smaller, Some(Offer { engine, reason, way: () }));
            }
        }
        match refusal {
            Some(declined) if graph.len() > 0 => Err(declined.into_error()),
            _ => self.route_by_parts(instance, graph, None),
        }
    }

    fn choose_for_whole<'a>(
        self,
        instance: &'a Instance,
        symmetry: Symmetry,
        refusal: &mut Option<Declined>,
    ) -> Result<Option<Outright<'a, Counts>>, Error> {
        let mut offers = Vec::new();
        for engine in self.engines() {
            match self.hear(engine.solver().count_problem(instance, symmetry, self.run), refusal)? {
                Some(offer) if offer.way.rank() == Rank::Preferred || self.is_forced() => return Ok(Some(offer)),
                offer => offers.extend(offer),
            }
        }
        // A graph always has a fallback of its own, so only a contender is worth comparing.
        let Some(contender) = take_cheapest(&mut offers, Rank::Contender) else { return Ok(None) };
        if let Some(graph) = instance.graph(symmetry, self.run)? {
            let sizes = instance.graph_sizes(self.run)?;
            let task = Task { problem: instance.problem, graph: &graph, sizes, prices: None };
            if self.schedule_count(task)?.last_cost() < contender.way.cost() / GRAPH_ADVANTAGE - GRAPH_HANDICAP {
                return Ok(None);
            }
        }
        Ok(Some(contender))
    }

    fn route_by_parts<'a>(
        self,
        instance: &'a Instance,
        graph: Graph,
        simplified_by: Option<Offer<()>>,
    ) -> Result<Route<'a>, Error> {
        let problem = instance.problem;
        let sizes = instance.graph_sizes(self.run)?;
        let mut graphs = match graph.components(self.run)? {
            Cow::Owned(components) => components,
            Cow::Borrowed(_) => vec![graph],
        };
        graphs.sort_by_key(Graph::len);
        let is_split = graphs.len() > 1;
        let mut parts = Vec::new();
        for graph in graphs {
            self.run.check()?;
            let part_sizes = match sizes {
                Sizes::Between(_, most) if is_split => Sizes::Between(0, most),
                Sizes::Optimal(goal, _) if is_split => match Gap::optimal_size(problem, &graph, goal, self.unforced())?
                {
                    Some(size) => Sizes::Optimal(goal, size),
                    None => return Ok(Route::Nothing),
                },
                _ => sizes,
            };
            let prices = matches!(sizes, Sizes::Optimal(Goal::Min, _)).then(|| Prices::best(&graph, self.run));
            parts.push(Part { graph, sizes: part_sizes, prices });
        }
        let implied_size = instance.size_is_implied(self.run)?.then(|| instance.sizes.least());
        Ok(Route::Parts(Parts { problem, parts, sizes, implied_size, simplified_by }))
    }
}

impl Route<'_> {
    /// The counts by the number of pieces added.
    pub fn run(&self, planner: Planner) -> Result<Answer<Counts>, Error> {
        match self {
            Self::Nothing => Ok((Counts::new(), Engine::Bounds)),
            Self::Whole(offer) => answer(offer, planner.run),
            Self::Parts(parts) => parts.run(planner),
        }
    }

    /// What [`Self::run`] would do. It needs a planner that is on trial.
    pub fn forecast(&self, planner: Planner) -> Result<Forecast, Error> {
        match self {
            Self::Nothing => Ok(Forecast::nothing()),
            Self::Whole(offer) => Ok(Forecast::of(offer).taking(offer.way.forecast())),
            Self::Parts(parts) => parts.forecast(planner),
        }
    }
}

impl Parts<'_> {
    /// Each part's schedule, made when it is reached: a board may have a million parts.
    pub fn schedules<'a>(&'a self, planner: Planner<'a>) -> impl Iterator<Item = Result<Schedule<'a, Counts>, Error>> {
        // A forced engine that has simplified the graph has done its work.
        let planner = if self.simplified_by.is_some() { planner.unforced() } else { planner };
        self.parts.iter().map(move |Part { graph, sizes, prices }| {
            planner.schedule_count(Task { problem: self.problem, graph, sizes: *sizes, prices: prices.as_ref() })
        })
    }

    fn run(&self, planner: Planner) -> Result<Answer<Counts>, Error> {
        let mut total = vec![BigUint::from(1u8)];
        let mut engine = Engine::Bounds;
        let mut schedules = self.schedules(planner);
        for (part, schedule) in self.parts.iter().zip(&mut schedules) {
            let counts;
            (counts, engine) = schedule?.run()?;
            total = counts::product(&total, &part.sizes.keep(counts), self.sizes.most(), planner.run)?;
            if total.is_empty() {
                break;
            }
        }
        // A plan cannot know that a part will leave nothing to count. So a refusal of a later part still stands.
        if planner.is_forced() {
            schedules.try_for_each(|schedule| schedule?.require_offer())?;
        }
        let mut total = self.sizes.keep(total);
        if let Some(size) = self.implied_size {
            total = counts::only(size, total.into_iter().sum());
        }
        Ok((total, self.simplified_by.as_ref().map_or(engine, |offer| offer.engine)))
    }

    fn forecast(&self, planner: Planner) -> Result<Forecast, Error> {
        let mut forecast = Forecast::new(Engine::Bounds, "No square is free.").taking(Some(0.0));
        for schedule in self.schedules(planner) {
            if planner.has_halted() {
                // The sizes are only the best so far, and no engine may be run on those.
                schedule?.require_offer()?;
            } else {
                forecast = schedule?.forecast()?.plus(&forecast);
            }
        }
        if let Some(offer) = &self.simplified_by {
            forecast = Forecast::of(offer).taking(Some(0.0)).plus(&forecast);
        }
        let parts = self.parts.len();
        if parts > 1 {
            forecast =
                forecast.and(format!("The board falls into {parts} unrelated parts, whose counts are multiplied."));
        }
        Ok(forecast)
    }
}
