//! A grid of pieces that goes with a grid of regions. It has only two things to show, so any mark may be the piece.

use std::collections::BTreeMap;

use crate::read::Legend;
use crate::{Board, InputError, Mark, Square, quoted, reject};

/// Marks that are never a piece. Players rule squares out with `x`, and Janko's archive draws stars with it.
const EMPTY: [&str; 7] = ["", ".", "·", "-", "_", "0", "+"];
/// Marks that are always a piece.
pub(super) const PIECES: [&str; 12] = ["*", "1", "Q", "q", "K", "k", "S", "s", "★", "☆", "♕", "♛"];

/// The squares that hold a piece.
pub(in crate::read) fn squares(rows: &[Vec<&str>], board: &Board, legend: &Legend) -> Result<Vec<Square>, InputError> {
    let (height, width) = (rows.len(), rows.first().map_or(0, Vec::len));
    if (height, width) != (board.rows as usize, board.columns as usize) {
        reject!("overlay-size-mismatch", height, width, rows = board.rows, columns = board.columns);
    }
    let mut by_mark = BTreeMap::<&str, Vec<Square>>::new();
    for (square, &cell) in board.squares().zip(rows.iter().flatten()) {
        let repeats_the_board = board.mark(square).is_some() && legend.mark(cell).ok() == Some(board.mark(square));
        if !EMPTY.contains(&cell) && !repeats_the_board {
            by_mark.entry(cell).or_default().push(square);
        }
    }
    // A cross or a ring is an empty square beside a piece, or where nothing else is.
    let has_piece = by_mark.keys().any(|mark| PIECES.contains(mark));
    let fills_the_rest = |squares: &Vec<Square>| 2 * squares.len() as u64 > board.area();
    for filler in ["x", "X", "o", "O"] {
        let is_piece = matches!(legend.mark(filler), Ok(Some(Mark::Given(_))));
        if !is_piece && (has_piece || by_mark.get(filler).is_some_and(fills_the_rest)) {
            by_mark.remove(filler);
        }
    }
    if let [first, second, ..] = by_mark.keys().collect::<Vec<_>>()[..] {
        reject!("overlay-two-marks", first = quoted(first), second = quoted(second));
    }
    Ok(by_mark.into_values().flatten().collect())
}
