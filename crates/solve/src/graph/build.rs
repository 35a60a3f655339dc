//! Builds the graph of the placements that one symmetry fixes.

use ferz_model::{Placed, Rule, Square, Symmetry, Wrap};

use super::{Demand, Graph, Group};
use crate::grid::Grid;
use crate::{Error, Run};

const NONE: u32 = u32::MAX;
/// Past this size no search applies, so nothing would use the symmetries.
const MAX_SYMMETRIC_VERTICES: usize = 1 << 14;

struct Builder<'a> {
    grid: &'a Grid<'a>,
    graph: Graph,
    /// By kind and square.
    vertex_of: Vec<Vec<u32>>,
}

impl Graph {
    /// `None` if it is plain already that there is no placement. Each of `tight` is a partition of the free squares
    /// in which every group must hold a piece.
    pub fn new(grid: &Grid, fixed_by: Symmetry, tight: &[Vec<Vec<usize>>], run: &Run) -> Result<Option<Self>, Error> {
        if grid.givens_clash {
            return Ok(None);
        }
        let problem = grid.problem;
        let mut builder =
            Builder { grid, graph: Graph::default(), vertex_of: vec![vec![NONE; grid.area()]; problem.kinds.len()] };
        run.afford(builder.bytes_needed(), "the table of attacks")?;
        builder.add_vertices(fixed_by, run)?;
        builder.add_conflicts(run)?;
        if problem.rule.is_dominating() {
            builder.add_covers(fixed_by, run)?;
        }
        run.check()?;
        if builder.add_quotas().is_none() {
            return Ok(None);
        }
        for (family, groups) in tight.iter().enumerate() {
            for (step, cells) in groups.iter().enumerate() {
                run.check_at(step)?;
                let group = builder.group(cells.iter().copied(), 0..1, Demand::Exactly(1));
                builder.graph.groups.push(Group { is_redundant: family > 0, ..group });
            }
        }
        if fixed_by == Symmetry::IDENTITY && builder.graph.len() <= MAX_SYMMETRIC_VERTICES {
            builder.add_symmetries();
        }
        let mut graph = builder.graph;
        if fixed_by != Symmetry::IDENTITY {
            run.check()?;
            let mut seen = rustc_hash::FxHashSet::default();
            graph.groups.retain(|group| seen.insert((group.members.clone(), group.demand)));
        }
        let is_possible = graph.groups.iter().all(|group| !group.members.is_empty() || group.demand.least() == 0);
        graph.groups.retain(|group| !group.members.is_empty());
        Ok(is_possible.then_some(graph))
    }
}

impl Builder<'_> {
    fn bytes_needed(&self) -> f64 {
        let (problem, free) = (self.grid.problem, self.grid.free_cells().count());
        let (mut sampled, mut attacks) = (0.0f64, 0.0);
        for cell in self.grid.free_cells().step_by(free / 64 + 1) {
            sampled += 1.0;
            for kind in &problem.kinds {
                self.grid.targets(cell, &kind.piece, |target| {
                    attacks += f64::from(self.grid.is_free(target, 0) || problem.rule.is_dominating())
                });
            }
        }
        let bytes_an_attack = if problem.rule.is_dominating() { 24.0 } else { 8.0 };
        (free * problem.kinds.len()) as f64 * (100.0 + bytes_an_attack * attacks / sampled.max(1.0))
    }

    fn orbit(&self, cell: usize, symmetry: Symmetry) -> impl Iterator<Item = usize> + Clone {
        let (grid, first) = (self.grid, self.grid.square(cell));
        let next =
            move |&square: &Square| Some(symmetry.square(square, &grid.problem.board)).filter(|&image| image != first);
        std::iter::successors(Some(first), next).map(move |square| grid.cell(square))
    }

    fn add_vertices(&mut self, symmetry: Symmetry, run: &Run) -> Result<(), Error> {
        let (grid, problem) = (self.grid, self.grid.problem);
        for cell in 0..grid.area() {
            run.check_at(cell)?;
            let orbit: Vec<usize> = self.orbit(cell, symmetry).collect();
            for kind in (0..problem.kinds.len())
                .filter(|&kind| grid.is_free(cell, kind) && orbit.iter().all(|&image| image >= cell))
            {
                let mut attacks_itself = false;
                if orbit.len() > 1 && problem.rule.is_independent() {
                    grid.targets(cell, &problem.kinds[kind].piece, |target| attacks_itself |= orbit.contains(&target));
                }
                if !attacks_itself {
                    orbit.iter().for_each(|&image| self.vertex_of[kind][image] = self.graph.len() as u32);
                    self.graph.pieces.push(orbit.iter().map(|&image| Placed { square: grid.square(image), kind }));
                }
            }
        }
        Ok(())
    }

    fn add_conflicts(&mut self, run: &Run) -> Result<(), Error> {
        let (grid, kinds) = (self.grid, &self.grid.problem.kinds);
        let mut neighbours = Vec::new();
        for vertex in 0..self.graph.len() {
            if vertex % 256 == 0 {
                run.check()?;
            }
            // The first piece of an orbit has the same conflicts as its images.
            let Placed { square, kind } = self.graph.pieces[vertex][0];
            for (other, vertex_of) in kinds.iter().zip(&self.vertex_of).filter(|_| grid.problem.rule.is_independent()) {
                neighbours.push(vertex_of[grid.cell(square)]);
                grid.targets(grid.cell(square), &kinds[kind].piece, |target| neighbours.push(vertex_of[target]));
                grid.sources(grid.cell(square), &other.piece, |source| neighbours.push(vertex_of[source]));
            }
            neighbours.retain(|&other| other != NONE && other as usize != vertex);
            neighbours.sort_unstable();
            neighbours.dedup();
            self.graph.conflicts.push(neighbours.drain(..));
        }
        Ok(())
    }

    fn group(&self, cells: impl Iterator<Item = usize>, kinds: std::ops::Range<usize>, demand: Demand) -> Group {
        let vertices =
            cells.flat_map(|cell| self.vertex_of[kinds.clone()].iter().map(move |vertex_of| vertex_of[cell]));
        Group::new(vertices.filter(|&vertex| vertex != NONE).collect(), demand)
    }

    /// One group for each square that is still to be dominated, in reading order.
    fn add_covers(&mut self, symmetry: Symmetry, run: &Run) -> Result<(), Error> {
        let (grid, problem) = (self.grid, self.grid.problem);
        for (step, cell) in (0..grid.area()).filter(|&cell| !grid.is_covered[cell]).enumerate() {
            if step % 256 == 0 {
                run.check()?;
            }
            if self.orbit(cell, symmetry).all(|image| image >= cell) {
                let mut sources = if problem.rule == Rule::TotalDominating { Vec::new() } else { vec![cell] };
                grid.sources(cell, &problem.kinds[0].piece, |source| sources.push(source));
                self.graph.groups.push(self.group(sources.into_iter(), 0..1, Demand::Cover));
            }
        }
        Ok(())
    }

    /// The counts of an army, and the quotas. `None` if the given pieces are too many for one of them.
    fn add_quotas(&mut self) -> Option<()> {
        let (grid, problem, given) = (self.grid, self.grid.problem, self.grid.problem.given());
        for (number, kind) in problem.kinds.iter().enumerate().filter(|_| problem.kinds.len() > 1) {
            let left = kind.count?.checked_sub(given.iter().filter(|placed| placed.kind == number).count() as u32)?;
            self.graph.groups.push(self.group(0..grid.area(), number..number + 1, Demand::Exactly(left)));
        }
        let Some(quota) = problem.quota else { return Some(()) };
        let side = problem.board.rows;
        let rows = (0..side).map(|row| (0..side).map(|column| Square::new(row, column)).collect());
        let columns = (0..side).map(|column| (0..side).map(|row| Square::new(row, column)).collect());
        for squares in rows.chain(columns).chain(problem.region_squares()) {
            let is_given = |&&square: &&Square| matches!(problem.board.mark(square), Some(ferz_model::Mark::Given(_)));
            let left = quota.checked_sub(squares.iter().filter(is_given).count() as u32)?;
            let cells = squares.iter().map(|&square| grid.cell(square));
            self.graph.groups.push(self.group(cells, 0..problem.kinds.len(), Demand::Exactly(left)));
        }
        Some(())
    }

    fn add_symmetries(&mut self) {
        let (problem, board) = (self.grid.problem, &self.grid.problem.board);
        let is_transitive = board.wrap == Wrap::Torus && board.marks.is_empty() && problem.plain_piece().is_some();
        let image = |symmetry: Symmetry, square: Square| {
            if !is_transitive {
                return symmetry.square(square, board);
            }
            let (row, column) = symmetry.step((square.row as i32, square.column as i32));
            Square::new(row.rem_euclid(board.rows as i32) as u32, column.rem_euclid(board.columns as i32) as u32)
        };
        let permutation = |&symmetry: &Symmetry| {
            self.graph
                .pieces
                .items()
                .iter()
                .map(|placed| self.vertex_of[placed.kind][self.grid.cell(image(symmetry, placed.square))])
                .collect()
        };
        self.graph.symmetries = problem.symmetries()[1..].iter().map(permutation).collect();
        self.graph.is_transitive = is_transitive;
    }
}
