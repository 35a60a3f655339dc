//! A question as the user put it, and its defaults. The command line, the page and Python all fill in one of these.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::read::{self, Boards, Context, Legend, Reading, Source};
use crate::{
    Board, Goal, InputError, Kind, Layout, Mark, Message, Pieces, Problem, Rule, Wrap, doubts, message, refuse,
};

/// The most boards in a range.
const MAX_RANGE: u64 = 10_000;

macro_rules! declare_request {
    ($($(#[$doc:meta])* $name:ident($value:ty): $stored:ty, flag $flag:tt;)*) => {
        /// A question's parts. `options.rs` declares the options.
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Request {
            /// A piece or an army.
            pub piece: String,
            /// A size, a range of sizes, or a board in any format.
            pub board: Source,
            $($(#[$doc])* pub $name: $stored,)*
            /// Takes the place of `board`.
            #[serde(skip)]
            pub layout: Option<Layout>,
            /// Lets through a problem that makes no sense yet, such as half-painted regions. It may be drawn, but
            /// not solved.
            #[serde(skip)]
            pub is_draft: bool,
            /// Whether the board should hold a placement to test.
            #[serde(skip)]
            pub is_check: bool,
        }
    };
}
crate::with_options!(declare_request);

/// The problems of one request.
#[derive(Debug)]
pub struct Problems {
    /// One, unless the board was a range or a file of many.
    pub all: Vec<Problem>,
    /// Whether the board was a range of sizes.
    pub is_range: bool,
    /// Whether the answer has a line for each board, even if there is only one.
    is_list: bool,
    /// Which reading was taken, wherever another was possible.
    pub notes: Vec<Message>,
}

impl Problems {
    /// Whether the answer is a list, with a line for each board.
    pub fn is_many(&self) -> bool {
        self.is_list || self.all.len() > 1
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
        let kinds = Kind::parse_all(&self.piece)?;
        Ok(self.quota.is_some() || self.has_regions(&kinds) || kinds[0].count.is_some())
    }

    fn has_regions(&self, kinds: &[Kind]) -> bool {
        let is_laid_out_in_regions = self.layout.as_ref().is_some_and(|layout| !layout.regions.is_empty());
        self.regions || is_laid_out_in_regions || matches!(kinds, [only] if only.piece.is_star())
    }

    /// The request as `max` or `min` understands it.
    pub fn aiming_at(&self, goal: Goal) -> Result<Self, InputError> {
        let (pieces, usual_rule) = match goal {
            Goal::Max => (Pieces::Max, Rule::Independent),
            Goal::Min => (Pieces::Min, Rule::Dominating),
        };
        if self.fixes_number()? {
            refuse!(
                "`{goal}` does not go with an army, stars, --quota or --regions, which fix the number of pieces; use `find`"
            );
        } else if self.pieces.is_some_and(|asked| asked != pieces) {
            refuse!("`{goal}` works out the number of pieces, so it does not take --pieces");
        }
        Ok(Self { pieces: Some(pieces), rule: Some(self.rule.unwrap_or(usual_rule)), ..self.clone() })
    }

    /// The request as `check` understands it: the number of pieces is tested only if it is stated.
    pub fn for_checking(&self) -> Result<Self, InputError> {
        if let Some(goal) = self.pieces.and_then(Pieces::goal) {
            refuse!("`check` takes a number for --pieces; `ferz {goal}` works that number out");
        }
        if self.pieces == Some(Pieces::Each) {
            refuse!("`check` takes a number for --pieces; only `count` takes `each`");
        }
        let unstated = if self.fixes_number()? { None } else { Some(Pieces::Any) };
        Ok(Self { pieces: self.pieces.or(unstated), is_check: true, ..self.clone() })
    }

    /// Reads the board or boards, and fills in the defaults.
    pub fn problems(&self) -> Result<Problems, InputError> {
        let kinds = Kind::parse_all(&self.piece)?;
        let legend = Legend::new(&kinds, self.marks.as_deref(), self.has_regions(&kinds))?;
        let context = Context {
            legend: &legend,
            format: self.input_format,
            first_diagonals: self.first_diagonals,
            rule: self.rule.unwrap_or_default(),
            quota: self.quota,
            is_check: self.is_check,
            is_given: false,
        };
        let mut notes = doubts::of_piece(&self.piece, &kinds, legend.names_regions);
        notes.extend(self.board.note.clone());

        let range = read::size::range(&self.board.text)?;
        let boards = match (&self.layout, range.clone()) {
            (Some(layout), _) => self.laid_out(layout, &kinds, &mut notes)?,
            (None, Some(sides)) => empty_boards(sides)?,
            (None, None) => {
                let read = read::boards(&self.board.text, self.skip_lines, &context);
                let (boards, doubts) = read.map_err(|error| error.in_file(self.board.file.as_deref()))?;
                notes.extend(doubts);
                boards
            }
        };

        let count = boards.all.len();
        let mut all = Vec::with_capacity(count);
        let mut by_board = doubts::ByBoard::default();
        for (reading, number) in boards.all.into_iter().zip(1..) {
            let mut doubts = Vec::new();
            let problem = self.problem_on(reading, &context, &mut doubts).map_err(|error| {
                let is_one_of_many = count > 1 && range.is_none();
                if is_one_of_many {
                    error.within(|cause| message!("in-one-of-many-boards", cause, number))
                } else {
                    error
                }
            })?;
            doubts.extend(doubts::of_problem(&problem, self.is_check));
            by_board.add(number, doubts);
            all.push(problem);
        }
        notes.extend(by_board.into_notes(count));
        Ok(Problems { all, is_range: range.is_some(), is_list: boards.is_list, notes })
    }

    /// The same, where only one board will do. Whoever shows its answer must also show [`Problems::notes`].
    pub fn problem(&self) -> Result<Problem, InputError> {
        self.problems()?.only().cloned()
    }

    fn laid_out(&self, layout: &Layout, kinds: &[Kind], notes: &mut Vec<Message>) -> Result<Boards, InputError> {
        if self.input_format.is_some() || self.first_diagonals.is_some() || self.skip_lines > 0 {
            refuse!("a board that was built has no text, so it takes no option that says how to read one");
        }
        notes.extend_from_slice(&layout.notes);
        Ok(layout.reading(kinds)?.into())
    }

    fn problem_on(&self, reading: Reading, context: &Context, notes: &mut Vec<Message>) -> Result<Problem, InputError> {
        let Reading { mut board, regions, stars, overlay } = reading;
        let Legend { kinds, names_regions, .. } = *context.legend;
        match (names_regions, regions.is_empty()) {
            (true, true) if self.regions => {
                refuse!("--regions needs a board whose letters or numbers name the regions")
            }
            (true, true) => refuse!(
                "stars need a board whose letters or numbers name the regions; without regions, ask for kings with --quota"
            ),
            (false, false) => refuse!("this is a level with regions; ask for `stars`, or add --regions"),
            _ => {}
        }
        let quota = self.quota.or(stars).or(names_regions.then_some(1));
        if let (Some(asked), Some(stated)) = (self.quota, stars)
            && asked != stated
        {
            notes.push(message!("quota-overrides-stars", stated, asked));
        }
        if let (None, Some(stated)) = (self.quota, stars) {
            notes.extend(doubts::of_stated_stars(stated, board.rows));
        }
        if self.wrap != Wrap::Flat {
            board.wrap = self.wrap;
        }
        if let Some(overlay) = overlay {
            // Whoever asks about a level does not mean its solution to stand on it. With --given, `check` tests that.
            let is_whole = overlay.squares.len() as u64 >= u64::from(quota.unwrap_or(1)) * u64::from(board.rows);
            let is_used = if self.is_check { self.given.is_none() } else { !overlay.is_solution && !is_whole };
            if is_used && (kinds.len() > 1 || overlay.squares.iter().any(|&square| board.mark(square).is_some())) {
                refuse!("the file's grid of pieces needs one kind of piece, and each on an open square");
            } else if is_used {
                board.marks.extend(overlay.squares.iter().map(|&square| (square, Mark::Given(0))));
            }
            match (is_used, overlay.is_solution) {
                (false, false) => notes.push(message!("overlay-left-out")),
                (true, _) if !self.is_check => notes.push(message!("overlay-taken-as-given")),
                _ => {}
            }
        }
        if let Some(given) = &self.given {
            notes.extend(read::given::add(given, &mut board, context)?);
        }

        let rule = context.rule;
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

fn empty_boards(sides: RangeInclusive<u64>) -> Result<Boards, InputError> {
    if sides.end() - sides.start() >= MAX_RANGE {
        refuse!("a range may hold at most {MAX_RANGE} sizes");
    }
    let all = sides.map(|side| Board::new(side, side).map(Reading::from));
    Ok(Boards { all: all.collect::<Result<_, _>>()?, is_list: true })
}
