//! Settles whether a graph has a solution by racing a search against SAT: each wins on some boards.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::engines::backtrack::Backtrack;
use crate::engines::{Work, sat, tree};
use crate::graph::Graph;
use crate::{Engine, Error, Run};

/// Easy boards are settled within this many decisions, and so always give the same placement.
const HEAD_START: u64 = 20_000;

type Outcome = Result<(Option<Vec<u32>>, Engine), Error>;

pub(crate) fn solve(graph: &Graph, window: (usize, usize), run: &Run) -> Outcome {
    let backtrack = |decisions: u64, run: &Run| Backtrack::new(graph, window, None).find(decisions, run);
    if run.allows(Engine::Backtrack)
        && let Some(outcome) = backtrack(HEAD_START, run)?
    {
        return Ok((outcome, Engine::Backtrack));
    }
    let search = tree::fastest(graph, window, run);
    run.check()?;
    let by_search = |run: &Run| match (&search, run.settings.engine) {
        (Some(Ok(search)), _) => Ok((search.find(run)?, search.engine())),
        (_, None | Some(Engine::Backtrack)) => Ok((backtrack(u64::MAX, run)?.flatten(), Engine::Backtrack)),
        (Some(Err(declined)), _) => Err(declined.clone().into_error()),
        (None, Some(forced)) => Err(forced.never_does(Work::Find).into_error()),
    };
    let by_sat = |run: &Run| Ok((sat::find(graph, window, run)?, Engine::Sat));
    match run.settings.engine {
        Some(Engine::Sat) => by_sat(run),
        Some(_) => by_search(run),
        None if run.threads() == 1 => take_turns([&by_search, &by_sat], run),
        None => side_by_side(by_search, by_sat, run),
    }
}

/// Each in turn gets three times as long as in the round before.
fn take_turns(runners: [&dyn Fn(&Run) -> Outcome; 2], run: &Run) -> Outcome {
    let mut time = Duration::from_millis(100);
    loop {
        for runner in runners {
            match runner(&run.within(time)) {
                Err(Error::TimeLimit | Error::MemoryLimit(_)) => run.check()?,
                outcome => return outcome,
            }
        }
        time = time.saturating_mul(3);
    }
}

fn side_by_side(search: impl Fn(&Run) -> Outcome, sat: impl Fn(&Run) -> Outcome + Sync, run: &Run) -> Outcome {
    let is_won = Arc::new(AtomicBool::new(false));
    let mut shared = run.until(&is_won);
    shared.settings.threads = Some(run.threads() - 1);
    let enter = |outcome: Outcome| outcome.inspect(|_| is_won.store(true, Relaxed));
    std::thread::scope(|scope| {
        let rival = scope.spawn(|| enter(sat(&shared)));
        let own = enter(search(&shared));
        let rival = rival.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        own.or(rival.map_err(|error| run.check().err().unwrap_or(error)))
    })
}
