//! Counts the placements that fill every pair of a perfect matching, by contracting cycles of implications.

use ferz_model::message;

use super::{Offer, Reply, Solver, Task};
use crate::graph::Graph;
use crate::{Engine, Run};

pub(super) struct Matching;

impl Solver for Matching {
    fn scope(&self) -> &'static str {
        "finds and counts the maxima where the squares pair off, and the maxima of rooks and bishops"
    }

    fn simplify_count(&self, task: Task, size_is_implied: bool, run: &Run) -> Reply<Offer<Option<Graph>>> {
        let decline = |reason| Err(Engine::Matching.declines(reason).into());
        if task.graph.has_covers() {
            return decline(message!("engine-cannot-dominate"));
        } else if !size_is_implied {
            return decline(message!("matching-needs-full-pairs"));
        } else if !task.graph.is_paired() {
            return decline(message!("matching-finds-no-pairs"));
        }
        let contracted = task.graph.contracted(run)?;
        let choices = contracted.as_ref().map_or(0, |graph| graph.len() / 2);
        let reason = format!(
            "The squares pair off, each pair holds one piece, and that leaves {choices} linked choices to count."
        );
        Ok(Offer { engine: Engine::Matching, reason: reason.into(), way: contracted })
    }
}
