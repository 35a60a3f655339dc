//! The four lattices that row and column parity cut a board into, and the placements on one of them.

use std::ops::Range;

use crate::bits;
use crate::board::Board;

/// Rows or columns of one lattice: bit `i` is the board's line `2 * i + parity`.
pub(crate) type Set = u32;

/// The most queens on one lattice. The moment bound in `split.rs` rules out more, and a test there confirms it.
pub(crate) const MAX_QUEENS: usize = 12;

/// One placement: four bits for the column of each row, under the number of its column set.
pub(crate) type Key = u64;
pub(crate) const GROUP_SHIFT: usize = 4 * MAX_QUEENS;

/// The diagonals of one colour, 32 each way, fit one word.
pub(crate) const DIAGONALS: usize = 64;

/// Some rows of the squares whose row and column have given parities.
pub(crate) struct Lattice {
    /// For each chosen row, its line in the lattice and its open columns.
    rows: Vec<(usize, Set)>,
    row_parity: usize,
    column_parity: usize,
    pub width: usize,
}

impl Lattice {
    pub fn new(board: &Board, row_parity: usize, column_parity: usize, rows: Set) -> Self {
        let width = board.lines(column_parity);
        let open_columns = |line: usize| -> Set {
            let is_open = |column: &usize| board.is_open(2 * line + row_parity, 2 * column + column_parity);
            (0..width).filter(is_open).map(|column| 1 << column).sum()
        };
        Self { rows: bits(rows).map(|line| (line, open_columns(line))).collect(), row_parity, column_parity, width }
    }

    pub fn queens(&self) -> usize {
        self.rows.len()
    }

    /// The two diagonals through a square of the `queen`-th chosen row.
    #[inline]
    pub fn diagonals(&self, queen: usize, column: usize) -> [usize; 2] {
        let (row, column) = (2 * self.rows[queen].0 + self.row_parity, 2 * column + self.column_parity);
        [(row + column) / 2, 32 + (row + 31 - column) / 2]
    }

    /// The diagonals of a placement.
    pub fn diagonals_of(&self, key: Key) -> u64 {
        (0..self.queens()).fold(0, |used, queen| {
            let [up, down] = self.diagonals(queen, (key >> (4 * queen) & 15) as usize);
            used | 1 << up | 1 << down
        })
    }

    /// The open columns of the `queen`-th chosen row that lie on none of these diagonals.
    #[inline]
    pub fn columns_off(&self, queen: usize, diagonals: u64) -> Set {
        // From column to column, the first diagonal's number rises by one and the second's falls by one.
        let [up, down] = self.diagonals(queen, 0);
        self.rows[queen].1 & !(diagonals >> up | diagonals.reverse_bits() >> (63 - down)) as Set
    }
}

/// A placement of some of a lattice's queens.
#[derive(Clone, Copy)]
struct Partial {
    key: Key,
    diagonals: u64,
}

/// Lists placements by pairing those of the upper rows with those of the lower. The halves serve many column sets, and
/// the pairing has no branch to mispredict, so it is several times faster than backtracking.
pub(crate) struct Lister<'a> {
    lattice: &'a Lattice,
    partials: Vec<Partial>,
    /// For the upper and the lower rows, the partials on each column set that has been needed so far.
    halves: [Vec<Option<Range<u32>>>; 2],
}

impl<'a> Lister<'a> {
    pub fn new(lattice: &'a Lattice) -> Self {
        Self { lattice, partials: Vec::new(), halves: Default::default() }
    }

    fn half(&mut self, half: usize, columns: Set) -> Range<usize> {
        self.halves[half].resize(1 << self.lattice.width, None);
        let range = self.halves[half][columns as usize].clone().unwrap_or_else(|| {
            let start = self.partials.len() as u32;
            self.extend(half * (self.lattice.queens() / 2), columns, Partial { key: 0, diagonals: 0 });
            start..self.partials.len() as u32
        });
        self.halves[half][columns as usize] = Some(range.clone());
        range.start as usize..range.end as usize
    }

    fn extend(&mut self, queen: usize, free: Set, partial: Partial) {
        if free == 0 {
            return self.partials.push(partial);
        }
        for column in bits(free & self.lattice.rows[queen].1) {
            let [up, down] = self.lattice.diagonals(queen, column);
            let diagonals = 1 << up | 1 << down;
            if partial.diagonals & diagonals == 0 {
                let key = partial.key | (column as Key) << (4 * queen);
                self.extend(queen + 1, free ^ 1 << column, Partial { key, diagonals: partial.diagonals | diagonals });
            }
        }
    }

    /// Adds a group: every placement on exactly these columns.
    pub fn push_group(&mut self, columns: Set, placements: &mut Placements) {
        // A lattice has at most C(16, 8) = 12,870 column sets, so the number fits the key's top 16 bits.
        let group = (placements.groups() as Key) << GROUP_SHIFT;
        let keys = &mut placements.keys;
        for_each_subset(columns, self.lattice.queens() / 2, 0, &mut |upper_columns| {
            let upper = self.half(0, upper_columns);
            let lower = if upper.is_empty() { 0..0 } else { self.half(1, columns ^ upper_columns) };
            let mut len = keys.len();
            keys.resize(len + upper.len() * lower.len(), 0);
            for upper in &self.partials[upper] {
                for lower in &self.partials[lower.clone()] {
                    keys[len] = group + upper.key + lower.key;
                    len += usize::from(upper.diagonals & lower.diagonals == 0);
                }
            }
            keys.truncate(len);
        });
        placements.starts.push(keys.len());
    }
}

fn for_each_subset(mut set: Set, size: usize, chosen: Set, visit: &mut impl FnMut(Set)) {
    if size == 0 {
        return visit(chosen);
    }
    while set != 0 {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        for_each_subset(set, size - 1, chosen | lowest, visit);
    }
}

/// The placements on one lattice, in groups that each use one set of columns.
pub(crate) struct Placements {
    keys: Vec<Key>,
    starts: Vec<usize>,
}

impl Placements {
    pub fn new() -> Self {
        Self { keys: Vec::new(), starts: vec![0] }
    }

    pub fn shrink_to_fit(&mut self) {
        self.keys.shrink_to_fit();
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    pub fn groups(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn group(&self, group: usize) -> &[Key] {
        &self.keys[self.starts[group]..self.starts[group + 1]]
    }

    pub fn keys(&self, groups: Range<usize>) -> &[Key] {
        &self.keys[self.starts[groups.start]..self.starts[groups.end]]
    }
}
