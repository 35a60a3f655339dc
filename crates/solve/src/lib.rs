//! The planner and its engines: everything that answers a placement problem.
//!
//! A problem becomes a table of squares (`grid`), and for most engines a conflict graph (`graph`). `count`, `find`,
//! `list` and `optimum` reduce the question and choose among the `engines`. `docs/architecture.md` has the map.

mod count;
mod counts;
mod engines;
mod error;
mod estimate;
mod find;
mod graph;
mod grid;
pub mod job;
mod list;
mod machine;
mod optimum;
mod plan;
mod progress;
mod race;
mod refute;
mod run;
mod task;
pub mod units;

pub use count::{Count, count, require_countable};
pub use engines::Engine;
pub use engines::queens::is_classic as is_n_queens;
pub use error::Error;
pub use estimate::{Estimate, Interval, estimate};
pub use find::{Found, find, find_another};
pub use list::list;
pub use optimum::{Optimum, optimum};
pub use plan::{Plan, plan_count, plan_find, plan_list, plan_optimum};
pub use progress::Progress;
pub use refute::refute;
pub use run::{OnProgress, Run, Settings};
