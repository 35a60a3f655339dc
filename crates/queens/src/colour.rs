//! One colour's half of a family: indexes of its odd rows, and queries from its even rows.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::join::{Index, Queries};
use crate::lattice::{Lattice, Set};
use crate::lists::{self, Cache, ListName, SLAB_PLACEMENTS};
use crate::split::{Class, Split};
use crate::{Monitor, Stopped};

/// The most column sets in a slab. It is tiny in unit tests, so that a small board has several slabs.
const SLAB_COLUMN_SETS: usize = if cfg!(test) { 11 } else { 1 << 12 };
/// With more indexes than this in a slab, each gets fewer placements.
const FULL_INDEXES: usize = 4;

/// Indexes over one range of column sets, each for its own set of odd rows.
pub(crate) struct Slab<const BUNDLE: usize> {
    pub indexes: BTreeMap<Set, Index<BUNDLE>>,
    pub column_sets: Range<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Colour<'a> {
    pub split: &'a Split,
    pub class: &'a Class,
    pub cache: &'a Cache,
    pub monitor: &'a dyn Monitor,
    /// 0 for white, 1 for black. It is also the parity of the queries' columns.
    pub colour: usize,
}

impl Colour<'_> {
    /// The parity of the columns that the index is grouped by.
    pub fn index_parity(&self) -> usize {
        1 - self.colour
    }

    /// This colour's lines, given the white ones.
    fn own(&self, white: Set, parity: usize) -> Set {
        if self.colour == 0 { white } else { self.split.symmetry.complement(white, parity) }
    }

    pub fn lattice(&self, white_rows: Set, parity: usize) -> Lattice {
        Lattice::new(&self.split.board, parity, parity ^ self.colour, self.own(white_rows, parity))
    }

    /// Indexes as many of these column sets as a slab holds. The first set of odd rows settles how many that is.
    pub fn slab<const BUNDLE: usize>(
        &self,
        odd_rows: &BTreeSet<Set>,
        column_sets: Range<usize>,
    ) -> Result<Slab<BUNDLE>, Stopped> {
        let all_sets = &self.class.columns_of[self.colour][self.index_parity()];
        let mut sets = &all_sets[column_sets.start..][..column_sets.len().min(SLAB_COLUMN_SETS)];
        let mut most = SLAB_PLACEMENTS / odd_rows.len().div_ceil(FULL_INDEXES);
        let mut indexes = BTreeMap::new();
        for &rows in odd_rows {
            let index = lists::index(&self.lattice(rows, 1), sets, most, self.monitor)?;
            sets = &sets[..index.column_sets()];
            most = usize::MAX;
            indexes.insert(rows, index);
        }
        Ok(Slab { indexes, column_sets: column_sets.start..column_sets.start + sets.len() })
    }

    /// The queries on `lattice`, which has these even rows, band by band, each with the column sets that it covers.
    pub fn bands<'a>(
        &'a self,
        lattice: &'a Lattice,
        even_rows: Set,
        column_sets: Range<usize>,
    ) -> impl Iterator<Item = Result<(Range<usize>, Queries<'a>), Stopped>> {
        let name = ListName { column_parity: self.colour, rows: even_rows, columns: 0 };
        self.cache.bands(name, lattice, &self.class.columns_of[self.colour][self.colour], column_sets, self.monitor)
    }
}
