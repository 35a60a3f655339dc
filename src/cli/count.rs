//! `ferz count`.

use ferz_solve::units;

use super::args::CountArgs;
use super::console::{Answer, Console, count_lines};
use super::failure::Verdict;
use super::pictures::Canvas;
use super::{input, jobs};
use crate::job::{Job, Slice};
use crate::{Aim, Control, Interval, Problem, json};

const SECONDS_AN_HOUR: f64 = 3600.0;

pub(super) fn count(args: &CountArgs, console: &mut Console) -> Verdict {
    let reading = input::read(&args.question, Aim::Count)?;
    let canvas = Canvas::for_plot(args.picture.path(), &reading)?;
    console.introduce(&reading);
    let mut control = console.start()?;
    if let Some(seed) = args.seed {
        control = control.sweep_seed(seed);
    }
    if args.question.plan {
        return console.plans(&reading, |problem| match &args.job {
            Some(folder) => Job::plan(folder, reading.only()?, &control),
            None => problem.plan(Aim::Count, &control),
        });
    }
    if args.estimate {
        return estimate(reading.only()?, &control, console);
    }
    if let Some(folder) = &args.job {
        let job = jobs::work(folder, args.part.unwrap_or(Slice::WHOLE), reading.only()?, &control, console)?;
        return if args.part.is_some() { Ok(true) } else { jobs::total(&job, &control, console) };
    }

    let mut totals = Vec::new();
    console.each_board(&reading, |problem, console| {
        let count = problem.count(&control)?;
        totals.push(count.total.to_string());
        Ok(Answer { is_yes: true, output: console.output(|| count_lines(&count), || json::count(problem, &count)) })
    })?;
    canvas.plot(console, &reading, totals)?;
    Ok(true)
}

fn estimate(problem: &Problem, control: &Control, console: &mut Console) -> Verdict {
    let estimate = problem.estimate(control)?;
    if console.options.json {
        console.json(json::estimate(problem, &estimate))?;
        return Ok(true);
    }
    console.line(format_args!("This is an estimate, from a sample of the {} engine's work.", estimate.engine))?;
    console.line(format_args!("core-hours: {}", range(Some(estimate.seconds), as_hours)))?;
    console.line(format_args!("time on one core: {}", range(Some(estimate.seconds), units::seconds)))?;
    console.line(format_args!("memory: {}", range(estimate.bytes, units::bytes)))?;
    console.line(format_args!("estimated count: {}", range(estimate.count, |count| format!("{count:.3e}"))))?;
    Ok(true)
}

fn range(interval: Option<Interval>, show: fn(f64) -> String) -> String {
    match interval {
        Some(Interval { low, likely, high }) => format!("{} ({} to {})", show(likely), show(low), show(high)),
        None => "not known".into(),
    }
}

fn as_hours(seconds: f64) -> String {
    let hours = seconds / SECONDS_AN_HOUR;
    if hours < 1.0 { format!("{hours:.1e}") } else { units::roughly(hours) }
}
