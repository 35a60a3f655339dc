//! The moment bound.
//!
//! Measure a queen's row x and column y from the centre, in half squares, and its diagonals u and v
//! in whole steps. Then x² + y² = 2(u² + v²). The queens of one colour stand on different diagonals, so the sum on the
//! right has a least value, and rows and columns too near the centre cannot reach it.

use super::family::Rows;
use crate::bits;
use crate::board::Board;

fn moment(board: &Board, line: usize) -> usize {
    (2 * line).abs_diff(board.size() - 1).pow(2)
}

/// The greatest moment of so many even and odd lines.
fn most_moment(board: &Board, lines: [usize; 2]) -> usize {
    let outermost = |parity: usize| {
        // They are taken from the two ends, the farther one first.
        let mut inner = 0..board.lines(parity);
        let moment_of = |line: usize| moment(board, 2 * line + parity);
        let farthest =
            |_| if moment_of(inner.start) >= moment_of(inner.end - 1) { inner.next() } else { inner.next_back() };
        (0..lines[parity].min(board.lines(parity))).filter_map(farthest).map(moment_of).sum::<usize>()
    };
    outermost(0) + outermost(1)
}

fn least_moment(board: &Board, colour: usize, queens: usize) -> usize {
    // The diagonals nearest the centre are 0, ±2, ±4, … or ±1, ±3, ….
    let innermost = |parity: usize| (0..queens).map(|i| (i + (i + parity) % 2).pow(2)).sum::<usize>();
    2 * (innermost(colour) + innermost((colour + board.size() - 1) % 2))
}

/// Whether a colour's queens can stand in these even and odd rows, as far as the bound tells.
pub(super) fn rows_can_hold(board: &Board, colour: usize, rows: Rows) -> bool {
    let lines = (0..2).flat_map(|parity| bits(rows[parity]).map(move |line| 2 * line + parity));
    let row_moment: usize = lines.map(|line| moment(board, line)).sum();
    let queens = rows.map(|set| set.count_ones() as usize);
    let columns = [queens[colour], queens[1 - colour]];
    row_moment + most_moment(board, columns) >= least_moment(board, colour, queens[0] + queens[1])
}

/// The same for both colours, given only how many white queens stand in even and odd rows.
pub(super) fn colours_can_hold(board: &Board, white: [usize; 2]) -> bool {
    let black = [0, 1].map(|parity| board.lines(parity) - white[parity]);
    [white, black].into_iter().enumerate().all(|(colour, rows)| {
        let columns = [rows[colour], rows[1 - colour]];
        most_moment(board, rows) + most_moment(board, columns) >= least_moment(board, colour, rows[0] + rows[1])
    })
}
