//! The ways to ask a [`Problem`](crate::Problem), each with what it returns. Placements and proofs come from
//! `ferz-checked`, so the checker has passed them.

mod check;
mod count;
mod lazy;
mod optimum;
mod placements;
mod plan;

pub use check::Check;
pub use count::Count;
pub use lazy::Placements;
pub use optimum::{Bound, Certified, Optimum, Outcome};
pub use placements::{Found, Placement};
pub use plan::{Estimate, Plan};
