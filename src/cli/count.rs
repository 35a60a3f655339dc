//! `ferz count`.

use super::args::CountArgs;
use super::pictures::Canvas;
use super::{Console, Outcome, input, jobs};
use crate::json;

pub(super) fn count(args: &CountArgs, console: &mut Console) -> Outcome {
    let problems = input::request(&args.question)?.problems()?;
    problems.all.iter().try_for_each(ferz_solve::require_countable)?;
    let canvas = Canvas::for_plot(args.picture.path(), &problems)?;
    console.introduce(&problems);
    let run = args.seed.into_iter().fold(console.start()?, ferz_solve::Run::reordered);
    if args.question.plan {
        return console.plans(&problems, |problem| ferz_solve::plan_count(problem, &run));
    }
    if args.estimate {
        return jobs::estimate(problems.only()?, &run, console);
    } else if let Some(folder) = &args.job {
        return jobs::work(folder, args.part, problems.only()?, &run, console);
    }
    let mut answers = Vec::new();
    console.each_board(&problems, |problem| {
        let count = ferz_solve::count(problem, &run)?;
        answers.push(count.total.to_string());
        Ok((lines(&count), json::count(problem, &count), true))
    })?;
    canvas.plot(console, &problems, answers)?;
    Ok(true)
}

pub(super) fn lines(count: &ferz_solve::Count) -> Vec<String> {
    match &count.each {
        Some(each) => each.iter().enumerate().map(|(pieces, count)| format!("{pieces} {count}")).collect(),
        None => vec![count.total.to_string()],
    }
}
