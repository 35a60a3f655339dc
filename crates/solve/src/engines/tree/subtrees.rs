//! A search cut into a fixed list of subtrees, for jobs. Stored jobs depend on the cut, and carry its checksum.

use super::driver::Driver;
use super::starts::Subtree;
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

pub(super) struct Frontier<'a> {
    driver: &'a Driver<'a>,
    subtrees: Vec<Subtree>,
    /// The solutions above the cut.
    above: Counts,
}

impl<'a> Frontier<'a> {
    pub fn new(driver: &'a Driver<'a>, run: &Run) -> Result<Self, Error> {
        let (subtrees, above) = driver.split_to_count(SUBTREES, run)?;
        Ok(Self { driver, subtrees, above })
    }
}

impl Subtrees for Frontier<'_> {
    fn len(&self) -> usize {
        self.subtrees.len()
    }

    fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for subtree in &self.subtrees {
            // The complement is no vertex, so it also marks the end of the path.
            for word in subtree.path.iter().chain([&!subtree.images]) {
                hasher.update(&word.to_le_bytes());
            }
        }
        hasher.finalize()
    }

    fn count(&self, subtree: usize, meter: &Meter) -> Result<Counts, Error> {
        let mut counts = Counts::new();
        Driver::count_subtree(&self.subtrees[subtree], &mut *self.driver.counting_stack(), &mut counts, meter)?;
        Ok(counts)
    }

    fn assumptions(&self, subtree: usize) -> (Vec<u32>, Vec<u32>, u32) {
        let Subtree { node, images, path } = &self.subtrees[subtree];
        let is_closed =
            |vertex: &u32| !path.contains(vertex) && self.driver.tree.choose(node, *vertex as usize).is_none();
        let closed = (0..self.driver.graph.len() as u32).filter(is_closed).collect();
        (path.clone(), closed, *images)
    }

    fn finish(&self, mut sum: Counts) -> Result<Counts, Error> {
        counts::add(&mut sum, self.above.iter().cloned());
        self.driver.unanchor(sum)
    }
}
