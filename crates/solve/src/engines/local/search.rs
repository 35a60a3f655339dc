//! Good placements by local search. It proves nothing, but spares the exact engines the search for a placement.

use ferz_model::Goal;

use crate::Run;
use crate::graph::{Graph, Lists};

/// A step of the tabu search costs a look at each vertex, and about this many operations more.
const STEP_OVERHEAD: u64 = 20;
const STEPS_A_CHECK: u64 = 256;
/// One step in this many takes any vertex, however much that drops, to leave a rut.
const STEPS_A_JOLT: u32 = 200;
/// The steps for which a dropped vertex may not return. They vary, so that the search does not cycle.
const TENURE: std::ops::Range<u64> = 3..12;

/// A small graph has only so many placements worth trying.
pub(crate) fn most_useful_effort(graph: &Graph) -> u64 {
    (graph.len() as u64 + 8).saturating_pow(4)
}

/// The best solution found within about `effort` operations, or the first that reaches `target`.
/// For the most pieces the graph's groups are ignored; for the fewest they must all be covers.
pub(crate) fn search(graph: &Graph, goal: Goal, target: usize, effort: u64, seed: u64, run: &Run) -> Option<Vec<u32>> {
    let random = fastrand::Rng::with_seed(seed);
    let effort = effort.min(most_useful_effort(graph));
    match goal {
        Goal::Max => Some(pack(graph, target, effort, random, run)),
        Goal::Min => CoverSwaps::new(graph, random).shrink(target, effort, run),
    }
}

/// Tabu search: add a vertex with as few chosen neighbours as possible, and drop those.
fn pack(graph: &Graph, target: usize, effort: u64, mut random: fastrand::Rng, run: &Run) -> Vec<u32> {
    let len = graph.len();
    let mut is_chosen = vec![false; len];
    let mut blockers = vec![0u32; len];
    let mut barred_until = vec![0u64; len];
    let mut size = 0;
    let mut best = Vec::new();
    for step in 1..effort / (len as u64 + STEP_OVERHEAD) {
        if best.len() >= target.min(len) || step % STEPS_A_CHECK == 0 && run.check().is_err() {
            break;
        }
        let start = random.usize(..len);
        let mut candidates = (start..len)
            .chain(0..start)
            .filter(|&vertex| !is_chosen[vertex] && (barred_until[vertex] < step || blockers[vertex] == 0));
        let is_jolt = random.u32(..STEPS_A_JOLT) == 0;
        let pick = if is_jolt { candidates.next() } else { candidates.min_by_key(|&vertex| blockers[vertex]) };
        let Some(vertex) = pick else { continue };
        for other in graph.neighbours(vertex) {
            blockers[other] += 1;
            if std::mem::take(&mut is_chosen[other]) {
                for freed in graph.neighbours(other) {
                    blockers[freed] -= 1;
                }
                barred_until[other] = step + random.u64(TENURE);
                size -= 1;
            }
        }
        is_chosen[vertex] = true;
        size += 1;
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
    /// The work that had been done when each vertex was last added or removed.
    last_moved: Vec<u64>,
    /// The chosen vertices in each group.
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

    /// The weight that adding the vertex would cover.
    fn gain(&self, vertex: usize) -> u64 {
        self.weight_at(vertex, 0)
    }

    /// The weight that removing the vertex would uncover.
    fn loss(&self, vertex: usize) -> u64 {
        self.weight_at(vertex, 1)
    }

    fn add(&mut self, vertex: usize) {
        self.chosen.push(vertex as u32);
        self.is_chosen[vertex] = true;
        self.last_moved[vertex] = self.work;
        for &(group, _) in &self.memberships[vertex] {
            self.coverers[group as usize] += 1;
        }
    }

    fn remove(&mut self, vertex: usize) {
        self.chosen.retain(|&other| other as usize != vertex);
        self.is_chosen[vertex] = false;
        self.last_moved[vertex] = self.work;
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
                match allowed.take(glance).max_by_key(|&vertex| self.gain(vertex)) {
                    Some(vertex) => self.add(vertex),
                    None => self.suspects.push(number),
                }
            }
        }
    }

    /// The chosen vertex that is needed least, or of those the one that has stood longest.
    fn weakest(&self, just_added: Option<usize>) -> Option<usize> {
        let chosen = self.chosen.iter().map(|&vertex| vertex as usize);
        let movable = chosen.filter(|&vertex| Some(vertex) != just_added || self.chosen.len() == 1);
        movable.min_by_key(|&vertex| (self.loss(vertex), self.last_moved[vertex]))
    }

    /// The vertex of a group that gains most, after the loss of the chosen ones that it conflicts with.
    fn strongest(&self, group: usize, just_removed: Option<usize>) -> Option<usize> {
        let candidates = self.graph.groups[group].vertices().filter(|&vertex| !self.is_chosen[vertex]);
        candidates.max_by_key(|&vertex| {
            let displaced = self.graph.neighbours(vertex).filter(|&other| self.is_chosen[other]);
            let lost: u64 = displaced.map(|other| self.loss(other)).sum();
            let net_gain = self.gain(vertex) as i64 - lost as i64;
            (Some(vertex) != just_removed, net_gain, std::cmp::Reverse(self.last_moved[vertex]))
        })
    }

    /// Adds a vertex in place of those that it conflicts with.
    fn force_in(&mut self, vertex: usize) {
        for other in self.graph.neighbours(vertex) {
            if self.is_chosen[other] {
                self.remove(other);
            }
        }
        self.add(vertex);
    }

    /// Leaves just the uncovered groups, once each.
    fn sift_suspects(&mut self) {
        self.suspects.retain(|&group| self.coverers[group] == 0);
        self.suspects.sort_unstable();
        self.suspects.dedup();
    }

    fn shrink(mut self, target: usize, effort: u64, run: &Run) -> Option<Vec<u32>> {
        self.fill_greedily(run);
        let degree = (self.memberships.items().len() / self.graph.len().max(1)) as u64 + 1;
        let mut best: Option<Vec<u32>> = None;
        let mut just_added = None;
        loop {
            self.sift_suspects();
            if self.suspects.is_empty() && best.as_ref().is_none_or(|best| self.chosen.len() < best.len()) {
                best = Some(self.chosen.clone());
            }
            let best_len = best.as_ref().map_or(usize::MAX, Vec::len);
            self.work += (self.chosen.len() as u64 + degree) * degree;
            let is_on_target = best.is_some() && best_len <= target;
            if is_on_target || self.work > effort || run.check().is_err() {
                return best;
            }
            for &group in &self.suspects {
                self.weights[group] += 1;
            }
            let mut just_removed = None;
            while self.chosen.len() + 1 >= best_len {
                just_removed = self.weakest(just_added);
                let Some(vertex) = just_removed else { return best };
                self.remove(vertex);
            }
            let Some(&group) = self.random.choice(&self.suspects) else { continue };
            just_added = self.strongest(group, just_removed);
            if let Some(vertex) = just_added {
                self.force_in(vertex);
            }
        }
    }
}
