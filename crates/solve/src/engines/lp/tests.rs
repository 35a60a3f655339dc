//! The engine against the sweep, on boards too large for a brute force.
//!
//! Through `min` it would mostly be asked to rule a size out, because local search finds the covers. Here it must
//! find them too.

use fastrand::Rng;
use ferz_model::{Goal, Problem, Request, Rule, Symmetry, Wrap};
use num_bigint::BigUint;

use super::{Aim, Covers, CoversFound};
use crate::bounds::Prices;
use crate::counts::Sizes;
use crate::engines::sweep::{Program, Sweep};
use crate::graph::Graph;
use crate::grid::Grid;
use crate::{Run, Settings};

const MOST_TO_VISIT: u64 = 5000;

fn run(threads: usize) -> Run {
    Run::new(Settings { threads: Some(threads), ..Settings::default() }).unwrap()
}

/// Its marks keep some of the board's symmetries, so that the search has images to skip.
fn random_problem(random: &mut Rng) -> Problem {
    let rows = random.usize(5..=8);
    let columns = if random.bool() { rows } else { random.usize(5..=7) };
    let (mut grid, flips) = (vec![vec!['.'; columns]; rows], [random.bool(), random.bool()]);
    for _ in 0..random.usize(..3) {
        let row = random.usize(..rows);
        let column = random.usize(..columns);
        let mark = random.choice(['*', '#']).unwrap();
        grid[row][column] = mark;
        grid[if flips[0] { rows - 1 - row } else { row }][if flips[1] { columns - 1 - column } else { column }] = mark;
    }
    let pieces = ["knight", "knight", "wazir", "king", "zebra", "camel", "betza:W2", "knight+wazir"];
    let wrap = random.choice([Wrap::Flat, Wrap::Cylinder, Wrap::Torus]).unwrap();
    // On a larger board with joined edges, the sweep that checks the answer would be slow.
    let may_wrap = rows * columns <= 36;
    let request = Request {
        piece: random.choice(pieces).unwrap().into(),
        board: grid.iter().map(String::from_iter).collect::<Vec<_>>().join("\n").into(),
        rule: random.choice([Rule::Dominating, Rule::IndependentDominating, Rule::TotalDominating]),
        wrap: if may_wrap { wrap } else { Wrap::Flat },
        ..Request::default()
    };
    request.problem().unwrap()
}

fn search(graph: &Graph, most: usize, aim: Aim, threads: usize) -> CoversFound {
    let run = run(threads);
    let mut covers = Covers::new(graph, most, Some(aim), &run).unwrap();
    assert!(covers.compete(f64::INFINITY).unwrap());
    covers.found()
}

/// The least weight of a cover, and how many have it.
fn by_sweep(graph: &Graph) -> Option<(usize, BigUint)> {
    let (run, program) = (&run(2), &Program::new(graph, &run(1)).unwrap().unwrap());
    let prices = Prices::best(graph, run);
    let sweep = Sweep { graph, program, prices: Some(&prices), gives_up: &|_| Ok(false), run };
    (prices.bound()..=graph.total_weight()).find_map(|size| {
        let counts = sweep.count(Sizes::Optimal(Goal::Min, size)).unwrap().unwrap();
        Some((size, counts.get(size)?.clone()))
    })
}

#[test]
fn finds_and_counts_the_lightest_covers() {
    let mut counted = 0;
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let problem = random_problem(random);
        // Under a symmetry the vertices are orbits, of several weights.
        let symmetry = random.choice(problem.symmetries()).unwrap();
        let symmetry = if seed % 3 == 0 { symmetry } else { Symmetry::IDENTITY };
        let Some(graph) = Graph::new(&Grid::new(&problem, &run(1)).unwrap(), symmetry, &[], &run(1)).unwrap() else {
            continue;
        };
        let Some((least, count)) = by_sweep(&graph) else {
            assert_eq!(search(&graph, usize::MAX, Aim::Any, 1).first, None, "seed {seed}");
            continue;
        };

        let cover = search(&graph, least, Aim::Any, 1).first.unwrap_or_else(|| panic!("seed {seed} has no cover"));
        assert_eq!(graph.weight_of(&cover), least, "seed {seed}");
        let is_chosen = |vertex: usize| cover.contains(&(vertex as u32));
        assert!(graph.groups.iter().all(|group| group.vertices().any(is_chosen)), "seed {seed}");
        assert!(!cover.iter().any(|&vertex| graph.neighbours(vertex as usize).any(is_chosen)), "seed {seed}");
        assert_eq!(search(&graph, least, Aim::Any, 3).first, Some(cover), "seed {seed}");
        assert_eq!(search(&graph, least - 1, Aim::Any, 2).first, None, "seed {seed}");

        if count <= MOST_TO_VISIT.into() {
            assert_eq!(count, search(&graph, least, Aim::All, 2).count.into(), "seed {seed}");
            counted += 1;
        }
    }
    assert!(counted > 200, "only {counted} counts were compared");
}
