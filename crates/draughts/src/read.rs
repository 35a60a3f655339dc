//! Reads a position from a grid or from PDN FEN.

use std::collections::BTreeMap;

use ferz_model::read::table::{self, Alphabet};
use ferz_model::read::{fold, tidy};
use ferz_model::{InputError, Source, Square, quoted, refuse};
use serde::Deserialize;

use crate::{MAX_SIDE, Man, Position, Rules, Side};

/// The largest file that may hold a position.
pub const MAX_FILE_BYTES: usize = 1 << 20;
/// Flying kings are searched for move by move, which is practical only on the boards that they are played on.
const MAX_RUSSIAN_SIDE: u32 = 10;

/// A position's text, and the options that go with it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// A grid or PDN FEN.
    pub position: Source,
    /// The rules in force.
    pub rules: Rules,
    /// The side that captures. By default White, or a FEN's side to move.
    pub side: Option<Side>,
    /// The side of a FEN's board.
    pub size: Option<u32>,
    /// Lines to leave out at the top.
    pub skip_lines: usize,
}

/// Each piece, with the text that put it there.
type Entries<'a> = Vec<(Square, Man, &'a str)>;

impl Request {
    /// Reads the position, and refuses one that the rules do not allow.
    pub fn position(&self) -> Result<Position, InputError> {
        self.read().map_err(|error| error.in_file(self.position.file.as_deref()))
    }

    fn read(&self) -> Result<Position, InputError> {
        if self.position.text.len() > 2 * MAX_FILE_BYTES {
            return Err(ferz_model::read::too_large(MAX_FILE_BYTES));
        }
        let text = &tidy(&self.position.text, self.skip_lines)?;
        let is_numbered = matches!(self.rules, Rules::International | Rules::English);
        let mut position = Position {
            rows: 8,
            columns: 8,
            pieces: BTreeMap::new(),
            side: Side::White,
            rules: self.rules,
            is_numbered,
        };
        let rows_on_lines = if text.trim().contains('\n') { text.clone() } else { text.replace('/', "\n") };
        let (text, entries) = match fen_in(text) {
            Some(fen) => (text, self.read_fen(text, fen, &mut position)?),
            None => (&rows_on_lines, self.read_grid(&rows_on_lines, &mut position)?),
        };
        position.side = self.side.unwrap_or(position.side);
        let size = (position.rows, position.columns);
        if self.rules == Rules::Russian && size.0.max(size.1) > MAX_RUSSIAN_SIDE {
            refuse!(
                "Russian rules take boards up to {MAX_RUSSIAN_SIDE}×{MAX_RUSSIAN_SIDE}; this one is {}×{}",
                size.0,
                size.1
            );
        }
        let colour = |square: Square| (square.row + square.column) % 2;
        let usual_colour =
            u32::from(2 * entries.iter().map(|entry| colour(entry.0) as usize).sum::<usize>() >= entries.len());
        for &(square, man, place) in &entries {
            let name = square.name(position.rows);
            let fault = match self.rules {
                _ if position.pieces.insert(square, man).is_some() => format!("the square {name} has two pieces"),
                _ if colour(square) != usual_colour => {
                    format!("the piece on {name} is on the other colour: all must stand on squares of one colour")
                }
                Rules::Timus if man.is_king => format!(
                    "there is a king on {name}, but Timus rules have none; use --rules international, russian or english"
                ),
                _ if man.is_king && size.0.max(size.1) > 10 => {
                    format!("there is a king on {name}, but kings are allowed only on boards up to 10×10")
                }
                _ => continue,
            };
            return Err(InputError::new(fault).at(text, place));
        }
        Ok(position)
    }

    fn read_grid<'a>(&self, text: &'a str, position: &mut Position) -> Result<Entries<'a>, InputError> {
        let rows =
            table::read(text, text, &Alphabet { is_mark: &|symbol| mark(symbol).is_some(), has_names: false }, None)?;
        let (height, width) = (rows.len(), rows[0].len());
        if height.max(width) > MAX_SIDE as usize {
            refuse!("the board is {height}×{width}, and the limit is {MAX_SIDE}×{MAX_SIDE}");
        } else if let Some(size) = self.size.filter(|&size| (size as usize, size as usize) != (height, width)) {
            refuse!("--size is {size}, but the grid is {height}×{width}");
        }
        (position.rows, position.columns) = (height as u32, width as u32);
        let mut entries = Entries::new();
        for (cell, i) in rows.into_iter().flatten().zip(0..).filter(|pair| !pair.0.is_empty()) {
            let Some(man) = cell.parse().ok().and_then(mark) else {
                let message = format!(
                    "unknown mark {}: a square is `W`, `B` or `.`; for a king, use ⛁ or ⛃, or PDN FEN",
                    quoted(cell)
                );
                return Err(InputError::new(message).at(text, cell));
            };
            entries.extend(man.map(|man| (Square::new(i / position.columns, i % position.columns), man, cell)));
        }
        Ok(entries)
    }

    fn read_fen<'a>(&self, text: &'a str, fen: &'a str, position: &mut Position) -> Result<Entries<'a>, InputError> {
        if let Some(second) = text.lines().filter_map(fen_in).nth(1) {
            return Err(InputError::new("a second position; give one FEN at a time").at(text, second));
        }
        let mut fields = fen.trim_end_matches('.').split(':').map(str::trim);
        position.side = fields.next().and_then(side_of).map_or(Side::White, |(side, _)| side);
        let mut items = Vec::new();
        for field in fields {
            let is_clock = field.starts_with(['H', 'F']) && field[1..].parse::<u32>().is_ok();
            match side_of(field) {
                Some((side, list)) => items
                    .extend(list.split(',').map(str::trim).filter(|item| !item.is_empty()).map(|item| (side, item))),
                None if is_clock => {}
                None => {
                    return Err(InputError::new(format!(
                        "{} is no list of pieces: it must begin with W or B",
                        quoted(field)
                    ))
                    .at(text, field));
                }
            }
        }
        let mut squares = Vec::new();
        for (side, item) in items {
            // A board with a k-file is too large to have kings.
            let crowned = item
                .strip_prefix(['K', 'К'])
                .or(item.strip_prefix('k').filter(|_| self.size.is_none_or(|size| size <= 10)));
            let name = crowned.unwrap_or(item).trim();
            let (first, last) = name.split_once(['-', '–']).unwrap_or((name, name));
            let numbers = first.trim().parse::<u32>().ok().zip(last.trim().parse::<u32>().ok());
            squares.push((Man { side, is_king: crowned.is_some() }, name, numbers));
        }

        let highest = squares.iter().filter_map(|square| square.2).map(|(_, last)| last).max();
        let is_past_h8 = squares.iter().any(|square| {
            square.2.is_none() && Square::parse(square.1, 8, 8).is_err() && Square::parse(square.1, 10, 10).is_ok()
        });
        let is_international = highest.is_some_and(|highest| {
            highest > 32 && !matches!(self.rules, Rules::Russian | Rules::English) || self.rules == Rules::International
        });
        let implied =
            if is_international || is_past_h8 && self.rules == Rules::International { (10, 10) } else { (8, 8) };
        let (rows, columns) = self.size.map(|size| (size, size)).or(game_size(text)).unwrap_or(implied);
        if !(1..=MAX_SIDE).contains(&rows)
            || !(1..=MAX_SIDE).contains(&columns)
            || highest.is_some() && columns % 2 == 1
        {
            refuse!(
                "a {rows}×{columns} board will not do: a side runs from 1 to {MAX_SIDE}, and numbered squares need an even one"
            );
        }
        (position.rows, position.columns, position.is_numbered) = (rows, columns, highest.is_some());

        let (mut entries, count) = (Entries::new(), rows * columns / 2);
        for (man, name, numbers) in squares {
            match numbers {
                None => {
                    entries.push((Square::parse(name, rows, columns).map_err(|error| error.at(text, name))?, man, name))
                }
                Some((first, last)) if first > last => {
                    return Err(InputError::new(format!("the range {} runs backwards", quoted(name))).at(text, name));
                }
                Some((first, last)) if first == 0 || last > count => {
                    return Err(InputError::new(format!(
                        "{} is off the board, whose squares run from 1 to {count}; --size sets another",
                        quoted(name)
                    ))
                    .at(text, name));
                }
                Some((first, last)) => {
                    let square = |index: u32| {
                        Square::new(index / (columns / 2), 2 * (index % (columns / 2)) + 1 - index / (columns / 2) % 2)
                    };
                    entries.extend((first - 1..last).map(|index| (square(index), man, name)));
                }
            }
            if entries.len() > (rows * columns) as usize {
                break; // Some square has two pieces by now, which the caller reports.
            }
        }
        Ok(entries)
    }
}

/// `Some(None)` for an empty square.
fn mark(symbol: char) -> Option<Option<Man>> {
    let (side, is_king) = match fold(symbol) {
        '.' | '·' => return Some(None),
        'w' | '⛀' => (Side::White, false),
        'b' | '⛂' => (Side::Black, false),
        '⛁' => (Side::White, true),
        '⛃' => (Side::Black, true),
        _ => return None,
    };
    Some(Some(Man { side, is_king }))
}

/// The side that a field begins with, and the rest of it.
fn side_of(field: &str) -> Option<(Side, &str)> {
    let first = field.chars().next().filter(|symbol| symbol.is_alphabetic())?;
    Some((mark(first)??.side, &field[first.len_utf8()..]))
}

/// The FEN in a text: a line of its own, or the value of a tag.
fn fen_in(text: &str) -> Option<&str> {
    let is_fen = |candidate: &&str| {
        side_of(candidate)
            .and_then(|(_, rest)| rest.trim_start().strip_prefix(':'))
            .is_some_and(|lists| side_of(lists.trim_start()).is_some())
    };
    text.lines().flat_map(|line| line.split(['"', '`'])).map(str::trim).find(is_fen)
}

/// Whether text that names no file can be meant as a position.
pub fn is_fen(text: &str) -> bool {
    fen_in(text).is_some()
        || text.contains(['/', '\n'])
            && text.chars().all(|symbol| symbol == '/' || symbol.is_whitespace() || mark(symbol).is_some())
}

/// The rows and columns that a PDN GameType tag gives.
fn game_size(text: &str) -> Option<(u32, u32)> {
    let tag = text.split('[').find(|tag| tag.trim_start().to_lowercase().starts_with("gametype"))?;
    let fields: Vec<&str> = tag.split('"').nth(1)?.split(',').map(str::trim).collect();
    match fields[..] {
        [_, _, width, height, ..] => height.parse().ok().zip(width.parse().ok()),
        ["20" | "40", ..] => Some((10, 10)),
        ["27", ..] => Some((12, 12)),
        ["21" | "22" | "23" | "24" | "25" | "26" | "28" | "29" | "31", ..] => Some((8, 8)),
        _ => None,
    }
}
