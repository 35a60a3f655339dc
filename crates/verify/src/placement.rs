//! Whether some pieces obey a problem's rule, and if not, how they break it.

use std::borrow::Cow;

use ferz_model::{InputError, Mark, Placed, Placement, Problem, Rule, Square};

use crate::attacks::{Attacks, attacked_squares};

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

/// Checks one placement, as [`Checker::check`] does.
pub fn check(problem: &Problem, placement: &[Placed]) -> Result<Report, InputError> {
    Checker::new(problem).check(placement)
}

/// What checking needs to know of a problem, worked out once for all its placements.
pub struct Checker<'a> {
    problem: &'a Problem,
    given: Placement,
    attacks: Attacks<'a>,
    /// The first square of each region.
    regions: Vec<Square>,
}

impl<'a> Checker<'a> {
    /// Takes time in proportion to the board's marks, not its area.
    pub fn new(problem: &'a Problem) -> Self {
        let regions = problem.region_squares().iter().filter_map(|squares| squares.first().copied()).collect();
        Self { problem, given: problem.given(), attacks: Attacks::new(problem), regions }
    }

    /// Checks a placement. The number of pieces is tested only if the problem names one.
    pub fn check(&self, placement: &[Placed]) -> Result<Report, InputError> {
        let mut sorted = Cow::Borrowed(placement);
        if !placement.is_sorted() {
            sorted.to_mut().sort_unstable();
        }
        let mut report = Report { misplaced: self.misplaced(&sorted), ..Report::default() };
        if !report.misplaced.is_empty() {
            return Ok(report);
        }
        if self.problem.rule.is_independent() {
            report.attacks = self.attacks.pairs(&sorted);
        }
        if self.problem.rule.is_dominating() {
            report.undominated = self.undominated(&sorted)?;
        }
        report.miscounts = self.miscounts(&sorted);
        Ok(report)
    }

    fn misplaced(&self, sorted: &[Placed]) -> Vec<Square> {
        let board = &self.problem.board;
        let may_stand = |placed: &Placed| {
            board.contains(placed.square)
                && placed.kind < self.problem.kinds.len()
                && board.mark(placed.square).is_none_or(|mark| mark == Mark::Given(placed.kind))
        };
        let doubled = sorted.windows(2).filter(|pair| pair[0].square == pair[1].square).map(|pair| &pair[0]);
        let missing = self.given.iter().filter(|given| sorted.binary_search(given).is_err());
        sorted
            .iter()
            .filter(|placed| !may_stand(placed))
            .chain(doubled)
            .chain(missing)
            .map(|placed| placed.square)
            .collect()
    }

    fn undominated(&self, sorted: &[Placed]) -> Result<Vec<Square>, InputError> {
        let board = &self.problem.board;
        board.require_table()?;
        let covers_itself = |square: Square| {
            self.problem.rule != Rule::TotalDominating
                && sorted.binary_search_by_key(&square, |placed| placed.square).is_ok()
        };
        let attacked = attacked_squares(self.problem, sorted);
        let unattacked = board.squares().zip(attacked).filter(|pair| !pair.1).map(|pair| pair.0);
        Ok(unattacked.filter(|&square| board.mark(square) != Some(Mark::Wall) && !covers_itself(square)).collect())
    }

    fn miscounts(&self, placement: &[Placed]) -> Vec<(Line, u64, u64)> {
        let problem = self.problem;
        let mut tallies: Vec<(Line, u64, u64)> = Vec::new();
        for (number, kind) in problem.kinds.iter().enumerate() {
            if let Some(wanted) = kind.count {
                let held = placement.iter().filter(|placed| placed.kind == number).count();
                tallies.push((Line::Kind(number), held as u64, wanted.into()));
            }
        }
        if let Some(quota) = problem.quota {
            let mut in_row = vec![0; problem.board.rows as usize];
            let mut in_column = vec![0; problem.board.columns as usize];
            let mut in_region = vec![0; self.regions.len()];
            for Placed { square, .. } in placement {
                in_row[square.row as usize] += 1;
                in_column[square.column as usize] += 1;
                if let Some(held) = problem.regions.get(square).and_then(|&region| in_region.get_mut(region as usize)) {
                    *held += 1;
                }
            }
            let rows = (0..problem.board.rows).map(Line::Row).zip(in_row);
            let columns = (0..problem.board.columns).map(Line::Column).zip(in_column);
            let regions = self.regions.iter().copied().map(Line::Region).zip(in_region);
            tallies.extend(rows.chain(columns).chain(regions).map(|(line, held)| (line, held, quota.into())));
        }
        if tallies.is_empty() {
            tallies.extend(problem.pieces.number().map(|wanted| (Line::Board, placement.len() as u64, wanted)));
        }
        tallies.retain(|(_, held, wanted)| held != wanted);
        tallies
    }
}
