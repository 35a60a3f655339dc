//! `ferz list`, `ferz find` and `ferz check`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use ferz_model::{Placement, Problem};
use ferz_show::{Diagram, Format, say, sentences};
use ferz_solve::Engine;
use serde_json::Value;

use super::args::{CheckArgs, FindArgs, ListArgs};
use super::pictures::Canvas;
use super::{Console, Failure, Outcome, input};
use crate::{checked, json};

/// A list into a pipe is flushed at least this often, so that a slow one is seen as it comes.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

pub(super) fn list(args: &ListArgs, console: &mut Console) -> Outcome {
    let problems = input::request(&args.question)?.problems()?;
    let (problem, canvas) = (problems.only()?, Canvas::for_boards(args.show.picture.path(), &problems)?);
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
            _ if console.options.json => console.json(json::placement(problem, Some(&placement), Engine::Backtrack))?,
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
    let mut sheet = Vec::new();
    if args.limit != Some(0) {
        checked::list(problem, &run, |placement| {
            if sheet.len() < canvas.room(problem) {
                sheet.extend(Diagram::new(problem, &placement));
            }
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
    if !sheet.is_empty() && (sheet.len() as u64) < listed {
        console.note(&format!("ferz: the picture shows the first {} of {listed} placements", sheet.len()));
    }
    if format == Format::Leetcode {
        console.line(if listed == 0 { "[]" } else { "]" })?;
    }
    canvas.draw(console, || sheet)?;
    Ok(true)
}

pub(super) fn find(args: &FindArgs, console: &mut Console) -> Outcome {
    let (problems, format) = (input::request(&args.question)?.problems()?, args.show.format);
    problems.all.iter().try_for_each(|problem| format.map_or(Ok(()), |format| format.require_fit(problem)))?;
    let canvas = Canvas::for_boards(args.show.picture.path(), &problems)?;
    console.introduce(&problems);
    let run = console.start()?;
    if args.question.plan {
        return console.plans(&problems, |problem| ferz_solve::plan_find(problem, &run));
    }
    let (wants_json, mut sheet) = (console.options.json, Vec::new());
    let mut solve = |problem: &Problem| -> Result<(Vec<Placement>, Engine), Failure> {
        let (placements, engine) = if args.unique {
            checked::find_two(problem, args.seed, &run)?
        } else {
            checked::find(problem, args.seed, &run)
                .map(|found| (found.placement.into_iter().collect(), found.engine))?
        };
        match &placements[..] {
            _ if canvas.room(problem) == 0 => {}
            [first, second] => sheet.extend(Diagram::of_differences(problem, [first, second])),
            one => sheet.extend(Diagram::new(problem, one.first().unwrap_or(&problem.given()))),
        }
        Ok((placements, engine))
    };
    let is_yes = if problems.is_many() || wants_json {
        console.each_board(&problems, |problem| {
            let (placements, engine) = solve(problem)?;
            let (line, json) = match (&placements[..], wants_json) {
                (_, true) if args.unique => (String::new(), json::uniqueness(problem, &placements, engine)),
                (_, true) => (String::new(), json::placement(problem, placements.first().map(Vec::as_slice), engine)),
                ([], _) => ("none".into(), Value::Null),
                ([only], _) => (format.unwrap_or(Format::Squares).write(problem, only)?, Value::Null),
                _ => ("not unique".into(), Value::Null),
            };
            Ok((vec![line], json, placements.len() == 1))
        })?
    } else {
        let (placements, _) = solve(problems.only()?)?;
        show_found(problems.only()?, &placements, args, console)?;
        placements.len() == 1
    };
    canvas.draw(console, || sheet)?;
    Ok(is_yes)
}

fn show_found(
    problem: &Problem,
    placements: &[Placement],
    args: &FindArgs,
    console: &mut Console,
) -> Result<(), Failure> {
    match placements {
        [] => console.line("none")?,
        [only] => {
            console.print(&console.placement(problem, only, args.show.format)?)?;
            if args.unique && console.is_terminal {
                console.note(&say!(console.language, "unique"));
            }
        }
        [first, second, ..] => {
            let mut section = sentences::not_unique(problem, [first, second], console.language);
            section.diagrams.retain(|_| args.show.format.is_none());
            console.print(&format!("not unique\n{}", console.style.sections(std::slice::from_ref(&section))))?;
            for placement in placements.iter().filter(|_| section.diagrams.is_empty()) {
                console.print(&format!("\n{}", console.placement(problem, placement, args.show.format)?))?;
            }
        }
    }
    Ok(())
}

pub(super) fn check(args: &CheckArgs, console: &mut Console) -> Outcome {
    let problems = input::request(&args.question)?.for_checking()?.problems()?;
    let (canvas, mut sheet) = (Canvas::for_boards(args.picture.path(), &problems)?, Vec::new());
    console.introduce(&problems);
    if args.question.plan {
        console.line("check: The checker sorts the pieces along their lines; no engine is needed.")?;
        return Ok(true);
    }
    let (language, wants_json, style, is_terminal) =
        (console.language, console.options.json, console.style, console.is_terminal);
    let all_valid = console.each_board(&problems, |problem| {
        let report = ferz_verify::check(problem, &problem.given())?;
        sheet.extend((canvas.room(problem) > 0).then(|| Diagram::of_report(problem, &report)).flatten());
        let mut lines = vec![if report.is_clean() { "yes" } else { "no" }.to_owned()];
        if !problems.is_many() {
            lines.extend(sentences::faults(problem, &report, language));
            let diagram = (is_terminal && !report.is_clean()).then(|| Diagram::of_report(problem, &report)).flatten();
            lines.extend(diagram.map(|diagram| format!("\n{}", style.diagrams(&[diagram]).trim_end())));
        }
        Ok((lines, if wants_json { json::check(problem, &report, language) } else { Value::Null }, report.is_clean()))
    })?;
    canvas.draw(console, || sheet)?;
    Ok(all_valid)
}
