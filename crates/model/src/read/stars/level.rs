//! Levels as plain text: a header, the regions as a grid or on one line, and perhaps a grid of pieces after them.
//!
//! A header is `10 10 2`, or `10` and then `2`, or a title that states the stars, or the `size`, `stars`, `problem`
//! and `solution` sections of Janko's archive.

use std::collections::BTreeSet;

use super::{overlay, title};
use crate::read::columns::words;
use crate::read::reading::Overlay;
use crate::read::table::{self, Alphabet};
use crate::read::{Boards, Context, Ledger, Reading, grid, size};
use crate::{InputError, Square, message, reject};

/// The smallest level that has a solution, apart from a single square.
const SMALLEST_SIDE: usize = 4;
/// A header is looked for in this many lines.
const HEADER_LINES: usize = 12;

pub(in crate::read) fn read<'a>(
    ledger: &mut Ledger<'a>,
    text: &'a str,
    context: &Context,
) -> Result<Boards, InputError> {
    let mut boards = Boards::default();
    let mut parts = parts(text);
    // A judge's file begins with the number of its levels, and then the size of the first.
    if let Some((count, rest)) = parts[0].trim_start().split_once('\n')
        && size::number(count) == Some(parts.len() as u64)
        && rest.lines().next().and_then(short_numbers).is_some_and(|sizes| sizes[0] >= SMALLEST_SIDE as u64)
    {
        ledger.understood(count);
        parts[0] = rest;
        boards.is_list = true;
    }
    for part in parts {
        let header = Header::read(ledger, part)?;
        let is_pieces = header.is_solution || holds_pieces(header.rest);
        match boards.all.last_mut() {
            Some(level) if is_pieces && level.overlay.is_none() => {
                let squares = pieces(ledger, header.rest, level, context)?;
                level.overlay = Some(Overlay { squares, is_solution: header.is_solution });
            }
            _ => boards.push(regions(ledger, &header, context)?)?,
        }
    }
    if let [first, later @ ..] = &mut boards.all[..]
        && let Some(stars) = first.stars
        && !later.is_empty()
        && later.iter().all(|level| level.stars.is_none())
    {
        ledger.doubt(message!("stars-taken-for-all", stars));
        for level in later {
            level.stars = Some(stars);
        }
    }
    Ok(boards)
}

/// The numbers of a line that has too few to be a row: a size, perhaps with the stars.
fn short_numbers(line: &str) -> Option<Vec<u64>> {
    let short = |word: &str| if word.len() < SMALLEST_SIDE { size::number(word) } else { None };
    let numbers: Vec<u64> = words(line).take(SMALLEST_SIDE).map(short).collect::<Option<_>>()?;
    (1..SMALLEST_SIDE).contains(&numbers.len()).then_some(numbers)
}

fn is_keyword(line: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| line.trim().trim_end_matches(':').to_lowercase() == *keyword)
}

const SOLUTION: [&str; 3] = ["solution", "answer", "решение"];

fn width(line: &str) -> usize {
    let words = words(line).count();
    if words >= SMALLEST_SIDE { words } else { line.chars().filter(|c| !c.is_whitespace()).count() }
}

/// Cuts the text after each whole grid: at a blank line, at a size, at a solution's heading, or where dots begin.
fn parts(text: &str) -> Vec<&str> {
    /// Labels and a frame's sides make a line this much wider than its row.
    const LABELS: usize = 2;
    let is_dotted = |line: &str| 2 * line.matches(['.', '·']).count() >= width(line).max(SMALLEST_SIDE);
    let mut cuts = vec![0];
    let mut paragraph: Vec<&str> = Vec::new();
    let mut is_after_grid = false;
    for line in text.lines() {
        let is_grid =
            paragraph.len() >= SMALLEST_SIDE && paragraph.len() + LABELS >= width(paragraph[paragraph.len() / 2]);
        let dots_begin = is_grid && is_dotted(line) && !paragraph.iter().any(|line| is_dotted(line));
        let size_begins = is_grid && short_numbers(line).is_some();
        if line.trim().is_empty() || dots_begin || size_begins || is_keyword(line, &SOLUTION) {
            is_after_grid |= is_grid;
            paragraph.clear();
        }
        if !line.trim().is_empty() {
            if std::mem::take(&mut is_after_grid) {
                cuts.push(line.as_ptr() as usize - text.as_ptr() as usize);
            }
            paragraph.push(line);
        }
    }
    // What follows the last grid may be only its caption.
    if cuts.len() > 1 && text[cuts[cuts.len() - 1]..].trim().lines().count() < SMALLEST_SIDE {
        cuts.pop();
    }
    cuts.push(text.len());
    cuts.windows(2).map(|pair| &text[pair[0]..pair[1]]).collect()
}

/// Whether a grid is mostly empty squares, or has too few marks to name its regions.
fn holds_pieces(part: &str) -> bool {
    let rows = || part.lines().filter(|line| !line.contains('+'));
    let symbols = || rows().flat_map(str::chars).filter(|c| !c.is_whitespace() && !matches!(c, ',' | ';' | '|'));
    let empty = symbols().filter(|c| matches!(c, '.' | '·' | '-' | '_')).count();
    2 * empty > symbols().count() || symbols().collect::<BTreeSet<_>>().len() < SMALLEST_SIDE
}

/// What the lines round a grid state, and the grid between them.
struct Header<'a> {
    side: Option<u64>,
    stars: Option<u32>,
    is_solution: bool,
    rest: &'a str,
}

impl<'a> Header<'a> {
    fn read(ledger: &mut Ledger<'a>, part: &'a str) -> Result<Self, InputError> {
        let lines: Vec<&str> = part.lines().filter(|line| !line.trim().is_empty()).collect();
        let mut header = Self { side: None, stars: None, is_solution: false, rest: part };
        let mut grid = 0..part.len();
        let mut sections = lines.iter().take(HEADER_LINES).filter(|line| is_keyword(line, &["problem"]));
        let mut is_in_preamble = sections.next().is_some();
        for (index, line) in lines.iter().enumerate().take(HEADER_LINES.min(lines.len().saturating_sub(1))) {
            let is_taken = header.take_numbers(line, &lines[index + 1..]) || header.take_words(ledger, line)?;
            if is_taken || is_in_preamble && !line.to_lowercase().contains("variant") {
                ledger.understood(line);
                grid.start = ledger.offset(line) - ledger.offset(part) + line.len();
            }
            is_in_preamble &= !is_keyword(line, &["problem"]);
        }

        // Janko's files end with a list of moves, which only replays the solution.
        let ending = lines.iter().find(|line| is_keyword(line, &["moves", "end"]));
        let is_caption =
            |line: &&&str| title::stars(line).is_some() || header.side.is_some() && is_keyword(line, &["0", "0 0"]);
        let caption = lines.iter().skip(1).next_back().filter(is_caption);
        if let Some(line) = ending.or(caption) {
            header.take_words(ledger, line)?;
            grid.end = (ledger.offset(line) - ledger.offset(part)).max(grid.start);
            ledger.understood(&part[grid.end..]);
        }
        Ok(Self { rest: &part[grid], ..header })
    }

    /// Takes `rows columns stars`, `side stars`, `side`, or after that `stars`, if the lines below bear it out.
    fn take_numbers(&mut self, line: &str, below: &[&str]) -> bool {
        let Some(numbers) = short_numbers(line) else { return false };
        let is_one_line = below.len() <= 2 && below.last().is_some_and(|line| width(line) >= SMALLEST_SIDE.pow(2));
        let fits = |side: u64| side >= SMALLEST_SIDE as u64 && (side <= below.len() as u64 || is_one_line);
        let (side, stars) = match (self.side, &numbers[..]) {
            (None, &[rows, columns, stars]) if rows == columns && fits(rows) => (rows, Some(stars)),
            (None, &[rows, columns]) if rows == columns && fits(rows) => (rows, None),
            (None, &[side, stars]) if 2 * stars < side && fits(side) => (side, Some(stars)),
            (None, &[side]) if fits(side) => (side, None),
            (Some(side), &[stars]) if self.stars.is_none() && line.trim().len() <= 2 => (side, Some(stars)),
            _ => return false,
        };
        self.side = Some(side);
        self.stars = stars.and_then(|stars| u32::try_from(stars).ok()).or(self.stars);
        true
    }

    /// Takes a section's heading, `size 9`, or a title that states the stars.
    fn take_words(&mut self, ledger: &Ledger, line: &str) -> Result<bool, InputError> {
        let lower = line.trim().to_lowercase();
        let side = lower.strip_prefix("size").and_then(|rest| size::number(rest.trim_start_matches([' ', ':', '='])));
        let stars = title::stars(line);
        if let (Some(earlier), Some(later)) = (self.stars, stars)
            && earlier != later
        {
            return Err(ledger.error(line, message!("stars-stated-twice", later, earlier)));
        }
        self.side = side.or(self.side);
        self.stars = stars.or(self.stars);
        self.is_solution |= is_keyword(line, &SOLUTION);
        Ok(side.is_some() || stars.is_some() || is_keyword(line, &SOLUTION))
    }
}

fn regions<'a>(ledger: &mut Ledger<'a>, header: &Header<'a>, context: &Context) -> Result<Reading, InputError> {
    let text = ledger.text();
    let reading = match folded_line(header.rest.trim()) {
        Some(rows) => {
            ledger.understood(header.rest);
            grid::from_cells(ledger, &rows, context, &|error, cell, _| error.at(text, cell))?
        }
        None => grid::read_part(ledger, header.rest, context)?,
    };
    let (rows, columns) = (reading.board.rows, reading.board.columns);
    if let Some(side) = header.side.filter(|&side| (side, side) != (rows.into(), columns.into())) {
        reject!("level-size-mismatch", side, rows, columns);
    }
    Ok(Reading { stars: header.stars, ..reading })
}

/// The rows of a square board that is written on one line: n² letters, or n² numbers between commas.
pub(in crate::read) fn folded_line(line: &str) -> Option<Vec<Vec<&str>>> {
    if line.contains('\n') || table::require_few_cells(width(line)).is_err() {
        return None;
    }
    let cells: Vec<&str> = match words(line).nth(1) {
        Some(_) => words(line).collect(),
        None => line.char_indices().map(|(at, symbol)| &line[at..at + symbol.len_utf8()]).collect(),
    };
    let side = cells.len().isqrt();
    (side > 1 && side * side == cells.len()).then(|| cells.chunks(side).map(<[&str]>::to_vec).collect())
}

fn pieces<'a>(
    ledger: &mut Ledger<'a>,
    part: &'a str,
    level: &Reading,
    context: &Context,
) -> Result<Vec<Square>, InputError> {
    let legend = context.legend.without_regions();
    let is_mark = |symbol: char| {
        legend.knows(symbol) || "-_0".contains(symbol) || overlay::PIECES.iter().any(|piece| piece.starts_with(symbol))
    };
    let rows = table::read(ledger, part, &Alphabet { is_mark: &is_mark, has_names: false }, None)?;
    overlay::squares(&rows, &level.board, &legend).map_err(|error| error.at(ledger.text(), rows[0][0]))
}
