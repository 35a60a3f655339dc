//! Counts an empty board with each table that repeats under a translation computed once.
//!
//! One colour's placement stays a placement when it slides or is reflected, so both colours' tables repeat, along the
//! rows and along the columns.
//!
//! - Rows: a shard is made of chains (`split/chain.rs`), in which neighbours have one colour's [`shape`] in common. A
//!   chain's [`course`] says which tables that leaves to compute.
//! - Columns: a table keeps one cell for all the [`columns`] that are alike, and [`terms`] pairs the two colours' cells.
//!
//! [`walk`] goes down the chains, with indexes from [`slabs`].

mod columns;
mod course;
mod shape;
mod slabs;
mod terms;
pub(crate) mod walk;
