//! Sets of rows that share the heavy colour's table.
//!
//! On an empty board, one colour's queens can slide up or down by two rows, or be turned upside down about any row,
//! without a change of column or a new attack. So the heavy colour is counted once for all the places where its rows
//! fit, against the sum of the light colour's tables. If it has a share p of the rows, that leaves p of its work.

use crate::bits;
use crate::lattice::Set;
use crate::split::Split;
use crate::symmetry::Ranking;

/// Even and odd white rows.
pub(crate) type Rows = [Set; 2];

/// Sets of rows that share work and have the same weights: a family, or a chain, whose members are in order.
#[derive(Clone)]
pub(crate) struct Family {
    /// The one that stands for the family. Its shard gets the value of all.
    pub head: Rows,
    /// How many sets of rows each member is counted for.
    pub weight: u32,
    pub members: Vec<Rows>,
}

impl Family {
    /// The family of these rows, if they are its head.
    pub fn headed_by(head: Rows, split: &Split) -> Option<Self> {
        let weights = |rows: Rows| (split.rows_weight(rows), split.symmetry.mirror_limit(rows));
        let mut members = if split.symmetry.ranking == Ranking::Shape { images(head, split) } else { vec![head] };
        members.retain(|&rows| weights(rows) == weights(head));
        members.iter().all(|rows| (rows[1], rows[0]) <= (head[1], head[0])).then_some(Self {
            head,
            weight: split.rows_weight(head),
            members,
        })
    }

    /// Drops the members that can hold no solution, and the family if that is all of them. Not for a chain.
    pub fn pruned(mut self, split: &Split) -> Option<Self> {
        self.members.retain(|&rows| split.rows_can_hold(rows));
        (!self.members.is_empty()).then_some(self)
    }
}

/// Every way to move the heavy colour's rows so that each keeps its parity.
fn images(white: Rows, split: &Split) -> Vec<Rows> {
    let size = split.size();
    let is_black = split.symmetry.heavy_colour(white[1], 1) == 1;
    let other_colour = |rows: Rows| if is_black { [0, 1].map(|p| split.symmetry.complement(rows[p], p)) } else { rows };
    let heavy = other_colour(white);
    let lines: Vec<usize> = (0..2).flat_map(|parity| bits(heavy[parity]).map(move |line| 2 * line + parity)).collect();
    let (Some(&top), Some(&bottom)) = (lines.iter().min(), lines.iter().max()) else { return vec![white] };

    let mut images = Vec::new();
    for new_top in 0..size - (bottom - top) {
        for end in [top, bottom].into_iter().filter(|end| end % 2 == new_top % 2) {
            let mut image = [0; 2];
            for row in lines.iter().map(|line| new_top + line.abs_diff(end)) {
                image[row % 2] |= 1 << (row / 2);
            }
            images.push(other_colour(image));
        }
    }
    images.sort_unstable();
    images.dedup();
    images
}
