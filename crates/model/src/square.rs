//! Squares and their names.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::letters::fold;
use crate::{InputError, quoted, reject};

/// A square, counted from 0 at the top left. JSON has it as `[row, column]`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// From the top.
    pub row: u32,
    /// From the left.
    pub column: u32,
}

/// The letters of a column: `a` to `z`, then `aa`, `ab`.
pub fn file_name(column: u32) -> String {
    let letter = char::from(b'a' + (column % 26) as u8);
    if column < 26 { letter.to_string() } else { format!("{}{letter}", file_name(column / 26 - 1)) }
}

impl Square {
    /// The square in this row and column.
    pub fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The chess name on a board with so many rows: `a1` is at the bottom left.
    pub fn name(self, rows: u32) -> String {
        format!("{}{}", file_name(self.column), i64::from(rows) - i64::from(self.row))
    }

    /// Reads a chess name on a board of this size.
    pub fn parse(name: &str, rows: u32, columns: u32) -> Result<Self, InputError> {
        let latin: String = name.chars().map(fold).collect();
        let (file, rank) = latin.split_at(latin.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(latin.len()));
        let column = file.bytes().fold(0u32, |sum, b| sum.saturating_mul(26).saturating_add(u32::from(b - b'a') + 1));
        match rank.parse::<u32>() {
            Ok(rank) if (1..=rows).contains(&rank) && (1..=columns).contains(&column) => {
                Ok(Self::new(rows - rank, column - 1))
            }
            Ok(_) if column > 0 => {
                let last = Self::new(0, columns - 1).name(rows);
                reject!("square-off-board", name = quoted(name), last)
            }
            _ => reject!("bad-square", name = quoted(name)),
        }
    }
}

impl Serialize for Square {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.row + 1, self.column + 1].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Square {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match <[u32; 2]>::deserialize(deserializer)? {
            [0, _] | [_, 0] => Err(de::Error::custom("rows and columns are counted from 1")),
            [row, column] => Ok(Self::new(row - 1, column - 1)),
        }
    }
}
