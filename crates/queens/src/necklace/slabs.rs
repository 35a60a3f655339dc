//! The indexes and the queries of a shape, in parts that bound the memory.

use std::ops::Range;

use super::columns::Layout;
use super::shape::Shape;
use crate::join::{Index, Queries};
use crate::lattice::{Lattice, Set};
use crate::lists::{self, Cache, ListName};
use crate::{Monitor, Stopped};

/// A colour keeps this much of its indexes, for later chains.
const KEPT_BYTES: usize = if cfg!(test) { 1 << 14 } else { 48 << 20 };
/// The index's rows start at this line, which leaves room for the queries' rows above them.
const INDEX_LINE: i32 = 16;

fn union(sets: &[Set]) -> Set {
    sets.iter().fold(0, |all, set| all | set)
}

/// For each rectangle of a layout, an index of the same rows over some of its column sets.
pub(super) struct Slabs<const BUNDLE: usize> {
    rows: Set,
    /// The place of each index's first column set.
    pub first: [usize; 2],
    pub indexes: [Index<BUNDLE>; 2],
}

impl<const BUNDLE: usize> Slabs<BUNDLE> {
    /// Where the next slabs begin.
    pub fn end(&self) -> [usize; 2] {
        [0, 1].map(|number| self.first[number] + self.indexes[number].column_sets())
    }

    /// Shows `join` each band of a shape's queries, with the number of its rectangle and its column sets.
    pub fn for_each_band(
        &self,
        layout: &Layout,
        shape: Shape,
        cache: &Cache,
        monitor: &dyn Monitor,
        mut join: impl FnMut(usize, Range<usize>, &Queries) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        assert_eq!(shape.index_rows, self.rows, "the chains are in step");
        for (number, rectangle) in layout.rectangles.iter().enumerate() {
            if self.indexes[number].column_sets() == 0 {
                continue;
            }
            let sets = &rectangle.query_sets;
            let first_line = (INDEX_LINE + shape.query_offset) as usize;
            let lattice = Lattice::unbounded(0, layout.query_parity, shape.query_rows, first_line, union(sets));
            // On an even board both colours may ask for one list. Their ranks agree, so it is in the same order.
            let name = ListName { column_parity: layout.query_parity, rows: shape.query_rows, columns: number };
            for band in cache.bands(name, &lattice, sets, 0..rectangle.queries_needed, monitor) {
                let (query_sets, queries) = band?;
                join(number, query_sets, &queries)?;
            }
        }
        Ok(())
    }
}

/// A colour's latest slabs.
#[derive(Default)]
pub(super) struct Shelf<const BUNDLE: usize>(Vec<Slabs<BUNDLE>>);

impl<const BUNDLE: usize> Shelf<BUNDLE> {
    fn bytes(&self) -> usize {
        self.0.iter().flat_map(|slabs| &slabs.indexes).map(Index::bytes).sum()
    }

    /// How many sets of rows it can keep, if each takes as much memory as it holds now.
    pub fn room(&self) -> usize {
        1 + KEPT_BYTES / self.bytes().max(1)
    }

    /// The slabs of these rows that begin at `first`, unless no column set is left.
    pub fn get(
        &mut self,
        layout: &Layout,
        rows: Set,
        first: [usize; 2],
        monitor: &dyn Monitor,
    ) -> Result<Option<&Slabs<BUNDLE>>, Stopped> {
        let sets = [0, 1].map(|number| &layout.rectangles[number].index_sets[first[number]..]);
        if sets.iter().all(|sets| sets.is_empty()) {
            return Ok(None);
        }
        if let Some(place) = self.0.iter().position(|slabs| (slabs.rows, slabs.first) == (rows, first)) {
            return Ok(Some(&self.0[place]));
        }
        while self.bytes() > KEPT_BYTES {
            self.0.remove(0);
        }

        let index = |sets: &[Set]| {
            let lattice = Lattice::unbounded(1, 1 - layout.query_parity, rows, INDEX_LINE as usize, union(sets));
            lists::index(&lattice, sets, lists::SLAB_PLACEMENTS / 2, monitor)
        };
        self.0.push(Slabs { rows, first, indexes: [index(sets[0])?, index(sets[1])?] });
        Ok(self.0.last())
    }
}
