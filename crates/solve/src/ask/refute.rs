//! Has CaDiCaL prove that an optimum cannot be beaten, and writes the proof down as LRAT.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use cadical_sys::{CaDiCal, ProofTracer};
use ferz_model::{Goal, Problem, Symmetry};
use rustc_hash::FxHashMap;

use crate::engines::sat::Formula;
use crate::graph::Graph;
use crate::grid::Grid;
use crate::{Error, Run};

/// CaDiCaL numbers clauses as they come, derived ones among the original. LRAT wants the original ones first, so
/// steps are kept as numbers, with derived clauses negative, and written at the end.
#[derive(Default)]
struct Log {
    numbers: FxHashMap<i64, i64>,
    originals: i64,
    steps: Vec<(Vec<i32>, Vec<i64>)>,
    /// Roughly the size of all the steps as text.
    bytes: usize,
    is_unusable: bool,
}

struct Tracer(Rc<RefCell<Log>>);

impl ProofTracer for Tracer {
    fn add_original_clause(&mut self, id: i64, _redundant: bool, _clause: &[i32], restored: bool) {
        let log = &mut *self.0.borrow_mut();
        if !restored {
            log.originals += 1;
            log.numbers.insert(id, log.originals);
        }
    }

    fn add_derived_clause(&mut self, id: i64, _redundant: bool, witness: i32, clause: &[i32], antecedents: &[i64]) {
        let log = &mut *self.0.borrow_mut();
        let hints: Vec<i64> = antecedents.iter().filter_map(|id| log.numbers.get(id).copied()).collect();
        log.is_unusable |= witness != 0 || hints.len() != antecedents.len();
        log.bytes += 12 + 4 * clause.len() + 6 * hints.len();
        log.steps.push((clause.to_vec(), hints));
        log.numbers.insert(id, -(log.steps.len() as i64));
    }

    fn delete_clause(&mut self, _: i64, _: bool, _: &[i32]) {}
    fn weaken_minus(&mut self, _: i64, _: &[i32]) {}
    fn strengthen(&mut self, _: i64) {}
    fn finalize_clause(&mut self, _: i64, _: &[i32]) {}
    fn add_assumption(&mut self, _: i32) {}
    fn add_constraint(&mut self, _: &[i32]) {}
    fn reset_assumptions(&mut self) {}
    fn add_assumption_clause(&mut self, _: i64, _: &[i32], _: &[i64]) {}
    fn conclude_sat(&mut self, _: i32, _: &[i32]) {}
    fn conclude_unsat(&mut self, _: i32, _: &[i64]) {}
    fn conclude_unknown(&mut self, _: &[i32]) {}
}

impl Log {
    /// The steps that the empty clause depends on, one to a line.
    fn lines(&self) -> Option<Vec<String>> {
        let last = self.steps.iter().position(|step| step.0.is_empty()).filter(|_| !self.is_unusable)?;
        let mut is_needed = vec![false; last + 1];
        is_needed[last] = true;
        for step in (0..=last).rev() {
            if is_needed[step] {
                self.steps[step]
                    .1
                    .iter()
                    .filter(|&&hint| hint < 0)
                    .for_each(|&hint| is_needed[(-hint - 1) as usize] = true);
            }
        }
        let (mut numbers, mut lines) = (vec![0; last + 1], Vec::new());
        for (step, (clause, hints)) in self.steps[..=last].iter().enumerate().filter(|(step, _)| is_needed[*step]) {
            numbers[step] = self.originals + 1 + lines.len() as i64;
            let hints = hints.iter().map(|&hint| if hint < 0 { numbers[(-hint - 1) as usize] } else { hint });
            let mut line = numbers[step].to_string();
            clause
                .iter()
                .map(|&literal| literal.into())
                .chain([0])
                .chain(hints)
                .chain([0])
                .for_each(|number| _ = write!(line, " {number}"));
            lines.push(line);
        }
        Some(lines)
    }
}

/// The lines of an LRAT proof that no placement beats `answer`, or `None` once the solver's steps pass `max_bytes`.
pub fn refute(
    problem: &Problem,
    goal: Goal,
    answer: u64,
    max_bytes: u64,
    run: &Run,
) -> Result<Option<Vec<String>>, Error> {
    let fault = |what: &str| Error::Internal(format!("while refuting, {what}"));
    let graph = Graph::new(&Grid::new(problem, run)?, Symmetry::IDENTITY, &[], run)?
        .ok_or_else(|| fault("the problem had no placement"))?;
    let added = answer as usize - problem.given().len();
    let window = match goal {
        Goal::Max => (added + 1, usize::MAX),
        Goal::Min => (0, added.checked_sub(1).ok_or_else(|| fault("there was nothing to refute"))?),
    };
    let (log, mut solver) = (Rc::new(RefCell::new(Log::default())), CaDiCal::new());
    // The format allows only steps by unit propagation, so the solver may not introduce variables.
    solver.set("factor", 0);
    solver.connect_proof_tracer1(Tracer(Rc::clone(&log)), true, false);
    let (watched, max_bytes) = (Rc::clone(&log), max_bytes.min(run.memory_limit() / 8) as usize);
    match Formula::new(&graph, window, run)?.solve(solver, graph.len(), run, move || watched.borrow().bytes > max_bytes)
    {
        Ok(Some(_)) => Err(fault("the SAT solver found a better placement")),
        Ok(None) | Err(Error::Cancelled) if log.borrow().bytes > max_bytes => Ok(None),
        Ok(None) => {
            log.borrow().lines().map(Some).ok_or_else(|| fault("the SAT solver's proof could not be written as LRAT"))
        }
        Err(error) => Err(error),
    }
}
