//! Sets of rows in an order in which each shares a table with the one before.
//!
//! Write the rows as a word, with a letter for each row's colour. When the top row moves to the bottom, the other
//! colour's rows only slide up, and keep their table. On an even board all n rotations of the word, a necklace, have
//! solutions, and need n tables between them where apart they need 2n. On an odd board the word turns by two rows,
//! while those are of one colour, so a necklace falls into short chains.

use super::family::{Family, Rows};
use crate::lattice::Set;
use crate::symmetry::{Symmetry, rotated, weight};

/// The chains that start with one of these sets of even rows, and with the odd rows or an image of them.
pub(crate) fn all(even_rows: &[Set], odd_rows: Set, symmetry: &Symmetry) -> Vec<Family> {
    if symmetry.board_is_even() {
        return even_rows.iter().filter_map(|&even_rows| necklace([even_rows, odd_rows], symmetry)).collect();
    }
    // In this order, each chain goes on to the indexes that the next ones start with.
    let lines = symmetry.lines(1);
    let mut images = Vec::new();
    for mut image in [odd_rows, symmetry.reversed(odd_rows, 1)] {
        while !images.contains(&image) {
            images.push(image);
            image = rotated(image, lines);
        }
    }
    let heads = images.into_iter().flat_map(|odd_rows| even_rows.iter().map(move |&even_rows| [even_rows, odd_rows]));
    heads.filter_map(|head| open_chain(head, symmetry)).collect()
}

/// Upending the board reverses the word, and mirroring it exchanges the colours. Neither changes the word's count.
fn necklace(head: Rows, symmetry: &Symmetry) -> Option<Family> {
    let lines = symmetry.lines(0);
    let rotations = |word: Rows| {
        std::iter::successors(Some(word), move |&[even, odd]| Some([odd, rotated(even, lines)])).take(2 * lines)
    };
    let reversed = |[even, odd]: Rows| [symmetry.reversed(odd, 1), symmetry.reversed(even, 0)];
    let mut starts = vec![head, reversed(head)];
    let is_balanced = 2 * head[0].count_ones() as usize == lines;
    if is_balanced {
        let other_colour = head.map(|set| symmetry.complement(set, 0));
        starts.extend([other_colour, reversed(other_colour)]);
    }
    let mut images: Vec<Rows> = starts.into_iter().flat_map(rotations).collect();
    images.sort_unstable_by_key(|&[even, odd]| (odd, even));
    images.dedup();
    if images.last() != Some(&head) {
        return None;
    }

    let period = 1 + rotations(head).skip(1).take_while(|&word| word != head).count();
    // Where the colours are uneven, only words with a heavy white are counted.
    let mirror_images = if is_balanced { 1 } else { 2 };
    let weight = (images.len() / period * mirror_images) as u32;
    Some(Family { head, weight, members: rotations(head).take(period).collect() })
}

fn open_chain(head: Rows, symmetry: &Symmetry) -> Option<Family> {
    let lines = [symmetry.lines(0), symmetry.lines(1)];
    let is_white = |rows: Rows, parity: usize, line: usize| rows[parity] >> line & 1 == 1;
    let continues_another = is_white(head, 0, lines[0] - 1) == is_white(head, 1, lines[1] - 1);
    if continues_another {
        return None;
    }
    let next = |&rows: &Rows| {
        let can_turn = is_white(rows, 0, 0) == is_white(rows, 1, 0);
        can_turn.then(|| [rotated(rows[0], lines[0]), rotated(rows[1], lines[1])])
    };
    let members: Vec<Rows> = std::iter::successors(Some(head), next).collect();

    // Upside down, the chain starts from its other end.
    let last = members[members.len() - 1];
    let weight = weight((head[1], head[0]), (symmetry.reversed(last[1], 1), symmetry.reversed(last[0], 0)));
    (weight > 0).then_some(Family { head, weight, members })
}
