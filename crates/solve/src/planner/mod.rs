//! Chooses among the engines.

pub(crate) mod race;
pub(crate) mod task;
