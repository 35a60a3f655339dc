//! Counts N-Queens solutions without visiting them.
//!
//! Queens on different colours never share a diagonal, so the two colours are counted apart and multiplied
//! ([`Split`]). Each colour is two half-size lattices, whose placements are joined with bitmaps ([`Kernel`]). On an
//! empty board, tables that repeat under a translation are computed once.
//! `docs/queens.md` explains the method.
//!
//! Nothing here starts a thread: the caller shares out the shards.

mod board;
mod colour;
mod join;
mod kernel;
mod lattice;
mod lists;
mod necklace;
pub mod plain;
mod simd;
mod split;
mod symmetry;
mod table;
pub mod turned;
mod whole_tables;

pub use board::{Board, MAX_SIZE};
pub use kernel::{Kernel, Workspace};
pub use simd::InstructionSet;
pub use split::{Cut, Part, Split};

/// The caller's view of a running count.
pub trait Monitor {
    /// Asked every few milliseconds: should the count be abandoned?
    fn stopped(&self) -> bool;
    /// Told of each piece of finished work, in the units of [`Split::cost`].
    fn advance(&self, cost: f64);
}

/// A [`Monitor`] that lets the count run to its end.
pub struct Unwatched;

impl Monitor for Unwatched {
    fn stopped(&self) -> bool {
        false
    }

    fn advance(&self, _cost: f64) {}
}

/// The [`Monitor`] asked to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

fn carry_on(monitor: &dyn Monitor) -> Result<(), Stopped> {
    if monitor.stopped() { Err(Stopped) } else { Ok(()) }
}

/// The positions of the set bits, lowest first.
fn bits(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut word = word.into();
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}
