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

use ferz_draughts::Request;
pub use ferz_draughts::{Rules, Side};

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
}

impl Capture {
    /// The number of pieces to remove.
    pub fn answer(&self) -> usize {
        self.removed.len()
    }
}

impl Position {
    /// `text` is a grid of `W`, `B` and `.`, or PDN FEN.
    pub fn new(text: impl Into<String>) -> Self {
        Self(Request { position: text.into().into(), ..Request::default() })
    }

    /// Sets the rules, which are Timus's by default.
    #[must_use]
    pub fn rules(self, rules: Rules) -> Self {
        Self(Request { rules, ..self.0 })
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

    /// Finds the fewest pieces to remove, and the move.
    pub fn capture(&self, control: &Control) -> Result<Capture, Error> {
        let position = self.0.position()?;
        let ferz_draughts::Capture { removed, path, .. } = checked::capture(&position, None, &control.start()?)?;
        let notation = position.notation(&path);
        Ok(Capture {
            removed: removed.into_iter().map(coordinates).collect(),
            path: path.into_iter().map(coordinates).collect(),
            notation,
        })
    }
}
