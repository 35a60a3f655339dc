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
        let mut partners = vec![NONE; edges.len()];
        // Pairing in reading order, with the nearest partner ahead, makes a regular pattern with few gaps.
        let mut by_degree: Vec<usize> = (0..edges.len()).collect();
        if left.last().is_some_and(|&last| last + 1 == left.len()) {
            by_degree.sort_by_key(|&vertex| edges[vertex].len());
        }
        for (step, vertex) in by_degree.into_iter().enumerate() {
            run.check_at(step)?;
            if let Some(&other) =
                edges[vertex].iter().find(|&&other| partners[vertex] == NONE && partners[other as usize] == NONE)
            {
                (partners[vertex], partners[other as usize]) = (other, vertex as u32);
            }
        }
        loop {
            run.check()?;
            // For a right vertex, the left one that reached it; for a left vertex, the root of its tree.
            let (mut from, mut is_spent) = (vec![NONE; edges.len()], vec![false; edges.len()]);
            let mut queue: Vec<usize> = left.iter().copied().filter(|&vertex| partners[vertex] == NONE).collect();
            queue.iter().for_each(|&root| from[root] = root as u32);
            let (mut next, mut has_grown) = (0, false);
            while let Some(&vertex) = queue.get(next) {
                run.check_at(next)?;
                next += 1;
                let root = from[vertex];
                for right in edges[vertex].iter().map(|&right| right as usize) {
                    if is_spent[root as usize] || from[right] != NONE {
                        continue;
                    }
                    from[right] = vertex as u32;
                    if partners[right] != NONE {
                        from[partners[right] as usize] = root;
                        queue.push(partners[right] as usize);
                        continue;
                    }
                    let mut end = right as u32;
                    while end != NONE {
                        let left = from[end as usize];
                        partners[end as usize] = left;
                        end = std::mem::replace(&mut partners[left as usize], end);
                    }
                    (is_spent[root as usize], has_grown) = (true, true);
                }
            }
            if !has_grown {
                return Ok(Self { partners, is_reached: from.iter().map(|&from| from != NONE).collect() });
            }
        }
    }

    pub fn partner(&self, vertex: usize) -> Option<usize> {
        Some(self.partners[vertex] as usize).filter(|&partner| partner != NONE as usize)
    }
}
