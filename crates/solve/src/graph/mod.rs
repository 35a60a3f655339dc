//! The one form that the general engines take: choose vertices, no two in conflict, so as to satisfy each group.
//!
//! A vertex is a piece on a free square or, when a symmetry must fix the placement, a whole orbit of them. Given
//! pieces are not in the graph: they have already removed vertices and reduced demands.

mod build;
mod components;
mod contract;
mod lists;
mod sets;

use ferz_model::{Placed, Placement};
pub(crate) use lists::Lists;
pub(crate) use sets::Sets;

use crate::{Error, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Demand {
    /// At least one member: a square to dominate.
    Cover,
    Exactly(u32),
}

impl Demand {
    pub fn least(self) -> u32 {
        if let Self::Exactly(number) = self { number } else { 1 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Group {
    /// Vertices in order, each with the number of times that it counts.
    pub members: Vec<(u32, u32)>,
    pub demand: Demand,
    /// The other groups imply it, so an engine may use it or not.
    pub is_redundant: bool,
}

impl Group {
    /// Counts each vertex as often as it is listed.
    pub fn new(mut vertices: Vec<u32>, demand: Demand) -> Self {
        vertices.sort_unstable();
        let times = |run: &[u32]| if demand == Demand::Cover { 1 } else { run.len() as u32 };
        Self {
            members: vertices.chunk_by(|a, b| a == b).map(|run| (run[0], times(run))).collect(),
            demand,
            is_redundant: false,
        }
    }

    pub fn vertices(&self) -> impl Iterator<Item = usize> + Clone {
        self.members.iter().map(|member| member.0 as usize)
    }

    /// What all its members together count for.
    pub fn capacity(&self) -> u32 {
        self.members.iter().map(|&(_, times)| times).sum()
    }

    /// Whether it needs exactly one member, and any would do.
    pub fn holds_one(&self) -> bool {
        self.demand == Demand::Exactly(1) && self.members.iter().all(|&(_, times)| times == 1)
    }

    /// Gives each member a new number. The caller keeps them in order.
    fn renumber(&mut self, number_of: &[u32]) {
        for (vertex, _) in &mut self.members {
            *vertex = number_of[*vertex as usize];
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Graph {
    /// Each vertex's pieces. Vertices are in the reading order of their first piece.
    pub pieces: Lists<Placed>,
    /// Each vertex's neighbours, in order.
    pub conflicts: Lists<u32>,
    pub groups: Vec<Group>,
    /// A group of permutations of the vertices, less the identity, that map solutions to solutions.
    pub symmetries: Vec<Vec<u32>>,
    /// Whether all vertices are alike, as on a bare torus. The symmetries then fix vertex 0.
    pub is_transitive: bool,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    pub fn weight(&self, vertex: usize) -> usize {
        self.pieces[vertex].len()
    }

    pub fn weight_of(&self, vertices: &[u32]) -> usize {
        vertices.iter().map(|&vertex| self.weight(vertex as usize)).sum()
    }

    pub fn total_weight(&self) -> usize {
        self.pieces.items().len()
    }

    pub fn has_unit_weights(&self) -> bool {
        (0..self.len()).all(|vertex| self.weight(vertex) == 1)
    }

    pub fn has_covers(&self) -> bool {
        self.groups.iter().any(|group| group.demand == Demand::Cover)
    }

    pub fn only_covers(&self) -> bool {
        self.groups.iter().all(|group| group.demand == Demand::Cover)
    }

    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> + Clone {
        self.conflicts[vertex].iter().map(|&neighbour| neighbour as usize)
    }

    pub fn in_conflict(&self, a: usize, b: usize) -> bool {
        self.conflicts[a].binary_search(&(b as u32)).is_ok()
    }

    pub fn is_clique(&self, vertices: impl Iterator<Item = usize> + Clone) -> bool {
        vertices.clone().all(|a| vertices.clone().take_while(|&b| b != a).all(|b| self.in_conflict(a, b)))
    }

    /// For each vertex, its groups and the number of times that it counts in each.
    pub fn memberships(&self) -> Lists<(u32, u32)> {
        let pairs = self.groups.iter().zip(0..).flat_map(|(group, number)| {
            group.members.iter().map(move |&(vertex, times)| (vertex as usize, (number, times)))
        });
        Lists::gather(self.len(), pairs)
    }

    pub fn placement(&self, vertices: &[u32]) -> Placement {
        vertices.iter().flat_map(|&vertex| self.pieces[vertex as usize].iter().copied()).collect()
    }

    /// Splits the vertices into cliques, greedily in this order.
    pub fn greedy_cliques(&self, order: impl IntoIterator<Item = usize>) -> Vec<Vec<u32>> {
        let mut is_taken = vec![false; self.len()];
        let mut cliques = Vec::new();
        for first in order {
            if is_taken[first] {
                continue;
            }
            let mut clique = vec![first as u32];
            for other in self.neighbours(first).filter(|&other| !is_taken[other]) {
                if clique[1..].iter().all(|&member| self.in_conflict(other, member as usize)) {
                    clique.push(other as u32);
                }
            }
            for &member in &clique {
                is_taken[member as usize] = true;
            }
            cliques.push(clique);
        }
        cliques
    }

    /// No solution is heavier than this.
    pub fn weight_bound(&self) -> usize {
        let heaviest = |clique: &Vec<u32>| clique.iter().map(|&vertex| self.weight(vertex as usize)).max().unwrap_or(0);
        self.greedy_cliques(0..self.len()).iter().map(heaviest).sum()
    }

    /// The same graph with its vertices in a random order, so that a search meets another solution first.
    pub fn shuffled(self, seed: u64, run: &Run) -> Result<Self, Error> {
        let mut order: Vec<usize> = (0..self.len()).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        let mut place = vec![0; self.len()];
        for (&vertex, number) in order.iter().zip(0..) {
            place[vertex] = number;
        }
        let mut shuffled = Self::default();
        for (step, &vertex) in order.iter().enumerate() {
            run.check_at(step)?;
            let mut neighbours: Vec<u32> = self.neighbours(vertex).map(|other| place[other]).collect();
            neighbours.sort_unstable();
            shuffled.conflicts.push(neighbours);
            shuffled.pieces.push(self.pieces[vertex].iter().copied());
        }
        for (step, mut group) in self.groups.into_iter().enumerate() {
            run.check_at(step)?;
            group.renumber(&place);
            group.members.sort_unstable();
            shuffled.groups.push(group);
        }
        Ok(shuffled)
    }
}
