//! `ferz explain`.

use ferz_model::refuse;
use serde_json::json;

use super::args::ExplainArgs;
use super::console::{require_writable, write_file};
use super::{Console, Outcome, input};

pub(super) fn explain(args: &ExplainArgs, console: &mut Console) -> Outcome {
    if args.question.plan {
        refuse!("a lesson uses several engines, so `explain` takes no --plan");
    }
    let request = input::request(&args.question)?;
    let problem = ferz_lessons::subject(&request)?;
    console.tell(&request.problems()?.notes);
    args.html.as_deref().map_or(Ok(()), require_writable)?;
    let lesson = ferz_lessons::lesson(&problem, console.language, &console.start()?)?;
    if let Some(path) = &args.html {
        write_file(path, ferz_show::html::page(&lesson.title, &lesson.sections(), console.language))?;
    }
    if console.options.json {
        console.json(json!({ "title": lesson.title, "steps": crate::json::sections(&lesson.sections()) }))?;
    } else if args.html.is_none() {
        console.print(&format!("{}\n\n{}", lesson.title, console.style.sections(&lesson.sections())))?;
    }
    Ok(true)
}
