//! The one form that the general engines take: choose vertices, no two in conflict, so as to satisfy each group.
//!
//! A vertex is a piece on a free square or, when a symmetry must fix the placement, a whole orbit of them. Given
//! pieces are not in the graph: they have already removed vertices and reduced demands.

mod build;
mod contract;
mod lists;

use std::borrow::Cow;

use ferz_model::{Placed, Placement};
pub(crate) use lists::Lists;

use crate::{Error, Run};

/// What even the smallest graph takes, with its lists.
const BYTES_A_PART: f64 = 500.0;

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
        let (mut is_taken, mut cliques) = (vec![false; self.len()], Vec::new());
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
            clique.iter().for_each(|&member| is_taken[member as usize] = true);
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
        order.iter().zip(0..).for_each(|(&vertex, number)| place[vertex] = number);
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
            group.members.iter_mut().for_each(|member| member.0 = place[member.0 as usize]);
            group.members.sort_unstable();
            shuffled.groups.push(group);
        }
        Ok(shuffled)
    }

    /// The parts that share no conflict and no group.
    pub fn components(&self, run: &Run) -> Result<Cow<'_, [Graph]>, Error> {
        let mut sets = Sets::new(self.len());
        for vertex in 0..self.len() {
            run.check_at(vertex)?;
            self.neighbours(vertex).for_each(|other| sets.join(vertex, other));
        }
        for (step, group) in self.groups.iter().enumerate() {
            run.check_at(step)?;
            group.vertices().for_each(|vertex| sets.join(vertex, group.members[0].0 as usize));
        }
        let (part_of, parts) = sets.numbered();
        if parts == 1 {
            return Ok(Cow::Borrowed(std::slice::from_ref(self)));
        }
        run.afford(parts as f64 * BYTES_A_PART, "the list of the board's unrelated parts")?;
        let vertices = Lists::gather(parts, (0..self.len()).map(|vertex| (part_of[vertex], vertex)));
        let mut local = vec![0; self.len()];
        vertices.iter().for_each(|part| part.iter().zip(0..).for_each(|(&vertex, number)| local[vertex] = number));
        let part = |vertices: &[usize]| Graph {
            pieces: vertices.iter().map(|&vertex| self.pieces[vertex].iter().copied()).collect(),
            conflicts: vertices.iter().map(|&vertex| self.neighbours(vertex).map(|other| local[other])).collect(),
            symmetries: (self.symmetries.iter())
                .filter(|image| vertices.iter().all(|&vertex| part_of[image[vertex] as usize] == part_of[vertex]))
                .map(|image| vertices.iter().map(|&vertex| local[image[vertex] as usize]).collect())
                .collect(),
            ..Graph::default()
        };
        let mut graphs = Vec::with_capacity(parts);
        for vertices in vertices.iter() {
            run.check()?;
            graphs.push(part(vertices));
        }
        for (step, mut group) in self.groups.iter().cloned().enumerate() {
            run.check_at(step)?;
            let part = part_of[group.members[0].0 as usize];
            group.members.iter_mut().for_each(|member| member.0 = local[member.0 as usize]);
            graphs[part].groups.push(group);
        }
        Ok(Cow::Owned(graphs))
    }
}

/// Disjoint sets, by union and find.
pub(crate) struct Sets(Vec<usize>);

impl Sets {
    pub fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// The set of each item, numbered in order of first appearance, and how many sets there are.
    pub fn numbered(mut self) -> (Vec<usize>, usize) {
        let (mut numbers, mut count) = (Vec::with_capacity(self.0.len()), 0);
        for item in 0..self.0.len() {
            let root = self.root(item);
            numbers.push(if root == item { count } else { numbers[root] });
            count += usize::from(root == item);
        }
        (numbers, count)
    }
}
