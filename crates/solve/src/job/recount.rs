//! A shard's value by a second method, for audits: plain enumeration in place of bitmaps, bounds and bulk counts.

use std::ops::ControlFlow;

use ferz_model::{Mark, Square, Symmetry};
use ferz_queens::Split;

use super::shards::{Cut, Shards, Term, no_search, search};
use crate::counts::{self, Counts, Sizes};
use crate::engines::backtrack::{Backtrack, Order};
use crate::engines::queens;
use crate::graph::Graph;
use crate::progress::Meter;
use crate::{Engine, Error, Run};

#[derive(Clone, Copy)]
pub(super) enum Verdict {
    Agrees,
    Differs,
    /// The value repeats, but only by the method that first gave it. That confirms nothing.
    NoOtherMethod,
}

impl Verdict {
    fn of(claimed: &Counts, recounted: Counts) -> Self {
        if *claimed == Sizes::Any.keep(recounted) { Self::Agrees } else { Self::Differs }
    }
}

/// Counts one by one. Each placement stands for `images` of them.
fn enumerate(search: Backtrack, graph: &Graph, images: u32, run: &Run) -> Result<Counts, Error> {
    let mut counts = Counts::new();
    search.visit(Order::TightestFirst, u64::MAX, run, |chosen| {
        counts::add_at(&mut counts, graph.weight_of(chosen), images.into());
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(counts)
}

fn recount_kernel(split: &Split, shard: u64, run: &Run) -> Result<Counts, Error> {
    let bytes = ferz_queens::plain::table_bytes(split, shard) * run.threads();
    run.afford(bytes as f64, &format!("an audit on {} threads", run.threads()))?;
    let meter = Meter::new(run, Engine::Queens, 1.0);
    let count = ferz_queens::plain::shard(split, shard, &meter).map_err(|_| queens::why_stopped(run))?;
    Ok(vec![count.into()])
}

fn recount_subtree(graph: &Graph, sizes: Sizes, subtree: usize, run: &Run) -> Result<Counts, Error> {
    let search = search(graph, sizes, run).ok_or_else(no_search)?;
    let (chosen, closed, images) = search.subtrees(run)?.assumptions(subtree);
    enumerate(Backtrack::new(graph, sizes.window(), None).assuming(&chosen, &closed), graph, images, run)
}

impl Shards {
    pub(super) fn check_shard(&self, shard: u64, claimed: &Counts, run: &Run) -> Result<Verdict, Error> {
        let run = &run.unforced();
        let (term, shard) = self.locate(shard)?;
        let recounted = match &term.cut {
            Cut::Kernel(kernel) => recount_kernel(kernel.split(), shard, run)?,
            Cut::Search { graph, sizes, .. } => recount_subtree(graph, *sizes, shard as usize, run)?,
            Cut::Turned(_) => self.recount_turned(term.symmetry, Square::new(0, shard as u32), run)?,
            Cut::Whole => return self.check_whole(term.symmetry, claimed, run),
        };
        Ok(Verdict::of(claimed, recounted))
    }

    /// Checks what a term without shards adds to the answer.
    pub(super) fn check_uncut(&self, term: &Term, run: &Run) -> Result<Verdict, Error> {
        let run = &run.unforced();
        let claimed = self.as_recorded(term.finish(Counts::new(), run)?);
        self.check_whole(term.symmetry, &claimed, run)
    }

    /// The placements that a turn fixes, and that have a queen on this square of the top row.
    fn recount_turned(&self, symmetry: Symmetry, square: Square, run: &Run) -> Result<Counts, Error> {
        let Some(settled) = self.settled(run)? else { return Ok(Counts::new()) };
        let Some(graph) = Graph::new(&settled.grid, symmetry, &settled.tight, run)? else { return Ok(Counts::new()) };
        let vertex = (0..graph.len() as u32).find(|&vertex| graph.pieces[vertex as usize][0].square == square);
        if vertex.is_none() && self.problem.board.mark(square) != Some(Mark::Given(0)) {
            return Ok(Counts::new());
        }
        let search = Backtrack::new(&graph, Sizes::Any.window(), None).assuming(vertex.as_slice(), &[]);
        Ok(vec![enumerate(search, &graph, 1, run)?.into_iter().sum()])
    }

    /// A record does not say which engine made it. So two different engines must agree with it, and then one is new.
    fn check_whole(&self, symmetry: Symmetry, claimed: &Counts, run: &Run) -> Result<Verdict, Error> {
        let (counts, first) = self.count_whole(symmetry, run)?;
        if counts != *claimed {
            return Ok(Verdict::Differs);
        }
        let others: &[Engine] = match first {
            Engine::Bounds => &[],
            // These two share the code that takes out the symmetry.
            Engine::Search | Engine::Rows => &[Engine::Backtrack],
            Engine::Backtrack => &[Engine::Search, Engine::Sweep],
            _ => &[Engine::Search, Engine::Backtrack],
        };
        for &engine in others {
            let mut forced = run.clone();
            forced.settings.engine = Some(engine);
            match self.count_whole(symmetry, &forced) {
                Ok((counts, _)) => return Ok(Verdict::of(claimed, counts)),
                // The engine does not take this problem.
                Err(Error::Input(_) | Error::MemoryLimit(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Verdict::NoOtherMethod)
    }
}
