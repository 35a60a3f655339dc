//! The kernel against plain backtracking.

use ferz_queens::{Board, Cut, InstructionSet, Kernel, Part, Split, Unwatched, Workspace, plain};

fn kernel_count(split: Split, instructions: InstructionSet, parts: usize) -> u128 {
    let kernel = Kernel::new(split, instructions, 1 << 20);
    let mut space = Workspace::default();
    let tasks = (0..kernel.split().shards()).flat_map(|shard| (0..parts).map(move |number| (shard, number)));
    tasks
        .map(|(shard, number)| kernel.count(shard, Part { number, count: parts }, &mut space, &Unwatched).unwrap())
        .sum()
}

fn assert_twins_agree(board: &Board, parts: usize) -> u128 {
    let expected = plain::count(board);
    for instructions in InstructionSet::available() {
        assert_eq!(
            kernel_count(Split::new(board.clone()), instructions, parts),
            expected,
            "{} on {board:?}",
            instructions.name()
        );
    }
    expected
}

/// Random closed squares, made invariant under a random set of the board's symmetries.
fn random_board(random: &mut fastrand::Rng, size: usize, closed_count: usize) -> Board {
    let last = size - 1;
    let symmetries: Vec<u8> = (0..random.usize(0..3)).map(|_| random.u8(1..8)).collect();
    let mut closed: Vec<_> = (0..closed_count).map(|_| (random.usize(..size), random.usize(..size))).collect();
    let mut next = 0;
    while let Some(&(row, column)) = closed.get(next) {
        for symmetry in &symmetries {
            let (r, c) = if symmetry & 4 == 0 { (row, column) } else { (column, row) };
            let image = (if symmetry & 1 == 0 { r } else { last - r }, if symmetry & 2 == 0 { c } else { last - c });
            if !closed.contains(&image) {
                closed.push(image);
            }
        }
        next += 1;
    }
    Board::new(size, |row, column| !closed.contains(&(row, column)))
}

#[test]
fn empty_boards() {
    for size in 1..=13 {
        let expected = assert_twins_agree(&Board::empty(size), 1 + size % 3);
        for cut in [Cut::Necklaces, Cut::Families, Cut::RowSets] {
            for instructions in InstructionSet::available() {
                let count = kernel_count(Split::with_cut(Board::empty(size), cut), instructions, 1 + size % 2);
                assert_eq!(count, expected, "{cut:?} with {} at size {size}", instructions.name());
            }
        }
    }
}

/// The plain count shares no table between sets of rows, and no cell between sets of columns.
#[test]
fn each_shard_of_an_empty_board() {
    for (size, cut) in (12..=16).flat_map(|size| [(size, Cut::Necklaces), (size, Cut::Families)]) {
        let split = || Split::with_cut(Board::empty(size), cut);
        let kernels: Vec<Kernel> =
            InstructionSet::available().into_iter().map(|set| Kernel::new(split(), set, 1 << 20)).collect();
        let split = split();
        for shard in 0..split.shards() {
            let expected = plain::shard(&split, shard, &Unwatched);
            for kernel in &kernels {
                let value = kernel.count(shard, Part::WHOLE, &mut Workspace::default(), &Unwatched);
                assert_eq!(value, expected, "shard {shard} of {cut:?} at size {size}");
            }
        }
    }
}

#[test]
fn reserved_squares_with_every_kind_of_symmetry() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut solutions = 0;
    for _ in 0..600 {
        let size = random.usize(1..=12);
        let closed = random.usize(0..=size);
        solutions += assert_twins_agree(&random_board(&mut random, size, closed), random.usize(1..=3));
    }
    assert!(solutions > 10_000, "the boards are too tight to test anything");
}

/// These sizes reach the sparse join, for one colour and for both.
#[test]
fn given_queens_on_large_boards() {
    let mut random = fastrand::Rng::with_seed(2);
    for size in [16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32] {
        let mut given: Vec<(usize, usize)> = Vec::new();
        while given.len() < size - 14 {
            let (row, column) = (random.usize(..size), random.usize(..size));
            if given.iter().all(|&(r, c)| r != row && c != column && r.abs_diff(row) != c.abs_diff(column)) {
                given.push((row, column));
            }
        }
        let board = Board::new(size, |row, column| {
            let attacked = |&(r, c): &(usize, usize)| r == row || c == column || r.abs_diff(row) == c.abs_diff(column);
            given.contains(&(row, column)) || !given.iter().any(attacked)
        });
        assert_twins_agree(&board, random.usize(1..=3));
    }
}
