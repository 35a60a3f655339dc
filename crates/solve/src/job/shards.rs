//! A count cut into numbered shards. A shard's value depends only on the problem and its number.
//!
//! Each term of Burnside's sum has a run of shards. Nothing here may depend on timing or on the machine.

use std::time::Instant;

use ferz_model::{Pieces, Problem, Symmetry};
use ferz_queens::{Kernel, Split, Workspace};
use num_bigint::BigUint;

use crate::ask::count::{self, Settled};
use crate::counts::{self, Counts, Sizes};
use crate::engines::{queens, tree};
use crate::graph::Graph;
use crate::progress::Meter;
use crate::{Count, Engine, Error, Run};

/// Counts one shard. A thread makes its workspace only if the kernel needs it.
type CountShard<'a> = &'a (dyn Fn(u64, &mut Option<Workspace>) -> Result<Counts, Error> + Sync);

pub(crate) enum Cut {
    /// The kernel's own shards.
    Kernel(Box<Kernel>),
    /// Queens that a turn fixes: a shard for each square of the top row.
    Turned(ferz_queens::Board),
    /// A shard for each subtree of a search, and a checksum of the ways to them.
    Search { graph: Box<Graph>, sizes: Sizes, checksum: u32 },
    /// One shard, for an engine that cannot be cut.
    Whole,
}

/// How a count is to be cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Usual,
    /// Short-range pieces are searched too, in place of one sweep that cannot be cut.
    AlwaysSearch,
    /// The kernel takes each set of rows on its own, even on an empty board.
    WithoutFamilies,
}

impl Style {
    /// The style of a new job.
    pub fn new(always_search: bool) -> Self {
        if always_search { Self::AlwaysSearch } else { Self::Usual }
    }

    /// The style of a stored job.
    pub fn of_layout(layout: &str, always_search: bool) -> Self {
        if layout.starts_with("queens/") { Self::WithoutFamilies } else { Self::new(always_search) }
    }
}

pub(crate) struct Term {
    pub symmetry: Symmetry,
    alike: usize,
    pub cut: Cut,
    pub shards: u64,
}

impl Term {
    /// The term's counts, from the sum of its shards. A search adds the placements that lie above its cut.
    pub(super) fn finish(&self, sum: Counts, run: &Run) -> Result<Counts, Error> {
        let Cut::Search { graph, sizes, .. } = &self.cut else { return Ok(sum) };
        let search = search(graph, *sizes, run).ok_or_else(no_search)?;
        let counts = search.subtrees(run)?.finish(sum)?;
        Ok(sizes.keep(counts))
    }
}

/// All the shards of one count. It keeps the kernel's lists, so later shards are cheaper than the first.
pub struct Shards {
    pub(crate) problem: Problem,
    pub(crate) terms: Vec<Term>,
    /// The number of pieces added to the given ones, if all placements have the same.
    added: Option<usize>,
}

/// A count is cut into subtrees only if a search takes it.
pub(super) fn no_search() -> Error {
    Error::Internal("no search takes a count that was cut into subtrees".into())
}

/// The first search that applies: a choice by estimate would differ from run to run.
pub(crate) fn search<'a>(graph: &'a Graph, sizes: Sizes, run: &Run) -> Option<Box<dyn tree::Search + 'a>> {
    tree::offers(graph, sizes.window(), &run.unlimited()).into_iter().find_map(Result::ok)
}

impl Shards {
    pub(crate) fn new(problem: Problem, style: Style, run: &Run) -> Result<Self, Error> {
        count::require_countable(&problem)?;
        let (run, mut terms) = (&run.unforced(), Vec::new());
        let settled = Settled::new(&problem, run)?;
        for (symmetry, alike) in count::burnside_terms(&problem.class_symmetries()) {
            let (cut, shards) =
                settled.as_ref().map_or(Ok((Cut::Whole, 1)), |settled| Self::cut(settled, symmetry, style, run))?;
            terms.push(Term { symmetry, alike, cut, shards });
        }
        let added =
            settled.map(|settled| settled.sizes.window()).filter(|window| window.0 == window.1).map(|window| window.0);
        Ok(Self { problem, terms, added })
    }

    fn cut(settled: &Settled, symmetry: Symmetry, style: Style, run: &Run) -> Result<(Cut, u64), Error> {
        let (problem, always_search) = (settled.grid.problem, style == Style::AlwaysSearch);
        if let Some(board) = settled.queens_board().ok().filter(|_| !always_search) {
            return Ok(match symmetry {
                Symmetry::IDENTITY => {
                    let split = if style == Style::Usual { Split::new(board) } else { Split::without_families(board) };
                    let kernel = queens::kernel(split, run);
                    let shards = kernel.split().shards();
                    (Cut::Kernel(Box::new(kernel)), shards)
                }
                _ if symmetry.is_turn() => (Cut::Turned(board), problem.board.rows.into()),
                _ => (Cut::Whole, 1),
            });
        }
        let rides_slantwise = |piece: &ferz_model::Piece| {
            piece.moves().iter().any(|m| m.range.is_none() && m.step.0 != 0 && m.step.1 != 0)
        };
        let suits_search = problem
            .plain_piece()
            .is_none_or(|piece| rides_slantwise(piece) && (problem.rule.is_dominating() || piece.moves().len() > 4));
        if (always_search || suits_search)
            && let Some(graph) = Graph::new(&settled.grid, symmetry, &settled.tight, run)?
        {
            let sizes = settled.graph_sizes();
            if let Some((shards, checksum)) = search(&graph, sizes, run)
                .map(|search| search.subtrees(run).map(|subtrees| (subtrees.len(), subtrees.checksum())))
                .transpose()?
            {
                return Ok((Cut::Search { graph: Box::new(graph), sizes, checksum }, shards as u64));
            }
        }
        Ok((Cut::Whole, 1))
    }

    /// The number of shards.
    pub fn count(&self) -> u64 {
        self.terms.iter().map(|term| term.shards).sum()
    }

    /// Names the cut. Shards of different layouts cannot be added up.
    pub fn layout(&self) -> String {
        let describe = |term: &Term| match &term.cut {
            Cut::Kernel(kernel) if kernel.split().has_families() => format!("queen-families/{}", term.shards),
            Cut::Kernel(_) => format!("queens/{}", term.shards),
            Cut::Turned(_) => format!("turned/{}", term.shards),
            Cut::Search { checksum, .. } => format!("search-{checksum:08x}/{}", term.shards),
            Cut::Whole => "whole/1".into(),
        };
        self.terms.iter().map(describe).collect::<Vec<_>>().join(" ")
    }

    /// Each term with the number of its first shard.
    fn numbered_terms(&self) -> impl Iterator<Item = (u64, &Term)> {
        self.terms.iter().scan(0, |next, term| Some((std::mem::replace(next, *next + term.shards), term)))
    }

    pub(super) fn locate(&self, shard: u64) -> Result<(&Term, u64), Error> {
        let found = self.numbered_terms().find(|(first, term)| shard < first + term.shards);
        found
            .map(|(first, term)| (term, shard - first))
            .ok_or_else(|| Error::input(format!("there is no shard {shard}")))
    }

    /// A shard's share of the work, in no particular unit.
    pub fn cost(&self, shard: u64) -> f64 {
        match self.locate(shard) {
            Ok((Term { cut: Cut::Kernel(kernel), .. }, shard)) => kernel.split().cost(shard),
            _ => 1.0,
        }
    }

    pub(super) fn settled(&self, run: &Run) -> Result<Option<Settled<'_>>, Error> {
        Settled::new(&self.problem, run)
    }

    /// The planner's choice of engine must not show in the value, so only `--pieces each` keeps the sizes apart.
    pub(super) fn as_recorded(&self, counts: Counts) -> Counts {
        Sizes::Any.keep(if self.problem.pieces == Pieces::Each { counts } else { vec![counts.into_iter().sum()] })
    }

    /// A whole term's value, and the engine that found it.
    pub(super) fn count_whole(&self, symmetry: Symmetry, run: &Run) -> Result<(Counts, Engine), Error> {
        let Some(settled) = self.settled(run)? else { return Ok((Counts::new(), Engine::Bounds)) };
        let (counts, engine) = settled.count_fixed(symmetry, run)?;
        Ok((self.as_recorded(counts), engine))
    }

    /// Computes these shards on all threads, and gives `done` each one's value and core-seconds as it finishes.
    pub(crate) fn compute(
        &self,
        shards: &[u64],
        run: &Run,
        done: &(dyn Fn(u64, Counts, f64) -> Result<(), Error> + Sync),
    ) -> Result<(), Error> {
        shards.iter().try_for_each(|&shard| self.locate(shard).map(|_| ()))?;
        let run = &run.unforced();
        for (first, term) in self.numbered_terms() {
            let own: Vec<u64> = shards
                .iter()
                .filter_map(|shard| shard.checked_sub(first))
                .filter(|&shard| shard < term.shards)
                .collect();
            let engine = if let Cut::Search { .. } = term.cut { Engine::Search } else { Engine::Queens };
            let meter = Meter::new(run, engine, own.iter().map(|&shard| self.cost(first + shard)).sum());
            let timed = |shard: u64, threads: usize, work: &mut dyn FnMut() -> Result<Counts, Error>| {
                let (started, value) = (Instant::now(), work()?);
                done(first + shard, Sizes::Any.keep(value), started.elapsed().as_secs_f64() * threads as f64)
            };
            let on_all_threads = |work: CountShard| {
                run.share(
                    own.len() as u64,
                    || None,
                    |space, task| timed(own[task as usize], 1, &mut || work(own[task as usize], space)),
                )
                .map(|_| ())
            };
            let stopped = |_| queens::why_stopped(run);
            if let (Cut::Kernel(kernel), false) = (&term.cut, own.is_empty()) {
                queens::afford_workspaces(kernel.split(), run)?;
            }
            match &term.cut {
                _ if own.is_empty() => {}
                Cut::Kernel(kernel) if own.len() < run.threads() => {
                    own.iter().try_for_each(|&shard| {
                        timed(shard, run.threads(), &mut || {
                            Ok(vec![queens::count_shards(kernel, shard..shard + 1, &meter)?.into()])
                        })
                    })?;
                }
                Cut::Kernel(kernel) => on_all_threads(&|shard, space| {
                    Ok(vec![
                        kernel
                            .count(shard, ferz_queens::Part::WHOLE, space.get_or_insert_default(), &meter)
                            .map_err(stopped)?
                            .into(),
                    ])
                })?,
                Cut::Turned(board) => on_all_threads(&|shard, _| {
                    Ok(vec![queens::count_turned(board, term.symmetry, shard as usize, &meter)?.into()])
                })?,
                Cut::Search { graph, sizes, .. } => {
                    let search = search(graph, *sizes, run).ok_or_else(no_search)?;
                    let subtrees = search.subtrees(run)?;
                    let meter = Meter::new(
                        run,
                        search.engine(),
                        search.estimate().nodes * own.len() as f64 / term.shards as f64,
                    );
                    on_all_threads(&|shard, _| Ok(sizes.keep(subtrees.count(shard as usize, &meter)?)))?;
                }
                Cut::Whole => timed(0, run.threads(), &mut || Ok(self.count_whole(term.symmetry, run)?.0))?,
            }
        }
        Ok(())
    }

    /// The answer, from the value of every shard.
    pub(crate) fn total<'a>(&self, value: impl Fn(u64) -> &'a Counts, run: &Run) -> Result<Count, Error> {
        let (mut sum, mut engine) = (Counts::new(), None);
        for (first, term) in self.numbered_terms() {
            let mut counts = Counts::new();
            (first..first + term.shards)
                .flat_map(|shard| value(shard).iter().enumerate())
                .for_each(|(size, count)| counts::add_at(&mut counts, size, BigUint::clone(count)));
            let counts = term.finish(counts, run)?;
            if engine.is_none() {
                engine = Some(match &term.cut {
                    Cut::Kernel(_) => Engine::Queens,
                    Cut::Search { graph, sizes, .. } => search(graph, *sizes, run).ok_or_else(no_search)?.engine(),
                    _ => crate::plan_count(&self.problem, &run.unforced())?.engine,
                });
            }
            counts.into_iter().enumerate().for_each(|(size, count)| counts::add_at(&mut sum, size, count * term.alike));
        }
        count::finish(&self.problem, self.added, sum, engine.unwrap_or(Engine::Bounds))
    }
}
