//! Finds a placement with one piece to a row and column by local search, with no table of squares.
//!
//! The columns are a permutation, so only the other lines can clash. Pieces are first dealt to squares that are safe
//! so far, which leaves a few dozen clashes however large the board; swaps then mend those (Sosič and Gu, 1994).

use ferz_model::{Mark, Move, Piece, Placed, Placement, Problem, Square, Wrap};
use rustc_hash::FxHashSet;

use crate::run::gcd;
use crate::{Error, Run};

const EMPTY: u32 = u32::MAX;
/// A row that finds no safe square in so many tries takes an unsafe one.
const DEALS_A_ROW: usize = 128;
/// The swaps that one deal is given. A small board needs many for each piece. A large one has no more clashes, so it
/// gets a fixed number and only a few more for each piece.
const SWAPS_A_PIECE_IF_SMALL: usize = 2000;
const SWAPS_IF_LARGE: usize = 200_000;
const SWAPS_A_PIECE_IF_LARGE: usize = 20;
const RESTARTS: usize = 4;
const STEPS_A_CHECK: usize = 4096;
/// On a torus, a safe slope is among the first few if there is one.
const MAX_SLOPES: u64 = 1000;

/// The pieces on each line of one direction.
struct LineCounts {
    step: (i64, i64),
    /// Makes the number of every line positive.
    offset: i64,
    pieces: Vec<u32>,
}

pub(crate) struct Occupancy {
    lines: Vec<LineCounts>,
    leaps: Vec<(i32, i32)>,
    reserved: FxHashSet<Square>,
    column_of: Vec<u32>,
}

impl LineCounts {
    /// For a step that goes down the board.
    fn new(step: (i64, i64), rows: i64, columns: i64) -> Self {
        let (down, right) = step;
        let offset = columns * down + rows * (-right).max(0);
        let lines = (columns * down + rows * right.abs()) as usize + 1;
        Self { step, offset, pieces: vec![0; lines] }
    }

    fn index(&self, square: Square) -> usize {
        (i64::from(square.row) * self.step.1 - i64::from(square.column) * self.step.0 + self.offset) as usize
    }
}

impl Occupancy {
    /// The board with its given pieces, if the piece sweeps rows and columns on a flat board without walls.
    /// The flag says whether given pieces attack each other.
    pub fn new(problem: &Problem) -> Option<(Self, bool)> {
        let board = &problem.board;
        let piece = problem.plain_piece()?;
        if !piece.sweeps_rows_and_columns()
            || board.wrap != Wrap::Flat
            || board.has_walls()
            || problem.rule.is_dominating()
        {
            return None;
        }
        let mut occupancy = Self {
            lines: Vec::new(),
            leaps: Vec::new(),
            reserved: board.marked(Mark::Reserved).collect(),
            column_of: vec![EMPTY; board.rows as usize],
        };
        occupancy.add_moves(piece, board.rows, board.columns)?;
        let mut used_columns = FxHashSet::default();
        let mut clash = false;
        for Placed { square, .. } in problem.given() {
            let is_row_used = occupancy.column_of[square.row as usize] != EMPTY;
            clash |= occupancy.clashes(square) > 0 || is_row_used || !used_columns.insert(square.column);
            occupancy.put(square);
        }
        Some((occupancy, clash))
    }

    /// Sorts the slanting moves into lines and leaps. `None` if the piece rides in a way that is not a whole line.
    fn add_moves(&mut self, piece: &Piece, rows: u32, columns: u32) -> Option<()> {
        for &Move { step, range } in piece.moves() {
            let (down, right) = step;
            if down == 0 || right == 0 {
                continue;
            }
            if let Some(range) = range {
                for times in 1..=range as i32 {
                    self.leaps.extend([(times * down, times * right), (-times * down, -times * right)]);
                }
            } else if !piece.sweeps(step) || gcd(down.unsigned_abs().into(), right.unsigned_abs().into()) > 1 {
                return None;
            } else if down > 0 {
                self.lines.push(LineCounts::new((down.into(), right.into()), rows.into(), columns.into()));
            }
        }
        self.leaps.sort_unstable();
        self.leaps.dedup();
        Some(())
    }

    /// The rows and the columns that hold no piece.
    pub fn free_lines(&self, columns: u32) -> [Vec<u32>; 2] {
        let mut is_used = vec![false; columns as usize];
        for &column in &self.column_of {
            if column != EMPTY {
                is_used[column as usize] = true;
            }
        }
        [
            (0..self.column_of.len() as u32).filter(|&row| self.column_of[row as usize] == EMPTY).collect(),
            (0..columns).filter(|&column| !is_used[column as usize]).collect(),
        ]
    }

    /// What is wrong with putting a piece on a square of a free row and column.
    #[inline]
    pub fn clashes(&self, square: Square) -> u32 {
        let is_taken = |&&(down, right): &&(i32, i32)| {
            let column = square.row.checked_add_signed(down).and_then(|row| self.column_of.get(row as usize));
            column.is_some_and(|&column| column != EMPTY && Some(column) == square.column.checked_add_signed(right))
        };
        let on_lines: u32 = self.lines.iter().map(|lines| lines.pieces[lines.index(square)]).sum();
        let a_leap_away = self.leaps.iter().filter(is_taken).count() as u32;
        let is_reserved = !self.reserved.is_empty() && self.reserved.contains(&square);
        on_lines + a_leap_away + u32::from(is_reserved)
    }

    /// The numbers of a square's lines, apart from its row and column, and the squares a leap away.
    pub fn contacts(&self, square: Square) -> (impl Iterator<Item = usize>, impl Iterator<Item = Square>) {
        let leap = move |&(down, right): &(i32, i32)| {
            Some(Square::new(square.row.checked_add_signed(down)?, square.column.checked_add_signed(right)?))
        };
        (self.lines.iter().map(move |lines| lines.index(square)), self.leaps.iter().filter_map(leap))
    }

    /// Places a piece, and returns its clashes.
    fn put(&mut self, square: Square) -> u32 {
        let clashes = self.clashes(square);
        for lines in &mut self.lines {
            let index = lines.index(square);
            lines.pieces[index] += 1;
        }
        self.column_of[square.row as usize] = square.column;
        clashes
    }

    /// Lifts a row's piece, and returns the clashes that go with it.
    fn lift(&mut self, row: u32) -> (Square, u32) {
        let square = Square::new(row, std::mem::replace(&mut self.column_of[row as usize], EMPTY));
        for lines in &mut self.lines {
            let index = lines.index(square);
            lines.pieces[index] -= 1;
        }
        (square, self.clashes(square))
    }

    fn is_clashing(&mut self, row: u32) -> bool {
        let (square, _) = self.lift(row);
        self.put(square) > 0
    }

    /// Exchanges two rows' columns unless that adds clashes. Returns whether it did.
    fn try_swap(&mut self, first: u32, second: u32) -> bool {
        let (a, a_clashes) = self.lift(first);
        let (b, b_clashes) = self.lift(second);
        let new_clashes = self.put(Square::new(a.row, b.column)) + self.put(Square::new(b.row, a.column));
        if new_clashes <= a_clashes + b_clashes {
            return true;
        }
        self.lift(first);
        self.lift(second);
        self.put(a);
        self.put(b);
        false
    }

    /// Adds `needed` pieces, or gives up and leaves the board as it was.
    pub fn complete(&mut self, needed: usize, columns: u32, seed: u64, run: &Run) -> Result<Option<Placement>, Error> {
        let mut random = fastrand::Rng::with_seed(seed);
        let [mut rows, mut columns] = self.free_lines(columns);
        if needed > rows.len().min(columns.len()) {
            return Ok(None);
        }
        for _ in 0..RESTARTS {
            if needed < rows.len() {
                random.shuffle(&mut rows);
            }
            let rows = &rows[..needed];
            let suspects = self.deal(rows, &mut columns, &mut random, run)?;
            if self.mend(rows, suspects, &mut random, run)? {
                return Ok(Some(self.placement()));
            }
            for &row in rows {
                self.lift(row);
            }
        }
        Ok(None)
    }

    /// Puts a piece in each row, on a safe square if one turns up. Returns the rows where none did.
    fn deal(
        &mut self,
        rows: &[u32],
        columns: &mut [u32],
        random: &mut fastrand::Rng,
        run: &Run,
    ) -> Result<Vec<u32>, Error> {
        let mut suspects = Vec::new();
        for (i, &row) in rows.iter().enumerate() {
            if i % STEPS_A_CHECK == 0 {
                run.check()?;
            }
            // The columns from `i` on are still free.
            let is_safe = |&j: &usize| self.clashes(Square::new(row, columns[j])) == 0;
            let safe = (0..DEALS_A_ROW).map(|_| random.usize(i..columns.len())).find(is_safe);
            columns.swap(i, safe.unwrap_or(i));
            if self.put(Square::new(row, columns[i])) > 0 {
                suspects.push(row);
            }
        }
        Ok(suspects)
    }

    /// Swaps the columns of clashing rows with those of others. Returns whether no clash is left.
    ///
    /// Every clash involves a suspect, because a piece becomes one whenever it moves.
    fn mend(
        &mut self,
        rows: &[u32],
        mut suspects: Vec<u32>,
        random: &mut fastrand::Rng,
        run: &Run,
    ) -> Result<bool, Error> {
        let swaps = (SWAPS_A_PIECE_IF_SMALL * rows.len()).min(SWAPS_IF_LARGE + SWAPS_A_PIECE_IF_LARGE * rows.len());
        for attempt in 0..swaps {
            if attempt % STEPS_A_CHECK == 0 {
                run.check()?;
            }
            let Some(pick) = random.choice(0..suspects.len()) else { break };
            let row = suspects[pick];
            let other = rows[random.usize(..rows.len())];
            if !self.is_clashing(row) {
                suspects.swap_remove(pick);
            } else if row != other && self.try_swap(row, other) && self.is_clashing(other) && !suspects.contains(&other)
            {
                suspects.push(other);
            }
        }
        Ok(suspects.is_empty())
    }

    fn placement(&self) -> Placement {
        let filled_rows = self.column_of.iter().zip(0..).filter(|&(&column, _)| column != EMPTY);
        filled_rows.map(|(&column, row)| Placed { square: Square::new(row, column), kind: 0 }).collect()
    }
}

/// On a bare square torus, the pieces of a straight line of steps (1, s) are safe if no move runs along it.
pub(crate) fn line_on_torus(problem: &Problem, pieces: u64, seed: u64) -> Option<Placement> {
    let board = &problem.board;
    let piece = problem.plain_piece()?;
    let n = u64::from(board.rows);
    if board.wrap != Wrap::Torus
        || board.rows != board.columns
        || !board.marks.is_empty()
        || problem.rule.is_dominating()
        || pieces > n
    {
        return None;
    }
    // Each step of a move leaves the line by this many columns. No multiple short of n may bring it back.
    let drift =
        |slope: u64, (down, right): (i32, i32)| (i64::from(right) - slope as i64 * i64::from(down)).unsigned_abs();
    let is_safe = |&slope: &u64| piece.moves().iter().all(|m| gcd(drift(slope, m.step), n) == 1);
    let slope = (0..n.min(MAX_SLOPES)).find(is_safe)?;
    let square = |row: u64| Square::new(row as u32, ((slope * row + seed % n) % n) as u32);
    Some((0..pieces).map(|row| Placed { square: square(row), kind: 0 }).collect())
}
