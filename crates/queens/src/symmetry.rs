//! The weights that let one term of the colour split stand for its mirror images.
//!
//! A term is four sets: the even rows, odd rows, even columns and odd columns that hold white queens. Each symmetry
//! is used by one comparison that it turns around: the term weighs 2 if it wins, 1 if it ties and 0 if it loses.
//! The comparisons are arranged so that the odd rows win, because the kernel builds its indexes from them.
//!
//! These weights fix the value of every shard, so saved work depends on them.

use crate::board::Board;
use crate::lattice::{Set, flush};

/// What the comparisons go by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    /// Where a set's lines are.
    Place,
    /// How the heavy colour's lines are spaced, so that sliding them along changes no rank.
    Shape,
    /// The same for both colours at once: the lines as a necklace, which may be turned and turned over.
    Necklace,
}

/// The symmetries of one board, by what they do to a term.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    pub ranking: Ranking,
    lines: [usize; 2],
    /// The rank of each set of even lines, and of odd ones.
    ranks: [Vec<Set>; 2],
    /// Turns the odd rows into other odd rows: their complement on an even board, their reverse on an odd one.
    changes_odd_rows: bool,
    /// Exchanges the even rows with the odd rows. Even boards only.
    swaps_rows: bool,
    /// Reverses the columns and leaves the rows alone. Odd boards only.
    reverses_columns: bool,
    /// Exchanges rows with columns.
    transposes: bool,
}

/// A term's columns of one parity weigh this much. The term takes the lesser of each figure, and multiplies the two.
#[derive(Clone, Copy)]
pub(crate) struct ColumnWeights {
    pub transpose: u32,
    pub mirror: u32,
}

pub(crate) fn weight<T: Ord>(winner: T, loser: T) -> u32 {
    (1 + winner.cmp(&loser) as i32) as u32
}

/// A number that a set shares with all its shifts and their reverses. Compact sets rank highest, because where the
/// colours tie, the one with the top rank gets the families, and compact rows have the largest.
fn shape(set: Set) -> Set {
    !flush(set).min(flush(set.reverse_bits()))
}

/// The set with its first line moved to the end.
pub(crate) fn rotated(set: Set, lines: usize) -> Set {
    set >> 1 | (set & 1) << (lines - 1)
}

impl Symmetry {
    pub fn of(board: &Board, ranking: Ranking) -> Self {
        let last = board.size() - 1;
        let even = board.size().is_multiple_of(2);
        let mirrors = board.is_fixed_by(|r, c| (r, last - c));
        let upends = board.is_fixed_by(|r, c| (last - r, c)) || board.is_fixed_by(|r, c| (last - r, last - c));
        let mut symmetry = Self {
            ranking,
            ranks: Default::default(),
            lines: [board.lines(0), board.lines(1)],
            changes_odd_rows: if even { mirrors } else { upends },
            swaps_rows: even && upends,
            reverses_columns: !even && mirrors,
            transposes: board.is_fixed_by(|r, c| (c, r))
                || board.is_fixed_by(|r, c| (last - c, last - r))
                || board.is_fixed_by(|r, c| (c, last - r)),
        };
        symmetry.ranks =
            [0, 1].map(|parity| (0..1 << board.lines(parity)).map(|set| symmetry.work_out_rank(set, parity)).collect());
        symmetry
    }

    /// The greatest image of some odd lines. On an even board the mirror exchanges the colours, so it is the heavy one's.
    fn necklace(&self, set: Set) -> Set {
        let lines = self.lines[1];
        let greatest = |set: Set| {
            let turns = |set: Set| std::iter::successors(Some(set), |&set| Some(rotated(set, lines))).take(lines);
            (set.count_ones(), turns(set).chain(turns(self.reversed(set, 1))).max().unwrap_or(0))
        };
        let other_colour = if self.board_is_even() { self.complement(set, 1) } else { set };
        greatest(set).max(greatest(other_colour)).1
    }

    /// How many rows, or columns, have this parity.
    pub fn lines(&self, parity: usize) -> usize {
        self.lines[parity]
    }

    pub fn board_is_even(&self) -> bool {
        self.lines[0] == self.lines[1]
    }

    pub fn reversed(&self, set: Set, parity: usize) -> Set {
        set.reverse_bits().checked_shr(Set::BITS - self.lines[parity] as u32).unwrap_or(0)
    }

    pub fn complement(&self, set: Set, parity: usize) -> Set {
        set ^ ((1 << self.lines[parity]) - 1)
    }

    /// The colour with more queens, 0 for white and 1 for black, given the white lines of one parity. White wins a tie.
    pub fn heavy_colour(&self, set: Set, parity: usize) -> usize {
        let (queens, odd) = (2 * set.count_ones() as usize, self.lines[0] - self.lines[1]);
        let white_queens = if parity == 0 { queens.saturating_sub(odd) } else { queens + odd };
        usize::from(2 * white_queens < self.lines[0] + self.lines[1])
    }

    /// A number that a set of lines shares with its images under the symmetries that it is compared for.
    fn rank(&self, set: Set, parity: usize) -> Set {
        self.ranks[parity][set as usize]
    }

    fn work_out_rank(&self, set: Set, parity: usize) -> Set {
        match self.ranking {
            Ranking::Necklace if parity == 1 || self.board_is_even() => self.necklace(set),
            Ranking::Necklace => 0, // An odd board compares only its odd lines.
            Ranking::Shape if self.heavy_colour(set, parity) == 0 => shape(set),
            Ranking::Shape => shape(self.complement(set, parity)),
            Ranking::Place if self.board_is_even() => {
                let set = if parity == 1 { self.reversed(set, parity) } else { set };
                set.min(self.complement(set, parity))
            }
            Ranking::Place => set.min(self.reversed(set, parity)),
        }
    }

    /// Where the colours have equally many queens, the mirror exchanges them and changes the shapes. There it is used
    /// last of all, to compare the odd white rows with each set of black lines. This is the rank of those.
    fn rival_rank(&self, set: Set, parity: usize) -> Option<Set> {
        let is_balanced = self.board_is_even() && 2 * set.count_ones() as usize == self.lines[0];
        (self.ranking == Ranking::Shape && is_balanced).then(|| self.rank(self.complement(set, parity), parity))
    }

    /// In this order, the sets that have any weight beside given odd rows come first.
    pub fn order(&self, set: Set, parity: usize) -> Set {
        self.rank(set, parity).max(self.rival_rank(set, parity).unwrap_or(0))
    }

    pub fn odd_rows_weight(&self, odd_rows: Set) -> u32 {
        if self.ranking == Ranking::Necklace {
            // The greatest image has the shards of all. Each chain has a weight of its own.
            return u32::from(odd_rows == self.rank(odd_rows, 1));
        } else if let Some(rival) = self.rival_rank(odd_rows, 1) {
            return u32::from(rival <= self.rank(odd_rows, 1));
        } else if !self.changes_odd_rows {
            return 1;
        }
        let image = if self.board_is_even() { self.complement(odd_rows, 1) } else { self.reversed(odd_rows, 1) };
        weight((odd_rows.count_ones(), odd_rows), (image.count_ones(), image))
    }

    pub fn even_rows_weight(&self, [even_rows, odd_rows]: [Set; 2]) -> u32 {
        match self.rank(odd_rows, 1) {
            _ if !self.swaps_rows => 1,
            rank if rank < self.order(even_rows, 0) => 0,
            rank => weight(rank, self.rank(even_rows, 0)),
        }
    }

    /// The most that the mirror weight can be beside these rows.
    pub fn mirror_limit(&self, [even_rows, odd_rows]: [Set; 2]) -> u32 {
        let rival = self.rival_rank(even_rows, 0).max(self.rival_rank(odd_rows, 1));
        rival.map_or(2, |rival| weight(self.rank(odd_rows, 1), rival))
    }

    /// The mirror weight of even columns, as far as it does not depend on the rows.
    pub fn reversal_weight(&self, even_columns: Set) -> u32 {
        if self.reverses_columns { weight(even_columns, self.reversed(even_columns, 0)) } else { 1 }
    }

    /// How the columns of one parity compare with the rows.
    pub fn column_weights(&self, rows: [Set; 2], columns: Set, parity: usize) -> ColumnWeights {
        let [even_rank, odd_rank] = [0, 1].map(|parity| self.rank(rows[parity], parity));
        let transpose = match (self.transposes, self.board_is_even(), parity) {
            (false, ..) => 1,
            (true, true, _) => weight(even_rank.max(odd_rank), self.rank(columns, parity)),
            (true, false, 1) => weight(odd_rank, self.rank(columns, 1)),
            (true, false, _) => 2,
        };
        let mirror = match (self.rival_rank(columns, parity), parity) {
            (Some(rival), _) => weight(odd_rank, rival).min(self.mirror_limit(rows)),
            (None, 0) => self.reversal_weight(columns),
            (None, _) => 2,
        };
        ColumnWeights { transpose, mirror }
    }
}

impl ColumnWeights {
    /// The weight of a term that has these columns of one parity, and those of the other.
    pub fn with(self, other: Self) -> u32 {
        self.transpose.min(other.transpose) * self.mirror.min(other.mirror)
    }
}
