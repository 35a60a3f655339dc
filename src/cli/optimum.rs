//! `ferz max`, `ferz min` and `ferz verify`.

use ferz_model::certificate::{self, Certificate};
use ferz_model::{Goal, Problem, ProblemRecord, refuse};
use ferz_show::{Diagram, say, sentences};
use ferz_solve::{Optimum, Run};
use ferz_verify::Rejection;
use serde_json::json;

use super::args::{OptimumArgs, VerifyArgs};
use super::console::{require_writable, warn, write_file};
use super::pictures::Canvas;
use super::{Console, Failure, Outcome, input};
use crate::{checked, json};

pub(super) fn optimum(goal: Goal, args: &OptimumArgs, console: &mut Console) -> Outcome {
    let problems = input::request(&args.question)?.aiming_at(goal)?.problems()?;
    problems.all.iter().try_for_each(|problem| problem.board.require_table())?;
    if problems.is_many() && args.certificate.is_some() {
        refuse!("--certificate takes one board, not {}", problems.all.len());
    }
    args.certificate.as_deref().map_or(Ok(()), require_writable)?;
    let picture = args.show.picture.path();
    let canvas =
        if problems.is_many() { Canvas::for_plot(picture, &problems) } else { Canvas::for_boards(picture, &problems) }?;
    console.introduce(&problems);
    let run = console.start()?;
    if args.question.plan {
        return console.plans(&problems, |problem| ferz_solve::plan_optimum(problem, goal, &run));
    }
    if problems.is_many() {
        let mut answers = Vec::new();
        let all_exist = console.each_board(&problems, |problem| {
            let optimum = solve(problem, goal, args, &run)?;
            answers.push(first_line(&optimum));
            Ok((vec![first_line(&optimum)], json::optimum(problem, &optimum), optimum.placement.is_some()))
        })?;
        canvas.plot(console, &problems, answers)?;
        return Ok(all_exist);
    }

    let problem = problems.only()?;
    let mut optimum = solve(problem, goal, args, &run)?;
    let shown = optimum
        .placement
        .as_ref()
        .map(|placement| console.placement(problem, placement, args.show.format))
        .transpose()?;
    if !console.options.json {
        // The answer need not wait for a refutation.
        console.print(&format!("{}\n{}", first_line(&optimum), shown.unwrap_or_default()))?;
        console.flush()?;
    }
    // A refutation may take all the time that is left, so the picture goes first. If it fails, the rest still follows.
    let drawn = canvas.draw(console, || {
        Diagram::of_optimum(problem, optimum.placement.as_deref().unwrap_or(&problem.given()), &optimum.proof)
    });
    if let (Some(path), Some(placement)) = (&args.certificate, &optimum.placement) {
        let (certificate, declined) =
            checked::certify(problem, goal, placement, optimum.proof, args.refutation_limit, &run)?;
        write_file(path, certificate.to_json())?;
        declined.inspect(|why| console.note(&format!("ferz: the certificate has no refutation, because {why}. It vouches for the placement, and not that it is the best.")));
        optimum.proof = certificate.proof;
    }
    match &optimum.placement {
        _ if console.options.json => console.json(json::optimum(problem, &optimum))?,
        Some(placement) => {
            let reason = sentences::proof(problem, goal, optimum.bound, placement, &optimum.proof, console.language);
            console.print(&format!("\n{}", console.style.sections(&[reason])))?;
        }
        None => console.line(say!(console.language, "no-placement", rule = problem.rule.word()))?,
    }
    drawn?;
    Ok(optimum.placement.is_some())
}

fn first_line(optimum: &Optimum) -> String {
    optimum.placement.as_ref().map_or("none".into(), |placement| placement.len().to_string())
}

/// At a limit, what is known goes to standard error, where it cannot be taken for the answer.
fn solve(problem: &Problem, goal: Goal, args: &OptimumArgs, run: &Run) -> Result<Optimum, Failure> {
    let optimum = checked::optimum(problem, goal, run)?;
    let Some(stopped) = optimum.stopped else { return Ok(optimum) };
    let (side, basis) = (if goal == Goal::Max { "at most" } else { "at least" }, optimum.proof.basis());
    warn(&format!("proved bound: {side} {} (by {basis})", optimum.bound));
    match &optimum.placement {
        Some(placement) => {
            let usual = ferz_show::Format::usual(problem);
            let shown = args
                .show
                .format
                .unwrap_or(usual)
                .write(problem, placement)
                .or_else(|_| usual.write(problem, placement))?;
            warn(&format!("best placement so far: {} pieces\n{shown}", placement.len()));
        }
        None => warn("no placement has been found so far"),
    }
    Err(stopped.into())
}

pub(super) fn verify(args: &VerifyArgs, console: &mut Console) -> Outcome {
    let source = input::file(&args.file, certificate::MAX_BYTES)?;
    let in_file = |error: ferz_model::InputError| error.in_file(source.file.as_deref());
    let certificate = Certificate::parse(&source.text).map_err(in_file)?;
    if let Some(stem) = &args.export {
        for (text, extension) in ferz_verify::export(&certificate)?.iter().zip(["cnf", "drat", "lrat"]) {
            write_file(&stem.with_added_extension(extension), text)?;
        }
    }
    let (line, json, is_valid) = match ferz_verify::verify(&certificate) {
        Ok(claim) => {
            let statement = sentences::claim(&claim, &certificate.proof, console.language);
            let json = json!({
                "valid": true, "answer": claim.answer.to_string(), "optimal": claim.is_optimal, "goal": claim.goal,
                "basis": certificate.proof.basis(), "claim": statement, "question": ProblemRecord::from(&claim.problem),
            });
            (statement, json, true)
        }
        Err(Rejection::Unsound(reason)) => {
            (format!("Rejected: {reason}."), json!({ "valid": false, "reason": reason }), false)
        }
        Err(Rejection::Malformed(error)) => return Err(in_file(error).into()),
    };
    console.line(if console.options.json { json.to_string() } else { line })?;
    Ok(is_valid)
}
