//! A lattice's placements in the two forms that a join takes: an index, and queries.
//!
//! Slabs of the index and bands of the queries bound the memory, whatever the size of the board.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use crate::join::{Index, Queries};
use crate::lattice::{Lattice, Lister, Placements, Set};
use crate::{Monitor, Stopped, carry_on};

// The limits are tiny in unit tests, so that a small board has several slabs and bands.

/// A slab stops growing at this many placements.
pub(crate) const SLAB_PLACEMENTS: usize = if cfg!(test) { 200 } else { 1 << 22 };
/// A band has at most this many column sets, and this many orderings of their columns. Far fewer are placements.
const BAND_COLUMN_SETS: usize = if cfg!(test) { 4 } else { 1 << 8 };
const BAND_PERMUTATIONS: usize = 1 << 23;

/// Indexes the first of these column sets, until it has `most` placements.
pub(crate) fn index<const BUNDLE: usize>(
    lattice: &Lattice,
    column_sets: &[Set],
    most: usize,
    monitor: &dyn Monitor,
) -> Result<Index<BUNDLE>, Stopped> {
    let mut lister = Lister::new(lattice);
    let mut placements = Placements::new();
    for &set in column_sets {
        carry_on(monitor)?;
        lister.push_group(set, &mut placements);
        if placements.len() >= most {
            break;
        }
    }
    Index::new(lattice, &placements, monitor)
}

/// Tells a list of queries from all others of the same board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ListName {
    pub column_parity: usize,
    pub rows: Set,
    /// Which list of column sets it runs over, where there are several.
    pub columns: usize,
}

/// Bands of queries, shared by all threads.
pub(crate) struct Cache(Mutex<Shelves>);

#[derive(Default)]
struct Shelves {
    /// By their list and their first column set, each with the time that it was last asked for.
    bands: HashMap<(ListName, usize), (Arc<Placements>, usize)>,
    bytes_left: usize,
    /// Counts the bands that are asked for.
    clock: usize,
    last_cleared: usize,
}

impl Shelves {
    fn get(&mut self, key: (ListName, usize)) -> Option<Arc<Placements>> {
        self.clock += 1;
        let (band, last_used) = self.bands.get_mut(&key)?;
        *last_used = self.clock;
        Some(Arc::clone(band))
    }

    /// A shard goes round its lists again and again. If they do not all fit, dropping the oldest would keep none long
    /// enough to be used. So a band goes only when it has lain unused while all could be gone round many times, as another class's does.
    fn keep(&mut self, key: (ListName, usize), band: &Arc<Placements>) {
        const ROUNDS: usize = 16;
        let round = self.bands.len();
        if band.bytes() > self.bytes_left && self.clock > self.last_cleared + round {
            self.last_cleared = self.clock;
            let stale = self.bands.extract_if(|_, (_, last_used)| self.clock > *last_used + ROUNDS * round);
            self.bytes_left += stale.map(|(_, (band, _))| band.bytes()).sum::<usize>();
        }
        if band.bytes() <= self.bytes_left && !self.bands.contains_key(&key) {
            self.bytes_left -= band.bytes();
            self.bands.insert(key, (Arc::clone(band), self.clock));
        }
    }
}

impl Cache {
    pub fn new(bytes: usize) -> Self {
        Self(Mutex::new(Shelves { bytes_left: bytes, ..Shelves::default() }))
    }

    /// The queries on the `wanted` column sets, band by band, each with the sets that it covers.
    pub fn bands<'a>(
        &'a self,
        name: ListName,
        lattice: &'a Lattice,
        column_sets: &'a [Set],
        wanted: Range<usize>,
        monitor: &'a dyn Monitor,
    ) -> impl Iterator<Item = Result<(Range<usize>, Queries<'a>), Stopped>> {
        let permutations: usize = (1..=lattice.queens()).product();
        let len = (BAND_PERMUTATIONS / permutations).clamp(1, BAND_COLUMN_SETS);
        let mut lister = Lister::new(lattice);
        (wanted.start / len * len..wanted.end).step_by(len).map(move |first| {
            let sets = &column_sets[first..column_sets.len().min(first + len)];
            let placements = self.band((name, first), &mut lister, sets, monitor)?;
            let covered = first.max(wanted.start)..wanted.end.min(first + len);
            let groups = covered.start - first..covered.end - first;
            Ok((covered, Queries { lattice, placements, groups }))
        })
    }

    fn band(
        &self,
        key: (ListName, usize),
        lister: &mut Lister,
        column_sets: &[Set],
        monitor: &dyn Monitor,
    ) -> Result<Arc<Placements>, Stopped> {
        let shelves = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(band) = shelves().get(key) {
            return Ok(band);
        }
        let mut band = Placements::new();
        for &set in column_sets {
            carry_on(monitor)?;
            lister.push_group(set, &mut band);
        }
        band.shrink_to_fit();
        let band = Arc::new(band);
        shelves().keep(key, &band);
        Ok(band)
    }
}
