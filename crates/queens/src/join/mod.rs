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
    sparse: sparse::Join,
    /// The dense join's counts, before they are multiplied.
    counts: Vec<u32>,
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
        let own_stride = dense::clear_table(&mut joins.counts, stride, queries.groups.len());
        joins.dense.tabulate(simd, self, queries, &mut joins.counts, own_stride, monitor)?;
        let mut total = 0;
        for (column, cells) in joins.counts.chunks_exact(own_stride).take(stride).enumerate() {
            let products = cells.iter().zip(factors.chunks_exact(stride));
            total += products.map(|(&cell, row)| u128::from(u64::from(cell) * u64::from(row[column]))).sum::<u128>();
        }
        Ok(total)
    }
}
