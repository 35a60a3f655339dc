//! The linear program of a partial cover, as a dense tableau for the dual simplex method.
//!
//! A child's program differs from its parent's by a few pivots, and shrinks as vertices are decided. A general LP
//! library can use neither fact well. Single precision is enough, because the tableau only advises: see `partial.rs`.

use super::partial::{Partial, State};
use crate::graph::Graph;

/// A smaller entry is taken for rounding error, and is never a pivot.
const LEAST_PIVOT: f32 = 1e-3;
/// A value this near to its limit has reached it.
const TOLERANCE: f32 = 1e-4;
/// A row with a smaller entry in the pivot's column would hardly change, and is skipped.
const NEGLIGIBLE: f32 = 1e-6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Variable {
    /// The share of a piece on a vertex.
    Vertex(usize),
    /// How far a group is covered beyond once.
    Surplus(usize),
    /// How far a decided vertex is from its value. It must end at zero.
    Decided,
}

/// Each row gives a basic variable as its value plus a multiple of each column's variable.
#[derive(Default)]
pub(super) struct Tableau {
    rows: Vec<Variable>,
    columns: Vec<Variable>,
    cells: Vec<f32>,
    values: Vec<f32>,
    objective: f32,
    /// What each column's variable adds to the objective.
    costs: Vec<f32>,
}

/// A vertex that holds part of a piece.
pub(super) struct Share {
    pub vertex: usize,
    pub value: f32,
    /// The larger it is, the more cheaply the share can be moved.
    pub looseness: f32,
}

impl Tableau {
    /// The empty placement.
    pub fn new(graph: &Graph) -> Self {
        let mut cells = vec![0.0; graph.groups.len() * graph.len()];
        for (row, group) in graph.groups.iter().enumerate() {
            for vertex in group.vertices() {
                cells[row * graph.len() + vertex] = 1.0;
            }
        }
        // Boards are full of ties, on which the method would stall.
        let mut random = fastrand::Rng::with_seed(0);
        Self {
            rows: (0..graph.groups.len()).map(Variable::Surplus).collect(),
            columns: (0..graph.len()).map(Variable::Vertex).collect(),
            cells,
            values: vec![-1.0; graph.groups.len()],
            objective: 0.0,
            costs: (0..graph.len()).map(|vertex| graph.weight(vertex) as f32 - TOLERANCE * random.f32()).collect(),
        }
    }

    pub fn cells(&self) -> usize {
        self.cells.len()
    }

    fn row(&self, row: usize) -> &[f32] {
        &self.cells[row * self.columns.len()..][..self.columns.len()]
    }

    /// The program after the further decisions of `partial`.
    pub fn restricted(&self, partial: &Partial) -> Self {
        let state = |variable: Variable| match variable {
            Variable::Vertex(vertex) => partial.states[vertex],
            Variable::Surplus(_) => State::Open,
            Variable::Decided => State::Closed,
        };
        let columns_that_are = |wanted: State| -> Vec<usize> {
            (0..self.columns.len()).filter(|&column| state(self.columns[column]) == wanted).collect()
        };
        let open = columns_that_are(State::Open);
        let chosen = columns_that_are(State::Chosen);
        let from_chosen = |row: &[f32]| chosen.iter().map(|&column| row[column]).sum::<f32>();
        let mut child = Self {
            columns: open.iter().map(|&column| self.columns[column]).collect(),
            cells: Vec::with_capacity(self.rows.len() * open.len()),
            objective: self.objective + from_chosen(&self.costs),
            costs: open.iter().map(|&column| self.costs[column]).collect(),
            ..Self::default()
        };
        for (number, &variable) in self.rows.iter().enumerate() {
            if !matches!(variable, Variable::Surplus(group) if partial.is_covered[group]) {
                let row = self.row(number);
                let state = state(variable);
                child.rows.push(if state == State::Open { variable } else { Variable::Decided });
                child.values.push(self.values[number] + from_chosen(row) - f32::from(state == State::Chosen));
                child.cells.extend(open.iter().map(|&column| row[column]));
            }
        }
        child
    }

    /// Raises the objective by one pivot. Returns false if it is past `enough`, or can rise no more.
    pub fn improve(&mut self, enough: f32) -> bool {
        if self.objective <= enough
            && let Some(row) = self.leaving_row()
            && let Some(column) = self.entering_column(row)
        {
            self.pivot(row, column);
            return true;
        }
        false
    }

    /// The row whose fault is the steepest.
    fn leaving_row(&self) -> Option<usize> {
        let fault = |row: usize| match self.rows[row] {
            Variable::Decided => self.values[row].abs(),
            _ => -self.values[row],
        };
        (0..self.rows.len())
            .filter(|&row| fault(row) > TOLERANCE)
            .map(|row| (row, fault(row).powi(2) / (1.0 + sum_of_squares(self.row(row)))))
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|steepest| steepest.0)
    }

    /// Harris's test: of the columns that mend the row about as cheaply as any, the one with the largest pivot.
    fn entering_column(&self, row: usize) -> Option<usize> {
        let direction = -self.values[row].signum();
        let helpful = (self.row(row).iter().map(|cell| cell * direction).enumerate())
            .filter(|&(column, rate)| rate > LEAST_PIVOT && self.columns[column] != Variable::Decided);
        let ratios = helpful.clone().map(|(column, rate)| (self.costs[column].max(0.0) + TOLERANCE) / rate);
        let cheapest = ratios.fold(f32::INFINITY, f32::min);
        let cheap = helpful.filter(|&(column, rate)| self.costs[column] <= cheapest * rate);
        cheap.max_by(|a, b| a.1.total_cmp(&b.1)).map(|largest| largest.0)
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let width = self.columns.len();
        let inverse = self.row(row)[column].recip();
        let mut solved: Vec<f32> = self.row(row).iter().map(|cell| -cell * inverse).collect();
        solved[column] = inverse;
        let solved_value = -self.values[row] * inverse;
        let rows = self.cells.chunks_exact_mut(width).zip(&mut self.values);
        for (cells, value) in rows.chain([(&mut self.costs[..], &mut self.objective)]) {
            let factor = std::mem::take(&mut cells[column]);
            if factor.abs() > NEGLIGIBLE {
                *value += factor * solved_value;
                for (cell, solved) in cells.iter_mut().zip(&solved) {
                    *cell += factor * solved;
                }
            }
        }
        self.cells[row * width..][..width].copy_from_slice(&solved);
        self.values[row] = solved_value;
        std::mem::swap(&mut self.rows[row], &mut self.columns[column]);
    }

    /// The groups that have a price in the dual program, with that price.
    pub fn prices(&self) -> impl Iterator<Item = (usize, f32)> {
        self.columns.iter().zip(&self.costs).filter_map(|(variable, &cost)| match variable {
            Variable::Surplus(group) => Some((*group, cost)),
            _ => None,
        })
    }

    pub fn shares(&self) -> impl Iterator<Item = Share> {
        self.rows.iter().zip(&self.values).enumerate().filter_map(|(row, (&variable, &value))| match variable {
            Variable::Vertex(vertex) if value > LEAST_PIVOT => {
                Some(Share { vertex, value, looseness: sum_of_squares(self.row(row)) })
            }
            _ => None,
        })
    }
}

/// Eight sums side by side, which the compiler vectorises.
fn sum_of_squares(cells: &[f32]) -> f32 {
    let (eights, rest) = cells.as_chunks::<8>();
    let sums =
        eights.iter().fold([0.0; 8], |sums: [f32; 8], eight| std::array::from_fn(|i| sums[i] + eight[i].powi(2)));
    sums.iter().sum::<f32>() + rest.iter().map(|cell| cell * cell).sum::<f32>()
}
