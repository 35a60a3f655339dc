//! What the search and the sweep are given, and what they give back.

use ferz_model::Square;

/// Is shown the bytes in use every so often, and may stop the work.
pub(crate) type Watch<'a, E> = &'a dyn Fn(usize) -> Result<(), E>;

/// A move, with the pieces that it captures and the friends in its way.
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub path: Vec<Square>,
    pub captured: Vec<Square>,
    pub cleared: Vec<Square>,
}

impl Plan {
    /// Any move is better than none.
    pub fn gain(&self) -> i32 {
        if self.captured.is_empty() { -1 } else { self.captured.len() as i32 - self.cleared.len() as i32 }
    }
}
