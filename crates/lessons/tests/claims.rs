//! Every placement and claim of a lesson, checked by the solver and the checker.

use ferz_lessons::{Lesson, Step};
use ferz_model::{Board, Pieces, Placed, Placement, Problem, Request, Rule, UpTo};
use ferz_show::{Diagram, Language};
use ferz_solve::{Run, Settings};

fn run() -> Run {
    Run::new(Settings::default()).unwrap()
}

/// The lesson in English. Making the Russian one too shows that no message or argument is missing.
fn lesson(piece: &str, board: &str, rule: Option<Rule>) -> (Problem, Lesson) {
    let problem = ferz_lessons::subject(&Request {
        piece: piece.into(),
        board: board.to_owned().into(),
        rule,
        ..Request::default()
    })
    .unwrap();
    let [english, russian] = [Language::English, Language::Russian]
        .map(|language| ferz_lessons::lesson(&problem, language, &run()).unwrap());
    assert!(russian.steps.iter().all(|step| step.section.text.contains(|letter| ('а'..='я').contains(&letter))));
    (problem, english)
}

fn fact(step: &Step, name: &str) -> String {
    step.facts.iter().find(|fact| fact.0 == name).unwrap_or_else(|| panic!("{} has no {name}", step.id)).1.clone()
}

fn facts(lesson: &Lesson, id: &str, names: &[&str]) -> Vec<String> {
    let step = lesson.steps.iter().find(|step| step.id == id).unwrap_or_else(|| panic!("no step {id}"));
    names.iter().map(|name| fact(step, name)).collect()
}

fn pieces(diagram: &Diagram) -> Placement {
    let squares = Board::new(diagram.rows.into(), diagram.columns.into()).unwrap().squares();
    squares.filter(|&square| diagram[square].figure.is_some()).map(|square| Placed { square, kind: 0 }).collect()
}

fn count(problem: &Problem) -> String {
    ferz_solve::count(problem, &run()).unwrap().total.to_string()
}

#[test]
fn eight_queens() {
    let (_, lesson) = lesson("queens", "8", None);
    assert_eq!(facts(&lesson, "queens-choices", &["choices"]), ["4426165368"]);
    assert_eq!(facts(&lesson, "queens-rows", &["rows", "orders"]), ["16777216", "40320"]);
    assert_eq!(facts(&lesson, "queens-backtracking", &["positions", "steps"]), ["2057", "4022"]);
    let moves = ["queens-hand-opening", "queens-hand-shift", "queens-hand-on"]
        .map(|id| facts(&lesson, id, &["squares"]).concat());
    assert_eq!(moves, ["a8, c7, e6, g5", "b8, d7, f6, h5", "c4, a3, g2, e1"]);
    assert_eq!(facts(&lesson, "queens-classes", &["total", "turned", "fundamental"]), ["92", "24", "12"]);
}

#[test]
fn queens_of_many_sizes() {
    for n in (1..=12).chain([20]) {
        let (problem, lesson) = lesson("queens", &n.to_string(), None);
        for (step, diagram) in
            lesson.steps.iter().flat_map(|step| step.section.diagrams.iter().map(move |diagram| (step, diagram)))
        {
            let board = Board::new(diagram.rows.into(), diagram.columns.into()).unwrap();
            let is_solution = !step.id.starts_with("queens-hand") && !["queens-two", "queens-three"].contains(&step.id)
                || step.id == "queens-hand-done";
            let shown =
                Problem { board, pieces: if is_solution { problem.pieces } else { Pieces::Any }, ..problem.clone() };
            assert!(ferz_verify::check(&shown, &pieces(diagram)).unwrap().is_clean(), "{n}: {}", step.id);
            if ["queens-hand-dead-file", "queens-hand-stuck", "queens-two", "queens-three"].contains(&step.id) {
                let mut dead_end = shown.with_pieces(Pieces::Exactly(diagram.rows.into()));
                dead_end
                    .board
                    .marks
                    .extend(pieces(diagram).iter().map(|placed| (placed.square, ferz_model::Mark::Given(0))));
                assert_eq!(count(&dead_end), "0", "{n}: {}", step.id);
            }
        }
        for step in lesson.steps.iter().filter(|step| step.id.starts_with("queens-classes")) {
            let counts = [UpTo::Nothing, UpTo::Rotation, UpTo::Symmetry]
                .map(|up_to| count(&Problem { up_to, ..problem.clone() }));
            assert_eq!(["total", "turned", "fundamental"].map(|name| fact(step, name)), counts);
        }
        assert_eq!(lesson.steps.iter().any(|step| step.id == "queens-hand-none"), n == 2 || n == 3);
    }
}

#[test]
fn knights() {
    let (_, eight) = lesson("knights", "8", None);
    assert_eq!(facts(&eight, "optimum-block", &["rows", "columns", "holds"]), ["2", "4", "4"]);
    assert_eq!(facts(&eight, "optimum-pigeonhole", &["blocks", "more"]), ["8", "33"]);
    assert_eq!(facts(&eight, "optimum-count-all", &["total"]), ["2"]);
    assert_eq!(facts(&lesson("knights", "9", None).1, "optimum-colours", &["count", "smaller"]), ["41", "40"]);
}

#[test]
fn other_pieces() {
    for piece in ["king", "knight", "bishop", "rook", "pawn", "zebra", "amazon"] {
        for (board, rule) in
            [("2", None), ("4x6", None), ("6", None), (".#..\n....\n..*.\n", None), ("5", Some(Rule::Dominating))]
        {
            let (problem, lesson) = lesson(piece, board, rule);
            let problem = problem.with_pieces(if rule.is_some() { Pieces::Min } else { Pieces::Max });
            let best = ferz_solve::count(&problem, &run()).unwrap();
            for step in &lesson.steps {
                let number = |name| fact(step, name).parse::<u64>().unwrap();
                match step.id {
                    "optimum-question" => continue,
                    "proof" | "optimum-placement" => assert_eq!(Some(number("count")), best.pieces),
                    "optimum-pigeonhole" => assert_eq!(Some(number("blocks") * number("holds")), best.pieces),
                    "optimum-count" | "optimum-count-all" => assert_eq!(fact(step, "total"), best.total.to_string()),
                    "optimum-block" | "optimum-block-searched" => {
                        let block = Problem::new(
                            problem.kinds[0].clone(),
                            Board::new(number("rows"), number("columns")).unwrap(),
                            Pieces::Exactly(number("holds") + 1),
                        );
                        assert_eq!(count(&block), "0");
                    }
                    _ => {}
                }
                for placement in step.section.diagrams.iter().map(pieces).filter(|placement| !placement.is_empty()) {
                    assert!(
                        ferz_verify::check(&problem.with_pieces(Pieces::Exactly(number("count"))), &placement)
                            .unwrap()
                            .is_clean(),
                        "{piece} {board}: {}",
                        step.id
                    );
                }
            }
        }
    }
}
