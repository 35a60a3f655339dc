//! The best move as the best trail in a graph, by a frontier sweep.
//!
//! A man's landing squares are the vertices, and the enemy pieces between them are the edges. A set of edges is a move
//! if it is connected and every vertex has even degree, counting one more at the start and at the end. The sweep goes
//! down the board a vertex at a time, and remembers each frontier vertex's parity and what it is connected to.
//!
//! Without the connections the same sweep is small, and its value bounds what a state can still gain. So the full
//! sweep aims at that bound, drops every state that cannot reach it, and lowers its aim until a move survives.

use std::collections::{BTreeMap, BTreeSet};

use ferz_model::Square;
use rustc_hash::FxHashMap;

use crate::{Plan, Position, Watch};

const STARTED: u8 = 1;
const ENDED: u8 = 2;
const IMPOSSIBLE: i32 = i32::MIN / 2;

/// A vertex leaves the frontier once its edges downwards are decided.
struct Vertex {
    square: Square,
    /// A friend stands here: it may be the mover, and otherwise landing here costs one.
    has_friend: bool,
    below: Vec<Square>,
    /// The slots of those that have a friend on them.
    friends_below: u16,
}

/// Frontier vertices lie in two neighbouring rows, which never share a column.
fn slot(square: Square) -> u32 {
    square.column / 2
}

/// What one vertex does.
#[derive(Clone, Copy)]
struct Choice {
    /// A bit for each of its edges that is taken.
    edges: u8,
    /// `STARTED` if the move starts here, and `ENDED` if it ends here.
    ends: u8,
}

/// A state, less its connections.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Loose {
    odd: u16,
    /// The friends that have been landed on.
    landed: u16,
    ends: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    loose: Loose,
    /// Four bits for each slot: 0 if no edge has reached it, and else the number of its connected part.
    parts: u64,
}

struct Sweep<'a, E> {
    position: &'a Position,
    vertices: Vec<Vertex>,
    /// For each vertex, the most that can still be gained from each loose state.
    bounds: Vec<FxHashMap<Loose, i32>>,
    watch: Watch<'a, E>,
}

pub(crate) fn best<E>(position: &Position, watch: Watch<E>) -> Result<Plan, E> {
    let (mut best, mut seen) = (Plan::default(), BTreeSet::new());
    for (start, _) in position.men().filter(|(_, man)| man.side == position.side) {
        if seen.contains(&start) {
            continue;
        }
        let (mut reached, mut stack) = (BTreeSet::from([start]), vec![start]);
        while let Some(square) = stack.pop() {
            stack.extend(jumps(position, square).filter(|&next| reached.insert(next)));
        }
        let vertex = |&square: &Square| {
            let below: Vec<Square> = jumps(position, square).filter(|next| next.row > square.row).collect();
            let friends_below = below.iter().map(|&next| u16::from(has_friend(position, next)) << slot(next)).sum();
            Vertex { square, has_friend: has_friend(position, square), below, friends_below }
        };
        let mut sweep = Sweep {
            position,
            vertices: reached.iter().map(vertex).collect(),
            bounds: vec![FxHashMap::default(); reached.len()],
            watch,
        };
        seen.append(&mut reached);
        let (mut aim, mut drop) = (sweep.bound(0, Loose::default()), 1);
        while aim > best.gain() {
            if let Some(plan) = sweep.reach(aim)? {
                best = plan;
                break;
            }
            aim = if aim == best.gain() + 1 { break } else { (aim - 1 - drop / 4).max(best.gain() + 1) };
            drop += 1;
        }
    }
    Ok(best)
}

fn has_friend(position: &Position, square: Square) -> bool {
    position.pieces.get(&square).is_some_and(|man| man.side == position.side)
}

fn midpoint(a: Square, b: Square) -> Square {
    Square::new((a.row + b.row) / 2, (a.column + b.column) / 2)
}

/// The landing squares that have an enemy piece between them and this one.
fn jumps(position: &Position, from: Square) -> impl Iterator<Item = Square> {
    let landing = move |(down, right)| {
        Some(Square::new(from.row.checked_add_signed(down)?, from.column.checked_add_signed(right)?))
    };
    [(-2, -2), (-2, 2), (2, -2), (2, 2)].into_iter().filter_map(landing).filter(move |&to| {
        to.row < position.rows
            && to.column < position.columns
            && position.pieces.get(&midpoint(from, to)).is_some_and(|man| man.side != position.side)
    })
}

impl Vertex {
    fn taken(&self, choice: Choice) -> impl Iterator<Item = Square> {
        self.below.iter().enumerate().filter(move |(i, _)| choice.edges >> i & 1 == 1).map(|(_, &square)| square)
    }
}

impl<E> Sweep<'_, E> {
    /// The choices that leave the vertex with an even degree, each with its gain and the state after it.
    fn choices(&self, number: usize, loose: Loose) -> impl Iterator<Item = (Choice, i32, Loose)> + use<E> {
        let (vertex, mut choices) = (&self.vertices[number], [None; 16]);
        let bit = 1 << slot(vertex.square);
        for (edges, ends) in (0..1u8 << vertex.below.len()).flat_map(|edges| (0..4u8).map(move |ends| (edges, ends))) {
            let is_even = (edges.count_ones() + ends.count_ones() + u32::from(loose.odd & bit != 0)).is_multiple_of(2);
            let is_landed_on = edges != 0 || (loose.odd | loose.landed) & bit != 0;
            if !is_even || loose.ends & ends != 0 || ends & STARTED != 0 && !(vertex.has_friend && is_landed_on) {
                continue;
            }
            let mut next = Loose { odd: loose.odd & !bit, landed: loose.landed & !bit, ends: loose.ends | ends };
            for square in vertex.taken(Choice { edges, ends }) {
                next.odd ^= 1 << slot(square);
                next.landed |= vertex.friends_below & 1 << slot(square);
            }
            let gain = edges.count_ones() as i32 - i32::from(vertex.has_friend && is_landed_on && ends & STARTED == 0);
            choices[usize::from(4 * edges + ends)] = Some((Choice { edges, ends }, gain, next));
        }
        choices.into_iter().flatten()
    }

    fn bound(&mut self, number: usize, loose: Loose) -> i32 {
        if number == self.vertices.len() {
            return if loose.ends == STARTED | ENDED { 0 } else { IMPOSSIBLE };
        } else if let Some(&bound) = self.bounds[number].get(&loose) {
            return bound;
        }
        let bound = self
            .choices(number, loose)
            .map(|(_, gain, next)| gain + self.bound(number + 1, next))
            .max()
            .unwrap_or(IMPOSSIBLE);
        *self.bounds[number].entry(loose).or_insert(bound)
    }

    /// The best move, if it gains at least `aim`.
    fn reach(&mut self, aim: i32) -> Result<Option<Plan>, E> {
        // Each layer keeps, for each of its states, the state before it and the choice that led to it.
        let mut history: Vec<Vec<(u32, Choice)>> = Vec::new();
        let (mut layer, mut best) = (vec![(State::default(), 0)], None::<(i32, usize, u32, Choice)>);
        for number in 0..self.vertices.len() {
            let (mut places, mut next_layer, mut steps) =
                (FxHashMap::<State, usize>::default(), Vec::<(State, i32)>::new(), Vec::new());
            for (&(state, gained), before) in layer.iter().zip(0u32..) {
                if before.is_multiple_of(1 << 14) {
                    (self.watch)(8 * history.iter().map(Vec::len).sum::<usize>() + 128 * next_layer.len())?;
                }
                for (choice, gain, loose) in self.choices(number, state.loose) {
                    let gained = gained + gain;
                    match connect(state.parts, &self.vertices[number], choice) {
                        Some(parts) if gained + self.bound(number + 1, loose) >= aim => {
                            let place = *places.entry(State { loose, parts }).or_insert(next_layer.len());
                            if place == next_layer.len() {
                                next_layer.push((State { loose, parts }, gained));
                                steps.push((before, choice));
                            } else if gained > next_layer[place].1 {
                                (next_layer[place].1, steps[place]) = (gained, (before, choice));
                            }
                        }
                        // A part has closed. That is a move if it is the only one.
                        None if state.parts & !(15 << (4 * slot(self.vertices[number].square))) == 0
                            && loose.ends == STARTED | ENDED
                            && gained >= aim =>
                        {
                            best = best.filter(|&(most, ..)| most >= gained).or(Some((gained, number, before, choice)));
                        }
                        _ => {}
                    }
                }
            }
            layer = next_layer;
            history.push(steps);
        }
        Ok(best.map(|(_, last, mut before, choice)| {
            let mut choices = vec![choice];
            for steps in history[..last].iter().rev() {
                choices.push(steps[before as usize].1);
                before = steps[before as usize].0;
            }
            choices.reverse();
            self.trail(&choices)
        }))
    }

    /// Walks all the chosen edges from the start, by Hierholzer's method.
    fn trail(&self, choices: &[Choice]) -> Plan {
        let (mut edges, mut stack, mut path) = (BTreeMap::<Square, Vec<Square>>::new(), Vec::new(), Vec::new());
        for (vertex, &choice) in self.vertices.iter().zip(choices) {
            stack.extend((choice.ends & STARTED != 0).then_some(vertex.square));
            for below in vertex.taken(choice) {
                edges.entry(vertex.square).or_default().push(below);
                edges.entry(below).or_default().push(vertex.square);
            }
        }
        let cleared = edges
            .keys()
            .copied()
            .filter(|&square| has_friend(self.position, square) && !stack.contains(&square))
            .collect();
        while let Some(&square) = stack.last() {
            match edges.get_mut(&square).and_then(Vec::pop) {
                Some(next) => {
                    edges.entry(next).or_default().retain(|&back| back != square);
                    stack.push(next);
                }
                None => path.extend(stack.pop()),
            }
        }
        path.reverse();
        Plan { captured: path.windows(2).map(|jump| midpoint(jump[0], jump[1])).collect(), path, cleared }
    }
}

/// The parts after a vertex has joined those below it and left, numbered from the left. `None` if its part has closed.
fn connect(parts: u64, vertex: &Vertex, choice: Choice) -> Option<u64> {
    // At most ten slots are in use at once, so this number is free.
    const JOINED: u8 = 15;
    let mut parts: [u8; 16] = std::array::from_fn(|slot| (parts >> (4 * slot) & 15) as u8);
    let own = std::mem::take(&mut parts[slot(vertex.square) as usize]);
    if choice.edges == 0 && own != 0 && !parts.contains(&own) {
        return None;
    }
    for below in vertex.taken(choice).map(|square| slot(square) as usize) {
        let theirs = std::mem::replace(&mut parts[below], JOINED);
        parts.iter_mut().filter(|part| **part != 0 && [own, theirs].contains(part)).for_each(|part| *part = JOINED);
    }
    let (mut numbers, mut count) = ([0; 16], 0);
    Some(parts.iter().enumerate().filter(|(_, part)| **part != 0).fold(0, |packed, (slot, &part)| {
        if numbers[usize::from(part)] == 0 {
            count += 1;
            numbers[usize::from(part)] = count;
        }
        packed | numbers[usize::from(part)] << (4 * slot)
    }))
}
