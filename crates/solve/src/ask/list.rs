//! Lists placements, one at a time, in a stable order.

use std::ops::ControlFlow;

use ferz_model::{Placement, Problem, Symmetry};

use crate::ask::count::Settled;
use crate::bounds::Prices;
use crate::engines::Work;
use crate::engines::backtrack::{Backtrack, Order};
use crate::graph::Graph;
use crate::{Engine, Error, Run};

/// Shows `visit` each placement until it breaks. Under `--up-to`, it shows the least of each class.
///
/// The order is by each row's columns from the top row down, with an empty row first.
pub fn list(problem: &Problem, run: &Run, mut visit: impl FnMut(Placement) -> ControlFlow<()>) -> Result<(), Error> {
    if let Some(forced) = run.settings.engine
        && forced != Engine::Backtrack
    {
        return Err(forced.never_does(Work::List).into_error());
    }
    let Some(settled) = Settled::new(problem, run)? else { return Ok(()) };
    let Some(graph) = Graph::new(&settled.grid, Symmetry::IDENTITY, &settled.tight, run)? else { return Ok(()) };
    let (given, symmetries) = (problem.given(), problem.class_symmetries());
    let prices = graph.has_covers().then(|| Prices::best(&graph, run));
    run.check()?;
    Backtrack::new(&graph, settled.sizes.window(), prices.as_ref()).visit(
        Order::Lexicographic,
        u64::MAX,
        run,
        |chosen| {
            let mut placement = [graph.placement(chosen), given.clone()].concat();
            placement.sort_unstable();
            let is_least =
                symmetries[1..].iter().all(|symmetry| placement <= symmetry.placement(&placement, &problem.board));
            Ok(if is_least { visit(placement) } else { ControlFlow::Continue(()) })
        },
    )?;
    Ok(())
}
