//! A puzz.link address: `…?starbattle/columns/rows/stars/borders`. It is decoded, and never fetched.
//!
//! The borders are bits in base 32, highest first: those between columns row by row, then from a new digit those
//! between rows. The format is that of robx/pzprjs.

use super::regions;
use crate::read::{Boards, Context, Ledger, Legend, Reading, size};
use crate::{Board, InputError, Square, message, quoted, reject};

const BITS: usize = 5;

pub(super) fn is_address(word: &str) -> bool {
    word.split_once('?').is_some_and(|(site, query)| {
        query.contains("starbattle") && query.contains('/') || site.contains("puzz.link/") || site.contains("pzv.jp/")
    })
}

pub(in crate::read) fn recognises(text: &str, _: &Legend) -> bool {
    // A grid or a program may name its source in passing.
    text.lines().any(|line| is_address(line.trim()) && !line.trim().contains(' '))
        && 2 * text.split_whitespace().filter(|word| is_address(word)).count() + 1 >= text.trim().lines().count()
}

pub(in crate::read) fn read(ledger: &mut Ledger, _: &Context) -> Result<Boards, InputError> {
    let text = ledger.text();
    let mut boards = Boards::default();
    for address in text.split_whitespace().filter(|word| is_address(word)) {
        let reading = read_one(ledger, address).map_err(|error| error.or_at(text, address))?;
        boards.push(reading)?;
        ledger.understood(address);
    }
    if boards.all.is_empty() {
        reject!("no-address");
    }
    Ok(boards)
}

fn read_one(ledger: &mut Ledger, address: &str) -> Result<Reading, InputError> {
    let query = address.split_once('?').map_or(address, |(_, query)| query);
    // Settings such as `type=editor&` come first.
    let path = query.split('&').find(|part| part.contains('/')).unwrap_or(query);
    let fields: Vec<&str> = path.trim_end_matches('/').split('/').collect();
    let puzzle = fields[0].trim_end_matches("_edit").trim_end_matches("_play");
    if puzzle != "starbattle" {
        reject!("address-of-another-puzzle", puzzle = quoted(puzzle));
    }
    let malformed = || InputError::from(message!("bad-address"));
    let [_, columns, rows, stars, borders] = fields[..] else { return Err(malformed()) };
    let board = Board::new(size::number(rows).ok_or_else(malformed)?, size::number(columns).ok_or_else(malformed)?)?;
    let stars = stars.parse().map_err(|_| malformed())?;

    let (height, width) = (board.rows as usize, board.columns as usize);
    let digits_across = ((width - 1) * height).div_ceil(BITS);
    let needed = digits_across + (width * (height - 1)).div_ceil(BITS);
    let digit = |(at, symbol): (usize, char)| {
        symbol.to_digit(1 << BITS).ok_or_else(|| ledger.error(&borders[at..], message!("bad-border-digit")))
    };
    let digits: Vec<u32> = borders.char_indices().map(digit).collect::<Result<_, _>>()?;
    if digits.len() != needed {
        reject!("borders-miscounted", height, width, needed, count = digits.len());
    }
    let bit = |index: usize| digits[index / BITS] >> (BITS - 1 - index % BITS) & 1 == 1;
    let right = |square: Square| bit(square.row as usize * (width - 1) + square.column as usize);
    let below = |square: Square| bit(digits_across * BITS + square.row as usize * width + square.column as usize);
    regions::from_borders(ledger, board, stars, right, below)
}
