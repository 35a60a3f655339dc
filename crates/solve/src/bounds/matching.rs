//! Maximum matching in a bipartite graph.
//!
//! Each round grows a search tree from every unmatched left vertex at once, and augments along at most one path of
//! each tree. On boards this needs few rounds, and it has no recursion to overflow on a million squares.

use crate::graph::Lists;
use crate::{Error, Run};

const NONE: u32 = u32::MAX;

pub(super) struct Matching {
    partners: Vec<u32>,
    /// The vertices that an alternating path reaches from an unmatched left vertex. The left ones that are not
    /// reached, with the right ones that are, touch every edge.
    pub is_reached: Vec<bool>,
}

impl Matching {
    /// `edges` need only list the neighbours of the `left` vertices.
    pub fn maximum(edges: &Lists<u32>, left: &[usize], run: &Run) -> Result<Self, Error> {
        let mut partners = greedy(edges, left, run)?;
        loop {
            run.check()?;
            let mut forest = Forest { from: vec![NONE; edges.len()] };
            if !forest.grow(edges, left, &mut partners, run)? {
                return Ok(Self { partners, is_reached: forest.from.iter().map(|&from| from != NONE).collect() });
            }
        }
    }

    pub fn partner(&self, vertex: usize) -> Option<usize> {
        let partner = self.partners[vertex];
        (partner != NONE).then_some(partner as usize)
    }
}

/// Each vertex's partner in a first matching.
///
/// Pairing squares in reading order, with the nearest partner ahead, makes a regular pattern with few gaps. Where the
/// left vertices all come first, as lines do, those with the fewest edges choose first.
fn greedy(edges: &Lists<u32>, left: &[usize], run: &Run) -> Result<Vec<u32>, Error> {
    let mut order: Vec<usize> = (0..edges.len()).collect();
    if left.last().is_some_and(|&last| last + 1 == left.len()) {
        order.sort_by_key(|&vertex| edges[vertex].len());
    }
    let mut partners = vec![NONE; edges.len()];
    for (step, vertex) in order.into_iter().enumerate() {
        run.check_at(step)?;
        if partners[vertex] == NONE
            && let Some(&other) = edges[vertex].iter().find(|&&other| partners[other as usize] == NONE)
        {
            partners[vertex] = other;
            partners[other as usize] = vertex as u32;
        }
    }
    Ok(partners)
}

/// The search trees of one round.
struct Forest {
    /// For a right vertex, the left one that reached it; for a left vertex, the root of its tree.
    from: Vec<u32>,
}

impl Forest {
    /// Grows the trees breadth first. Returns whether any found a path to augment along.
    fn grow(&mut self, edges: &Lists<u32>, left: &[usize], partners: &mut [u32], run: &Run) -> Result<bool, Error> {
        let mut queue: Vec<usize> = left.iter().copied().filter(|&vertex| partners[vertex] == NONE).collect();
        for &root in &queue {
            self.from[root] = root as u32;
        }
        let mut is_spent = vec![false; edges.len()];
        let mut has_augmented = false;
        let mut next = 0;
        while let Some(&vertex) = queue.get(next) {
            run.check_at(next)?;
            next += 1;
            let root = self.from[vertex];
            for right in edges[vertex].iter().map(|&right| right as usize) {
                if is_spent[root as usize] || self.from[right] != NONE {
                    continue;
                }
                self.from[right] = vertex as u32;
                if partners[right] == NONE {
                    self.augment(right as u32, partners);
                    is_spent[root as usize] = true;
                    has_augmented = true;
                } else {
                    self.from[partners[right] as usize] = root;
                    queue.push(partners[right] as usize);
                }
            }
        }
        Ok(has_augmented)
    }

    /// Flips the edges on the path from an unmatched right vertex back to its root.
    fn augment(&self, mut right: u32, partners: &mut [u32]) {
        while right != NONE {
            let left = self.from[right as usize];
            partners[right as usize] = left;
            right = std::mem::replace(&mut partners[left as usize], right);
        }
    }
}
