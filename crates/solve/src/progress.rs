//! How far the work has come.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::{Engine, Run};

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// The state of one stage of the work. A question may have several stages, each of which starts again from 0.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The engine at work.
    pub engine: Engine,
    /// The share that is done, from 0 to 1.
    pub fraction: f64,
    /// The time that this stage has taken.
    pub elapsed: Duration,
    /// The estimated time left, in seconds. It may be astronomical.
    pub seconds_left: f64,
}

/// Adds up finished work from all threads, and tells the listener.
pub(crate) struct Meter<'a> {
    pub run: &'a Run,
    engine: Engine,
    started: Instant,
    state: Mutex<State>,
}

struct State {
    done: f64,
    total: f64,
    reported: Instant,
}

impl<'a> Meter<'a> {
    pub fn new(run: &'a Run, engine: Engine, total: f64) -> Self {
        let started = Instant::now();
        Self { run, engine, started, state: Mutex::new(State { done: 0.0, total, reported: started }) }
    }

    /// Replaces the estimate of all the work, given how much is done.
    pub fn revise(&self, total: impl FnOnce(f64) -> f64) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.total = total(state.done);
    }

    pub fn add(&self, work: f64) {
        let Some(listener) = &self.run.settings.on_progress else { return };
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.done += work;
        if state.reported.elapsed() >= REPORT_EVERY && state.done > 0.0 {
            state.reported = Instant::now();
            // The total is an estimate, which the work may outrun.
            let (fraction, elapsed) = ((state.done / state.total).clamp(1e-290, 0.999), self.started.elapsed());
            let seconds_left = elapsed.as_secs_f64() * (1.0 - fraction) / fraction;
            listener(&Progress { engine: self.engine, fraction, elapsed, seconds_left });
        }
    }
}

impl ferz_queens::Monitor for Meter<'_> {
    fn stopped(&self) -> bool {
        self.run.check().is_err()
    }

    fn advance(&self, cost: f64) {
        self.add(cost);
    }
}
