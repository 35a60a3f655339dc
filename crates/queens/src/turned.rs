//! Counts the solutions that a turn of the board leaves unchanged, for Burnside's lemma.
//!
//! They are so few that backtracking is enough: each step places a queen together with its images.
//! Past one square no solution is fixed by a reflection, because a queen would attack its own image.

use crate::board::Board;
use crate::plain::Taken;
use crate::{Monitor, Stopped, bits, carry_on};

/// A turn about the centre of the board.
#[derive(Clone, Copy, Debug)]
pub enum Turn {
    /// By 90°.
    Quarter,
    /// By 180°.
    Half,
}

/// The solutions fixed by `turn` that have the top row's queen in `column`. The turn must leave the board as it is.
pub fn count(board: &Board, turn: Turn, column: usize, monitor: &dyn Monitor) -> Result<u128, Stopped> {
    Search { board, turn, monitor }.try_square(u32::MAX >> (32 - board.size()), Taken::default(), 0, column)
}

struct Search<'a> {
    board: &'a Board,
    turn: Turn,
    monitor: &'a dyn Monitor,
}

impl Search<'_> {
    fn try_square(&self, mut empty_rows: u32, mut taken: Taken, row: usize, column: usize) -> Result<u128, Stopped> {
        let last = self.board.size() - 1;
        let (mut r, mut c) = (row, column);
        loop {
            if (empty_rows >> r) & ((taken.safe(r) & self.board.open_columns(r)) >> c) & 1 == 0 {
                return Ok(0);
            }
            (empty_rows, taken) = (empty_rows ^ 1 << r, taken.with(r, c));
            (r, c) = match self.turn {
                Turn::Quarter => (c, last - r),
                Turn::Half => (last - r, last - c),
            };
            if (r, c) == (row, column) {
                break;
            }
        }
        let Some(next) = bits(empty_rows).next() else { return Ok(1) };
        if empty_rows.count_ones() >= 12 {
            carry_on(self.monitor)?;
        }
        let columns = taken.safe(next) & self.board.open_columns(next);
        bits(columns).map(|column| self.try_square(empty_rows, taken, next, column)).sum()
    }
}
