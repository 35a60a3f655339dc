//! Takes queries down the index, and hands each block the ones that reach it.

use super::Queries;
use super::index::{Block, Index, Node};
use crate::lattice::{DIAGONALS, Key, Lattice, MAX_QUEENS, MAX_SPACED_QUEENS};
use crate::simd::{Bits, Pattern, Simd, prefetch};
use crate::{Monitor, Stopped, bits, carry_on};

/// A byte's 256 values leave gaps at regular places. The extra lines put each table's gaps in other cache sets.
const TABLE_LEN: usize = 256 + 5;

const ENTRY_BYTES: usize = size_of::<Bits>();
/// Room for any 16 bits of a key times 8, so that a look-up needs no check of its bounds. Most is never read.
const TABLES_BYTES: usize = MAX_QUEENS / 2 * TABLE_LEN * ENTRY_BYTES + (8 << 16);

/// The partners in one block of each way to fill two rows, keyed by one byte of a query. This halves the loads.
#[repr(align(64))]
pub(super) struct PairTables([u8; TABLES_BYTES]);

impl PairTables {
    /// Leaves out the squares on the block's shared diagonals, since no query that reaches the block has one.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, block: &Block, queries: &Lattice) {
        let tables = self.0.as_chunks_mut::<ENTRY_BYTES>().0.as_chunks_mut::<TABLE_LEN>().0;
        tables[0][0] = block.present.0; // The one query of a lattice without queens.
        let safe = |queen: usize, column: usize| {
            let [up, down] = queries.diagonals(queen, column);
            simd.and(simd.load(&block.leaves_free[up]), simd.load(&block.leaves_free[down]))
        };
        let mut firsts = [(0, simd.load(&Bits::ZERO)); 16];
        for (table, queen) in tables.iter_mut().zip((0..queries.queens()).step_by(2)) {
            let mut open = 0;
            for column in bits(queries.columns_off(queen, block.shared)) {
                firsts[open % 16] = (column % 16, safe(queen, column));
                open += 1;
            }
            if queen + 1 == queries.queens() {
                for &(column, only) in &firsts[..open] {
                    table[column] = simd.store(only).0;
                }
                break;
            }
            for second in bits(queries.columns_off(queen + 1, block.shared)) {
                let row = &mut table[16 * second..][..16];
                let other = safe(queen + 1, second);
                for &(column, first) in &firsts[..open] {
                    row[column % 16] = simd.store(simd.and(first, other)).0;
                }
            }
        }
    }

    /// The partners of one query.
    #[inline(always)]
    pub fn partners<S: Simd, const LOOKUPS: usize>(&self, simd: S, query: &Key) -> S::Vector {
        let mut partners = self.entry::<S, LOOKUPS>(simd, query, 0);
        for table in 1..LOOKUPS {
            partners = simd.and(partners, self.entry::<S, LOOKUPS>(simd, query, table));
        }
        partners
    }

    #[inline(always)]
    fn entry<S: Simd, const LOOKUPS: usize>(&self, simd: S, query: &Key, table: usize) -> S::Vector {
        let offset = if 2 * LOOKUPS <= MAX_SPACED_QUEENS {
            8 * usize::from((query >> (16 * table)) as u16)
        } else {
            ENTRY_BYTES * usize::from(query.to_le_bytes()[table])
        };
        let entry = self.0[table * TABLE_LEN * ENTRY_BYTES + offset..].first_chunk();
        simd.load(&Bits(*entry.expect("the tables have room for any offset")))
    }
}

/// What a join does with a block.
pub(super) trait Matcher {
    /// `groups` has the group of each bundle of the block. A query takes `LOOKUPS` bytes.
    fn match_block<S: Simd, const LOOKUPS: usize>(
        &mut self,
        simd: S,
        tables: &PairTables,
        groups: &[u16],
        queries: &[Key],
    );
}

/// Scratch memory for going down an index.
pub(super) struct Descent {
    tables: Box<PairTables>,
    /// The queries that reach each depth of the tree.
    survivors: Vec<Vec<Key>>,
}

impl Descent {
    pub fn new() -> Self {
        let tables = Box::new(PairTables([0; TABLES_BYTES]));
        Self { tables, survivors: vec![Vec::new(); DIAGONALS] }
    }

    pub fn run<S: Simd, const BUNDLE: usize>(
        &mut self,
        simd: S,
        index: &Index<BUNDLE>,
        queries: &Queries,
        matcher: &mut impl Matcher,
        monitor: &dyn Monitor,
    ) -> Result<(), Stopped> {
        let (lattice, tables) = (queries.lattice, &mut *self.tables);
        let mut visit = |block: usize, queries: &[Key]| {
            simd.enable(
                #[inline(always)]
                || tables.fill(simd, &index.blocks[block], lattice),
            );
            // The blocks are met in order, and are too many to stay in the cache.
            for bitmap in index.blocks.get(block + 1).iter().flat_map(|next| &next.leaves_free) {
                prefetch(bitmap);
            }
            let groups = index.groups(block);
            match lattice.queens() {
                0..=2 => matcher.match_block::<S, 1>(simd, tables, groups, queries),
                3..=4 => matcher.match_block::<S, 2>(simd, tables, groups, queries),
                5..=6 => matcher.match_block::<S, 3>(simd, tables, groups, queries),
                7..=8 => matcher.match_block::<S, 4>(simd, tables, groups, queries),
                9..=10 => matcher.match_block::<S, 5>(simd, tables, groups, queries),
                _ => matcher.match_block::<S, 6>(simd, tables, groups, queries),
            }
            carry_on(monitor)
        };
        let keys = queries.placements.keys(queries.groups.clone());
        descend(simd, &index.root, &patterns(lattice), keys, &mut self.survivors, &mut visit)
    }
}

fn patterns(lattice: &Lattice) -> [Pattern; DIAGONALS] {
    let mut patterns = [Pattern::default(); DIAGONALS];
    for queen in 0..lattice.queens() {
        for column in 0..lattice.width {
            for diagonal in lattice.diagonals(queen, column) {
                patterns[diagonal].columns |= (column as u64) << lattice.shift(queen);
                patterns[diagonal].rows |= 1 << lattice.shift(queen);
            }
        }
    }
    patterns
}

fn descend<S: Simd>(
    simd: S,
    node: &Node,
    patterns: &[Pattern; DIAGONALS],
    queries: &[Key],
    buffers: &mut [Vec<Key>],
    visit: &mut impl FnMut(usize, &[Key]) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    if queries.is_empty() {
        return Ok(());
    }
    for (diagonal, branch) in &node.branches {
        let (survivors, deeper) = buffers.split_first_mut().expect("a path takes each diagonal at most once");
        if survivors.len() < queries.len() {
            survivors.resize(queries.len(), 0);
        }
        let kept = simd.enable(
            #[inline(always)]
            || simd.keep_misses(patterns[*diagonal], queries, survivors),
        );
        descend(simd, branch, patterns, &survivors[..kept], deeper, visit)?;
    }
    node.blocks.clone().try_for_each(|block| visit(block, queries))
}
