//! The terms of a shard: for each set of columns, a cell of the light table and the heavy cell that completes it.

use std::collections::BTreeMap;

use super::columns::Layout;
use crate::lattice::Set;
use crate::split::family::Rows;
use crate::split::{Class, Split};
use crate::table::{PAGE, Table};

/// The terms run through so many sets of even columns together, so that both tables stay in the cache.
const NEIGHBOURS: usize = 16;

/// What some terms have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    heavy_page: usize,
    light_page: usize,
    weight: u32,
}

#[derive(Clone, Copy)]
struct Term {
    light: u16,
    heavy: u16,
}

/// The two colours' layouts, and the terms that join them. They serve all the shards of one class and rank.
pub(super) struct Terms {
    pub light: Layout,
    pub heavy: Layout,
    batches: BTreeMap<Batch, Vec<Term>>,
}

impl Terms {
    pub fn new(split: &Split, class: &Class, head: Rows, is_dense: bool) -> Self {
        let symmetry = &split.symmetry;
        let heavy_colour = symmetry.heavy_colour(head[1], 1);
        let light = Layout::new(split, class, head, 1 - heavy_colour, true);
        let heavy = Layout::new(split, class, head, heavy_colour, is_dense);
        // On an even board, black's layout is that of white in the mirror, which exchanges odd and even columns.
        let is_mirrored = symmetry.board_is_even();
        let weighed = |parity: usize| -> Vec<_> {
            let black = |white: Set| {
                let black = symmetry.complement(white, parity);
                if is_mirrored { symmetry.reversed(black, parity) } else { black }
            };
            let needed = &class.columns[parity][..split.column_sets_needed(class, head, parity)];
            needed.iter().map(|&white| (white, black(white), symmetry.column_weights(head, white, parity))).collect()
        };

        let mut batches = BTreeMap::<Batch, Vec<Term>>::new();
        let odd_columns = weighed(1);
        for even_columns in weighed(0).chunks(NEIGHBOURS) {
            for &(odd, black_odd, odd_weights) in &odd_columns {
                for &(even, black_even, even_weights) in even_columns {
                    let black = if is_mirrored { [black_odd, black_even] } else { [black_even, black_odd] };
                    let columns = [[even, odd], black];
                    let light_cell = light.cell(columns[1 - heavy_colour]);
                    let heavy_cell = heavy.cell(columns[heavy_colour]);
                    let weight = even_weights.with(odd_weights);
                    let batch = Batch { heavy_page: heavy_cell / PAGE, light_page: light_cell / PAGE, weight };
                    let term = Term { light: (light_cell % PAGE) as u16, heavy: (heavy_cell % PAGE) as u16 };
                    batches.entry(batch).or_default().push(term);
                }
            }
        }
        for terms in batches.values_mut() {
            terms.shrink_to_fit();
        }
        Self { light, heavy, batches }
    }

    /// The sum of the terms, from a light table below 2²⁹ and a heavy one below 2³¹.
    pub fn sum(&self, light: &Table, heavy: &Table) -> u128 {
        /// So many products fit 64 bits.
        const RUN: usize = 16;
        let mut total = 0;
        for (batch, terms) in &self.batches {
            let (light, heavy) = (light.page(batch.light_page), heavy.page(batch.heavy_page));
            let product =
                |term: &Term| u64::from(light[usize::from(term.light)]) * u64::from(heavy[usize::from(term.heavy)]);
            let (runs, rest) = terms.as_chunks::<RUN>();
            let mut sum = u128::from(rest.iter().map(product).sum::<u64>());
            for run in runs {
                sum += u128::from(run.iter().map(product).sum::<u64>());
            }
            total += u128::from(batch.weight) * sum;
        }
        total
    }

    /// Gives each heavy cell its factor for the sparse join: the weighted sum of the light cells that go with it.
    ///
    /// Beside that join the light colour has at most 12 queens, so its sums are at most 13 × 6! × 6!. A heavy cell stands
    /// for at most 14 sets of columns, and a weight is at most 4, which keeps a factor below 2²⁹.
    pub fn fold(&self, light: &Table, factors: &mut Table) {
        factors.clear(self.heavy.cells);
        for (batch, terms) in &self.batches {
            let light = light.page(batch.light_page);
            let factors = factors.page_mut(batch.heavy_page);
            for term in terms {
                factors[usize::from(term.heavy)] += batch.weight * light[usize::from(term.light)];
            }
        }
    }
}
