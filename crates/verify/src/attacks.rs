//! Who attacks what, in two ways: by walking over the board, and by sorting the pieces along their lines.

use std::collections::{BTreeSet, HashSet};

use ferz_model::{Board, Mark, Move, Placed, Problem, Square};

/// The square one step on, if the board has it. It may be a wall.
pub(crate) fn step_from(board: &Board, square: Square, (down, right): (i32, i32)) -> Option<Square> {
    let along = |line: u32, by: i32, lines: u32, wraps: bool| {
        let next = i64::from(line) + i64::from(by);
        (wraps || (0..i64::from(lines)).contains(&next)).then(|| next.rem_euclid(lines.into()) as u32)
    };
    let (rows_wrap, columns_wrap) = board.wraps();
    Some(Square::new(
        along(square.row, down, board.rows, rows_wrap)?,
        along(square.column, right, board.columns, columns_wrap)?,
    ))
}

/// The squares of one move, up to an edge, a wall or the starting square.
pub(crate) fn walk<'a>(
    board: &'a Board,
    from: Square,
    m: Move,
    is_wall: &'a impl Fn(Square) -> bool,
) -> impl Iterator<Item = Square> + 'a {
    let next = move |&square: &Square| step_from(board, square, m.step).filter(|&next| next != from && !is_wall(next));
    std::iter::successors(next(&from), next).take(m.range.map_or(usize::MAX, |range| range as usize))
}

/// For each square in reading order, whether a piece attacks it. The board must be small enough for such a table.
pub fn attacked_squares(problem: &Problem, placement: &[Placed]) -> Vec<bool> {
    let board = &problem.board;
    let index = |square: Square| square.row as usize * board.columns as usize + square.column as usize;
    let [mut attacked, mut is_wall, mut is_occupied] = [(); 3].map(|()| vec![false; board.area() as usize]);
    board.marked(Mark::Wall).for_each(|square| is_wall[index(square)] = true);
    placement.iter().for_each(|placed| is_occupied[index(placed.square)] = true);
    for placed in placement {
        for &m in problem.kinds[placed.kind].piece.moves() {
            for square in walk(board, placed.square, m, &|square| is_wall[index(square)]) {
                attacked[index(square)] = true;
                if is_occupied[index(square)] {
                    break;
                }
            }
        }
    }
    attacked
}

/// The greatest common divisor of `a` and `modulus`, and a number that multiplies `a` to it.
fn bezout(a: i64, modulus: i64) -> (i64, i64) {
    let (mut this, mut next) = ((modulus, 0), (a.rem_euclid(modulus), 1));
    while next.0 != 0 {
        let times = this.0 / next.0;
        (this, next) = (next, (this.0 - times * next.0, this.1 - times * next.1));
    }
    this
}

/// Gives each square a line along one step, and the number of steps to it from the line's start.
struct Ruler {
    step: [i64; 2],
    sides: [i64; 2],
    wraps: [bool; 2],
}

impl Ruler {
    /// The dimension in which the lines run off the board, if they do not close into rings.
    fn open_dimension(&self) -> Option<usize> {
        (0..2).find(|&d| !self.wraps[d] && self.step[d] != 0)
    }

    fn locate(&self, square: Square) -> ([i64; 2], i64) {
        let at = [i64::from(square.row), i64::from(square.column)];
        let start = |steps: i64| {
            let line = |d: usize| at[d] - steps * self.step[d];
            [0, 1].map(|d| if self.wraps[d] { line(d).rem_euclid(self.sides[d]) } else { line(d) })
        };
        if let Some(d) = self.open_dimension() {
            let steps = at[d].div_euclid(self.step[d]);
            return (start(steps), steps);
        }
        // On a ring, go back to its least row, and then by whole rounds of the rows to its least column there.
        let (divisor, inverse) = bezout(self.step[0], self.sides[0]);
        let round = self.sides[0] / divisor;
        let first = (at[0] / divisor * inverse).rem_euclid(round);
        let (divisor, inverse) = bezout(round * self.step[1], self.sides[1]);
        let steps = first + round * (start(first)[1] / divisor * inverse).rem_euclid(self.sides[1] / divisor);
        (start(steps), steps)
    }
}

/// Each pair of pieces of which the first attacks the second with nothing between. A mutual attack is listed once.
/// The time does not depend on the board's area.
pub(crate) fn attacking_pairs(problem: &Problem, placement: &[Placed]) -> Vec<(Square, Square)> {
    let board = &problem.board;
    let walls: HashSet<Square> = board.marked(Mark::Wall).collect();
    let moves = || problem.kinds.iter().flat_map(|kind| kind.piece.moves());
    let mut pairs = BTreeSet::new();
    let mut record = |from: Square, to: Square| {
        if !pairs.contains(&(to, from)) {
            pairs.insert((from, to));
        }
    };
    if moves().any(|m| m.range.is_some()) {
        let occupied: HashSet<Square> = placement.iter().map(|placed| placed.square).collect();
        for placed in placement {
            for &m in problem.kinds[placed.kind].piece.moves().iter().filter(|m| m.range.is_some()) {
                if let Some(target) = walk(board, placed.square, m, &|square| walls.contains(&square))
                    .find(|square| occupied.contains(square))
                {
                    record(placed.square, target);
                }
            }
        }
    }
    let rides: BTreeSet<(i32, i32)> =
        moves().filter(|m| m.range.is_none()).map(|m| m.step.max((-m.step.0, -m.step.1))).collect();
    for step in rides {
        let ruler = Ruler {
            step: [step.0.into(), step.1.into()],
            sides: [board.rows.into(), board.columns.into()],
            wraps: board.wraps().into(),
        };
        let things = placement
            .iter()
            .map(|placed| (placed.square, Some(placed.kind)))
            .chain(walls.iter().map(|&wall| (wall, None)));
        let mut things: Vec<_> = things.map(|(square, kind)| (ruler.locate(square), square, kind)).collect();
        things.sort_unstable_by_key(|thing| thing.0);
        let rides =
            |kind: usize, step: (i32, i32)| problem.kinds[kind].piece.moves().contains(&Move { step, range: None });
        for line in things.chunk_by(|a, b| a.0.0 == b.0.0).filter(|line| line.len() > 1) {
            let closing = ruler.open_dimension().is_none().then(|| (&line[line.len() - 1], &line[0]));
            for (&(_, a, a_kind), &(_, b, b_kind)) in line.iter().zip(&line[1..]).chain(closing) {
                let Some((a_kind, b_kind)) = a_kind.zip(b_kind) else { continue };
                if rides(a_kind, step) {
                    record(a, b);
                } else if rides(b_kind, (-step.0, -step.1)) {
                    record(b, a);
                }
            }
        }
    }
    pairs.into_iter().collect()
}
