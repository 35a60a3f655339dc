//! Runs any [`Tree`]: takes out the symmetry, estimates the size, and shares the subtrees among the threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use multiversion::multiversion;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::subtrees::{Frontier, Subtrees};
use super::{Output, Tree};
use crate::counts::{self, Counts};
use crate::engines::Offer;
use crate::graph::Graph;
use crate::progress::Meter;
use crate::run::scattered;
use crate::{Engine, Error, Run};

/// Subtrees for the threads to share.
const TASKS: usize = 4096;
/// The starting nodes are kept, and copied to be sampled or split.
const COPIES_OF_STARTS: usize = 3;
/// The time between looks at the clock and the progress bar.
const SLICE: Duration = Duration::from_millis(5);

/// The size of a whole search, judged from a random sample of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TreeSize {
    pub nodes: f64,
    /// On one core.
    pub seconds: f64,
    pub solutions: f64,
}

/// A tree of any type, ready to run.
pub(crate) trait Search: Sync {
    fn engine(&self) -> Engine;
    fn estimate(&self) -> TreeSize;
    /// One random estimate, from a beam of so many nodes.
    fn sample(&self, beam: usize, random: &mut fastrand::Rng) -> TreeSize;
    fn subtrees(&self, run: &Run) -> Result<Box<dyn Subtrees + '_>, Error>;
    fn count(&self, run: &Run) -> Result<Counts, Error>;
    fn find(&self, run: &Run) -> Result<Option<Vec<u32>>, Error>;
}

/// A subtree, which stands for `images` of them.
#[derive(Clone)]
pub(super) struct Subtree<N> {
    pub node: N,
    pub images: u32,
    pub path: Vec<u32>,
}

pub(super) struct Driver<'a, T: Tree> {
    pub tree: T,
    engine: Engine,
    pub graph: &'a Graph,
    window: (u32, u32),
    /// Whether only the solutions with vertex 0 are searched.
    is_anchored: bool,
    starts: Vec<Subtree<T::Node>>,
    estimate: OnceLock<TreeSize>,
    /// Once this run has stopped, a sample is cut short and estimates an endless search.
    set_up_under: Run,
}

/// A plain x86-64 build has no instruction to count bits, so this is compiled twice and chosen at run time.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn expand_next<T: Tree>(tree: &T, out: &mut Output<T::Node>, limit: u32) -> u32 {
    for done in 0..limit {
        let Some(node) = out.children.pop() else { return done };
        tree.expand(node, out);
    }
    limit
}

impl<'a, T: Tree + 'a> Driver<'a, T> {
    /// Declines if the run's limits are reached while it sets up.
    pub fn boxed(
        tree: T,
        engine: Engine,
        graph: &'a Graph,
        window: (u32, u32),
        run: &Run,
    ) -> Offer<Box<dyn Search + 'a>> {
        let is_anchored = graph.is_transitive && graph.len() > 0;
        let mut driver = Self {
            tree,
            engine,
            graph,
            window,
            is_anchored,
            starts: Vec::new(),
            estimate: OnceLock::new(),
            set_up_under: run.clone(),
        };
        driver.starts = driver.symmetric_starts(run).map_err(|limit| engine.declines(limit.to_string()))?;
        Ok(Box::new(driver))
    }

    fn then(&self, task: &Subtree<T::Node>, vertex: usize) -> Option<Subtree<T::Node>> {
        let node = self.tree.choose(&task.node, vertex)?;
        Some(Subtree { node, images: task.images, path: [&task.path[..], &[vertex as u32]].concat() })
    }

    /// Every solution has a first orbit that it uses. Of the ways to use that orbit, only one of each class is kept.
    fn symmetric_starts(&self, run: &Run) -> Result<Vec<Subtree<T::Node>>, Error> {
        let (graph, root) = (self.graph, Subtree { node: self.tree.root(), images: 1, path: Vec::new() });
        let Some(mut rest) = (if self.is_anchored { self.then(&root, 0) } else { Some(root) }) else {
            return Ok(Vec::new());
        };
        let mut vertices: Vec<usize> =
            (usize::from(self.is_anchored)..graph.len()).filter(|_| !graph.symmetries.is_empty()).collect();
        if graph.has_covers() {
            let memberships = graph.memberships();
            vertices.sort_by_key(|&vertex| std::cmp::Reverse(memberships[vertex].len()));
        }
        let image = |set: &[usize], permutation: &[u32]| {
            let mut image: Vec<usize> = set.iter().map(|&vertex| permutation[vertex] as usize).collect();
            image.sort_unstable();
            image
        };
        let mut starts = Vec::new();
        for vertex in vertices {
            let mut orbit: Vec<usize> =
                graph.symmetries.iter().map(|permutation| permutation[vertex] as usize).chain([vertex]).collect();
            orbit.sort_unstable();
            orbit.dedup();
            if orbit[0] != vertex {
                continue;
            }
            run.check()?;
            run.afford(
                (COPIES_OF_STARTS * starts.len() * size_of::<Subtree<T::Node>>()) as f64,
                "the top of the search",
            )?;
            let mut subsets = vec![rest.clone()];
            for &member in &orbit {
                let with_member: Vec<_> = subsets.iter().filter_map(|task| self.then(task, member)).collect();
                subsets.iter_mut().for_each(|task| self.tree.exclude(&mut task.node, member));
                subsets.extend(with_member);
            }
            let chosen_before = rest.path.len();
            rest = subsets.remove(0);
            for task in subsets {
                let subset: Vec<usize> = task.path[chosen_before..].iter().map(|&vertex| vertex as usize).collect();
                let mut images: Vec<_> = graph
                    .symmetries
                    .iter()
                    .map(|permutation| image(&subset, permutation))
                    .chain([subset.clone()])
                    .collect();
                images.sort_unstable();
                images.dedup();
                if images[0] == subset {
                    starts.push(Subtree { images: images.len() as u32, ..task });
                }
            }
        }
        starts.push(rest);
        Ok(starts)
    }

    pub fn output(&self, counts_in_bulk: bool) -> Output<T::Node> {
        Output {
            children: Vec::new(),
            counts_in_bulk,
            tally: vec![0; self.graph.total_weight() + 3],
            extensible: Default::default(),
            scratch: Vec::new(),
        }
    }

    /// Moves `out`'s solutions into `counts`.
    pub fn collect(&self, out: &mut Output<T::Node>, images: u32, counts: &mut Counts) {
        for (size, found) in out.tally.iter_mut().enumerate().filter(|(_, found)| **found > 0) {
            counts::add_at(counts, size, BigUint::from(std::mem::take(found)) * images);
        }
        for ((size, vertices), found) in out.extensible.drain() {
            let mut term = BigUint::from(found) * images;
            for added in 0..=vertices.min((self.window.1 - size) as usize) {
                counts::add_at(counts, size as usize + added, term.clone());
                term = term * (vertices - added) / (added + 1);
            }
        }
    }

    /// Expands the top of the tree into about `target` subtrees. `reached` is shown each task that was expanded.
    pub fn split(
        &self,
        target: usize,
        out: &mut Output<T::Node>,
        run: &Run,
        mut reached: impl FnMut(&Subtree<T::Node>, &mut Output<T::Node>),
    ) -> Result<Vec<Subtree<T::Node>>, Error> {
        let mut tasks = std::collections::VecDeque::from(self.starts.clone());
        for _ in 0..16 * target {
            run.check()?;
            let has_enough = tasks.len() >= target + self.starts.len();
            let Some(task) = tasks.pop_front_if(|_| !has_enough) else { break };
            out.children.push(task.node);
            expand_next(&self.tree, out, 1);
            let child = |node| Subtree {
                node,
                images: task.images,
                path: [&task.path[..], &[T::trace(&node).last_vertex.into()]].concat(),
            };
            tasks.extend(out.children.drain(..).rev().map(child));
            reached(&task, out);
        }
        Ok(tasks.into())
    }

    fn task_target(&self, run: &Run) -> usize {
        if self.estimate().seconds < 1e-3 { 1 } else { TASKS.max(64 * run.threads()) }
    }

    /// Expands every node under those in `out`.
    pub fn exhaust(&self, out: &mut Output<T::Node>, meter: &Meter) -> Result<(), Error> {
        let mut nodes = 16;
        while !out.children.is_empty() {
            let started = Instant::now();
            meter.add(expand_next(&self.tree, out, nodes).into());
            meter.run.check()?;
            nodes = if started.elapsed() < SLICE { nodes.saturating_mul(2) } else { nodes / 2 + 1 };
        }
        Ok(())
    }

    /// On a transitive graph each solution of size k is found from k of its n shifts.
    pub fn unanchor(&self, mut counts: Counts) -> Result<Counts, Error> {
        if !self.is_anchored {
            return Ok(counts);
        }
        for (size, count) in counts.iter_mut().enumerate().skip(self.window.0.max(1) as usize) {
            *count *= self.graph.len();
            if !(&*count % size).is_zero() {
                return Err(Error::Internal(format!("the shifts of {size} pieces do not divide evenly")));
            }
            *count /= size;
        }
        counts::add_at(&mut counts, 0, u8::from(self.empty_is_solution()).into());
        Ok(counts)
    }

    fn empty_is_solution(&self) -> bool {
        self.window.0 == 0 && self.graph.groups.iter().all(|group| group.demand.least() == 0)
    }

    /// Whether the node just expanded was a solution within the window.
    fn take_solution(&self, out: &mut Output<T::Node>, node: &T::Node) -> bool {
        let size = T::trace(node).size;
        std::mem::take(&mut out.tally[size as usize]) > 0 && (self.window.0..=self.window.1).contains(&size)
    }
}

impl<'a, T: Tree + 'a> Search for Driver<'a, T> {
    fn engine(&self) -> Engine {
        self.engine
    }

    /// Goes down the tree a level at a time, keeping a random beam of nodes that stand for the whole level. Unlike
    /// Knuth's single path, a beam survives the dead ends of a tight problem.
    fn sample(&self, beam: usize, random: &mut fastrand::Rng) -> TreeSize {
        let (mut out, mut weight) = (self.output(true), 1.0);
        let mut estimate = TreeSize { nodes: 0.0, seconds: 0.0, solutions: 0.0 };
        let mut level: Vec<(T::Node, u32)> = self.starts.iter().map(|task| (task.node, task.images)).collect();
        let (mut next, most) = (Vec::new(), (self.window.1 as usize).min(self.graph.total_weight()));
        // The cap keeps an interrupted measurement from deciding the plan.
        let longest_node = 2e-8 * (self.graph.len() * size_of::<T::Node>().div_ceil(32)) as f64;
        while !level.is_empty() {
            if self.set_up_under.check().is_err() {
                return TreeSize { nodes: f64::INFINITY, seconds: f64::INFINITY, solutions: f64::INFINITY };
            }
            let kept = level.len().min(beam);
            for i in 0..kept {
                let other = random.usize(i..level.len());
                level.swap(i, other);
            }
            weight *= level.len() as f64 / kept as f64;
            level[..kept].sort_unstable_by_key(|node| node.1);
            for alike in level[..kept].chunk_by(|a, b| a.1 == b.1) {
                let (started, images) = (Instant::now(), alike[0].1);
                for &(node, _) in alike {
                    out.children.push(node);
                    expand_next(&self.tree, &mut out, 1);
                }
                estimate.seconds += weight * started.elapsed().as_secs_f64().min(longest_node * alike.len() as f64);
                next.extend(out.children.drain(..).map(|child| (child, images)));
                let mut counts = Counts::new();
                self.collect(&mut out, images, &mut counts);
                for (size, count) in counts.iter().enumerate().take(most + 1).skip(self.window.0 as usize) {
                    let shifts = if self.is_anchored { self.graph.len() as f64 / size.max(1) as f64 } else { 1.0 };
                    estimate.solutions += weight * shifts * count.to_f64().unwrap_or(f64::INFINITY);
                }
            }
            estimate.nodes += weight * kept as f64;
            level.clear();
            std::mem::swap(&mut level, &mut next);
        }
        estimate
    }

    fn subtrees(&self, run: &Run) -> Result<Box<dyn Subtrees + '_>, Error> {
        Ok(Box::new(Frontier::new(self, run)?))
    }

    fn estimate(&self) -> TreeSize {
        *self.estimate.get_or_init(|| {
            let (mut random, started) = (fastrand::Rng::with_seed(0), Instant::now());
            let (mut estimate, mut beam) = (self.sample(1, &mut random), 1);
            // Small searches are not worth much estimating.
            while started.elapsed() < 4 * SLICE
                && self.set_up_under.check().is_ok()
                && (beam < 64 || started.elapsed().as_secs_f64() < estimate.seconds / 200.0)
            {
                beam *= 4;
                estimate = self.sample(beam, &mut random);
            }
            estimate
        })
    }

    fn count(&self, run: &Run) -> Result<Counts, Error> {
        let mut counts = Counts::new();
        let tasks = self.split(self.task_target(run), &mut self.output(true), run, |task, out| {
            self.collect(out, task.images, &mut counts)
        })?;
        let (meter, finished) = (Meter::new(run, self.engine, self.estimate().nodes), AtomicU64::new(0));
        let alone = run.on_one_thread();
        let run = if self.task_target(run) == 1 { &alone } else { run };
        let total = tasks.len() as u64;
        let parts = run.share(
            total,
            || (self.output(true), Counts::new()),
            |(out, counts), number| {
                let task = &tasks[scattered(number, total) as usize];
                out.children.push(task.node);
                self.exhaust(out, &meter)?;
                self.collect(out, task.images, counts);
                // Once enough subtrees are done, they are a better sample than the estimate was.
                let finished = finished.fetch_add(1, Relaxed) + 1;
                if finished > 100 {
                    meter.revise(|done| done * total as f64 / finished as f64);
                }
                Ok(())
            },
        )?;
        parts
            .into_iter()
            .flat_map(|part| part.1.into_iter().enumerate())
            .for_each(|(size, count)| counts::add_at(&mut counts, size, count));
        self.unanchor(counts)
    }

    fn find(&self, run: &Run) -> Result<Option<Vec<u32>>, Error> {
        if self.empty_is_solution() {
            return Ok(Some(Vec::new()));
        }
        let found = OnceLock::new();
        let tasks = self.split(self.task_target(run), &mut self.output(false), run, |task, out| {
            if self.take_solution(out, &task.node) {
                found.get_or_init(|| task.path.clone());
            }
        })?;
        let meter = Meter::new(run, self.engine, self.estimate().nodes);
        run.share(
            tasks.len() as u64,
            || self.output(false),
            |out, number| {
                let (Subtree { node, path, .. }, mut nodes) = (&tasks[number as usize], 0u32);
                let mut path = path.clone();
                out.children.push(*node);
                while let Some(&node) = out.children.last().filter(|_| found.get().is_none()) {
                    let trace = T::trace(&node);
                    if trace.depth > 0 {
                        path.truncate(usize::from(trace.depth) - 1);
                        path.push(trace.last_vertex.into());
                    }
                    expand_next(&self.tree, out, 1);
                    if self.take_solution(out, &node) {
                        found.get_or_init(|| path.clone());
                    }
                    nodes = (nodes + 1) % 256;
                    if nodes == 0 {
                        meter.add(256.0);
                        run.check()?;
                    }
                }
                Ok(())
            },
        )?;
        Ok(found.into_inner())
    }
}
