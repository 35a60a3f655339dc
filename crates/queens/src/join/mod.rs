//! Finds the pairs of placements, one from each lattice of a colour, that share no diagonal.
//!
//! One list is indexed as bitmaps: for each diagonal, a bit for each placement that leaves it free. The partners of a
//! query from the other list are the AND of its diagonals' bitmaps. The [`index`] is a tree, so most queries skip most
//! of it. Where partners are common the [`dense`] join counts the bits; where they are rare the [`sparse`] join picks
//! them out one by one.

pub(crate) mod dense;
mod descent;
mod index;
pub(crate) mod sparse;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use index::Index;

use crate::lattice::{Lattice, Placements};
use crate::simd::Simd;
use crate::table::Table;
use crate::{Monitor, Stopped};

/// Some groups of placements, to be matched against an index.
pub(crate) struct Queries<'a> {
    pub lattice: &'a Lattice,
    pub placements: Arc<Placements>,
    pub groups: Range<usize>,
}

/// The scratch memory of both joins.
#[derive(Default)]
pub(crate) struct Joins {
    pub dense: dense::Join,
    pub sparse: sparse::Join,
    /// The dense join's counts, before they are multiplied.
    counts: Table,
}

/// An index for either join.
pub(crate) trait Multiply {
    /// The sum, over compatible pairs, of their cell of `factors`, which has a row for each group of queries.
    fn multiply<S: Simd>(
        &self,
        simd: S,
        joins: &mut Joins,
        queries: &Queries,
        factors: &[u32],
        stride: usize,
        monitor: &dyn Monitor,
    ) -> Result<u128, Stopped>;
}

impl Multiply for sparse::Index {
    fn multiply<S: Simd>(
        &self,
        simd: S,
        joins: &mut Joins,
        queries: &Queries,
        factors: &[u32],
        stride: usize,
        monitor: &dyn Monitor,
    ) -> Result<u128, Stopped> {
        joins.sparse.sum_cells(simd, self, queries, factors, stride, monitor)
    }
}

impl Multiply for dense::Index {
    fn multiply<S: Simd>(
        &self,
        simd: S,
        joins: &mut Joins,
        queries: &Queries,
        factors: &[u32],
        stride: usize,
        monitor: &dyn Monitor,
    ) -> Result<u128, Stopped> {
        let own_stride = dense::clear_table(&mut joins.counts, self.column_sets(), queries.groups.len());
        joins.dense.tabulate(simd, self, queries, &mut joins.counts, own_stride, monitor)?;
        let mut total = 0;
        for (query, factors) in factors.chunks(stride).take(queries.groups.len()).enumerate() {
            let rows = joins.counts.chunks_exact(own_stride).take(self.column_sets());
            for (counts, &factor) in rows.zip(factors) {
                total += u128::from(u64::from(counts[query]) * u64::from(factor));
            }
        }
        Ok(total)
    }
}
