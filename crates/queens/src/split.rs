//! The colour split, cut into numbered shards.
//!
//! If the white queens use the rows R and the columns C, the black queens use the rest, and nothing else links them:
//! the count is the sum over R and C of White(R, C) × Black(not R, not C). White means that row + column is even.
//!
//! A shard is one set of odd rows with a run of sets of even rows. Its value depends on this file,
//! `symmetry.rs` and `family.rs` alone, so saved work outlives changes to the kernel.

use std::ops::Range;

pub(crate) mod family;

use family::{Family, Rows};

use crate::bits;
use crate::board::Board;
use crate::lattice::Set;
use crate::symmetry::{Ranking, Symmetry};

/// On a larger board, the sum of a family's tables could overflow a cell.
const MAX_SIZE_FOR_FAMILIES: usize = 30;
/// So many of a run's sets of rows are looked at to judge its cost.
const COST_SAMPLE: usize = 16;
/// Each further queen of the heavy colour makes a cell about so much slower, by shard times at n = 20, 21 and 23.
const COST_OF_A_QUEEN: f64 = 1.5;

/// The terms that have the same number of white queens in even rows. Index 0 is even lines, 1 is odd lines.
pub(crate) struct Class {
    /// The sets that white queens may occupy, in order of rank.
    pub rows: [Vec<Set>; 2],
    pub columns: [Vec<Set>; 2],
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
    /// Their heads all have the same odd rows.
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
    /// Lays out the shards of a board.
    pub fn new(board: Board) -> Self {
        let has_families = board.size() <= MAX_SIZE_FOR_FAMILIES && board == Board::empty(board.size());
        Self::ranked(board, if has_families { Ranking::ByShape } else { Ranking::ByPlace })
    }

    /// Lays them out with each set of rows on its own, as on a marked board. Some stored jobs are cut this way.
    pub fn without_families(board: Board) -> Self {
        Self::ranked(board, Ranking::ByPlace)
    }

    /// Whether sets of rows share the work for their heavy colour.
    pub fn has_families(&self) -> bool {
        self.symmetry.ranking == Ranking::ByShape
    }

    fn ranked(board: Board, ranking: Ranking) -> Self {
        let symmetry = Symmetry::of(&board, ranking);
        let odd = board.size() % 2;
        let classes = (odd..=board.lines(0))
            .map(|even| [even, even - odd])
            .filter(|&white_queens| colours_can_hold(&board, white_queens))
            .map(|white_queens| Class::new(&board, &symmetry, white_queens))
            .collect();
        let mut split = Self { board, symmetry, classes, runs: Vec::new(), shards: 0 };
        split.number_shards();
        split
    }

    fn number_shards(&mut self) {
        for (number, class) in self.classes.iter().enumerate() {
            let white: usize = class.white_queens.iter().sum();
            let cost_per_cell = COST_OF_A_QUEEN.powi(((2 * white).abs_diff(self.size()) / 2) as i32);
            for &odd_rows in class.rows[1].iter().filter(|&&set| self.symmetry.odd_rows_weight(set) > 0) {
                let even_row_sets =
                    class.rows[0].partition_point(|&even| self.symmetry.even_rows_weight([even, odd_rows]) > 0);
                let Some(&last) = class.rows[0][..even_row_sets].last() else { continue };
                let cells = [0, 1].map(|parity| self.column_sets_needed(class, [last, odd_rows], parity));
                let tables = self.tables_per_row_set(&class.rows[0][..even_row_sets], odd_rows);
                let cost_per_row_set = (cells[0] * cells[1]) as f64 * cost_per_cell * tables / 2.0;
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

    /// The mean over a sample. It is never zero, because the sample may have missed some.
    fn tables_per_row_set(&self, even_rows: &[Set], odd_rows: Set) -> f64 {
        if !self.has_families() {
            return 2.0;
        }
        let sample = even_rows.iter().step_by((even_rows.len() / COST_SAMPLE) | 1);
        let families = sample.clone().filter_map(|&even_rows| Family::headed_by([even_rows, odd_rows], self));
        families.map(|family| 1 + family.members.len()).sum::<usize>().max(1) as f64 / sample.len() as f64
    }

    /// Halves with each size past 23, which keeps a shard to minutes up to 28.
    fn row_sets_per_shard(&self) -> usize {
        1024 >> self.board.size().saturating_sub(23).min(7)
    }

    /// The side of the board.
    pub fn size(&self) -> usize {
        self.board.size()
    }

    /// About the most memory that one thread works in. It grows with the lists until a slab is full.
    pub fn workspace_bytes(&self) -> usize {
        (1 << 20) << (self.size().clamp(19, 27) - 18)
    }

    /// The number of shards. They are numbered from 0.
    pub fn shards(&self) -> u64 {
        self.shards
    }

    /// A rough measure of a shard's work: half the cells of its tables, and more where the colours are uneven.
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
        let families = class.rows[0][even_rows].iter().filter_map(|&set| Family::headed_by([set, run.odd_rows], self));
        Shard { class, families: families.filter_map(|family| family.pruned(self)).collect() }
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
        [white_rows, black_rows].into_iter().enumerate().all(|(colour, rows)| {
            let lines = (0..2).flat_map(|parity| bits(rows[parity]).map(move |line| 2 * line + parity));
            let row_moment: usize = lines.map(|line| moment(&self.board, line)).sum();
            let queens = rows.map(|set| set.count_ones() as usize);
            let columns = [queens[colour], queens[1 - colour]];
            row_moment + most_moment(&self.board, columns) >= least_moment(&self.board, colour, queens[0] + queens[1])
        })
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
        Self { rows: [0, 1].map(|parity| sets(board, parity)), columns, white_queens }
    }
}

// The moment bound. Measure a queen's row x and column y from the centre, in half squares, and its diagonals u and v
// in whole steps. Then x² + y² = 2(u² + v²). The queens of one colour stand on different diagonals, so the sum on the
// right has a least value, and rows and columns too near the centre cannot reach it.

fn moment(board: &Board, line: usize) -> usize {
    (2 * line).abs_diff(board.size() - 1).pow(2)
}

/// The greatest moment of so many even and odd lines.
fn most_moment(board: &Board, lines: [usize; 2]) -> usize {
    let outermost = |parity: usize| {
        let mut moments: Vec<usize> = (parity..board.size()).step_by(2).map(|line| moment(board, line)).collect();
        moments.sort_unstable();
        moments.iter().rev().take(lines[parity]).sum::<usize>()
    };
    outermost(0) + outermost(1)
}

fn least_moment(board: &Board, colour: usize, queens: usize) -> usize {
    // The diagonals nearest the centre are 0, ±2, ±4, … or ±1, ±3, ….
    let innermost = |parity: usize| (0..queens).map(|i| (i + (i + parity) % 2).pow(2)).sum::<usize>();
    2 * (innermost(colour) + innermost((colour + board.size() - 1) % 2))
}

fn colours_can_hold(board: &Board, white: [usize; 2]) -> bool {
    let black = [0, 1].map(|parity| board.lines(parity) - white[parity]);
    [white, black].into_iter().enumerate().all(|(colour, rows)| {
        let columns = [rows[colour], rows[1 - colour]];
        most_moment(board, rows) + most_moment(board, columns) >= least_moment(board, colour, rows[0] + rows[1])
    })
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
        for split in [Split::new(Board::empty(24)), Split::without_families(Board::empty(24))] {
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

    /// Stored jobs depend on these.
    #[test]
    fn large_boards_keep_their_numbers_of_shards() {
        let shards = |split: fn(Board) -> Split| [24, 27, 28, 30, 32].map(|size| split(Board::empty(size)).shards());
        assert_eq!(
            [shards(Split::new), shards(Split::without_families)],
            [[2499, 159_829, 319_840, 4_844_634, 18_779_283], [2455, 159_829, 317_336, 4_841_688, 18_779_283]]
        );
    }

    #[test]
    fn no_lattice_holds_more_queens_than_a_key_has_room_for() {
        for size in 1..=MAX_SIZE {
            let split = Split::without_families(Board::empty(size));
            for class in &split.classes {
                let most = class.white_queens[0].max(split.board.lines(0) - class.white_queens[0]);
                assert!(most <= MAX_QUEENS, "{most} queens on a lattice of size {size}");
            }
        }
    }
}
