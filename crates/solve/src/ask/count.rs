//! Counts placements, or their classes.
//!
//! The most or the fewest pieces first become a number. Burnside's lemma then turns classes into the placements that
//! each symmetry fixes, and the planner finds a route to each of those counts.

use ferz_model::{Pieces, Problem, Symmetry};
use num_bigint::BigUint;
use num_traits::Zero;

use crate::counts::{Counts, Sizes};
use crate::engines::queens;
use crate::planner::{Planner, Route};
use crate::reduce::{Instance, burnside};
use crate::{Engine, Error, Run};

/// The answer to a count.
#[derive(Clone, Debug)]
pub struct Count {
    /// The number of placements, or of classes.
    pub total: BigUint,
    /// For [`Pieces::Each`], the count for each number of pieces from 0 to the largest that has a placement.
    pub each: Option<Vec<BigUint>>,
    /// The number of pieces in each placement, where they all have the same.
    pub pieces: Option<u64>,
    /// The engine that counted the plain placements.
    pub engine: Engine,
}

/// Refuses a board past the limits of [`count`].
pub fn require_countable(problem: &Problem) -> Result<(), Error> {
    queens::require_in_reach(problem)?;
    Ok(problem.board.require_table()?)
}

/// Counts the placements, or their classes.
pub fn count(problem: &Problem, run: &Run) -> Result<Count, Error> {
    require_countable(problem)?;
    let planner = Planner::new(run);
    let Some(instance) = super::instance(problem, planner)? else {
        return finish(problem, None, Counts::new(), Engine::Bounds);
    };
    let mut sum = Counts::new();
    let mut plain_engine = Engine::Bounds;
    for term in burnside::terms(problem) {
        let (fixed, engine) = on_route(&instance, term.symmetry, planner, |route, planner| route.run(planner))?;
        term.add_to(&mut sum, fixed);
        if term.symmetry == Symmetry::IDENTITY {
            plain_engine = engine;
        }
    }
    finish(problem, instance.pieces, sum, plain_engine)
}

/// Runs or forecasts one term. A forced engine is for the plain placements; it need not take the symmetric ones.
pub(super) fn on_route<T>(
    instance: &Instance,
    symmetry: Symmetry,
    planner: Planner,
    follow: impl Fn(&Route, Planner) -> Result<T, Error>,
) -> Result<T, Error> {
    let attempt = |planner: Planner| follow(&planner.route(instance, symmetry)?, planner);
    if symmetry == Symmetry::IDENTITY { attempt(planner) } else { planner.or_unforced(attempt) }
}

/// The answer, from Burnside's sum. `settled` is the number of pieces, where all placements have the same.
pub(crate) fn finish(problem: &Problem, settled: Option<u64>, sum: Counts, engine: Engine) -> Result<Count, Error> {
    let pieces = problem.pieces.number().or(settled);
    if problem.pieces != Pieces::Each {
        let classes = burnside::classes(problem, vec![sum.into_iter().sum()])?;
        return Ok(Count { total: classes.into_iter().sum(), each: None, pieces, engine });
    }
    let by_added = burnside::classes(problem, Sizes::Any.keep(sum))?;
    let zeros = if by_added.is_empty() { 1 } else { problem.given().len() };
    let each = [vec![BigUint::zero(); zeros], by_added].concat();
    Ok(Count { total: each.iter().sum(), each: Some(each), pieces, engine })
}
