//! Both joins against a test of every pair, on lattices larger than whole boards could be tested with.

use std::sync::Arc;

use super::{Joins, Multiply, Queries, dense, sparse};
use crate::lattice::{Lattice, Lister, Placements, Set};
use crate::simd::{Generic, Simd};
use crate::{Board, InstructionSet, Unwatched};

struct Side {
    lattice: Lattice,
    placements: Arc<Placements>,
}

impl Side {
    fn random(board: &Board, parity: usize, queens: usize, groups: usize, random: &mut fastrand::Rng) -> Self {
        let mut lines =
            || -> Set { random.choose_multiple(0..board.lines(parity), queens).iter().map(|i| 1 << i).sum() };
        let lattice = Lattice::new(board, parity, parity, lines());
        let (mut lister, mut placements) = (Lister::new(&lattice), Placements::new());
        (0..groups).for_each(|_| lister.push_group(lines(), &mut placements));
        Self { lattice, placements: Arc::new(placements) }
    }

    fn diagonals(&self, group: usize) -> Vec<u64> {
        self.placements.group(group).iter().map(|&key| self.lattice.diagonals_of(key)).collect()
    }
}

/// Gives each join's sum.
struct BothJoins<'a> {
    index: &'a Side,
    queries: &'a Queries<'a>,
    factors: &'a [u32],
}

impl Generic for BothJoins<'_> {
    type Output = [u128; 2];

    fn run<S: Simd>(self, simd: S) -> [u128; 2] {
        let (Side { lattice, placements }, mut joins) = (self.index, Joins::default());
        let dense = dense::Index::new(lattice, placements, &Unwatched).unwrap();
        let sparse = sparse::Index::new(lattice, placements, &Unwatched).unwrap();
        [
            dense.multiply(simd, &mut joins, self.queries, self.factors, placements.groups(), &Unwatched).unwrap(),
            sparse.multiply(simd, &mut joins, self.queries, self.factors, placements.groups(), &Unwatched).unwrap(),
        ]
    }
}

#[test]
fn both_joins_find_exactly_the_compatible_pairs() {
    let mut random = fastrand::Rng::with_seed(1);
    // The board's size, then the queens and the groups of the index and of the queries.
    let shapes = [
        (20, (5, 90), (5, 150)),
        (21, (6, 70), (6, 70)),
        (32, (7, 9), (7, 5)),
        (31, (3, 200), (9, 2)),
        (32, (4, 40), (7, 3)),
        (32, (1, 5), (0, 3)),
        (32, (0, 1), (2, 20)),
    ];
    let mut has_filled_a_byte = false;
    for (size, (index_queens, columns), (query_queens, rows)) in shapes {
        let board = Board::empty(size);
        let index = Side::random(&board, 1, index_queens, columns, &mut random);
        let side = Side::random(&board, 0, query_queens, rows, &mut random);
        let queries = Queries { lattice: &side.lattice, placements: Arc::clone(&side.placements), groups: 1..rows };
        let factors: Vec<u32> = (columns..rows * columns).map(|_| random.u32(..)).collect();

        let mut expected = 0;
        for (row, factors) in (1..rows).map(|group| side.diagonals(group)).zip(factors.chunks(columns)) {
            for (column, &factor) in (0..columns).map(|group| index.diagonals(group)).zip(factors) {
                let pairs: usize = row.iter().map(|a| column.iter().filter(|&b| a & b == 0).count()).sum();
                has_filled_a_byte |= pairs > 255 * column.len().div_ceil(dense::BUNDLE);
                expected += pairs as u128 * u128::from(factor);
            }
        }
        assert!(expected > 0, "size {size} with {index_queens} and {query_queens} queens tests nothing");
        for instructions in InstructionSet::available() {
            let sums = instructions.run(BothJoins { index: &index, queries: &queries, factors: &factors });
            assert_eq!(sums, [expected; 2], "{} at size {size}", instructions.name());
        }
    }
    assert!(has_filled_a_byte);
}
