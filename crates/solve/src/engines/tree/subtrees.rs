//! A search cut into a fixed list of subtrees, for jobs. Stored jobs depend on the cut, and carry its checksum.

use super::Tree;
use super::driver::{Driver, Subtree};
use crate::counts::{self, Counts};
use crate::progress::Meter;
use crate::{Error, Run};

const SUBTREES: usize = 16_384;

pub(crate) trait Subtrees: Sync {
    fn len(&self) -> usize;
    fn checksum(&self) -> u32;
    fn count(&self, subtree: usize, meter: &Meter) -> Result<Counts, Error>;
    /// The vertices that a subtree has chosen, those that it has closed, and the subtrees that it stands for.
    fn assumptions(&self, subtree: usize) -> (Vec<u32>, Vec<u32>, u32);
    /// The counts of the whole search, from the sum over its subtrees.
    fn finish(&self, sum: Counts) -> Result<Counts, Error>;
}

pub(super) struct Frontier<'a, T: Tree> {
    driver: &'a Driver<'a, T>,
    tasks: Vec<Subtree<T::Node>>,
    /// The solutions above the cut.
    above: Counts,
}

impl<'a, T: Tree> Frontier<'a, T> {
    pub fn new(driver: &'a Driver<'a, T>, run: &Run) -> Result<Self, Error> {
        let mut above = Counts::new();
        let tasks = driver
            .split(SUBTREES, &mut driver.output(true), run, |task, out| driver.collect(out, task.images, &mut above))?;
        Ok(Self { driver, tasks, above })
    }
}

impl<T: Tree> Subtrees for Frontier<'_, T> {
    fn len(&self) -> usize {
        self.tasks.len()
    }

    fn checksum(&self) -> u32 {
        let words = self.tasks.iter().flat_map(|task| task.path.iter().copied().chain([!task.images]));
        crc32fast::hash(&words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
    }

    fn count(&self, subtree: usize, meter: &Meter) -> Result<Counts, Error> {
        let (task, mut out, mut counts) = (&self.tasks[subtree], self.driver.output(true), Counts::new());
        out.children.push(task.node);
        self.driver.exhaust(&mut out, meter)?;
        self.driver.collect(&mut out, task.images, &mut counts);
        Ok(counts)
    }

    fn assumptions(&self, subtree: usize) -> (Vec<u32>, Vec<u32>, u32) {
        let Subtree { node, images, path } = &self.tasks[subtree];
        let is_closed =
            |vertex: &u32| !path.contains(vertex) && self.driver.tree.choose(node, *vertex as usize).is_none();
        (path.clone(), (0..self.driver.graph.len() as u32).filter(is_closed).collect(), *images)
    }

    fn finish(&self, mut sum: Counts) -> Result<Counts, Error> {
        self.above.iter().enumerate().for_each(|(size, count)| counts::add_at(&mut sum, size, count.clone()));
        self.driver.unanchor(sum)
    }
}
