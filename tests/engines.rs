//! The engines against each other, on several threads, on seeded boards that are too large for a brute force.
//!
//! From 37 to 200 squares, a set of squares takes one to four machine words. No case is skipped: each engine that a
//! test names must answer every question of that test.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use fastrand::Rng;
use ferz::Engine::{Backtrack, Lp, Matching, Queens, Rooks, Rows, Sat, Search, Sweep};
use ferz::{BigUint, Control, Engine, Pieces, Question, Rule, UpTo, Wrap};

const SQUARES: RangeInclusive<usize> = 37..=200;
const THREADS: [usize; 3] = [2, 3, 5];

/// A board with up to three of `marks`, and their images under a half turn, so that it keeps a symmetry.
fn board(rows: usize, columns: usize, marks: &str, random: &mut Rng) -> String {
    let area = rows * columns;
    assert!(SQUARES.contains(&area), "{rows}x{columns}");
    let mut cells = vec!['.'; area];
    for _ in 0..random.usize(..=3) {
        if let Some(mark) = random.choice(marks.chars().collect::<Vec<_>>()) {
            let cell = random.usize(..area);
            cells[cell] = mark;
            cells[area - 1 - cell] = mark;
        }
    }
    cells.chunks(columns).map(|row| row.iter().collect::<String>() + "\n").collect()
}

/// A board with so many rows, and any number of squares up to `most_squares`.
fn any_board(rows: RangeInclusive<usize>, most_squares: usize, marks: &str, random: &mut Rng) -> String {
    let rows = random.usize(rows);
    let columns = random.usize(SQUARES.start().div_ceil(rows)..=most_squares / rows);
    board(rows, columns, marks, random)
}

fn one_of<T: Copy>(choices: &[T], random: &mut Rng) -> T {
    choices[random.usize(..choices.len())]
}

fn control(engine: Engine, random: &mut Rng) -> Control {
    Control::new().engine(engine).threads(one_of(&THREADS, random))
}

/// Has each engine count each of `cases` questions, plainly or up to symmetry, and compares it with the planner's choice.
#[track_caller]
fn assert_counts_agree(engines: &[Engine], cases: u64, question: impl Fn(&mut Rng) -> Question) {
    let mut counted: HashMap<Engine, u64> = HashMap::new();
    for seed in 0..cases {
        let random = &mut Rng::with_seed(seed);
        let question = question(random).up_to(one_of(&[UpTo::Nothing, UpTo::Symmetry], random));
        let expected = question.count(&Control::new().threads(1)).unwrap();
        for &engine in engines {
            let context = format!("seed {seed}, {engine}, {question:?}");
            let count = question.count(&control(engine, random)).unwrap_or_else(|error| panic!("{error}: {context}"));
            assert_eq!((&count.total, &count.each), (&expected.total, &expected.each), "{context}");
            // A bound may settle a case before the engine sees it.
            if count.engine == engine && count.total > BigUint::ZERO {
                *counted.entry(engine).or_default() += 1;
            }
        }
    }
    for engine in engines {
        let is_enough = counted.get(engine).is_some_and(|counted| 4 * counted >= 3 * cases);
        assert!(is_enough, "{engine} counted too few of {cases} cases: {counted:?}");
    }
}

#[test]
fn n_queens() {
    assert_counts_agree(&[Queens, Rows, Search, Backtrack], 16, |random| {
        let side = random.usize(7..=11);
        Question::new("queens", board(side, side, "*", random))
    });
    assert_counts_agree(&[Queens, Rows], 6, |random| {
        let side = random.usize(12..=14);
        Question::new("queens", board(side, side, "*", random))
    });
}

#[test]
fn a_few_pieces_that_sweep_rows() {
    assert_counts_agree(&[Rows, Search, Backtrack], 16, |random| {
        let piece = one_of(&["queen", "amazon", "empress", "semiqueen", "rook+king"], random);
        Question::new(piece, any_board(7..=14, 200, "*", random))
            .pieces(Pieces::Exactly(3))
            .wrap(one_of(&[Wrap::Flat, Wrap::Flat, Wrap::Cylinder], random))
    });
}

#[test]
fn a_few_pieces_among_walls_and_across_edges() {
    assert_counts_agree(&[Search, Backtrack], 16, |random| {
        let piece = one_of(&["queen", "nightrider", "princess", "zebra", "pawn", "betza:R2F"], random);
        Question::new(piece, any_board(5..=14, 200, "*#", random))
            .pieces(Pieces::Exactly(3))
            .wrap(one_of(&[Wrap::Flat, Wrap::Cylinder, Wrap::Torus], random))
    });
}

#[test]
fn rooks_and_bishops() {
    assert_counts_agree(&[Rooks, Search, Backtrack], 16, |random| {
        Question::new(one_of(&["rook", "bishop"], random), any_board(5..=14, 200, "*", random))
            .pieces(Pieces::Exactly(3))
    });
}

#[test]
fn short_moves_on_narrow_boards() {
    assert_counts_agree(&[Sweep, Search], 24, |random| {
        let piece = one_of(&["king", "knight", "wazir", "fers", "pawn+wazir"], random);
        Question::new(piece, any_board(3..=5, 200, "*#", random)).pieces(Pieces::Exactly(random.u64(3..=4)))
    });
    assert_counts_agree(&[Sweep, Search, Backtrack], 6, |random| {
        Question::new("king", any_board(4..=7, 42, "*#", random)).pieces(Pieces::Each)
    });
}

#[test]
fn maxima_where_the_squares_pair_off() {
    assert_counts_agree(&[Matching, Sweep], 12, |random| {
        let (piece, most_rows) = one_of(&[("knight", 6), ("wazir", 10)], random);
        let rows = 2 * random.usize(2..=most_rows / 2);
        Question::new(piece, board(rows, random.usize(10..=20), "", random)).pieces(Pieces::Max)
    });
}

#[test]
fn smallest_dominating_sets() {
    let question = |most_squares: usize, random: &mut Rng| {
        Question::new(one_of(&["king", "knight", "wazir"], random), any_board(4..=5, most_squares, "#", random))
            .rule(one_of(&[Rule::Dominating, Rule::IndependentDominating], random))
            .pieces(Pieces::Min)
    };
    assert_counts_agree(&[Lp, Sweep, Search], 10, |random| question(44, random));
    assert_counts_agree(&[Lp, Sweep], 6, |random| question(72, random));
}

#[test]
fn armies_and_quotas() {
    assert_counts_agree(&[Search, Backtrack], 8, |random| {
        let army = one_of(&["king:1,queen:2", "rook:1,bishop:1,knight:1"], random);
        Question::new(army, any_board(6..=9, 90, "*#", random))
    });
    assert_counts_agree(&[Search, Backtrack], 8, |random| {
        let side = random.usize(7..=9);
        Question::new("king", board(side, side, "*", random)).quota(1)
    });
}

#[test]
fn a_placement_is_found_exactly_where_one_is_counted() {
    let mut verdicts = [0, 0];
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let side = random.usize(7..=11);
        // With nearly half of the squares closed, about half of the boards have a solution.
        let row = |_| (0..side).map(|_| if random.u8(..100) < 45 { '*' } else { '.' }).collect::<String>() + "\n";
        let question = Question::new("queens", (0..side).map(row).collect::<String>());
        let count = question.count(&control(Queens, random)).unwrap().total;
        for engine in [Sat, Backtrack] {
            let found = question.find_two(&control(engine, random)).unwrap();
            assert_eq!(
                BigUint::from(found.len()),
                count.clone().min(2u8.into()),
                "seed {seed}, {engine}, {question:?}"
            );
        }
        let found = question.find(0, &control(Search, random)).unwrap();
        assert_eq!(found.is_some(), count > BigUint::ZERO, "seed {seed}, search, {question:?}");
        verdicts[usize::from(count > BigUint::ZERO)] += 1;
    }
    assert!(verdicts.iter().all(|&cases| cases >= 8), "{verdicts:?}");
}
