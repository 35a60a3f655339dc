//! Draughts: the fewest pieces to remove so that one move captures all the enemy's that are left.
//!
//! Every enemy piece is either captured or removed, and each friendly piece in the mover's way is removed. So the best
//! move is the one with the greatest *gain*: pieces captured, less friends cleared.

mod notation;
mod position;
mod read;
mod replay;
mod search;
mod sweep;

use ferz_model::{InputError, Square};
pub use notation::{Corner, Notation};
pub use position::{MAX_SIDE, Man, Position, Rules, Side};
pub use read::{Game, MAX_FILE_BYTES, Reading, Request, is_inline_position};
pub use replay::replay;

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

/// Why a position got no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure<E> {
    /// The method does not take the position.
    Input(InputError),
    /// The caller's `watch` said to stop.
    Stopped(E),
    /// The replay rejected the move.
    Fault(String),
}

/// Is shown the bytes in use every so often, and may stop the work.
type Watch<'a, E> = &'a dyn Fn(usize) -> Result<(), E>;

/// A move, with the pieces that it captures and the friends in its way.
#[derive(Clone, Debug, Default)]
struct Plan {
    path: Vec<Square>,
    captured: Vec<Square>,
    cleared: Vec<Square>,
}

impl Plan {
    /// Any move is better than none.
    fn gain(&self) -> i32 {
        if self.captured.is_empty() { -1 } else { self.captured.len() as i32 - self.cleared.len() as i32 }
    }
}

/// Solves a position, by the best method unless one is named, and replays the move before returning it.
pub fn solve<E>(position: &Position, method: Option<Method>, watch: Watch<E>) -> Result<Capture, Failure<E>> {
    let movers = || position.men().filter(|(_, man)| man.side == position.side);
    let roams = |man: Man| {
        matches!((position.rules, man.is_king), (Rules::Timus | Rules::International, false) | (Rules::English, true))
    };
    let can_sweep = movers().all(|(_, man)| roams(man));
    let method = method.unwrap_or(if can_sweep { Method::Sweep } else { Method::Search });
    let plan = match method {
        Method::Sweep if !can_sweep => {
            return Err(Failure::Input(InputError::new(
                "the sweep takes only pieces that jump one square in all four directions",
            )));
        }
        Method::Sweep => sweep::best(position, watch),
        Method::Search => search::best(position, watch),
    };
    let Plan { path, captured, cleared } = plan.map_err(Failure::Stopped)?;
    let is_removed = |&(square, man): &(Square, Man)| {
        if man.side == position.side { cleared.contains(&square) } else { !captured.contains(&square) }
    };
    let capture =
        Capture { removed: position.men().filter(is_removed).map(|(square, _)| square).collect(), path, method };
    replay(position, &capture).map_err(Failure::Fault)?;
    Ok(capture)
}
