//! The dense join: count the partners a byte at a time, without visiting them.
//!
//! Each byte of a block holds placements of one group. Its bit counts, added up over a group of queries, belong to one
//! cell of the table.

use super::Queries;
use super::descent::{Descent, Matcher, PairTables};
use crate::lattice::{GROUP_SHIFT, Key};
use crate::simd::{Bits, Simd};
use crate::table::Table;
use crate::{Monitor, Stopped};

/// The placements in a byte.
pub(crate) const BUNDLE: usize = 8;
pub(crate) type Index = super::Index<BUNDLE>;

/// Groups of queries whose counts go to the table together.
const TILE: usize = 64;
/// The side of the squares that a tile is transposed in. Cells are added so many at a time.
const SQUARE: usize = 16;
/// A byte counts at most 8 partners a query, and 31 × 8 is below 255.
const QUERIES_PER_BYTE: usize = 31;

/// Counts are added a whole square at a time, so a table needs this many cells past its last.
pub(crate) const OVERHANG: usize = SQUARE;

/// The distance between a table's rows: an odd number of cache lines, so that a column spreads over all the cache's sets.
pub(crate) fn stride(columns: usize) -> usize {
    columns.next_multiple_of(SQUARE) | SQUARE
}

/// Clears a table, and returns the distance between its rows.
pub(crate) fn clear_table(table: &mut Table, rows: usize, columns: usize) -> usize {
    table.clear(rows * stride(columns) + OVERHANG);
    stride(columns)
}

pub(crate) struct Join {
    descent: Descent,
    tile: Box<[Bits; TILE]>,
}

impl Default for Join {
    fn default() -> Self {
        Self { descent: Descent::new(), tile: Box::new([Bits::ZERO; TILE]) }
    }
}

impl Join {
    /// Adds the number of compatible pairs to each cell of `table`. It has a row for each group of the index, `stride`
    /// cells apart, and a column for each group of queries.
    pub fn tabulate<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        queries: &Queries,
        table: &mut [u32],
        stride: usize,
        monitor: &dyn Monitor,
    ) -> Result<(), Stopped> {
        let (first_group, columns) = (queries.groups.start, queries.groups.len());
        let mut tally = Tally { tile: &mut self.tile, table, stride, first_group, columns };
        self.descent.run(simd, index, queries, &mut tally, monitor)
    }
}

struct Tally<'a> {
    /// For each of some groups of queries, its partners in each byte of the block.
    tile: &'a mut [Bits; TILE],
    table: &'a mut [u32],
    stride: usize,
    first_group: usize,
    columns: usize,
}

impl Matcher for Tally<'_> {
    fn match_block<S: Simd, const LOOKUPS: usize>(
        &mut self,
        simd: S,
        tables: &PairTables,
        groups: &[u16],
        mut queries: &[Key],
    ) {
        simd.enable(
            #[inline(always)]
            || {
                for first in (0..self.columns).step_by(TILE) {
                    let len = TILE.min(self.columns - first).next_multiple_of(SQUARE);
                    for row in 0..len {
                        let end = ((self.first_group + first + row + 1) as Key) << GROUP_SHIFT;
                        let mut sums = simd.load(&Bits::ZERO);
                        let mut rest = queries;
                        // Four at a time, since the test for the group's end costs as much as a query's look-ups.
                        while let Some((four, later)) = rest.split_first_chunk::<4>()
                            && four[3] < end
                        {
                            for query in four {
                                sums = simd.add_bit_counts(sums, tables.partners::<S, LOOKUPS>(simd, query));
                            }
                            rest = later;
                        }
                        while let Some((query, later)) = rest.split_first()
                            && *query < end
                        {
                            sums = simd.add_bit_counts(sums, tables.partners::<S, LOOKUPS>(simd, query));
                            rest = later;
                        }
                        self.tile[row] = simd.store(sums);
                        if simd.any_full_byte(sums) {
                            self.tile[row] = Bits::ZERO;
                            let group = &queries[..queries.len() - rest.len()];
                            self.recount::<S, LOOKUPS>(simd, tables, groups, group, first + row);
                        }
                        queries = rest;
                    }
                    self.add_tile(simd, groups, first, len);
                }
            },
        );
    }
}

impl Tally<'_> {
    /// Counts a group that may have overflowed a byte, in runs too short to do so.
    #[cold]
    fn recount<S: Simd, const LOOKUPS: usize>(
        &mut self,
        simd: S,
        tables: &PairTables,
        groups: &[u16],
        queries: &[Key],
        column: usize,
    ) {
        simd.enable(
            #[inline(always)]
            || {
                for run in queries.chunks(QUERIES_PER_BYTE) {
                    let mut sums = simd.load(&Bits::ZERO);
                    for query in run {
                        sums = simd.add_bit_counts(sums, tables.partners::<S, LOOKUPS>(simd, query));
                    }
                    for (&group, count) in groups.iter().zip(simd.store(sums).0) {
                        self.table[usize::from(group) * self.stride + column] += u32::from(count);
                    }
                }
            },
        );
    }

    /// Transposes the tile, so that each byte's counts lie side by side as its cells do.
    #[inline(always)]
    fn add_tile<S: Simd>(&mut self, simd: S, groups: &[u16], first: usize, len: usize) {
        let squares = &mut self.tile.as_chunks_mut::<SQUARE>().0[..len / SQUARE];
        for square in squares.iter_mut() {
            simd.transpose(square);
        }
        for (byte, &group) in groups.iter().enumerate().take(Bits::LEN / BUNDLE) {
            let cells = &mut self.table[usize::from(group) * self.stride + first..][..len];
            for (cells, square) in cells.as_chunks_mut::<SQUARE>().0.iter_mut().zip(&*squares) {
                let counts = square[byte % SQUARE].0.as_chunks::<SQUARE>().0[byte / SQUARE];
                *cells = std::array::from_fn(|i| cells[i] + u32::from(counts[i]));
            }
        }
    }
}
