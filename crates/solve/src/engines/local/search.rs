//! Good placements by local search. It proves nothing, but spares the exact engines the search for a placement.

use ferz_model::Goal;

use crate::Run;
use crate::graph::{Graph, Lists};

/// A small graph has only so many placements worth trying.
pub(crate) fn most_useful_effort(graph: &Graph) -> u64 {
    (graph.len() as u64 + 8).saturating_pow(4)
}

/// The best solution found within about `effort` operations, or the first that reaches `target`.
/// For the most pieces the graph's groups are ignored; for the fewest they must all be covers.
pub(crate) fn search(graph: &Graph, goal: Goal, target: usize, effort: u64, seed: u64, run: &Run) -> Option<Vec<u32>> {
    let (random, effort) = (fastrand::Rng::with_seed(seed), effort.min(most_useful_effort(graph)));
    match goal {
        Goal::Max => Some(pack(graph, target, effort, random, run)),
        Goal::Min => CoverSwaps::new(graph, random).shrink(target, effort, run),
    }
}

/// Tabu search: add a vertex with as few chosen neighbours as possible, and drop those.
fn pack(graph: &Graph, target: usize, effort: u64, mut random: fastrand::Rng, run: &Run) -> Vec<u32> {
    let len = graph.len();
    let (mut is_chosen, mut blockers, mut barred_until) = (vec![false; len], vec![0u32; len], vec![0u64; len]);
    let (mut size, mut best) = (0, Vec::new());
    for step in 1..effort / (len as u64 + 20) {
        if best.len() >= target.min(len) || step % 256 == 0 && run.check().is_err() {
            break;
        }
        let start = random.usize(..len);
        let mut candidates = (start..len)
            .chain(0..start)
            .filter(|&vertex| !is_chosen[vertex] && (barred_until[vertex] < step || blockers[vertex] == 0));
        let Some(vertex) = (if random.u32(..200) == 0 {
            candidates.next()
        } else {
            candidates.min_by_key(|&vertex| blockers[vertex])
        }) else {
            continue;
        };
        for other in graph.neighbours(vertex) {
            blockers[other] += 1;
            if std::mem::take(&mut is_chosen[other]) {
                graph.neighbours(other).for_each(|freed| blockers[freed] -= 1);
                (barred_until[other], size) = (step + random.u64(3..12), size - 1);
            }
        }
        (is_chosen[vertex], size) = (true, size + 1);
        if size > best.len() {
            best = (0..len as u32).filter(|&vertex| is_chosen[vertex as usize]).collect();
        }
    }
    best
}

/// Keeps one piece fewer than the best cover, and swaps pieces. A square weighs more the longer it stays uncovered.
struct CoverSwaps<'a> {
    graph: &'a Graph,
    memberships: Lists<(u32, u32)>,
    random: fastrand::Rng,
    chosen: Vec<u32>,
    is_chosen: Vec<bool>,
    last_moved: Vec<u64>,
    coverers: Vec<u32>,
    weights: Vec<u64>,
    /// Every uncovered group, and some that have been covered since.
    suspects: Vec<usize>,
    work: u64,
}

impl<'a> CoverSwaps<'a> {
    fn new(graph: &'a Graph, random: fastrand::Rng) -> Self {
        let (vertices, groups) = (graph.len(), graph.groups.len());
        Self {
            graph,
            memberships: graph.memberships(),
            random,
            chosen: Vec::new(),
            is_chosen: vec![false; vertices],
            last_moved: vec![0; vertices],
            coverers: vec![0; groups],
            weights: vec![1; groups],
            suspects: Vec::new(),
            work: 0,
        }
    }

    /// The weight of a vertex's groups that have exactly so many coverers.
    fn weight_at(&self, vertex: usize, coverers: u32) -> u64 {
        self.memberships[vertex]
            .iter()
            .map(|&(group, _)| self.weights[group as usize] * u64::from(self.coverers[group as usize] == coverers))
            .sum()
    }

    fn add(&mut self, vertex: usize) {
        self.chosen.push(vertex as u32);
        (self.is_chosen[vertex], self.last_moved[vertex]) = (true, self.work);
        self.memberships[vertex].iter().for_each(|&(group, _)| self.coverers[group as usize] += 1);
    }

    fn remove(&mut self, vertex: usize) {
        self.chosen.retain(|&other| other as usize != vertex);
        (self.is_chosen[vertex], self.last_moved[vertex]) = (false, self.work);
        for &(group, _) in &self.memberships[vertex] {
            self.coverers[group as usize] -= 1;
            if self.coverers[group as usize] == 0 {
                self.suspects.push(group as usize);
            }
        }
    }

    /// Covers the groups in order, each with the vertex that gains most. Fails if conflicts leave one bare.
    fn fill_greedily(&mut self, run: &Run) {
        for (number, group) in self.graph.groups.iter().enumerate() {
            if self.coverers[number] == 0 {
                let allowed = group
                    .vertices()
                    .filter(|&vertex| self.graph.neighbours(vertex).all(|other| !self.is_chosen[other]));
                // Out of time, any cover is better than none.
                let glance = if run.check().is_ok() { usize::MAX } else { 1 };
                match allowed.take(glance).max_by_key(|&vertex| self.weight_at(vertex, 0)) {
                    Some(vertex) => self.add(vertex),
                    None => self.suspects.push(number),
                }
            }
        }
    }

    fn shrink(mut self, target: usize, effort: u64, run: &Run) -> Option<Vec<u32>> {
        self.fill_greedily(run);
        let graph = self.graph;
        let degree = (self.memberships.items().len() / graph.len().max(1)) as u64 + 1;
        let (mut best, mut just_added): (Option<Vec<u32>>, _) = (None, None);
        loop {
            self.suspects.retain(|&group| self.coverers[group] == 0);
            self.suspects.sort_unstable();
            self.suspects.dedup();
            if self.suspects.is_empty() && best.as_ref().is_none_or(|best| self.chosen.len() < best.len()) {
                best = Some(self.chosen.clone());
            }
            let best_len = best.as_ref().map_or(usize::MAX, Vec::len);
            self.work += (self.chosen.len() as u64 + degree) * degree;
            if best.is_some() && best_len <= target || self.work > effort || run.check().is_err() {
                return best;
            }
            self.suspects.iter().for_each(|&group| self.weights[group] += 1);
            let mut just_removed = None;
            while self.chosen.len() + 1 >= best_len {
                let movable = self
                    .chosen
                    .iter()
                    .map(|&vertex| vertex as usize)
                    .filter(|&vertex| Some(vertex) != just_added || self.chosen.len() == 1);
                just_removed = movable.min_by_key(|&vertex| (self.weight_at(vertex, 1), self.last_moved[vertex]));
                let Some(vertex) = just_removed else { return best };
                self.remove(vertex);
            }
            let Some(&group) = self.random.choice(&self.suspects) else { continue };
            let score = |vertex: usize| {
                let lost: u64 = graph
                    .neighbours(vertex)
                    .filter(|&other| self.is_chosen[other])
                    .map(|other| self.weight_at(other, 1))
                    .sum();
                (
                    Some(vertex) != just_removed,
                    self.weight_at(vertex, 0) as i64 - lost as i64,
                    std::cmp::Reverse(self.last_moved[vertex]),
                )
            };
            just_added = graph.groups[group]
                .vertices()
                .filter(|&vertex| !self.is_chosen[vertex])
                .max_by_key(|&vertex| score(vertex));
            if let Some(vertex) = just_added {
                for other in graph.neighbours(vertex) {
                    if self.is_chosen[other] {
                        self.remove(other);
                    }
                }
                self.add(vertex);
            }
        }
    }
}
