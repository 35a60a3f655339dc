//! A lesson, and how its steps are added.

use ferz_show::{Diagram, Language, Section, Value, say};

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
    pub(crate) language: Language,
    /// The heading for the next step.
    heading: Option<String>,
}

impl Lesson {
    pub(crate) fn new(title: String, language: Language) -> Self {
        Self { title, steps: Vec::new(), language, heading: None }
    }

    /// The paragraphs, ready to show.
    pub fn sections(&self) -> Vec<Section> {
        self.steps.iter().map(|step| step.section.clone()).collect()
    }

    pub(crate) fn begin(&mut self, id: &str) {
        self.heading = Some(say!(self.language, id));
    }

    pub(crate) fn push(&mut self, id: &'static str, facts: Vec<(&'static str, String)>, section: Section) {
        self.steps.push(Step { id, facts, section: Section { heading: self.heading.take(), ..section } });
    }

    pub(crate) fn tell(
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
pub(crate) use facts;
