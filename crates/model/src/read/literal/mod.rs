//! A board as an array literal: in JSON, Python, NumPy's output, JavaScript or TypeScript, bare or under a key, and
//! with any program round it.

mod array;
mod scan;

use std::collections::{BTreeMap, BTreeSet};

use scan::Literal;
use serde_json::Value;

use super::reading::Overlay;
use super::stars::{level, title};
use super::{Boards, Context, Ledger, Legend, Reading};
use crate::{InputError, message, quoted, reject};

/// Keys that say that their value is the board.
const BOARD_KEYS: [&str; 8] = ["grid", "board", "regions", "colorregions", "puzz", "puzzle", "problem", "task"];
const SOLUTION_KEYS: [&str; 3] = ["solution", "solved", "answer"];
const SIZE_KEYS: [&str; 3] = ["n", "size", "side"];
/// Keys that look like options of the question. Only the board is read.
const OPTION_KEYS: [&str; 8] = ["k", "pieces", "piece", "wrap", "torus", "rule", "given", "quota"];
/// A title of more lines than this is a program.
const TITLE_LINES: usize = 20;

/// Whether the text begins as an array or an object does, and not as a PGN tag.
pub(super) fn is_bare(text: &str) -> bool {
    let is_word = |rest: &str| rest.chars().take(2).all(char::is_alphabetic) && !rest.starts_with("np.");
    text.starts_with('{') || text.strip_prefix('[').is_some_and(|rest| !is_word(rest))
}

pub(super) fn recognises(text: &str, _: &Legend) -> bool {
    let follows_a_name =
        |(at, _): (usize, &str)| text[..at].trim_end().ends_with(['=', ':', '(']) && is_bare(&text[at..]);
    text.lines().take(TITLE_LINES).any(|line| is_bare(line.trim_start())) || text.match_indices('[').any(follows_a_name)
}

pub(super) fn read(ledger: &mut Ledger, context: &Context) -> Result<Boards, InputError> {
    let text = ledger.text();
    let literals = scan::literals(ledger)?;
    let is_in_code = |literal: &Literal| {
        let is_argument = text[..ledger.offset(literal.text)].trim_end().ends_with('(');
        BOARD_KEYS.contains(&literal.key.as_str())
            || literal.text.starts_with('[') && (is_argument || !literal.key.is_empty())
    };
    let is_program = text.contains('{') || literals.iter().any(is_in_code);
    let mut boards = Boards::default();
    if is_program {
        read_program(ledger, &literals, context, &mut boards)?;
    } else {
        read_bare(ledger, &literals, context, &mut boards)?;
    }

    if let ([level], true) = (&mut boards.all[..], context.legend.names_regions)
        && level.stars.is_none()
        && let Some((line, stars)) = text.lines().find_map(|line| Some((line, title::stars(line)?)))
    {
        ledger.understood(line);
        level.stars = Some(stars);
    }
    for fence in text.lines().filter(|line| line.trim().starts_with("```")) {
        ledger.understood(fence);
    }
    Ok(boards)
}

/// Arrays with nothing round them but a title. Several flat ones are rows, as a loop over a board prints them.
fn read_bare(
    ledger: &mut Ledger,
    literals: &[Literal],
    context: &Context,
    boards: &mut Boards,
) -> Result<(), InputError> {
    let text = ledger.text();
    let starts_line = |literal: &&Literal| {
        let before = text[..ledger.offset(literal.text)].trim_end_matches([' ', '\t', ',']);
        before.is_empty() || before.ends_with(['\n', ']'])
    };
    let arrays: Vec<&Literal> = literals.iter().filter(starts_line).collect();
    let mut values = Vec::new();
    for literal in &arrays {
        values.push(literal.value(ledger)?);
        ledger.understood(literal.text);
    }
    let is_cell = |item: &Value| !item.is_array() && item.as_str().is_none_or(|text| text.chars().nth(1).is_none());
    let is_flat = |value: &Value| value.as_array().is_some_and(|items| items.iter().all(is_cell));
    let is_columns =
        |value: &Value| array::numbers(value).is_some_and(|numbers| numbers.iter().any(|&number| number > 1));
    if values.len() > 1
        && values.iter().all(is_flat)
        && (context.legend.names_regions || !values.iter().any(is_columns))
    {
        values = vec![Value::Array(values)];
    }
    if values.is_empty() {
        reject!("no-array");
    }
    for value in values.iter().flat_map(|value| array::boards(value, context)) {
        boards.push(array::board(ledger, value, context)?)?;
    }
    Ok(())
}

/// Whether a value has the shape of a board, among a program's other lists.
fn is_candidate(literal: &Literal, value: &Value, context: &Context) -> bool {
    if BOARD_KEYS.contains(&literal.key.as_str()) {
        return value.is_array()
            || value.as_str().is_some_and(|text| text.contains('\n') || level::folded_line(text).is_some());
    }
    let has_rows = |board: &Value| {
        let is_rectangle = |rows: Vec<Vec<String>>| {
            rows.len() > 1 && rows[0].len() > 1 && (rows.len() == rows[0].len() || !context.legend.names_regions)
        };
        board.is_array() && array::numbers(board).is_none() && array::cells(board, context).is_ok_and(is_rectangle)
    };
    array::boards(value, context).iter().all(has_rows)
}

fn read_program(
    ledger: &mut Ledger,
    literals: &[Literal],
    context: &Context,
    boards: &mut Boards,
) -> Result<(), InputError> {
    // The code between the literals, and its plain values, say nothing of the board. Another array might.
    let text = ledger.text();
    let mut code_start = 0;
    for literal in literals.iter().filter(|literal| literal.text.starts_with('[') && literal.text.len() > 2) {
        ledger.understood(&text[code_start..ledger.offset(literal.text)]);
        code_start = ledger.offset(literal.text) + literal.text.len();
    }
    ledger.understood(&text[code_start..]);

    let mut objects = BTreeMap::<usize, Vec<&Literal>>::new();
    for literal in literals {
        objects.entry(literal.object).or_default().push(literal);
    }
    let stars_in = |members: &[&Literal]| {
        let stated = members.iter().find(|member| {
            let is_about_stars = member.key.contains("star") && !member.key.contains("start");
            is_about_stars && !["total", "rating", "difficulty"].iter().any(|sense| member.key.contains(sense))
        });
        stated.and_then(|stars| stars.text.trim_matches(['"', '\'']).parse::<u32>().ok())
    };
    let chosen = choose(ledger, literals, context)?;
    // A number of stars outside the boards' own objects holds for them all.
    let own: BTreeSet<usize> = chosen.iter().map(|(board, _)| board.object).collect();
    let shared_stars =
        objects.iter().filter(|(object, _)| !own.contains(object)).find_map(|(_, members)| stars_in(members));

    for (literal, value) in chosen {
        ledger.understood(literal.text);
        let after = text[ledger.offset(literal.text) + literal.text.len()..].trim_start_matches(' ');
        if after.starts_with(['*', '+', '[']) {
            return Err(ledger.error(after, message!("code-not-run")));
        }
        let members = &objects[&literal.object];
        let solution = members.iter().find(|member| SOLUTION_KEYS.contains(&member.key.as_str()));
        for mut reading in readings(ledger, &value, context).map_err(|error| error.or_at(text, literal.text))? {
            if context.legend.names_regions {
                reading.stars = reading.stars.or(stars_in(members)).or(shared_stars);
                reading.overlay = read_solution(ledger, solution.copied(), &reading, context)?.or(reading.overlay);
            }
            doubt_other_keys(ledger, members, &reading);
            boards.push(reading)?;
        }
    }
    Ok(())
}

fn doubt_other_keys(ledger: &mut Ledger, members: &[&Literal], reading: &Reading) {
    let (rows, columns) = (reading.board.rows, reading.board.columns);
    for Literal { key, text, .. } in members {
        let is_other_size = text.parse().is_ok_and(|size: u32| size != rows && size != columns);
        if SIZE_KEYS.contains(&key.as_str()) && is_other_size {
            ledger.doubt(message!("size-key-left-out", key, text, rows, columns));
        } else if OPTION_KEYS.contains(&key.as_str()) && !text.starts_with('[') {
            ledger.doubt(message!("option-key-left-out", key, text = quoted(text)));
        }
    }
}

/// The literals that are boards. Those of a collection have the same key, each in an object of its own.
fn choose<'a, 'text>(
    ledger: &Ledger,
    literals: &'a [Literal<'text>],
    context: &Context,
) -> Result<Vec<(&'a Literal<'text>, Value)>, InputError> {
    let is_named = |literal: &Literal| BOARD_KEYS.contains(&literal.key.as_str());
    let arrays: Vec<&Literal> = literals.iter().filter(|literal| literal.text.starts_with('[')).collect();
    let mut candidates = Vec::new();
    for literal in literals.iter().filter(|literal| literal.text.starts_with('[') || is_named(literal)) {
        let is_only_array = matches!(arrays[..], [only] if std::ptr::eq(only, literal));
        match literal.value(ledger) {
            Ok(value) if is_candidate(literal, &value, context) => candidates.push((literal, value)),
            Err(error) if is_named(literal) || is_only_array => return Err(error),
            _ => {}
        }
    }
    if candidates.iter().any(|(literal, _)| is_named(literal)) {
        candidates.retain(|(literal, _)| is_named(literal));
    } else if context.legend.names_regions {
        candidates.retain(|(literal, _)| !SOLUTION_KEYS.contains(&literal.key.as_str()));
    }

    let is_rival = |pair: &&[(&Literal, Value)]| pair[0].0.key != pair[1].0.key || pair[0].0.object == pair[1].0.object;
    if let Some([(first, _), (second, _)]) = candidates.windows(2).find(is_rival) {
        let message = message!("rival-arrays", first = quoted(&first.key), second = quoted(&second.key));
        return Err(ledger.error(second.text, message));
    }
    match (candidates.is_empty(), &arrays[..]) {
        (false, _) => Ok(candidates),
        (true, [only]) => Ok(vec![(only, only.value(ledger)?)]),
        (true, _) => reject!("no-array-under-key"),
    }
}

fn readings(ledger: &mut Ledger, value: &Value, context: &Context) -> Result<Vec<Reading>, InputError> {
    let Some(inner) = value.as_str().filter(|text| text.contains('\n')) else {
        return array::boards(value, context).iter().map(|board| array::board(ledger, board, context)).collect();
    };
    // A string of several lines is a file within the file.
    let read = Ledger::read(inner, |inner| super::grid::read(inner, &Context { format: None, ..*context }));
    let (boards, notes) = read.map_err(|error| message!("in-string", error))?;
    for note in notes {
        ledger.doubt(note);
    }
    Ok(boards.all)
}

/// Only `check` needs the solution, so only there must it be readable.
fn read_solution(
    ledger: &mut Ledger,
    solution: Option<&Literal>,
    level: &Reading,
    context: &Context,
) -> Result<Option<Overlay>, InputError> {
    let Some(solution) = solution else { return Ok(None) };
    ledger.understood(solution.text);
    if !context.is_check || solution.text.len() <= 2 {
        return Ok(None);
    }
    let squares = array::solution(&solution.value(ledger)?, &level.board, context);
    Ok(Some(Overlay { squares: squares.map_err(|error| error.at(ledger.text(), solution.text))?, is_solution: true }))
}
