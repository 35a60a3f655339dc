//! The boards in one parsed array: rows of cells, a list of such boards, or a list of columns.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::read::columns::Columns;
use crate::read::stars::{level, overlay};
use crate::read::{Context, Ledger, Reading, grid, marks};
use crate::{Board, InputError, Square, message, reject};

fn cell(value: &Value) -> Result<String, InputError> {
    Ok(match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Value::Bool(holds_piece) => u8::from(*holds_piece).to_string(),
        Value::Null => String::new(),
        _ => reject!("array-too-deep"),
    })
}

/// The cells of a board: from its rows, or for a level also from one flat string or list.
pub(super) fn cells(value: &Value, context: &Context) -> Result<Vec<Vec<String>>, InputError> {
    let flat = match value {
        Value::String(line) => Some(line.clone()),
        Value::Array(items) if context.legend.names_regions && items.len() > 1 && items.iter().all(is_one_cell) => {
            Some(items.iter().map(cell).collect::<Result<Vec<_>, _>>()?.join(","))
        }
        _ => None,
    };
    if let Some(line) = flat {
        let rows: Vec<Vec<&str>> = match level::folded_line(line.trim()) {
            Some(rows) => rows,
            None if line.trim().contains('\n') => line.trim().lines().map(split_row).collect(),
            None => reject!("level-not-square-number"),
        };
        return require_even(rows.into_iter().map(|row| row.into_iter().map(String::from).collect()).collect());
    }
    let row = |row: &Value| match row {
        Value::String(text) => Ok(text.chars().filter(|c| !c.is_whitespace()).map(String::from).collect()),
        Value::Array(cells) => cells.iter().map(cell).collect(),
        _ => reject!("bad-array-row"),
    };
    require_even(value.as_array().into_iter().flatten().map(row).collect::<Result<_, InputError>>()?)
}

fn split_row(line: &str) -> Vec<&str> {
    let line = line.trim();
    if line.contains(' ') {
        line.split_whitespace().collect()
    } else {
        line.split("").filter(|cell| !cell.is_empty()).collect()
    }
}

fn is_one_cell(value: &Value) -> bool {
    value.is_number() || value.as_str().is_some_and(|text| text.chars().count() == 1)
}

fn require_even(rows: Vec<Vec<String>>) -> Result<Vec<Vec<String>>, InputError> {
    if let Some(index) = rows.iter().position(|row| row.len() != rows[0].len()) {
        reject!("ragged-array", row = index + 1, squares = rows[index].len(), width = rows[0].len());
    }
    Ok(rows)
}

fn borrowed(rows: &[Vec<String>]) -> Vec<Vec<&str>> {
    rows.iter().map(|row| row.iter().map(String::as_str).collect()).collect()
}

/// The array's boards: itself, unless it is a list of them.
pub(super) fn boards<'a>(value: &'a Value, context: &Context) -> &'a [Value] {
    // A board's rows are longer than a cell.
    let is_row = |row: &Value| match row {
        Value::String(text) => text.chars().nth(1).is_some() && !context.legend.names_regions,
        other => other.is_array(),
    };
    let is_board = |item: &Value| item.as_array().is_some_and(|rows| !rows.is_empty() && rows.iter().all(is_row));
    // All the solutions that a program found. Rows of regions nearly always repeat a name.
    let is_permutation = |item: &Value| {
        numbers(item).is_some_and(|columns| columns.len() > 2 && BTreeSet::from_iter(&columns).len() == columns.len())
    };
    match value.as_array() {
        Some(items) if !items.is_empty() && items.iter().all(is_board) => items,
        Some(items) if !items.is_empty() && !context.legend.names_regions && items.iter().all(is_permutation) => items,
        _ => std::slice::from_ref(value),
    }
}

/// The whole numbers of a flat list.
pub(super) fn numbers(value: &Value) -> Option<Vec<i64>> {
    value.as_array().filter(|items| !items.is_empty())?.iter().map(Value::as_i64).collect()
}

pub(super) fn board(ledger: &mut Ledger, value: &Value, context: &Context) -> Result<Reading, InputError> {
    if let (Some(numbers), false) = (numbers(value), context.legend.names_regions) {
        return Ok(Columns::of_program(ledger, &numbers)?.board(ledger, context.legend)?.into());
    }
    let rows = cells(value, context)?;
    let lines: Vec<String> = rows.iter().map(|row| row.concat()).collect();
    let legend = marks::adapted(context.legend, &lines.join("\n"));
    let is_pairs = rows.first().is_some_and(|row| row.len() == 2) && value.get(0).and_then(numbers).is_some();
    let has_spaces = |row: &Value| row.as_str().is_some_and(|text| text.contains(' ') && !is_evenly_spaced(text));
    if value.as_array().is_some_and(|rows| rows.iter().any(has_spaces)) {
        ledger.doubt(message!("uneven-spaces-in-array"));
    }
    grid::from_cells(ledger, &borrowed(&rows), &Context { legend: &legend, ..*context }, &|error, _, square| {
        let placed =
            error.within(|cause| message!("in-array", row = square.row + 1, column = square.column + 1, cause));
        if is_pairs { placed.within(|cause| message!("array-may-be-pairs", cause)) } else { placed }
    })
}

fn is_evenly_spaced(row: &str) -> bool {
    row.chars().enumerate().all(|(index, symbol)| (symbol == ' ') == (index % 2 == 1))
}

/// The squares of a level's solution.
pub(super) fn solution(value: &Value, board: &Board, context: &Context) -> Result<Vec<Square>, InputError> {
    let mut value = value.clone();
    if let Value::String(text) = &mut value
        && text.trim().lines().count() == board.rows as usize + 1
    {
        // It repeats the level's header.
        *text = text.trim().split_once('\n').map_or("", |(_, grid)| grid).to_owned();
    }
    overlay::squares(&borrowed(&cells(&value, context)?), board, &context.legend.without_regions())
}
