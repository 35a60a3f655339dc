//! `ferz explain`.

use ferz_model::reject;

use super::args::ExplainArgs;
use super::console::Console;
use super::failure::Verdict;
use super::{files, input};
use crate::json;

pub(super) fn explain(args: &ExplainArgs, console: &mut Console) -> Verdict {
    if args.question.plan {
        reject!("lesson-has-no-plan");
    }
    let subject = input::question(&args.question)?.subject()?;
    console.tell(subject.notes());
    files::require_writable(args.html.as_deref())?;
    let lesson = subject.lesson(console.language, &console.start()?)?;
    if let Some(path) = &args.html {
        files::write(path, lesson.to_html())?;
    }
    if console.options.json {
        console.json(json::lesson(&lesson))?;
    } else if args.html.is_none() {
        console.print(&format!("{}\n\n{}", lesson.title, console.passages(lesson.steps)))?;
    }
    Ok(true)
}
