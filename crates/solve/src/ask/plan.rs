//! Says which engine a question would go to, and why, without answering it.

use std::time::Duration;

use ferz_model::{Goal, Problem, Symmetry};

use crate::ask::count::{Method, Settled, burnside_terms, require_countable};
use crate::ask::optimum;
use crate::bounds::Prices;
use crate::engines::Work;
use crate::engines::local::repair::Occupancy;
use crate::engines::lp::Aim;
use crate::graph::Graph;
use crate::planner::task::{Early, Task};
use crate::{Engine, Error, Run, units};

/// The time allowed for each trial that a plan depends on.
const TRIAL: Duration = Duration::from_millis(500);

/// An engine, and the reasons for it.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The engine that would do most of the work.
    pub engine: Engine,
    /// Whole sentences.
    pub reasons: Vec<String>,
}

fn plan(engine: Engine, reason: impl Into<String>) -> Plan {
    Plan { engine, reasons: vec![reason.into()] }
}

/// The plan for [`crate::count`].
pub fn plan_count(problem: &Problem, run: &Run) -> Result<Plan, Error> {
    require_countable(problem)?;
    let settled = match (Settled::new(problem, &run.within(TRIAL)), problem.pieces.goal()) {
        (Err(Error::TimeLimit), Some(goal)) => {
            let mut plan = plan_optimum(problem, goal, run)?;
            plan.reasons.push("The placements of that size are then counted in the same way.".into());
            return Ok(plan);
        }
        (Err(Error::TimeLimit), None) => Settled::new(problem, run)?,
        (settled, _) => settled?,
    };
    let nothing = || plan(Engine::Bounds, "A simple bound shows that there is no placement.");
    let Some(settled) = settled else { return Ok(nothing()) };
    let mut plan = match settled.method(Symmetry::IDENTITY, run)? {
        Method::Nothing => nothing(),
        Method::Queens(_) => plan(
            Engine::Queens,
            format!(
                "These are n queens on a flat square board, so the two colours are counted apart and joined with bitmaps ({}).",
                run.instructions.name()
            ),
        ),
        Method::Rooks(_) => plan(
            Engine::Rooks,
            "The piece only sweeps two families of lines, so the counts are the coefficients of a rook polynomial.",
        ),
        Method::Graph(graph, true) => plan(
            Engine::Matching,
            format!(
                "The squares pair off, each pair holds one piece, and that leaves {} linked choices to count.",
                graph.len() / 2
            ),
        ),
        Method::Graph(graph, false) => plan_graph(*graph, &settled, run)?,
    };
    let terms = burnside_terms(&problem.class_symmetries()).len();
    if terms > 1 {
        plan.reasons.push(format!(
            "Classes follow by Burnside's lemma, from {} smaller counts of symmetric placements.",
            terms - 1
        ));
    }
    Ok(plan)
}

fn plan_graph(graph: Graph, settled: &Settled, run: &Run) -> Result<Plan, Error> {
    let parts = graph.components(run)?;
    let Some(largest) = parts.iter().max_by_key(|part| part.len()) else {
        return Ok(plan(Engine::Bounds, "No square is free."));
    };
    let sizes = settled.graph_sizes();
    let (aim, prices) = (Aim::of_count(sizes), Aim::of_count(sizes).map(|_| Prices::best(largest, run)));
    let trial = run.within(TRIAL);
    let task = Task::new(largest, sizes.window(), prices.as_ref(), settled.is_long_range(), run).under(&trial);
    let time = units::seconds(task.search_seconds());
    run.check()?;
    let mut plan = match (task.early(aim, |sweep| sweep.count(sizes)), task.program(run)?.ok(), &task.search) {
        (Ok(Early::Covers(_)), ..) | (Err(Error::TimeLimit), None, _) if aim.is_some() => {
            plan(Engine::Lp, "A linear program at each step of a search rules out all but the smallest covers.")
        }
        (Ok(Early::Swept(_)) | Err(Error::TimeLimit), Some(program), search) => {
            let fallback = if search.is_some() {
                format!(" If it outgrows a search, estimated at {time} on one core, the search takes over.")
            } else {
                String::new()
            };
            plan(
                Engine::Sweep,
                format!(
                    "A frontier of {} bits links each part of the board to the next, so partial placements merge.{fallback}",
                    program.bits
                ),
            )
        }
        (.., Some(search)) => plan(
            search.engine(),
            format!("No sweep looks faster than this search, which is estimated at {time} on one core."),
        ),
        (outcome, ..) => match (run.settings.engine, outcome) {
            (None | Some(Engine::Backtrack), _) => plan(Engine::Backtrack, "No faster engine takes this problem."),
            (Some(Engine::Sweep), Err(Error::MemoryLimit(reason))) => {
                return Err(Engine::Sweep.declines(reason).into_error());
            }
            (Some(Engine::Sweep), _) => plan(Engine::Sweep, "It was asked for."),
            (Some(forced), _) => return Err(task.refusal(forced, Work::Count, aim).into_error()),
        },
    };
    if aim.is_some() && plan.engine != Engine::Lp && run.allows(Engine::Lp) {
        plan.reasons.push("The lp engine takes a share of the time, and may finish first.".into());
    }
    if parts.len() > 1 {
        plan.reasons
            .push(format!("The board falls into {} unrelated parts, whose counts are multiplied.", parts.len()));
    }
    Ok(plan)
}

/// The plan for [`crate::optimum`].
pub fn plan_optimum(problem: &Problem, goal: Goal, run: &Run) -> Result<Plan, Error> {
    match optimum::optimum(problem, goal, &run.within(TRIAL)) {
        Ok(trial) if trial.stopped.is_none() => {
            let reason = format!("A short trial settled the optimum with this engine, which {}.", trial.engine.scope());
            return Ok(plan(trial.engine, reason));
        }
        Ok(_) | Err(Error::TimeLimit) => {}
        Err(error) => return Err(error),
    }
    let usual =
        if problem.only_piece().is_some_and(ferz_model::Piece::is_rider) { Engine::Search } else { Engine::Sweep };
    Ok(plan(
        run.settings.engine.unwrap_or(usual),
        "Local search and the bounds leave a gap, so each size in it is settled by a sweep or by branch and bound, whichever looks faster.",
    ))
}

/// The plan for [`crate::find`].
pub fn plan_find(problem: &Problem, run: &Run) -> Result<Plan, Error> {
    const EXACT: &str = "backtracking, which races the SAT solver if it does not finish at once";
    Ok(match (problem.pieces.goal(), run.settings.engine) {
        (Some(goal), _) => plan_optimum(problem, goal, run)?,
        (_, Some(engine)) => plan(engine, "It was asked for."),
        _ if Occupancy::new(problem).is_some() => plan(
            Engine::Local,
            format!(
                "Each piece needs its own row and column, so swaps mend the other clashes. If that fails, next is {EXACT}."
            ),
        ),
        _ if problem.plain_piece().is_some() => {
            plan(Engine::Local, format!("A greedy placement or a local search is tried first, and then {EXACT}."))
        }
        _ => plan(Engine::Backtrack, format!("Armies and quotas go to {EXACT}.")),
    })
}

/// The plan for [`crate::list`].
pub fn plan_list() -> Plan {
    plan(Engine::Backtrack, "It is the engine that visits placements in a stable order, in constant memory.")
}
