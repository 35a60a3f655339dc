//! `ferz capture`.

use std::io::IsTerminal;
use std::path::Path;

use ferz_draughts::{MAX_FILE_BYTES, Method, Request};
use ferz_model::refuse;
use ferz_solve::Engine;

use super::args::CaptureArgs;
use super::pictures::Canvas;
use super::{Console, Outcome, input};
use crate::{checked, json};

pub(super) fn capture(args: &CaptureArgs, console: &mut Console) -> Outcome {
    let method = match console.options.engine {
        None => None,
        Some(Engine::Sweep) => Some(Method::Sweep),
        Some(Engine::Search) => Some(Method::Search),
        Some(other) => refuse!("`capture` has the engines search and sweep, and not {other}"),
    };
    let name = args.position.as_deref().unwrap_or("-");
    if name == "-" && std::io::stdin().is_terminal() {
        console.note("Type the rows of W, B and dots, or a PDN FEN, and end with Ctrl-D.");
    }
    let is_inline = !Path::new(name).exists() && ferz_draughts::is_fen(name);
    let position = if is_inline { name.to_owned().into() } else { input::file(name, MAX_FILE_BYTES)? };
    let position =
        Request { position, rules: args.rules, side: args.side, size: args.size, skip_lines: args.skip_lines }
            .position()?;
    if std::io::stderr().is_terminal() {
        console.note(&format!(
            "{}×{} board; {} rules; {} captures",
            position.rows, position.columns, position.rules, position.side
        ));
    }
    let canvas = Canvas::new(args.picture.path())?;
    let capture = checked::capture(&position, method, &console.start()?)?;
    canvas.draw(|| [ferz_show::capture::diagram(&position, &capture)])?;
    if console.options.json {
        console.line(json::capture(&position, &capture))?;
        return Ok(true);
    }
    console.line(capture.removed.len())?;
    if args.show {
        console.print(&console.style.sections(&[ferz_show::capture::describe(
            &position,
            &capture,
            console.language,
        )]))?;
    }
    Ok(true)
}
