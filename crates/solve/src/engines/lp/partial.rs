//! A partial cover, and what follows from it.
//!
//! Everything that rules a cover out is here, in whole numbers. Any prices give a valid bound, so a poor linear
//! program can slow the search down, but cannot make it wrong.

use crate::graph::Graph;

/// The price of one piece.
const UNIT: i64 = 1 << 20;
/// No vertex is heavier, so no group is worth more. It keeps every sum far within 64 bits.
const HIGHEST_PRICE: i64 = 8 * UNIT;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Chosen,
    Closed,
}

#[derive(Clone)]
pub(super) struct Partial {
    pub states: Vec<State>,
    pub is_covered: Vec<bool>,
    pub weight: usize,
}

/// No cover extends the partial one.
pub(super) struct DeadEnd;

impl Partial {
    pub fn empty(graph: &Graph) -> Self {
        Self { states: vec![State::Open; graph.len()], is_covered: vec![false; graph.groups.len()], weight: 0 }
    }

    pub fn chosen(&self) -> Vec<u32> {
        (0..self.states.len() as u32).filter(|&vertex| self.states[vertex as usize] == State::Chosen).collect()
    }

    /// Takes an open vertex. `propagate` marks its groups as covered.
    pub fn choose(&mut self, graph: &Graph, vertex: usize) {
        self.states[vertex] = State::Chosen;
        self.weight += graph.weight(vertex);
        for other in graph.neighbours(vertex) {
            self.states[other] = State::Closed;
        }
    }

    pub fn close(&mut self, vertex: usize) -> Result<(), DeadEnd> {
        if self.states[vertex] == State::Chosen {
            return Err(DeadEnd);
        }
        self.states[vertex] = State::Closed;
        Ok(())
    }

    /// Takes the last open vertex of each bare group, until every bare group has a choice. Returns a vertex of one.
    pub fn propagate(&mut self, graph: &Graph, most: usize) -> Result<Option<usize>, DeadEnd> {
        loop {
            let weight_before = self.weight;
            let mut useful = None;
            for (number, group) in graph.groups.iter().enumerate() {
                if self.is_covered[number] || group.vertices().any(|vertex| self.states[vertex] == State::Chosen) {
                    self.is_covered[number] = true;
                    continue;
                }
                let mut open = group.vertices().filter(|&vertex| self.states[vertex] == State::Open);
                match (open.next().ok_or(DeadEnd)?, open.next()) {
                    (vertex, Some(_)) => useful = Some(vertex),
                    (vertex, None) => {
                        drop(open);
                        self.choose(graph, vertex);
                    }
                }
            }
            if self.weight > most {
                return Err(DeadEnd);
            } else if self.weight == weight_before {
                return Ok(useful);
            }
        }
    }

    /// Closes the vertices that no cover of weight `most` can afford.
    ///
    /// A cover weighs at least the prices of the bare groups, plus the excess of each vertex that it adds: the weight
    /// of the vertex, less the prices of its groups.
    pub fn charge(
        &mut self,
        graph: &Graph,
        most: usize,
        prices: impl Iterator<Item = (usize, f32)>,
    ) -> Result<(), DeadEnd> {
        let mut slack = (most as i64 - self.weight as i64) * UNIT;
        let mut excess: Vec<i64> = (0..graph.len()).map(|vertex| graph.weight(vertex) as i64 * UNIT).collect();
        for (group, price) in prices.filter(|&(group, _)| !self.is_covered[group]) {
            let price = ((price * UNIT as f32) as i64).clamp(0, HIGHEST_PRICE);
            slack -= price;
            for vertex in graph.groups[group].vertices() {
                excess[vertex] -= price;
            }
        }
        let open: Vec<usize> = (0..graph.len()).filter(|&vertex| self.states[vertex] == State::Open).collect();
        slack -= open.iter().map(|&vertex| excess[vertex].min(0)).sum::<i64>();
        if slack < 0 {
            return Err(DeadEnd);
        }
        for vertex in open {
            if excess[vertex] > slack {
                self.close(vertex)?;
            }
        }
        Ok(())
    }
}
