//! The questions: count, find, list and optimum.

pub(crate) mod count;
pub(crate) mod find;
pub(crate) mod list;
pub(crate) mod optimum;
pub(crate) mod plan;
pub(crate) mod refute;
