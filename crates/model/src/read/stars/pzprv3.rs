//! The text file of puzz.link's editor: `pzprv3`, `starbattle`, the rows, columns, stars and number of regions, a
//! grid of region numbers, and a grid with `#` for each star. Strokes may stand for its line ends.

use crate::read::reading::Overlay;
use crate::read::{Boards, Context, Ledger, Legend, grid, size};
use crate::{InputError, message, quoted, reject};

pub(in crate::read) fn recognises(text: &str, _: &Legend) -> bool {
    text.trim_start().starts_with("pzprv3")
}

pub(in crate::read) fn read(ledger: &mut Ledger, context: &Context) -> Result<Boards, InputError> {
    let text = ledger.text();
    // The editor appends its undo history and the author's name, as JSON.
    let end = ["history:", "info:"].iter().filter_map(|section| text.find(section)).min().unwrap_or(text.len());
    ledger.understood(&text[end..]);
    let lines: Vec<&str> = text[..end].split(['\n', '/']).map(str::trim).filter(|line| !line.is_empty()).collect();
    let [_, puzzle, rows, columns, stars, _regions, grids @ ..] = &lines[..] else { reject!("pzprv3-no-grid") };
    if *puzzle != "starbattle" {
        return Err(ledger.error(puzzle, message!("pzprv3-another-puzzle", puzzle = quoted(puzzle))));
    }
    let number = |line: &str| {
        size::number(line)
            .and_then(|number| u32::try_from(number).ok())
            .ok_or_else(|| ledger.error(line, message!("expected-number")))
    };
    let height = number(rows)? as usize;
    let width = number(columns)? as usize;
    let stars = number(stars)?;
    if grids.len() < height || (height + 1..2 * height).contains(&grids.len()) {
        reject!("pzprv3-cut-off", height);
    }

    let mut cells: Vec<Vec<&str>> = Vec::new();
    for line in grids.iter().take(2 * height) {
        cells.push(line.split_whitespace().collect());
        if cells[cells.len() - 1].len() != width {
            return Err(ledger.error(line, message!("pzprv3-ragged", width)));
        }
        ledger.understood(&text[..ledger.offset(line) + line.len()]);
    }
    let (regions, answer) = cells.split_at(height);
    let legend = context.legend.with_regions();
    let context = Context { legend: &legend, ..*context };
    let mut reading = grid::from_cells(ledger, regions, &context, &|error, cell, _| error.at(text, cell))?;
    reading.stars = Some(stars);

    let marked = reading.board.squares().zip(answer.iter().flatten());
    let squares: Vec<_> = marked.filter(|(_, cell)| **cell == "#").map(|(square, _)| square).collect();
    if answer.iter().flatten().any(|&cell| cell == "+") && !context.is_check {
        ledger.doubt(message!("ruled-out-read-as-open"));
    }
    reading.overlay = (!squares.is_empty()).then_some(Overlay { squares, is_solution: false });
    Ok(reading.into())
}
