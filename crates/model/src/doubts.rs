//! Notes on a question that was read rightly, and still may not be the one that was meant.

use std::collections::HashMap;

use crate::{Kind, Problem, catalogue};

/// Spellings of the fers that most people would take for the queen.
const FALSE_FRIENDS: [&str; 5] = ["ferz", "ferzes", "ферз", "ферзы", "ферзов"];
/// Past this many, a file's notes are only counted.
const MAX_NOTES: usize = 5;

pub(crate) fn of_piece(text: &str, kinds: &[Kind], has_regions: bool) -> Vec<String> {
    let mut notes = Vec::new();
    let lower = text.to_lowercase();
    if let Some(name) = lower.split(['+', ',', ':']).map(str::trim).find(|name| FALSE_FRIENDS.contains(name)) {
        notes.push(format!(
            "`{name}` is the fers, which takes one diagonal step; write `queen` for the chess queen (ферзь), or `fers` to be sure"
        ));
    }
    let is_queen = |kind: &Kind| kind.piece.entry().map(catalogue::Entry::name) == Some("queen");
    if has_regions && matches!(kinds, [only] if is_queen(only)) {
        notes.push(
            "these queens attack along whole diagonals; in the Queens game and Star Battle pieces only may not touch, so for those ask for `stars`"
                .into(),
        );
    }
    notes
}

pub(crate) fn of_problem(problem: &Problem, is_check: bool) -> Vec<String> {
    let mut notes = Vec::new();
    if is_check && problem.given().is_empty() {
        notes.push("the board holds no piece to check".into());
    }
    notes.extend(region_in_pieces(problem));
    notes
}

/// Stars that may not touch need four lines for each of the quota. A file that states more may have been misread.
pub(crate) fn of_stated_stars(stars: u32, side: u32) -> Option<String> {
    let fits = stars == 1 || (1..=side / 4).contains(&stars);
    (!fits).then(|| {
        format!(
            "the file was read as asking for {stars} stars in each row, column and region; --quota sets another number"
        )
    })
}

/// Regions are nearly always connected, so one that is not often has a mistyped letter.
fn region_in_pieces(problem: &Problem) -> Option<String> {
    let Problem { board, regions, .. } = problem;
    if regions.is_empty() {
        return None;
    }
    let parts = board.connected_parts(|a, b| regions.get(&a) == regions.get(&b));
    let mut first_squares = HashMap::new();
    regions.iter().find_map(|(&square, &region)| {
        let first = *first_squares.entry(region).or_insert(square);
        (parts[&first] != parts[&square]).then(|| {
            format!(
                "a region is in pieces: {} and {} have the same name and are not joined, and were read as one region",
                first.name(board.rows),
                square.name(board.rows)
            )
        })
    })
}

/// The notes on a file's boards, each with the first board that it is about and the number of them.
#[derive(Default)]
pub(crate) struct ByBoard {
    notes: Vec<(String, usize, usize)>,
    unlisted: usize,
}

impl ByBoard {
    pub fn add(&mut self, board: usize, notes: Vec<String>) {
        for note in notes {
            if let Some((_, _, boards)) = self.notes.iter_mut().find(|(known, ..)| *known == note) {
                *boards += 1;
            } else if self.notes.len() < MAX_NOTES || board == 1 {
                self.notes.push((note, board, 1));
            } else {
                self.unlisted += 1;
            }
        }
    }

    pub fn into_notes(self, all_boards: usize) -> Vec<String> {
        let worded = self.notes.into_iter().map(|(note, first, boards)| match boards {
            _ if boards == all_boards => note,
            1 => format!("board {first}: {note}"),
            _ => format!("board {first} and {} more: {note}", boards - 1),
        });
        worded.chain((self.unlisted > 0).then(|| format!("further notes on later boards: {}", self.unlisted))).collect()
    }
}
