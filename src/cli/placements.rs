//! `ferz list`, `ferz find` and `ferz check`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use ferz_model::{Placement, Problem, Square, differences};
use ferz_show::{Diagram, Format, Section, say, sentences};
use ferz_solve::{Engine, Run};
use serde_json::Value;

use super::args::{CheckArgs, FindArgs, ListArgs};
use super::{Console, Failure, Outcome, input};
use crate::{checked, json};

/// A list into a pipe is flushed at least this often, so that a slow one is seen as it comes.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

pub(super) fn list(args: &ListArgs, console: &mut Console) -> Outcome {
    let problems = input::request(&args.question)?.problems()?;
    let problem = problems.only()?;
    console.introduce(&problems);
    let run = console.start()?;
    if args.question.plan {
        return console.plans(&problems, |_| Ok(ferz_solve::plan_list()));
    }
    let format = args.show.format.unwrap_or(Format::usual(problem));
    format.require_fit(problem)?;
    let (mut listed, mut flushed, mut outcome) = (0, None::<Instant>, Ok(()));
    let mut print = |placement: Placement, is_first: bool| -> Result<(), Failure> {
        match format {
            _ if console.options.json => console.line(json::placement(problem, Some(&placement), Engine::Backtrack))?,
            Format::Leetcode => {
                console.print(&format!("{}{}", if is_first { "[" } else { "," }, format.write(problem, &placement)?))?
            }
            _ => {
                let gap = if format == Format::Grid && !is_first { "\n" } else { "" };
                console.print(&format!("{gap}{}", console.placement(problem, &placement, args.show.format)?))?;
            }
        }
        if flushed.is_none_or(|flushed| flushed.elapsed() > FLUSH_EVERY) {
            console.flush()?;
            flushed = Some(Instant::now());
        }
        Ok(())
    };
    if args.limit != Some(0) {
        checked::list(problem, &run, |placement| {
            outcome = print(placement, listed == 0);
            listed += 1;
            if outcome.is_ok() && Some(listed) != args.limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
    }
    outcome?;
    if format == Format::Leetcode {
        console.line(if listed == 0 { "[]" } else { "]" })?;
    }
    Ok(true)
}

pub(super) fn find(args: &FindArgs, console: &mut Console) -> Outcome {
    let problems = input::request(&args.question)?.problems()?;
    problems
        .all
        .iter()
        .try_for_each(|problem| args.show.format.map_or(Ok(()), |format| format.require_fit(problem)))?;
    console.introduce(&problems);
    let run = console.start()?;
    if args.question.plan {
        return console.plans(&problems, |problem| ferz_solve::plan_find(problem, &run));
    }
    let wants_json = console.options.json;
    if problems.is_many() || wants_json {
        return console.each_board(&problems, |problem| {
            let (placements, engine) = solutions(problem, args, &run)?;
            let line = match &placements[..] {
                [] => "none".into(),
                [only] if !wants_json => args.show.format.unwrap_or(Format::Squares).write(problem, only)?,
                _ => "not unique".into(),
            };
            let json = match (wants_json, args.unique) {
                (false, _) => Value::Null,
                (true, false) => json::placement(problem, placements.first().map(Vec::as_slice), engine),
                (true, true) => json::uniqueness(problem, &placements, engine),
            };
            Ok((vec![line], json, placements.len() == 1))
        });
    }
    let problem = problems.only()?;
    let (placements, _) = solutions(problem, args, &run)?;
    match &placements[..] {
        [] => console.line("none")?,
        [only] => {
            console.print(&console.placement(problem, only, args.show.format)?)?;
            if args.unique && console.is_terminal {
                console.note(&say!(console.language, "unique"));
            }
        }
        [first, second, ..] => show_two(problem, [first, second], args.show.format, console)?,
    }
    Ok(placements.len() == 1)
}

fn solutions(problem: &Problem, args: &FindArgs, run: &Run) -> Result<(Vec<Placement>, Engine), Failure> {
    if args.unique {
        return Ok(checked::find_two(problem, args.seed, run)?);
    }
    let found = checked::find(problem, args.seed, run)?;
    Ok((found.placement.into_iter().collect(), found.engine))
}

fn show_two(
    problem: &Problem,
    pair: [&Placement; 2],
    format: Option<Format>,
    console: &mut Console,
) -> Result<(), Failure> {
    let squares: Vec<Square> = differences(pair[0], pair[1]);
    let text = say!(console.language, "not-unique", squares = sentences::names(&squares, problem.board.rows));
    let diagram =
        |placement: &&Placement| Some(Diagram::new(problem, placement)?.singling_out(squares.iter().copied()));
    let diagrams: Vec<Diagram> = pair.iter().filter(|_| format.is_none()).filter_map(diagram).collect();
    let is_drawn = !diagrams.is_empty();
    console.print(&format!("not unique\n{}", console.style.sections(&[Section { heading: None, text, diagrams }])))?;
    for placement in pair.iter().filter(|_| !is_drawn) {
        console.print(&format!("\n{}", console.placement(problem, placement, format)?))?;
    }
    Ok(())
}

pub(super) fn check(args: &CheckArgs, console: &mut Console) -> Outcome {
    let problems = input::request(&args.question)?.for_checking()?.problems()?;
    console.introduce(&problems);
    if args.question.plan {
        console.line("check: The checker sorts the pieces along their lines; no engine is needed.")?;
        return Ok(true);
    }
    let (language, wants_json, style, is_terminal) =
        (console.language, console.options.json, console.style, console.is_terminal);
    console.each_board(&problems, |problem| {
        let report = ferz_verify::check(problem, &problem.given())?;
        let mut lines = vec![if report.is_clean() { "yes" } else { "no" }.to_owned()];
        if !problems.is_many() {
            lines.extend(sentences::faults(problem, &report, language));
            let diagram = (is_terminal && !report.is_clean()).then(|| Diagram::of_report(problem, &report)).flatten();
            lines.extend(diagram.map(|diagram| format!("\n{}", style.diagrams(&[diagram]).trim_end())));
        }
        Ok((lines, if wants_json { json::check(problem, &report, language) } else { Value::Null }, report.is_clean()))
    })
}
