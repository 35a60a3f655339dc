//! Says what a question would go to, and why. Each plan takes the run's own steps for as long as they are short, so
//! it refuses what the run refuses.

use ferz_model::{Goal, Problem, Symmetry};

use super::count::{on_route, require_countable};
use super::{find, optimum};
use crate::planner::{Forecast, Plan, Planner, Trial};
use crate::reduce::{Instance, burnside};
use crate::{Engine, Error, Run};

const GAP: &str = "Local search and the bounds leave a gap, and each size in it is settled in turn.";

/// The plan for [`crate::count`].
pub fn plan_count(problem: &Problem, run: &Run) -> Result<Plan, Error> {
    require_countable(problem)?;
    let trial = Trial::new();
    let planner = Planner::on_trial(run, &trial);
    let forecast = match super::instance(problem, planner)? {
        // Behind a long optimum, the count matters to the plan only if a forced engine refuses it.
        Some(instance) if !trial.has_halted() || planner.is_forced() => forecast_count(&instance, planner, &trial)?,
        _ => Forecast::nothing(),
    };
    let forecast = match trial.next_step() {
        Some(step) => step.and(GAP).and("The placements of the best size are then counted."),
        None => forecast,
    };
    Ok(forecast.into_plan())
}

fn forecast_count(instance: &Instance, planner: Planner, trial: &Trial) -> Result<Forecast, Error> {
    let forecast_term = |symmetry: Symmetry| {
        trial.renew();
        on_route(instance, symmetry, planner, |route, planner| route.forecast(planner))
    };
    let mut forecast = forecast_term(Symmetry::IDENTITY)?;
    let symmetric = &burnside::terms(instance.problem)[1..];
    if symmetric.is_empty() || trial.has_halted() {
        return Ok(forecast);
    }
    for term in symmetric {
        forecast = forecast.plus(&forecast_term(term.symmetry)?);
    }
    let terms = symmetric.len();
    Ok(forecast
        .and(format!("Classes follow by Burnside's lemma, from {terms} smaller counts of symmetric placements.")))
}

/// The engine that would count the plain placements, were none forced.
pub(crate) fn planned_engine(instance: &Instance, run: &Run) -> Result<Engine, Error> {
    let trial = Trial::new();
    let planner = Planner::on_trial(run, &trial).unforced();
    let forecast = planner.route(instance, Symmetry::IDENTITY)?.forecast(planner)?;
    Ok(trial.next_step().unwrap_or(forecast).engine)
}

/// The plan for [`crate::optimum`].
pub fn plan_optimum(problem: &Problem, goal: Goal, run: &Run) -> Result<Plan, Error> {
    let trial = Trial::new();
    let optimum = optimum::solve(problem, goal, Planner::on_trial(run, &trial))?;
    match (trial.next_step(), optimum.stopped) {
        (Some(step), _) => Ok(step.and(GAP).into_plan()),
        (None, Some(limit)) => Err(limit),
        (None, None) => Ok(Forecast::settled(optimum.engine).into_plan()),
    }
}

/// The plan for [`crate::find`], with a seed of 0.
pub fn plan_find(problem: &Problem, run: &Run) -> Result<Plan, Error> {
    if let Some(goal) = problem.pieces.goal() {
        return plan_optimum(problem, goal, run);
    }
    let trial = Trial::new();
    let outcome = find::solve(problem, 0, Planner::on_trial(run, &trial));
    match trial.next_step() {
        Some(step) => Ok(step.into_plan()),
        None => Ok(Forecast::settled(outcome?.engine).into_plan()),
    }
}

/// The plan for [`crate::list`].
pub fn plan_list(problem: &Problem, run: &Run) -> Result<Plan, Error> {
    let trial = Trial::new();
    let planner = Planner::on_trial(run, &trial);
    let lister = planner.lister(problem)?;
    if let Some(instance) = super::instance(problem, planner)? {
        // The run would stop here at a limit of size.
        instance.plain_graph(run)?;
    }
    Ok(Forecast::of(&lister).into_plan())
}
