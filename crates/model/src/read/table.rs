//! Finds the squares in a typed grid or a spreadsheet, among its titles, labels, frames and size line.
//!
//! A line is set aside only when it cannot be a row of the board. One that might be a row with a slip in it is kept,
//! so that the slip is reported.

use super::{fold, size};
use crate::error::quoted;
use crate::{InputError, MAX_SQUARES, file_name, refuse};

/// The rows of a board. Each cell is a slice of the text, so that an error can point at it.
pub type Table<'a> = Vec<Vec<&'a str>>;

/// What may stand on a square.
pub struct Alphabet<'a> {
    /// Whether a character is one of the board's marks.
    pub is_mark: &'a dyn Fn(char) -> bool,
    /// Whether any letter or number may stand there too, as a region's name. Such a board is square.
    pub has_names: bool,
}

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// A line takes about as much memory as this many cells.
const LINE_AS_CELLS: usize = 8;

struct Line<'a> {
    text: &'a str,
    cells: Vec<&'a str>,
}

/// The board in `part`, which is a slice of `text`. `spreadsheet` says whether cells lie between delimiters, if known.
pub fn read<'a>(
    text: &str,
    part: &'a str,
    alphabet: &Alphabet,
    spreadsheet: Option<bool>,
) -> Result<Table<'a>, InputError> {
    let delimiter = match spreadsheet {
        Some(false) => None,
        Some(true) => delimiter(part).or(Some(',')),
        None => delimiter(part),
    };
    let is_blank = |line: &str| line.chars().all(|c| c.is_whitespace() && Some(c) != delimiter);
    let is_fence = |line: &str| line.trim().starts_with("```") || line.trim().to_lowercase().starts_with("sep=");
    let lines = part.lines().filter(|line| !is_blank(line) && !is_fence(line));
    let cells = |line: &str| match delimiter {
        Some(delimiter) => line.matches(delimiter).count(),
        None => line.chars().filter(|c| !c.is_whitespace() && !BARS.contains(c)).count(),
    };
    require_few_cells(lines.clone().map(|line| cells(line) + LINE_AS_CELLS))?;
    let mut lines: Vec<Line> = lines.map(|text| Line { text, cells: split(text, delimiter, alphabet) }).collect();
    let mut reader = Reader { text, alphabet, delimiter, stated_size: None, had_title_row: false };
    // Lines that are as wide as a row, and that only look like a rule or a title.
    let is_doubtful = |line: &&Line| match delimiter {
        Some(_) => line.cells.iter().filter(|cell| !cell.is_empty()).count() == 1 && reader.is_title(line, line),
        None => reader.is_frame(line) && line.text.trim().chars().all(|c| matches!(c, '-' | '_' | ' ')),
    };
    let doubtful: Vec<(&str, usize)> =
        lines.iter().filter(is_doubtful).map(|line| (line.text, line.cells.len())).collect();
    reader.drop_surroundings(&mut lines)?;
    reader.drop_frames(&mut lines)?;
    reader.drop_padding(&mut lines);
    let header = [lines.first(), lines.last()].into_iter().flatten().find(|line| reader.is_file_labels(line));
    let header = header.map(|line| line.text).filter(|_| delimiter.is_none() && !alphabet.has_names);
    reader.drop_labels(&mut lines);
    let rows = reader.finish(lines)?;
    header.map_or(Ok(()), |header| require_a_file_for_each_letter(text, header, rows[0].len()))?;
    let set_aside: Vec<&str> = doubtful.iter().filter(|line| line.1 == rows[0].len()).map(|line| line.0).collect();
    if (rows.len() + 1..=rows.len() + set_aside.len()).contains(&rows[0].len())
        && !rows
            .iter()
            .any(|row| set_aside.iter().any(|line| line.as_bytes().as_ptr_range().contains(&row[0].as_ptr())))
    {
        let message = "this line may be a row of the board; if so, say what its marks mean with --marks, and if not, delete it or use --skip-lines";
        return Err(InputError::new(message).at(text, set_aside[0]));
    }
    let has_row_of_spaces = part
        .lines()
        .find(|line| line.len() > 1 && line.trim().is_empty())
        .is_some_and(|line| part.lines().all(|other| other.chars().count() == line.len()));
    if delimiter.is_none() && has_row_of_spaces && !alphabet.has_names && !part.contains(['.', 'o', '|']) {
        refuse!("spaces cannot stand for squares; write `.` for an open square");
    }
    if spreadsheet != Some(true) && reader.stated_size.is_none() {
        require_clear_edges(&rows, reader.had_title_row)?;
    }
    Ok(rows)
}

/// Letters for more files than the rows have, or fewer, mean that a column was lost or gained.
fn require_a_file_for_each_letter(text: &str, header: &str, width: usize) -> Result<(), InputError> {
    let letters = header.chars().filter(|c| c.is_alphabetic()).count();
    if letters == 0 || letters == (0..width as u32).map(|file| file_name(file).len()).sum::<usize>() {
        return Ok(());
    }
    let message = format!(
        "these file letters do not match the rows, which have {width} squares; mend the rows, or delete this line"
    );
    Err(InputError::new(message).at(text, header.trim()))
}

/// In a spreadsheet an empty cell is an open square, so a stray empty row or column would silently widen the board.
fn require_clear_edges(rows: &Table, had_title_row: bool) -> Result<(), InputError> {
    let (height, width) = (rows.len(), rows[0].len());
    let is_empty = |line: usize| {
        if height > width {
            rows[line].iter().all(|cell| cell.is_empty())
        } else {
            rows.iter().all(|row| row[line].is_empty())
        }
    };
    let (long, surplus) = (height.max(width), height.abs_diff(width));
    let empty_at_edges = (0..long).take_while(|&line| is_empty(line)).count()
        + (0..long).rev().take_while(|&line| is_empty(line)).count();
    let is_nearly_square = 3 * surplus < long || had_title_row && height > width;
    if surplus > 0 && is_nearly_square && empty_at_edges >= surplus {
        let lines = if height > width { "rows" } else { "columns" };
        refuse!(
            "the sheet is {height}×{width}, and the empty {lines} at its edge may be squares or only padding; remove the padding (--skip-lines does so at the top), or use `--input-format csv` to take every cell as a square"
        );
    }
    Ok(())
}

/// Refuses a board that is far too large, before any memory is spent on it.
pub(super) fn require_few_cells(counts: impl Iterator<Item = usize>) -> Result<(), InputError> {
    // The margin is for labels; the exact limit is applied to the board itself.
    let mut room = MAX_SQUARES as usize + (1 << 17);
    for count in counts {
        room = room.checked_sub(count).ok_or_else(|| {
            InputError::new(format!("the board is too large: the limit is {MAX_SQUARES} squares (2048×2048)"))
        })?;
    }
    Ok(())
}

/// The delimiter that at least half of the lines have. Tabs that only indent or trail do not count.
fn delimiter(text: &str) -> Option<char> {
    let lines = || text.lines().filter(|line| !line.trim_matches(' ').is_empty());
    let is_padding = |line: &str| !line.trim().contains('\t') && line.trim().chars().nth(1).is_some();
    let lines_with = |d: char| lines().filter(|line| line.contains(d) && !(d == '\t' && is_padding(line))).count();
    [',', ';', '\t'].into_iter().max_by_key(|&d| lines_with(d)).filter(|&d| 2 * lines_with(d) >= lines().count().max(1))
}

fn split<'a>(line: &'a str, delimiter: Option<char>, alphabet: &Alphabet) -> Vec<&'a str> {
    if let Some(delimiter) = delimiter {
        return line.split(delimiter).map(|cell| cell.trim().trim_matches('"').trim()).collect();
    }
    let between_bars: Vec<&str> = line.split(BARS).map(str::trim).collect();
    if let [before, inner @ .., after] = &between_bars[..]
        && between_bars.len() > 2
        && inner.iter().all(|cell| cell.chars().nth(1).is_none() || alphabet.has_names && size::number(cell).is_some())
    {
        let outer = |cell: &'a str| Some(cell).filter(|cell| !cell.is_empty());
        return outer(before).into_iter().chain(inner.iter().copied()).chain(outer(after)).collect();
    }
    let words: Vec<&str> =
        line.split(|c: char| c.is_whitespace() || BARS.contains(&c)).filter(|word| !word.is_empty()).collect();
    if alphabet.has_names && words.len() > 3 {
        return words;
    }
    let mut cells = Vec::new();
    for mut word in words.iter().copied() {
        // A number that is no row of marks stays whole: it is a label, a size or a region's name.
        let is_compact_names = alphabet.has_names && (words.len() == 1 || word.len() > 2);
        let is_number = |c: char| c.is_ascii_digit() && !is_compact_names;
        let is_marks = word.len() > 2 && word.chars().all(alphabet.is_mark)
            || words.len() == 1 && word.chars().all(alphabet.is_mark);
        while let Some(first) = word.chars().next() {
            let digits = word.find(|c| !is_number(c)).unwrap_or(word.len());
            let (cell, rest) = word.split_at(if digits > 0 && !is_marks { digits } else { first.len_utf8() });
            cells.push(cell);
            word = rest;
        }
    }
    cells
}

struct Reader<'a> {
    text: &'a str,
    alphabet: &'a Alphabet<'a>,
    delimiter: Option<char>,
    stated_size: Option<(u64, u64)>,
    /// A title filled out with delimiters may have an empty row after it, which looks like a row of open squares.
    had_title_row: bool,
}

impl Reader<'_> {
    fn is_mark(&self, cell: &str) -> bool {
        cell.chars().nth(1).is_none() && cell.chars().all(self.alphabet.is_mark)
    }

    fn is_frame(&self, line: &Line) -> bool {
        let is_stroke = |c: char| matches!(c, '-' | '=' | '_' | '+' | '—' | '–' | '─'..='╿') && !BARS.contains(&c);
        let is_filler = |c: char| c.is_whitespace() || BARS.contains(&c) || c == ':';
        line.text.chars().all(|c| is_stroke(c) || is_filler(c))
            && line.text.chars().any(|c| is_stroke(c) && !(self.alphabet.is_mark)(c))
    }

    /// Whether a line outside the board is words, rather than a row with slips in it.
    fn is_title(&self, line: &Line, row: &Line) -> bool {
        let has_word = |cell: &&str| cell.chars().nth(1).is_some() && cell.contains(char::is_alphabetic);
        if self.delimiter.is_some() {
            let filled = line.cells.iter().filter(|cell| !cell.is_empty()).count();
            let words =
                line.cells.iter().filter(|cell| has_word(cell) && !cell.chars().all(self.alphabet.is_mark)).count();
            return words > 0
                && (filled == 1 && !line.cells[0].is_empty()
                    || words > 1 && 2 * words > filled && !self.alphabet.has_names);
        }
        let symbols = || line.text.chars().filter(|c| !c.is_whitespace());
        let is_spaced = |line: &Line| line.text.split_whitespace().count() > 1;
        let words = || line.text.split_whitespace();
        let has_prose = words().any(|word| has_word(&word))
            && (words().filter(|word| word.len() > 1).count() > 1
                || row.text.split_whitespace().count() > 3
                || is_spaced(line) && !is_spaced(row));
        let length_gap = line.cells.len().abs_diff(row.cells.len());
        if self.alphabet.has_names {
            return has_prose && row.cells.iter().all(|cell| !has_word(cell))
                || length_gap > 1 && symbols().any(char::is_alphabetic);
        }
        let has_stray_letter = symbols().any(|c| c.is_alphabetic() && !(self.alphabet.is_mark)(c));
        let signs = symbols().filter(|&c| !c.is_alphabetic() && (self.alphabet.is_mark)(c)).count();
        let marks = symbols().filter(|&c| (self.alphabet.is_mark)(c)).count();
        let is_row_shaped = !has_prose && (length_gap == 0 || length_gap == 1 && 2 * marks >= symbols().count());
        // A row with a remark beside it is still a row.
        let is_whole_row = |run: &[&str]| run.len() + usize::from(run.contains(&".")) >= row.cells.len().max(3);
        let holds_row = line.cells.split(|cell| !self.is_mark(cell)).any(is_whole_row);
        let is_mostly_marks = !has_prose && 3 * marks >= 2 * symbols().count();
        has_stray_letter
            && words().any(|word| has_word(&word))
            && !is_mostly_marks
            && !holds_row
            && 2 * signs < symbols().count()
            && !is_row_shaped
            && !self.is_file_labels(line)
    }

    fn size_in(&self, line: &Line, row: &Line) -> Option<(u64, u64)> {
        let text = line.text.trim_matches(|c: char| c.is_whitespace() || Some(c) == self.delimiter);
        let may_be_row = line.cells.len() == row.cells.len()
            && line.cells.iter().all(|cell| !cell.is_empty() && (self.alphabet.has_names || self.is_mark(cell)));
        let is_labels = row.cells.len() <= 4
            && line.cells.len() == 2
            && self.is_file_labels(line)
            && size::number(row.cells[0]).is_some();
        let two = text.split_once([' ', '\t', ',', ';']).and_then(|(a, b)| size::number(a).zip(size::number(b)));
        size::rectangle(text).or(two).filter(|&(rows, _)| !may_be_row && !is_labels && rows < 10_000)
    }

    /// Drops titles, captions and the size line.
    fn drop_surroundings(&mut self, lines: &mut Vec<Line>) -> Result<(), InputError> {
        // The commonest length stands for the board's rows; on a tie, a line made of marks does.
        let mut lengths = std::collections::HashMap::<usize, usize>::new();
        lines
            .iter()
            .filter(|line| !self.is_frame(line))
            .for_each(|line| *lengths.entry(line.cells.len()).or_default() += 1);
        let share_of_marks =
            |line: &Line| 8 * line.cells.iter().filter(|cell| self.is_mark(cell)).count() / line.cells.len().max(1);
        let merit = |&i: &usize| {
            let line = &lines[i];
            (
                share_of_marks(line) >= 4 || self.alphabet.has_names,
                lengths.get(&line.cells.len()),
                share_of_marks(line),
                i.min(lines.len() - 1 - i),
                i,
            )
        };
        let Some(model) = (0..lines.len()).max_by_key(merit) else { refuse!("there is no board here") };
        let (mut first, mut end) = (0, lines.len());
        for (i, line) in lines.iter().enumerate().take(model) {
            if let Some(size) = self.size_in(line, &lines[model]).filter(|_| self.stated_size.is_none()) {
                self.stated_size = Some(size);
            } else if self.is_title(line, &lines[model]) {
                self.had_title_row |= self.delimiter.is_some() && line.cells.len() == lines[model].cells.len();
            } else if self.is_frame(line) {
                continue;
            } else {
                break;
            }
            first = i + 1;
        }
        for (i, line) in lines.iter().enumerate().skip(model + 1).rev() {
            if self.is_title(line, &lines[model])
                || self.stated_size.is_some() && self.size_in(line, &lines[model]) == Some((0, 0))
            {
                self.had_title_row |= self.delimiter.is_some() && line.cells.len() == lines[model].cells.len();
                end = i;
            } else if !self.is_frame(line) {
                break;
            }
        }
        lines.truncate(end);
        lines.drain(..first);
        Ok(())
    }

    /// Frames go round the board, under its labels or between all its rows. One elsewhere may be a row of unknown marks.
    fn drop_frames(&self, lines: &mut Vec<Line>) -> Result<(), InputError> {
        let is_row = |line: &Line| !self.is_frame(line) && !self.is_file_labels(line);
        let rows: Vec<usize> = (0..lines.len()).filter(|&i| is_row(&lines[i])).collect();
        let gaps: Vec<usize> = rows.windows(2).map(|pair| pair[0] + 1).filter(|&i| self.is_frame(&lines[i])).collect();
        if let Some(&stray) =
            gaps.first().filter(|&&i| gaps.len() + 1 < rows.len() && !lines[i].text.contains(['|', '+', '┼']))
        {
            let message =
                "a rule in the middle of the board; if it is a row, say what its marks mean, as in `--marks=-=open`";
            return Err(InputError::new(message).at(self.text, lines[stray].text));
        }
        lines.retain(|line| !self.is_frame(line));
        Ok(())
    }

    /// Where every square is written out, wholly empty rows and columns at the edges are only padding.
    fn drop_padding(&self, lines: &mut Vec<Line>) {
        let is_written_out = self.alphabet.has_names
            || lines.iter().any(|line| line.cells.iter().any(|cell| matches!(*cell, "." | "o" | "O")));
        if self.delimiter.is_none() || !is_written_out {
            return;
        }
        let filled = |line: &Line| {
            Some(line.cells.iter().position(|c| !c.is_empty())?..line.cells.iter().rposition(|c| !c.is_empty())? + 1)
        };
        let span =
            lines.iter().filter_map(filled).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0);
        let is_full = |line: &Line| line.cells.iter().take(span.end).skip(span.start + 1).all(|cell| !cell.is_empty());
        if lines.iter().all(|line| filled(line).is_none() || is_full(line)) {
            lines.retain(|line| filled(line).is_some());
            lines
                .iter_mut()
                .for_each(|line| line.cells = line.cells.iter().copied().take(span.end).skip(span.start).collect());
        }
    }

    fn is_file_labels(&self, line: &Line) -> bool {
        let labels = || line.text.split(|c: char| !c.is_alphanumeric()).filter(|label| !label.is_empty());
        let written: String = labels().flat_map(str::chars).map(fold).collect();
        let spells = |label: &dyn Fn(u32) -> String| {
            let mut rest = written.as_str();
            let labels =
                (0..).take_while(|&i| rest.strip_prefix(&label(i)).inspect(|after| rest = after).is_some()).count();
            (labels > 1 || labels == line.cells.len()) && rest.is_empty()
        };
        let has_signs = line.text.chars().any(|c| !c.is_alphanumeric() && (self.alphabet.is_mark)(c));
        let is_marks = line.cells.iter().all(|cell| self.is_mark(cell));
        !has_signs
            && !is_marks
            && (spells(&file_name) || spells(&|i| i.to_string()) || spells(&|i| (i + 1).to_string()))
    }

    fn drop_labels(&self, lines: &mut Vec<Line>) {
        // Regions can look like labels. There, labels must be what keeps the board from being square.
        let names = self.alphabet.has_names;
        let labelled = |line: Option<&Line>| usize::from(line.is_some_and(|line| self.is_file_labels(line)));
        let (top, bottom) = (labelled(lines.first()), labelled(lines.last()));
        let choices = if names { vec![(0, 0), (top, 0), (0, bottom), (top, bottom)] } else { vec![(top, bottom)] };
        for (top, bottom) in choices {
            let Some(rows) = lines.get(top..lines.len() - bottom).filter(|rows| !rows.is_empty()) else { continue };
            let ranks = |cell: for<'a> fn(&'a Line) -> Option<&'a &'a str>| {
                let cells = || rows.iter().filter_map(cell);
                let numbers: Vec<u64> = cells().map_while(|cell| size::number(cell)).collect();
                let rises_from = |start: u64, numbers: &mut dyn Iterator<Item = &u64>| {
                    numbers.copied().eq(start..start + rows.len() as u64)
                };
                let is_run = (0..2).any(|start| {
                    rises_from(start, &mut numbers.iter()) || rises_from(start, &mut numbers.iter().rev())
                });
                usize::from(is_run && !cells().all(|cell| self.is_mark(cell)))
            };
            let (left, right) = (ranks(|line| line.cells.first()), ranks(|line| line.cells.last()));
            let fits = |&(left, right): &(usize, usize)| {
                rows[0].cells.len() > left + right && (!names || rows[0].cells.len() == rows.len() + left + right)
            };
            let Some((left, right)) = [(left, right), (left, 0), (0, right), (0, 0)].into_iter().find(fits) else {
                continue;
            };
            lines.truncate(lines.len() - bottom);
            lines.drain(..top);
            for line in lines {
                line.cells.truncate(line.cells.len() - right);
                line.cells.drain(..left.min(line.cells.len()));
            }
            return;
        }
    }

    fn finish<'a>(&self, lines: Vec<Line<'a>>) -> Result<Table<'a>, InputError> {
        let Some(model) = lines.get(lines.len() / 2) else { refuse!("there is no board here") };
        let agrees = |width: usize| lines.iter().filter(|line| line.cells.len() == width).count();
        let width =
            [model.cells.len(), lines[0].cells.len()].into_iter().max_by_key(|&width| agrees(width)).unwrap_or(0);
        if let Some((i, line)) = lines.iter().enumerate().find(|(_, line)| line.cells.len() != width) {
            let hint = if i == 0 { "; if it is a title, use --skip-lines" } else { "" };
            let message = format!(
                "the board is ragged: the row {} has {} squares, where others have {width}{hint}",
                quoted(line.text.trim()),
                line.cells.len()
            );
            return Err(InputError::new(message)
                .at(self.text, line.cells.get(width).unwrap_or(&&line.text[line.text.trim_end().len()..])));
        }
        let size = (lines.len() as u64, width as u64);
        if let Some(stated) = self.stated_size.filter(|&stated| stated != size && stated != (size.1, size.0)) {
            refuse!(
                "the size line says {}×{}, but the board under it is {}×{}; --skip-lines leaves that line out",
                stated.0,
                stated.1,
                size.0,
                size.1
            );
        }
        Ok(lines.into_iter().map(|line| line.cells).collect())
    }
}
