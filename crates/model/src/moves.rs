//! How a piece gets about.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

/// A step, repeated up to `range` times while nothing is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// Rows down and columns to the right.
    pub step: (i32, i32),
    /// 1 for a leap; `None` for a ride with no limit.
    pub range: Option<u32>,
}

impl Move {
    /// One move for each step, in order of step. Of two with the same step, the longer stands.
    pub(crate) fn longest_of_each(mut moves: Vec<Self>) -> Vec<Self> {
        moves.sort_by_key(|m| (m.step, Reverse(m.range.unwrap_or(u32::MAX))));
        moves.dedup_by_key(|m| m.step);
        moves
    }
}
