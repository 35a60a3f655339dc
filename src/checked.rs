//! The solver's answers, each passed by the checker before anyone sees it. Every front end comes through here.

use std::ops::ControlFlow;

use ferz_draughts::{Capture, Failure, Method, Position};
use ferz_model::certificate::{self, Certificate, Proof};
use ferz_model::{Goal, Placed, Placement, Problem};
use ferz_solve::{Engine, Error, Found, Optimum, Run, units};

fn require_valid(problem: &Problem, placement: &[Placed]) -> Result<(), Error> {
    let report = ferz_verify::check(problem, placement)?;
    if report.is_clean() {
        Ok(())
    } else {
        Err(Error::Internal(format!("the checker rejects a placement: {:.300}", format!("{report:?}"))))
    }
}

pub(crate) fn find(problem: &Problem, seed: u64, run: &Run) -> Result<Found, Error> {
    let found = ferz_solve::find(problem, seed, run)?;
    found.placement.iter().try_for_each(|placement| require_valid(problem, placement))?;
    Ok(found)
}

/// As many placements as there are, up to two.
pub(crate) fn find_two(problem: &Problem, seed: u64, run: &Run) -> Result<(Vec<Placement>, Engine), Error> {
    let first = find(problem, seed, run)?;
    let second = if first.placement.is_some() { ferz_solve::find_another(problem, &first, run)? } else { None };
    second.iter().try_for_each(|placement| require_valid(problem, placement))?;
    Ok((first.placement.into_iter().chain(second).collect(), first.engine))
}

/// Checking every placement would cost more than listing it, so the checks thin out: the 1st, 2nd, 4th and so on.
pub(crate) fn list(
    problem: &Problem,
    run: &Run,
    mut visit: impl FnMut(Placement) -> ControlFlow<()>,
) -> Result<(), Error> {
    let (mut seen, mut verdict) = (0u64, Ok(()));
    ferz_solve::list(problem, run, |placement| {
        seen += 1;
        if seen.is_power_of_two() {
            verdict = require_valid(problem, &placement);
        }
        if verdict.is_ok() { visit(placement) } else { ControlFlow::Break(()) }
    })?;
    verdict
}

pub(crate) fn optimum(problem: &Problem, goal: Goal, run: &Run) -> Result<Optimum, Error> {
    let optimum = ferz_solve::optimum(problem, goal, run)?;
    match &optimum.placement {
        Some(placement) if optimum.stopped.is_none() => _ = verified(problem, goal, placement, optimum.proof.clone())?,
        Some(placement) => require_valid(problem, placement)?,
        None => {}
    }
    Ok(optimum)
}

fn verified(problem: &Problem, goal: Goal, placement: &[Placed], proof: Proof) -> Result<Certificate, Error> {
    let certificate = Certificate {
        format: certificate::FORMAT,
        goal,
        problem: problem.into(),
        answer: placement.len().to_string(),
        placement: placement.iter().map(|placed| placed.square).collect(),
        proof,
    };
    match ferz_verify::verify(&certificate) {
        Ok(_) => Ok(certificate),
        Err(rejection) => Err(Error::Internal(format!("the checker rejects a proof: {rejection:?}"))),
    }
}

/// A certificate, with a refutation in place of search if one can be had. If not, also the reason.
pub(crate) fn certify(
    problem: &Problem,
    goal: Goal,
    placement: &[Placed],
    proof: Proof,
    max_bytes: u64,
    run: &Run,
) -> Result<(Certificate, Option<String>), Error> {
    let max_bytes = max_bytes.min(certificate::MAX_BYTES as u64 / 2);
    let (proof, declined) = if proof != Proof::Search {
        (proof, None)
    } else if max_bytes == 0 {
        (proof, Some("none was asked for".into()))
    } else {
        match ferz_solve::refute(problem, goal, placement.len() as u64, max_bytes, run) {
            Ok(Some(lrat)) => (Proof::Refutation { lrat }, None),
            Ok(None) => (proof, Some(format!("it grew past the size limit of {}", units::bytes(max_bytes as f64)))),
            Err(error @ (Error::TimeLimit | Error::MemoryLimit(_))) => (proof, Some(error.to_string())),
            Err(error) => return Err(error),
        }
    };
    Ok((verified(problem, goal, placement, proof)?, declined))
}

/// The draughts solver replays its own move.
pub(crate) fn capture(position: &Position, method: Option<Method>, run: &Run) -> Result<Capture, Error> {
    let watch = |bytes: usize| run.check().and_then(|()| run.afford(bytes as f64, "the search for the move"));
    ferz_draughts::solve(position, method, &watch).map_err(|failure| match failure {
        Failure::Input(error) => error.into(),
        Failure::Stopped(error) => error,
        Failure::Fault(fault) => Error::Internal(format!("the replay rejects a move: {fault}")),
    })
}
