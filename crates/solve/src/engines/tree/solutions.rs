//! The solutions that one thread of a search has found, in machine words until they are collected.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::counts::{self, Counts};

/// A node may report, in bulk, the solutions with up to this many pieces more than it has.
const BULK_LEVELS: usize = 2;

pub(super) struct Solutions {
    /// By size. One node adds less than 2³², so overflow would take 2⁹⁶ nodes.
    tally: Vec<u128>,
    /// Solutions to which any subset of some further vertices may be added, by size and the number of those vertices.
    extensible: FxHashMap<(u32, usize), u128>,
    /// The most pieces that an extended solution may have.
    most: u32,
}

impl Solutions {
    pub fn new(total_weight: usize, most: u32) -> Self {
        Self { tally: vec![0; total_weight + BULK_LEVELS + 1], extensible: FxHashMap::default(), most }
    }

    #[inline(always)]
    pub fn add(&mut self, size: u32, solutions: usize) {
        self.tally[size as usize] += solutions as u128;
    }

    pub fn add_with_any_of(&mut self, size: u32, vertices: usize) {
        *self.extensible.entry((size, vertices)).or_default() += 1;
    }

    /// Forgets the solutions of this size, and returns whether there were any.
    #[inline]
    pub fn take_any(&mut self, size: u32) -> bool {
        std::mem::take(&mut self.tally[size as usize]) > 0
    }

    /// Moves all into `counts`, where each stands for `images` of them.
    pub fn collect(&mut self, images: u32, counts: &mut Counts) {
        for (size, found) in self.tally.iter_mut().enumerate() {
            if *found > 0 {
                counts::add_at(counts, size, BigUint::from(std::mem::take(found)) * images);
            }
        }
        for ((size, vertices), found) in self.extensible.drain() {
            let room = (self.most - size) as usize;
            // Each term is the first times a binomial coefficient.
            let mut term = BigUint::from(found) * images;
            for added in 0..=vertices.min(room) {
                counts::add_at(counts, size as usize + added, term.clone());
                term = term * (vertices - added) / (added + 1);
            }
        }
    }
}
