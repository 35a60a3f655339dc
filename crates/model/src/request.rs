//! A question as the user put it, and its defaults. The command line, the page and Python all fill in one of these.

use serde::Deserialize;

use crate::read::{self, Legend, Reading};
use crate::{Board, Goal, InputError, InputFormat, Kind, Pieces, Problem, Rule, UpTo, Wrap, refuse};

/// The most boards in a range.
const MAX_RANGE: u64 = 10_000;

/// The text of a board, and the file that it came from.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct Source {
    /// A size, a range of sizes, or a board in any format.
    pub text: String,
    /// The name to give in messages.
    pub file: Option<String>,
}

impl From<String> for Source {
    fn from(text: String) -> Self {
        Self { text, file: None }
    }
}

/// A question's parts. Each means what the option of the same name does; see `docs/commands.md`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs)]
pub struct Request {
    pub piece: String,
    pub board: Source,
    pub wrap: Wrap,
    pub rule: Option<Rule>,
    pub pieces: Option<Pieces>,
    pub up_to: UpTo,
    pub given: Option<String>,
    pub marks: Option<String>,
    pub quota: Option<u32>,
    pub regions: bool,
    pub input_format: Option<InputFormat>,
    pub first_diagonals: Option<usize>,
    pub skip_lines: usize,
    /// Lets through a problem that makes no sense yet, such as half-painted regions. It may be drawn, but not solved.
    #[serde(skip)]
    pub is_draft: bool,
}

/// The problems of one request.
#[derive(Debug)]
pub struct Problems {
    /// One, unless the board was a range or a file of many.
    pub all: Vec<Problem>,
    /// Whether the board was a range of sizes.
    pub is_range: bool,
    /// Which reading was taken, wherever another was possible.
    pub notes: Vec<String>,
}

impl Problems {
    /// Whether the answer is a list, with a line for each board.
    pub fn is_many(&self) -> bool {
        self.is_range || self.all.len() > 1
    }

    /// The problem, where only one will do.
    pub fn only(&self) -> Result<&Problem, InputError> {
        match &self.all[..] {
            [problem] => Ok(problem),
            all => refuse!("this takes one board, not {}", all.len()),
        }
    }
}

impl Request {
    fn fixes_number(&self) -> Result<bool, InputError> {
        Ok(self.quota.is_some() || self.regions || Kind::parse_all(&self.piece)?[0].count.is_some())
    }

    /// The request as `max` or `min` understands it.
    pub fn aiming_at(&self, goal: Goal) -> Result<Self, InputError> {
        let (pieces, rule) =
            if goal == Goal::Max { (Pieces::Max, Rule::Independent) } else { (Pieces::Min, Rule::Dominating) };
        if self.fixes_number()? {
            refuse!(
                "`{goal}` does not go with an army, --quota or --regions, which fix the number of pieces; use `find`"
            );
        } else if self.pieces.is_some_and(|asked| asked != pieces) {
            refuse!("`{goal}` works out the number of pieces, so it does not take --pieces");
        }
        Ok(Self { pieces: Some(pieces), rule: self.rule.or(Some(rule)), ..self.clone() })
    }

    /// The request as `check` understands it: the number of pieces is tested only if it is stated.
    pub fn for_checking(&self) -> Result<Self, InputError> {
        if let Some(goal) = self.pieces.and_then(Pieces::goal) {
            refuse!("`check` takes a number for --pieces; `ferz {goal}` works that number out");
        }
        if self.pieces == Some(Pieces::Each) {
            refuse!("`check` takes a number for --pieces; only `count` takes `each`");
        }
        Ok(Self { pieces: self.pieces.or((!self.fixes_number()?).then_some(Pieces::Any)), ..self.clone() })
    }

    /// Reads the board or boards, and fills in the defaults.
    pub fn problems(&self) -> Result<Problems, InputError> {
        let kinds = Kind::parse_all(&self.piece)?;
        let legend = Legend::new(&kinds, self.marks.as_deref(), self.regions)?;
        let range = read::size::range(&self.board.text)?;
        let (readings, notes) = match range.clone() {
            Some(sizes) if sizes.end() - sizes.start() >= MAX_RANGE => {
                refuse!("a range may hold at most {MAX_RANGE} sizes")
            }
            Some(sizes) => (sizes.map(|n| Board::new(n, n).map(Reading::from)).collect::<Result<_, _>>()?, Vec::new()),
            None => read::boards(self, &legend).map_err(|error| error.in_file(self.board.file.as_deref()))?,
        };
        let all = readings.into_iter().map(|reading| self.problem_on(reading, &kinds, &legend));
        Ok(Problems { all: all.collect::<Result<_, _>>()?, is_range: range.is_some(), notes })
    }

    /// The same, where only one board will do.
    pub fn problem(&self) -> Result<Problem, InputError> {
        self.problems()?.only().cloned()
    }

    fn problem_on(
        &self,
        Reading { mut board, regions }: Reading,
        kinds: &[Kind],
        legend: &Legend,
    ) -> Result<Problem, InputError> {
        if self.wrap != Wrap::Flat {
            board.wrap = self.wrap;
        }
        if let Some(given) = &self.given {
            read::given::add(given, &mut board, legend)?;
        }
        if self.regions && regions.is_empty() {
            refuse!("--regions needs a board whose letters or numbers name the regions");
        }
        let rule = self.rule.unwrap_or_default();
        let quota = self.quota.or(self.regions.then_some(1));
        let mut problem =
            Problem { kinds: kinds.to_vec(), board, rule, pieces: Pieces::Max, up_to: self.up_to, quota, regions };
        let one_a_line = kinds[0].piece.sweeps_rows_and_columns() && !problem.board.has_walls();
        problem.pieces = match (self.pieces, problem.fixed_number()) {
            (Some(pieces), _) => pieces,
            (None, Some(number)) => Pieces::Exactly(number),
            _ if rule.is_dominating() => Pieces::Min,
            _ if one_a_line => Pieces::Exactly(problem.board.rows.min(problem.board.columns).into()),
            _ => Pieces::Max,
        };
        if !self.is_draft {
            problem.validate()?;
        }
        Ok(problem)
    }
}
