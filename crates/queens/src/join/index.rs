//! The index: a tree of blocks.
//!
//! All the placements under a branch use one busy diagonal, so only the queries that avoid it go down that branch.

use std::ops::Range;

use crate::lattice::{DIAGONALS, Lattice, Placements};
use crate::simd::Bits;
use crate::{Monitor, Stopped, bits, carry_on};

/// About so many placements are looked at to choose a branch's diagonal.
const SAMPLE: usize = 1024;

/// The bitmaps of up to 512 placements.
pub(super) struct Block {
    /// The diagonals of the branches above it.
    pub shared: u64,
    pub present: Bits,
    pub leaves_free: [Bits; DIAGONALS],
}

#[derive(Default)]
pub(super) struct Node {
    pub branches: Vec<(usize, Node)>,
    /// The blocks that fitted no branch.
    pub blocks: Range<usize>,
}

/// Placements stay together in bundles of `BUNDLE`, each from a single group.
pub(crate) struct Index<const BUNDLE: usize> {
    pub(super) root: Node,
    pub(super) blocks: Vec<Block>,
    /// The group of each bundle of each block.
    groups: Vec<u16>,
    column_sets: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    diagonals: u64,
    group: u16,
}

impl Entry {
    /// Fills a group's last bundle. It claims every diagonal, so that it suits any branch.
    const PADDING: u64 = u64::MAX;

    fn uses(&self, diagonal: usize) -> bool {
        self.diagonals >> diagonal & 1 == 1
    }
}

/// What stays the same while the tree grows.
struct Builder<'a, const BUNDLE: usize> {
    index: Index<BUNDLE>,
    /// The queries are not known yet, but they favour the same diagonals as the index.
    popularity: [usize; DIAGONALS],
    spare: Vec<Entry>,
    monitor: &'a dyn Monitor,
}

impl<const BUNDLE: usize> Index<BUNDLE> {
    const BUNDLES_PER_BLOCK: usize = Bits::LEN / BUNDLE;

    pub fn new(lattice: &Lattice, placements: &Placements, monitor: &dyn Monitor) -> Result<Self, Stopped> {
        let mut entries = Vec::with_capacity(placements.len() + placements.groups() * (BUNDLE - 1));
        for group in 0..placements.groups() {
            let entry = |diagonals| Entry { diagonals, group: group as u16 };
            entries.extend(placements.group(group).iter().map(|&key| entry(lattice.diagonals_of(key))));
            entries.resize(entries.len().next_multiple_of(BUNDLE), entry(Entry::PADDING));
        }
        let blocks = entries.len().div_ceil(Bits::LEN);
        let index = Self {
            root: Node::default(),
            blocks: Vec::with_capacity(blocks),
            groups: Vec::new(),
            column_sets: placements.groups(),
        };
        let popularity = usage(sample(&entries).filter(|entry| entry.diagonals != Entry::PADDING));
        let mut builder = Builder { index, popularity, spare: entries.clone(), monitor };
        builder.index.root = builder.grow(&mut entries, 0)?;
        Ok(builder.index)
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.blocks[..]) + size_of_val(&self.groups[..])
    }

    /// How many groups it has.
    pub fn column_sets(&self) -> usize {
        self.column_sets
    }

    /// The group of each bundle of a block.
    pub(super) fn groups(&self, block: usize) -> &[u16] {
        &self.groups[block * Self::BUNDLES_PER_BLOCK..][..Self::BUNDLES_PER_BLOCK]
    }

    fn push_block(&mut self, entries: &[Entry], shared: u64) {
        let mut block = Block { shared, present: Bits::ZERO, leaves_free: [Bits::ZERO; DIAGONALS] };
        let first_bundle = self.groups.len();
        self.groups.resize(first_bundle + Self::BUNDLES_PER_BLOCK, 0);
        let mut squares = [[0; 64]; Bits::WORDS];
        for (i, entry) in entries.iter().enumerate().filter(|(_, entry)| entry.diagonals != Entry::PADDING) {
            // Neighbours in the list have the same partners, and the sparse join likes those in different words.
            let position = if BUNDLE == 1 { i % Bits::WORDS * 64 + i / Bits::WORDS } else { i };
            self.groups[first_bundle + position / BUNDLE] = entry.group;
            block.present.0[position / 8] |= 1 << (position % 8);
            squares[position / 64][position % 64] = !entry.diagonals;
        }
        for (word, square) in squares.iter_mut().enumerate().filter(|(word, _)| block.present.word(*word) != 0) {
            transpose_bits(square);
            for (bitmap, bits) in block.leaves_free.iter_mut().zip(square) {
                bitmap.0[8 * word..][..8].copy_from_slice(&bits.to_le_bytes());
            }
        }
        self.blocks.push(block);
    }
}

impl<const BUNDLE: usize> Builder<'_, BUNDLE> {
    /// `entries` are in order of group, and all use the `shared` diagonals.
    fn grow(&mut self, mut entries: &mut [Entry], shared: u64) -> Result<Node, Stopped> {
        let mut branches = Vec::new();
        while let Some(diagonal) = self.best_diagonal(entries, shared) {
            carry_on(self.monitor)?;
            let users = self.move_users_to_front(entries, diagonal);
            if users == 0 {
                break;
            }
            let (branch, rest) = entries.split_at_mut(users);
            branches.push((diagonal, self.grow(branch, shared | 1 << diagonal)?));
            entries = rest;
        }
        let first = self.index.blocks.len();
        entries.chunks(Bits::LEN).for_each(|entries| self.index.push_block(entries, shared));
        Ok(Node { branches, blocks: first..self.index.blocks.len() })
    }

    /// The stretches that a bundle may not straddle.
    fn runs(entries: &[Entry]) -> impl Iterator<Item = &[Entry]> {
        let mut rest = entries;
        std::iter::from_fn(move || {
            let group = rest.first()?.group;
            let bundles = rest.iter().step_by(BUNDLE).take_while(|entry| entry.group == group);
            rest.split_off(..if BUNDLE == 1 { rest.len() } else { bundles.count() * BUNDLE })
        })
    }

    /// A branch takes whole blocks. The users left over stay with the rest, where they do no harm.
    fn taken(users: usize, total: usize) -> usize {
        if users == total { users } else { users - users % Bits::LEN }
    }

    /// The diagonal whose branch would spare the most pairs.
    fn best_diagonal(&self, entries: &[Entry], shared: u64) -> Option<usize> {
        if entries.len() < Bits::LEN {
            return None;
        }
        let (mut users, mut seen) = ([0; DIAGONALS], 0);
        if BUNDLE == 1 {
            (users, seen) = (usage(sample(entries)), sample(entries).count());
        } else {
            for run in Self::runs(entries).step_by(entries.len() / (4 * SAMPLE) + 1) {
                users.iter_mut().zip(usage(run.iter())).for_each(|(sum, count)| *sum += count - count % BUNDLE);
                seen += run.len();
            }
        }
        let gain = |diagonal: &usize| {
            Self::taken(users[*diagonal] * entries.len() / seen, entries.len()) * self.popularity[*diagonal]
        };
        bits(!shared).max_by_key(gain).filter(|diagonal| gain(diagonal) > 0)
    }

    /// Moves a branch's worth of the diagonal's users, in whole bundles, and counts them. Both parts keep their order.
    fn move_users_to_front(&mut self, entries: &mut [Entry], diagonal: usize) -> usize {
        let bundled = |run: &[Entry]| run.iter().filter(|entry| entry.uses(diagonal)).count() / BUNDLE * BUNDLE;
        let quotas: Vec<(usize, usize)> = Self::runs(entries).map(|run| (run.len(), bundled(run))).collect();
        let taken = Self::taken(quotas.iter().map(|quota| quota.1).sum(), entries.len());
        let (mut next, mut front) = (0, 0);
        for (len, users) in quotas {
            let limit = taken.min(front + users);
            for i in next..next + len {
                let entry = entries[i];
                (entries[front], self.spare[i - front]) = (entry, entry);
                front += usize::from(entry.uses(diagonal) & (front < limit));
            }
            next += len;
        }
        entries[taken..].copy_from_slice(&self.spare[..next - taken]);
        taken
    }
}

fn sample(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    entries.iter().step_by((entries.len() / SAMPLE) | 1)
}

/// How many entries use each diagonal.
fn usage<'a>(entries: impl Iterator<Item = &'a Entry>) -> [usize; DIAGONALS] {
    let (mut users, mut entries) = ([0; DIAGONALS], entries.peekable());
    while entries.peek().is_some() {
        // Eight counters to a word, emptied before a byte can overflow.
        let mut counters = [0u64; 8];
        for entry in entries.by_ref().take(255) {
            for (bit, counter) in counters.iter_mut().enumerate() {
                *counter += entry.diagonals >> bit & (u64::MAX / 255);
            }
        }
        for (diagonal, users) in users.iter_mut().enumerate() {
            *users += usize::from(counters[diagonal % 8].to_le_bytes()[diagonal / 8]);
        }
    }
    users
}

/// Exchanges bit `i` of word `j` with bit `j` of word `i`, by swapping ever smaller corners.
fn transpose_bits(square: &mut [u64; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << side) + 1);
        for pair in square.chunks_exact_mut(2 * side) {
            let (upper, lower) = pair.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> side ^ *lower) & low_halves;
                *upper ^= change << side;
                *lower ^= change;
            }
        }
    }
}
