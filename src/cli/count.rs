//! `ferz count`.

use super::args::CountArgs;
use super::{Console, Outcome, input};
use crate::json;

pub(super) fn count(args: &CountArgs, console: &mut Console) -> Outcome {
    let problems = input::request(&args.question)?.problems()?;
    problems.all.iter().try_for_each(ferz_solve::require_countable)?;
    console.introduce(&problems);
    let run = console.start()?;
    if args.question.plan {
        return console.plans(&problems, |problem| ferz_solve::plan_count(problem, &run));
    }
    console.each_board(&problems, |problem| {
        let count = ferz_solve::count(problem, &run)?;
        Ok((lines(&count), json::count(problem, &count), true))
    })
}

fn lines(count: &ferz_solve::Count) -> Vec<String> {
    match &count.each {
        Some(each) => each.iter().enumerate().map(|(pieces, count)| format!("{pieces} {count}")).collect(),
        None => vec![count.total.to_string()],
    }
}
