//! Runs any [`Tree`]: estimates its size, and shares the subtrees among the threads.

use std::collections::VecDeque;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use num_traits::{ToPrimitive, Zero};

use super::Tree;
use super::erased::{AnyTree, Stack, Visit, erase};
use super::solutions::Solutions;
use super::starts::{Subtree, symmetric_starts};
use super::subtrees::{Frontier, Subtrees};
use crate::counts::{self, Counts};
use crate::engines::Offer;
use crate::graph::Graph;
use crate::progress::Meter;
use crate::run::scattered;
use crate::{Engine, Error, Run};

/// Subtrees for the threads to share.
const TASKS: usize = 4096;
/// A tree that branches this little is not worth splitting further.
const MAX_EXPANSIONS_A_SUBTREE: usize = 16;
/// This many finished subtrees are a better sample than the estimate was.
const TELLING_SUBTREES: u64 = 100;
/// A count's first slice, in nodes. It is short, since one node of the widest tree can take milliseconds.
const FIRST_SLICE_NODES: u32 = 16;
/// The nodes between looks at the clock, in a search for one solution.
const NODES_A_LOOK: u32 = 256;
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

pub(super) struct Driver<'a> {
    pub tree: Box<dyn AnyTree>,
    engine: Engine,
    pub graph: &'a Graph,
    window: (u32, u32),
    /// Whether only the solutions with vertex 0 are searched.
    is_anchored: bool,
    starts: Vec<Subtree>,
    estimate: OnceLock<TreeSize>,
    /// Once this run has stopped, a sample is cut short and estimates an endless search.
    set_up_under: Run,
}

impl<'a> Driver<'a> {
    /// Declines if the run's limits are reached while it sets up.
    pub fn boxed(
        tree: impl Tree,
        engine: Engine,
        graph: &'a Graph,
        window: (u32, u32),
        run: &Run,
    ) -> Offer<Box<dyn Search + 'a>> {
        Ok(Box::new(Self::new(erase(tree), engine, graph, window, run)?))
    }

    fn new(tree: Box<dyn AnyTree>, engine: Engine, graph: &'a Graph, window: (u32, u32), run: &Run) -> Offer<Self> {
        let is_anchored = graph.is_transitive && graph.len() > 0;
        let starts =
            symmetric_starts(&*tree, graph, is_anchored, run).map_err(|limit| engine.declines(limit.to_string()))?;
        Ok(Self {
            tree,
            engine,
            graph,
            window,
            is_anchored,
            starts,
            estimate: OnceLock::new(),
            set_up_under: run.clone(),
        })
    }

    /// A stack that may count solutions without visiting them.
    pub fn counting_stack(&self) -> Box<dyn Stack + '_> {
        self.tree.stack(self.no_solutions(), true)
    }

    /// A stack on which every solution is a node.
    fn visiting_stack(&self) -> Box<dyn Stack + '_> {
        self.tree.stack(self.no_solutions(), false)
    }

    fn no_solutions(&self) -> Solutions {
        Solutions::new(self.graph.total_weight(), self.window.1)
    }

    /// Expands the top of the tree into about `target` subtrees. `reached` is shown each one that was expanded.
    fn split(
        &self,
        target: usize,
        stack: &mut dyn Stack,
        run: &Run,
        reached: &mut dyn FnMut(&Subtree, &mut Solutions),
    ) -> Result<Vec<Subtree>, Error> {
        let mut subtrees = VecDeque::from(self.starts.clone());
        for _ in 0..MAX_EXPANSIONS_A_SUBTREE * target {
            run.check()?;
            if subtrees.len() >= target + self.starts.len() {
                break;
            }
            let Some(parent) = subtrees.pop_front() else { break };
            stack.push(&parent.node);
            stack.expand(1);
            while let Some(node) = stack.pop() {
                let vertex = self.tree.trace(&node).last_vertex;
                subtrees.push_back(parent.child(node, vertex.into()));
            }
            reached(&parent, stack.solutions());
        }
        Ok(subtrees.into())
    }

    /// About `target` subtrees, and the counts of the solutions above them.
    pub fn split_to_count(&self, target: usize, run: &Run) -> Result<(Vec<Subtree>, Counts), Error> {
        let mut above = Counts::new();
        let subtrees = self.split(target, &mut *self.counting_stack(), run, &mut |subtree, solutions| {
            solutions.collect(subtree.images, &mut above);
        })?;
        Ok((subtrees, above))
    }

    fn task_target(&self, run: &Run) -> usize {
        if self.estimate().seconds < 1e-3 { 1 } else { TASKS.max(64 * run.threads()) }
    }

    /// Adds the solutions of a subtree and its images to `counts`.
    pub fn count_subtree(
        subtree: &Subtree,
        stack: &mut dyn Stack,
        counts: &mut Counts,
        meter: &Meter,
    ) -> Result<(), Error> {
        stack.push(&subtree.node);
        let mut nodes = FIRST_SLICE_NODES;
        while stack.len() > 0 {
            let started = Instant::now();
            meter.add(stack.expand(nodes).into());
            meter.run.check()?;
            nodes = if started.elapsed() < SLICE { nodes.saturating_mul(2) } else { nodes / 2 + 1 };
        }
        stack.solutions().collect(subtree.images, counts);
        Ok(())
    }

    /// Searches a subtree until it ends, or this thread or another has put a solution in `found`.
    fn find_in(
        &self,
        subtree: &Subtree,
        stack: &mut dyn Stack,
        found: &OnceLock<Vec<u32>>,
        meter: &Meter,
    ) -> Result<(), Error> {
        let mut path = subtree.path.clone();
        let mut nodes = 0;
        stack.push(&subtree.node);
        while found.get().is_none()
            && let Some(Visit { trace, is_solution }) = stack.visit()
        {
            if trace.depth > 0 {
                path.truncate(usize::from(trace.depth) - 1);
                path.push(trace.last_vertex.into());
            }
            if is_solution && self.is_in_window(trace.size) {
                found.get_or_init(|| path.clone());
            }
            nodes = (nodes + 1) % NODES_A_LOOK;
            if nodes == 0 {
                meter.add(NODES_A_LOOK.into());
                meter.run.check()?;
            }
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

    fn is_in_window(&self, size: u32) -> bool {
        (self.window.0..=self.window.1).contains(&size)
    }
}

impl Search for Driver<'_> {
    fn engine(&self) -> Engine {
        self.engine
    }

    /// Goes down the tree a level at a time, keeping a random beam of nodes that stand for the whole level. Unlike
    /// Knuth's single path, a beam survives the dead ends of a tight problem.
    fn sample(&self, beam: usize, random: &mut fastrand::Rng) -> TreeSize {
        let mut stack = self.counting_stack();
        let mut weight = 1.0;
        let mut estimate = TreeSize { nodes: 0.0, seconds: 0.0, solutions: 0.0 };
        for start in &self.starts {
            stack.push(&start.node);
        }
        // Each node's place in the stack, and its images.
        let mut level: Vec<(usize, u32)> = self.starts.iter().map(|start| start.images).enumerate().collect();
        let mut next = Vec::new();
        let most = (self.window.1 as usize).min(self.graph.total_weight());
        // The cap keeps an interrupted measurement from deciding the plan.
        let longest_node = 2e-8 * (self.graph.len() * self.tree.node_bytes().div_ceil(32)) as f64;
        while !level.is_empty() {
            if self.set_up_under.check().is_err() {
                return TreeSize { nodes: f64::INFINITY, seconds: f64::INFINITY, solutions: f64::INFINITY };
            }
            stack.start_level();
            let kept = level.len().min(beam);
            for i in 0..kept {
                let other = random.usize(i..level.len());
                level.swap(i, other);
            }
            weight *= level.len() as f64 / kept as f64;
            level[..kept].sort_unstable_by_key(|node| node.1);
            for alike in level[..kept].chunk_by(|a, b| a.1 == b.1) {
                let images = alike[0].1;
                let first_child = stack.len();
                let started = Instant::now();
                for &(place, _) in alike {
                    stack.expand_parent(place);
                }
                estimate.seconds += weight * started.elapsed().as_secs_f64().min(longest_node * alike.len() as f64);
                next.extend((first_child..stack.len()).map(|place| (place, images)));
                let mut counts = Counts::new();
                stack.solutions().collect(images, &mut counts);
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
        let target = self.task_target(run);
        let (subtrees, mut counts) = self.split_to_count(target, run)?;
        let meter = Meter::new(run, self.engine, self.estimate().nodes);
        let alone = run.on_one_thread();
        let run = if target == 1 { &alone } else { run };
        let total = subtrees.len() as u64;
        let finished = AtomicU64::new(0);
        let parts = run.share(
            total,
            || (self.counting_stack(), Counts::new()),
            |(stack, counts), number| {
                let subtree = &subtrees[scattered(number, total) as usize];
                Self::count_subtree(subtree, &mut **stack, counts, &meter)?;
                let finished = finished.fetch_add(1, Relaxed) + 1;
                if finished > TELLING_SUBTREES {
                    meter.revise(|done| done * total as f64 / finished as f64);
                }
                Ok(())
            },
        )?;
        for (_, part) in parts {
            for (size, count) in part.into_iter().enumerate() {
                counts::add_at(&mut counts, size, count);
            }
        }
        self.unanchor(counts)
    }

    fn find(&self, run: &Run) -> Result<Option<Vec<u32>>, Error> {
        if self.empty_is_solution() {
            return Ok(Some(Vec::new()));
        }
        let found = OnceLock::new();
        let subtrees =
            self.split(self.task_target(run), &mut *self.visiting_stack(), run, &mut |subtree, solutions| {
                let size = self.tree.trace(&subtree.node).size;
                if solutions.take_any(size) && self.is_in_window(size) {
                    found.get_or_init(|| subtree.path.clone());
                }
            })?;
        let meter = Meter::new(run, self.engine, self.estimate().nodes);
        run.share(
            subtrees.len() as u64,
            || self.visiting_stack(),
            |stack, number| self.find_in(&subtrees[number as usize], &mut **stack, &found, &meter),
        )?;
        Ok(found.into_inner())
    }
}
