//! Runs the N-Queens kernel on all threads.

use std::ops::Range;

use ferz_model::{Mark, Piece, Problem, Rule, Square, Symmetry, Wrap};
use ferz_queens::turned::{self, Turn};
use ferz_queens::{Board, Kernel, MAX_SIZE, Part, Split, Workspace};

use super::Offer;
use crate::grid::Grid;
use crate::progress::Meter;
use crate::run::scattered;
use crate::{Engine, Error, Run};

/// The kernel's speed on one core, for choosing between engines.
const SECONDS_A_TERM: f64 = 1.2e-8;

/// Whether so many pieces are n queens on a flat n×n board without walls.
pub fn is_classic(problem: &Problem, pieces: u64) -> bool {
    require_classic(problem, Some(pieces)).is_ok()
}

fn require_classic(problem: &Problem, pieces: Option<u64>) -> Offer<()> {
    let ferz_model::Board { rows, columns, wrap, .. } = problem.board;
    let is_queen = |piece: &Piece| piece.moves().len() == 8 && piece.lines() == [(0, 1), (1, -1), (1, 0), (1, 1)];
    let reason = if problem.plain_piece().is_none() {
        "it takes no army, quota or regions".into()
    } else if !problem.plain_piece().is_some_and(is_queen) {
        format!("the piece `{}` does not move as a queen", problem.kinds[0].piece.name)
    } else if problem.rule != Rule::Independent {
        format!("it takes the independent rule, and this one is {}", problem.rule)
    } else if wrap != Wrap::Flat {
        format!("it takes a flat board, and this one is a {wrap}")
    } else if rows != columns {
        format!("it takes a square board, and this one is {rows}×{columns}")
    } else if problem.board.has_walls() {
        "this board has walls".into()
    } else if pieces != Some(rows.into()) {
        let asked = pieces.map_or("every number".into(), |pieces| pieces.to_string());
        format!("it places {rows} queens on this board, one to a row, and the question is about {asked}")
    } else {
        return Ok(());
    };
    Err(Engine::Queens.declines(reason))
}

/// The kernel's view of a problem. `pieces` is their number, if it is fixed, and `is_tight` says whether they must
/// fill every free row or other line.
pub(crate) fn board(grid: &Grid, pieces: Option<u64>, is_tight: bool) -> Offer<Board> {
    require_classic(grid.problem, pieces)?;
    let board = &grid.problem.board;
    if board.rows as usize > MAX_SIZE {
        let reason = format!("it takes up to {MAX_SIZE} rows, and this board has {}", board.rows);
        return Err(Engine::Queens.declines(reason));
    } else if !is_tight {
        return Err(Engine::Queens.declines("the queens to be added do not fill the free rows"));
    }
    let is_open = |row: usize, column: usize| {
        let square = Square::new(row as u32, column as u32);
        grid.is_free(grid.cell(square), 0) || board.mark(square) == Some(Mark::Given(0)) && !grid.givens_clash
    };
    Ok(Board::new(board.rows as usize, is_open))
}

/// A rough time on one core.
pub(crate) fn seconds(split: &Split) -> f64 {
    split.total_cost() * SECONDS_A_TERM * 1.7f64.powi(split.size().saturating_sub(20) as i32)
}

/// The most memory for lists of queries. A small board need not ask the system how much it has.
pub(crate) fn cache_bytes(split: &Split, run: &Run) -> usize {
    if split.size() < 16 { 1 << 20 } else { (run.memory_limit() / 4).min(1 << 29) as usize }
}

pub(crate) fn kernel(split: Split, run: &Run) -> Kernel {
    let cache = cache_bytes(&split, run);
    Kernel::new(split, run.instructions, cache)
}

/// Fails unless each thread can have a workspace.
pub(crate) fn afford_workspaces(split: &Split, run: &Run) -> Result<(), Error> {
    let bytes = split.workspace_bytes() * run.threads();
    run.afford(bytes as f64, &format!("the queens kernel on {} threads", run.threads()))
}

/// The kernel stops only when the run does.
pub(crate) fn why_stopped(run: &Run) -> Error {
    run.check().err().unwrap_or(Error::Cancelled)
}

pub(crate) fn count(split: Split, run: &Run) -> Result<u128, Error> {
    afford_workspaces(&split, run)?;
    let kernel = kernel(split, run);
    count_shards(&kernel, 0..kernel.split().shards(), &Meter::new(run, Engine::Queens, kernel.split().total_cost()))
}

/// The sum of some shards. If they are few, each is shared among the threads.
pub(crate) fn count_shards(kernel: &Kernel, range: Range<u64>, meter: &Meter) -> Result<u128, Error> {
    let (run, shards) = (meter.run, range.end - range.start);
    let parts = if shards < 8 * run.threads() as u64 { run.threads() as u64 } else { 1 };
    let totals = run.share(shards * parts, <(Workspace, u128)>::default, |(space, total), task| {
        let part = Part { number: (task % parts) as usize, count: parts as usize };
        *total += kernel
            .count(range.start + scattered(task / parts, shards), part, space, meter)
            .map_err(|_| why_stopped(run))?;
        Ok(())
    })?;
    Ok(totals.iter().map(|state| state.1).sum())
}

/// The solutions that a symmetry other than the identity fixes.
pub(crate) fn count_fixed(board: &Board, symmetry: Symmetry, run: &Run) -> Result<u128, Error> {
    if !symmetry.is_turn() && board.size() > 1 {
        return Ok(0);
    }
    let meter = Meter::new(run, Engine::Queens, board.size() as f64);
    Ok(run.map(board.size(), |column| count_turned(board, symmetry, column, &meter))?.iter().sum())
}

/// Those that a turn fixes, with the top row's queen in one column.
pub(crate) fn count_turned(board: &Board, symmetry: Symmetry, column: usize, meter: &Meter) -> Result<u128, Error> {
    let turn = if symmetry == Symmetry::HALF_TURN { Turn::Half } else { Turn::Quarter };
    turned::count(board, turn, column, meter).inspect(|_| meter.add(1.0)).map_err(|_| why_stopped(meter.run))
}
