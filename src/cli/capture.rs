//! `ferz capture`.

use std::io::IsTerminal;
use std::path::Path;

use ferz_draughts::{Capture, Game, MAX_FILE_BYTES, Method, Position, Reading, Request};
use ferz_model::{InputError, refuse};
use ferz_solve::Engine;

use super::args::CaptureArgs;
use super::pictures::{Canvas, MAX_SHEET_SQUARES};
use super::{Console, Failure, Outcome, input};
use crate::{checked, json};

pub(super) fn capture(args: &CaptureArgs, console: &mut Console) -> Outcome {
    let method = match console.options.engine {
        None => None,
        Some(Engine::Sweep) => Some(Method::Sweep),
        Some(Engine::Search) => Some(Method::Search),
        Some(other) => refuse!("`capture` has the engines search and sweep, and not {other}"),
    };
    let reading = read(args, console)?;
    let canvas = canvas(args, &reading.games)?;
    introduce(&reading, console);

    let run = console.start()?;
    let mut captures = Vec::new();
    let outcome = reading.games.iter().try_for_each(|game| {
        let capture = checked::capture(&game.position, method, &run)?;
        if !console.options.json {
            print(&game.position, &capture, args, console)?;
        }
        captures.push(capture);
        Ok::<(), Failure>(())
    });
    // The games that were answered before a limit are printed all the same.
    match &outcome {
        Ok(()) if console.options.json => console.json(json::captures(&reading, &captures))?,
        Err(Failure::Solver(limit)) if console.options.json && reading.games.len() > 1 => {
            let finished = json::captures(&reading, &captures)["results"].take();
            let unfinished = reading.games.len() - captures.len();
            console.json(
                serde_json::json!({ "stopped": limit.to_string(), "unfinished": unfinished, "finished": finished }),
            )?;
        }
        _ => {}
    }
    outcome?;
    let answers = reading.games.iter().zip(&captures);
    canvas.draw(console, || answers.map(|(game, capture)| ferz_show::capture::diagram(&game.position, capture)))?;
    Ok(true)
}

fn read(args: &CaptureArgs, console: &Console) -> Result<Reading, InputError> {
    let name = args.position.as_deref().unwrap_or("-");
    if name == "-" && std::io::stdin().is_terminal() {
        console.note("Type the rows of W, B and dots, or a PDN FEN, and end with Ctrl-D.");
    }
    let is_inline = !Path::new(name).exists() && ferz_draughts::is_inline_position(name);
    let position = if is_inline { name.to_owned().into() } else { input::file(name, MAX_FILE_BYTES)? };
    Request { position, rules: args.rules, side: args.side, size: args.size, skip_lines: args.skip_lines }.games()
}

fn canvas(args: &CaptureArgs, games: &[Game]) -> Result<Canvas, InputError> {
    let squares: u64 = games.iter().map(|game| u64::from(game.position.rows * game.position.columns)).sum();
    if args.picture.path().is_some() && squares > MAX_SHEET_SQUARES {
        refuse!("--picture draws at most {MAX_SHEET_SQUARES} squares on one sheet");
    }
    Canvas::new(args.picture.path())
}

/// Says how the file was understood. Only a doubtful reading is mentioned off a terminal.
fn introduce(reading: &Reading, console: &mut Console) {
    console.tell(&reading.notes);
    if std::io::stderr().is_terminal() {
        let Position { rows, columns, rules, side, .. } = reading.games[0].position;
        let count = reading.games.len();
        let which = if count > 1 { format!("{count} positions; the first: ") } else { String::new() };
        console.note(&format!("{which}{rows}×{columns} board; {rules} rules; {side} captures"));
    }
}

fn print(position: &Position, capture: &Capture, args: &CaptureArgs, console: &mut Console) -> std::io::Result<()> {
    console.line(capture.removed.len())?;
    if args.show {
        let section = ferz_show::capture::describe(position, capture, console.language);
        console.print(&console.style.sections(&[section]))?;
    }
    console.flush()
}
