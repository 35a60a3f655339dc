//! The weights that let one term of the colour split stand for its mirror images.
//!
//! A term is four sets: the even rows, odd rows, even columns and odd columns that hold white queens. Each symmetry
//! is used by one comparison that it turns around: the term weighs 2 if it wins, 1 if it ties and 0 if it loses.
//! The comparisons are arranged so that the odd rows win, because the kernel builds its indexes from them.
//!
//! These weights fix the value of every shard, so saved work depends on them.

use crate::board::Board;
use crate::lattice::Set;

/// The symmetries of one board, by what they do to a term.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    lines: [usize; 2],
    /// Turns the odd rows into other odd rows: their complement on an even board, their reverse on an odd one.
    changes_odd_rows: bool,
    /// Exchanges the even rows with the odd rows. Even boards only.
    swaps_rows: bool,
    /// Reverses the columns and leaves the rows alone. Odd boards only.
    reverses_columns: bool,
    /// Exchanges rows with columns.
    transposes: bool,
}

fn weight<T: Ord>(winner: T, loser: T) -> u32 {
    (1 + winner.cmp(&loser) as i32) as u32
}

impl Symmetry {
    pub fn of(board: &Board) -> Self {
        let last = board.size() - 1;
        let even = board.size().is_multiple_of(2);
        let mirrors = board.is_fixed_by(|r, c| (r, last - c));
        let upends = board.is_fixed_by(|r, c| (last - r, c)) || board.is_fixed_by(|r, c| (last - r, last - c));
        Self {
            lines: [board.lines(0), board.lines(1)],
            changes_odd_rows: if even { mirrors } else { upends },
            swaps_rows: even && upends,
            reverses_columns: !even && mirrors,
            transposes: board.is_fixed_by(|r, c| (c, r))
                || board.is_fixed_by(|r, c| (last - c, last - r))
                || board.is_fixed_by(|r, c| (c, last - r)),
        }
    }

    fn board_is_even(&self) -> bool {
        self.lines[0] == self.lines[1]
    }

    fn reversed(&self, set: Set, parity: usize) -> Set {
        set.reverse_bits().checked_shr(Set::BITS - self.lines[parity] as u32).unwrap_or(0)
    }

    pub fn complement(&self, set: Set, parity: usize) -> Set {
        set ^ ((1 << self.lines[parity]) - 1)
    }

    /// A number that a set of lines shares with all its images.
    pub fn rank(&self, set: Set, parity: usize) -> Set {
        if !self.board_is_even() {
            return set.min(self.reversed(set, parity));
        }
        let set = if parity == 1 { self.reversed(set, parity) } else { set };
        set.min(self.complement(set, parity))
    }

    pub fn odd_rows_weight(&self, odd_rows: Set) -> u32 {
        if !self.changes_odd_rows {
            return 1;
        }
        let image = if self.board_is_even() { self.complement(odd_rows, 1) } else { self.reversed(odd_rows, 1) };
        weight((odd_rows.count_ones(), odd_rows), (image.count_ones(), image))
    }

    pub fn even_rows_weight(&self, [even_rows, odd_rows]: [Set; 2]) -> u32 {
        if self.swaps_rows { weight(self.rank(odd_rows, 1), self.rank(even_rows, 0)) } else { 1 }
    }

    pub fn mirror_weight(&self, even_columns: Set) -> u32 {
        if self.reverses_columns { weight(even_columns, self.reversed(even_columns, 0)) } else { 1 }
    }

    /// How the columns of one parity compare with the rows. A term takes the lesser weight of its two parities.
    pub fn transpose_weight(&self, [even_rows, odd_rows]: [Set; 2], columns: Set, parity: usize) -> u32 {
        match (self.transposes, self.board_is_even(), parity) {
            (false, ..) => 1,
            (true, true, _) => weight(self.rank(even_rows, 0).max(self.rank(odd_rows, 1)), self.rank(columns, parity)),
            (true, false, 1) => weight(self.rank(odd_rows, 1), self.rank(columns, 1)),
            (true, false, _) => 2,
        }
    }
}
