//! One colour's rows, apart from where they are on the board.

use crate::lattice::{Set, flush};
use crate::split::family::Rows;
use crate::symmetry::Symmetry;

/// Equal shapes have equal tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    /// The rows that are indexed, and those of the queries, each slid to line 0.
    pub index_rows: Set,
    pub query_rows: Set,
    /// How many lines below the index's rows those of the queries begin.
    pub query_offset: i32,
}

impl Shape {
    /// The white and the black shape of a chain's member. The indexed rows are those that are odd in the chain's
    /// head, so that a shard needs few indexes.
    pub fn of(member: Rows, step: usize, symmetry: &Symmetry) -> [Self; 2] {
        let black = [0, 1].map(|parity| symmetry.complement(member[parity], parity));
        [member, black].map(|[even, odd]| {
            // After an odd number of steps the head's odd rows lie in even ones. So all rows slide down by one: even line
            // i becomes odd line i, and odd line i becomes even line i + 1. That exchanges the colours, as the mirror
            // does, so the count stays the same.
            let is_turned_over = symmetry.board_is_even() && step % 2 == 1;
            let (queries, index) = if is_turned_over { (odd << 1, even) } else { (even, odd) };
            let is_lone_half = queries == 0 || index == 0;
            let query_offset =
                if is_lone_half { 0 } else { queries.trailing_zeros() as i32 - index.trailing_zeros() as i32 };
            Self { index_rows: flush(index), query_rows: flush(queries), query_offset }
        })
    }
}
