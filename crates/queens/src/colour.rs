//! One colour's half of a shard: indexes of its odd rows, and queries from its even rows.
//!
//! Slabs of the index and bands of the queries bound the memory, whatever the size of the board.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use crate::join::{Index, Queries};
use crate::lattice::{Lattice, Lister, Placements, Set};
use crate::split::{Class, Split};
use crate::{Monitor, Stopped, carry_on};

// The limits are tiny in unit tests, so that a small board has several slabs and bands.

/// A slab stops growing at this many placements or column sets.
const SLAB_PLACEMENTS: usize = if cfg!(test) { 200 } else { 1 << 22 };
const SLAB_COLUMN_SETS: usize = if cfg!(test) { 11 } else { 1 << 12 };
/// A band has at most this many column sets, and this many orderings of their columns. Far fewer are placements.
const BAND_COLUMN_SETS: usize = if cfg!(test) { 4 } else { 1 << 8 };
const BAND_PERMUTATIONS: usize = 1 << 23;
/// With more indexes than this in a slab, each gets fewer placements.
const FULL_INDEXES: usize = 4;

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

    pub fn queens(&self) -> usize {
        let white = self.class.white_queens[0] + self.class.white_queens[1];
        if self.colour == 0 { white } else { self.split.size() - white }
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
        let (parity, mut indexes) = (self.index_parity(), BTreeMap::new());
        let mut sets = &self.class.columns[parity][column_sets.start..][..column_sets.len().min(SLAB_COLUMN_SETS)];
        for &rows in odd_rows {
            let lattice = self.lattice(rows, 1);
            let (mut lister, mut placements) = (Lister::new(&lattice), Placements::new());
            for &white in sets {
                carry_on(self.monitor)?;
                lister.push_group(self.own(white, parity), &mut placements);
                if indexes.is_empty() && placements.len() >= SLAB_PLACEMENTS / odd_rows.len().div_ceil(FULL_INDEXES) {
                    break;
                }
            }
            sets = &sets[..placements.groups()];
            indexes.insert(rows, Index::new(&lattice, &placements, self.monitor)?);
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
        let permutations: usize = (1..=lattice.queens()).product();
        let len = (BAND_PERMUTATIONS / permutations).clamp(1, BAND_COLUMN_SETS);
        let mut lister = Lister::new(lattice);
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
        for &white in self.class.columns[self.colour][first..].iter().take(len) {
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
