//! Follows every move, clearing what is in the way as it goes.
//!
//! A captured piece stays on the board until the move ends, where it blocks a flying king. It can never be in the way
//! of a piece that jumps one square, so under Timus rules it makes no difference that it leaves at once.

use ferz_model::Square;
use rustc_hash::FxHashSet;

use crate::{Plan, Position, Rules, Side, Watch};

const DIRECTIONS: [(i32, i32); 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
/// The table of positions already seen is emptied at this size.
const MAX_REMEMBERED: usize = 1 << 22;
/// On a larger board the changed squares do not fit in a key, and no position is remembered.
const MAX_KEYED_SQUARES: usize = u128::BITS as usize;
const BYTES_A_REMEMBERED: usize = 64;
const STEPS_A_WATCH: u32 = 4096;

/// The squares that a move has changed so far, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Changed {
    cleared: u128,
    captured: u128,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Empty,
    Friend,
    Enemy,
    Captured,
}

struct Search<'a, E> {
    position: &'a Position,
    watch: Watch<'a, E>,
    cells: Vec<Cell>,
    /// The enemy pieces that are still standing and are not on an edge.
    capturable: i32,
    plan: Plan,
    best: Plan,
    changed: Changed,
    /// The positions already searched: what has changed, where the mover is, and whether it is a king.
    seen: FxHashSet<(Changed, Square, bool)>,
    steps: u32,
}

pub(crate) fn best<E>(position: &Position, watch: Watch<E>) -> Result<Plan, E> {
    let cells = vec![Cell::Empty; (position.rows * position.columns) as usize];
    let mut search = Search {
        position,
        watch,
        cells,
        capturable: 0,
        plan: Plan::default(),
        best: Plan::default(),
        changed: Changed::default(),
        seen: FxHashSet::default(),
        steps: 0,
    };
    for (square, man) in position.men() {
        search.set(square, if man.side == position.side { Cell::Friend } else { Cell::Enemy });
    }
    for (start, man) in position.men().filter(|(_, man)| man.side == position.side) {
        search.set(start, Cell::Empty);
        search.seen.clear();
        search.arrive(start, man.is_king)?;
        search.set(start, Cell::Friend);
    }
    Ok(search.best)
}

impl<E> Search<'_, E> {
    fn index(&self, square: Square) -> usize {
        (square.row * self.position.columns + square.column) as usize
    }

    fn step(&self, square: Square, (down, right): (i32, i32)) -> Option<Square> {
        let next = Square::new(square.row.checked_add_signed(down)?, square.column.checked_add_signed(right)?);
        (next.row < self.position.rows && next.column < self.position.columns).then_some(next)
    }

    /// Changes a square, and returns what it was.
    fn set(&mut self, square: Square, cell: Cell) -> Cell {
        let index = self.index(square);
        let before = std::mem::replace(&mut self.cells[index], cell);
        let is_inside = self.step(square, (-1, -1)).is_some() && self.step(square, (1, 1)).is_some();
        if is_inside {
            self.capturable += i32::from(cell == Cell::Enemy) - i32::from(before == Cell::Enemy);
        }
        before
    }

    /// Runs `then` with a square cleared or captured, and puts it back.
    fn with(&mut self, square: Square, cell: Cell, then: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<(), E> {
        let before = self.set(square, cell);
        let changed = self.changed;
        let captured = self.plan.captured.len();
        let cleared = self.plan.cleared.len();
        let bit = u128::from(before != cell) << (self.index(square) % MAX_KEYED_SQUARES);
        if cell == Cell::Captured {
            self.plan.captured.push(square);
            self.changed.captured |= bit;
        } else {
            self.changed.cleared |= bit;
        }
        if before == Cell::Friend {
            self.plan.cleared.push(square);
        }
        then(self)?;
        self.plan.captured.truncate(captured);
        self.plan.cleared.truncate(cleared);
        self.changed = changed;
        self.set(square, before);
        Ok(())
    }

    fn is_hopeful(&self) -> bool {
        self.plan.captured.len() as i32 - self.plan.cleared.len() as i32 + self.capturable > self.best.gain()
    }

    /// Remembers the position, and returns whether it is still to be searched.
    fn is_new(&mut self, at: Square, is_king: bool) -> bool {
        self.cells.len() > MAX_KEYED_SQUARES || self.seen.insert((self.changed, at, is_king))
    }

    fn arrive(&mut self, at: Square, is_king: bool) -> Result<(), E> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_A_WATCH) {
            (self.watch)(self.seen.capacity() * BYTES_A_REMEMBERED)?;
        }
        self.plan.path.push(at);
        if self.plan.gain() > self.best.gain() {
            self.best = self.plan.clone();
        }
        if self.seen.len() == MAX_REMEMBERED {
            self.seen.clear();
        }
        if self.is_hopeful() && self.is_new(at, is_king) {
            let forward = if self.position.side == Side::White { -1 } else { 1 };
            for direction in DIRECTIONS {
                if is_king || self.position.rules != Rules::English || direction.0 == forward {
                    self.advance(at, direction, is_king, false)?;
                }
            }
        }
        self.plan.path.pop();
        Ok(())
    }

    /// Goes one square further along a jump: towards its victim, or past it.
    fn advance(&mut self, from: Square, direction: (i32, i32), is_king: bool, is_past_victim: bool) -> Result<(), E> {
        let Some(next) = self.step(from, direction) else { return Ok(()) };
        if self.cells[self.index(next)] == Cell::Captured || !self.is_hopeful() {
            return Ok(());
        }
        let flies = is_king && self.position.rules != Rules::English;
        if !is_past_victim && self.cells[self.index(next)] == Cell::Enemy {
            self.with(next, Cell::Captured, |search| search.advance(next, direction, is_king, true))?;
        }
        if !is_past_victim && !flies {
            return Ok(());
        }
        let last_row = if self.position.side == Side::White { 0 } else { self.position.rows - 1 };
        let is_crowned = self.position.rules == Rules::Russian && next.row == last_row;
        self.with(next, Cell::Empty, |search| {
            if is_past_victim {
                search.arrive(next, is_king || is_crowned)?;
            }
            if flies { search.advance(next, direction, is_king, is_past_victim) } else { Ok(()) }
        })
    }
}
