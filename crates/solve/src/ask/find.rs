//! Finds one placement: by a quick method where there is room, and else by an exact one.

use std::ops::ControlFlow;

use ferz_model::{Goal, Pieces, Placed, Placement, Problem, Square, Symmetry};
use rustc_hash::FxHashMap;

use crate::ask::count::{Settled, torus_forbids};
use crate::ask::optimum;
use crate::engines::local;
use crate::engines::local::repair::{self, Occupancy};
use crate::graph::{Demand, Graph, Group};
use crate::planner::race;
use crate::{Engine, Error, Run};

/// The answer to `find`.
#[derive(Clone, Debug)]
pub struct Found {
    /// `None` only when it is proved that there is no placement.
    pub placement: Option<Placement>,
    /// The engine that settled it.
    pub engine: Engine,
}

/// Finds a placement. Another `seed` is likely to give another, where there are several.
pub fn find(problem: &Problem, seed: u64, run: &Run) -> Result<Found, Error> {
    let (mut placement, engine) = find_unsorted(problem, seed, run)?;
    placement.iter_mut().for_each(|placement| placement.sort_unstable());
    Ok(Found { placement, engine })
}

/// Finds a placement other than `first`; under `--up-to`, one of another class. `None` proves that `first` is unique.
pub fn find_another(problem: &Problem, first: &Found, run: &Run) -> Result<Option<Placement>, Error> {
    let image =
        |symmetry: &Symmetry| first.placement.as_ref().map(|placement| symmetry.placement(placement, &problem.board));
    let known: Vec<Placement> = problem.class_symmetries().iter().filter_map(image).collect();
    // Where there was room for a local search, another seed is the quickest way.
    for seed in (0..3).filter(|_| first.engine == Engine::Local) {
        if let Some(other) = find(problem, seed, run)?.placement.filter(|other| !known.contains(other)) {
            return Ok(Some(other));
        }
    }
    let mut other = None;
    if matches!(problem.pieces, Pieces::Any | Pieces::Each) {
        crate::list(problem, &run.unforced(), |placement| {
            other = Some(placement).filter(|placement| !known.contains(placement));
            if other.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
    } else if let Some(settled) = Settled::new(problem, run)?
        && let Some(mut graph) = Graph::new(&settled.grid, Symmetry::IDENTITY, &settled.tight, run)?
    {
        // A placement of the same size differs only by having a piece that the known one lacks.
        for placement in &known {
            let others = (0..graph.len() as u32)
                .filter(|&vertex| placement.binary_search(&graph.pieces[vertex as usize][0]).is_err());
            graph.groups.push(Group::new(others.collect(), Demand::Cover));
        }
        (graph.symmetries, graph.is_transitive) = (Vec::new(), false);
        other = exactly(problem, graph, settled.graph_sizes().window(), 0, run)?.0;
        other.iter_mut().for_each(|placement| placement.sort_unstable());
    }
    Ok(other)
}

type Outcome = Result<(Option<Placement>, Engine), Error>;

fn find_unsorted(problem: &Problem, seed: u64, run: &Run) -> Outcome {
    if let Some(pieces) = problem.pieces.number() {
        if torus_forbids(problem, pieces) {
            return Ok((None, Engine::Bounds));
        } else if let Some(placement) =
            repair::line_on_torus(problem, pieces, seed).filter(|_| run.allows(Engine::Local))
        {
            return Ok((Some(placement), Engine::Local));
        } else if let Some((occupancy, givens_clash)) = Occupancy::new(problem) {
            return if givens_clash {
                Ok((None, Engine::Bounds))
            } else {
                complete(problem, occupancy, pieces, seed, run)
            };
        }
    }
    if let Some(goal) = problem.pieces.goal() {
        let optimum = optimum::optimum(problem, goal, run)?;
        if let Some(stopped) = optimum.stopped {
            return Err(stopped);
        }
        return Ok((optimum.placement.map(|placement| vary(problem, placement, seed)), optimum.engine));
    }
    let Some(settled) = Settled::new(problem, run)? else { return Ok((None, Engine::Bounds)) };
    let (least, most) = settled.sizes.window();
    let mut random = fastrand::Rng::with_seed(seed);
    if problem.plain_piece().is_some() && !problem.rule.is_dominating() && run.allows(Engine::Local) {
        let mut cells = optimum::quick_packing(&settled.grid, run)?;
        if cells.len() >= least {
            random.shuffle(&mut cells);
            let added = cells.iter().take(most).map(|&cell| Placed { square: settled.grid.square(cell), kind: 0 });
            return Ok((Some(vary(problem, added.chain(problem.given()).collect(), seed)), Engine::Local));
        }
    }
    let Some(graph) = Graph::new(&settled.grid, Symmetry::IDENTITY, &settled.tight, run)? else {
        return Ok((None, Engine::Bounds));
    };
    if !settled.size_is_implied()
        && run.allows(Engine::Local)
        && let Some(chosen) = by_local_search(&graph, (least, most), seed, run)
    {
        return Ok((Some([graph.placement(&chosen), problem.given()].concat()), Engine::Local));
    }
    exactly(problem, graph, settled.graph_sizes().window(), seed, run)
}

fn by_local_search(graph: &Graph, (least, most): (usize, usize), seed: u64, run: &Run) -> Option<Vec<u32>> {
    let (goal, target) = if graph.has_covers() { (Goal::Min, most) } else { (Goal::Max, least) };
    let mut chosen = local::search(graph, goal, target, 20_000_000, seed, run)?;
    if goal == Goal::Max {
        chosen.truncate(most);
    } else if graph.conflicts.items().is_empty() {
        let taken: rustc_hash::FxHashSet<u32> = chosen.iter().copied().collect();
        chosen.extend(
            (0..graph.len() as u32).filter(|vertex| !taken.contains(vertex)).take(least.saturating_sub(taken.len())),
        );
    }
    (least..=most).contains(&chosen.len()).then_some(chosen)
}

/// One of the placement's images, by the seed.
fn vary(problem: &Problem, placement: Placement, seed: u64) -> Placement {
    let symmetries = problem.symmetries();
    symmetries[(seed % symmetries.len() as u64) as usize].placement(&placement, &problem.board)
}

fn exactly(problem: &Problem, graph: Graph, window: (usize, usize), seed: u64, run: &Run) -> Outcome {
    run.check()?;
    if run.settings.engine == Some(Engine::Local) {
        let reason = match problem.plain_piece() {
            Some(_) => "it came upon no such placement, and it cannot rule one out",
            None => "it takes no army, quota or regions",
        };
        return Err(Engine::Local.declines(reason).into_error());
    }
    let graph = if seed == 0 { graph } else { graph.shuffled(seed, run)? };
    let (chosen, engine) = race::solve(&graph, window, run)?;
    Ok((chosen.map(|chosen| [graph.placement(&chosen), problem.given()].concat()), engine))
}

/// For a piece that sweeps rows and columns. Only the crossings of free rows and columns are ever looked at.
fn complete(problem: &Problem, mut occupancy: Occupancy, pieces: u64, seed: u64, run: &Run) -> Outcome {
    let [rows, columns] = occupancy.free_lines(problem.board.columns);
    let given = problem.board.rows as usize - rows.len();
    let Some(needed) =
        pieces.checked_sub(given as u64).filter(|&needed| needed <= rows.len().min(columns.len()) as u64)
    else {
        return Ok((None, Engine::Bounds));
    };
    let needed = needed as usize;
    if run.allows(Engine::Local)
        && let Some(placement) = occupancy.complete(needed, problem.board.columns, seed, run)?
    {
        return Ok((Some(placement), Engine::Local));
    }
    let safe_in = |row: u32| {
        columns.iter().map(move |&column| Square::new(row, column)).filter(|&square| occupancy.clashes(square) == 0)
    };
    let mut squares: Vec<Square> = Vec::new();
    for &row in &rows {
        run.check()?;
        let before = squares.len();
        squares.extend(safe_in(row));
        if squares.len() == before && needed == rows.len() {
            return Ok((None, Engine::Bounds));
        }
        run.afford(8.0 * (squares.len() as f64).powi(2) / rows.len() as f64, "the table of attacks")?;
    }
    let Some(graph) = graph_of_squares(
        &squares,
        &occupancy,
        [&rows, &columns].map(|lines| (lines.len() == needed).then_some(&lines[..])),
        run,
    )?
    else {
        return Ok((None, Engine::Bounds));
    };
    let window = if graph.groups.is_empty() { (needed, needed) } else { (0, usize::MAX) };
    exactly(problem, graph, window, seed, run)
}

/// `full` has the rows and the columns, where each must hold a piece. `None` if one of those has no square.
fn graph_of_squares(
    squares: &[Square],
    occupancy: &Occupancy,
    full: [Option<&[u32]>; 2],
    run: &Run,
) -> Result<Option<Graph>, Error> {
    let lines_of = |square: Square| {
        [square.row as usize, square.column as usize].into_iter().chain(occupancy.contacts(square).0).enumerate()
    };
    let mut on_line: FxHashMap<(usize, usize), Vec<u32>> = FxHashMap::default();
    for (&square, vertex) in squares.iter().zip(0..) {
        lines_of(square).for_each(|line| on_line.entry(line).or_default().push(vertex));
    }
    run.afford(on_line.values().map(|line| 8.0 * (line.len() as f64).powi(2)).sum(), "the table of attacks")?;
    let mut graph = Graph::default();
    for (&square, vertex) in squares.iter().zip(0..) {
        run.check()?;
        let leaps = occupancy
            .contacts(square)
            .1
            .filter_map(|target| squares.binary_search(&target).ok().map(|other| other as u32));
        let mut neighbours: Vec<u32> = lines_of(square)
            .flat_map(|line| on_line[&line].iter().copied())
            .chain(leaps)
            .filter(|&other| other != vertex)
            .collect();
        neighbours.sort_unstable();
        neighbours.dedup();
        graph.conflicts.push(neighbours);
        graph.pieces.push([Placed { square, kind: 0 }]);
    }
    for (family, lines) in full.into_iter().enumerate() {
        for &line in lines.unwrap_or_default() {
            let Some(members) = on_line.get(&(family, line as usize)) else { return Ok(None) };
            graph.groups.push(Group {
                is_redundant: family == 1 && full[0].is_some(),
                ..Group::new(members.clone(), Demand::Exactly(1))
            });
        }
    }
    Ok(Some(graph))
}
