//! The solvers against a literal brute force, against each other, and against mirrors.

use std::collections::BTreeMap;

use fastrand::Rng;
use ferz_draughts::{Capture, Game, Man, Method, Notation, Position, Rules, Side, replay, solve};
use ferz_model::Square;

const RULES: [Rules; 4] = [Rules::Timus, Rules::International, Rules::Russian, Rules::English];

fn answer(position: &Position, method: Option<Method>) -> usize {
    solve::<()>(position, method, &|_| Ok(())).unwrap().removed.len()
}

fn random_position(
    random: &mut Rng,
    rules: Rules,
    (rows, columns): (u32, u32),
    friends: usize,
    enemies: usize,
) -> Position {
    let (colour, side) = (random.u32(..2), if random.bool() { Side::White } else { Side::Black });
    let enemy = if side == Side::White { Side::Black } else { Side::White };
    let mut squares: Vec<Square> = (0..rows * columns)
        .map(|i| Square::new(i / columns, i % columns))
        .filter(|s| (s.row + s.column) % 2 == colour)
        .collect();
    random.shuffle(&mut squares);
    let sides = std::iter::repeat_n(side, friends).chain(std::iter::repeat_n(enemy, enemies));
    let pieces = squares
        .into_iter()
        .zip(sides)
        .map(|(square, side)| (square, Man { side, is_king: rules != Rules::Timus && random.u8(..3) == 0 }))
        .collect();
    Position { rows, columns, pieces, side, rules, notation: Notation::LETTERS }
}

/// Whether the mover, already lifted from `at`, can go on to capture every enemy piece.
fn takes_all(position: &Position, pieces: &BTreeMap<Square, Man>, at: Square, is_king: bool, taken: &[Square]) -> bool {
    let (forward, last_row) = if position.side == Side::White { (-1, 0) } else { (1, position.rows - 1) };
    let reach = if is_king && position.rules != Rules::English { usize::MAX } else { 1 };
    let goes_on = |(down, right): (i32, i32)| {
        let line = (1..).map(|i| Square::new((at.row as i32 + i * down) as u32, (at.column as i32 + i * right) as u32));
        let mut line = line.take_while(|square| square.row < position.rows && square.column < position.columns);
        let victim = line.by_ref().take(reach).find(|square| pieces.contains_key(square));
        let Some(victim) = victim.filter(|victim| pieces[victim].side != position.side && !taken.contains(victim))
        else {
            return false;
        };
        let mut after = pieces.clone();
        after.retain(|&square, _| square != victim || position.rules != Rules::Timus);
        line.take_while(|square| !pieces.contains_key(square)).take(reach).any(|to| {
            takes_all(
                position,
                &after,
                to,
                is_king || position.rules == Rules::Russian && to.row == last_row,
                &[taken, &[victim]].concat(),
            )
        })
    };
    pieces.iter().all(|(square, man)| man.side == position.side || taken.contains(square))
        || [(-1, -1), (-1, 1), (1, -1), (1, 1)]
            .into_iter()
            .filter(|step| is_king || position.rules != Rules::English || step.0 == forward)
            .any(goes_on)
}

fn brute_force(position: &Position) -> usize {
    let wins = |removed: &u32| {
        let left: BTreeMap<Square, Man> =
            position.men().enumerate().filter(|(i, _)| removed >> i & 1 == 0).map(|(_, piece)| piece).collect();
        let others = |mover: Square| {
            left.iter().filter(|piece| *piece.0 != mover).map(|(&square, &man)| (square, man)).collect()
        };
        left.values().all(|man| man.side == position.side)
            || left
                .iter()
                .any(|(&at, man)| man.side == position.side && takes_all(position, &others(at), at, man.is_king, &[]))
    };
    (0..1u32 << position.pieces.len()).filter(wins).map(u32::count_ones).min().unwrap() as usize
}

#[test]
fn every_rule_set_agrees_with_brute_force() {
    let mut random = Rng::with_seed(1);
    for rules in RULES {
        for _ in 0..300 {
            let (size, friends, enemies) =
                ((random.u32(3..=8), random.u32(3..=8)), random.usize(1..=4), random.usize(1..=7));
            let position = random_position(&mut random, rules, size, friends, enemies);
            let expected = brute_force(&position);
            assert_eq!(
                (answer(&position, None), answer(&position, Some(Method::Search))),
                (expected, expected),
                "{position:?}"
            );
        }
    }
}

#[test]
fn the_sweep_agrees_with_the_search() {
    let mut random = Rng::with_seed(2);
    for _ in 0..600 {
        let (size, friends) = ((random.u32(5..=12), random.u32(5..=12)), random.usize(1..=20));
        let enemies = random.usize(..=(size.0 * size.1 / 2) as usize);
        let position = random_position(&mut random, Rules::Timus, size, friends, enemies);
        assert_eq!(answer(&position, Some(Method::Sweep)), answer(&position, Some(Method::Search)), "{position:?}");
    }
}

#[test]
fn mirrors_have_the_same_answer() {
    let mut random = Rng::with_seed(3);
    for round in 0..200 {
        let rules = RULES[round % 4];
        let side = if rules == Rules::Timus { random.u32(13..=24) } else { 8 };
        let (friends, enemies) = (random.usize(1..12), random.usize(1..(side * side * 2 / 5) as usize));
        let position = random_position(&mut random, rules, (side, side), friends, enemies);
        let image = |map: &dyn Fn(Square) -> Square| Position {
            pieces: position.men().map(|(square, man)| (map(square), man)).collect(),
            ..position.clone()
        };
        let expected = answer(&position, None);
        assert_eq!(answer(&image(&|s| Square::new(s.row, side - 1 - s.column)), None), expected, "{position:?}");
        if rules == Rules::Timus {
            assert_eq!(answer(&image(&|s| Square::new(s.column, s.row)), None), expected, "{position:?}");
        }
    }
}

#[test]
fn the_replay_rejects_a_wrong_move() {
    let (Game { position, .. }, _) =
        ferz_draughts::Request { position: String::from("W:Wc5,g7,h8:Bb6,d4,f4,f6").into(), ..Default::default() }
            .only_game()
            .unwrap();
    let squares = |names: &str| names.split_whitespace().map(|name| Square::parse(name, 8, 8).unwrap()).collect();
    let plays = |removed, path| {
        replay(&position, &Capture { removed: squares(removed), path: squares(path), method: Method::Search }).is_ok()
    };
    assert!(plays("b6", "c5 e3 g5 e7"));
    assert!(
        !plays("", "c5 e3 g5 e7")
            && !plays("b6", "c5 e3 g5")
            && !plays("b6 f6", "c5 e3 h6")
            && !plays("b6 a1", "c5 e3 g5 e7")
    );
}
