//! A placement as the column of each row's piece. ferz counts them from 1, with 0 for none; most programs count from 0.

use super::{Boards, Context, Ledger, Legend, Reading, size};
use crate::error::quoted;
use crate::{Board, InputError, Square, refuse};

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';')).filter(|word| !word.is_empty())
}

/// Whether the text is one line of several numbers.
pub(super) fn is_list(text: &str) -> bool {
    !text.trim().contains('\n') && words(text).nth(1).is_some() && words(text).all(|word| size::number(word).is_some())
}

pub(super) fn recognises(text: &str, legend: &Legend) -> bool {
    is_list(text) && !legend.names_regions && !legend.knows('0') && !legend.knows('1')
}

/// The column of each row's piece, from 1, and 0 for none.
pub(super) struct Columns(pub Vec<u64>);

impl Columns {
    /// Reads ferz's own form.
    pub fn typed(ledger: &mut Ledger) -> Result<Self, InputError> {
        let text = ledger.text();
        let number =
            |word: &str| size::number(word).ok_or_else(|| ledger.error(word, format!("{} is no column", quoted(word))));
        let columns = words(text).map(number).collect::<Result<_, _>>()?;
        ledger.understood(text);
        Ok(Self(columns))
    }

    /// Reads a program's list. One with a 0, or with -1 for none, counts from 0 unless it has the last column too.
    pub fn of_program(ledger: &mut Ledger, numbers: &[i64]) -> Result<Self, InputError> {
        if let Some(negative) = numbers.iter().find(|&&number| number < -1) {
            refuse!("{negative} is no column");
        }
        let counts_from_zero = numbers.iter().any(|&number| number < 1) && !numbers.contains(&(numbers.len() as i64));
        if counts_from_zero {
            ledger.doubt(
                "the list's columns were counted from 0, as programs do; without its brackets, 0 means no piece",
            );
        } else if numbers.contains(&0) {
            ledger
                .doubt("the list has a 0 and its own length, so its columns were counted from 1, with 0 for no piece");
        }
        let from_one = |&number: &i64| number.saturating_add(counts_from_zero.into()).max(0) as u64;
        Ok(Self(numbers.iter().map(from_one).collect()))
    }

    pub fn zeros(&self) -> usize {
        self.0.iter().filter(|&&column| column == 0).count()
    }

    /// Notes that a 0 was not taken for the first column, unless the list has the last one too.
    pub fn doubt_zero(&self, ledger: &mut Ledger, width: u32) {
        if self.zeros() > 0 && !self.0.contains(&width.into()) {
            ledger.doubt(
                "0 was read as a row with no piece; if the columns count from 0, put the list in square brackets",
            );
        }
    }

    /// The pieces' squares on a board of known size.
    pub fn squares(&self, board: &Board, legend: &Legend) -> Result<Vec<Square>, InputError> {
        if legend.kinds.len() > 1 {
            refuse!("a list of columns cannot say which piece of an army stands where");
        }
        if self.0.len() != board.rows as usize {
            refuse!(
                "a list of columns needs one for each of the {} rows, with 0 for none; this one has {}",
                board.rows,
                self.0.len()
            );
        }
        let mut squares = Vec::new();
        for (&column, row) in self.0.iter().zip(0..).filter(|pair| *pair.0 > 0) {
            if column > board.columns.into() {
                refuse!("`{column}`, for row {}, is no column from 0 to {}", row + 1, board.columns);
            }
            squares.push(Square::new(row, column as u32 - 1));
        }
        Ok(squares)
    }

    /// The list does not say how wide its board is, so it is taken as square, or just wide enough.
    pub fn board(&self, ledger: &mut Ledger, legend: &Legend) -> Result<Board, InputError> {
        let rows = self.0.len() as u64;
        let width = self.0.iter().copied().fold(rows, u64::max);
        let mut board = Board::new(rows, width)?;
        for square in self.squares(&board, legend)? {
            super::given::place(ledger, &mut board, square, 0)?;
        }
        let taken = format!("the numbers were read as the column of each row's piece, on a {rows}×{width} board");
        match self.0[..] {
            [first, second] => ledger.doubt(format!("{taken}; for a size, write {first}x{second}")),
            _ if width > rows => ledger.doubt(taken),
            _ => {}
        }
        Ok(board)
    }
}

pub(super) fn read(ledger: &mut Ledger, context: &Context) -> Result<Boards, InputError> {
    let columns = Columns::typed(ledger)?;
    let board = columns.board(ledger, context.legend)?;
    if context.format.is_none() {
        columns.doubt_zero(ledger, board.columns);
    }
    Ok(Reading::from(board).into())
}

/// A size such as `2413` may be columns with nothing between them.
pub(super) fn doubt_digits(ledger: &mut Ledger) {
    let size = ledger.text().trim();
    let mut digits: Vec<u8> = size.bytes().collect();
    digits.sort_unstable();
    if digits.len() >= 4 && (b"0123456789".starts_with(&digits) || b"123456789".starts_with(&digits)) {
        ledger.doubt(format!(
            "`{size}` was read as the board's size; if it gives each row's column, put spaces between the digits"
        ));
    }
}
