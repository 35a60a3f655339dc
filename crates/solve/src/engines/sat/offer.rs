//! What the sat engine offers.

use ferz_model::{Goal, Message, Problem, message};

use crate::engines::{GraphOffer, Offer, Rank, Reply, Solution, Solver, Task, Work, plain};
use crate::{Engine, Run};

pub(crate) struct Sat;

impl Solver for Sat {
    fn scope(&self) -> &'static str {
        "finds one placement, or an optimum"
    }

    fn excuse(&self, work: Work, _: &Problem) -> Message {
        if work == Work::Count { message!("engine-only-finds") } else { work.usual_excuse() }
    }

    fn find_in_graph<'a>(&self, task: Task<'a>, goal: Option<Goal>, _: &'a Run) -> Reply<GraphOffer<'a, Solution>> {
        // The steps towards an optimum are mostly proofs by counting, at which SAT solvers are poor.
        let rank = if goal.is_some() { Rank::Fallback } else { Rank::Racer };
        let way = plain(rank, move |run| super::find(task.graph, task.sizes.window(), run));
        Ok(Offer { engine: Engine::Sat, reason: "The problem becomes a formula for the SAT solver.".into(), way })
    }
}
