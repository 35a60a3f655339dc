//! Greedy placement and local search. They find placements, and cannot rule one out.

pub(crate) mod repair;
mod search;

pub(crate) use search::{most_useful_effort, search};
