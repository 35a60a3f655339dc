//! Row-by-row search: each row holds one piece, but for a set number that stay empty.
//!
//! A node has a word of open squares for each row, and placing a piece is one vector AND. A row with no square left
//! ends the branch at once, and the row with the fewest is filled next.

use ferz_model::{Message, message};

use super::{Output, Trace, Tree};
use crate::Engine;
use crate::engines::OrDeclined;
use crate::graph::{Graph, Group};

pub(super) const MAX_ROWS: usize = 32;
/// The bits in a row's word.
const MAX_WIDTH: usize = 32;
/// A node's time goes on passes over the rows: one for each square that it tries, and two to find each tightest row.
const NANOSECONDS_A_PASS: f64 = 2.0;
const NANOSECONDS_A_ROW: f64 = 0.2;
/// Counting the squares that a try leaves for the last piece makes it this many times slower.
const BULK_PASSES: f64 = 1.6;

/// Cliques of at most 32 vertices that partition a graph, and how many of them stay empty.
pub(super) struct Layout {
    pub rows: Vec<Vec<usize>>,
    skips: u32,
}

impl Layout {
    pub fn of(graph: &Graph, window: (u32, u32)) -> OrDeclined<Self> {
        if graph.len() > MAX_ROWS * MAX_WIDTH {
            return decline(message!(
                "rows-too-many-squares",
                rows = MAX_ROWS,
                width = MAX_WIDTH,
                squares = graph.len()
            ));
        }
        let layout = if graph.groups.is_empty() { Self::of_board(graph, window) } else { Self::of_groups(graph) }?;
        let widest = layout.rows.iter().map(Vec::len).max().unwrap_or(0);
        if layout.rows.len() > MAX_ROWS {
            decline(message!("engine-too-many-rows", most = MAX_ROWS, rows = layout.rows.len()))
        } else if widest > MAX_WIDTH {
            decline(message!("rows-too-wide", most = MAX_WIDTH, widest))
        } else if !layout.rows.iter().all(|row| graph.is_clique(row.iter().copied())) {
            decline(message!("rows-are-shared"))
        } else {
            Ok(layout)
        }
    }

    fn of_board(graph: &Graph, (least, most): (u32, u32)) -> OrDeclined<Self> {
        if least != most {
            return decline(message!("rows-needs-a-number"));
        } else if !graph.has_unit_weights() {
            return decline(message!("rows-places-no-images"));
        }
        let vertices: Vec<usize> = (0..graph.len()).collect();
        let row = |&vertex: &usize| graph.pieces[vertex][0].square.row;
        let rows: Vec<_> = vertices.chunk_by(|a, b| row(a) == row(b)).map(<[_]>::to_vec).collect();
        match (rows.len() as u32).checked_sub(least) {
            Some(skips) => Ok(Self { rows, skips }),
            None => decline(message!("rows-too-few", pieces = least, rows = rows.len())),
        }
    }

    fn of_groups(graph: &Graph) -> OrDeclined<Self> {
        if graph.has_covers() {
            return decline(message!("engine-cannot-dominate"));
        }
        let groups = || graph.groups.iter().filter(|group| !group.is_redundant);
        let rows: Vec<Vec<usize>> = groups().map(|group| group.vertices().collect()).collect();
        let mut members = rows.concat();
        members.sort_unstable();
        let hold_one = groups().all(Group::holds_one);
        if hold_one && members.into_iter().eq(0..graph.len()) {
            Ok(Self { rows, skips: 0 })
        } else {
            decline(message!("rows-keeps-no-quota"))
        }
    }
}

fn decline<T>(reason: Message) -> OrDeclined<T> {
    Err(Engine::Rows.declines(reason))
}

#[derive(Clone, Copy)]
struct Square<const R: usize> {
    /// What a piece here leaves open in each row.
    leaves: [u32; R],
    vertex: u32,
    weight: u32,
}

pub(super) struct Rows<const R: usize> {
    root: Node<R>,
    /// By row and bit.
    squares: Vec<[Square<R>; MAX_WIDTH]>,
    /// The row and bit of each vertex.
    place_of: Vec<(usize, usize)>,
    has_unit_weights: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Node<const R: usize> {
    open: [u32; R],
    /// The pieces still to place.
    needed: u32,
    trace: Trace,
}

impl<const R: usize> Rows<R> {
    pub fn new(graph: &Graph, layout: &Layout) -> Self {
        let mut place_of = vec![(0, 0); graph.len()];
        let mut open = [0; R];
        for (row, vertices) in layout.rows.iter().enumerate() {
            for (bit, &vertex) in vertices.iter().enumerate() {
                place_of[vertex] = (row, bit);
                open[row] |= 1 << bit;
            }
        }
        let mut squares = vec![[Square { leaves: open, vertex: 0, weight: 0 }; MAX_WIDTH]; R];
        for (vertex, &(row, bit)) in place_of.iter().enumerate() {
            let square = &mut squares[row][bit];
            square.vertex = vertex as u32;
            square.weight = graph.weight(vertex) as u32;
            for other in graph.neighbours(vertex).chain([vertex]) {
                let (other_row, other_bit) = place_of[other];
                square.leaves[other_row] &= !(1 << other_bit);
            }
        }
        let root = Node { open, needed: layout.rows.len() as u32 - layout.skips, trace: Trace::ROOT };
        Self { root, squares, place_of, has_unit_weights: graph.has_unit_weights() }
    }

    #[inline(always)]
    fn place(&self, node: &Node<R>, square: &Square<R>) -> Node<R> {
        let open = std::array::from_fn(|row| node.open[row] & square.leaves[row]);
        Node { open, needed: node.needed - 1, trace: node.trace.then(square.vertex as usize, square.weight) }
    }
}

impl<const R: usize> Node<R> {
    #[inline(always)]
    fn live_rows(&self) -> u32 {
        self.open.iter().map(|&squares| u32::from(squares != 0)).sum()
    }

    /// The live row with the fewest open squares.
    #[inline(always)]
    fn tightest_row(&self) -> usize {
        // One minimum finds both the count and its row. An empty row wraps round to the greatest key.
        let key = |row: usize| self.open[row].count_ones().wrapping_sub(1) << MAX_ROWS.ilog2() | row as u32;
        (0..R).map(key).fold(u32::MAX, u32::min) as usize % MAX_ROWS
    }
}

impl<const R: usize> Tree for Rows<R> {
    type Node = Node<R>;

    fn root(&self) -> Node<R> {
        self.root
    }

    fn trace(node: &Node<R>) -> Trace {
        node.trace
    }

    fn choose(&self, node: &Node<R>, vertex: usize) -> Option<Node<R>> {
        let (row, bit) = self.place_of[vertex];
        (node.needed > 0 && node.open[row] >> bit & 1 == 1).then(|| self.place(node, &self.squares[row][bit]))
    }

    fn exclude(&self, node: &mut Node<R>, vertex: usize) {
        let (row, bit) = self.place_of[vertex];
        node.open[row] &= !(1 << bit);
    }

    fn nanoseconds(&self, node: &Node<R>) -> f64 {
        let mut squares = node.open.map(u32::count_ones);
        squares.sort_unstable();
        let rounds = if node.needed == 0 { 0 } else { (node.live_rows() + 1).saturating_sub(node.needed) };
        let tried: u32 = squares.iter().filter(|&&squares| squares > 0).take(rounds as usize).sum();
        let counts_in_bulk = node.needed == 2 && self.has_unit_weights;
        let passes_a_try = if counts_in_bulk { BULK_PASSES } else { 1.0 };
        (f64::from(1 + 2 * rounds) + f64::from(tried) * passes_a_try)
            * (NANOSECONDS_A_PASS + R as f64 * NANOSECONDS_A_ROW)
    }

    #[inline(always)]
    fn expand(&self, mut node: Node<R>, out: &mut Output<Node<R>>) {
        if node.needed == 0 {
            return out.solutions.add(node.trace.size, 1);
        }
        let in_bulk = node.needed == 2 && out.counts_in_bulk && self.has_unit_weights;
        // Each further round leaves the last round's row empty.
        for _ in node.needed..=node.live_rows() {
            let row = node.tightest_row();
            let mut squares = std::mem::take(&mut node.open[row]);
            while squares != 0 {
                let child = self.place(&node, &self.squares[row][squares.trailing_zeros() as usize % MAX_WIDTH]);
                squares &= squares - 1;
                if in_bulk {
                    let last_pieces: u32 = child.open.iter().map(|open| open.count_ones()).sum();
                    out.solutions.add(child.trace.size + 1, last_pieces as usize);
                } else if child.live_rows() >= child.needed {
                    out.children.push(child);
                }
            }
        }
    }
}
