//! An engine's refusal of a task, with its reason.

use crate::{Engine, Error};

/// What an engine would run, or why it will not.
pub(crate) type Offer<T> = Result<T, Declined>;

#[derive(Clone, Debug)]
pub(crate) struct Declined {
    engine: Engine,
    /// A clause about this task, in which "it" is the engine.
    pub reason: String,
}

/// The kinds of work that an engine may be given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Work {
    Count,
    List,
    Find,
    /// Closing the gap between a placement and a bound.
    Optimum,
}

impl Engine {
    pub(crate) fn declines(self, reason: impl Into<String>) -> Declined {
        Declined { engine: self, reason: reason.into() }
    }

    /// The refusal of a kind of work that the engine does on no board.
    pub(crate) fn never_does(self, work: Work) -> Declined {
        self.declines(match (work, self) {
            (Work::List, _) => "it does not list placements, which only the backtrack engine does",
            (Work::Count, Self::Bounds) => "no simple bound settles this count",
            (Work::Count, _) => "it looks for one placement, and does not count them",
            (Work::Find, Self::Bounds) => "no simple bound rules out a placement, and it does not look for one",
            (Work::Optimum, Self::Bounds | Self::Local) => {
                "the best placement found does not meet the bounds, and it cannot close that gap"
            }
            (Work::Find | Work::Optimum, Self::Queens | Self::Rooks) => {
                "it only counts, and this question needs a search for a placement"
            }
            (Work::Find | Work::Optimum, _) => "it does not look for a placement of a set number of pieces",
        })
    }
}

impl Declined {
    /// A refusal is an error only where the engine was forced.
    pub fn into_error(self) -> Error {
        let Self { engine, reason } = self;
        Error::input(format!(
            "the {engine} engine cannot answer this question: {reason}; leave out --engine to let ferz choose"
        ))
    }
}
