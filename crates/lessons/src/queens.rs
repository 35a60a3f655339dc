//! The lesson on n queens.

use std::ops::ControlFlow;

use ferz_model::{Board, Pieces, Placement, Problem, Square, Symmetry, UpTo, file_name};
use ferz_show::{Diagram, Language, say, sentences};
use ferz_solve::{Error, Run};
use num_bigint::BigUint;

use crate::by_hand::{self, Event};
use crate::{Lesson, facts};

/// The largest boards on which each of these takes under a second or so.
const MAX_BACKTRACKED: u32 = 14;
const MAX_COUNTED: u32 = 18;
const MAX_LISTED: u32 = 11;
const MAX_BOARDS_BY_HAND: usize = 24;
const MAX_FUNDAMENTAL: usize = 12;
/// Simkin (2021) proved that there are about (0.143 n)ⁿ solutions.
const SIMKIN: f64 = 0.143;

struct Author<'a> {
    lesson: Lesson,
    problem: &'a Problem,
    n: u32,
    run: &'a Run,
}

pub(crate) fn lesson(problem: &Problem, language: Language, run: &Run) -> Result<Lesson, Error> {
    let n = problem.board.rows;
    let mut author = Author { lesson: Lesson::new(say!(language, "queens-title", n = n), language), problem, n, run };
    let total = (n <= MAX_COUNTED).then(|| author.count(n, UpTo::Nothing)).transpose()?;
    author.shrinking_search(total.as_ref())?;
    if let Some(solution) = author.by_hand()? {
        author.symmetry(&solution, total.as_ref())?;
    }
    author.small_boards()?;
    author.growth(total.as_ref())?;
    Ok(author.lesson)
}

fn dead_row(diagram: Diagram, row: u32) -> Diagram {
    let columns = diagram.columns;
    diagram.singling_out((0..columns).map(|column| Square::new(row, column)))
}

impl Author<'_> {
    fn on_board(&self, n: u32, up_to: UpTo) -> Result<Problem, Error> {
        Ok(Problem {
            board: Board::new(n.into(), n.into())?,
            pieces: Pieces::Exactly(n.into()),
            up_to,
            ..self.problem.clone()
        })
    }

    fn count(&self, n: u32, up_to: UpTo) -> Result<BigUint, Error> {
        Ok(ferz_solve::count(&self.on_board(n, up_to)?, self.run)?.total)
    }

    fn names(&self, placement: &Placement) -> String {
        sentences::names(&placement.iter().map(|placed| placed.square).collect::<Vec<_>>(), self.n)
    }

    fn shrinking_search(&mut self, total: Option<&BigUint>) -> Result<(), Error> {
        let n = self.n;
        let orders: BigUint = (1..=n).map(BigUint::from).product();
        let choices = (0..n).map(|i| BigUint::from(n * n - i)).product::<BigUint>() / &orders;
        self.lesson.begin("queens-search-heading");
        self.lesson.tell("queens-choices", facts!(n = n, squares = n * n, choices = choices), []);
        self.lesson.tell("queens-rows", facts!(n = n, rows = BigUint::from(n).pow(n), orders = orders), []);
        match total.filter(|_| n <= MAX_BACKTRACKED) {
            Some(total) => {
                let positions = by_hand::backtracking_positions(n, self.run)?;
                self.lesson.tell(
                    "queens-backtracking",
                    facts!(positions = positions, solutions = total, steps = BigUint::from(2 * positions) - total),
                    [],
                );
            }
            None => self.lesson.tell(
                "queens-backtracking-large",
                facts!(n = MAX_BACKTRACKED, positions = by_hand::backtracking_positions(MAX_BACKTRACKED, self.run)?),
                [],
            ),
        }
        Ok(())
    }

    fn by_hand(&mut self) -> Result<Option<Placement>, Error> {
        let (n, attempt) = (self.n, by_hand::attempt(self.n, MAX_BOARDS_BY_HAND.max(self.n as usize + 2), self.run)?);
        let unfinished = self.problem.with_pieces(Pieces::Any);
        for (_, placement) in &attempt.events {
            ferz_checked::require_valid(&unfinished, placement)?;
        }
        if let Some(solution) = &attempt.solution {
            ferz_checked::require_valid(self.problem, solution)?;
        }
        self.lesson.begin("queens-hand-heading");
        let is_search = |event: &Event| matches!(event, Event::Placed);
        for run in attempt.events.chunk_by(|a, b| {
            matches!((&a.0, &b.0), (Event::Opened, Event::Opened)) || is_search(&a.0) && is_search(&b.0)
        }) {
            let newest: Placement = run.iter().filter_map(|(_, placement)| placement.last().copied()).collect();
            let boards = run.iter().filter_map(|(_, placement)| Diagram::with_attacks(self.problem, placement));
            let captioned = boards.clone().zip(&newest).map(|(board, placed)| board.captioned(placed.square.name(n)));
            let (event, placement) = &run[0];
            match event {
                Event::Opened => {
                    self.lesson.tell("queens-hand-opening", facts!(squares = self.names(&newest)), captioned)
                }
                Event::Placed => self.lesson.tell("queens-hand-on", facts!(squares = self.names(&newest)), captioned),
                Event::FileDied => {
                    let boards = boards.map(|board| board.singling_out((0..n).map(|row| Square::new(row, n - 1))));
                    self.lesson.tell("queens-hand-dead-file", facts!(file = file_name(n - 1)), boards);
                }
                Event::Shifted => {
                    self.lesson.tell("queens-hand-shift", facts!(squares = self.names(placement)), boards)
                }
                Event::Stuck => {
                    let row = placement.len() as u32;
                    self.lesson.tell(
                        "queens-hand-stuck",
                        facts!(rank = n - row, square = self.names(&newest)),
                        boards.map(|board| dead_row(board, row)),
                    );
                }
            }
        }
        let solution = if attempt.is_finished {
            attempt.solution
        } else {
            ferz_checked::find(self.problem, 0, self.run)?.placement
        };
        let id = match solution {
            None => "queens-hand-none",
            Some(_) if attempt.is_finished => "queens-hand-done",
            Some(_) => "queens-hand-too-long",
        };
        let board = solution.as_ref().and_then(|solution| Diagram::new(self.problem, solution));
        self.lesson.tell(id, facts!(moves = attempt.moves, retreats = attempt.retreats), board);
        Ok(solution)
    }

    fn images(&self, solution: &Placement) -> Vec<Placement> {
        Symmetry::ALL.iter().map(|symmetry| symmetry.placement(solution, &self.problem.board)).collect()
    }

    fn distinct_images(&self, solution: &Placement) -> usize {
        self.images(solution).into_iter().collect::<std::collections::BTreeSet<_>>().len()
    }

    fn symmetry(&mut self, solution: &Placement, total: Option<&BigUint>) -> Result<(), Error> {
        let (language, problem) = (self.lesson.language, self.problem);
        let image = |(number, image): (usize, &Placement)| {
            Some(Diagram::new(problem, image)?.captioned(say!(language, "queens-image", number = number)))
        };
        let images = self.images(solution);
        images.iter().try_for_each(|image| ferz_checked::require_valid(problem, image))?;
        let images: Vec<Diagram> = images.iter().enumerate().filter_map(image).collect();
        self.lesson.begin("queens-symmetry-heading");
        self.lesson.tell("queens-images", facts!(distinct = self.distinct_images(solution)), images);
        let Some(total) = total else { return Ok(()) };

        let (turned, fundamental) = (self.count(self.n, UpTo::Rotation)?, self.count(self.n, UpTo::Symmetry)?);
        let mut families: Vec<Placement> = Vec::new();
        ferz_checked::list(&self.on_board(self.n, UpTo::Symmetry)?, self.run, |placement| {
            families.push(placement);
            if self.n > MAX_LISTED && families.len() == MAX_FUNDAMENTAL {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        let id = if &fundamental * 8u8 == *total { "queens-classes-even" } else { "queens-classes" };
        let symmetric = families.iter().find(|family| self.distinct_images(family) < 8);
        let board = symmetric
            .and_then(|family| Diagram::new(problem, family))
            .map(|board| board.captioned(say!(language, "queens-own-image")));
        self.lesson.tell(id, facts!(total = total, turned = turned, fundamental = fundamental), board);
        let family = |family: &Placement| {
            Some(Diagram::new(problem, family)?.captioned(say!(
                language,
                "queens-family",
                count = self.distinct_images(family)
            )))
        };
        let boards: Vec<Diagram> = families.iter().take(MAX_FUNDAMENTAL).filter_map(family).collect();
        let id = if fundamental == boards.len().into() { "queens-fundamental" } else { "queens-fundamental-some" };
        self.lesson.tell(id, facts!(shown = boards.len()), boards);
        Ok(())
    }

    /// Each first move, up to the mirror, leaves at most one choice in the next row, and then a row with none.
    fn small_boards(&mut self) -> Result<(), Error> {
        self.lesson.begin("queens-small-heading");
        for (n, id) in [(2u32, "queens-two"), (3, "queens-three")] {
            let problem = self.on_board(n, UpTo::Nothing)?;
            let mut dead_ends = Vec::new();
            for first in 0..n.div_ceil(2) {
                let mut columns = vec![first];
                while let free @ 1.. = by_hand::free(n, &columns, columns.len() as u32) {
                    columns.push(free.trailing_zeros());
                }
                let placement = by_hand::placement(&columns);
                ferz_checked::require_valid(&problem.with_pieces(Pieces::Any), &placement)?;
                let board = Diagram::with_attacks(&problem, &placement);
                dead_ends.extend(board.map(|board| dead_row(board, columns.len() as u32)));
            }
            self.lesson.tell(id, facts!(), dead_ends);
        }
        Ok(())
    }

    fn growth(&mut self, total: Option<&BigUint>) -> Result<(), Error> {
        let (language, mut table) = (self.lesson.language, String::new());
        let sizes = (4..=14).step_by(2).chain((self.n > 14 && total.is_some()).then_some(self.n));
        for n in sizes {
            let count = if let Some(total) = total.filter(|_| n == self.n) {
                total.clone()
            } else {
                self.count(n, UpTo::Nothing)?
            };
            let estimate = (SIMKIN * f64::from(n)).powi(n as i32);
            let constant = count.to_string().parse::<f64>().unwrap_or(0.0).powf(1.0 / f64::from(n)) / f64::from(n);
            let decimal = |value: f64, places: usize| language.grouped(&format!("{value:.places$}"));
            let estimate = decimal(estimate, usize::from(estimate < 10.0));
            table += &format!(
                "\n{}",
                say!(
                    language,
                    "queens-growth-line",
                    n = n,
                    count = language.grouped(&count.to_string()),
                    estimate = estimate,
                    constant = decimal(constant, 3)
                )
            );
        }
        self.lesson.begin("queens-growth-heading");
        self.lesson.tell("queens-growth", facts!(), []);
        self.lesson.steps.last_mut().into_iter().for_each(|step| step.section.text += &table);
        Ok(())
    }
}
