//! Answers as JSON, for `--json` and the page. Programs depend on these fields.

use ferz_draughts::{Capture, Method, Position};
use ferz_model::{Placed, Placement, Problem, ProblemRecord};
use ferz_show::{Language, Section, picture, sentences};
use ferz_solve::{Count, Engine, Optimum};
use ferz_verify::Report;
use serde_json::{Value, json};

/// Adds the fields of the object `more`.
pub(crate) fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}

fn with_question(object: Value, problem: &Problem, engine: &str) -> Value {
    merged(object, json!({ "question": ProblemRecord::from(problem), "engine": engine }))
}

/// `placement`, and for an army `kinds`, which names the piece on each of those squares.
fn pieces(problem: &Problem, placement: Option<&[Placed]>) -> Value {
    let mut object =
        json!({ "placement": placement.map(|pieces| pieces.iter().map(|placed| placed.square).collect::<Vec<_>>()) });
    if let Some(placement) = placement.filter(|_| problem.kinds.len() > 1) {
        object["kinds"] = placement.iter().map(|placed| problem.kinds[placed.kind].piece.name.as_str()).collect();
    }
    object
}

pub(crate) fn count(problem: &Problem, count: &Count) -> Value {
    let mut object = json!({ "answer": count.total.to_string(), "pieces": count.pieces });
    if let Some(each) = &count.each {
        object["each"] = each.iter().map(ToString::to_string).collect();
    }
    with_question(object, problem, count.engine.word())
}

/// `answer` is the number of pieces, or null if there is no placement.
pub(crate) fn placement(problem: &Problem, placement: Option<&[Placed]>, engine: Engine) -> Value {
    let answer = json!({ "answer": placement.map(|pieces| pieces.len().to_string()) });
    with_question(merged(answer, pieces(problem, placement)), problem, engine.word())
}

pub(crate) fn uniqueness(problem: &Problem, placements: &[Placement], engine: Engine) -> Value {
    let other = placements.get(1).map(|other| pieces(problem, Some(other)));
    merged(
        placement(problem, placements.first().map(Vec::as_slice), engine),
        json!({ "unique": placements.len() == 1, "other": other }),
    )
}

pub(crate) fn optimum(problem: &Problem, optimum: &Optimum) -> Value {
    let object = placement(problem, optimum.placement.as_deref(), optimum.engine);
    if optimum.placement.is_none() {
        object
    } else {
        merged(object, json!({ "basis": optimum.proof.basis(), "proof": optimum.proof }))
    }
}

pub(crate) fn check(problem: &Problem, report: &Report, language: Language) -> Value {
    let faults = sentences::faults(problem, report, language);
    let object = json!({ "valid": report.is_clean(), "attacks": report.attacks, "undominated": report.undominated, "faults": faults });
    with_question(merged(object, pieces(problem, Some(&problem.given()))), problem, "check")
}

pub(crate) fn position(position: &Position) -> Value {
    let pieces: Vec<Value> =
        position.men().map(|(square, man)| merged(json!({ "square": square }), json!(man))).collect();
    json!({ "rows": position.rows, "columns": position.columns, "rules": position.rules, "side": position.side, "pieces": pieces })
}

pub(crate) fn capture(position: &Position, capture: &Capture) -> Value {
    json!({
        "answer": capture.removed.len().to_string(),
        "removed": capture.removed,
        "path": capture.path,
        "move": position.written_move(&capture.path),
        "question": self::position(position),
        "engine": if capture.method == Method::Sweep { "sweep" } else { "search" },
    })
}

/// The answers for a file's first games: one object if it has one position, and else a list of `results`.
pub(crate) fn captures(reading: &ferz_draughts::Reading, captures: &[Capture]) -> Value {
    if let ([game], [only]) = (&reading.games[..], captures) {
        return capture(&game.position, only);
    }
    let answers = reading.games.iter().zip(captures);
    let results: Vec<Value> =
        answers.map(|(game, answer)| merged(capture(&game.position, answer), json!({ "game": game.number }))).collect();
    json!({ "results": results })
}

pub(crate) fn sections(sections: &[Section]) -> Value {
    let pictures = |section: &Section| section.diagrams.iter().map(picture::board).collect::<Vec<_>>();
    sections
        .iter()
        .map(|section| json!({ "heading": section.heading, "text": section.text, "pictures": pictures(section) }))
        .collect()
}
