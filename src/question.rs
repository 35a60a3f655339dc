//! A question about placements, and the ways to ask it.

use std::ops::ControlFlow;
use std::sync::Arc;

use ferz_model::{Goal, Problem, Request, Source, Wording};

use crate::{
    Check, Control, Count, Error, InputFormat, Language, Optimum, Pieces, Placement, Rule, UpTo, Wrap, checked,
};

/// A piece and a board, written as on the command line, with options that mean what they do there.
///
/// Nothing is read until the question is asked, so bad input comes back then, as [`Error::Input`].
#[derive(Clone, Debug)]
pub struct Question(Request);

macro_rules! options {
    ($($(#[$doc:meta])* $name:ident($value:ident: $type:ty) = $field:expr;)*) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(self, $value: $type) -> Self {
            Self(Request { $name: $field, ..self.0 })
        }
    )*};
}

impl Question {
    /// `board` is a size such as `8` or `4x6`, or the text of a board in any format; it is never a path.
    pub fn new(piece: impl Into<String>, board: impl Into<String>) -> Self {
        Self(Request { piece: piece.into(), board: board.into().into(), ..Request::default() })
    }

    /// The same, with the board in a file's bytes, in any encoding that ferz reads.
    pub fn from_bytes(piece: impl Into<String>, board: &[u8]) -> Result<Self, Error> {
        Ok(Self(Request { piece: piece.into(), board: Source::decode(board)?, ..Request::default() }))
    }

    options! {
        /// Joins edges of the board.
        wrap(wrap: Wrap) = wrap;
        /// Sets what a placement must satisfy.
        rule(rule: Rule) = Some(rule);
        /// Sets the number of pieces.
        pieces(pieces: Pieces) = Some(pieces);
        /// Counts and lists classes of placements.
        up_to(up_to: UpTo) = up_to;
        /// Adds given pieces: `b4,d5`, or a column for each row.
        given(squares: &str) = Some(squares.to_owned());
        /// Reassigns the board's marks: `X=piece,-=open`.
        marks(marks: &str) = Some(marks.to_owned());
        /// Asks for exactly this many pieces in each row, column and region.
        quota(quota: u32) = Some(quota);
        /// Reads the board's letters as regions.
        regions(regions: bool) = regions;
        /// Says how the board is written, in place of recognising it.
        input_format(format: InputFormat) = Some(format);
        /// Applies only so many of a CSPLib file's diagonals.
        first_diagonals(count: usize) = Some(count);
        /// Leaves out the first lines of the board's text.
        skip_lines(count: usize) = count;
    }

    pub(crate) fn problem(&self) -> Result<Problem, Error> {
        Ok(self.0.problem()?)
    }

    /// Says what was dropped, guessed or reinterpreted in reading the question. A clean one has no notes.
    ///
    /// Show them with the answer: the right answer to a misread question is a wrong number.
    ///
    /// ```
    /// assert!(ferz::Question::new("queens", "8x8").notes()?.is_empty());
    /// assert!(ferz::Question::new("queens", "8,8").notes()?[0].contains("write 8x8"));
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn notes(&self) -> Result<Vec<String>, Error> {
        Ok(Wording::LIBRARY.all(&self.0.problems()?.notes))
    }

    /// Counts the placements.
    pub fn count(&self, control: &Control) -> Result<Count, Error> {
        Ok(ferz_solve::count(&self.problem()?, &control.start()?)?.into())
    }

    /// Shows `visit` each placement, in a stable order, until it breaks.
    pub fn list(&self, control: &Control, mut visit: impl FnMut(Placement) -> ControlFlow<()>) -> Result<(), Error> {
        let problem = Arc::new(self.problem()?);
        checked::list(&problem, &control.start()?, |placement| visit(Placement::new(&problem, placement)))
    }

    /// One placement, or `None` if it is proved that there is none. Another `seed` is likely to give another.
    pub fn find(&self, seed: u64, control: &Control) -> Result<Option<Placement>, Error> {
        let problem = Arc::new(self.problem()?);
        Ok(checked::find(&problem, seed, &control.start()?)?
            .placement
            .map(|placement| Placement::new(&problem, placement)))
    }

    /// No placement if there is none, one if it is unique, and otherwise two.
    pub fn find_two(&self, control: &Control) -> Result<Vec<Placement>, Error> {
        let problem = Arc::new(self.problem()?);
        let (placements, _) = checked::find_two(&problem, 0, &control.start()?)?;
        Ok(placements.into_iter().map(|placement| Placement::new(&problem, placement)).collect())
    }

    /// The most pieces, or `None` if there is no placement.
    pub fn max(&self, control: &Control) -> Result<Option<Optimum>, Error> {
        self.optimum(Goal::Max, control)
    }

    /// The fewest pieces, or `None` if there is no placement. The rule is `dominating` unless another is set.
    pub fn min(&self, control: &Control) -> Result<Option<Optimum>, Error> {
        self.optimum(Goal::Min, control)
    }

    fn optimum(&self, goal: Goal, control: &Control) -> Result<Option<Optimum>, Error> {
        let problem: Arc<Problem> = Arc::new(self.0.aiming_at(goal)?.problem()?);
        let optimum = checked::optimum(&problem, goal, &control.start()?)?;
        optimum.stopped.clone().map_or_else(|| Ok(Optimum::new(problem, goal, optimum)), Err)
    }

    /// Whether the pieces on the board obey the rule. Their number is tested only if one was set.
    pub fn check(&self, language: Language) -> Result<Check, Error> {
        let problems = self.0.for_checking()?.problems()?;
        let problem = problems.only()?;
        let report = ferz_verify::check(problem, &problem.given())?;
        Ok(Check::new(problem, &report, Wording::LIBRARY.all(&problems.notes), language))
    }
}
