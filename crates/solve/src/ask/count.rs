//! Plans and carries out a count.
//!
//! The reductions come in this order: `--pieces max` or `min` becomes a number; Burnside's lemma turns classes into
//! the placements that each symmetry fixes; those go to a special engine, or else become a graph, whose components
//! are counted apart.

use ferz_model::{Goal, Pieces, Problem, Symmetry, Wrap};
use ferz_queens::{MAX_SIZE, Split};
use num_bigint::BigUint;
use num_traits::Zero;

use crate::ask::optimum;
use crate::bounds::{Prices, partition};
use crate::counts::{self, Counts, Sizes};
use crate::engines::{Offer, queens, rooks};
use crate::graph::Graph;
use crate::grid::Grid;
use crate::planner::task::Task;
use crate::{Engine, Error, Run};

/// Rook polynomials with more states than this are left to the general engines.
const MAX_ROOK_STATES: f64 = 3e7;

/// The answer to a count.
#[derive(Clone, Debug)]
pub struct Count {
    /// The number of placements, or of classes.
    pub total: BigUint,
    /// For `--pieces each`, the count for each number of pieces from 0 to the largest that has a placement.
    pub each: Option<Vec<BigUint>>,
    /// The number of pieces in each placement, where they all have the same.
    pub pieces: Option<u64>,
    /// The engine that counted the plain placements.
    pub engine: Engine,
}

/// A problem whose number of pieces is settled, apart from the given ones.
pub(crate) struct Settled<'a> {
    pub grid: Grid<'a>,
    pub given: usize,
    /// The sizes that are wanted.
    pub sizes: Sizes,
    /// Partitions in which every group must hold a piece.
    pub tight: Vec<Vec<Vec<usize>>>,
}

/// How one term of Burnside's sum is counted.
pub(crate) enum Method {
    Nothing,
    Queens(ferz_queens::Board),
    Rooks(rooks::Polynomial),
    /// A graph, and whether it is a contracted one.
    Graph(Box<Graph>, bool),
}

impl<'a> Settled<'a> {
    /// `None` if it is plain that there is no placement.
    pub fn new(problem: &'a Problem, run: &Run) -> Result<Option<Self>, Error> {
        let (grid, given) = (Grid::new(problem, run)?, problem.given().len());
        let number = match problem.pieces.goal() {
            Some(goal) => match optimum::exact_size(problem, goal, &run.unforced())? {
                Some(number) => Some(number),
                None => return Ok(None),
            },
            None => problem.pieces.number(),
        };
        let Some(number) = number else {
            let sizes = if problem.pieces == Pieces::Any { Sizes::Any } else { Sizes::Between(0, usize::MAX) };
            return Ok((!grid.givens_clash).then_some(Self { grid, given, sizes, tight: Vec::new() }));
        };
        if grid.givens_clash || number < given as u64 || number > grid.area() as u64 || torus_forbids(problem, number) {
            return Ok(None);
        }
        let added = number as usize - given;
        let partitions = partition::simple(&grid, run)?;
        if partitions.iter().any(|partition| partition.groups.len() < added) {
            return Ok(None);
        }
        let tight =
            partitions.into_iter().map(|partition| partition.groups).filter(|groups| groups.len() == added).collect();
        let sizes = problem.pieces.goal().map_or(Sizes::Between(added, added), |goal| Sizes::Optimal(goal, added));
        Ok(Some(Self { grid, given, sizes, tight }))
    }

    /// Whether the graph's groups fix the number of pieces, so that no engine need keep track of it.
    pub fn size_is_implied(&self) -> bool {
        !self.tight.is_empty() || self.grid.problem.plain_piece().is_none()
    }

    /// The sizes to ask of the graph.
    pub fn graph_sizes(&self) -> Sizes {
        if self.size_is_implied() { Sizes::Any } else { self.sizes }
    }

    pub fn is_long_range(&self) -> bool {
        self.grid.problem.only_piece().is_none_or(ferz_model::Piece::is_rider) || self.grid.problem.quota.is_some()
    }

    /// The kernel's view of the problem.
    pub fn queens_board(&self) -> Offer<ferz_queens::Board> {
        let (least, most) = self.sizes.window();
        let pieces = (least == most).then_some((least + self.given) as u64);
        queens::board(&self.grid, pieces, !self.tight.is_empty())
    }

    pub fn method(&self, symmetry: Symmetry, run: &Run) -> Result<Method, Error> {
        let (grid, forced) = (&self.grid, run.settings.engine);
        let graph = || Graph::new(grid, symmetry, &self.tight, run);
        let mut refusal = None;
        match self.queens_board() {
            Ok(board) if run.allows(Engine::Queens) => {
                // The kernel's time hardly falls as squares are closed, and a search's does.
                let is_worth_comparing =
                    run.allows(Engine::Rows) && !grid.problem.board.marks.is_empty() && symmetry == Symmetry::IDENTITY;
                let search_is_faster = |graph: &Graph| {
                    Task::new(graph, (0, usize::MAX), None, true, run).search_seconds()
                        < queens::seconds(&Split::new(board.clone())) / 4.0 - 0.01
                };
                if !is_worth_comparing || !graph()?.is_some_and(|graph| search_is_faster(&graph)) {
                    return Ok(Method::Queens(board));
                }
            }
            Err(declined) if forced == Some(Engine::Queens) => refusal = Some(declined),
            _ => {}
        }
        if run.allows(Engine::Rooks) {
            match rooks::Polynomial::plan(grid, symmetry, run)? {
                Ok(polynomial) if polynomial.states < MAX_ROOK_STATES || forced.is_some() => {
                    return Ok(Method::Rooks(polynomial));
                }
                Err(declined) if forced.is_some() => refusal = Some(declined),
                _ => {}
            }
        }
        // A refusal does not matter where there is nothing left to count.
        let graph = match (graph(), refusal) {
            (Ok(None), _) => return Ok(Method::Nothing),
            (Ok(Some(graph)), Some(declined)) if graph.len() > 0 => return Err(declined.into_error()),
            (Err(Error::MemoryLimit(_)), Some(declined)) => return Err(declined.into_error()),
            (Err(error), _) => return Err(error),
            (Ok(Some(graph)), _) => graph,
        };
        if run.allows(Engine::Matching) {
            match self.require_pairs(&graph) {
                Ok(()) => {
                    return Ok(graph
                        .contracted(run)?
                        .map_or(Method::Nothing, |graph| Method::Graph(Box::new(graph), true)));
                }
                Err(declined) if forced.is_some() && graph.len() > 0 => return Err(declined.into_error()),
                Err(_) => {}
            }
        }
        Ok(Method::Graph(Box::new(graph), false))
    }

    /// The matching engine counts by contracting pairs of squares that each hold one piece.
    fn require_pairs(&self, graph: &Graph) -> Offer<()> {
        let reason = if graph.has_covers() {
            "it cannot require that squares be dominated"
        } else if !self.size_is_implied() {
            "it counts placements that fill every pair of squares, and this number of pieces does not"
        } else if !graph.is_paired() {
            "the squares do not fall into pairs that each hold one piece"
        } else {
            return Ok(());
        };
        Err(Engine::Matching.declines(reason))
    }

    /// The placements that a symmetry fixes, by the number of pieces added.
    pub fn count_fixed(&self, symmetry: Symmetry, run: &Run) -> Result<(Counts, Engine), Error> {
        let at_size = |count: BigUint| counts::only(self.sizes.window().0, count);
        match self.method(symmetry, run)? {
            Method::Nothing => Ok((Counts::new(), Engine::Bounds)),
            Method::Queens(board) if symmetry == Symmetry::IDENTITY => {
                Ok((at_size(queens::count(Split::new(board), run)?.into()), Engine::Queens))
            }
            Method::Queens(board) => Ok((at_size(queens::count_fixed(&board, symmetry, run)?.into()), Engine::Queens)),
            Method::Rooks(polynomial) => {
                Ok((self.sizes.keep(polynomial.count(self.sizes.window().1, run)?), Engine::Rooks))
            }
            Method::Graph(graph, is_contracted) => {
                let (counts, engine) = self.count_graph(&graph, run)?;
                let counts = if self.size_is_implied() { at_size(counts.into_iter().sum()) } else { counts };
                Ok((counts, if is_contracted { Engine::Matching } else { engine }))
            }
        }
    }

    fn count_graph(&self, graph: &Graph, run: &Run) -> Result<(Counts, Engine), Error> {
        let sizes = self.graph_sizes();
        let components = graph.components(run)?;
        let mut parts: Vec<&Graph> = components.iter().collect();
        parts.sort_by_key(|part| part.len());
        let (mut total, mut engine) = (vec![BigUint::from(1u8)], Engine::Bounds);
        for &part in &parts {
            run.check()?;
            let part_sizes = match sizes {
                Sizes::Between(_, most) if parts.len() > 1 => Sizes::Between(0, most),
                Sizes::Optimal(goal, _) if parts.len() > 1 => {
                    match optimum::of_graph(part, goal, self.is_long_range(), &run.unforced())? {
                        Some(size) => Sizes::Optimal(goal, size),
                        None => return Ok((Counts::new(), engine)),
                    }
                }
                _ => sizes,
            };
            let prices = matches!(sizes, Sizes::Optimal(Goal::Min, _)).then(|| Prices::best(part, run));
            let counts;
            (counts, engine) =
                Task::new(part, part_sizes.window(), prices.as_ref(), self.is_long_range(), run).count(part_sizes)?;
            total = counts::product(&total, &counts, sizes.window().1, run)?;
            if total.is_empty() {
                break;
            }
        }
        Ok((sizes.keep(total), engine))
    }
}

/// Pólya's argument. If n pieces use every row, column and diagonal of an n×n torus, adding up their coordinates
/// shows that n is odd. If they use the diagonals both ways, adding up the squares shows that 3 does not divide n.
pub(crate) fn torus_forbids(problem: &Problem, pieces: u64) -> bool {
    let (board, n) = (&problem.board, problem.board.rows);
    let Some(piece) = problem.plain_piece().filter(|piece| piece.sweeps_rows_and_columns()) else { return false };
    let diagonals = [(1, 1), (1, -1)].into_iter().filter(|&step| piece.sweeps(step)).count();
    let is_full_torus = board.wrap == Wrap::Torus && board.columns == n && pieces == u64::from(n) && !board.has_walls();
    is_full_torus && problem.rule.is_independent() && (diagonals >= 1 && n % 2 == 0 || diagonals == 2 && n % 3 == 0)
}

/// One symmetry of each conjugacy class, with the size of the class.
pub(crate) fn burnside_terms(group: &[Symmetry]) -> Vec<(Symmetry, usize)> {
    let class = |symmetry: Symmetry| group.iter().filter(move |other| symmetry.is_conjugate(**other, group));
    group
        .iter()
        .filter(|&symmetry| class(*symmetry).next() == Some(symmetry))
        .map(|&symmetry| (symmetry, class(symmetry).count()))
        .collect()
}

/// Refuses a board past the limits of [`count`].
pub fn require_countable(problem: &Problem) -> Result<(), Error> {
    let n = problem.board.rows;
    let number = if problem.pieces == Pieces::Max { Some(n.into()) } else { problem.pieces.number() };
    if n as usize > MAX_SIZE
        && problem.board.marks.is_empty()
        && number.is_some_and(|number| queens::is_classic(problem, number))
    {
        return Err(Error::input(format!(
            "{n} queens are past the limit: ferz counts n queens on an empty n×n board for n from 1 to {MAX_SIZE}"
        )));
    }
    Ok(problem.board.require_table()?)
}

/// Divides Burnside's sum by the order of the group. `added` is the settled number of pieces, less the given ones.
pub(crate) fn finish(problem: &Problem, added: Option<usize>, sum: Counts, engine: Engine) -> Result<Count, Error> {
    let (order, is_each) = (problem.class_symmetries().len(), problem.pieces == Pieces::Each);
    let sum = if is_each { Sizes::Any.keep(sum) } else { vec![sum.into_iter().sum()] };
    if sum.iter().any(|count| !(count % order).is_zero()) {
        return Err(Error::Internal(format!("Burnside's sum is not a multiple of {order}")));
    }
    let counts: Counts = sum.into_iter().map(|count| count / order).collect();
    let given = problem.given().len();
    let optimal = problem.pieces.goal().and(added).map(|added| (added + given) as u64);
    Ok(Count {
        total: counts.iter().sum(),
        each: is_each.then(|| {
            if counts.is_empty() { vec![BigUint::zero()] } else { [vec![BigUint::zero(); given], counts].concat() }
        }),
        pieces: problem.pieces.number().or(optimal),
        engine,
    })
}

/// Counts the placements, or their classes.
pub fn count(problem: &Problem, run: &Run) -> Result<Count, Error> {
    require_countable(problem)?;
    let Some(settled) = Settled::new(problem, run)? else {
        return finish(problem, None, Counts::new(), Engine::Bounds);
    };
    let (mut sum, mut plain_engine) = (Counts::new(), Engine::Bounds);
    for (symmetry, alike) in burnside_terms(&problem.class_symmetries()) {
        let (counts, engine) = match settled.count_fixed(symmetry, run) {
            // A forced engine is for the plain placements; it may not take those that a symmetry fixes.
            Err(Error::Input(_)) if symmetry != Symmetry::IDENTITY => settled.count_fixed(symmetry, &run.unforced())?,
            outcome => outcome?,
        };
        counts.into_iter().enumerate().for_each(|(size, count)| counts::add_at(&mut sum, size, count * alike));
        if symmetry == Symmetry::IDENTITY {
            plain_engine = engine;
        }
    }
    finish(problem, Some(settled.sizes.window().0), sum, plain_engine)
}
