//! File letters and rank numbers beside a board.

use super::Alphabet;
use super::cells::Line;
use crate::read::{Ledger, fold, size};
use crate::{InputError, file_name, message, quoted};

/// Whether a line is `a b c …`, `0 1 2 …` or `1 2 3 …`, and no row of marks.
pub(super) fn are_files(line: &Line, alphabet: &Alphabet) -> bool {
    let written: String = line.text.chars().filter(|c| c.is_alphanumeric()).map(fold).collect();
    let spells = |label: fn(u32) -> String| {
        let mut rest = written.as_str();
        let mut labels = 0;
        while let Some(after) = rest.strip_prefix(&label(labels)) {
            rest = after;
            labels += 1;
        }
        rest.is_empty() && (labels > 1 || labels as usize == line.cells.len())
    };
    let has_signs = line.text.chars().any(|c| !c.is_alphanumeric() && (alphabet.is_mark)(c));
    let is_marks = line.cells.iter().all(|cell| alphabet.is_one_mark(cell));
    !has_signs && !is_marks && (spells(file_name) || spells(|i| i.to_string()) || spells(|i| (i + 1).to_string()))
}

/// Whether the cells count up or down, from 0 or 1, with one for each row.
fn are_ranks(cells: &[&str], rows: usize, alphabet: &Alphabet) -> bool {
    let numbers: Vec<u64> = cells.iter().map_while(|cell| size::number(cell)).collect();
    let runs_from = |start: u64| {
        let run = start..start + rows as u64;
        numbers.iter().copied().eq(run.clone()) || numbers.iter().copied().eq(run.rev())
    };
    (runs_from(0) || runs_from(1)) && !cells.iter().all(|cell| alphabet.is_one_mark(cell))
}

/// How many columns of rank numbers stand on the left and on the right, if the rest can then be a board.
fn rank_columns(rows: &[Line], alphabet: &Alphabet) -> Option<(usize, usize)> {
    let firsts: Vec<&str> = rows.iter().filter_map(|line| line.cells.first().copied()).collect();
    let lasts: Vec<&str> = rows.iter().filter_map(|line| line.cells.last().copied()).collect();
    let left = usize::from(are_ranks(&firsts, rows.len(), alphabet));
    let right = usize::from(are_ranks(&lasts, rows.len(), alphabet));
    let width = rows.first()?.cells.len();
    let fits = |&(left, right): &(usize, usize)| {
        width > left + right && (!alphabet.has_names || width == rows.len() + left + right)
    };
    [(left, right), (left, 0), (0, right), (0, 0)].into_iter().find(fits)
}

/// Takes the labels off the lines, and says whether there were rank numbers.
pub(super) fn cut(
    ledger: &mut Ledger,
    lines: &mut Vec<Line>,
    alphabet: &Alphabet,
    delimiter: Option<char>,
) -> Result<bool, InputError> {
    let files_in = |line: Option<&Line>| usize::from(line.is_some_and(|line| are_files(line, alphabet)));
    let (top, bottom) = (files_in(lines.first()), files_in(lines.last()));
    // Regions can look like labels. There, labels must be what keeps the board from being square.
    let choices: &[_] =
        if alphabet.has_names { &[(0, 0), (top, 0), (0, bottom), (top, bottom)] } else { &[(top, bottom)] };
    let fitted = choices.iter().find_map(|&(top, bottom)| {
        let rows = top..lines.len() - bottom;
        rank_columns(lines.get(rows.clone())?, alphabet).map(|ranks| (rows, ranks))
    });
    let Some((rows, (left, right))) = fitted else { return Ok(false) };

    let files = lines[..rows.start].first().or(lines[rows.end..].first()).map(|line| line.text.trim());
    lines.truncate(rows.end);
    lines.drain(..rows.start);
    for line in lines.iter_mut() {
        line.cells.truncate(line.cells.len() - right);
        line.cells.drain(..left.min(line.cells.len()));
    }

    let has_ranks = left + right > 0;
    match files {
        Some(files) if alphabet.has_names && !has_ranks => {
            ledger.doubt(message!("taken-for-file-labels", line = quoted(files)));
        }
        None if alphabet.has_names && has_ranks => {
            ledger.doubt(message!("taken-for-rank-labels"));
        }
        Some(files) if !alphabet.has_names && delimiter.is_none() => {
            require_a_file_for_each_letter(ledger, files, lines)?
        }
        _ => {}
    }
    Ok(has_ranks)
}

/// Letters for more files than the rows have, or fewer, mean that a column was lost or gained.
fn require_a_file_for_each_letter(ledger: &Ledger, files: &str, rows: &[Line]) -> Result<(), InputError> {
    let width = rows[0].cells.len();
    let letters = files.chars().filter(|c| c.is_alphabetic()).count();
    let needed: usize = (0..width as u32).map(|file| file_name(file).len()).sum();
    // A ragged board has a better message of its own.
    if letters == 0 || letters == needed || rows.iter().any(|row| row.cells.len() != width) {
        return Ok(());
    }
    let message = message!("file-labels-mismatch", width);
    Err(ledger.error(files, message))
}
