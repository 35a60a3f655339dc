//! The commands that only tell: `ferz pieces`, `ferz completions` and `ferz man`.

use clap::CommandFactory;
use ferz_model::{Kind, catalogue};
use serde_json::json;

use super::args::Cli;
use super::{Console, Outcome};

pub(super) fn pieces(piece: Option<&str>, console: &mut Console) -> Outcome {
    let names =
        piece.map_or_else(|| catalogue::ENTRIES.iter().map(catalogue::Entry::name).collect(), |piece| vec![piece]);
    let kinds = names.into_iter().map(Kind::parse_all).collect::<Result<Vec<_>, _>>()?.concat();
    if console.options.json {
        let describe = |kind: &Kind| {
            let names = kind.piece.entry().into_iter().flat_map(|entry| entry.names.iter().zip(["en", "ru", "it"]));
            let names: Vec<_> = names.map(|(name, language)| json!({ "language": language, "name": name.forms[0], "meaning": name.meaning[console.language as usize] })).collect();
            json!({ "name": kind.piece.name, "letter": kind.letter, "moves": kind.piece.moves(), "names": names })
        };
        console.line(json!({ "pieces": kinds.iter().map(describe).collect::<Vec<_>>() }))?;
    } else {
        let sections = kinds
            .iter()
            .map(|kind| ferz_show::pieces::describe(kind, console.language))
            .collect::<Result<Vec<_>, _>>()?;
        console.print(&console.style.sections(&sections))?;
    }
    Ok(true)
}

pub(super) fn completions(shell: clap_complete::Shell, console: &mut Console) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "ferz", &mut script);
    console.print(&String::from_utf8_lossy(&script))?;
    Ok(true)
}

/// One page, with a section for the options of each command.
pub(super) fn man(console: &mut Console) -> Outcome {
    let (mut command, mut page) = (Cli::command().disable_help_subcommand(true), Vec::new());
    command.build();
    clap_mangen::Man::new(command.clone()).render(&mut page)?;
    for subcommand in command.get_subcommands() {
        let (manual, mut options) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
        manual.render_options_section(&mut options)?;
        page.extend(format!(".SH \"FERZ {}\"\n", subcommand.get_name().to_uppercase()).bytes());
        page.extend(String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS ").bytes());
    }
    console.print(&String::from_utf8_lossy(&page))?;
    Ok(true)
}
