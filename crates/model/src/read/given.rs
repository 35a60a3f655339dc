//! Lists of pieces: square names, or a column for each row.

use super::{Legend, size};
use crate::error::quoted;
use crate::{Board, InputError, Mark, Square, refuse};

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')).filter(|word| !word.is_empty())
}

/// Whether the text is one line of several numbers.
pub(super) fn is_columns(text: &str) -> bool {
    !text.trim().contains('\n') && words(text).nth(1).is_some() && words(text).all(|word| size::number(word).is_some())
}

/// A list of columns does not say how wide its board is, so it is taken as square, or just wide enough.
pub(super) fn board_of_columns(text: &str, legend: &Legend) -> Result<Board, InputError> {
    let rows = words(text).count() as u64;
    let mut board = Board::new(rows, words(text).filter_map(size::number).fold(rows, u64::max))?;
    add_columns(text, &mut board, legend)?;
    Ok(board)
}

/// Adds the pieces of `--given`.
pub(crate) fn add(text: &str, board: &mut Board, legend: &Legend) -> Result<(), InputError> {
    let text = text.trim_start_matches('\u{feff}');
    if words(text).next().is_some_and(|word| size::number(word).is_some()) {
        return add_columns(text, board, legend).map_err(|error| error.in_file(Some("--given")));
    }
    for word in words(text) {
        let (kind, name) = match word.split_once(':') {
            Some((piece, name)) => match (legend.kind_named(piece), legend.mark(piece)) {
                (Some(kind), _) | (_, Ok(Some(Mark::Given(kind)))) => (kind, name),
                _ => refuse!("--given names {}, which is no piece of this question", quoted(piece)),
            },
            None if legend.kinds.len() == 1 => (0, word),
            None => refuse!(
                "in an army, --given needs each square's piece, as in `{}:{}`",
                legend.kinds[0].letter,
                word.escape_debug()
            ),
        };
        place(board, Square::parse(name, board.rows, board.columns)?, kind)?;
    }
    Ok(())
}

fn add_columns(text: &str, board: &mut Board, legend: &Legend) -> Result<(), InputError> {
    if legend.kinds.len() > 1 {
        refuse!("a list of columns cannot say which piece of an army stands where");
    }
    let count = words(text).count();
    if count != board.rows as usize {
        refuse!(
            "a list of columns needs one for each of the {} rows, with 0 for none; this one has {count}",
            board.rows
        );
    }
    for (word, row) in words(text).zip(0..) {
        match size::number(word).filter(|&column| column <= board.columns.into()) {
            Some(0) => {}
            Some(column) => place(board, Square::new(row, column as u32 - 1), 0)?,
            None => {
                return Err(InputError::new(format!("{} is no column from 0 to {}", quoted(word), board.columns))
                    .at(text, word));
            }
        }
    }
    Ok(())
}

pub(super) fn place(board: &mut Board, square: Square, kind: usize) -> Result<(), InputError> {
    let obstacle = match *board.marks.entry(square).or_insert(Mark::Given(kind)) {
        Mark::Given(same) if same == kind => return Ok(()),
        Mark::Given(_) => "holds another piece",
        Mark::Reserved => "is reserved",
        Mark::Wall => "is a wall",
    };
    refuse!("a piece cannot be given on {}, which {obstacle}", square.name(board.rows))
}
