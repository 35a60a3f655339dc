//! Keeps two runs in one folder from computing the same shards.
//!
//! A run locks an empty file that is named after its slice. The system drops the lock when the run ends, however it
//! ends, so a crash blocks nobody. Locks only save work: a shard that is computed twice is counted once. That is why a
//! run goes ahead where the file system has no locks.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

/// The files in it stay, because a run that deleted one could not know who had just opened it.
const LOCKS: &str = ".locks";

/// Slice `part` (from 0) of `parts`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Slice {
    pub part: u64,
    pub parts: u64,
}

impl Slice {
    /// Whether it has the shard at this place in the job's order. Dealing back and forth evens out the slices.
    pub fn holds(self, place: u64) -> bool {
        let seat = place % self.parts;
        let is_forth = (place / self.parts).is_multiple_of(2);
        self.part == if is_forth { seat } else { self.parts - 1 - seat }
    }

    fn overlaps(self, other: Self, shards: u64) -> bool {
        (0..shards).any(|place| self.holds(place) && other.holds(place))
    }

    fn file_name(self) -> String {
        format!("{}-of-{}", self.part + 1, self.parts)
    }

    fn of_file_name(name: &str) -> Option<Self> {
        let (number, parts) = name.split_once("-of-")?;
        let slice = Self { part: number.parse::<u64>().ok()?.checked_sub(1)?, parts: parts.parse().ok()? };
        (slice.part < slice.parts).then_some(slice)
    }
}

/// A slice that no other run will start on, until this is dropped.
pub(super) struct Claim {
    pub slice: Slice,
    _lock: Option<File>,
}

impl Claim {
    /// `None` while another run has claimed any of the slice's shards.
    pub fn attempt(folder: &Path, slice: Slice, shards: u64) -> Option<Self> {
        match lock(&folder.join(LOCKS), slice, shards) {
            Ok(file) => Some(Self { slice, _lock: Some(file) }),
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Error(_)) => Some(Self { slice, _lock: None }),
        }
    }
}

/// A run takes its own lock before it looks at the others, so of two rivals at least one sees the other.
fn lock(locks: &Path, slice: Slice, shards: u64) -> Result<File, TryLockError> {
    let open_own = || -> io::Result<File> {
        fs::create_dir_all(locks)?;
        File::create(locks.join(slice.file_name()))
    };
    let own = open_own().map_err(TryLockError::Error)?;
    own.try_lock()?;
    for entry in locks.read_dir().map_err(TryLockError::Error)?.flatten() {
        let Some(other) = Slice::of_file_name(&entry.file_name().to_string_lossy()) else { continue };
        // Slices of one division have no shard in common.
        if other.parts != slice.parts && is_locked(&entry.path()) && slice.overlaps(other, shards) {
            return Err(TryLockError::WouldBlock);
        }
    }
    Ok(own)
}

fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
