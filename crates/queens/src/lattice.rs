//! The four lattices that row and column parity cut a board into, and the placements on one of them.

use std::ops::Range;

use crate::bits;
use crate::board::Board;

/// Rows or columns of one lattice: bit `i` is the board's line `2 * i + parity`.
pub(crate) type Set = u32;

/// The set, slid to line 0.
pub(crate) fn flush(set: Set) -> Set {
    set.checked_shr(set.trailing_zeros()).unwrap_or(0)
}

/// The most queens on one lattice. The moment bound in `split/moment.rs` rules out more, and a test confirms it.
pub(crate) const MAX_QUEENS: usize = 12;

/// One placement: four bits for the column of each row, under the number of its column set. Two rows make a byte,
/// which picks an entry of a table.
pub(crate) type Key = u64;
pub(crate) const GROUP_SHIFT: usize = 4 * MAX_QUEENS;

/// With so few queens, each byte has 16 bits to itself and is stored times 8. The processor multiplies by 8 again as
/// it loads, which makes the entry's address with no further instruction.
pub(crate) const MAX_SPACED_QUEENS: usize = 6;

/// The diagonals of one colour, 32 each way, fit one word.
pub(crate) const DIAGONALS: usize = 64;

/// Some rows of the squares whose row and column have given parities.
pub(crate) struct Lattice {
    rows: Vec<Row>,
    pub width: usize,
}

/// One chosen row.
struct Row {
    open_columns: Set,
    /// Where a key has its column.
    shift: usize,
    /// The numbers of the two diagonals through its first square, before they wrap.
    up: usize,
    down: usize,
    /// The two diagonals through each square, as bits.
    diagonals: [u64; 16],
}

impl Row {
    /// From column to column, one diagonal's number rises by one and the other's falls by one. They wrap round, which
    /// does no harm: no two queens of one colour are 32 diagonals apart.
    #[inline]
    fn diagonals(&self, column: usize) -> [usize; 2] {
        [(self.up + column) % 32, 32 + (self.down - column) % 32]
    }
}

impl Lattice {
    /// `rows` has each row's line in the lattice, and its open columns.
    fn of_rows(rows: Vec<(usize, Set)>, row_parity: usize, column_parity: usize, width: usize) -> Self {
        let is_spaced = rows.len() <= MAX_SPACED_QUEENS;
        let row = |(queen, (line, open_columns)): (usize, (usize, Set))| {
            let shift = if is_spaced { 16 * (queen / 2) + 4 * (queen % 2) + 3 } else { 4 * queen };
            let on_board = 2 * line + row_parity;
            let (up, down) = ((on_board + column_parity) / 2, (on_board + 31 - column_parity) / 2);
            let mut row = Row { open_columns, shift, up, down, diagonals: [0; 16] };
            row.diagonals = std::array::from_fn(|column| row.diagonals(column).iter().map(|bit| 1 << bit).sum());
            row
        };
        Self { rows: rows.into_iter().enumerate().map(row).collect(), width }
    }

    pub fn new(board: &Board, row_parity: usize, column_parity: usize, rows: Set) -> Self {
        let width = board.lines(column_parity);
        let open_columns = |line: usize| -> Set {
            let is_open = |column: &usize| board.is_open(2 * line + row_parity, 2 * column + column_parity);
            (0..width).filter(is_open).map(|column| 1 << column).sum()
        };
        Self::of_rows(bits(rows).map(|line| (line, open_columns(line))).collect(), row_parity, column_parity, width)
    }

    /// Rows from `first_line` on, with these columns, on no particular board.
    pub fn unbounded(row_parity: usize, column_parity: usize, rows: Set, first_line: usize, columns: Set) -> Self {
        let rows = bits(rows).map(|line| (first_line + line, columns)).collect();
        Self::of_rows(rows, row_parity, column_parity, (Set::BITS - columns.leading_zeros()) as usize)
    }

    pub fn queens(&self) -> usize {
        self.rows.len()
    }

    /// Where a key has the column of the `queen`-th chosen row.
    #[inline]
    pub fn shift(&self, queen: usize) -> usize {
        self.rows[queen].shift
    }

    /// The two diagonals through a square of the `queen`-th chosen row.
    #[inline]
    pub fn diagonals(&self, queen: usize, column: usize) -> [usize; 2] {
        self.rows[queen].diagonals(column)
    }

    /// The diagonals of a placement.
    pub fn diagonals_of(&self, key: Key) -> u64 {
        self.rows.iter().fold(0, |used, row| used | row.diagonals[(key >> row.shift & 15) as usize])
    }

    /// The open columns of the `queen`-th chosen row that lie on none of these diagonals.
    #[inline]
    pub fn columns_off(&self, queen: usize, diagonals: u64) -> Set {
        let [up, down] = self.diagonals(queen, 0);
        let on_up = (diagonals as u32).rotate_right(up as u32);
        let on_down = (diagonals.reverse_bits() as u32).rotate_right(63 - down as u32);
        self.rows[queen].open_columns & !(on_up | on_down)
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
        let row = &self.lattice.rows[queen];
        for column in bits(free & row.open_columns) {
            let diagonals = row.diagonals[column];
            if partial.diagonals & diagonals == 0 {
                let key = partial.key | (column as Key) << row.shift;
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

    /// About the memory that it holds, its own bookkeeping included.
    pub fn bytes(&self) -> usize {
        size_of::<Key>() * (self.len() + 2 * self.groups() + 32)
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
