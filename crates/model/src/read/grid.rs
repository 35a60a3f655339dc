//! Turns a table of cells into a board, and splits a judge's file into its boards.

use std::collections::HashMap;

use super::table::{self, Alphabet};
use super::{Legend, Reading, fold, size};
use crate::{Board, InputError, Mark, Square, refuse};

/// The most boards in one file.
pub(super) const MAX_BOARDS: usize = 100_000;

pub(super) fn read(
    text: &str,
    legend: &Legend,
    spreadsheet: Option<bool>,
    notes: &mut Vec<String>,
) -> Result<Reading, InputError> {
    let reading = read_part(text, text, legend, spreadsheet)?;
    let has_piece = reading.board.marks.values().any(|mark| matches!(mark, Mark::Given(_)));
    if reading.board.has_walls()
        && !has_piece
        && !text.contains('#')
        && text.chars().any(|symbol| fold(symbol) == 'x')
        && !legend.is_reassigned('x')
    {
        notes.push("`X` was read as a wall; if it stands for a piece, add `--marks X=piece`".into());
    }
    let Board { rows, columns, .. } = reading.board;
    if rows > columns && columns > 1 && rows.is_multiple_of(columns) && text.trim().contains("\n\n") {
        notes.push(format!(
            "the text was read as one {rows}×{columns} board; if it is several, put a line with the size before each"
        ));
    }
    Ok(reading)
}

fn read_part(text: &str, part: &str, legend: &Legend, spreadsheet: Option<bool>) -> Result<Reading, InputError> {
    let alphabet = Alphabet { is_mark: &|symbol| legend.knows(symbol), has_names: legend.names_regions };
    from_cells(&table::read(text, part, &alphabet, spreadsheet)?, legend, |error, cell, square| {
        if square.row == 0 {
            InputError::new(format!("{error}; if this line is a title, use --skip-lines"))
        } else {
            error
        }
        .at(text, cell)
    })
}

/// Reads rows of equal length. `locate` gives an error the place of its cell.
pub(super) fn from_cells(
    rows: &[Vec<&str>],
    legend: &Legend,
    locate: impl Fn(InputError, &str, Square) -> InputError,
) -> Result<Reading, InputError> {
    let mut reading = Reading::from(Board::new(rows.len() as u64, rows.first().map_or(0, Vec::len) as u64)?);
    reading.board.require_table()?;
    let mut names: HashMap<String, u32> = HashMap::new();
    for (square, &cell) in reading.board.squares().zip(rows.iter().flatten()) {
        let is_mark = cell.chars().nth(1).is_none() && cell.chars().all(|symbol| legend.knows(symbol));
        if legend.names_regions && !is_mark {
            let name = size::number(cell).map_or_else(|| cell.chars().map(fold).collect(), |number| number.to_string());
            let next = names.len() as u32;
            reading.regions.insert(square, *names.entry(name).or_insert(next));
        } else if let Some(mark) = legend.mark(cell).map_err(|error| locate(error, cell, square))? {
            if legend.names_regions && matches!(mark, Mark::Given(_)) {
                return Err(locate(
                    InputError::new("a piece here hides its square's region; name it with --given"),
                    cell,
                    square,
                ));
            }
            reading.board.marks.insert(square, mark);
        } else if legend.names_regions {
            return Err(locate(InputError::new("this square is in no region"), cell, square));
        }
    }
    Ok(reading)
}

fn size_lines<'a>(text: &'a str, legend: &Legend) -> impl Iterator<Item = (&'a str, u64)> {
    let is_row = |line: &str| line.trim() != "0" && line.trim().chars().all(|symbol| legend.knows(symbol));
    text.lines().filter(move |line| !is_row(line)).filter_map(|line| Some((line, size::number(line)?)))
}

pub(super) fn holds_many(text: &str, legend: &Legend) -> bool {
    // Labels such as 12345678 stand alone on a line too, but no grid is that large.
    size_lines(text, legend)
        .filter(|&(line, size)| size < 2049 && !matches!(line.trim(), "123" | "1234" | "0123" | "012"))
        .nth(1)
        .is_some()
}

pub(super) fn read_many(text: &str, legend: &Legend) -> Result<Vec<Reading>, InputError> {
    let offset = |line: &str| line.as_ptr() as usize - text.as_ptr() as usize;
    let starts: Vec<(&str, u64)> = size_lines(text, legend).take(MAX_BOARDS + 2).collect();
    if starts.iter().filter(|start| start.1 > 0).count() > MAX_BOARDS {
        refuse!("a file may hold at most {MAX_BOARDS} boards");
    }
    let mut readings = Vec::new();
    for (i, &(line, size)) in starts.iter().enumerate() {
        let end = starts.get(i + 1).map_or(text.len(), |next| offset(next.0));
        if size == 0 && end < text.len() {
            return Err(InputError::new("the line `0` ends the file, but more boards follow it").at(text, line));
        } else if size > 0 {
            // A title before the first size line belongs to the first board.
            let reading = read_part(text, &text[if i == 0 { 0 } else { offset(line) }..end], legend, None);
            readings.push(reading.map_err(|error| error.or_at(text, line))?);
        }
    }
    if readings.is_empty() {
        refuse!("there is no board here: each needs a line with its size, then its grid");
    }
    Ok(readings)
}
