//! A piece's names and moves.

use ferz_model::{Board, InputError, Kind, Piece, Pieces, Placed, Problem, Square};

use crate::{Diagram, Language, Section, say};

/// The piece's name; `form` is 0 for the singular, 1 for the plural, and 2 for the form after "no".
pub fn name(piece: &Piece, language: Language, form: usize) -> String {
    match piece.entry().filter(|entry| entry.name() == piece.name) {
        Some(entry) => entry.names[language as usize].forms
            [if language == Language::English { form.min(1) } else { form }]
        .to_owned(),
        None => say!(language, "unnamed-piece", name = &piece.name, form = form),
    }
}

/// The piece alone in the middle of a small board, with its names in three languages.
pub fn describe(kind: &Kind, language: Language) -> Result<Section, InputError> {
    let reach =
        |m: &ferz_model::Move| m.step.0.unsigned_abs().max(m.step.1.unsigned_abs()) * m.range.unwrap_or(2).min(4);
    let middle = kind.piece.moves().iter().map(reach).max().unwrap_or(0).max(3);
    let side = u64::from(2 * middle + 1);
    let problem = Problem::new(kind.clone(), Board::new(side, side)?, Pieces::Any);
    let names = kind.piece.entry().into_iter().flat_map(|entry| entry.names.iter().zip(["en", "ru", "it"]));
    let lines = names.map(|(name, tongue)| {
        say!(language, "piece-name", tongue = tongue, name = name.forms[0], meaning = name.meaning[language as usize])
    });
    Ok(Section {
        heading: Some(format!("{} ({})", name(&kind.piece, language, 0), kind.letter)),
        text: lines.collect::<Vec<_>>().join("\n"),
        diagrams: Diagram::with_attacks(&problem, &[Placed { square: Square::new(middle, middle), kind: 0 }])
            .into_iter()
            .collect(),
    })
}
