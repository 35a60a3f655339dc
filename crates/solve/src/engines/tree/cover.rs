//! Branch and bound for domination: take the square with the fewest ways to be covered, and try each.
//!
//! With m pieces left, the m that would cover most must between them reach every uncovered square. That bound also
//! rules out each piece that covers too few to be one of the m.

use super::bitset::{Set, Vertices};
use super::{Output, Trace, Tree};
use crate::graph::Graph;

/// With more pieces left than this, the bound is not worth its time.
const MAX_BOUNDED: usize = 32;
/// A node's time goes on sets: one for each uncovered square and, for the bound, one for each open vertex.
const NANOSECONDS_A_NODE: f64 = 10.0;
const NANOSECONDS_A_SET: f64 = 2.0;
const NANOSECONDS_A_WORD: f64 = 0.5;

pub(super) struct Domination<const W: usize> {
    vertices: Vertices<W>,
    /// The groups of each vertex, and the vertices of each group.
    covers: Vec<Set<W>>,
    members: Vec<Set<W>>,
    /// Whether any further pieces may join a finished cover.
    is_unconstrained: bool,
    least: u32,
    most: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    open: Set<W>,
    uncovered: Set<W>,
    trace: Trace,
}

impl<const W: usize> Domination<W> {
    pub fn new(graph: &Graph, (least, most): (u32, u32)) -> Self {
        Self {
            vertices: Vertices::new(graph),
            covers: graph
                .memberships()
                .iter()
                .map(|groups| groups.iter().map(|group| group.0 as usize).collect())
                .collect(),
            members: graph.groups.iter().map(|group| group.vertices().collect()).collect(),
            is_unconstrained: graph.conflicts.items().is_empty() && graph.has_unit_weights(),
            least,
            most,
        }
    }

    #[inline(always)]
    fn gain(&self, node: &Node<W>, vertex: usize) -> usize {
        self.covers[vertex].and(&node.uncovered).len()
    }

    #[inline(always)]
    fn branch(&self, mut node: Node<W>, vertices: impl Iterator<Item = usize>, out: &mut Output<Node<W>>) {
        for vertex in vertices {
            out.children.extend(self.choose(&node, vertex));
            node.open.remove(vertex);
        }
    }

    /// The open vertices that cover all of `uncovered`.
    #[inline(always)]
    fn finishers(&self, mut open: Set<W>, uncovered: &Set<W>) -> Set<W> {
        for group in uncovered.iter() {
            open = open.and(&self.members[group]);
            if open.is_empty() {
                break;
            }
        }
        open
    }

    /// Closes the vertices that cover too little. Returns the greatest gain, or `None` if the node has no solution.
    #[inline(always)]
    fn apply_bound(&self, node: &mut Node<W>, room: usize, gains: &mut Vec<(u32, u32)>) -> Option<usize> {
        // The greatest gains, in falling order.
        let mut top = [0; MAX_BOUNDED];
        let top = &mut top[..room];
        gains.clear();
        for vertex in node.open.iter() {
            let mut gain = self.gain(node, vertex);
            gains.push((gain as u32, vertex as u32));
            if gain > top[room - 1] {
                // Inserts it in order, without a branch: each place keeps the greater and passes on the lesser.
                for best in top.iter_mut() {
                    (*best, gain) = (gain.max(*best), gain.min(*best));
                }
            }
        }
        let slack = top.iter().sum::<usize>().checked_sub(node.uncovered.len())?;
        let least_gain = top[room - 1].saturating_sub(slack) as u32;
        for &(gain, vertex) in gains.iter() {
            // Removes the vertex if it gains too little, without a branch.
            node.open.0[vertex as usize / 64 % W] &= !(u64::from(gain < least_gain) << (vertex % 64));
        }
        Some(top[0])
    }

    /// Counts a finished cover, and goes on to those with more pieces.
    #[inline(always)]
    fn extend_cover(&self, node: Node<W>, room: usize, out: &mut Output<Node<W>>) {
        let size = node.trace.size;
        if room > 0 && out.counts_in_bulk && self.is_unconstrained {
            return out.solutions.add_with_any_of(size, node.open.len());
        }
        if size >= self.least {
            out.solutions.add(size, 1);
        }
        if room > 0 {
            self.branch(node, node.open.iter(), out);
        }
    }

    /// Tries each way to cover a group. No piece covers more than `best_gain` of the uncovered ones.
    #[inline(always)]
    fn branch_on_group(
        &self,
        mut node: Node<W>,
        group: usize,
        room: usize,
        best_gain: usize,
        out: &mut Output<Node<W>>,
    ) {
        let mut ways = std::mem::take(&mut out.scratch);
        ways.clear();
        let candidates = self.members[group].and(&node.open);
        ways.extend(candidates.iter().map(|vertex| (self.gain(&node, vertex) as u32, vertex as u32)));
        // The strongest pieces go first, and are closed to all the later branches.
        ways.sort_unstable_by(strongest_first);
        let is_hopeful = |child: &Node<W>| match room {
            2 => child.uncovered.is_empty() || !self.finishers(child.open, &child.uncovered).is_empty(),
            _ => child.uncovered.len() <= best_gain * (room - 1),
        };
        let first_child = out.children.len();
        for &(_, vertex) in &ways {
            out.children.extend(self.choose(&node, vertex as usize).filter(is_hopeful));
            node.open.remove(vertex as usize);
        }
        out.children[first_child..].reverse();
        out.scratch = ways;
    }
}

/// Orders pairs of a gain and a vertex. A closure in its place would have the sort compiled once for each width.
#[inline(always)]
fn strongest_first(a: &(u32, u32), b: &(u32, u32)) -> std::cmp::Ordering {
    b.cmp(a)
}

impl<const W: usize> Tree for Domination<W> {
    type Node = Node<W>;

    fn root(&self) -> Node<W> {
        Node { open: self.vertices.all, uncovered: (0..self.members.len()).collect(), trace: Trace::ROOT }
    }

    fn trace(node: &Node<W>) -> Trace {
        node.trace
    }

    #[inline(always)]
    fn choose(&self, node: &Node<W>, vertex: usize) -> Option<Node<W>> {
        let trace = node.trace.then(vertex, self.vertices.weights[vertex]);
        let open = node.open.without(&self.vertices.closed[vertex]);
        let uncovered = node.uncovered.without(&self.covers[vertex]);
        (node.open.contains(vertex) && trace.size <= self.most).then_some(Node { open, uncovered, trace })
    }

    fn exclude(&self, node: &mut Node<W>, vertex: usize) {
        node.open.remove(vertex);
    }

    fn nanoseconds(&self, node: &Node<W>) -> f64 {
        let sets = match (self.most - node.trace.size) as usize {
            _ if node.uncovered.is_empty() => 1,
            0 | 1 => 1,
            2..=MAX_BOUNDED => node.open.len() + node.uncovered.len(),
            _ => node.uncovered.len(),
        };
        NANOSECONDS_A_NODE + sets as f64 * (NANOSECONDS_A_SET + W as f64 * NANOSECONDS_A_WORD)
    }

    #[inline(always)]
    fn expand(&self, mut node: Node<W>, out: &mut Output<Node<W>>) {
        let size = node.trace.size;
        let room = (self.most - size) as usize;
        if node.uncovered.is_empty() {
            return self.extend_cover(node, room, out);
        }
        let best_gain = match room {
            0 => return,
            1 => return self.branch(node, self.finishers(node.open, &node.uncovered).iter(), out),
            2..=MAX_BOUNDED => match self.apply_bound(&mut node, room, &mut out.scratch) {
                Some(gain) => gain,
                None => return,
            },
            _ => node.uncovered.len(),
        };
        let Some(group) = node.uncovered.iter().min_by_key(|&group| self.members[group].and(&node.open).len()) else {
            return;
        };
        self.branch_on_group(node, group, room, best_gain, out);
    }
}
