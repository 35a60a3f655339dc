//! The commands that only tell: `ferz pieces`, `ferz completions` and `ferz man`.

use clap::CommandFactory;

use super::args::Cli;
use super::console::Console;
use super::failure::Verdict;
use crate::{Army, Piece, json};

pub(super) fn pieces(piece: Option<&str>, console: &mut Console) -> Verdict {
    let armies: Vec<Army> = match piece {
        Some(piece) => vec![piece.parse()?],
        None => Piece::catalogue().map(Army::from).collect(),
    };
    if console.options.json {
        console.line(json::pieces(&armies, console.language))?;
        return Ok(true);
    }
    let mut passages = Vec::new();
    for army in &armies {
        passages.extend(army.describe(console.language)?);
    }
    console.print(&console.passages(passages))?;
    Ok(true)
}

pub(super) fn completions(shell: clap_complete::Shell, console: &mut Console) -> Verdict {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "ferz", &mut script);
    console.print(&String::from_utf8_lossy(&script))?;
    Ok(true)
}

/// One page, with a section for the options of each command.
pub(super) fn man(console: &mut Console) -> Verdict {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    for subcommand in command.get_subcommands() {
        let mut options = Vec::new();
        clap_mangen::Man::new(subcommand.clone()).render_options_section(&mut options)?;
        page.extend(format!(".SH \"FERZ {}\"\n", subcommand.get_name().to_uppercase()).bytes());
        page.extend(String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS ").bytes());
    }
    console.print(&String::from_utf8_lossy(&page))?;
    Ok(true)
}
