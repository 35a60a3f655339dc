//! Times the kernel on each instruction set beside plain backtracking, on one thread, and checks that all agree.
//!
//! `cargo bench`, or `cargo bench -- 17` for another size.

use std::time::Instant;

use ferz_queens::{Board, InstructionSet, Kernel, Part, Split, Unwatched, Workspace, plain};

fn timed(count: impl FnOnce() -> u128) -> (u128, f64) {
    let started = Instant::now();
    (count(), started.elapsed().as_secs_f64())
}

fn main() {
    let size = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(16);
    let board = Board::empty(size);
    let (expected, plain_seconds) = timed(|| plain::count(&board));
    println!("n = {size}: {expected} solutions\n{:>12} {plain_seconds:8.3} s", "backtracking");
    for instructions in InstructionSet::available() {
        let (count, seconds) = timed(|| {
            let (kernel, mut space) =
                (Kernel::new(Split::new(board.clone()), instructions, 1 << 29), Workspace::default());
            (0..kernel.split().shards())
                .flat_map(|shard| kernel.count(shard, Part::WHOLE, &mut space, &Unwatched))
                .sum()
        });
        assert_eq!(count, expected, "{} disagrees with backtracking", instructions.name());
        println!("{:>12} {seconds:8.3} s {:6.0}×", instructions.name(), plain_seconds / seconds);
    }
}
