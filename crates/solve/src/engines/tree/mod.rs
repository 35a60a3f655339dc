//! The bitmask searches. Each is a [`Tree`]; `driver.rs` gives them all symmetry, threads and estimates.

mod bitset;
mod cover;
mod driver;
mod packing;
mod quota;
mod rows;
mod subtrees;

use driver::Driver;
pub(crate) use driver::{Estimate, Search};
use rustc_hash::FxHashMap;

use crate::graph::Graph;
use crate::{Engine, Run};

/// What a node remembers of the way to it.
#[derive(Clone, Copy)]
struct Trace {
    size: u32,
    depth: u16,
    last_vertex: u16,
}

impl Trace {
    const ROOT: Self = Self { size: 0, depth: 0, last_vertex: 0 };

    #[inline(always)]
    fn then(self, vertex: usize, weight: u32) -> Self {
        Self { size: self.size + weight, depth: self.depth + 1, last_vertex: vertex as u16 }
    }
}

/// Where a node puts its children and its solutions.
struct Output<N> {
    children: Vec<N>,
    /// Whether solutions may be counted without being visited.
    counts_in_bulk: bool,
    /// Solutions by size. One node adds less than 2³², so overflow would take 2⁹⁶ nodes.
    tally: Vec<u128>,
    /// Solutions to which any subset of some further vertices may be added, by size and the number of those vertices.
    extensible: FxHashMap<(u32, usize), u128>,
    scratch: Vec<(u32, u32)>,
}

impl<N> Output<N> {
    #[inline(always)]
    fn found(&mut self, size: u32, solutions: usize) {
        self.tally[size as usize] += solutions as u128;
    }

    fn found_with_any_of(&mut self, size: u32, vertices: usize) {
        *self.extensible.entry((size, vertices)).or_default() += 1;
    }
}

/// A search whose every step chooses one vertex.
trait Tree: Sync {
    type Node: Copy + Send + Sync;

    fn root(&self) -> Self::Node;
    fn trace(node: &Self::Node) -> Trace;
    /// The node with one more vertex, if that is still open.
    fn choose(&self, node: &Self::Node, vertex: usize) -> Option<Self::Node>;
    fn exclude(&self, node: &mut Self::Node, vertex: usize);
    /// Divides the solutions under a node among `out`'s tally and its children.
    fn expand(&self, node: Self::Node, out: &mut Output<Self::Node>);
}

/// The searches that take this graph and window of sizes, as far as the run allows them.
pub(crate) fn searches<'a>(graph: &'a Graph, (least, most): (usize, usize), run: &Run) -> Vec<Box<dyn Search + 'a>> {
    let window = (least.min(graph.total_weight() + 1) as u32, most.min(graph.total_weight()) as u32);
    let mut searches: Vec<Box<dyn Search>> = Vec::new();
    if let Some(layout) =
        (run.allows(Engine::Rows) && graph.len() <= 1024).then(|| rows::Layout::of(graph, window)).flatten()
    {
        searches.push(match layout.rows.len() {
            0..=16 => Driver::boxed(rows::Rows::<16>::new(graph, &layout), Engine::Rows, graph, window),
            17..=24 => Driver::boxed(rows::Rows::<24>::new(graph, &layout), Engine::Rows, graph, window),
            _ => Driver::boxed(rows::Rows::<{ rows::MAX_ROWS }>::new(graph, &layout), Engine::Rows, graph, window),
        });
    }
    if run.allows(Engine::Search) {
        searches.extend(match graph.len().max(if graph.has_covers() { graph.groups.len() } else { 0 }).div_ceil(64) {
            0..=1 => on_bitsets::<1>(graph, window),
            2 => on_bitsets::<2>(graph, window),
            3..=4 => on_bitsets::<4>(graph, window),
            5..=8 => on_bitsets::<8>(graph, window),
            9..=16 => on_bitsets::<16>(graph, window),
            17..=64 => on_bitsets::<64>(graph, window),
            // Each level of the search keeps a set for every child, which is 32 MB at this width.
            65..=256 if window.1 <= 6 => on_bitsets::<256>(graph, window),
            _ => None,
        });
    }
    searches
}

fn on_bitsets<const W: usize>(graph: &Graph, window: (u32, u32)) -> Option<Box<dyn Search + '_>> {
    if graph.groups.is_empty() {
        Some(Driver::boxed(packing::Packing::<W>::new(graph, window), Engine::Search, graph, window))
    } else if graph.only_covers() {
        Some(Driver::boxed(cover::Cover::<W>::new(graph, window), Engine::Search, graph, window))
    } else {
        quota::applies(graph).then(|| Driver::boxed(quota::Quota::<W>::new(graph), Engine::Search, graph, window))
    }
}
