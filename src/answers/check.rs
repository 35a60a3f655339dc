//! Whether the pieces on a board obey the rule.

use ferz_show::{Diagram, sentences};
use ferz_verify::Report;

use crate::square::{Coordinates, coordinates};
use crate::{Aim, Error, Language, Picture, Problem};

/// Whether the pieces on a board obey the rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// Whether they do.
    pub is_valid: bool,
    /// Pairs in which the first attacks the second.
    pub attacks: Vec<(Coordinates, Coordinates)>,
    /// Squares that should be dominated and are not.
    pub undominated: Vec<Coordinates>,
    /// Every fault, in words.
    pub faults: Vec<String>,
    /// From [`Question::check`](crate::Question::check), the notes on a board that was read as a placement. A
    /// [`Problem`]'s notes are in its [`Reading`](crate::Reading).
    pub notes: Vec<String>,
    pub(crate) problem: Problem,
    pub(crate) report: Report,
}

impl Check {
    /// The board, with the faults marked.
    pub fn picture(&self) -> Picture {
        Picture::of(Diagram::of_report(&self.problem.0, &self.report))
    }
}

impl Problem {
    /// Tests the given pieces of a problem that was read for [`Aim::Check`].
    pub fn check(&self, language: Language) -> Result<Check, Error> {
        self.require_aim(Aim::Check)?;
        let report = ferz_verify::check(&self.0, &self.0.given())?;
        Ok(Check {
            is_valid: report.is_clean(),
            attacks: report.attacks.iter().map(|&(from, to)| (coordinates(from), coordinates(to))).collect(),
            undominated: report.undominated.iter().copied().map(coordinates).collect(),
            faults: sentences::faults(&self.0, &report, language),
            notes: Vec::new(),
            problem: self.clone(),
            report,
        })
    }
}
