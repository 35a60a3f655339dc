//! What a run would do, and how long it would take.

use std::cell::{Cell, RefCell};

use super::tuning::{MOMENT, TRIAL_SECONDS, WIDEST_STATED_SPAN};
use crate::engines::Offer;
use crate::{Engine, Error, units};

/// An engine, the reasons for it, and its time. It is the same on every run, and on any number of threads.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The engine that would do most of the work.
    pub engine: Engine,
    /// Whole sentences. The last is about the time.
    pub reasons: Vec<String>,
    /// The time on one core, to a factor of ten, beyond the set-up that making this plan also took. `None` if ferz
    /// cannot tell.
    pub seconds: Option<f64>,
}

/// A plan in the making.
#[derive(Clone)]
pub(crate) struct Forecast {
    pub engine: Engine,
    pub reasons: Vec<String>,
    /// The time lies between these.
    least_seconds: f64,
    most_seconds: f64,
}

impl Forecast {
    /// Of unknown time.
    pub fn new(engine: Engine, reason: impl Into<String>) -> Self {
        Self { engine, reasons: vec![reason.into()], least_seconds: 0.0, most_seconds: f64::INFINITY }
    }

    /// Of unknown time.
    pub fn of<W>(offer: &Offer<W>) -> Self {
        Self::new(offer.engine, offer.reason.clone())
    }

    /// For a question that was answered in the course of planning.
    pub fn settled(engine: Engine) -> Self {
        let reason = format!("A short trial settled it with this engine, which {}.", engine.scope());
        Self::new(engine, reason).taking(Some(0.0))
    }

    pub fn nothing() -> Self {
        Self::new(Engine::Bounds, "A simple bound shows that there is no placement.").taking(Some(0.0))
    }

    pub fn taking(self, seconds: Option<f64>) -> Self {
        self.between(seconds.unwrap_or(0.0), seconds.unwrap_or(f64::INFINITY))
    }

    pub fn between(self, least_seconds: f64, most_seconds: f64) -> Self {
        Self { least_seconds, most_seconds, ..self }
    }

    pub fn and(mut self, reason: impl Into<String>) -> Self {
        self.reasons.push(reason.into());
        self
    }

    /// The same, with the time of some other work added.
    pub fn plus(self, other: &Self) -> Self {
        let least = self.least_seconds + other.least_seconds;
        let most = self.most_seconds + other.most_seconds;
        self.between(least, most)
    }

    pub fn into_plan(self) -> Plan {
        let Self { engine, mut reasons, least_seconds: least, most_seconds: most } = self;
        let is_known = most.is_finite() && most <= MOMENT.max(WIDEST_STATED_SPAN * least);
        let seconds = is_known.then(|| least.sqrt() * most.sqrt());
        reasons.push(match seconds {
            Some(seconds) if seconds < MOMENT => "It takes little longer than this plan did.".into(),
            Some(seconds) => format!("It takes about {} on one core.", units::seconds(seconds)),
            None if most.is_finite() => {
                format!("ferz cannot tell its time, but expects at most {} on one core.", units::seconds(most))
            }
            None => "ferz cannot tell its time.".into(),
        });
        Plan { engine, reasons, seconds }
    }
}

/// An allowance of work for making a plan. Work is counted and not timed, so a trial always ends at the same step.
pub(crate) struct Trial {
    seconds_left: Cell<f64>,
    /// The step that was too long to try.
    halted_at: RefCell<Option<Forecast>>,
}

impl Trial {
    pub fn new() -> Self {
        Self { seconds_left: Cell::new(TRIAL_SECONDS), halted_at: RefCell::new(None) }
    }

    pub fn renew(&self) {
        self.seconds_left.set(TRIAL_SECONDS);
    }

    pub(super) fn seconds_left(&self) -> f64 {
        self.seconds_left.get()
    }

    pub(super) fn spend(&self, seconds: f64) {
        self.seconds_left.set((self.seconds_left() - seconds).max(0.0));
    }

    /// Ends the trial. The work unwinds as it does at a time limit, and so keeps what it has found.
    pub(super) fn halt(&self, next_step: Forecast) -> Error {
        self.halted_at.borrow_mut().get_or_insert(next_step);
        Error::TimeLimit
    }

    pub fn has_halted(&self) -> bool {
        self.halted_at.borrow().is_some()
    }

    /// The step that it halted at. More steps may follow it, and a search may end at any moment, so no time is known.
    pub fn next_step(&self) -> Option<Forecast> {
        self.halted_at.borrow().clone().map(|step| step.taking(None))
    }
}
