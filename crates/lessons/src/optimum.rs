//! The lesson on the most or the fewest pieces: a placement, an argument that none is better, and how many there are.

use std::ops::ControlFlow;
use std::time::Duration;

use ferz_model::{Board, Goal, Mark, Pieces, Placed, Placement, Problem, Rule, Wrap};
use ferz_show::{Diagram, Language, pieces, say, sentences};
use ferz_solve::{Error, Run};

use crate::lesson::{Lesson, facts};

/// A reader can check a block of this many squares by hand.
const MAX_BLOCK: u32 = 16;
const MAX_SHOWN: usize = 4;
/// Counting the best placements is a postscript, not worth a long wait.
const COUNTING_TIME: Duration = Duration::from_secs(2);

pub(crate) fn lesson(problem: &Problem, goal: Goal, language: Language, run: &Run) -> Result<Lesson, Error> {
    let problem = &problem.with_pieces(if goal == Goal::Max { Pieces::Max } else { Pieces::Min });
    let mut lesson = introduction(problem, goal, language)?;
    let optimum = ferz_checked::optimum(problem, goal, run)?;
    if let Some(limit) = optimum.stopped {
        return Err(limit);
    }
    let Some(placement) = optimum.placement else {
        lesson.tell("no-placement", facts!(rule = problem.rule), Diagram::with_attacks(problem, &problem.given()));
        return Ok(lesson);
    };
    let answer = placement.len();
    lesson.begin("optimum-placement-heading");
    let is_shown_by_colours = goal == Goal::Max && colours(&mut lesson, problem)? == Some(answer);
    if !is_shown_by_colours {
        let board = if problem.rule.is_dominating() {
            Diagram::with_attacks(problem, &placement)
        } else {
            Diagram::new(problem, &placement)
        };
        lesson.tell("optimum-placement", facts!(count = answer), board);
    }
    lesson.begin("optimum-bound-heading");
    if goal == Goal::Max {
        blocks(&mut lesson, problem, answer, run)?;
    }
    lesson.push(
        "proof",
        facts!(count = answer, basis = optimum.proof.basis()),
        sentences::proof(problem, goal, optimum.bound, &[], &optimum.proof, language),
    );
    match arrangements(&mut lesson, problem, answer, &run.within(COUNTING_TIME)) {
        Err(Error::TimeLimit | Error::MemoryLimit(_)) => run.check()?,
        outcome => outcome?,
    }
    Ok(lesson)
}

/// The title, the question and the moves of the piece.
fn introduction(problem: &Problem, goal: Goal, language: Language) -> Result<Lesson, Error> {
    let title = say!(
        language,
        "optimum-title",
        goal = goal.word(),
        pieces = pieces::name(&problem.kinds[0].piece, language, 2),
        rows = problem.board.rows,
        columns = problem.board.columns
    );
    let mut lesson = Lesson::new(title, language);
    lesson.begin("optimum-question-heading");
    let moves = pieces::describe(&problem.kinds[0], language)?.diagrams;
    lesson.tell("optimum-question", facts!(goal = goal, setting = sentences::setting(problem, language)), moves);
    Ok(lesson)
}

/// If every move changes colour, fills the larger colour and returns its size.
fn colours(lesson: &mut Lesson, problem: &Problem) -> Result<Option<usize>, Error> {
    let board = &problem.board;
    let changes_colour =
        problem.kinds[0].piece.moves().iter().all(|m| m.range == Some(1) && (m.step.0 + m.step.1) % 2 != 0);
    if !changes_colour
        || board.wrap != Wrap::Flat
        || problem.rule != Rule::Independent
        || board.marks.values().any(|mark| matches!(mark, Mark::Given(_)))
    {
        return Ok(None);
    }
    let pieces =
        board.squares().filter(|&square| board.mark(square).is_none()).map(|square| Placed { square, kind: 0 });
    let (even, odd): (Placement, Placement) =
        pieces.partition(|placed| (placed.square.row + placed.square.column) % 2 == 0);
    let (larger, smaller) = if even.len() >= odd.len() { (even, odd) } else { (odd, even) };
    ferz_checked::require_valid(problem, &larger)?;
    let id = if larger.len() == smaller.len() { "optimum-colours-equal" } else { "optimum-colours" };
    lesson.tell(id, facts!(count = larger.len(), smaller = smaller.len()), Diagram::new(problem, &larger));
    Ok(Some(larger.len()))
}

/// Looks for the smallest block that tiles the board and gives the bound by the pigeonhole principle.
fn blocks(lesson: &mut Lesson, problem: &Problem, answer: usize, run: &Run) -> Result<(), Error> {
    let board = &problem.board;
    if !board.marks.is_empty()
        || board.wrap != Wrap::Flat
        || problem.rule != Rule::Independent
        || problem.kinds[0].piece.is_rider()
    {
        return Ok(());
    }
    for (rows, columns) in block_shapes(board) {
        let block = Problem { board: Board::new(rows.into(), columns.into())?, ..problem.clone() };
        let within = ferz_checked::optimum(&block, Goal::Max, run)?;
        let count = (board.area() / block.board.area()) as usize;
        if let Some(limit) = within.stopped {
            return Err(limit);
        }
        if within.bound as usize * count != answer {
            continue;
        }
        let is_partition = within.proof.basis() == "partition";
        let proof = if is_partition { Diagram::of_proof(&block, &[], &within.proof) } else { None };
        let id = if proof.is_some() { "optimum-block" } else { "optimum-block-searched" };
        lesson.tell(id, facts!(rows = rows, columns = columns, holds = within.bound), proof);
        lesson.tell(
            "optimum-pigeonhole",
            facts!(blocks = count, holds = within.bound, count = answer, more = answer + 1),
            [tiling(board, rows, columns)],
        );
        break;
    }
    Ok(())
}

/// The rows and columns of each small block that tiles the board, the smallest first.
fn block_shapes(board: &Board) -> Vec<(u32, u32)> {
    let divisors = |side: u32| (1..=side).filter(move |part| side.is_multiple_of(*part));
    let mut shapes = Vec::new();
    for rows in divisors(board.rows) {
        for columns in divisors(board.columns) {
            let area = rows * columns;
            if (2..=MAX_BLOCK).contains(&area) && u64::from(area) < board.area() {
                shapes.push((rows, columns));
            }
        }
    }
    shapes.sort_by_key(|(rows, columns)| rows * columns);
    shapes
}

/// The board, cut into blocks of so many rows and columns.
fn tiling(board: &Board, rows: u32, columns: u32) -> Diagram {
    let blocks_across = board.columns / columns;
    let mut tiling = Diagram::blank(board.rows, board.columns);
    for square in board.squares() {
        tiling[square].group = Some(square.row / rows * blocks_across + square.column / columns);
    }
    tiling
}

/// Counts the best placements, and shows the first few.
fn arrangements(lesson: &mut Lesson, problem: &Problem, answer: usize, run: &Run) -> Result<(), Error> {
    let total = ferz_solve::count(problem, run)?.total;
    let mut boards = Vec::new();
    let listed = ferz_checked::list(problem, run, |placement| {
        boards.extend(Diagram::new(problem, &placement));
        if boards.len() == MAX_SHOWN { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    lesson.begin("optimum-count-heading");
    let id = if total == boards.len().into() { "optimum-count-all" } else { "optimum-count" };
    lesson.tell(id, facts!(total = total, count = answer, shown = boards.len()), boards);
    listed
}
