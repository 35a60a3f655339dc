//! What stands round a board: titles, captions, a size line, frames and a spreadsheet's padding.

use std::collections::HashMap;

use super::cells::{BARS, Line};
use super::{Alphabet, labels};
use crate::read::{Ledger, size};
use crate::{InputError, message, reject};

/// No board that is typed out is this high, so a larger number is a row of digits or a date.
const MAX_STATED_ROWS: u64 = 10_000;

pub(super) struct Margins<'a, 'text> {
    alphabet: &'a Alphabet<'a>,
    delimiter: Option<char>,
    pub stated_size: Option<(u64, u64)>,
    /// A title filled out with delimiters may have an empty row after it, which looks like a row of open squares.
    pub had_title_row: bool,
    frames: Vec<Line<'text>>,
    titles: Vec<Line<'text>>,
}

fn is_word(cell: &str) -> bool {
    cell.chars().nth(1).is_some() && cell.contains(char::is_alphabetic)
}

fn filled_cells(line: &Line) -> usize {
    line.cells.iter().filter(|cell| !cell.is_empty()).count()
}

impl<'a, 'text> Margins<'a, 'text> {
    pub fn new(alphabet: &'a Alphabet<'a>, delimiter: Option<char>) -> Self {
        Self { alphabet, delimiter, stated_size: None, had_title_row: false, frames: Vec::new(), titles: Vec::new() }
    }

    /// Leaves only the rows of the board and their labels.
    pub fn cut(&mut self, ledger: &mut Ledger, lines: &mut Vec<Line<'text>>) -> Result<(), InputError> {
        self.cut_surroundings(ledger, lines)?;
        self.cut_frames(ledger, lines)?;
        self.cut_padding(ledger, lines);
        Ok(())
    }

    /// Once the board's size is known, checks the size line and settles the lines that were as wide as a row.
    pub fn account(&self, ledger: &mut Ledger, height: usize, width: usize) -> Result<(), InputError> {
        match self.stated_size {
            Some(stated) if stated == (height as u64, width as u64) => {}
            Some(stated) if stated == (width as u64, height as u64) => {
                ledger.doubt(message!("size-line-transposed", width, height))
            }
            Some((rows, columns)) => reject!("size-line-mismatch", rows, columns, height, width),
            None => {}
        }

        let is_blank_row = |line: &&Line| line.text.trim().chars().all(|c| matches!(c, '-' | '_' | ' '));
        let is_one_word = |line: &&Line| self.delimiter.is_some() && filled_cells(line) == 1;
        let suspects = self.frames.iter().filter(is_blank_row).chain(self.titles.iter().filter(is_one_word));
        let suspects: Vec<&Line> = suspects.filter(|line| line.cells.len() == width).collect();
        let would_make_it_square = (height + 1..=height + suspects.len()).contains(&width);
        if would_make_it_square {
            let message = message!("line-may-be-row");
            return Err(ledger.error(suspects[0].text, message));
        }

        for frame in &self.frames {
            // One sign, repeated once for each square, may be a row of marks that ferz does not know.
            let may_be_row = frame.cells.len() == width && frame.cells.iter().all(|&cell| cell == frame.cells[0]);
            if !may_be_row || !frame.text.is_ascii() {
                ledger.understood(frame.text);
            }
        }
        Ok(())
    }

    fn is_frame(&self, line: &Line) -> bool {
        let is_stroke = |c: char| matches!(c, '-' | '=' | '_' | '+' | '—' | '–' | '─'..='╿') && !BARS.contains(&c);
        let is_filler = |c: char| c.is_whitespace() || BARS.contains(&c) || c == ':';
        line.text.chars().all(|c| is_stroke(c) || is_filler(c))
            && line.text.chars().any(|c| is_stroke(c) && !(self.alphabet.is_mark)(c))
    }

    /// Whether a line outside the board is words, rather than a row like `row` with slips in it.
    fn is_title(&self, line: &Line, row: &Line) -> bool {
        let Alphabet { is_mark, has_names } = *self.alphabet;
        if self.delimiter.is_some() {
            let words = line.cells.iter().filter(|cell| is_word(cell) && !cell.chars().all(is_mark)).count();
            let is_lone_word = words == 1 && filled_cells(line) == 1 && !line.cells[0].is_empty();
            return is_lone_word || words > 1 && 2 * words > filled_cells(line) && !has_names;
        }

        let words: Vec<&str> = line.text.split_whitespace().collect();
        let row_words = row.text.split_whitespace().count();
        let has_word = words.iter().any(|word| is_word(word));
        let long_words = words.iter().filter(|word| word.len() > 1).count();
        let is_prose = has_word && (long_words > 1 || row_words > 3 || words.len() > 1 && row_words == 1);
        let length_gap = line.cells.len().abs_diff(row.cells.len());
        if has_names {
            let names_are_short = row.cells.iter().all(|cell| !is_word(cell));
            return is_prose && names_are_short || length_gap > 1 && line.text.contains(char::is_alphabetic);
        }

        let symbols: Vec<char> = line.text.chars().filter(|c| !c.is_whitespace()).collect();
        let marks = symbols.iter().filter(|&&c| is_mark(c)).count();
        let signs = symbols.iter().filter(|&&c| is_mark(c) && !c.is_alphabetic()).count();
        let has_stray_letter = symbols.iter().any(|&c| c.is_alphabetic() && !is_mark(c));
        let is_row_shaped = length_gap == 0 || length_gap == 1 && 2 * marks >= symbols.len();
        let is_mostly_marks = 3 * marks >= 2 * symbols.len();
        // A row with a remark beside it is still a row.
        let is_whole_row = |run: &[&str]| run.len() + usize::from(run.contains(&".")) >= row.cells.len().max(3);
        let holds_row = line.cells.split(|cell| !self.alphabet.is_one_mark(cell)).any(is_whole_row);
        has_stray_letter
            && has_word
            && (is_prose || !is_row_shaped && !is_mostly_marks)
            && !holds_row
            && 2 * signs < symbols.len()
            && !labels::are_files(line, self.alphabet)
    }

    /// The size that a line states, unless it may be a row like `row`, or labels.
    fn size_in(&self, line: &Line, row: &Line) -> Option<(u64, u64)> {
        let may_be_square =
            |cell: &&str| if self.alphabet.has_names { !cell.is_empty() } else { self.alphabet.is_one_mark(cell) };
        let may_be_row = line.cells.len() == row.cells.len() && line.cells.iter().all(may_be_square);
        let is_two_labels = line.cells.len() == 2
            && row.cells.len() <= 4
            && labels::are_files(line, self.alphabet)
            && row.cells.first().is_some_and(|rank| size::number(rank).is_some());
        if may_be_row || is_two_labels {
            return None;
        }
        let text = line.text.trim_matches(|c: char| c.is_whitespace() || Some(c) == self.delimiter);
        let two_numbers =
            text.split_once([' ', '\t', ',', ';']).and_then(|(a, b)| size::number(a).zip(size::number(b)));
        size::rectangle(text).or(two_numbers).filter(|&(rows, _)| rows < MAX_STATED_ROWS)
    }

    /// The line that is most surely a row: made of marks, of the commonest length, and near the middle.
    fn model_row(&self, lines: &[Line]) -> Option<usize> {
        let mut lengths = HashMap::<usize, usize>::new();
        for line in lines.iter().filter(|line| !self.is_frame(line)) {
            *lengths.entry(line.cells.len()).or_default() += 1;
        }
        (0..lines.len()).max_by_key(|&index| {
            let cells = &lines[index].cells;
            let eighths = 8 * cells.iter().filter(|cell| self.alphabet.is_one_mark(cell)).count() / cells.len().max(1);
            let is_half_marks = eighths >= 4 || self.alphabet.has_names;
            (is_half_marks, lengths.get(&cells.len()), eighths, index.min(lines.len() - 1 - index), index)
        })
    }

    /// Cuts titles, captions and the size line. Frames among them stay, for `cut_frames`.
    fn cut_surroundings(&mut self, ledger: &mut Ledger, lines: &mut Vec<Line<'text>>) -> Result<(), InputError> {
        let Some(model) = self.model_row(lines) else { reject!("no-board") };
        let row = &lines[model];
        let mut body = 0..lines.len();
        let mut titles = Vec::new();
        for (index, line) in lines.iter().enumerate().take(model) {
            if let (None, Some(size)) = (self.stated_size, self.size_in(line, row)) {
                self.stated_size = Some(size);
                ledger.understood(line.text);
            } else if self.is_title(line, row) {
                titles.push(index);
            } else if self.is_frame(line) {
                continue;
            } else {
                break;
            }
            body.start = index + 1;
        }
        for (index, line) in lines.iter().enumerate().skip(model + 1).rev() {
            if self.is_title(line, row) {
                titles.push(index);
            } else if self.stated_size.is_some() && self.size_in(line, row) == Some((0, 0)) {
                ledger.understood(line.text); // A judge's end of input.
            } else if self.is_frame(line) {
                continue;
            } else {
                break;
            }
            body.end = index;
        }

        self.had_title_row =
            self.delimiter.is_some() && titles.iter().any(|&index| lines[index].cells.len() == row.cells.len());
        titles.sort_unstable();
        for (index, line) in std::mem::take(lines).into_iter().enumerate() {
            if titles.binary_search(&index).is_ok() {
                self.titles.push(line);
            } else if body.contains(&index) || self.is_frame(&line) {
                lines.push(line);
            }
        }
        Ok(())
    }

    /// Frames go round the board, under its labels or between all its rows.
    /// One elsewhere may be a row of unknown marks.
    fn cut_frames(&mut self, ledger: &Ledger, lines: &mut Vec<Line<'text>>) -> Result<(), InputError> {
        let is_row = |line: &Line| !self.is_frame(line) && !labels::are_files(line, self.alphabet);
        let rows: Vec<usize> = (0..lines.len()).filter(|&index| is_row(&lines[index])).collect();
        let inner: Vec<&Line> =
            rows.windows(2).map(|pair| &lines[pair[0] + 1]).filter(|line| self.is_frame(line)).collect();
        if let Some(stray) = inner.first()
            && inner.len() + 1 < rows.len()
            && !stray.text.contains(['|', '+', '┼'])
        {
            let message = message!("rule-inside-board");
            return Err(ledger.error(stray.text, message));
        }
        (self.frames, *lines) = std::mem::take(lines).into_iter().partition(|line| self.is_frame(line));
        Ok(())
    }

    /// Where every square is written out, wholly empty rows and columns at the edges are only padding.
    fn cut_padding(&self, ledger: &mut Ledger, lines: &mut Vec<Line>) {
        let has_open_marks = lines.iter().flat_map(|line| &line.cells).any(|cell| matches!(*cell, "." | "o" | "O"));
        if self.delimiter.is_none() || !(has_open_marks || self.alphabet.has_names) {
            return;
        }
        let start = lines.iter().filter_map(|line| line.cells.iter().position(|cell| !cell.is_empty())).min();
        let last = lines.iter().filter_map(|line| line.cells.iter().rposition(|cell| !cell.is_empty())).max();
        let start = start.unwrap_or(0);
        let end = last.map_or(0, |last| last + 1);
        // The first cell may be the empty corner between the labels.
        let is_full = |line: &Line| line.cells.iter().take(end).skip(start + 1).all(|cell| !cell.is_empty());
        if !lines.iter().all(|line| filled_cells(line) == 0 || is_full(line)) {
            return;
        }
        for line in lines.iter_mut() {
            ledger.understood(line.text);
            line.cells = line.cells.iter().copied().take(end).skip(start).collect();
        }
        lines.retain(|line| filled_cells(line) > 0);
    }
}
