//! The slow, obvious twins of the kernel. Tests, benchmarks and audits hold the two together.

use crate::board::Board;
use crate::{Monitor, Stopped, bits, carry_on};

/// Counts the solutions by backtracking, a row at a time.
pub fn count(board: &Board) -> u128 {
    let rows: Vec<(usize, u32)> = (0..board.size()).map(|row| (row, board.open_columns(row))).collect();
    let mut total = 0;
    let _ = place(&rows, Taken::default(), &crate::Unwatched, &mut |_| total += 1);
    total
}

/// The columns and diagonals that hold a queen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Taken {
    pub columns: u32,
    up: u64,
    down: u64,
}

impl Taken {
    /// The columns of a row that no queen attacks.
    pub fn safe(self, row: usize) -> u32 {
        !(self.columns | (self.up >> row) as u32 | (self.down >> (31 - row)) as u32)
    }

    pub fn with(self, row: usize, column: usize) -> Self {
        let queen = 1u64 << column;
        Self { columns: self.columns | queen as u32, up: self.up | queen << row, down: self.down | queen << (31 - row) }
    }
}

/// Calls `found` with the columns of each placement of one queen in each of `rows`, given with its open columns.
fn place(
    rows: &[(usize, u32)],
    taken: Taken,
    monitor: &dyn Monitor,
    found: &mut impl FnMut(u32),
) -> Result<(), Stopped> {
    let Some((&(row, open), below)) = rows.split_first() else {
        found(taken.columns);
        return Ok(());
    };
    if below.len() >= 7 {
        carry_on(monitor)?;
    }
    bits(open & taken.safe(row)).try_for_each(|column| place(below, taken.with(row, column), monitor, found))
}
