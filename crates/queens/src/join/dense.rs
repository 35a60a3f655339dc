//! The dense join: test every pair, and count the partners a byte at a time.
//!
//! Each column set of the index owns a byte lane, and stacks its placements there eight to a layer. Adding up the
//! bit counts over a group of queries and over the layers then gives a row of the table, with no horizontal sums.

use super::{Block, PairTables, Queries};
use crate::lattice::{Lattice, Packing, Placements};
use crate::simd::{Bits, Simd};

/// Column sets that lie side by side in a layer.
pub(crate) const LANES: usize = 32;
/// Blocks matched in one pass over the queries.
const WIDTH: usize = 2;
const LAYERS_PER_BLOCK: usize = 2;
/// A byte counts at most 8 partners a query, and 31 × 8 is below 256.
const QUERIES_PER_BYTE: usize = 31;

struct Pass {
    blocks: [Block; WIDTH],
    /// The table's lane at which each layer begins.
    first_lanes: [[usize; LAYERS_PER_BLOCK]; WIDTH],
}

pub(crate) struct Index {
    passes: Vec<Pass>,
    /// The table's lane for each column set.
    pub lanes: Vec<u16>,
}

impl Index {
    pub fn new(lattice: &Lattice, placements: &Placements) -> Self {
        // Groups of like size share a layer, so that little of it is padding.
        let mut order: Vec<usize> = (0..placements.groups()).collect();
        order.sort_by_key(|&group| std::cmp::Reverse(placements.group(group).len()));
        let mut lanes = vec![0; order.len()];
        order.iter().enumerate().for_each(|(lane, &group)| lanes[group] = lane as u16);

        let layers: Vec<(usize, usize)> = (0..order.len())
            .step_by(LANES)
            .flat_map(|lane| (0..placements.group(order[lane]).len()).step_by(8).map(move |depth| (lane, depth)))
            .collect();
        let block = |layers: &[(usize, usize)]| {
            let bytes = layers.iter().enumerate().flat_map(|(layer, &(first_lane, depth))| {
                let groups = order[first_lane..].iter().take(LANES);
                groups.enumerate().map(move |(lane, &group)| (layer * LANES + lane, group, depth))
            });
            Block::new(bytes.flat_map(|(byte, group, depth)| {
                let keys = placements.group(group).iter().skip(depth).take(8);
                keys.enumerate().map(move |(bit, &key)| (8 * byte + bit, lattice.diagonals_of(key)))
            }))
        };
        let pass = |layers: &[(usize, usize)]| {
            let mut pass = Pass { blocks: [Block::EMPTY; WIDTH], first_lanes: Default::default() };
            for (w, layers) in layers.chunks(LAYERS_PER_BLOCK).enumerate() {
                pass.blocks[w] = block(layers);
                pass.first_lanes[w].iter_mut().zip(layers).for_each(|(first, layer)| *first = layer.0);
            }
            pass
        };
        Self { passes: layers.chunks(WIDTH * LAYERS_PER_BLOCK).map(pass).collect(), lanes }
    }
}

pub(crate) struct Join(PairTables<WIDTH>);

impl Join {
    pub fn new() -> Self {
        Self(PairTables::new())
    }

    /// Adds the number of compatible pairs to each cell of `table`, whose rows are `stride` cells apart.
    pub fn tabulate<S: Simd>(&mut self, simd: S, index: &Index, queries: &Queries, table: &mut [u32], stride: usize) {
        for pass in &index.passes {
            simd.enable(
                #[inline(always)]
                || self.0.fill(simd, &pass.blocks, queries.lattice, Packing::Tight),
            );
            match queries.lattice.queens() {
                0..=2 => self.add_pass::<S, 1>(simd, pass, queries, table, stride),
                3..=4 => self.add_pass::<S, 2>(simd, pass, queries, table, stride),
                5..=6 => self.add_pass::<S, 3>(simd, pass, queries, table, stride),
                _ => unreachable!("more queens take the sparse join"),
            }
        }
    }

    fn add_pass<S: Simd, const LOOKUPS: usize>(
        &self,
        simd: S,
        pass: &Pass,
        queries: &Queries,
        table: &mut [u32],
        stride: usize,
    ) {
        simd.enable(
            #[inline(always)]
            || {
                for (group, row) in queries.groups.clone().zip(table.chunks_exact_mut(stride)) {
                    for queries in queries.placements.group(group).chunks(QUERIES_PER_BYTE) {
                        let mut sums = [simd.load(&Bits::ZERO); WIDTH];
                        for query in queries {
                            for (w, sum) in sums.iter_mut().enumerate() {
                                *sum = simd.add_bit_counts(*sum, self.0.partners::<S, LOOKUPS>(simd, query, w));
                            }
                        }
                        for (sum, first_lanes) in sums.into_iter().zip(pass.first_lanes) {
                            let bytes = simd.store(sum).0;
                            for (layer, first) in bytes.as_chunks::<LANES>().0.iter().zip(first_lanes) {
                                for (cell, &count) in row[first..first + LANES].iter_mut().zip(layer) {
                                    *cell += u32::from(count);
                                }
                            }
                        }
                    }
                }
            },
        );
    }
}
