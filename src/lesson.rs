//! The reasoning behind an optimum, step by step.

use ferz_model::Request;

use crate::{Control, Error, Language, Message, Passage};

/// A question that a lesson can be about: the most pieces, or under a dominating rule the fewest.
///
/// ```
/// use ferz::{Control, Language, Question};
///
/// let lesson = Question::new("rooks", "3").subject()?.lesson(Language::English, &Control::new())?;
/// assert!(lesson.to_html().contains(&lesson.title));
/// # Ok::<(), ferz::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Subject {
    problem: ferz_model::Problem,
    notes: Vec<Message>,
}

/// A lesson in one language.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// What it is about.
    pub title: String,
    /// Its paragraphs.
    pub steps: Vec<Passage>,
    language: Language,
}

impl Subject {
    pub(crate) fn read(request: &Request) -> Result<Self, Error> {
        Ok(Self { problem: ferz_lessons::subject(request)?, notes: request.problems()?.notes })
    }

    /// As [`Reading::notes`](crate::Reading::notes).
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// Works out the lesson.
    pub fn lesson(&self, language: Language, control: &Control) -> Result<Lesson, Error> {
        let lesson = ferz_lessons::lesson(&self.problem, language, &control.run()?)?;
        let steps = lesson.sections().into_iter().map(Passage).collect();
        Ok(Lesson { title: lesson.title, steps, language })
    }
}

impl Lesson {
    /// One printable page that needs no other file.
    pub fn to_html(&self) -> String {
        let sections: Vec<_> = self.steps.iter().map(|step| step.0.clone()).collect();
        ferz_show::html::page(&self.title, &sections, self.language)
    }
}
