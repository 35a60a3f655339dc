//! Times each engine on a question that suits it, beside another that takes it, on one thread. Both must agree.
//!
//! `cargo bench --bench engines`, or `cargo bench --bench engines -- sweep` for one engine.

use std::time::Instant;

use ferz::{Control, Engine, Error, Pieces, Question};

/// How a question is asked. The answer comes as text, to be compared.
type Ask = fn(&Question, &Control) -> Result<String, Error>;

struct Case {
    title: &'static str,
    question: Question,
    ask: Ask,
    engine: Engine,
    rival: Engine,
}

fn count(question: &Question, control: &Control) -> Result<String, Error> {
    Ok(question.count(control)?.total.to_string())
}

fn min(question: &Question, control: &Control) -> Result<String, Error> {
    Ok(format!("{:?}", question.min(control)?.map(|fewest| fewest.answer())))
}

fn exists(question: &Question, control: &Control) -> Result<String, Error> {
    Ok(question.find(0, control)?.is_some().to_string())
}

fn cases() -> Vec<Case> {
    let case = |title, question, ask: Ask, engine, rival| Case { title, question, ask, engine, rival };
    let so_many = |piece, board, pieces| Question::new(piece, board).pieces(Pieces::Exactly(pieces));
    let any = |piece, board| Question::new(piece, board).pieces(Pieces::Any);
    vec![
        case("count queens 15", Question::new("queens", "15"), count, Engine::Queens, Engine::Rows),
        case("count amazons 15", Question::new("amazons", "15"), count, Engine::Rows, Engine::Backtrack),
        case("count queens 12 --pieces 5", so_many("queens", "12", 5), count, Engine::Search, Engine::Backtrack),
        case("count kings 7 --pieces any", any("kings", "7"), count, Engine::Sweep, Engine::Search),
        case("count bishops 14 --pieces any", any("bishops", "14"), count, Engine::Rooks, Engine::Sweep),
        case("count knights 12", Question::new("knights", "12"), count, Engine::Matching, Engine::Sweep),
        case("min knights 11", Question::new("knights", "11"), min, Engine::Lp, Engine::Search),
        case("find kings 16 --quota 4", Question::new("kings", "16").quota(4), exists, Engine::Sat, Engine::Backtrack),
    ]
}

fn timed(case: &Case, engine: Engine) -> Result<(String, f64), Error> {
    let started = Instant::now();
    let answer = (case.ask)(&case.question, &Control::new().threads(1).engine(engine))?;
    Ok((answer, started.elapsed().as_secs_f64()))
}

fn main() -> Result<(), Error> {
    let only: Option<Engine> = std::env::args().find_map(|argument| argument.parse().ok());
    for case in cases().iter().filter(|case| only.is_none_or(|engine| engine == case.engine)) {
        let Case { title, engine, rival, .. } = case;
        let (answer, seconds) = timed(case, *engine)?;
        let (rivals_answer, rivals_seconds) = timed(case, *rival)?;
        assert_eq!(answer, rivals_answer, "{engine} and {rival} disagree on `{title}`");
        println!("{title:36} {:9} {seconds:7.3} s, {:7.1}× {rival}", engine.word(), rivals_seconds / seconds);
    }
    Ok(())
}
