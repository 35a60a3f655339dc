//! Betza notation for leapers and riders: `N` leaps, `NN` rides, `N3` rides up to three steps.

use crate::{InputError, Move, quoted, reject};

const MAX_RANGE: u32 = 99;

pub(crate) fn strip_prefix(text: &str) -> Option<&str> {
    let (prefix, notation) = text.split_at_checked(6)?;
    prefix.eq_ignore_ascii_case("betza:").then(|| notation.trim())
}

/// A letter's leaps, and whether it rides them unless told otherwise.
fn atom(letter: char) -> Option<(&'static [(i32, i32)], bool)> {
    Some(match letter {
        'W' => (&[(0, 1)], false),
        'F' => (&[(1, 1)], false),
        'D' => (&[(0, 2)], false),
        'N' => (&[(1, 2)], false),
        'A' => (&[(2, 2)], false),
        'H' => (&[(0, 3)], false),
        'C' | 'L' => (&[(1, 3)], false),
        'Z' | 'J' => (&[(2, 3)], false),
        'G' => (&[(3, 3)], false),
        'K' => (&[(0, 1), (1, 1)], false),
        'R' => (&[(0, 1)], true),
        'B' => (&[(1, 1)], true),
        'Q' => (&[(0, 1), (1, 1)], true),
        _ => return None,
    })
}

fn modifier(letter: char) -> Option<&'static str> {
    Some(match letter {
        'f' => "forward",
        'b' => "backward",
        'l' => "left",
        'r' => "right",
        'v' => "vertical",
        's' => "sideways",
        'h' => "half",
        'm' => "move only",
        'c' => "capture only",
        'n' => "lame leaper",
        'j' => "must jump",
        'p' => "cannon",
        'g' => "grasshopper",
        'o' => "cylindrical",
        'q' => "circular rider",
        'z' => "crooked rider",
        'i' => "first move",
        'e' => "en passant",
        'a' | 't' | 'y' => "several legs",
        _ => return None,
    })
}

/// A leap in all eight orientations.
pub(crate) fn all_ways((a, b): (i32, i32), range: Option<u32>) -> [Move; 8] {
    [(a, b), (a, -b), (-a, b), (-a, -b), (b, a), (b, -a), (-b, a), (-b, -a)].map(|step| Move { step, range })
}

pub(crate) fn parse(notation: &str) -> Result<Vec<Move>, InputError> {
    let mut moves = Vec::new();
    let mut letters = notation.chars().zip(1usize..).peekable();
    while let Some((letter, position)) = letters.next() {
        let Some((leaps, rides)) = atom(letter) else {
            let symbol = quoted(&letter.to_string());
            let notation = quoted(notation);
            match modifier(letter) {
                Some(meaning) => reject!("betza-modifier", symbol, meaning, position, notation),
                None => reject!("betza-unknown-letter", symbol, position, notation),
            }
        };
        let doubled = letters.next_if(|&(next, _)| next == letter).is_some();
        let digits: String =
            std::iter::from_fn(|| letters.next_if(|(c, _)| c.is_ascii_digit())).map(|(c, _)| c).collect();
        let range = match digits.parse::<u32>() {
            _ if digits.is_empty() => (!rides && !doubled).then_some(1),
            Ok(range @ 0..=MAX_RANGE) => (range > 0).then_some(range),
            _ => reject!("betza-range-too-long", range = quoted(&digits), limit = MAX_RANGE),
        };
        moves.extend(leaps.iter().flat_map(|&leap| all_ways(leap, range)));
    }
    if moves.is_empty() {
        reject!("betza-empty");
    }
    Ok(moves)
}
