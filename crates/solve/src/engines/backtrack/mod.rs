//! Backtracking with propagation, on any graph. It is slower than the bitset searches, but it takes every kind of
//! group, works in memory proportional to the graph, and can visit solutions in a stated order.

mod offer;

use std::ops::ControlFlow;

pub(super) use offer::Backtracking;

use crate::bounds::Prices;
use crate::graph::{Demand, Graph, Group, Lists};
use crate::{Error, Run};

/// About a millisecond of looking at vertices and groups.
const VISITS_A_CHECK: usize = 1 << 18;
/// Even on a small graph, showing a solution to the caller may take a while.
const MAX_STEPS_A_CHECK: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// By each row's columns from the top row down, an empty row first.
    Lexicographic,
    /// The group with the fewest choices first, which finds a solution soonest.
    TightestFirst,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Chosen,
    Closed,
}

#[derive(Clone, Copy)]
enum Decision {
    /// First choose the vertex, then close it.
    Vertex(usize),
    /// First leave this vertex's row empty, then require a piece in it.
    Row(usize),
}

/// What a search does next.
enum Next {
    Decide(Decision),
    Solution,
    DeadEnd,
}

/// A decision whose second way is still to be tried, and what to go back to for that.
struct Untried {
    decision: Decision,
    trail_len: usize,
    position: Position,
}

struct Clique {
    /// Of its heaviest vertex.
    weight: usize,
    open_vertices: usize,
}

/// Where a search stands, apart from its vertices.
#[derive(Clone, Copy, Default)]
struct Position {
    /// No earlier vertex is open.
    cursor: usize,
    /// A row that must not stay empty.
    owed_row: Option<u32>,
}

pub(crate) struct Backtrack<'a> {
    graph: &'a Graph,
    memberships: Lists<(u32, u32)>,
    least: usize,
    most: usize,
    prices: Option<&'a Prices>,
    states: Vec<State>,
    /// The vertices that are no longer open, in the order that they were set.
    trail: Vec<usize>,
    pending: Vec<(usize, State)>,
    chosen: Vec<u32>,
    size: usize,
    chosen_in_row: Vec<u32>,
    /// For each group, what its chosen members and its open members count for.
    held: Vec<u32>,
    on_offer: Vec<u32>,
    /// The prices of the groups that are not yet covered.
    debt: u64,
    /// A partition into cliques bounds what can still be added.
    clique_of: Vec<usize>,
    cliques: Vec<Clique>,
    /// The weight of the cliques that have an open vertex.
    attainable: usize,
}

impl<'a> Backtrack<'a> {
    pub fn new(graph: &'a Graph, (least, most): (usize, usize), prices: Option<&'a Prices>) -> Self {
        let mut clique_of = vec![0; graph.len()];
        let mut cliques = Vec::new();
        for members in graph.greedy_cliques(0..graph.len()) {
            for &vertex in &members {
                clique_of[vertex as usize] = cliques.len();
            }
            let weight = members.iter().map(|&vertex| graph.weight(vertex as usize)).max().unwrap_or(0);
            cliques.push(Clique { weight, open_vertices: members.len() });
        }
        let rows = graph.pieces.items().iter().map(|placed| placed.square.row as usize + 1).max().unwrap_or(0);
        Self {
            graph,
            memberships: graph.memberships(),
            least,
            most: most.min(graph.total_weight()),
            prices,
            states: vec![State::Open; graph.len()],
            trail: Vec::new(),
            pending: Vec::new(),
            chosen: Vec::new(),
            size: 0,
            chosen_in_row: vec![0; rows],
            held: vec![0; graph.groups.len()],
            on_offer: graph.groups.iter().map(Group::capacity).collect(),
            debt: prices.map_or(0, Prices::total),
            clique_of,
            attainable: cliques.iter().map(|clique| clique.weight).sum(),
            cliques,
        }
    }

    /// Keeps to the solutions that have all of `chosen` and none of `closed`.
    pub fn assuming(mut self, chosen: &[u32], closed: &[u32]) -> Self {
        self.pending.extend(chosen.iter().map(|&vertex| (vertex as usize, State::Chosen)));
        self.pending.extend(closed.iter().map(|&vertex| (vertex as usize, State::Closed)));
        self
    }

    fn row(&self, vertex: usize) -> u32 {
        self.graph.pieces[vertex][0].square.row
    }

    fn price(&self, group: usize) -> u64 {
        self.prices.map_or(0, |prices| prices.of_group[group])
    }

    fn set(&mut self, vertex: usize, state: State) {
        self.states[vertex] = state;
        self.trail.push(vertex);
        let clique = &mut self.cliques[self.clique_of[vertex]];
        clique.open_vertices -= 1;
        if clique.open_vertices == 0 {
            self.attainable -= clique.weight;
        }
        for &(group, times) in &self.memberships[vertex] {
            let group = group as usize;
            self.on_offer[group] -= times;
            if state == State::Chosen {
                if self.held[group] == 0 {
                    self.debt -= self.price(group);
                }
                self.held[group] += times;
            }
        }
        if state == State::Chosen {
            let row = self.row(vertex) as usize;
            self.chosen.push(vertex as u32);
            self.size += self.graph.weight(vertex);
            self.chosen_in_row[row] += 1;
        }
    }

    fn undo_to(&mut self, trail_len: usize) {
        self.pending.clear();
        while self.trail.len() > trail_len {
            let Some(vertex) = self.trail.pop() else { break };
            let was_chosen = std::mem::replace(&mut self.states[vertex], State::Open) == State::Chosen;
            let clique = &mut self.cliques[self.clique_of[vertex]];
            if clique.open_vertices == 0 {
                self.attainable += clique.weight;
            }
            clique.open_vertices += 1;
            for &(group, times) in &self.memberships[vertex] {
                let group = group as usize;
                self.on_offer[group] += times;
                if was_chosen {
                    self.held[group] -= times;
                    if self.held[group] == 0 {
                        self.debt += self.price(group);
                    }
                }
            }
            if was_chosen {
                let row = self.row(vertex) as usize;
                self.chosen.pop();
                self.size -= self.graph.weight(vertex);
                self.chosen_in_row[row] -= 1;
            }
        }
    }

    /// Queues what a group now forces. Returns false if it cannot be satisfied.
    fn examine(&mut self, number: usize) -> bool {
        let group = &self.graph.groups[number];
        let held = self.held[number];
        let on_offer = self.on_offer[number];
        let demand = group.demand.least();
        let is_exact = group.demand != Demand::Cover;
        if held + on_offer < demand || is_exact && held > demand {
            return false;
        }
        if on_offer > 0 && (held + on_offer == demand || is_exact && held == demand) {
            let state = if held == demand { State::Closed } else { State::Chosen };
            self.pending.extend(
                group.vertices().filter(|&vertex| self.states[vertex] == State::Open).map(|vertex| (vertex, state)),
            );
        }
        true
    }

    /// Carries out the queue. Returns false at a contradiction.
    fn propagate(&mut self) -> bool {
        while let Some((vertex, state)) = self.pending.pop() {
            if self.states[vertex] == state {
                continue;
            } else if self.states[vertex] != State::Open {
                return false;
            }
            self.set(vertex, state);
            // A group that is already full has queued its members once.
            for i in 0..self.memberships[vertex].len() {
                let group = self.memberships[vertex][i].0 as usize;
                if (state == State::Chosen || self.is_unmet(group)) && !self.examine(group) {
                    return false;
                }
            }
            if state == State::Chosen {
                let neighbours = self.graph.neighbours(vertex).filter(|&other| self.states[other] != State::Closed);
                self.pending.extend(neighbours.map(|other| (other, State::Closed)));
            }
        }
        self.is_within_bounds()
    }

    /// Whether the room left can pay for the uncovered groups, and the cliques left can reach the least size.
    fn is_within_bounds(&self) -> bool {
        let can_pay = |room: usize| self.prices.is_none_or(|prices| self.debt <= room as u64 * prices.unit);
        self.most.checked_sub(self.size).is_some_and(can_pay) && self.size + self.attainable >= self.least
    }

    fn is_unmet(&self, group: usize) -> bool {
        self.held[group] < self.graph.groups[group].demand.least()
    }

    fn unmet_groups(&self) -> impl Iterator<Item = usize> {
        (0..self.held.len()).filter(|&group| self.is_unmet(group))
    }

    /// The first open vertex of the unmet group that has the least to spare.
    fn tightest_vertex(&self) -> Option<usize> {
        let spare = |&group: &usize| self.held[group] + self.on_offer[group] - self.graph.groups[group].demand.least();
        let group = self.unmet_groups().min_by_key(spare)?;
        self.graph.groups[group].vertices().find(|&vertex| self.states[vertex] == State::Open)
    }

    fn next(&self, order: Order, position: &mut Position) -> Next {
        let is_full = self.size == self.most;
        if order == Order::TightestFirst
            && !is_full
            && let Some(vertex) = self.tightest_vertex()
        {
            return Next::Decide(Decision::Vertex(vertex));
        }
        let first_open = if is_full {
            None
        } else {
            (position.cursor..self.graph.len()).find(|&vertex| self.states[vertex] == State::Open)
        };
        let is_empty = |row: u32| self.chosen_in_row[row as usize] == 0;
        if let Some(row) = position.owed_row
            && is_empty(row)
            && first_open.is_none_or(|vertex| self.row(vertex) != row)
        {
            return Next::DeadEnd;
        }
        let Some(vertex) = first_open else {
            let is_solution = self.size >= self.least && self.unmet_groups().next().is_none();
            return if is_solution { Next::Solution } else { Next::DeadEnd };
        };
        position.cursor = vertex;
        let starts_row =
            order == Order::Lexicographic && is_empty(self.row(vertex)) && position.owed_row != Some(self.row(vertex));
        Next::Decide(if starts_row { Decision::Row(vertex) } else { Decision::Vertex(vertex) })
    }

    fn take_first_way(&mut self, decision: Decision) {
        match decision {
            Decision::Vertex(vertex) => self.pending.push((vertex, State::Chosen)),
            Decision::Row(first) => {
                let in_row =
                    (first..self.graph.len()).take_while(|&vertex| self.row(vertex) == self.row(first)).count();
                self.pending.extend((first..first + in_row).map(|vertex| (vertex, State::Closed)));
            }
        }
    }

    /// Goes back to a decision, and returns the position after its second way.
    fn take_second_way(&mut self, untried: Untried) -> Position {
        self.undo_to(untried.trail_len);
        let mut position = untried.position;
        match untried.decision {
            Decision::Vertex(vertex) => self.pending.push((vertex, State::Closed)),
            Decision::Row(first) => position.owed_row = Some(self.row(first)),
        }
        position
    }

    /// Shows `found` each solution until it breaks. Returns false if it gave up after `max_decisions`.
    pub fn visit(
        mut self,
        order: Order,
        max_decisions: u64,
        run: &Run,
        mut found: impl FnMut(&[u32]) -> Result<ControlFlow<()>, Error>,
    ) -> Result<bool, Error> {
        let mut untried = Vec::new();
        let mut position = Position::default();
        if !(0..self.graph.groups.len()).all(|group| self.examine(group)) {
            return Ok(true);
        }
        // One step may look at every vertex and group.
        let steps_a_check =
            (VISITS_A_CHECK / (self.graph.len() + self.graph.groups.len() + 1)).clamp(1, MAX_STEPS_A_CHECK);
        let skipped_bits = (1u64 << steps_a_check.ilog2()) - 1;
        for step in 0..max_decisions {
            if step & skipped_bits == 0 {
                run.check()?;
            }
            let next = if self.propagate() { self.next(order, &mut position) } else { Next::DeadEnd };
            match next {
                Next::Decide(decision) => {
                    untried.push(Untried { decision, trail_len: self.trail.len(), position });
                    self.take_first_way(decision);
                }
                Next::Solution if found(&self.chosen)?.is_break() => return Ok(true),
                Next::Solution | Next::DeadEnd => {
                    let Some(last) = untried.pop() else { return Ok(true) };
                    position = self.take_second_way(last);
                }
            }
        }
        Ok(false)
    }

    /// A solution or the lack of one, unless it gave up.
    pub fn find(self, max_decisions: u64, run: &Run) -> Result<Option<Option<Vec<u32>>>, Error> {
        let mut solution = None;
        let finished = self.visit(Order::TightestFirst, max_decisions, run, |chosen| {
            solution = Some(chosen.to_vec());
            Ok(ControlFlow::Break(()))
        })?;
        Ok(finished.then_some(solution))
    }
}
