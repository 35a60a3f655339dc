//! Why a question got no answer.

use std::fmt;

use ferz_model::InputError;

/// Why a question got no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The question is malformed, or past a stated limit of size.
    Input(InputError),
    /// The time limit was reached.
    TimeLimit,
    /// The work does not fit the memory limit, for this reason.
    MemoryLimit(String),
    /// The caller stopped the work.
    Cancelled,
    /// One of ferz's checks on its own work failed. No answer is better than a wrong one.
    Internal(String),
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::TimeLimit => f.write_str("the time limit was reached"),
            Self::MemoryLimit(reason) => f.write_str(reason),
            Self::Cancelled => f.write_str("the work was cancelled"),
            Self::Internal(check) => write!(f, "this is a fault in ferz; please report it: {check}"),
        }
    }
}

impl std::error::Error for Error {}
