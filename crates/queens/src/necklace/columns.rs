//! Keeps one cell of a colour's table for all the sets of columns that are alike.
//!
//! Columns can slide by two, or be reflected about any column. So reflect them until the queries' half reads no higher
//! than its reverse, and slide them to the edge. One of the halves then starts at line 0, so the cells that are left
//! are two rectangles, and each is a join of two lists. If the colour has a share p of the columns, an even board keeps
//! p of the cells, and an odd one p(2 − p) of those that its mirror leaves.

use crate::join::dense;
use crate::lattice::{Set, flush};
use crate::split::family::Rows;
use crate::split::{Class, Split};

/// The cells for each of some column sets of the index, with each of some of the queries.
pub(super) struct Rectangle {
    pub index_sets: Vec<Set>,
    /// In order of rank, and the same for all shards, so that they can share their lists.
    pub query_sets: Vec<Set>,
    /// How many of those have any weight.
    pub queries_needed: usize,
    /// Where its cells begin in the table, and the distance between its rows.
    pub start: usize,
    pub stride: usize,
    /// The place of each set in those lists.
    index_places: Vec<u16>,
    query_places: Vec<u16>,
}

/// How one colour's table is laid out.
pub(super) struct Layout {
    /// The parity of the queries' columns.
    pub query_parity: usize,
    /// First the cells whose queries start at line 0, then the rest, whose index does.
    pub rectangles: [Rectangle; 2],
    pub cells: usize,
    /// The dense join writes a row for each set of the index. The sparse one reads a row for each set of the queries.
    is_dense: bool,
}

fn is_upright(set: Set) -> bool {
    flush(set) <= flush(set.reverse_bits())
}

fn places(sets: &[Set], lines: usize) -> Vec<u16> {
    let mut places = vec![u16::MAX; 1 << lines];
    for (&set, place) in sets.iter().zip(0..) {
        places[set as usize] = place;
    }
    places
}

impl Layout {
    pub fn new(split: &Split, class: &Class, head: Rows, colour: usize, is_dense: bool) -> Self {
        let symmetry = &split.symmetry;
        let is_even = symmetry.board_is_even();
        // On an even board, black is white in the mirror.
        let query_parity = if is_even { 0 } else { colour };
        let as_white =
            |set: Set, parity: usize| if colour == 0 { flush(set) } else { symmetry.complement(flush(set), parity) };
        let is_needed =
            |set: Set, parity: usize| symmetry.column_weights(head, as_white(set, parity), parity).transpose > 0;
        let sets = |parity: usize, lines: usize| {
            let queens = split.queens(class, colour)[parity];
            let fits =
                move |set: &Set| set.count_ones() as usize == queens && flush(*set) >> symmetry.lines(parity) == 0;
            (0..1 << lines).filter(fits)
        };

        // The reflection of columns that span an even board lies one column past its edge.
        let query_lines = symmetry.lines(query_parity) + usize::from(is_even);
        let index_parity = 1 - query_parity;
        let index_lines = symmetry.lines(index_parity);
        let mut cells = 0;
        let rectangles = [true, false].map(|queries_lead| {
            let mut query_sets: Vec<Set> = sets(query_parity, query_lines)
                .filter(|&set| is_upright(set) && (set == flush(set)) == queries_lead)
                .collect();
            query_sets.sort_by_key(|&set| symmetry.order(as_white(set, query_parity), query_parity));
            let queries_needed = query_sets.partition_point(|&set| is_needed(set, query_parity));
            let index_sets: Vec<Set> = sets(index_parity, index_lines)
                .filter(|&set| is_needed(set, index_parity) && (queries_lead || set == flush(set)))
                .collect();

            let (rows, stride) = if is_dense {
                (index_sets.len(), dense::stride(queries_needed))
            } else {
                (queries_needed, index_sets.len())
            };
            let start = cells;
            cells += rows * stride;
            let index_places = places(&index_sets, index_lines);
            let query_places = places(&query_sets, query_lines);
            Rectangle { index_sets, query_sets, queries_needed, start, stride, index_places, query_places }
        });
        Self { query_parity, rectangles, cells: cells + dense::OVERHANG, is_dense }
    }

    /// The cell that stands for these even and odd columns.
    pub fn cell(&self, mut columns: [Set; 2]) -> usize {
        if !is_upright(columns[self.query_parity]) {
            // Column c goes to 62 − c.
            columns = [columns[0].reverse_bits(), columns[1].reverse_bits() >> 1];
        }
        let margin = (columns[0] | columns[1]).trailing_zeros() % Set::BITS;
        let queries = columns[self.query_parity] >> margin;
        let index = columns[1 - self.query_parity] >> margin;

        let rectangle = &self.rectangles[usize::from(queries != flush(queries))];
        let query = usize::from(rectangle.query_places[queries as usize]);
        let index = usize::from(rectangle.index_places[index as usize]);
        let (row, column) = if self.is_dense { (index, query) } else { (query, index) };
        rectangle.start + row * rectangle.stride + column
    }
}
