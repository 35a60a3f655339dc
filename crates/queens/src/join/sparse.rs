//! The sparse join: skip most pairs, and visit the partners one by one.
//!
//! The index is a tree. All the placements under a branch use one busy diagonal, so only the queries that avoid it go
//! down that branch.

use std::ops::Range;

use super::{Block, PairTables, Queries};
use crate::lattice::{DIAGONALS, GROUP_SHIFT, Key, Lattice, Packing, Placements};
use crate::simd::{Bits, Pattern, Simd};
use crate::{Monitor, Stopped, bits, carry_on};

/// Placements looked at to choose a branch's diagonal.
const SAMPLE: usize = 512;
/// Queries matched at a time: one for each bit of a word.
const BATCH: usize = 64;
const CELLS_PER_VISIT: usize = 512;
/// Room for the cells that await a visit, and for a batch in which every pair is compatible.
const CELLS: usize = (CELLS_PER_VISIT + BATCH * Bits::LEN).next_power_of_two();

#[derive(Clone, Copy)]
struct Entry {
    diagonals: u64,
    lane: u16,
}

#[derive(Default)]
struct Node {
    branches: Vec<(usize, Node)>,
    /// The blocks that fitted no branch.
    blocks: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Index {
    root: Node,
    blocks: Vec<[Block; 1]>,
    /// The table's lane for each bit of each block.
    lanes: Vec<[u16; Bits::LEN]>,
}

impl Index {
    /// Each group of `placements` takes the lane of its own number.
    pub fn new(lattice: &Lattice, placements: &Placements, monitor: &dyn Monitor) -> Result<Self, Stopped> {
        let entry = |&key: &Key| Entry { diagonals: lattice.diagonals_of(key), lane: (key >> GROUP_SHIFT) as u16 };
        let mut entries: Vec<Entry> = placements.keys(0..placements.groups()).iter().map(entry).collect();
        let mut index = Self::default();
        index.blocks.reserve_exact(entries.len().div_ceil(Bits::LEN));
        // The queries are not known yet, but they favour the same diagonals as the index.
        let popularity = usage(&entries);
        index.root = index.grow(&mut entries, 0, &popularity, monitor)?;
        Ok(index)
    }

    fn grow(
        &mut self,
        mut entries: &mut [Entry],
        shared: u64,
        popularity: &[usize; DIAGONALS],
        monitor: &dyn Monitor,
    ) -> Result<Node, Stopped> {
        let mut branches = Vec::new();
        while !entries.is_empty() {
            carry_on(monitor)?;
            // A branch takes whole blocks; the users left over stay with the rest, where they do no harm.
            let total = entries.len();
            let taken = |users: usize| if users == total { users } else { users - users % Bits::LEN };
            let users = usage(entries);
            let gain = |diagonal: &usize| taken(users[*diagonal]) * popularity[*diagonal];
            let Some(diagonal) = bits(!shared).max_by_key(gain) else { break };
            let users = taken(move_users_to_front(entries, diagonal));
            if users == 0 {
                break;
            }
            let (branch, rest) = entries.split_at_mut(users);
            branches.push((diagonal, self.grow(branch, shared | 1 << diagonal, popularity, monitor)?));
            entries = rest;
        }
        let first = self.blocks.len();
        for entries in entries.chunks(Bits::LEN) {
            // Neighbours in the list have the same partners, so they go to different bytes.
            let positions = (0..Bits::LEN).map(|i| i % 64 * 8 + i / 64).zip(entries);
            let mut lanes = [0; Bits::LEN];
            positions.clone().for_each(|(position, entry)| lanes[position] = entry.lane);
            self.lanes.push(lanes);
            self.blocks.push([Block::new(positions.map(|(position, entry)| (position, entry.diagonals)))]);
        }
        Ok(Node { branches, blocks: first..self.blocks.len() })
    }
}

/// About how many entries use each diagonal.
fn usage(entries: &[Entry]) -> [usize; DIAGONALS] {
    let stride = (entries.len() / SAMPLE) | 1;
    let mut users = [0; DIAGONALS];
    for entry in entries.iter().step_by(stride) {
        bits(entry.diagonals).for_each(|diagonal| users[diagonal] += 1);
    }
    let sampled = entries.len().div_ceil(stride).max(1);
    users.map(|count| count * entries.len() / sampled)
}

fn move_users_to_front(entries: &mut [Entry], diagonal: usize) -> usize {
    let mut users = 0;
    for i in 0..entries.len() {
        let uses = entries[i].diagonals >> diagonal & 1;
        entries.swap(users, i);
        users += uses as usize;
    }
    users
}

/// Takes compatible pairs, as their cells in the table: at most 2¹⁶ of them at a time.
pub(crate) trait Visitor: FnMut(&[u32]) {}
impl<F: FnMut(&[u32])> Visitor for F {}

/// Where each query's row of the table begins.
#[derive(Clone, Copy)]
struct Rows {
    first_group: u32,
    stride: u32,
}

impl Rows {
    #[inline(always)]
    fn first_cell(self, query: Key) -> u32 {
        ((query >> GROUP_SHIFT) as u32 - self.first_group) * self.stride
    }
}

struct Matcher {
    tables: PairTables<1>,
    batch: Box<Batch>,
}

/// The partners of a batch of queries.
///
/// No address that is stored to depends on what a query finds. Hosts that turn off speculative store bypass would
/// otherwise hold up every load behind it, at half the speed.
struct Batch {
    partners: [Bits; BATCH],
    /// For each query, the bytes of its bitmap that are not zero and have not been visited.
    bytes: [u64; BATCH],
    cells: [u32; CELLS],
}

pub(crate) struct Join {
    matcher: Matcher,
    /// The queries that reach each depth of the tree.
    survivors: Vec<Vec<Key>>,
}

/// What stays the same all the way down the tree.
struct Descent<'a, S, V> {
    simd: S,
    index: &'a Index,
    lattice: &'a Lattice,
    patterns: [Pattern; DIAGONALS],
    rows: Rows,
    visitor: &'a mut V,
    monitor: &'a dyn Monitor,
    matcher: &'a mut Matcher,
}

impl Join {
    pub fn new() -> Self {
        let batch = Box::new(Batch { partners: [Bits::ZERO; BATCH], bytes: [0; BATCH], cells: [0; CELLS] });
        let matcher = Matcher { tables: PairTables::new(), batch };
        Self { matcher, survivors: vec![Vec::new(); DIAGONALS] }
    }

    /// Visits every compatible pair of a query and an entry of the index.
    pub fn visit_pairs<S: Simd, V: Visitor>(
        &mut self,
        simd: S,
        index: &Index,
        queries: &Queries,
        stride: usize,
        visitor: &mut V,
        monitor: &dyn Monitor,
    ) -> Result<(), Stopped> {
        let lattice = queries.lattice;
        let rows = Rows { first_group: queries.groups.start as u32, stride: stride as u32 };
        let mut patterns = [Pattern::default(); DIAGONALS];
        for queen in 0..lattice.queens() {
            for column in 0..lattice.width {
                for diagonal in lattice.diagonals(queen, column) {
                    patterns[diagonal].columns |= (column as u64) << (4 * queen);
                    patterns[diagonal].rows |= 1 << (4 * queen);
                }
            }
        }
        let matcher = &mut self.matcher;
        let mut descent = Descent { simd, index, lattice, patterns, rows, visitor, monitor, matcher };
        descent.descend(&index.root, queries.placements.keys(queries.groups.clone()), &mut self.survivors)
    }
}

impl<S: Simd, V: Visitor> Descent<'_, S, V> {
    fn descend(&mut self, node: &Node, queries: &[Key], buffers: &mut [Vec<Key>]) -> Result<(), Stopped> {
        if queries.is_empty() {
            return Ok(());
        }
        let simd = self.simd;
        for (diagonal, branch) in &node.branches {
            let (survivors, deeper) = buffers.split_first_mut().expect("a path takes each diagonal at most once");
            if survivors.len() < queries.len() {
                survivors.resize(queries.len(), 0);
            }
            let kept = simd.enable(
                #[inline(always)]
                || simd.keep_misses(self.patterns[*diagonal], queries, survivors),
            );
            self.descend(branch, &survivors[..kept], deeper)?;
        }
        for block in node.blocks.clone() {
            carry_on(self.monitor)?;
            simd.enable(
                #[inline(always)]
                || self.matcher.tables.fill(simd, &self.index.blocks[block], self.lattice, Packing::Nibbles),
            );
            match self.lattice.queens() {
                0..=2 => self.match_block::<1>(block, queries),
                3..=4 => self.match_block::<2>(block, queries),
                5..=6 => self.match_block::<3>(block, queries),
                7..=8 => self.match_block::<4>(block, queries),
                9..=10 => self.match_block::<5>(block, queries),
                _ => self.match_block::<6>(block, queries),
            }
        }
        Ok(())
    }

    fn match_block<const LOOKUPS: usize>(&mut self, block: usize, queries: &[Key]) {
        let (simd, lanes, rows) = (self.simd, &self.index.lanes[block], self.rows);
        let (Matcher { tables, batch }, visitor) = (&mut *self.matcher, &mut *self.visitor);
        let batch = &mut **batch;
        simd.enable(
            #[inline(always)]
            || {
                let mut cells = 0;
                for queries in queries.chunks(BATCH) {
                    let matched = batch.gather::<S, LOOKUPS>(simd, tables, queries);
                    cells = batch.scatter(matched, queries, rows, lanes, cells);
                    if cells >= CELLS_PER_VISIT {
                        visitor(&batch.cells[..std::mem::take(&mut cells)]);
                    }
                }
                visitor(&batch.cells[..cells]);
            },
        );
    }
}

impl Batch {
    /// Finds the queries' partners, and returns a bit for each query that has any.
    #[inline(always)]
    fn gather<S: Simd, const LOOKUPS: usize>(&mut self, simd: S, tables: &PairTables<1>, queries: &[Key]) -> u64 {
        for ((query, partners), bytes) in queries.iter().zip(&mut self.partners).zip(&mut self.bytes) {
            let found = tables.partners::<S, LOOKUPS>(simd, query, 0);
            *partners = simd.store(found);
            *bytes = simd.nonzero_bytes(found);
        }
        simd.nonzero_words(&self.bytes) & u64::MAX >> (BATCH - queries.len())
    }

    /// Writes each pair's cell after the `count` already there, and returns the new count. It takes one byte of each
    /// query in turn, because a loop over a single query's few partners would be mispredicted.
    #[inline(always)]
    fn scatter(
        &mut self,
        mut matched: u64,
        queries: &[Key],
        rows: Rows,
        lanes: &[u16; Bits::LEN],
        mut count: usize,
    ) -> usize {
        while matched != 0 {
            for query in bits(matched) {
                let (bytes, first_cell) = (self.bytes[query], rows.first_cell(queries[query]));
                let position = bytes.trailing_zeros() as usize % 64;
                self.bytes[query] = bytes & bytes.wrapping_sub(1);
                matched ^= u64::from(self.bytes[query] == 0) << query;
                let mut byte = u32::from(self.partners[query].0[position]);
                loop {
                    let lane = lanes[(8 * position + byte.trailing_zeros() as usize) % Bits::LEN];
                    self.cells[count % CELLS] = first_cell + u32::from(lane);
                    count += 1;
                    byte &= byte.wrapping_sub(1);
                    if byte == 0 {
                        break;
                    }
                }
            }
        }
        count
    }
}
