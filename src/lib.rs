//! An exact solver for chessboard puzzles.
//!
//! Put a [`Question`], and ask it under a [`Control`]:
//!
//! ```
//! use ferz::{Control, Question, UpTo};
//!
//! let control = Control::new();
//! let queens = Question::new("queens", "8");
//! assert_eq!(queens.count(&control)?.total, 92u32.into());
//! assert_eq!(queens.up_to(UpTo::Symmetry).count(&control)?.total, 12u32.into());
//!
//! let knights = Question::new("knights", "9").max(&control)?.expect("the board has a placement");
//! assert_eq!((knights.answer(), knights.basis()), (41, "partition"));
//! assert!(ferz::verify(&knights.certificate(0, &control)?)?.is_optimal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What this crate exports is ferz's whole public API. The `ferz-*` crates under it are internal.

mod answers;
mod checked;
#[cfg(feature = "cli")]
mod cli;
mod control;
pub mod draughts;
pub mod job;
#[cfg(feature = "cli")]
mod json;
mod question;
#[cfg(feature = "cli")]
mod serve;

pub use answers::{Check, Claim, Count, Optimum, Placement, VerifyError, verify};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as command_line;
pub use control::Control;
pub use ferz_model::{InputError, InputFormat, Pieces, Rule, UpTo, Wrap};
pub use ferz_show::{Format, Language};
pub use ferz_solve::{Engine, Error, Progress};
pub use num_bigint::BigUint;
pub use question::Question;
