//! What a count would cost, from a timed sample of its work.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use ferz_model::{Problem, Symmetry};
use ferz_queens::{Kernel, Part, Workspace};
use num_traits::ToPrimitive;

use crate::ask::count::Settled;
use crate::engines::queens;
use crate::graph::Graph;
use crate::job::shards::{self, Cut, Shards, Style};
use crate::progress::Meter;
use crate::run::scattered;
use crate::{Engine, Error, Run};

const BUDGET: Duration = Duration::from_secs(27);
/// Timings of the same work differ by about this much, however large the sample.
const MACHINE_NOISE: f64 = 0.15;
/// A sweep's progress says less about its end than a fair sample would.
const SWEEP_DOUBT: f64 = 4.0;

/// A likely value, and about two standard errors either way.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Interval {
    pub low: f64,
    pub likely: f64,
    pub high: f64,
}

/// The price of a count, and its likely answer.
#[derive(Clone, Debug)]
pub struct Estimate {
    /// The engine that would do the work.
    pub engine: Engine,
    /// On one core.
    pub seconds: Interval,
    /// On the run's threads. Not known for a sweep.
    pub bytes: Option<Interval>,
    /// Not known if the sample met no placement.
    pub count: Option<Interval>,
}

impl Interval {
    fn within_factor(likely: f64, factor: f64) -> Self {
        Self { low: likely / factor, likely, high: likely * factor }
    }

    /// The total for `weight`, from samples that each have a value and a weight.
    fn of_ratio(samples: &[(f64, f64)], weight: f64, noise: f64) -> Option<Self> {
        let (values, weights) = samples.iter().fold((0.0, 0.0), |sum, sample| (sum.0 + sample.0, sum.1 + sample.1));
        let squares: f64 = samples.iter().map(|sample| (sample.0 / values - sample.1 / weights).powi(2)).sum();
        let error = if samples.len() < 4 { 2.0 } else { 2.0 * squares.sqrt() };
        (values > 0.0 && weights > 0.0)
            .then(|| Self::within_factor(values / weights * weight, 1.0 + error.hypot(noise)))
    }
}

/// Samples for at most about half a minute, or within the run's time limit.
pub fn estimate(problem: &Problem, run: &Run) -> Result<Estimate, Error> {
    let budget = run.settings.time_limit.map_or(BUDGET, |limit| BUDGET.min(limit.mul_f64(0.85)));
    let (started, latest) = (Instant::now(), Arc::new(Mutex::new(None)));
    let always_search = matches!(run.settings.engine, Some(Engine::Search | Engine::Rows));
    let shards = Shards::new(problem.clone(), Style::new(always_search), &run.within(budget))?;
    let (cut, mut quiet) = (&shards.terms[0].cut, run.clone());
    let heard = Arc::clone(&latest);
    quiet.settings.on_progress =
        Some(Arc::new(move |progress| *heard.lock().unwrap_or_else(PoisonError::into_inner) = Some(*progress)));

    // A short count is its own best estimate, and one that cannot be cut has no other.
    let trial = Instant::now();
    match crate::count(
        problem,
        &quiet.on_one_thread().within(budget.mul_f64(if let Cut::Whole = cut { 0.8 } else { 0.04 })),
    ) {
        Ok(count) => {
            let count_interval = count.total.to_f64().map(|total| Interval::within_factor(total, 1.0));
            return Ok(Estimate {
                engine: count.engine,
                seconds: Interval::within_factor(trial.elapsed().as_secs_f64(), 1.0 + MACHINE_NOISE),
                bytes: memory(cut, run),
                count: count_interval,
            });
        }
        Err(Error::TimeLimit) => run.check()?,
        Err(error) => return Err(error),
    }
    let (search_time, count) =
        sample_search(problem, budget.mul_f64(if let Cut::Search { .. } = cut { 0.4 } else { 0.06 }), run)?;
    let progress = *latest.lock().unwrap_or_else(PoisonError::into_inner);
    let (engine, seconds) = match cut {
        Cut::Kernel(kernel) => {
            (Engine::Queens, sample_kernel(kernel, &quiet.within(budget.saturating_sub(started.elapsed())))?)
        }
        Cut::Search { .. } => (Engine::Search, search_time),
        _ => progress.map_or((Engine::Sweep, None), |progress| {
            (
                progress.engine,
                Some(Interval::within_factor(progress.elapsed.as_secs_f64() + progress.seconds_left, SWEEP_DOUBT)),
            )
        }),
    };
    Ok(Estimate { engine, seconds: seconds.ok_or(Error::TimeLimit)?, bytes: memory(cut, run), count })
}

fn memory(cut: &Cut, run: &Run) -> Option<Interval> {
    const PROGRAM: usize = 8 << 20;
    let bytes = match cut {
        Cut::Kernel(kernel) => {
            // The lists take about 64 MB at n = 20, and four times as much with each size, until they fill the cache.
            let (split, lists) = (kernel.split(), 64 << (2 * kernel.split().size().clamp(10, 22) - 20));
            split.workspace_bytes() * run.threads() + queens::cache_bytes(split, run).min(lists)
        }
        Cut::Search { graph, .. } => graph.len().pow(2) * run.threads(),
        _ => return None,
    };
    Some(Interval::within_factor((PROGRAM + bytes) as f64, 2.0))
}

/// The time and the count, from many random beams down a search.
fn sample_search(problem: &Problem, time: Duration, run: &Run) -> Result<(Option<Interval>, Option<Interval>), Error> {
    let Some(settled) = Settled::new(problem, run)? else { return Ok((None, None)) };
    let Some(graph) = Graph::new(&settled.grid, Symmetry::IDENTITY, &settled.tight, run)? else {
        return Ok((None, None));
    };
    let Some(search) = shards::search(&graph, settled.graph_sizes(), run) else { return Ok((None, None)) };
    let (started, mut random, mut samples) = (Instant::now(), fastrand::Rng::with_seed(1), Vec::new());
    while started.elapsed() < time {
        run.check()?;
        samples.push(search.sample((1 << 17) / graph.len().max(1), &mut random));
    }
    let mean = |value: fn(&crate::engines::tree::TreeSize) -> f64, scale: f64, noise: f64| {
        Interval::of_ratio(&samples.iter().map(|sample| (value(sample), 1.0)).collect::<Vec<_>>(), scale, noise)
    };
    // Nearly every large class has all its images. A beam's nodes are colder than a real search's, hence the doubt.
    let seconds = mean(|sample| sample.seconds, 1.0, 1.0);
    Ok((seconds, mean(|sample| sample.solutions, 1.0 / problem.class_symmetries().len() as f64, 0.0)))
}

/// Times scattered shards until the run ends: whole ones up to n = 22, and beyond that a slice of one family.
fn sample_kernel(kernel: &Kernel, run: &Run) -> Result<Option<Interval>, Error> {
    let (split, samples, meter) = (kernel.split(), Mutex::new(Vec::new()), Meter::new(run, Engine::Queens, 1.0));
    queens::afford_workspaces(split, run)?;
    let parts = 1 << (2 * split.size().saturating_sub(28)).min(8);
    let outcome =
        run.share(if split.size() > 22 { 1 << 30 } else { split.shards() }, Workspace::default, |space, task| {
            let (shard, started) = (scattered(task % split.shards(), split.shards()), Instant::now());
            let mut random = fastrand::Rng::with_seed(task);
            let seconds = match split.size() {
                ..=22 => kernel.count(shard, Part::WHOLE, space, &meter).map(|_| started.elapsed().as_secs_f64()),
                _ => kernel.sample(
                    shard,
                    random.usize(..),
                    Part { number: random.usize(..parts), count: parts },
                    space,
                    &meter,
                ),
            };
            let sample = (seconds.map_err(|_| queens::why_stopped(run))?, split.cost(shard));
            samples.lock().unwrap_or_else(PoisonError::into_inner).push(sample);
            Ok(())
        });
    outcome.map(|_| ()).or_else(|error| if error == Error::TimeLimit { Ok(()) } else { Err(error) })?;
    Ok(Interval::of_ratio(
        &samples.into_inner().unwrap_or_else(PoisonError::into_inner),
        split.total_cost(),
        MACHINE_NOISE,
    ))
}
