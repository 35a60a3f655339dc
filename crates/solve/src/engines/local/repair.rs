//! Finds a placement with one piece to a row and column by local search, with no table of squares.
//!
//! The columns are a permutation, so only the other lines can clash. Pieces are first dealt to squares that are safe
//! so far, which leaves a few dozen clashes however large the board; swaps then mend those (Sosič and Gu, 1994).

use ferz_model::{Mark, Piece, Placed, Placement, Problem, Square, Wrap};
use rustc_hash::FxHashSet;

use crate::run::gcd;
use crate::{Error, Run};

const EMPTY: u32 = u32::MAX;
const DEALS_A_ROW: usize = 128;
const RESTARTS: usize = 4;

/// The pieces on each line of one direction.
struct Lines {
    step: (i64, i64),
    offset: i64,
    pieces: Vec<u32>,
}

pub(crate) struct Occupancy {
    lines: Vec<Lines>,
    leaps: Vec<(i32, i32)>,
    reserved: FxHashSet<Square>,
    column_of: Vec<u32>,
}

impl Lines {
    fn index(&self, square: Square) -> usize {
        (i64::from(square.row) * self.step.1 - i64::from(square.column) * self.step.0 + self.offset) as usize
    }
}

impl Occupancy {
    /// The board with its given pieces, if the piece sweeps rows and columns on a flat board without walls.
    /// The flag says whether given pieces attack each other.
    pub fn new(problem: &Problem) -> Option<(Self, bool)> {
        let board = &problem.board;
        let applies =
            |piece: &&Piece| piece.sweeps_rows_and_columns() && board.wrap == Wrap::Flat && !board.has_walls();
        let piece = problem.plain_piece().filter(applies).filter(|_| !problem.rule.is_dominating())?;
        let (rows, columns) = (i64::from(board.rows), i64::from(board.columns));
        let mut occupancy = Self {
            lines: Vec::new(),
            leaps: Vec::new(),
            reserved: board.marked(Mark::Reserved).collect(),
            column_of: vec![EMPTY; board.rows as usize],
        };
        for m in piece.moves().iter().filter(|m| m.step.0 != 0 && m.step.1 != 0) {
            let step = (i64::from(m.step.0), i64::from(m.step.1));
            match m.range {
                Some(range) => occupancy.leaps.extend(
                    (1..=range as i32)
                        .flat_map(|times| [times, -times])
                        .map(|times| (times * m.step.0, times * m.step.1)),
                ),
                None if !piece.sweeps(m.step) || gcd(step.0.unsigned_abs(), step.1.unsigned_abs()) > 1 => return None,
                None if step.0 > 0 => {
                    let offset = columns * step.0 + rows * (-step.1).max(0);
                    occupancy.lines.push(Lines {
                        step,
                        offset,
                        pieces: vec![0; (columns * step.0 + rows * step.1.abs()) as usize + 1],
                    });
                }
                None => {}
            }
        }
        occupancy.leaps.sort_unstable();
        occupancy.leaps.dedup();
        let (mut used_columns, mut clash) = (FxHashSet::default(), false);
        for Placed { square, .. } in problem.given() {
            clash |= occupancy.clashes(square) > 0
                || occupancy.column_of[square.row as usize] != EMPTY
                || !used_columns.insert(square.column);
            occupancy.put(square);
        }
        Some((occupancy, clash))
    }

    /// The rows and the columns that hold no piece.
    pub fn free_lines(&self, columns: u32) -> [Vec<u32>; 2] {
        let mut is_used = vec![false; columns as usize];
        self.column_of.iter().filter(|&&column| column != EMPTY).for_each(|&column| is_used[column as usize] = true);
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
        self.lines.iter().map(|lines| lines.pieces[lines.index(square)]).sum::<u32>()
            + self.leaps.iter().filter(is_taken).count() as u32
            + u32::from(!self.reserved.is_empty() && self.reserved.contains(&square))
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
        self.lines.iter_mut().for_each(|lines| {
            let index = lines.index(square);
            lines.pieces[index] += 1;
        });
        self.column_of[square.row as usize] = square.column;
        clashes
    }

    /// Lifts a row's piece, and returns the clashes that go with it.
    fn lift(&mut self, row: u32) -> (Square, u32) {
        let square = Square::new(row, std::mem::replace(&mut self.column_of[row as usize], EMPTY));
        self.lines.iter_mut().for_each(|lines| {
            let index = lines.index(square);
            lines.pieces[index] -= 1;
        });
        (square, self.clashes(square))
    }

    fn is_clashing(&mut self, row: u32) -> bool {
        let (square, _) = self.lift(row);
        self.put(square) > 0
    }

    /// Exchanges two rows' columns unless that adds clashes. Returns whether it did.
    fn try_swap(&mut self, first: u32, second: u32) -> bool {
        let ((a, a_clashes), (b, b_clashes)) = (self.lift(first), self.lift(second));
        if self.put(Square::new(a.row, b.column)) + self.put(Square::new(b.row, a.column)) <= a_clashes + b_clashes {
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
        let (mut random, [mut rows, mut columns]) = (fastrand::Rng::with_seed(seed), self.free_lines(columns));
        if needed > rows.len().min(columns.len()) {
            return Ok(None);
        }
        for _ in 0..RESTARTS {
            if needed < rows.len() {
                random.shuffle(&mut rows);
            }
            let rows = &rows[..needed];
            let mut suspects = Vec::new();
            for (i, &row) in rows.iter().enumerate() {
                if i % 4096 == 0 {
                    run.check()?;
                }
                let is_safe = |&j: &usize| self.clashes(Square::new(row, columns[j])) == 0;
                let safe = (0..DEALS_A_ROW).map(|_| random.usize(i..columns.len())).find(is_safe);
                columns.swap(i, safe.unwrap_or(i));
                if self.put(Square::new(row, columns[i])) > 0 {
                    suspects.push(row);
                }
            }
            // Every clash involves a suspect, because a piece becomes one whenever it moves.
            for attempt in 0..(2000 * needed).min(200_000 + 20 * needed) {
                if attempt % 4096 == 0 {
                    run.check()?;
                }
                let Some(pick) = random.choice(0..suspects.len()) else { break };
                let (row, other) = (suspects[pick], rows[random.usize(..needed)]);
                if !self.is_clashing(row) {
                    suspects.swap_remove(pick);
                } else if row != other
                    && self.try_swap(row, other)
                    && self.is_clashing(other)
                    && !suspects.contains(&other)
                {
                    suspects.push(other);
                }
            }
            if suspects.is_empty() {
                let placed = self.column_of.iter().zip(0..).filter(|pair| *pair.0 != EMPTY);
                return Ok(Some(
                    placed.map(|(&column, row)| Placed { square: Square::new(row, column), kind: 0 }).collect(),
                ));
            }
            rows.iter().for_each(|&row| _ = self.lift(row));
        }
        Ok(None)
    }
}

/// On a bare square torus, the pieces of a straight line of steps (1, s) are safe if no move runs along it.
pub(crate) fn line_on_torus(problem: &Problem, pieces: u64, seed: u64) -> Option<Placement> {
    let (board, piece) = (&problem.board, problem.plain_piece()?);
    let n = u64::from(board.rows);
    if board.wrap != Wrap::Torus
        || board.rows != board.columns
        || !board.marks.is_empty()
        || problem.rule.is_dominating()
        || pieces > n
    {
        return None;
    }
    let is_safe = |&slope: &u64| {
        piece
            .moves()
            .iter()
            .all(|m| gcd((i64::from(m.step.1) - slope as i64 * i64::from(m.step.0)).unsigned_abs(), n) == 1)
    };
    let slope = (0..n.min(1000)).find(is_safe)?;
    Some(
        (0..pieces)
            .map(|row| Placed { square: Square::new(row as u32, ((slope * row + seed % n) % n) as u32), kind: 0 })
            .collect(),
    )
}
