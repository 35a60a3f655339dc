//! A rough measure of a shard's work. It orders the shards and tells the time left.
//!
//! No value depends on it, but a job deals its slices in this order. After a change here, slices run by different
//! releases would overlap and leave gaps, for a last whole run to fill.

use super::family::{Family, Rows};
use super::{Class, Cut, Split};
use crate::lattice::Set;

/// So many of a run's sets of rows are looked at.
const SAMPLE: usize = 16;
/// Among whole tables, each further queen of the heavy colour makes a cell about so much slower.
const COST_OF_A_QUEEN: f64 = 1.5;
/// A query meets about this power of an index's placements, since the tree lets it skip more of a large one.
const INDEX_POWER: f64 = 0.6;
/// Each queen that the heavy colour has over the light one lets its queries skip about so much more.
const EASE_OF_EXCESS: f64 = 1.2;
/// Making and filtering a query costs as much as this many more placements in the index.
const QUERY_OVERHEAD: f64 = 2000.0;

impl Split {
    /// The mean cost of one of these sets of even rows, with all that it heads beside the odd rows.
    pub(super) fn cost_per_row_set(&self, class: &Class, even_rows: &[Set], odd_rows: Set) -> f64 {
        let head: Rows = [even_rows[even_rows.len() - 1], odd_rows];
        let column_sets = [0, 1].map(|parity| self.column_sets_needed(class, head, parity) as f64);
        let sample: Vec<Set> = even_rows.iter().copied().step_by((even_rows.len() / SAMPLE) | 1).collect();
        // The mean is never zero, because the sample may have missed some.
        let mean = |size: &dyn Fn(&Family) -> usize| {
            self.families(&sample, odd_rows).iter().map(size).sum::<usize>().max(1) as f64 / sample.len() as f64
        };

        let white: usize = class.white_queens.iter().sum();
        let cost_per_cell = COST_OF_A_QUEEN.powi(((2 * white).abs_diff(self.size()) / 2) as i32);
        let of_table = column_sets[0] * column_sets[1] * cost_per_cell;
        match self.cut() {
            Cut::RowSets => of_table,
            Cut::Families => of_table * mean(&|family| 1 + family.members.len()) / 2.0,
            Cut::Necklaces => {
                let members = mean(&|chain| chain.members.iter().filter(|&&rows| self.rows_can_hold(rows)).count());
                let evenness = EASE_OF_EXCESS.powi(-((2 * white).abs_diff(self.size()) as i32));
                members * evenness * (0..2).map(|colour| self.cost_in_chain(class, colour, column_sets)).sum::<f64>()
            }
        }
    }

    /// One colour's work for each member of a chain.
    fn cost_in_chain(&self, class: &Class, colour: usize, column_sets: [f64; 2]) -> f64 {
        let queens = self.queens(class, colour);
        let share = (queens[0] + queens[1]) as f64 / self.size() as f64;
        // The rows and the columns each leave this much of the work.
        let unshared = if self.symmetry.board_is_even() { share } else { share * (2.0 - share) };
        let queries = column_sets[colour] * placements(queens[0]);
        let index = column_sets[1 - colour] * placements(queens[1]);
        unshared * unshared * queries * (index + QUERY_OVERHEAD).powf(INDEX_POWER)
    }
}

/// About how many placements a lattice has on one set of columns: each pair of queens clashes one time in nine.
fn placements(queens: usize) -> f64 {
    let orderings: f64 = (1..=queens).map(|queen| queen as f64).product();
    orderings * (8.0f64 / 9.0).powi((queens * queens.saturating_sub(1) / 2) as i32)
}
