//! An engine's refusal of a task, with its reason.

use ferz_model::{InputError, Message, Problem, Rule, message};

use crate::{Engine, Error};

/// What an engine would run, or why it will not.
pub(crate) type OrDeclined<T> = Result<T, Declined>;

/// An engine's answer to the planner.
pub(crate) type Reply<T> = Result<T, NoOffer>;

#[derive(Clone, Debug)]
pub(crate) struct Declined {
    engine: Engine,
    /// A clause about this task, in which "it" is the engine.
    pub reason: Message,
}

pub(crate) enum NoOffer {
    /// It does no work of this kind, or none in this form.
    NotItsWork,
    Declined(Declined),
    /// A limit was reached while it looked.
    Failed(Error),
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

impl Work {
    pub fn usual_excuse(self) -> Message {
        match self {
            Self::Count => message!("engine-never-counts"),
            Self::List => message!("engine-never-lists"),
            Self::Find | Self::Optimum => message!("engine-never-finds"),
        }
    }

    /// The excuse of an engine that does nothing but count.
    pub fn counters_excuse(self) -> Message {
        match self {
            Self::Find | Self::Optimum => message!("engine-only-counts"),
            Self::Count | Self::List => self.usual_excuse(),
        }
    }
}

impl Engine {
    pub(crate) fn declines(self, reason: Message) -> Declined {
        Declined { engine: self, reason }
    }
}

impl Declined {
    /// A refusal is an error only where the engine was forced.
    pub fn into_error(self) -> Error {
        InputError::from(message!("engine-declines", engine = self.engine.word(), reason = self.reason)).into()
    }
}

impl From<Declined> for NoOffer {
    fn from(declined: Declined) -> Self {
        Self::Declined(declined)
    }
}

impl From<Error> for NoOffer {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Declines all but one kind of piece under the independent rule, with no quota or regions.
pub(crate) fn require_plain_independent(engine: Engine, problem: &Problem) -> OrDeclined<()> {
    if problem.plain_piece().is_none() {
        Err(engine.declines(message!("engine-needs-one-kind")))
    } else if problem.rule != Rule::Independent {
        Err(engine.declines(message!("engine-needs-independence", rule = problem.rule.word())))
    } else {
        Ok(())
    }
}
