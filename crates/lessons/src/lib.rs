//! Lessons. Every number and diagram is computed for the piece and board that were asked for; the sentences are in
//! `ferz-show`'s translations.

mod by_hand;
mod optimum;
mod queens;

use ferz_model::{Goal, InputError, Problem, Request, reject};
use ferz_show::{Diagram, Language, Section, Value, say};
use ferz_solve::{Error, Run};

/// Larger boards make diagrams that no one can read.
const MAX_SIDE: u32 = 32;
/// A longer number is printed in groups of digits.
const LONGEST_PLAIN_NUMBER: u16 = 999;

/// A paragraph of a lesson, with the figures that went into it.
#[derive(Clone, Debug)]
pub struct Step {
    /// The name of its message.
    pub id: &'static str,
    /// The message's arguments, as they are printed.
    pub facts: Vec<(&'static str, String)>,
    /// The paragraph and its boards.
    pub section: Section,
}

/// A lesson in one language.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// What it is about.
    pub title: String,
    /// Its paragraphs.
    pub steps: Vec<Step>,
    language: Language,
    /// The heading for the next step.
    heading: Option<String>,
}

impl Lesson {
    fn new(title: String, language: Language) -> Self {
        Self { title, steps: Vec::new(), language, heading: None }
    }

    /// The paragraphs, ready to show.
    pub fn sections(&self) -> Vec<Section> {
        self.steps.iter().map(|step| step.section.clone()).collect()
    }

    fn begin(&mut self, id: &str) {
        self.heading = Some(say!(self.language, id));
    }

    fn push(&mut self, id: &'static str, facts: Vec<(&'static str, String)>, section: Section) {
        self.steps.push(Step { id, facts, section: Section { heading: self.heading.take(), ..section } });
    }

    fn tell(
        &mut self,
        id: &'static str,
        facts: Vec<(&'static str, String)>,
        diagrams: impl IntoIterator<Item = Diagram>,
    ) {
        // A short number stays a number, so that the words beside it can agree with it.
        let value = |fact: &String| match fact.parse::<u16>() {
            Ok(number @ ..=LONGEST_PLAIN_NUMBER) => Value::from(number),
            _ => Value::from(self.language.grouped(fact)),
        };
        let arguments: Vec<_> = facts.iter().map(|(name, fact)| (*name, value(fact))).collect();
        let text = self.language.say(id, &arguments);
        self.push(id, facts, Section { heading: None, text, diagrams: diagrams.into_iter().collect() });
    }
}

/// The arguments of a step: `facts!(name = value, …)`.
macro_rules! facts {
    ($($name:ident = $value:expr),* $(,)?) => { vec![$((stringify!($name), $value.to_string())),*] };
}
use facts;

/// The problem that a lesson is about: the most pieces, or under a dominating rule the fewest.
pub fn subject(request: &Request) -> Result<Problem, InputError> {
    let problem = request.problem()?;
    if problem.fixed_number().is_some() || request.pieces.is_some_and(|pieces| pieces.goal().is_none()) {
        reject!("lesson-needs-optimum");
    } else if problem.board.rows.max(problem.board.columns) > MAX_SIDE {
        reject!("too-large-for-lesson", limit = MAX_SIDE);
    }
    Ok(Problem { up_to: ferz_model::UpTo::Nothing, ..problem })
}

/// Works out the lesson for a [`subject`].
pub fn lesson(problem: &Problem, language: Language, run: &Run) -> Result<Lesson, Error> {
    if problem.board.marks.is_empty()
        && problem.pieces.number().is_some_and(|pieces| ferz_solve::is_n_queens(problem, pieces))
    {
        return queens::lesson(problem, language, run);
    }
    optimum::lesson(problem, problem.pieces.goal().unwrap_or(Goal::Max), language, run)
}
