//! What the lp engine offers: instalments of work on the fewest pieces.

use ferz_model::Goal;

use super::{Aim, Covers};
use crate::counts::{self, Counts};
use crate::engines::{GraphOffer, Instalments, Offer, OrDeclined, Reply, Solution, Solver, Task, Way};
use crate::{Engine, Error, Run};

const REASON: &str = "A linear program at each step of a search rules out all but the smallest covers.";

pub(crate) struct Lp;

impl Solver for Lp {
    fn scope(&self) -> &'static str {
        "finds and counts the minima of the dominating rules, on boards of up to 1,024 squares"
    }

    fn count_graph<'a>(&self, task: Task<'a>, run: &'a Run) -> Reply<GraphOffer<'a, Counts>> {
        let size = task.sizes.most();
        let covers = Covers::new(task.graph, size, Aim::of_count(task.sizes), run)?;
        let way = Way::Instalments(Box::new(AllCovers { covers, size }));
        Ok(Offer { engine: Engine::Lp, reason: REASON.into(), way })
    }

    fn try_graph(&self, task: Task, goal: Option<Goal>, seconds: f64, run: &Run) -> Result<Option<Solution>, Error> {
        // A few long-range pieces cover a board, and the programs' bound is then too weak to settle anything quickly.
        if !task.is_long_range()
            && let Ok(mut covers) = one_cover(task, goal, run)
            && covers.compete(seconds)?
        {
            return Ok(Some(covers.found().first));
        }
        Ok(None)
    }

    fn find_in_graph<'a>(&self, task: Task<'a>, goal: Option<Goal>, run: &'a Run) -> Reply<GraphOffer<'a, Solution>> {
        let way = Way::Instalments(Box::new(OneCover(one_cover(task, goal, run)?)));
        Ok(Offer { engine: Engine::Lp, reason: REASON.into(), way })
    }
}

fn one_cover<'a>(task: Task<'a>, goal: Option<Goal>, run: &'a Run) -> OrDeclined<Covers<'a>> {
    let aim = (goal == Some(Goal::Min)).then_some(Aim::Any);
    Covers::new(task.graph, task.sizes.most(), aim, run)
}

struct AllCovers<'a> {
    covers: Covers<'a>,
    size: usize,
}

impl Instalments<Counts> for AllCovers<'_> {
    fn compete(&mut self, rival: f64) -> Result<bool, Error> {
        self.covers.compete(rival)
    }

    fn answer(self: Box<Self>) -> Counts {
        counts::only(self.size, self.covers.found().count.into())
    }
}

struct OneCover<'a>(Covers<'a>);

impl Instalments<Solution> for OneCover<'_> {
    fn compete(&mut self, rival: f64) -> Result<bool, Error> {
        self.0.compete(rival)
    }

    fn answer(self: Box<Self>) -> Solution {
        self.0.found().first
    }
}
