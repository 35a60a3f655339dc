//! Reads boards from the files that people hold. `docs/boards.md` describes the formats.
//!
//! A misread board gives a wrong number with no warning, so wherever two readings are possible these readers refuse,
//! or say in a note which they took.

mod csplib;
mod fen;
pub(crate) mod given;
mod grid;
mod json;
mod ledger;
mod legend;
pub(crate) mod size;
pub mod table;
mod text;

pub use ledger::Ledger;
pub(crate) use legend::Legend;
pub use size::is_size;
pub use text::{MAX_FILE_BYTES, decode, fold, read_limited, tidy, too_large};

use crate::{Board, InputError, InputFormat, Regions, Request, refuse};

/// One board of a file.
pub(crate) struct Reading {
    pub board: Board,
    pub regions: Regions,
}

impl From<Board> for Reading {
    fn from(board: Board) -> Self {
        Self { board, regions: Regions::new() }
    }
}

/// The boards of a request, and notes on how they were read.
pub(crate) fn boards(request: &Request, legend: &Legend) -> Result<(Vec<Reading>, Vec<String>), InputError> {
    // Recognising a format takes several passes, which a file that is plainly too large should not wait for.
    let occurrences = |symbol: u8| request.board.text.bytes().filter(|&byte| byte == symbol).count();
    table::require_few_cells([occurrences(b'.').max(2 * occurrences(b'\n'))].into_iter())?;
    let text = &tidy(&request.board.text, request.skip_lines)?;
    let format = request.input_format.unwrap_or_else(|| recognise(text, legend));
    if request.first_diagonals.is_some() && format != InputFormat::Csplib {
        refuse!("--first-diagonals needs a CSPLib file with a `diags` list");
    }
    let mut notes = Vec::new();
    if let (None, Some((rows, columns))) = (request.input_format, size::rectangle(text)) {
        return Ok((vec![Board::new(rows, columns)?.into()], notes));
    }
    let readings = match format {
        InputFormat::Csplib => vec![csplib::read(text, request.first_diagonals)?.into()],
        InputFormat::Json => json::read(text, legend)?,
        InputFormat::Fen => vec![fen::read(text, legend)?.into()],
        InputFormat::Columns => vec![given::board_of_columns(text, legend)?.into()],
        InputFormat::Uva => grid::read_many(text, legend)?,
        InputFormat::Grid | InputFormat::Csv => {
            vec![grid::read(text, legend, request.input_format.map(|format| format == InputFormat::Csv), &mut notes)?]
        }
    };
    Ok((readings, notes))
}

fn recognise(text: &str, legend: &Legend) -> InputFormat {
    if csplib::recognises(text) {
        InputFormat::Csplib
    } else if json::recognises(text) {
        InputFormat::Json
    } else if fen::recognises(text) {
        InputFormat::Fen
    } else if legend.names_regions {
        InputFormat::Grid
    } else if given::is_columns(text) && !legend.knows('0') && !legend.knows('1') {
        InputFormat::Columns
    } else if grid::holds_many(text, legend) {
        InputFormat::Uva
    } else {
        InputFormat::Grid
    }
}

/// Whether text that names no file can be meant as a board itself: FEN, JSON, a list of columns or several lines.
pub fn is_inline_board(text: &str) -> bool {
    text.contains('\n') || json::recognises(text) || given::is_columns(text) || fen::is_bare(text)
}
