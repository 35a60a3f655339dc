//! PDN's GameType tag: `type[,first player,width,height,notation[,invert]]`, as in `21,B,8,8,N1,0`.
//!
//! The types and their layouts are those of the PDN 3.0 standard, by Wieger Wesselink.

use ferz_model::read::Ledger;
use ferz_model::{InputError, message, quoted};

use crate::{Corner, Notation, Rules};

/// Each type's number, its name, the rule set that captures as it does, and the layout that the bare number implies.
const TYPES: [(u32, &str, Option<Rules>, &str); 14] = [
    (20, "international draughts", Some(Rules::International), "W,10,10,N2,0"),
    (21, "English draughts", Some(Rules::English), "B,8,8,N1,0"),
    (22, "Italian draughts", None, "W,8,8,N2,1"),
    (23, "pool checkers", Some(Rules::International), "B,8,8,N1,0"),
    (24, "Spanish draughts", None, "W,8,8,N1,1"),
    (25, "Russian draughts", Some(Rules::Russian), "W,8,8,A0,0"),
    (26, "Brazilian draughts", Some(Rules::International), "W,8,8,A0,0"),
    (27, "Canadian draughts", Some(Rules::International), "W,12,12,N2,0"),
    (28, "Portuguese draughts", None, "W,8,8,N1,1"),
    (29, "Czech draughts", None, "W,8,8,A0,0"),
    (30, "Turkish draughts", None, "W,8,8,A0,0"),
    (31, "Thai draughts", None, "B,8,8,N2,0"),
    (40, "Frisian draughts", None, "W,10,10,N2,0"),
    (41, "Spantsiretti draughts", Some(Rules::Russian), "W,10,8,A0,0"),
];

/// What a GameType tag says.
pub(super) struct GameType {
    pub name: &'static str,
    /// None if every rule set captures differently.
    pub rules: Option<Rules>,
    /// None for an unknown type that is given by its number alone.
    pub layout: Option<Layout>,
    /// The layout that the type's number implies.
    pub usual_layout: Option<Layout>,
}

/// A board and the names of its squares.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub rows: u32,
    pub columns: u32,
    /// The rest is as the first player sees the board.
    black_starts: bool,
    is_numbered: bool,
    origin: Corner,
    is_bottom_left_played: bool,
}

impl GameType {
    pub fn parse(ledger: &Ledger, value: &str) -> Result<Self, InputError> {
        let fields: Vec<&str> = value.trim_end_matches(',').split(',').map(str::trim).collect();
        let Some(&(_, name, rules, usual)) = TYPES.iter().find(|known| fields[0].parse() == Ok(known.0)) else {
            let layout = Layout::stated(ledger, value, &fields[1..], &[])?;
            return Ok(Self { name: "an unknown game", rules: None, layout, usual_layout: None });
        };
        let usual: Vec<&str> = usual.split(',').collect();
        let layout = Layout::stated(ledger, value, &fields[1..], &usual)?;
        Ok(Self { name, rules, layout, usual_layout: Layout::parse(&usual) })
    }
}

impl Layout {
    /// The layout in a tag's `fields`, with the `usual` ones in place of those that it leaves off.
    fn stated(ledger: &Ledger, tag: &str, fields: &[&str], usual: &[&str]) -> Result<Option<Self>, InputError> {
        let all: Vec<&str> = fields.iter().chain(usual.iter().skip(fields.len())).copied().collect();
        let layout = Self::parse(&all);
        if layout.is_none() && !all.is_empty() {
            let message = message!("bad-game-type", tag = quoted(tag));
            return Err(ledger.error(tag, message));
        }
        Ok(layout)
    }

    fn parse(fields: &[&str]) -> Option<Self> {
        let (first_player, width, height, notation, invert) = match *fields {
            [first_player, width, height, notation] => (first_player, width, height, notation, "0"),
            [first_player, width, height, notation, invert] => (first_player, width, height, notation, invert),
            _ => return None,
        };
        let black_starts = match first_player {
            "W" | "w" => false,
            "B" | "b" => true,
            _ => return None,
        };
        let (kind, corner) = notation.split_at_checked(1)?;
        let is_numbered = match kind {
            "N" | "n" => true,
            "A" | "a" | "S" | "s" => false,
            _ => return None,
        };
        let origin = match corner {
            "0" => Corner { is_top: false, is_left: true },
            "1" => Corner { is_top: false, is_left: false },
            "2" => Corner { is_top: true, is_left: true },
            "3" => Corner { is_top: true, is_left: false },
            _ => return None,
        };
        let is_bottom_left_played = match invert {
            "0" => true,
            "1" => false,
            _ => return None,
        };
        let rows = height.parse().ok()?;
        let columns = width.parse().ok()?;
        Some(Self { rows, columns, black_starts, is_numbered, origin, is_bottom_left_played })
    }

    /// The notation of a FEN on a board of this size.
    /// None if the FEN has numbers and the layout letters, or the reverse.
    pub fn notation(self, is_numbered: bool, rows: u32, columns: u32) -> Option<Notation> {
        if is_numbered != self.is_numbered {
            return None;
        }
        let Corner { is_top, is_left } = self.origin;
        // Black sees the board turned half round.
        let origin = if self.black_starts { Corner { is_top: !is_top, is_left: !is_left } } else { self.origin };
        if !is_numbered {
            return Some(Notation::Letters { origin });
        }
        let steps_up = if is_top { rows - 1 } else { 0 };
        let steps_right = if is_left { 0 } else { columns - 1 };
        let has_colour_of_bottom_left = (steps_up + steps_right).is_multiple_of(2);
        Some(Notation::Numbers { origin, starts_in_corner: has_colour_of_bottom_left == self.is_bottom_left_played })
    }
}
