//! Rook polynomials, for any piece that only sweeps two families of lines.
//!
//! A placement is a matching in the graph whose vertices are lines and whose edges are squares. The lines are removed
//! one by one. Two of the rest that meet the same lines are interchangeable, so the state need only say how many of
//! each such class are used. Taking the short lines first leaves one class for rooks, and one for each bishop colour.
//! Under a symmetry the vertices are orbits of lines, and the same holds.

use ferz_model::{Rule, Symmetry};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Offer;
use crate::counts::{self, Counts};
use crate::graph::{Lists, Sets};
use crate::grid::Grid;
use crate::progress::Meter;
use crate::{Engine, Error, Run};

/// Past these the board is too irregular for this engine.
const MAX_CLASSES: usize = 24;
const MAX_LINES: usize = 4200;
/// A square's two lines, its edge in two lists, its crossings, and the partitions that are held meanwhile.
const BYTES_A_SQUARE: f64 = 72.0;

/// The removal of one line.
struct Step {
    /// The class that each of the last step's classes has become.
    merged: Vec<usize>,
    class_sizes: Vec<u32>,
    own_class: usize,
    /// The squares where the line meets each line of a class, and those where it meets its own image.
    crossings: Vec<u32>,
    loops: u32,
    /// The lines in its orbit: the pieces that a crossing places. A loop places half as many.
    orbit: usize,
}

pub(crate) struct Polynomial {
    components: Vec<Vec<Step>>,
    /// A bound on the states of all steps together.
    pub states: f64,
}

struct Component {
    orbits: Vec<usize>,
    crossings: Vec<Vec<u32>>,
}

impl Polynomial {
    pub fn plan(grid: &Grid, symmetry: Symmetry, run: &Run) -> Result<Offer<Self>, Error> {
        let decline = |reason: String| Ok(Err(Engine::Rooks.declines(reason)));
        let problem = grid.problem;
        if problem.plain_piece().is_none() {
            return decline("it takes no army, quota or regions".into());
        } else if problem.rule != Rule::Independent {
            return decline(format!("it takes the independent rule, and this one is {}", problem.rule));
        }
        let Some([(first_step, first), (_, second)]) = grid.crossing_lines(run)? else {
            let name = &problem.kinds[0].piece.name;
            return decline(format!(
                "the piece `{name}` does not keep to two families of lines, as a rook or bishop does"
            ));
        };
        run.afford(grid.area() as f64 * BYTES_A_SQUARE, "the table of crossing lines")?;
        let lines_of = |cell: usize| [first.of[cell] as usize, first.count + second.of[cell] as usize];
        let image = |cell: usize| grid.cell(symmetry.square(grid.square(cell), &grid.problem.board));
        let keeps_families = [first_step, (-first_step.0, -first_step.1)].contains(&symmetry.step(first_step));

        let mut orbits = Sets::new(first.count + second.count);
        for (step, cell) in grid.free_cells().enumerate() {
            run.check_at(step)?;
            (0..2).for_each(|family| {
                orbits.join(lines_of(cell)[family], lines_of(image(cell))[family ^ usize::from(!keeps_families)])
            });
        }
        let (orbit_of, orbit_count) = orbits.numbered();
        let mut orbit_sizes = vec![0; orbit_count];
        orbit_of.iter().for_each(|&orbit| orbit_sizes[orbit] += 1);

        // An orbit of squares is an edge unless it attacks itself. Its first square stands for it.
        let mut edges: Vec<[u32; 2]> = Vec::new();
        for (step, cell) in grid.free_cells().enumerate() {
            run.check_at(step)?;
            let shares_a_line = |other: usize| (0..2).any(|family| lines_of(other)[family] == lines_of(cell)[family]);
            let mut images =
                std::iter::successors(Some(image(cell)), |&at| Some(image(at))).take_while(|&at| at != cell);
            if images.all(|other| other > cell && !shares_a_line(other)) {
                edges.push(lines_of(cell).map(|line| orbit_of[line] as u32));
            }
        }

        let mut connected = Sets::new(orbit_count);
        edges.iter().for_each(|&[a, b]| connected.join(a as usize, b as usize));
        let (part_of, parts) = connected.numbered();
        let mut plan = Self { components: Vec::new(), states: 0.0 };
        let edges_of = Lists::gather(parts, edges.iter().map(|&edge| (part_of[edge[0] as usize], edge)));
        for (lines, edges) in
            Lists::gather(parts, (0..orbit_count).map(|orbit| (part_of[orbit], orbit))).iter().zip(edges_of.iter())
        {
            if lines.len() > MAX_LINES {
                return decline(format!("it takes up to {MAX_LINES} linked lines, and this board has {}", lines.len()));
            }
            run.afford((lines.len().pow(2) * size_of::<u32>()) as f64, "the table of crossing lines")?;
            let mut crossings = vec![vec![0; lines.len()]; lines.len()];
            let mut goes_first = vec![false; lines.len()];
            for (step, edge) in edges.iter().enumerate() {
                run.check_at(step)?;
                let [a, b] = edge.map(|line| lines.partition_point(|&other| other < line as usize));
                crossings[a][b] += 1;
                crossings[b][a] += u32::from(a != b);
                goes_first[a] = true;
            }
            let component = Component { orbits: lines.iter().map(|&line| orbit_sizes[line]).collect(), crossings };
            let mut order: Vec<usize> = (0..lines.len()).filter(|&line| goes_first[line] || !keeps_families).collect();
            order.sort_by_cached_key(|&line| component.crossings[line].iter().filter(|&&squares| squares > 0).count());
            run.check()?;
            let Some(steps) = component.steps(&order) else {
                return decline(format!(
                    "this board is too irregular: its lines fall into more than {MAX_CLASSES} classes of interchangeable ones"
                ));
            };
            plan.states += steps
                .iter()
                .map(|step| step.class_sizes.iter().map(|&size| f64::from(size + 1)).product::<f64>())
                .sum::<f64>();
            plan.components.push(steps);
        }
        Ok(Ok(plan))
    }

    /// The counts up to `most` pieces.
    pub fn count(&self, most: usize, run: &Run) -> Result<Counts, Error> {
        let meter = Meter::new(run, Engine::Rooks, self.components.iter().map(Vec::len).sum::<usize>() as f64);
        let mut total = vec![BigUint::from(1u8)];
        for steps in &self.components {
            let mut states = States::from_iter([((0, Vec::new()), BigUint::from(1u8))]);
            for step in steps {
                states = step.apply(&states, most, run)?;
                meter.add(1.0);
            }
            let mut part = Counts::new();
            states.into_iter().for_each(|((pieces, _), count)| counts::add_at(&mut part, pieces, count));
            total = counts::product(&total, &part, most, run)?;
        }
        Ok(total)
    }
}

impl Component {
    fn steps(&self, order: &[usize]) -> Option<Vec<Step>> {
        let len = self.orbits.len();
        let (mut is_removed, mut is_met) = (vec![false; len], vec![false; len]);
        let (mut classes, mut steps): (Vec<Vec<usize>>, Vec<Step>) = Default::default();
        for &line in order {
            let are_twins = |a: usize, b: usize| {
                let (x, y) = (&self.crossings[a], &self.crossings[b]);
                self.orbits[a] == self.orbits[b]
                    && x[a] == y[b]
                    && (0..len).all(|w| x[w] == y[w] || is_removed[w] || w == a || w == b)
            };
            let newly_met = (0..len).filter(|&other| {
                (other == line || self.crossings[line][other] > 0) && !std::mem::replace(&mut is_met[other], true)
            });
            let (mut next, mut merged): (Vec<Vec<usize>>, Vec<usize>) = Default::default();
            for class in classes.into_iter().chain(newly_met.map(|other| vec![other])) {
                // An empty class has nothing used, so it may join any other.
                let twin =
                    class.first().map_or(Some(0), |&member| next.iter().position(|other| are_twins(other[0], member)));
                merged.push(twin.unwrap_or(next.len()));
                match twin {
                    Some(_) if class.is_empty() => {}
                    Some(twin) => next[twin].extend(class),
                    None if next.len() == MAX_CLASSES => return None,
                    None => next.push(class),
                }
            }
            classes = next;
            let own_class = classes.iter().position(|class| class.contains(&line))?;
            let class_sizes = classes.iter().map(|class| class.len() as u32).collect();
            classes[own_class].retain(|&other| other != line);
            is_removed[line] = true;
            let crossings =
                classes.iter().map(|class| class.first().map_or(0, |&other| self.crossings[line][other])).collect();
            steps.push(Step {
                merged,
                class_sizes,
                own_class,
                crossings,
                loops: self.crossings[line][line],
                orbit: self.orbits[line],
            });
        }
        Some(steps)
    }
}

/// The count for each number of pieces and of used lines in each class.
type States = FxHashMap<(usize, Vec<u32>), BigUint>;

impl Step {
    fn apply(&self, states: &States, most: usize, run: &Run) -> Result<States, Error> {
        let mut next = States::default();
        let mut add = |pieces: usize, used: Vec<u32>, count: BigUint| {
            if pieces <= most {
                *next.entry((pieces, used)).or_default() += count;
            }
        };
        let digits = states.values().map(BigUint::bits).sum::<u64>() / 8;
        run.afford(3.0 * (200 * states.len() as u64 + digits) as f64, "the rook polynomial")?;
        for (i, ((pieces, before), count)) in states.iter().enumerate() {
            if i % 256 == 0 {
                run.check()?;
            }
            let mut used = vec![0; self.class_sizes.len()];
            before.iter().zip(&self.merged).for_each(|(&lines, &class)| used[class] += lines);
            // The class's lines are interchangeable, so if any is used, let it be this one.
            if used[self.own_class] > 0 {
                used[self.own_class] -= 1;
                add(*pieces, used, count.clone());
                continue;
            }
            for (class, &squares) in self.crossings.iter().enumerate() {
                let unused = self.class_sizes[class] - used[class] - u32::from(class == self.own_class);
                if unused > 0 && squares > 0 {
                    let mut used = used.clone();
                    used[class] += 1;
                    add(pieces + self.orbit, used, count * (u64::from(unused) * u64::from(squares)));
                }
            }
            if self.loops > 0 {
                add(pieces + self.orbit / 2, used.clone(), count * self.loops);
            }
            add(*pieces, used, count.clone());
        }
        Ok(next)
    }
}
