//! The graph whose vertices are orbits of lines, and whose edges are orbits of squares.

use ferz_model::Symmetry;

use crate::graph::{Lists, Sets};
use crate::grid::{Family, Grid};
use crate::{Error, Run};

/// The orbits of a square's two lines, in the order of their families.
pub(super) type Edge = [u32; 2];

pub(super) struct LineGraph {
    /// The lines in each orbit.
    pub orbit_sizes: Vec<usize>,
    edges: Vec<Edge>,
    /// Whether the symmetry maps each family of lines to itself, so that every edge joins the first to the second.
    pub keeps_families: bool,
}

impl LineGraph {
    pub fn new(grid: &Grid, families: &[Family; 2], symmetry: Symmetry, run: &Run) -> Result<Self, Error> {
        let [(first_step, first), (_, second)] = families;
        let lines_of = |cell: usize| [first.of[cell] as usize, first.count + second.of[cell] as usize];
        let image = |cell: usize| grid.cell(symmetry.square(grid.square(cell), &grid.problem.board));
        let keeps_families = [*first_step, (-first_step.0, -first_step.1)].contains(&symmetry.step(*first_step));

        let mut orbits = Sets::new(first.count + second.count);
        for (step, cell) in grid.free_cells().enumerate() {
            run.check_at(step)?;
            let lines = lines_of(cell);
            let mut images = lines_of(image(cell));
            if !keeps_families {
                images.reverse();
            }
            orbits.join(lines[0], images[0]);
            orbits.join(lines[1], images[1]);
        }
        let (orbit_of, orbit_count) = orbits.numbered();
        let mut orbit_sizes = vec![0; orbit_count];
        for &orbit in &orbit_of {
            orbit_sizes[orbit] += 1;
        }

        // An orbit of squares is an edge unless it attacks itself. Its first square stands for it.
        let mut edges = Vec::new();
        for (step, cell) in grid.free_cells().enumerate() {
            run.check_at(step)?;
            let shares_a_line = |other: usize| (0..2).any(|family| lines_of(other)[family] == lines_of(cell)[family]);
            let mut images =
                std::iter::successors(Some(image(cell)), |&at| Some(image(at))).take_while(|&at| at != cell);
            if images.all(|other| other > cell && !shares_a_line(other)) {
                edges.push(lines_of(cell).map(|line| orbit_of[line] as u32));
            }
        }
        Ok(Self { orbit_sizes, edges, keeps_families })
    }

    /// The vertices of each connected part, in order, and the edges of each.
    pub fn components(&self) -> (Lists<usize>, Lists<Edge>) {
        let orbits = self.orbit_sizes.len();
        let mut connected = Sets::new(orbits);
        for &[a, b] in &self.edges {
            connected.join(a as usize, b as usize);
        }
        let (part_of, parts) = connected.numbered();
        let vertices = Lists::gather(parts, (0..orbits).map(|orbit| (part_of[orbit], orbit)));
        let edges = Lists::gather(parts, self.edges.iter().map(|&edge| (part_of[edge[0] as usize], edge)));
        (vertices, edges)
    }
}
