//! A piece is its moves. Its name is only for people.

use std::collections::HashSet;

use crate::catalogue::{self, Entry};
use crate::{InputError, Move, betza, intended, quoted, reject};

/// A kind of piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The English name, or the notation that defined it.
    pub name: String,
    /// Sorted, with one move for each step.
    moves: Vec<Move>,
}

impl Piece {
    /// A piece with these moves. Of two with the same step, the longer stands.
    pub fn new(name: impl Into<String>, moves: Vec<Move>) -> Self {
        Self { name: name.into(), moves: Move::longest_of_each(moves) }
    }

    /// Reads a name in English, Russian or Italian, Betza notation, or a sum of those.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let mut names = Vec::new();
        let mut moves = Vec::new();
        let mut seen = HashSet::new();
        for term in text.split('+').map(str::trim).filter(|&term| seen.insert(term)) {
            if let Some(notation) = betza::strip_prefix(term) {
                moves.extend(betza::parse(notation)?);
                names.push(format!("betza:{notation}"));
            } else if let Some(entry) = catalogue::find(term) {
                moves.extend(entry.piece().moves);
                names.push(entry.name().to_owned());
            } else if term.is_empty() {
                reject!("piece-name-missing", text = quoted(text));
            } else if let Some(meant) = intended(term, catalogue::spellings()) {
                reject!("misspelt-piece", name = quoted(term), meant);
            } else {
                reject!("unknown-piece", name = quoted(term));
            }
        }
        Ok(Self::new(names.join("+"), moves))
    }

    /// The moves, in order of step.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether it rides without limit both ways along this step.
    pub fn sweeps(&self, (down, right): (i32, i32)) -> bool {
        [(down, right), (-down, -right)].iter().all(|&step| self.moves.contains(&Move { step, range: None }))
    }

    /// One step for each line that it sweeps.
    pub fn lines(&self) -> Vec<(i32, i32)> {
        self.moves.iter().map(|m| m.step).filter(|&step| step > (0, 0) && self.sweeps(step)).collect()
    }

    /// Whether it sweeps its row and its column.
    pub fn sweeps_rows_and_columns(&self) -> bool {
        self.sweeps((0, 1)) && self.sweeps((1, 0))
    }

    /// Whether it has a move with no limit.
    pub fn is_rider(&self) -> bool {
        self.moves.iter().any(|m| m.range.is_none())
    }

    /// Whether it is the star, a king that comes with regions.
    pub fn is_star(&self) -> bool {
        self.name == "star"
    }

    /// The named piece that has the same moves. A star has a king's, so there the name decides.
    pub fn entry(&self) -> Option<&'static Entry> {
        catalogue::with_moves(&self.moves).min_by_key(|entry| entry.name() != self.name)
    }

    /// The named pieces that it is, or is the sum of.
    pub(crate) fn entries(&self) -> Vec<&'static Entry> {
        let mut entries = Vec::from_iter(self.entry());
        for entry in self.name.split('+').filter_map(catalogue::find) {
            if !entries.iter().any(|known| std::ptr::eq(*known, entry)) {
                entries.push(entry);
            }
        }
        entries
    }
}

impl Entry {
    /// The piece, with its moves.
    pub fn piece(&self) -> Piece {
        Piece::new(self.name(), self.moves())
    }
}
