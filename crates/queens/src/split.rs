//! The colour split, cut into numbered shards.
//!
//! If the white queens use the rows R and the columns C, the black queens use the rest, and nothing else links them:
//! the count is the sum over R and C of White(R, C) × Black(not R, not C). White means that row + column is even.
//!
//! A shard is one set of odd rows with a run of sets of even rows, and the families or chains that those head. Its value
//! depends on this module and `symmetry.rs` alone, so saved work outlives changes to the kernel.

mod chain;
mod cost;
pub(crate) mod family;
mod moment;

use std::ops::{Range, RangeInclusive};

use family::{Family, Rows};

use crate::board::Board;
use crate::lattice::Set;
use crate::symmetry::{Ranking, Symmetry};

/// On a larger board few chains fit a thread's memory together, so necklaces gain nothing over families.
const SIZES_FOR_NECKLACES: RangeInclusive<usize> = 4..=26;
/// The even and the odd size from which necklaces save more than their smaller indexes lose.
const FIRST_SIZE_FOR_NECKLACES: [usize; 2] = [16, 19];
/// On a larger board, the sum of a family's tables could overflow a cell.
const MAX_SIZE_FOR_FAMILIES: usize = 30;

/// What a shard is made of. A shard's value depends on it, so a stored job keeps the cut that it began with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// Chains of row sets, which share the tables of both colours. For an empty board.
    Necklaces,
    /// Families of row sets, which share the heavy colour's table. For an empty board.
    Families,
    /// Each set of rows on its own.
    RowSets,
}

/// One of `count` equal shares of a shard, for when there are more threads than shards.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    /// Which share, from 0.
    pub number: usize,
    /// How many shares there are.
    pub count: usize,
}

impl Part {
    /// The whole shard.
    pub const WHOLE: Self = Self { number: 0, count: 1 };
}

/// The terms that have the same number of white queens in even rows. Index 0 is even lines, 1 is odd lines.
pub(crate) struct Class {
    /// The sets that white queens may occupy, in order of rank.
    pub rows: [Vec<Set>; 2],
    pub columns: [Vec<Set>; 2],
    /// The same sets as the white queens' own, and then as the black queens'.
    pub columns_of: [[Vec<Set>; 2]; 2],
    pub white_queens: [usize; 2],
}

/// All the shards that share one set of odd rows.
struct Run {
    class: usize,
    odd_rows: Set,
    even_row_sets: usize,
    first_shard: u64,
    cost_per_row_set: f64,
}

pub(crate) struct Shard<'a> {
    pub class: &'a Class,
    /// Their heads all have the same odd rows, or in chains on an odd board, images of those.
    pub families: Vec<Family>,
}

/// One board's count, as a sum of shards.
pub struct Split {
    pub(crate) board: Board,
    pub(crate) symmetry: Symmetry,
    pub(crate) classes: Vec<Class>,
    runs: Vec<Run>,
    shards: u64,
}

impl Split {
    /// Lays out the shards of a board, by the fastest cut that suits it.
    pub fn new(board: Board) -> Self {
        let is_large = board.size() >= FIRST_SIZE_FOR_NECKLACES[board.size() % 2];
        Self::with_cut(board, if is_large { Cut::Necklaces } else { Cut::Families })
    }

    /// The same by this cut, as a stored job needs. If it does not suit the board, by the next that does.
    pub fn with_cut(board: Board, cut: Cut) -> Self {
        let is_empty = board == Board::empty(board.size());
        let ranking = match cut {
            Cut::Necklaces if is_empty && SIZES_FOR_NECKLACES.contains(&board.size()) => Ranking::Necklace,
            Cut::Necklaces | Cut::Families if is_empty && board.size() <= MAX_SIZE_FOR_FAMILIES => Ranking::Shape,
            _ => Ranking::Place,
        };
        Self::ranked(board, ranking)
    }

    /// How the count is cut.
    pub fn cut(&self) -> Cut {
        match self.symmetry.ranking {
            Ranking::Necklace => Cut::Necklaces,
            Ranking::Shape => Cut::Families,
            Ranking::Place => Cut::RowSets,
        }
    }

    /// Those that are headed by some of these even rows with the odd rows.
    fn families(&self, even_rows: &[Set], odd_rows: Set) -> Vec<Family> {
        match self.cut() {
            Cut::Necklaces => chain::all(even_rows, odd_rows, &self.symmetry),
            Cut::Families | Cut::RowSets => {
                even_rows.iter().filter_map(|&even_rows| Family::headed_by([even_rows, odd_rows], self)).collect()
            }
        }
    }

    fn ranked(board: Board, ranking: Ranking) -> Self {
        let symmetry = Symmetry::of(&board, ranking);
        let odd = board.size() % 2;
        let classes = (odd..=board.lines(0))
            .map(|even| [even, even - odd])
            .filter(|&white_queens| moment::colours_can_hold(&board, white_queens))
            .map(|white_queens| Class::new(&board, &symmetry, white_queens))
            .collect();
        let mut split = Self { board, symmetry, classes, runs: Vec::new(), shards: 0 };
        split.number_shards();
        split
    }

    fn number_shards(&mut self) {
        for (number, class) in self.classes.iter().enumerate() {
            for &odd_rows in class.rows[1].iter().filter(|&&set| self.symmetry.odd_rows_weight(set) > 0) {
                let even_row_sets =
                    class.rows[0].partition_point(|&even| self.symmetry.even_rows_weight([even, odd_rows]) > 0);
                if even_row_sets == 0 {
                    continue;
                }
                let cost_per_row_set = self.cost_per_row_set(class, &class.rows[0][..even_row_sets], odd_rows);
                self.runs.push(Run {
                    class: number,
                    odd_rows,
                    even_row_sets,
                    first_shard: self.shards,
                    cost_per_row_set,
                });
                self.shards += even_row_sets.div_ceil(self.row_sets_per_shard()) as u64;
            }
        }
    }

    /// Halves with each size past 23, which keeps a shard to minutes up to 28.
    fn row_sets_per_shard(&self) -> usize {
        let row_sets = 1024 >> self.board.size().saturating_sub(23).min(7);
        // Among necklaces, each set of even rows comes with all the turns of the odd ones.
        match self.cut() {
            Cut::Necklaces if self.symmetry.board_is_even() => row_sets / 8,
            Cut::Necklaces => row_sets / 4,
            Cut::Families | Cut::RowSets => row_sets,
        }
    }

    /// The side of the board.
    pub fn size(&self) -> usize {
        self.board.size()
    }

    /// About the most memory that one thread works in. It grows with the lists until a slab is full.
    pub fn workspace_bytes(&self) -> usize {
        match self.cut() {
            // Chains that go in step keep up to 128 MiB of tables besides.
            Cut::Necklaces if self.size() >= 23 => 384 << 20,
            Cut::Necklaces => (2 << 20) << self.size().saturating_sub(16),
            Cut::Families | Cut::RowSets => (1 << 20) << (self.size().clamp(19, 27) - 18),
        }
    }

    /// About the most threads that can share one shard, each with a [`Part`].
    pub fn most_parts(&self) -> usize {
        match self.cut() {
            // A part is whole chains.
            Cut::Necklaces => self.row_sets_per_shard(),
            Cut::Families | Cut::RowSets => usize::MAX,
        }
    }

    /// The number of shards. They are numbered from 0.
    pub fn shards(&self) -> u64 {
        self.shards
    }

    /// A rough measure of a shard's work. Each cut has a unit of its own.
    pub fn cost(&self, shard: u64) -> f64 {
        let (run, even_rows) = self.locate(shard);
        run.cost_per_row_set * even_rows.len() as f64
    }

    /// The sum of [`Split::cost`] over all shards.
    pub fn total_cost(&self) -> f64 {
        self.runs.iter().map(|run| run.cost_per_row_set * run.even_row_sets as f64).sum()
    }

    fn locate(&self, shard: u64) -> (&Run, Range<usize>) {
        assert!(shard < self.shards, "no such shard");
        let run = &self.runs[self.runs.partition_point(|run| run.first_shard <= shard) - 1];
        let start = (shard - run.first_shard) as usize * self.row_sets_per_shard();
        (run, start..run.even_row_sets.min(start + self.row_sets_per_shard()))
    }

    pub(crate) fn shard(&self, shard: u64) -> Shard<'_> {
        let (run, even_rows) = self.locate(shard);
        let class = &self.classes[run.class];
        let families = self.families(&class.rows[0][even_rows], run.odd_rows).into_iter();
        let families = match self.cut() {
            // A chain keeps all its members, whose places in it matter.
            Cut::Necklaces => {
                families.filter(|chain| chain.members.iter().any(|&rows| self.rows_can_hold(rows))).collect()
            }
            Cut::Families | Cut::RowSets => families.filter_map(|family| family.pruned(self)).collect(),
        };
        Shard { class, families }
    }

    /// How many queens of this colour a class has in even rows, and in odd ones.
    pub(crate) fn queens(&self, class: &Class, colour: usize) -> [usize; 2] {
        let white = class.white_queens;
        if colour == 0 { white } else { [0, 1].map(|parity| self.board.lines(parity) - white[parity]) }
    }

    pub(crate) fn rows_weight(&self, rows: Rows) -> u32 {
        self.symmetry.odd_rows_weight(rows[1]) * self.symmetry.even_rows_weight(rows)
    }

    /// The length of the prefix of a class's column sets that has any weight beside these rows.
    pub(crate) fn column_sets_needed(&self, class: &Class, rows: Rows, parity: usize) -> usize {
        class.columns[parity].partition_point(|&set| {
            let weights = self.symmetry.column_weights(rows, set, parity);
            weights.with(weights) > 0
        })
    }

    /// False when the moment bound shows that these white rows, or the black rows left over, have no placement.
    pub(crate) fn rows_can_hold(&self, white_rows: Rows) -> bool {
        let black_rows = [0, 1].map(|parity| self.symmetry.complement(white_rows[parity], parity));
        moment::rows_can_hold(&self.board, 0, white_rows) && moment::rows_can_hold(&self.board, 1, black_rows)
    }
}

impl Class {
    fn new(board: &Board, symmetry: &Symmetry, white_queens: [usize; 2]) -> Self {
        let sets = |board: &Board, parity: usize| {
            let lines_open_on = |colour: usize| -> Set {
                let open = |line: usize| board.open_columns(2 * line + parity) & 0x5555_5555 << (parity ^ colour) != 0;
                (0..board.lines(parity)).filter(|&line| open(line)).map(|line| 1 << line).sum()
            };
            let (white, black) = (lines_open_on(0), lines_open_on(1));
            let mut sets: Vec<Set> = (0..1 << board.lines(parity))
                .filter(|set: &Set| set.count_ones() as usize == white_queens[parity])
                .filter(|&set| set & !white == 0 && symmetry.complement(set, parity) & !black == 0)
                .collect();
            sets.sort_by_cached_key(|&set| (symmetry.order(set, parity), set));
            sets
        };
        let transposed = Board::new(board.size(), |row, column| board.is_open(column, row));
        let mut columns = [0, 1].map(|parity| sets(&transposed, parity));
        columns[0].retain(|&set| symmetry.reversal_weight(set) > 0);
        let black = [0, 1].map(|parity| columns[parity].iter().map(|&set| symmetry.complement(set, parity)).collect());
        Self {
            rows: [0, 1].map(|parity| sets(board, parity)),
            columns_of: [columns.clone(), black],
            columns,
            white_queens,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::MAX_SIZE;
    use crate::lattice::MAX_QUEENS;

    #[test]
    fn no_family_can_overflow_a_cell() {
        let factorial = |k: usize| (1..=k as u64).product::<u64>();
        for size in 1..=MAX_SIZE_FOR_FAMILIES {
            let board = Board::empty(size);
            for even in size % 2..=board.lines(0) {
                let white = [even, even - size % 2];
                let black = [0, 1].map(|parity| board.lines(parity) - white[parity]);
                let light = if 2 * (white[0] + white[1]) < size { white } else { black };
                // The heavy rows slide over at most as many rows as the light colour has.
                let members = (light[0] + light[1] + 1) as u64;
                assert!(factorial(light[0]) * factorial(light[1]) * members * 4 <= u32::MAX.into(), "size {size}");
            }
        }
    }

    /// From this size on, a run has several shards.
    #[test]
    fn each_set_of_rows_with_any_weight_is_in_one_shard() {
        for split in [Cut::Families, Cut::RowSets].map(|cut| Split::with_cut(Board::empty(24), cut)) {
            let families = (0..split.shards()).flat_map(|shard| split.shard(shard).families);
            let mut found: Vec<Rows> = families.flat_map(|family| family.members).collect();
            let all = split.classes.iter().flat_map(|class| {
                class.rows[0].iter().flat_map(|&even| class.rows[1].iter().map(move |&odd| [even, odd]))
            });
            let mut wanted: Vec<Rows> =
                all.filter(|&rows| split.rows_weight(rows) > 0 && split.rows_can_hold(rows)).collect();
            found.sort_unstable();
            wanted.sort_unstable();
            assert!(split.shards() > split.runs.len() as u64 && found == wanted);
        }
    }

    /// Each word has a weight beside the transpose's, which is left out here, and together they stand for every word.
    #[test]
    fn the_chains_stand_for_each_set_of_rows_once() {
        for size in 20..=26 {
            let split = Split::with_cut(Board::empty(size), Cut::Necklaces);
            let chains = (0..split.shards()).map(|shard| split.locate(shard)).flat_map(|(run, even_rows)| {
                split.families(&split.classes[run.class].rows[0][even_rows], run.odd_rows)
            });
            let weighed: usize = chains.map(|chain| chain.weight as usize * chain.members.len()).sum();
            let words: usize = split.classes.iter().map(|class| class.rows[0].len() * class.rows[1].len()).sum();
            assert_eq!(weighed, words, "size {size}");
        }
    }

    #[test]
    fn no_chain_can_overflow_a_sum_of_light_tables() {
        let factorial = |k: usize| (1..=k as u64).product::<u64>();
        for size in SIZES_FOR_NECKLACES {
            let split = Split::with_cut(Board::empty(size), Cut::Necklaces);
            for Class { white_queens: white, .. } in &split.classes {
                let black = [0, 1].map(|parity| split.board.lines(parity) - white[parity]);
                let light = if 2 * (white[0] + white[1]) < size { *white } else { black };
                // A heavy shape lasts while light rows go from the top to the bottom.
                let steps = (light[0] + light[1] + 1) as u64;
                let sum = factorial(light[0]) * factorial(light[1]) * steps;
                assert!(sum < 1 << 29, "size {size}");
                // Its columns slide by two over as many places, either way round. The sparse join needs an excess of 4.
                let images = 2 * (steps / 2 + 1);
                let may_be_sparse = size - 2 * (light[0] + light[1]) >= 4;
                assert!(!may_be_sparse || sum * images * 4 < 1 << 29, "size {size}");
            }
        }
    }

    /// Stored jobs depend on these.
    #[test]
    fn large_boards_keep_their_numbers_of_shards() {
        let shards = |cut| [24, 27, 28, 30, 32].map(|size| Split::with_cut(Board::empty(size), cut).shards());
        assert_eq!(
            [shards(Cut::Families), shards(Cut::RowSets)],
            [[2499, 159_829, 319_840, 4_844_634, 18_779_283], [2455, 159_829, 317_336, 4_841_688, 18_779_283]]
        );
        let necklaces = |size| Split::with_cut(Board::empty(size), Cut::Necklaces);
        assert_eq!([23, 24, 25, 26].map(|size| necklaces(size).shards()), [363, 652, 4335, 7308]);
        assert_eq!(necklaces(27).cut(), Cut::Families);
    }

    #[test]
    fn no_lattice_holds_more_queens_than_a_key_has_room_for() {
        for size in 1..=MAX_SIZE {
            let split = Split::with_cut(Board::empty(size), Cut::RowSets);
            for class in &split.classes {
                let most = class.white_queens[0].max(split.board.lines(0) - class.white_queens[0]);
                assert!(most <= MAX_QUEENS, "{most} queens on a lattice of size {size}");
            }
        }
    }
}
