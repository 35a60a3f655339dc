//! The steps that make a question smaller before any engine sees it.

pub(crate) mod burnside;
mod instance;

use ferz_model::{Placement, Problem};
pub(crate) use instance::Instance;

/// One of a placement's images under the problem's symmetries, by the seed.
pub(crate) fn image_by_seed(problem: &Problem, placement: &Placement, seed: u64) -> Placement {
    let symmetries = problem.symmetries();
    symmetries[(seed % symmetries.len() as u64) as usize].placement(placement, &problem.board)
}
