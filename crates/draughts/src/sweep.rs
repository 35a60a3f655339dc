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
/// A vertex has up to two edges downwards, and may be the start, the end or both.
const MAX_CHOICES: usize = 16;
/// The aim falls by one, and by one more after each so many failures.
const FAILURES_A_STRIDE: i32 = 4;
const STATES_A_WATCH: u32 = 1 << 14;
/// The memory for a state of a past layer, and for one of the layer being built, with its table.
const BYTES_A_LINK: usize = 8;
const BYTES_A_STATE: usize = 128;
const BITS_A_SLOT: usize = 4;
const SLOT_MASK: u64 = (1 << BITS_A_SLOT) - 1;
const SLOTS: usize = u64::BITS as usize / BITS_A_SLOT;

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

/// How a state was reached: from which state of the layer before, and by what choice.
#[derive(Clone, Copy)]
struct Link {
    before: u32,
    choice: Choice,
}

/// The states after a vertex, each with the most that has been gained on a way to it, and the link of that way.
#[derive(Default)]
struct Layer {
    places: FxHashMap<State, usize>,
    states: Vec<(State, i32)>,
    links: Vec<Link>,
}

impl Layer {
    fn offer(&mut self, state: State, gained: i32, link: Link) {
        let place = *self.places.entry(state).or_insert(self.states.len());
        if place == self.states.len() {
            self.states.push((state, gained));
            self.links.push(link);
        } else if gained > self.states[place].1 {
            self.states[place].1 = gained;
            self.links[place] = link;
        }
    }
}

/// A whole move, by its last vertex.
struct Finish {
    gained: i32,
    vertex: usize,
    link: Link,
}

impl Finish {
    /// The choice at each vertex up to the last, given the links of every layer.
    fn choices(&self, history: &[Vec<Link>]) -> Vec<Choice> {
        let mut link = self.link;
        let mut choices = vec![link.choice];
        for links in history[..self.vertex].iter().rev() {
            link = links[link.before as usize];
            choices.push(link.choice);
        }
        choices.reverse();
        choices
    }
}

struct Sweep<'a, E> {
    position: &'a Position,
    vertices: Vec<Vertex>,
    /// For each vertex, the most that can still be gained from each loose state.
    bounds: Vec<FxHashMap<Loose, i32>>,
    watch: Watch<'a, E>,
}

pub(crate) fn best<E>(position: &Position, watch: Watch<E>) -> Result<Plan, E> {
    let mut best = Plan::default();
    let mut seen = BTreeSet::new();
    for (start, _) in position.men().filter(|(_, man)| man.side == position.side) {
        if seen.contains(&start) {
            continue;
        }
        let mut reached = reachable(position, start);
        let mut sweep = Sweep {
            position,
            vertices: reached.iter().map(|&square| Vertex::new(position, square)).collect(),
            bounds: vec![FxHashMap::default(); reached.len()],
            watch,
        };
        seen.append(&mut reached);
        if let Some(plan) = sweep.better_than(best.gain())? {
            best = plan;
        }
    }
    Ok(best)
}

/// The squares that some series of jumps leads to, `start` included.
fn reachable(position: &Position, start: Square) -> BTreeSet<Square> {
    let mut reached = BTreeSet::from([start]);
    let mut stack = vec![start];
    while let Some(square) = stack.pop() {
        for next in jumps(position, square) {
            if reached.insert(next) {
                stack.push(next);
            }
        }
    }
    reached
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
    fn new(position: &Position, square: Square) -> Self {
        let below: Vec<Square> = jumps(position, square).filter(|next| next.row > square.row).collect();
        let friends_below = below.iter().map(|&next| u16::from(has_friend(position, next)) << slot(next)).sum();
        Self { square, has_friend: has_friend(position, square), below, friends_below }
    }

    fn taken(&self, choice: Choice) -> impl Iterator<Item = Square> {
        self.below.iter().enumerate().filter(move |(i, _)| choice.edges >> i & 1 == 1).map(|(_, &square)| square)
    }
}

impl<E> Sweep<'_, E> {
    /// The best move, if it gains more than `known`.
    fn better_than(&mut self, known: i32) -> Result<Option<Plan>, E> {
        let mut aim = self.bound(0, Loose::default());
        let mut failures = 0;
        while aim > known {
            let plan = self.reach(aim)?;
            if plan.is_some() || aim == known + 1 {
                return Ok(plan);
            }
            failures += 1;
            aim = (aim - 1 - failures / FAILURES_A_STRIDE).max(known + 1);
        }
        Ok(None)
    }

    /// The choices that leave the vertex with an even degree, each with its gain and the state after it.
    fn choices(&self, number: usize, loose: Loose) -> impl Iterator<Item = (Choice, i32, Loose)> + use<E> {
        let vertex = &self.vertices[number];
        let mut choices = [None; MAX_CHOICES];
        let bit = 1 << slot(vertex.square);
        for (edges, ends) in (0..1u8 << vertex.below.len()).flat_map(|edges| (0..4u8).map(move |ends| (edges, ends))) {
            let is_even = (edges.count_ones() + ends.count_ones() + u32::from(loose.odd & bit != 0)).is_multiple_of(2);
            let is_landed_on = edges != 0 || (loose.odd | loose.landed) & bit != 0;
            let starts_here = ends & STARTED != 0;
            let uses_friend = vertex.has_friend && is_landed_on;
            if !is_even || loose.ends & ends != 0 || starts_here && !uses_friend {
                continue;
            }
            let mut next = Loose { odd: loose.odd & !bit, landed: loose.landed & !bit, ends: loose.ends | ends };
            for square in vertex.taken(Choice { edges, ends }) {
                next.odd ^= 1 << slot(square);
                next.landed |= vertex.friends_below & 1 << slot(square);
            }
            let gain = edges.count_ones() as i32 - i32::from(uses_friend && !starts_here);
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
        let mut history: Vec<Vec<Link>> = Vec::new();
        let mut states = vec![(State::default(), 0)];
        let mut best: Option<Finish> = None;
        for number in 0..self.vertices.len() {
            let mut next = Layer::default();
            for (&(state, gained), before) in states.iter().zip(0u32..) {
                if before.is_multiple_of(STATES_A_WATCH) {
                    let links: usize = history.iter().map(Vec::len).sum();
                    (self.watch)(BYTES_A_LINK * links + BYTES_A_STATE * next.states.len())?;
                }
                for (choice, gain, loose) in self.choices(number, state.loose) {
                    let gained = gained + gain;
                    let link = Link { before, choice };
                    let vertex = &self.vertices[number];
                    if let Some(parts) = connect(state.parts, vertex, choice) {
                        if gained + self.bound(number + 1, loose) >= aim {
                            next.offer(State { loose, parts }, gained, link);
                        }
                        continue;
                    }
                    // A part has closed. That is a move if it is the only one.
                    let other_parts = state.parts & !(SLOT_MASK << (BITS_A_SLOT * slot(vertex.square) as usize));
                    let is_move = other_parts == 0 && loose.ends == STARTED | ENDED;
                    if is_move && gained >= aim && best.as_ref().is_none_or(|best| gained > best.gained) {
                        best = Some(Finish { gained, vertex: number, link });
                    }
                }
            }
            states = next.states;
            history.push(next.links);
        }
        Ok(best.map(|finish| self.trail(&finish.choices(&history))))
    }

    /// Walks all the chosen edges from the start, by Hierholzer's method.
    fn trail(&self, choices: &[Choice]) -> Plan {
        let mut edges: BTreeMap<Square, Vec<Square>> = BTreeMap::new();
        let mut stack = Vec::new();
        for (vertex, &choice) in self.vertices.iter().zip(choices) {
            if choice.ends & STARTED != 0 {
                stack.push(vertex.square);
            }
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
        let mut path = Vec::new();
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
    let mut parts: [u8; SLOTS] = std::array::from_fn(|slot| (parts >> (BITS_A_SLOT * slot) & SLOT_MASK) as u8);
    let own = std::mem::take(&mut parts[slot(vertex.square) as usize]);
    if choice.edges == 0 && own != 0 && !parts.contains(&own) {
        return None;
    }
    for below in vertex.taken(choice).map(|square| slot(square) as usize) {
        let theirs = std::mem::replace(&mut parts[below], JOINED);
        for part in &mut parts {
            if *part != 0 && [own, theirs].contains(part) {
                *part = JOINED;
            }
        }
    }
    Some(packed(&parts))
}

/// Numbers the parts from the left, so that equal connections make equal words.
fn packed(parts: &[u8; SLOTS]) -> u64 {
    let mut numbers = [0; 1 << BITS_A_SLOT];
    let mut count = 0;
    let mut packed = 0;
    for (slot, &part) in parts.iter().enumerate() {
        if part == 0 {
            continue;
        }
        let number = &mut numbers[usize::from(part)];
        if *number == 0 {
            count += 1;
            *number = count;
        }
        packed |= *number << (BITS_A_SLOT * slot);
    }
    packed
}
