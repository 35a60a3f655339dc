//! One colour's half of a shard: an index of its odd rows, and queries from its even rows.
//!
//! Slabs of the index and bands of the queries bound the memory, whatever the size of the board.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use crate::join::{Queries, dense, sparse};
use crate::lattice::{Lattice, Lister, Packing, Placements, Set};
use crate::split::{Shard, Split};
use crate::{Monitor, Stopped, carry_on};

/// A slab stops growing at this many placements or column sets.
const SLAB_PLACEMENTS: usize = 1 << 21;
const SLAB_COLUMN_SETS: usize = 1 << 12;
/// A band's rows of the table hold about this many cells, so that they stay in the second-level cache.
const BAND_CELLS: usize = 1 << 17;
/// A band has at most this many orderings of its columns; far fewer of them are placements.
const BAND_PERMUTATIONS: usize = 1 << 22;
/// Up to this many queens of one colour, partners are common enough for the dense join.
const DENSE_QUEENS: u32 = 10;

/// Bands of queries, shared by all threads.
pub(crate) struct Cache(Mutex<Shelves>);

impl Cache {
    pub fn new(bytes: usize) -> Self {
        Self(Mutex::new(Shelves { bands: HashMap::new(), bytes_left: bytes }))
    }
}

struct Shelves {
    /// By colour, even rows and first column set.
    bands: HashMap<(usize, Set, usize), Arc<Placements>>,
    bytes_left: usize,
}

pub(crate) enum Index {
    Dense(dense::Index),
    Sparse(sparse::Index),
}

/// An index over a range of column sets.
pub(crate) struct Slab {
    pub index: Index,
    pub column_sets: Range<usize>,
}

impl Slab {
    /// Where a column set lies in a row of the table.
    pub fn lane(&self, column_set: usize) -> usize {
        let group = column_set - self.column_sets.start;
        match &self.index {
            Index::Dense(index) => usize::from(index.lanes[group]),
            Index::Sparse(_) => group,
        }
    }

    /// The distance between rows of the table. The extra cache line keeps a column out of a single cache set.
    pub fn stride(&self) -> usize {
        self.column_sets.len().next_multiple_of(dense::LANES) + 16
    }
}

pub(crate) struct Colour<'a> {
    pub split: &'a Split,
    pub shard: &'a Shard<'a>,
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

    fn is_dense(&self) -> bool {
        self.own(self.shard.even_rows[0], 0).count_ones() + self.own(self.shard.odd_rows, 1).count_ones()
            <= DENSE_QUEENS
    }

    pub fn lattice(&self, white_rows: Set, parity: usize) -> Lattice {
        Lattice::new(&self.split.board, parity, parity ^ self.colour, self.own(white_rows, parity))
    }

    /// Indexes as many of these column sets as a slab holds.
    pub fn slab(&self, column_sets: Range<usize>) -> Result<Slab, Stopped> {
        let (lattice, parity) = (self.lattice(self.shard.odd_rows, 1), self.index_parity());
        let (mut lister, mut placements) = (Lister::new(&lattice, Packing::Nibbles), Placements::new());
        for &white in self.shard.class.columns[parity][column_sets.clone()].iter().take(SLAB_COLUMN_SETS) {
            carry_on(self.monitor)?;
            lister.push_group(self.own(white, parity), &mut placements);
            if placements.len() >= SLAB_PLACEMENTS {
                break;
            }
        }
        let index = if self.is_dense() {
            Index::Dense(dense::Index::new(&lattice, &placements))
        } else {
            Index::Sparse(sparse::Index::new(&lattice, &placements, self.monitor)?)
        };
        Ok(Slab { index, column_sets: column_sets.start..column_sets.start + placements.groups() })
    }

    /// The queries on `lattice`, which has these even rows, band by band, each with the column sets that it covers.
    pub fn bands<'a>(
        &'a self,
        lattice: &'a Lattice,
        even_rows: Set,
        column_sets: Range<usize>,
    ) -> impl Iterator<Item = Result<(Range<usize>, Queries<'a>), Stopped>> {
        let lanes = self.shard.class.columns[self.index_parity()].len().clamp(1, SLAB_COLUMN_SETS);
        let permutations: usize = (1..=lattice.queens()).product();
        let len = (BAND_CELLS / lanes).min(BAND_PERMUTATIONS / permutations).max(1);
        let mut lister = Lister::new(lattice, if self.is_dense() { Packing::Tight } else { Packing::Nibbles });
        (column_sets.start / len * len..column_sets.end).step_by(len).map(move |first| {
            let covered = first.max(column_sets.start)..column_sets.end.min(first + len);
            let placements = self.band(&mut lister, even_rows, first, len)?;
            Ok((covered.clone(), Queries { lattice, placements, groups: covered.start - first..covered.end - first }))
        })
    }

    fn band(&self, lister: &mut Lister, even_rows: Set, first: usize, len: usize) -> Result<Arc<Placements>, Stopped> {
        let shelves = || self.cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (self.colour, even_rows, first);
        if let Some(band) = shelves().bands.get(&key) {
            return Ok(Arc::clone(band));
        }
        let mut band = Placements::new();
        for &white in self.shard.class.columns[self.colour][first..].iter().take(len) {
            carry_on(self.monitor)?;
            lister.push_group(self.own(white, self.colour), &mut band);
        }
        band.shrink_to_fit();
        let band = Arc::new(band);
        let mut shelves = shelves();
        let bytes = 8 * (band.len() + 2 * band.groups() + 32);
        if bytes <= shelves.bytes_left && self.split.shards() > 1 {
            shelves.bytes_left -= bytes;
            shelves.bands.insert(key, Arc::clone(&band));
        }
        Ok(band)
    }
}
