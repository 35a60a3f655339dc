//! Star Battle Notation, a level to a line: the size twice, the stars, a flag, and the borders in base 64.
//!
//! The borders are bits, padded on the left: those between columns row by row, then those between rows column by
//! column. After the flag `e`, a player's marks follow. The format is that of StarBattleLab.

use super::regions;
use crate::read::{Boards, Context, Ledger, Legend, Reading};
use crate::{Board, InputError, Square, reject};

const DIGITS: &[u8; 64] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
const BITS: usize = 6;
const HEADER: usize = 4;

fn digit(symbol: u8) -> Option<usize> {
    DIGITS.iter().position(|&known| known == symbol)
}

/// The side and the stars, if the line begins as a level does.
fn header(line: &str) -> Option<(usize, u32)> {
    let [side, again, stars @ b'1'..=b'9', b'W' | b'e', ..] = *line.as_bytes() else { return None };
    let side = digit(side).filter(|&size| side == again && size >= 4)?;
    Some((side, (stars - b'0').into()))
}

fn border_digits(side: usize) -> usize {
    (2 * side * (side - 1)).div_ceil(BITS)
}

/// Whether a line is a level, or one that was cut short.
pub(super) fn is_level(line: &str) -> bool {
    header(line).is_some_and(|(side, _)| 2 * line.len() > HEADER + border_digits(side))
        && line.bytes().take_while(|&symbol| symbol != b'~').all(|symbol| digit(symbol).is_some())
}

pub(in crate::read) fn recognises(text: &str, _: &Legend) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty()).take(100);
    2 * lines().filter(|line| is_level(line)).count() >= lines().count()
}

pub(in crate::read) fn read(ledger: &mut Ledger, _: &Context) -> Result<Boards, InputError> {
    let text = ledger.text();
    let mut boards = Boards::default();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        // A line that is left out would shift all later answers, so only a title may be.
        if is_level(line) || !boards.all.is_empty() {
            boards.push(read_one(ledger, line).map_err(|error| error.or_at(text, line))?)?;
        }
    }
    if boards.all.is_empty() {
        reject!("no-sbn");
    }
    Ok(boards)
}

fn read_one(ledger: &mut Ledger, line: &str) -> Result<Reading, InputError> {
    let Some((side, stars)) = header(line) else { reject!("bad-sbn-header") };
    let needed = border_digits(side);
    let digits: Vec<usize> = line.bytes().skip(HEADER).map_while(digit).collect();
    let has_player_marks = line.as_bytes()[HEADER - 1] == b'e';
    if digits.len() < needed || digits.len() > needed && !has_player_marks {
        reject!("borders-miscounted", height = side, width = side, needed, count = digits.len());
    }
    // A player's marks stay out of the ledger, and so get a note.
    ledger.understood(&line[..HEADER + needed]);

    let across = side * (side - 1);
    let padding = needed * BITS - 2 * across;
    let bit = |index: usize| digits[(padding + index) / BITS] >> (BITS - 1 - (padding + index) % BITS) & 1 == 1;
    let right = |square: Square| bit(square.row as usize * (side - 1) + square.column as usize);
    let below = |square: Square| bit(across + square.column as usize * (side - 1) + square.row as usize);
    regions::from_borders(ledger, Board::new(side as u64, side as u64)?, stars, right, below)
}
