//! Queens as a person places them, and the size of plain backtracking.

use ferz_model::{Placed, Placement, Square};
use ferz_solve::{Error, Run};

/// The rule is given up after this many moves.
const MAX_MOVES: u64 = 3_000_000;

/// What happened, with the columns of the queens from the top row down once it had.
pub(crate) enum Event {
    /// A queen went to the first free square right of the last one.
    Opened,
    /// The last file is attacked from end to end, and has no queen.
    FileDied,
    /// That file moved to the left edge.
    Shifted,
    /// A queen went to the first free square that had not been tried.
    Placed,
    /// The next row has no square left, so the last queen will be taken back.
    Stuck,
}

pub(crate) struct Attempt {
    /// The first events, each with its board.
    pub events: Vec<(Event, Placement)>,
    pub moves: u64,
    pub retreats: u64,
    pub solution: Option<Placement>,
    /// Whether every possibility was tried, or a solution found.
    pub is_finished: bool,
}

pub(crate) fn placement(columns: &[u32]) -> Placement {
    columns.iter().zip(0..).map(|(&column, row)| Placed { square: Square::new(row, column), kind: 0 }).collect()
}

/// The columns of a lower row that these queens leave free.
pub(crate) fn free(n: u32, columns: &[u32], row: u32) -> u64 {
    let attacked =
        |(&column, above): (&u32, u32)| 1 << column | 1u64 << column << (row - above) | 1 << column >> (row - above);
    columns.iter().zip(0..).map(attacked).fold((1 << n) - 1, |free, attacked| free & !attacked)
}

pub(crate) fn attempt(n: u32, most_events: usize, run: &Run) -> Result<Attempt, Error> {
    let mut attempt = Attempt { events: Vec::new(), moves: 0, retreats: 0, solution: None, is_finished: true };
    let mut record = |event: Event, columns: &[u32]| {
        attempt.events.extend((attempt.events.len() < most_events).then(|| (event, placement(columns))))
    };
    let mut columns: Vec<u32> = Vec::new();
    loop {
        let to_the_right =
            free(n, &columns, columns.len() as u32) & u64::MAX << columns.last().map_or(0, |last| last + 1);
        if to_the_right == 0 {
            break;
        }
        columns.push(to_the_right.trailing_zeros());
        record(Event::Opened, &columns);
    }
    if !columns.contains(&(n - 1)) && (columns.len() as u32..n).all(|row| free(n, &columns, row) >> (n - 1) == 0) {
        record(Event::FileDied, &columns);
        columns.iter_mut().for_each(|column| *column += 1);
        record(Event::Shifted, &columns);
    }
    attempt.moves = columns.len() as u64;
    let mut tried: Vec<u64> = columns.iter().map(|column| 1 << column).chain([0]).collect();
    while columns.len() < n as usize && attempt.moves < MAX_MOVES {
        let row = columns.len();
        let untried = free(n, &columns, row as u32) & !tried[row];
        if untried != 0 {
            columns.push(untried.trailing_zeros());
            tried[row] |= 1 << untried.trailing_zeros();
            tried.push(0);
            record(Event::Placed, &columns);
            attempt.moves += 1;
            if attempt.moves.is_multiple_of(4096) {
                run.check()?;
            }
        } else if row == 0 {
            return Ok(attempt);
        } else {
            record(Event::Stuck, &columns);
            columns.pop();
            tried.pop();
            attempt.retreats += 1;
        }
    }
    attempt.is_finished = columns.len() == n as usize;
    attempt.solution = attempt.is_finished.then(|| placement(&columns));
    Ok(attempt)
}

/// The positions that row-by-row backtracking visits, the empty board included.
pub(crate) fn backtracking_positions(n: u32, run: &Run) -> Result<u64, Error> {
    fn below(all: u64, columns: u64, left: u64, right: u64) -> u64 {
        let (mut free, mut positions) = (all & !(columns | left | right), 1);
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            positions += below(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
        }
        positions
    }
    let mut positions = 1;
    for queen in (0..n).map(|column| 1u64 << column) {
        run.check()?;
        positions += below((1 << n) - 1, queen, queen << 1, queen >> 1);
    }
    Ok(positions)
}
