//! The parameter files of CSPLib problems 079 (completion, excluded diagonals) and 080 (blocked queens).

use super::{Boards, Context, Ledger, Legend, Reading, given, size};
use crate::{Board, InputError, Mark, Square, message, quoted, reject};

const MAX_PAIRS: usize = 1_000_000;
const LISTS: [&str; 3] = ["init", "blocks", "diags"];

/// The name that a line assigns to, and the rest of that line.
fn assignment(line: &str) -> Option<(String, &str)> {
    let line = line.trim_start();
    let line = line
        .split_at_checked(7)
        .filter(|(word, _)| word.eq_ignore_ascii_case("letting"))
        .map_or(line, |(_, rest)| rest);
    let (name, value) = line.split_once('=').or(line.split_once(" be "))?;
    let name = name.trim().to_lowercase();
    (!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some((name, value))
}

/// Each line's code, and its comment.
fn lines(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().map(|line| line.split_at(line.find(['$', '%']).unwrap_or(line.len())))
}

pub(super) fn recognises(text: &str, _: &Legend) -> bool {
    let is_letting = |line: &str| line.trim_start().get(..8).is_some_and(|word| word.eq_ignore_ascii_case("letting "));
    lines(text)
        .any(|(line, _)| assignment(line).is_some_and(|(name, _)| is_letting(line) || LISTS.contains(&name.as_str())))
}

/// Each name with the words of its value: numbers and brackets.
fn assignments<'a>(ledger: &mut Ledger<'a>) -> Result<Vec<(String, Vec<&'a str>)>, InputError> {
    let text = ledger.text();
    let mut all = Vec::<(String, Vec<&str>)>::new();
    let mut depth = 0i64;
    for (code, comment) in lines(text) {
        ledger.understood(comment);
        let mut line = code;
        if let Some((name, value)) = assignment(line) {
            if !LISTS.contains(&name.as_str()) && name != "n" && name != "numdiags"
                || all.iter().any(|other| other.0 == name)
            {
                let message = message!("csplib-bad-name", name = quoted(&name));
                return Err(InputError::from(message).at(text, line));
            }
            all.push((name, Vec::new()));
            line = value;
            depth = 0;
        } else if depth == 0 && all.last().is_none_or(|last| !last.1.is_empty()) && !line.contains(['[', ']']) {
            if line.trim_start().to_lowercase().starts_with("language") {
                ledger.understood(line);
            }
            continue;
        }
        ledger.understood(code);
        let Some((_, words)) = all.last_mut() else {
            return Err(InputError::from(message!("csplib-nameless-list")).at(text, line));
        };
        for part in line
            .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
            .flat_map(|part| part.split_inclusive(['[', ']']))
        {
            let (word, bracket) = part.split_at(part.len() - usize::from(part.ends_with(['[', ']'])));
            depth += i64::from(bracket == "[") - i64::from(bracket == "]");
            if !(0..=2).contains(&depth) {
                return Err(InputError::from(message!("csplib-stray-bracket")).at(text, bracket));
            }
            if words.len() > 4 * MAX_PAIRS {
                reject!("csplib-too-many-pairs", limit = MAX_PAIRS);
            }
            words.extend([word, bracket].into_iter().filter(|word| !word.is_empty()));
        }
    }
    Ok(all)
}

/// The pairs of a list, each with its place in the text.
fn pairs<'a>(text: &str, name: &str, words: &[&'a str]) -> Result<Vec<(u64, u64, &'a str)>, InputError> {
    let ["[", inner @ .., "]"] = words else { reject!("csplib-no-list", name) };
    let pair = |words: &[&'a str]| {
        let numbers =
            if let ["[", first, second, "]"] = words { size::number(first).zip(size::number(second)) } else { None };
        let malformed = || InputError::from(message!("csplib-bad-pair", name));
        numbers.map(|(first, second)| (first, second, words[0])).ok_or_else(|| malformed().at(text, words[0]))
    };
    inner.chunks(4).map(pair).collect()
}

pub(super) fn read(ledger: &mut Ledger, context: &Context) -> Result<Boards, InputError> {
    let text = ledger.text();
    let first_diagonals = context.first_diagonals;
    let all = assignments(ledger)?;
    let words = |name: &str| all.iter().find(|other| other.0 == name).map(|found| &found.1[..]);
    let number = |name: &str| words(name).and_then(|words| if let [word] = words { size::number(word) } else { None });
    let list = |name: &str| words(name).map_or(Ok(Vec::new()), |words| pairs(text, name, words));
    let Some(n) = number("n") else { reject!("csplib-no-size") };
    let mut board = Board::new(n, n)?;
    let square = |name: &str, base: u64, (row, column, place): (u64, u64, &str)| {
        if [row, column].iter().all(|line| (base..base + n).contains(line)) {
            return Ok(Square::new((row - base) as u32, (column - base) as u32));
        }
        let last = base + n - 1;
        Err(InputError::from(message!("csplib-off-board", row, column, name, base, last)).at(text, place))
    };

    for pair in list("blocks")? {
        board.marks.insert(square("blocks", 1, pair)?, Mark::Reserved);
    }
    let diagonals = list("diags")?;
    if words("numdiags").is_some() && number("numdiags") != Some(diagonals.len() as u64) {
        reject!("csplib-diagonals-miscounted", count = diagonals.len());
    }
    if let Some(first) = first_diagonals.filter(|&first| first > diagonals.len() || words("diags").is_none()) {
        reject!("too-many-diagonals", first, count = diagonals.len());
    }
    if !diagonals.is_empty() {
        board.require_table()?;
    }
    let mut seen = std::collections::HashSet::new();
    for &(value, direction, place) in &diagonals[..first_diagonals.unwrap_or(diagonals.len())] {
        if value > 2 * n - 2 || direction > 1 {
            let message = message!("csplib-no-diagonal", value, direction, last = 2 * n - 2);
            return Err(InputError::from(message).at(text, place));
        }
        if !seen.insert((value, direction)) {
            continue;
        }
        for row in value.saturating_sub(n - 1)..=value.min(n - 1) {
            let column = if direction == 1 { value - row } else { row + n - 1 - value };
            board.marks.insert(Square::new(row as u32, column as u32), Mark::Reserved);
        }
    }
    for pair in list("init")? {
        given::place(ledger, &mut board, square("init", 0, pair)?, 0)?;
    }
    Ok(Reading::from(board).into())
}
