//! Takes queries down the index, and hands each block the ones that reach it.

use super::Queries;
use super::index::{Block, Index, Node};
use crate::lattice::{DIAGONALS, Key, Lattice, MAX_QUEENS};
use crate::simd::{Bits, Pattern, Simd};
use crate::{Monitor, Stopped, bits, carry_on};

/// A byte's 256 values leave gaps at regular places. The extra lines put each table's gaps in other cache sets.
const TABLE_LEN: usize = 256 + 5;

/// The partners in one block of each way to fill two rows, keyed by one byte of a query. This halves the loads.
pub(super) struct PairTables([[Bits; TABLE_LEN]; MAX_QUEENS / 2]);

impl PairTables {
    /// Leaves out the squares on the block's shared diagonals, since no query that reaches the block has one.
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, block: &Block, queries: &Lattice) {
        self.0[0][0] = block.present; // The one query of a lattice without queens.
        let (mut safe, mut open) = ([[simd.load(&Bits::ZERO); 16]; 2], [0; 2]);
        for queen in 0..queries.queens() {
            open[queen % 2] = queries.columns_off(queen, block.shared);
            for column in bits(open[queen % 2]) {
                let [up, down] = queries.diagonals(queen, column);
                safe[queen % 2][column] =
                    simd.and(simd.load(&block.leaves_free[up]), simd.load(&block.leaves_free[down]));
            }
            let table = &mut self.0[queen / 2];
            if queen % 2 == 1 {
                for second in bits(open[1]) {
                    let (row, other) = (&mut table[16 * second..][..16], safe[1][second]);
                    for first in bits(open[0]) {
                        row[first % 16] = simd.store(simd.and(safe[0][first % 16], other));
                    }
                }
            } else if queen + 1 == queries.queens() {
                for only in bits(open[0]) {
                    table[only] = simd.store(safe[0][only]);
                }
            }
        }
    }

    /// The partners of one query.
    #[inline(always)]
    pub fn partners<S: Simd, const LOOKUPS: usize>(&self, simd: S, query: &Key) -> S::Vector {
        let bytes = query.to_le_bytes();
        let mut partners = simd.load(&self.0[0][usize::from(bytes[0])]);
        for (table, &byte) in self.0[1..LOOKUPS].iter().zip(&bytes[1..]) {
            partners = simd.and(partners, simd.load(&table[usize::from(byte)]));
        }
        partners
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
        let tables = Box::new(PairTables([[Bits::ZERO; TABLE_LEN]; MAX_QUEENS / 2]));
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
                patterns[diagonal].columns |= (column as u64) << (4 * queen);
                patterns[diagonal].rows |= 1 << (4 * queen);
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
