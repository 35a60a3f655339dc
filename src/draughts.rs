//! Draughts: the fewest pieces to remove so that one move captures all the rest.
//!
//! ```
//! use ferz::Control;
//! use ferz::draughts::{Position, Rules};
//!
//! let capture = Position::new("W:Wb6:Bc7,g5").rules(Rules::Russian).capture(&Control::new())?;
//! assert_eq!((capture.answer(), capture.notation.as_str()), (0, "b6:d8:h4"));
//! # Ok::<(), ferz::Error>(())
//! ```

use ferz_draughts::{Game, Request};
pub use ferz_draughts::{Rules, Side};
use ferz_solve::Run;

use crate::answers::coordinates;
use crate::{Control, Error, checked};

/// A position, with options that mean what they do on the command line.
#[derive(Clone, Debug)]
pub struct Position(Request);

/// The answer for a position. Squares are rows and columns, counted from 1 at the top left.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Capture {
    /// The pieces to remove.
    pub removed: Vec<(u32, u32)>,
    /// The mover's first square, then each landing square. Empty if no capture can be arranged.
    pub path: Vec<(u32, u32)>,
    /// The move in draughts notation.
    pub notation: String,
    /// Which game of the text this answers, from 1. Games without a position are counted too.
    pub game: usize,
}

impl Capture {
    /// The number of pieces to remove.
    pub fn answer(&self) -> usize {
        self.removed.len()
    }
}

impl Position {
    /// `text` is a grid of `W`, `B` and `.`, or PDN: a FEN, a game or a collection of games.
    pub fn new(text: impl Into<String>) -> Self {
        Self(Request { position: text.into().into(), ..Request::default() })
    }

    /// Sets the rules, in place of those of a GameType tag. With neither, they are Timus's.
    #[must_use]
    pub fn rules(self, rules: Rules) -> Self {
        Self(Request { rules: Some(rules), ..self.0 })
    }

    /// Sets the side that captures.
    #[must_use]
    pub fn side(self, side: Side) -> Self {
        Self(Request { side: Some(side), ..self.0 })
    }

    /// Sets the side of a FEN's board.
    #[must_use]
    pub fn size(self, size: u32) -> Self {
        Self(Request { size: Some(size), ..self.0 })
    }

    /// What was left out of the text, or read in a way that its author may not have meant. Empty for a clean text.
    ///
    /// ```
    /// use ferz::draughts::Position;
    ///
    /// assert!(Position::new("W:W9:B6,7").notes()?.is_empty());
    /// assert!(Position::new("?:W9:B6,7").notes()?[0].contains("White captures"));
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn notes(&self) -> Result<Vec<String>, Error> {
        Ok(ferz_model::Wording::LIBRARY.all(&self.0.games()?.notes))
    }

    /// Finds the fewest pieces to remove, and the move. A text with several positions is refused.
    pub fn capture(&self, control: &Control) -> Result<Capture, Error> {
        let (game, _) = self.0.only_game()?;
        solve(&game, &control.start()?)
    }

    /// The same for each game that has a position. The time limit is for all of them together.
    pub fn capture_each(&self, control: &Control) -> Result<Vec<Capture>, Error> {
        let games = self.0.games()?.games;
        let run = control.start()?;
        games.iter().map(|game| solve(game, &run)).collect()
    }
}

fn solve(game: &Game, run: &Run) -> Result<Capture, Error> {
    let ferz_draughts::Capture { removed, path, .. } = checked::capture(&game.position, None, run)?;
    Ok(Capture {
        notation: game.position.written_move(&path),
        removed: removed.into_iter().map(coordinates).collect(),
        path: path.into_iter().map(coordinates).collect(),
        game: game.number,
    })
}
