//! What each route answers. A board is always text or a size, and never a path.

use std::cell::RefCell;
use std::ops::ControlFlow;

use ferz_draughts::{Capture, Game, Method};
use ferz_model::{Goal, Mark, Message, Problem, Request, Square, Wording, catalogue, file_name, refuse};
use ferz_show::{Diagram, Language, Section, picture, pieces, say, sentences};
use ferz_solve::{Engine, Error, Run};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::checked;
use crate::json::{self, merged};

const MAX_SIDE: u32 = 64;
const MAX_PAGE: usize = 100;

/// The body of a request. Each route reads the fields that it needs.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Ask {
    question: Request,
    draughts: ferz_draughts::Request,
    pub lang: Option<Language>,
    pub seconds: Option<f64>,
    seed: u64,
    unique: bool,
    offset: usize,
    limit: Option<usize>,
    /// How the question was read.
    #[serde(skip)]
    notes: RefCell<Vec<Message>>,
}

type Answer = Result<Value, Error>;

pub(super) fn named(route: &str) -> Option<fn(&Ask, &Run) -> Answer> {
    Some(match route {
        "count" => count,
        "list" => list,
        "find" => find,
        "max" => |ask, run| optimum(Goal::Max, ask, run),
        "min" => |ask, run| optimum(Goal::Min, ask, run),
        "check" => check,
        "draw" => draw,
        "explain" => explain,
        "position" => position,
        "capture" => capture,
        "words" => words,
        _ => return None,
    })
}

impl Ask {
    /// Every reply carries the notes.
    pub fn answer(&self, route: fn(&Ask, &Run) -> Answer, run: &Run) -> Answer {
        let reply = route(self, run)?;
        Ok(merged(reply, json!({ "notes": Wording::LIBRARY.all(&self.notes.take()) })))
    }

    fn language(&self) -> Language {
        self.lang.unwrap_or_default()
    }
}

/// Reads the question, and keeps its notes for the reply.
fn problem(ask: &Ask, request: &Request) -> Result<Problem, Error> {
    let problems = request.problems()?;
    let problem = problems.only()?.clone();
    ask.notes.replace(problems.notes);
    if problem.board.rows.max(problem.board.columns) > MAX_SIDE {
        refuse!("the page takes boards up to {MAX_SIDE}×{MAX_SIDE}; the command line takes larger ones");
    }
    Ok(problem)
}

fn with_picture(answer: Value, diagram: Option<Diagram>) -> Value {
    merged(answer, json!({ "picture": diagram.as_ref().map(picture::board) }))
}

fn count(ask: &Ask, run: &Run) -> Answer {
    let problem = problem(ask, &ask.question)?;
    Ok(json::count(&problem, &ferz_solve::count(&problem, run)?))
}

fn list(ask: &Ask, run: &Run) -> Answer {
    let (problem, limit) = (problem(ask, &ask.question)?, ask.limit.unwrap_or(1).min(MAX_PAGE));
    let (mut skipped, mut page, mut has_more) = (0, Vec::new(), false);
    checked::list(&problem, run, |placement| {
        has_more = skipped == ask.offset && page.len() == limit;
        if skipped < ask.offset {
            skipped += 1;
        } else if !has_more {
            page.push(with_picture(
                json::placement(&problem, Some(&placement), Engine::Backtrack),
                Diagram::new(&problem, &placement),
            ));
        }
        if has_more { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(json!({ "results": page, "more": has_more }))
}

fn find(ask: &Ask, run: &Run) -> Answer {
    let (problem, language) = (problem(ask, &ask.question)?, ask.language());
    if !ask.unique {
        let found = checked::find(&problem, ask.seed, run)?;
        return Ok(json::placement(&problem, found.placement.as_deref(), found.engine));
    }
    let (placements, engine) = checked::find_two(&problem, ask.seed, run)?;
    let verdict = match &placements[..] {
        [] => None,
        [only] => Some(Section {
            heading: None,
            text: say!(language, "unique"),
            diagrams: Diagram::new(&problem, only).into_iter().collect(),
        }),
        [first, second, ..] => Some(sentences::not_unique(&problem, [first, second], language)),
    };
    Ok(merged(json::uniqueness(&problem, &placements, engine), json!({ "steps": json::sections(verdict.as_slice()) })))
}

fn optimum(goal: Goal, ask: &Ask, run: &Run) -> Answer {
    let problem = problem(ask, &ask.question.aiming_at(goal)?)?;
    let optimum = checked::optimum(&problem, goal, run)?;
    optimum.stopped.clone().map_or(Ok(()), Err)?;
    let (reason, diagram) = match &optimum.placement {
        Some(placement) => (
            sentences::proof(&problem, goal, optimum.bound, placement, &optimum.proof, ask.language()).text,
            Diagram::of_optimum(&problem, placement, &optimum.proof),
        ),
        None => (say!(ask.language(), "no-placement", rule = problem.rule.word()), None),
    };
    Ok(with_picture(merged(json::optimum(&problem, &optimum), json!({ "reason": reason })), diagram))
}

fn check(ask: &Ask, _: &Run) -> Answer {
    let problem = problem(ask, &ask.question.for_checking()?)?;
    Ok(json::check(&problem, &ferz_verify::check(&problem, &problem.given())?, ask.language()))
}

/// What the page shows of a board that is still being edited: the attacked squares, the clashes and the dead lines.
fn draw(ask: &Ask, _: &Run) -> Answer {
    let problem = problem(ask, &Request { is_draft: true, ..ask.question.clone() })?;
    let (board, given) = (&problem.board, problem.given());
    let report = ferz_verify::check(&problem, &given)?;
    let attacked: Vec<Square> = board
        .squares()
        .zip(ferz_verify::attacked_squares(&problem, &given))
        .filter(|pair| pair.1)
        .map(|pair| pair.0)
        .collect();

    let one_to_a_line = problem.only_piece().is_some_and(ferz_model::Piece::sweeps_rows_and_columns)
        && problem.rule.is_independent()
        && !board.has_walls();
    let needs_piece = |lines: u32| {
        problem.quota.is_some_and(|quota| quota > 0) || one_to_a_line && problem.pieces.number() == Some(lines.into())
    };
    let is_lost = |square: &Square| match board.mark(*square) {
        Some(mark) => !matches!(mark, Mark::Given(_)),
        None => problem.rule.is_independent() && attacked.binary_search(square).is_ok(),
    };
    let rows = (0..board.rows).filter(|_| needs_piece(board.rows)).map(|row| {
        ((board.rows - row).to_string(), board.squares().filter(|square| square.row == row).collect::<Vec<_>>())
    });
    let columns = (0..board.columns)
        .filter(|_| needs_piece(board.columns))
        .map(|column| (file_name(column), board.squares().filter(|square| square.column == column).collect()));
    let (dead, dead_squares): (Vec<String>, Vec<Vec<Square>>) =
        rows.chain(columns).filter(|line| line.1.iter().all(is_lost)).unzip();

    let diagram = Diagram::with_attacks(&problem, &given)
        .map(|diagram| Diagram { links: report.attacks.clone(), ..diagram }.singling_out(dead_squares.concat()));
    let extra = json!({ "attacked": attacked, "dead": dead });
    Ok(with_picture(merged(json::check(&problem, &report, ask.language()), extra), diagram))
}

fn explain(ask: &Ask, run: &Run) -> Answer {
    ask.notes.replace(ask.question.problems()?.notes);
    let lesson = ferz_lessons::lesson(&ferz_lessons::subject(&ask.question)?, ask.language(), run)?;
    Ok(json!({ "title": lesson.title, "steps": json::sections(&lesson.sections()) }))
}

/// Reads the position, and keeps its notes for the reply.
fn draughts_position(ask: &Ask) -> Result<ferz_draughts::Position, Error> {
    let (Game { position, .. }, notes) = ask.draughts.only_game()?;
    ask.notes.replace(notes);
    Ok(position)
}

fn position(ask: &Ask, _: &Run) -> Answer {
    let position = draughts_position(ask)?;
    let untouched = Capture { removed: Vec::new(), path: Vec::new(), method: Method::Search };
    Ok(with_picture(
        json!({ "question": json::position(&position) }),
        Some(ferz_show::capture::diagram(&position, &untouched)),
    ))
}

fn capture(ask: &Ask, run: &Run) -> Answer {
    /// Each frame is a whole picture, so a very long move is shown as one diagram.
    const MAX_FRAMES: usize = 40;
    let position = draughts_position(ask)?;
    let capture = checked::capture(&position, None, run)?;
    let Section { text, diagrams, .. } = ferz_show::capture::describe(&position, &capture, ask.language());
    let frames =
        if capture.path.len() < MAX_FRAMES { ferz_show::capture::frames(&position, &capture) } else { Vec::new() };
    let frames: Vec<String> = frames.iter().map(picture::board).collect();
    Ok(with_picture(
        merged(json::capture(&position, &capture), json!({ "reason": text, "frames": frames })),
        diagrams.into_iter().next(),
    ))
}

/// The page's own words, and the names of the pieces.
fn words(ask: &Ask, _: &Run) -> Answer {
    let language = ask.language();
    let words: Map<String, Value> = language
        .message_ids()
        .filter_map(|id| Some((id.strip_prefix("page-")?.to_owned(), say!(language, id).into())))
        .collect();
    let names: Map<String, Value> = catalogue::ENTRIES
        .iter()
        .filter(|entry| !entry.piece().is_star()) // The page paints regions for any piece.
        .map(|entry| (entry.name().to_owned(), pieces::name(&entry.piece(), language, 0).into()))
        .collect();
    Ok(json!({ "lang": language, "words": words, "pieces": names }))
}
