//! An answer.

use ferz_model::Square;

/// The answer for one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Capture {
    /// The pieces to remove, in reading order. Their number is the answer.
    pub removed: Vec<Square>,
    /// The mover's first square, then each landing square. Empty if no capture can be arranged.
    pub path: Vec<Square>,
    /// The method that found it.
    pub method: Method,
}

/// A way of finding the best move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Follows the moves one by one. It takes every rule set.
    Search,
    /// A frontier sweep. It takes movers that jump in all four directions and never fly.
    Sweep,
}
