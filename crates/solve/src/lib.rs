//! The planner and its engines: everything that answers a placement problem.
//!
//! A problem becomes a table of squares (`grid`), and for most engines a conflict graph (`graph`). `count`, `find`,
//! `list` and `optimum` reduce the question and choose among the `engines`. `docs/architecture.md` has the map.

mod ask;
mod bounds;
mod counts;
mod engines;
mod error;
mod graph;
mod grid;
pub mod job;
mod machine;
mod planner;
mod progress;
mod run;
pub mod units;

pub use ask::count::{Count, count, require_countable};
pub use ask::find::{Found, find, find_another};
pub use ask::list::list;
pub use ask::optimum::{Optimum, optimum};
pub use ask::plan::{Plan, plan_count, plan_find, plan_list, plan_optimum};
pub use ask::refute::refute;
pub use engines::Engine;
pub use engines::queens::is_classic as is_n_queens;
pub use error::Error;
pub use job::estimate::{Estimate, Interval, estimate};
pub use progress::Progress;
pub use run::{OnProgress, Run, Settings};
