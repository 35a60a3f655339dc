//! The solver's answers, each passed by the checker before anyone sees it. Every front end comes through here.

pub(crate) use ferz_checked::{certify, find, find_two, list, optimum};
use ferz_draughts::{Capture, Failure, Method, Position};
use ferz_solve::{Error, Run};

/// The draughts solver replays its own move.
pub(crate) fn capture(position: &Position, method: Option<Method>, run: &Run) -> Result<Capture, Error> {
    let watch = |bytes: usize| run.check().and_then(|()| run.afford(bytes as f64, "the search for the move"));
    ferz_draughts::solve(position, method, &watch).map_err(|failure| match failure {
        Failure::Input(error) => error.into(),
        Failure::Stopped(error) => error,
        Failure::Fault(fault) => Error::Internal(format!("the replay rejects a move: {fault}")),
    })
}
