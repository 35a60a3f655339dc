//! JSON: an array of rows, an array of such boards, or an answer that ferz printed.

use serde::Deserialize;

use super::{Legend, Reading, given, grid, table};
use crate::{InputError, Mark, Problem, ProblemRecord, Square, refuse};

/// Where the JSON begins: a title may stand above it.
fn start(text: &str) -> Option<usize> {
    let line = text.lines().take(20).find(|line| {
        let rest = line.trim_start();
        rest.starts_with('{') || rest.strip_prefix('[').is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    })?;
    Some(line.as_ptr() as usize - text.as_ptr() as usize)
}

pub(super) fn recognises(text: &str) -> bool {
    start(text).is_some()
}

/// A cell, a row or a board.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a board must be an array of strings, or of arrays of strings or whole numbers")]
enum Item {
    Text(String),
    Number(u32),
    List(Vec<Item>),
}

#[derive(Deserialize)]
struct Answer {
    question: ProblemRecord,
    placement: Vec<Square>,
    #[serde(default)]
    kinds: Vec<String>,
}

pub(super) fn read(text: &str, legend: &Legend) -> Result<Vec<Reading>, InputError> {
    let (title, json) = text.split_at(start(text).unwrap_or(0));
    let locate = |error| InputError::in_json("bad JSON", &error, title.lines().count());
    let json = json.trim_end().trim_end_matches("```");
    if json.trim_start().starts_with('{') {
        return Ok(vec![read_answer(&serde_json::from_str(json).map_err(locate)?, legend)?]);
    }
    table::require_few_cells(json.split([',', '[']).map(|item| item.trim().trim_matches(['"', ']']).len().max(1)))?;
    // Python prints its lists with single quotes.
    let json = if json.contains('"') { json.to_owned() } else { json.replace('\'', "\"") };
    let items: Vec<Item> = serde_json::from_str(&json).map_err(locate)?;
    // Rows of a board are as long as it is high; cells are not.
    let is_board = |item: &Item| match item {
        Item::List(rows) => {
            !rows.is_empty()
                && rows.iter().all(|row| match row {
                    Item::Text(text) => text.chars().nth(1).is_some() && !legend.names_regions,
                    other => matches!(other, Item::List(_)),
                })
        }
        _ => false,
    };
    if items.is_empty() || !items.iter().all(is_board) {
        return Ok(vec![read_board(&items, legend)?]);
    }
    if items.len() > grid::MAX_BOARDS {
        refuse!("a file may hold at most {} boards", grid::MAX_BOARDS);
    }
    items
        .iter()
        .filter_map(|item| if let Item::List(rows) = item { Some(read_board(rows, legend)) } else { None })
        .collect()
}

fn read_board(rows: &[Item], legend: &Legend) -> Result<Reading, InputError> {
    let cell = |item: &Item| match item {
        Item::Text(text) => Ok(text.trim().to_owned()),
        Item::Number(number) => Ok(number.to_string()),
        Item::List(_) => refuse!("the JSON is nested too deeply: a square holds a string or a number"),
    };
    let row = |item: &Item| match item {
        Item::Text(text) => Ok(text.chars().filter(|c| !c.is_whitespace()).map(String::from).collect()),
        Item::List(cells) => cells.iter().map(cell).collect(),
        Item::Number(_) => {
            refuse!("a row of the JSON is a number; write a string or an array, or give columns with --given")
        }
    };
    let rows: Vec<Vec<String>> = rows.iter().map(row).collect::<Result<_, InputError>>()?;
    if let Some(i) = rows.iter().position(|row| row.len() != rows[0].len()) {
        refuse!(
            "the board is ragged: row {} of the JSON has {} squares, but the first has {}",
            i + 1,
            rows[i].len(),
            rows[0].len()
        );
    }
    let rows: Vec<Vec<&str>> = rows.iter().map(|row| row.iter().map(String::as_str).collect()).collect();
    grid::from_cells(&rows, legend, |error, _, square| {
        InputError::new(format!("row {}, square {} of the JSON: {error}", square.row + 1, square.column + 1))
    })
}

fn read_answer(answer: &Answer, legend: &Legend) -> Result<Reading, InputError> {
    let Problem { mut board, regions, kinds, .. } = Problem::try_from(&answer.question)?;
    board.marks.retain(|_, mark| !matches!(mark, Mark::Given(_)));
    let kind_of = |name: &String| {
        legend.kind_named(name).ok_or_else(|| {
            InputError::new(format!("the JSON places a {}, which this question does not have", name.escape_debug()))
        })
    };
    let only_kind = kind_of(&kinds[0].piece.name)?;
    for (i, &square) in answer.placement.iter().enumerate() {
        if !board.contains(square) {
            refuse!("the square [{}, {}] is off the board", square.row + 1, square.column + 1);
        }
        given::place(&mut board, square, answer.kinds.get(i).map_or(Ok(only_kind), kind_of)?)?;
    }
    Ok(Reading { board, regions: if legend.names_regions { regions } else { Default::default() } })
}
