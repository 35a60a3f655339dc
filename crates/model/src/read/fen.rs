//! Forsyth–Edwards notation, for boards of any size. `*` and `#` may stand in it too.

use super::Legend;
use crate::{Board, InputError, MAX_SQUARES, Square, refuse};

fn is_fen_word(word: &str) -> bool {
    let is_symbol = |c: char| c.is_alphanumeric() || matches!(c, '/' | '*' | '#' | '♔'..='♟');
    let is_date = word.split('/').all(|part| part.parse::<u32>().is_ok())
        && word.split('/').any(|part| Some(part) != word.split('/').next());
    let is_rank =
        |rank: &str| !rank.is_empty() && (rank.contains(|c: char| !c.is_alphabetic()) || rank.chars().count() <= 16);
    word.contains('/')
        && word.chars().all(is_symbol)
        && word.trim_end_matches('/').split('/').all(is_rank)
        && (!is_date || word.matches('/').count() > 2)
}

/// The ranks: bare, in a PGN tag, or under a title.
fn ranks(text: &str) -> Option<&str> {
    let words = text.split(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '`' | ':' | ';'));
    words.filter(|word| is_fen_word(word)).max_by_key(|word| word.matches('/').count())
}

/// A board of one row has no stroke, but a grid's row has no digits.
fn is_one_rank(text: &str) -> bool {
    let is_symbol = |c: char| c.is_ascii_alphanumeric() || matches!(c, '*' | '#');
    text.chars().all(is_symbol) && text.contains(|c: char| c.is_ascii_digit()) && text.contains(char::is_alphabetic)
}

pub(super) fn recognises(text: &str) -> bool {
    // A grid's title may have a stroke in it, so a text with rows of dots is no FEN.
    let has_rows = text
        .lines()
        .any(|line| line.matches(['.', ';', ',', '\t']).count() > 2 && !line.contains(char::is_alphanumeric));
    let lines = text.lines().filter(|line| !line.trim().is_empty()).count();
    is_one_rank(text.trim())
        || ranks(text).is_some_and(|ranks| !has_rows && (lines == 1 || ranks.matches('/').count() > 2))
}

/// Whether an argument is FEN and not the path of a missing file.
pub(super) fn is_bare(text: &str) -> bool {
    let is_rank = |rank: &str| {
        rank.contains(|c: char| c.is_ascii_digit())
            || rank.chars().count() <= 2
            || rank.chars().all(|c| !c.is_lowercase())
    };
    recognises(text)
        && ranks(text)
            .is_some_and(|ranks| 2 * ranks.split('/').filter(|rank| is_rank(rank)).count() > ranks.split('/').count())
        || is_one_rank(text) && !text.contains(char::is_lowercase)
}

pub(super) fn read(text: &str, legend: &Legend) -> Result<Board, InputError> {
    let ranks = ranks(text).or(text.split_whitespace().next()).unwrap_or(text);
    if let Some(other) = text
        .lines()
        .filter_map(self::ranks)
        .filter(|other| other.matches('/').count() >= ranks.matches('/').count().min(2))
        .nth(1)
    {
        return Err(InputError::new("a second position; give one FEN at a time").at(text, other));
    }
    let (mut marks, mut rows, mut width) = (Vec::new(), 0, None);
    for rank in ranks.trim_end_matches('/').split('/') {
        let (mut rest, mut column) = (rank, 0u64);
        while let Some(first) = rest.chars().next() {
            let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
            let (cell, later) = rest.split_at(digits.max(first.len_utf8()));
            if let Some(run) = super::size::number(cell) {
                column = column.saturating_add(run);
            } else {
                let mark = legend.mark(cell).map_err(|error| error.at(text, cell))?;
                marks.extend(mark.map(|mark| (Square::new(rows, column as u32), mark)));
                column = column.saturating_add(1);
            }
            if marks.len() as u64 > MAX_SQUARES {
                refuse!("a FEN may mark at most {MAX_SQUARES} squares");
            }
            rest = later;
        }
        let width = *width.get_or_insert(column);
        if column != width {
            return Err(InputError::new(format!(
                "this rank of the FEN has {column} squares, but the first has {width}"
            ))
            .at(text, rank));
        }
        rows += 1;
    }
    Ok(Board { marks: marks.into_iter().collect(), ..Board::new(rows.into(), width.unwrap_or(0))? })
}
