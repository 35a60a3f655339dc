//! Finds the pairs of placements, one from each lattice of a colour, that share no diagonal.
//!
//! One list is indexed as bitmaps: for each diagonal, a bit for each placement that leaves it free. The partners of a
//! query from the other list are the AND of its diagonals' bitmaps. Where partners are common the [`dense`] join counts
//! the bits. Where they are rare the [`sparse`] join skips most of the index and picks the bits out one by one.

pub(crate) mod dense;
pub(crate) mod sparse;

use std::ops::Range;
use std::sync::Arc;

use crate::bits;
use crate::lattice::{DIAGONALS, Key, Lattice, MAX_QUEENS, Packing, Placements};
use crate::simd::{Bits, Simd};

/// The bitmaps of up to 512 placements.
#[derive(Clone)]
struct Block {
    present: Bits,
    leaves_free: [Bits; DIAGONALS],
}

impl Block {
    const EMPTY: Self = Self { present: Bits::ZERO, leaves_free: [Bits::ZERO; DIAGONALS] };

    /// Indexes placements, each given as its bit's position and the diagonals that it uses.
    fn new(placements: impl Iterator<Item = (usize, u64)>) -> Self {
        let mut block = Self::EMPTY;
        for (position, diagonals) in placements {
            let (byte, bit) = (position / 8, 1 << (position % 8));
            block.present.0[byte] |= bit;
            bits(diagonals).for_each(|diagonal| block.leaves_free[diagonal].0[byte] |= bit);
        }
        for bitmap in &mut block.leaves_free {
            bitmap.0.iter_mut().zip(block.present.0).for_each(|(used, present)| *used ^= present);
        }
        block
    }
}

/// The partners in `W` blocks of each way to fill two rows, keyed by one byte of a query. This halves the loads.
struct PairTables<const W: usize>(Box<[[[Bits; W]; 256]; MAX_QUEENS / 2]>);

impl<const W: usize> PairTables<W> {
    fn new() -> Self {
        let tables = vec![[[Bits::ZERO; W]; 256]; MAX_QUEENS / 2];
        Self(tables.try_into().unwrap_or_else(|_| unreachable!("the length is the array's")))
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, blocks: &[Block; W], queries: &Lattice, packing: Packing) {
        let (width, radix) = (queries.width.min(16), packing.radix(queries));
        for (w, block) in blocks.iter().enumerate() {
            self.0[0][0][w] = block.present; // The one query of a lattice without queens.
            let mut safe = [[simd.load(&Bits::ZERO); 16]; 2];
            for queen in 0..queries.queens() {
                for (column, safe) in safe[queen % 2][..width].iter_mut().enumerate() {
                    let [up, down] = queries.diagonals(queen, column);
                    *safe = simd.and(simd.load(&block.leaves_free[up]), simd.load(&block.leaves_free[down]));
                }
                let table = &mut self.0[queen / 2];
                if queen % 2 == 1 {
                    for second in 0..width {
                        for first in 0..width {
                            table[(second * radix + first) % 256][w] =
                                simd.store(simd.and(safe[0][first], safe[1][second]));
                        }
                    }
                } else if queen + 1 == queries.queens() {
                    for only in 0..width {
                        table[only][w] = simd.store(safe[0][only]);
                    }
                }
            }
        }
    }

    /// The partners of one query in the `w`-th block.
    #[inline(always)]
    fn partners<S: Simd, const LOOKUPS: usize>(&self, simd: S, query: &Key, w: usize) -> S::Vector {
        let bytes = query.to_le_bytes();
        let mut partners = simd.load(&self.0[0][usize::from(bytes[0])][w]);
        for (table, &byte) in self.0[1..LOOKUPS].iter().zip(&bytes[1..]) {
            partners = simd.and(partners, simd.load(&table[usize::from(byte)][w]));
        }
        partners
    }
}

/// Some groups of placements, to be matched against an index. Each group is a row of the table of results.
pub(crate) struct Queries<'a> {
    pub lattice: &'a Lattice,
    pub placements: Arc<Placements>,
    pub groups: Range<usize>,
}
