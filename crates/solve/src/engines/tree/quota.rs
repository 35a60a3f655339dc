//! Groups that each hold an exact number: armies, quotas and regions. The tightest group is filled first.

use ferz_model::message;

use super::bitset::{Set, Vertices};
use super::{Output, Trace, Tree};
use crate::Engine;
use crate::engines::OrDeclined;
use crate::graph::{Graph, Lists};

const MAX_GROUPS: usize = 64;
/// A node's time goes on counting the open members of each unfilled group, and on copying itself for its children.
const NANOSECONDS_A_NODE: f64 = 15.0;
const NANOSECONDS_A_GROUP: f64 = 2.5;
const NANOSECONDS_A_WORD: f64 = 0.5;

/// A group of the graph, as the search needs it.
struct Target<const W: usize> {
    members: Set<W>,
    /// The most times that one member counts.
    greatest_share: usize,
    /// Less for a group of strong pieces, which close more of the board and so should go first.
    reluctance: f32,
}

pub(super) struct Quota<const W: usize> {
    root: Node<W>,
    vertices: Vertices<W>,
    groups: Vec<Target<W>>,
    memberships: Lists<(u32, u32)>,
}

#[derive(Clone, Copy)]
pub(super) struct Node<const W: usize> {
    open: Set<W>,
    needs: [u8; MAX_GROUPS],
    /// A bit for each group that needs more.
    unfilled: u64,
    trace: Trace,
}

pub(super) fn accept(graph: &Graph) -> OrDeclined<()> {
    let groups = graph.groups.len();
    let reason = if graph.has_covers() {
        message!("search-cannot-mix-groups")
    } else if groups > MAX_GROUPS {
        message!("search-too-many-groups", most = MAX_GROUPS, groups)
    } else if graph.groups.iter().any(|group| group.demand.least() > u8::MAX.into()) {
        message!("search-too-many-pieces", most = u8::MAX)
    } else if graph.memberships().iter().any(|groups| groups.is_empty()) {
        message!("search-needs-groups")
    } else {
        return Ok(());
    };
    Err(Engine::Search.declines(reason))
}

impl<const W: usize> Quota<W> {
    pub fn new(graph: &Graph) -> Self {
        let vertices = Vertices::new(graph);
        let mut root = Node { open: vertices.all, needs: [0; MAX_GROUPS], unfilled: 0, trace: Trace::ROOT };
        let mut groups = Vec::new();
        for (number, group) in graph.groups.iter().enumerate() {
            let members: Set<W> = group.vertices().collect();
            root.needs[number] = group.demand.least() as u8;
            if root.needs[number] == 0 {
                root.open = root.open.without(&members);
            } else {
                root.unfilled |= 1 << number;
            }
            let closed_by_all: usize = group.vertices().map(|vertex| graph.conflicts[vertex].len() + 1).sum();
            let closes = closed_by_all as f32 / group.members.len() as f32;
            let greatest_share = group.members.iter().map(|member| member.1 as usize).max().unwrap_or(1);
            groups.push(Target { members, greatest_share, reluctance: 1.0 / (closes * closes) });
        }
        Self { root, vertices, groups, memberships: graph.memberships() }
    }
}

impl<const W: usize> Tree for Quota<W> {
    type Node = Node<W>;

    fn root(&self) -> Node<W> {
        self.root
    }

    fn trace(node: &Node<W>) -> Trace {
        node.trace
    }

    #[inline(always)]
    fn choose(&self, node: &Node<W>, vertex: usize) -> Option<Node<W>> {
        let trace = node.trace.then(vertex, self.vertices.weights[vertex]);
        let mut child = Node { open: node.open.without(&self.vertices.closed[vertex]), trace, ..*node };
        for &(group, times) in &self.memberships[vertex] {
            let need = &mut child.needs[group as usize % MAX_GROUPS];
            *need = need.checked_sub(times as u8)?;
            if *need == 0 {
                child.open = child.open.without(&self.groups[group as usize].members);
                child.unfilled &= !(1 << group);
            }
        }
        node.open.contains(vertex).then_some(child)
    }

    fn exclude(&self, node: &mut Node<W>, vertex: usize) {
        node.open.remove(vertex);
    }

    fn nanoseconds(&self, node: &Node<W>) -> f64 {
        NANOSECONDS_A_NODE
            + f64::from(node.unfilled.count_ones()) * (NANOSECONDS_A_GROUP + W as f64 * NANOSECONDS_A_WORD)
    }

    #[inline(always)]
    fn expand(&self, mut node: Node<W>, out: &mut Output<Node<W>>) {
        // The group to fill next, and how many of its members to branch on.
        let mut tightest = 0;
        let mut ways = 0;
        let mut least_cost = f32::INFINITY;
        for number in Set([node.unfilled]).iter() {
            let group = &self.groups[number];
            let need = usize::from(node.needs[number % MAX_GROUPS]);
            let fewest_members = if group.greatest_share == 1 { need } else { need.div_ceil(group.greatest_share) };
            // The first member to be chosen must leave enough after it.
            let Some(spare) = group.members.and(&node.open).len().checked_sub(fewest_members) else { return };
            let cost = (spare + 1) as f32 * group.reluctance;
            if cost < least_cost {
                least_cost = cost;
                tightest = number;
                ways = spare + 1;
            }
        }
        if node.unfilled == 0 {
            out.solutions.add(node.trace.size, 1);
        } else if node.unfilled.is_power_of_two()
            && node.needs[tightest] == 1
            && out.counts_in_bulk
            && self.vertices.has_unit_weights
        {
            // One piece is left to place.
            out.solutions.add(node.trace.size + 1, ways);
        } else {
            for vertex in self.groups[tightest].members.and(&node.open).iter().take(ways) {
                out.children.extend(self.choose(&node, vertex));
                node.open.remove(vertex);
            }
        }
    }
}
