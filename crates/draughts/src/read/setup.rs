//! Puts the pieces that a reader found on the board, and refuses a position that the rules do not allow.

use ferz_model::read::Ledger;
use ferz_model::{InputError, Square, refuse};

use crate::{Man, Position, Rules};

/// Flying kings are searched for move by move, which is practical only on the boards that they are played on.
pub(super) const MAX_SIDE_WITH_KINGS: u32 = 10;

/// A piece, with the text that put it there.
pub(super) struct Entry<'a> {
    pub square: Square,
    pub man: Man,
    pub place: &'a str,
}

/// Adds the entries to a position that has no pieces yet.
pub(super) fn set_up(ledger: &Ledger, mut position: Position, entries: &[Entry]) -> Result<Position, InputError> {
    let Position { rows, columns, rules, .. } = position;
    let limit = format!("{MAX_SIDE_WITH_KINGS}×{MAX_SIDE_WITH_KINGS}");
    let has_room_for_kings = rows.max(columns) <= MAX_SIDE_WITH_KINGS;
    if rules == Rules::Russian && !has_room_for_kings {
        refuse!("Russian rules take boards up to {limit}; this one is {rows}×{columns}");
    }
    let is_odd = |entry: &Entry| (entry.square.row + entry.square.column) % 2 == 1;
    let most_are_odd = 2 * entries.iter().filter(|entry| is_odd(entry)).count() >= entries.len();
    for entry in entries {
        let name = position.name(entry.square);
        let fault = if position.pieces.insert(entry.square, entry.man).is_some() {
            format!("the square {name} has two pieces")
        } else if is_odd(entry) != most_are_odd {
            format!("the piece on {name} is on the other colour: all must stand on squares of one colour")
        } else if entry.man.is_king && rules == Rules::Timus {
            format!(
                "there is a king on {name}, but Timus rules have none; use --rules international, russian or english"
            )
        } else if entry.man.is_king && !has_room_for_kings {
            format!("there is a king on {name}, but kings are allowed only on boards up to {limit}")
        } else {
            continue;
        };
        return Err(ledger.error(entry.place, fault));
    }
    Ok(position)
}
