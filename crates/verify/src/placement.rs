//! Whether some pieces obey a problem's rule, and if not, how they break it.

use std::collections::HashMap;

use ferz_model::{InputError, Mark, Placed, Problem, Rule, Square};

use crate::attacks::{attacked_squares, attacking_pairs};

/// Something that a quota or an army sets a number for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Line {
    /// A row, from 0 at the top.
    Row(u32),
    /// A column, from 0 at the left.
    Column(u32),
    /// A region, named by its first square.
    Region(Square),
    /// The pieces of one kind.
    Kind(usize),
    /// All the pieces.
    Board,
}

/// All that is wrong with a placement.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Pieces that are off the board, on a closed square or on top of another, and given pieces that are missing.
    pub misplaced: Vec<Square>,
    /// Pairs in which the first attacks the second.
    pub attacks: Vec<(Square, Square)>,
    /// Squares that should be dominated and are not.
    pub undominated: Vec<Square>,
    /// Each with the number that it has, and the number that it should have.
    pub miscounts: Vec<(Line, u64, u64)>,
}

impl Report {
    /// Whether nothing is wrong.
    pub fn is_clean(&self) -> bool {
        *self == Self::default()
    }
}

/// Checks a placement. The number of pieces is tested only if the problem names one.
pub fn check(problem: &Problem, placement: &[Placed]) -> Result<Report, InputError> {
    let board = &problem.board;
    let mut sorted = placement.to_vec();
    sorted.sort_unstable();
    let may_stand = |placed: &Placed| {
        board.contains(placed.square)
            && placed.kind < problem.kinds.len()
            && board.mark(placed.square).is_none_or(|mark| mark == Mark::Given(placed.kind))
    };
    let doubled = sorted.windows(2).filter(|pair| pair[0].square == pair[1].square).map(|pair| pair[0]);
    let missing = problem.given().into_iter().filter(|given| sorted.binary_search(given).is_err());
    let misplaced = sorted.iter().copied().filter(|placed| !may_stand(placed)).chain(doubled).chain(missing);
    let mut report = Report { misplaced: misplaced.map(|placed| placed.square).collect(), ..Report::default() };
    if !report.misplaced.is_empty() {
        return Ok(report);
    }
    if problem.rule.is_independent() {
        report.attacks = attacking_pairs(problem, placement);
    }
    if problem.rule.is_dominating() {
        board.require_table()?;
        let is_occupied = |square: Square| {
            problem.rule != Rule::TotalDominating
                && sorted.binary_search_by_key(&square, |placed| placed.square).is_ok()
        };
        let unattacked =
            board.squares().zip(attacked_squares(problem, placement)).filter(|pair| !pair.1).map(|pair| pair.0);
        report.undominated =
            unattacked.filter(|&square| board.mark(square) != Some(Mark::Wall) && !is_occupied(square)).collect();
    }
    report.miscounts = miscounts(problem, placement);
    Ok(report)
}

fn miscounts(problem: &Problem, placement: &[Placed]) -> Vec<(Line, u64, u64)> {
    let mut wanted: Vec<(Line, u64)> = problem
        .kinds
        .iter()
        .enumerate()
        .filter_map(|(number, kind)| Some((Line::Kind(number), kind.count?.into())))
        .collect();
    let mut held: HashMap<Line, u64> = HashMap::from([(Line::Board, placement.len() as u64)]);
    for (number, _) in problem.kinds.iter().enumerate() {
        held.insert(Line::Kind(number), placement.iter().filter(|placed| placed.kind == number).count() as u64);
    }
    if let Some(quota) = problem.quota {
        let regions: Vec<Line> =
            problem.region_squares().iter().filter_map(|squares| squares.first().copied().map(Line::Region)).collect();
        let lines = (0..problem.board.rows).map(Line::Row).chain((0..problem.board.columns).map(Line::Column));
        wanted.extend(lines.chain(regions.iter().copied()).map(|line| (line, quota.into())));
        for Placed { square, .. } in placement {
            let region = problem.regions.get(square).and_then(|&region| regions.get(region as usize).copied());
            [Line::Row(square.row), Line::Column(square.column)]
                .into_iter()
                .chain(region)
                .for_each(|line| *held.entry(line).or_default() += 1);
        }
    }
    if wanted.is_empty() {
        wanted.extend(problem.pieces.number().map(|number| (Line::Board, number)));
    }
    wanted
        .into_iter()
        .map(|(line, number)| (line, held.get(&line).copied().unwrap_or(0), number))
        .filter(|count| count.1 != count.2)
        .collect()
}
