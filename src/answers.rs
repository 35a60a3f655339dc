//! What the library's questions return.

use std::fmt;
use std::sync::Arc;

use ferz_model::certificate::{Certificate, Proof};
use ferz_model::{Goal, Problem, Square};
use ferz_show::sentences;
use ferz_verify::{Rejection, Report};

use crate::{BigUint, Control, Engine, Error, Format, InputError, Language, checked};

/// A row and a column, counted from 1 at the top left.
type Coordinates = (u32, u32);

pub(crate) fn coordinates(square: Square) -> Coordinates {
    (square.row + 1, square.column + 1)
}

/// The answer to a count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// The number of placements, or of classes.
    pub total: BigUint,
    /// For [`crate::Pieces::Each`], the count for each number of pieces from 0 to the largest that has a placement.
    pub each: Option<Vec<BigUint>>,
    /// The number of pieces in each placement, where they all have the same.
    pub pieces: Option<u64>,
    /// The engine that counted.
    pub engine: Engine,
}

impl From<ferz_solve::Count> for Count {
    fn from(ferz_solve::Count { total, each, pieces, engine }: ferz_solve::Count) -> Self {
        Self { total, each, pieces, engine }
    }
}

/// Pieces on a board. It displays as a grid, or as square names if the board is large.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    problem: Arc<Problem>,
    pieces: ferz_model::Placement,
}

impl Placement {
    pub(crate) fn new(problem: &Arc<Problem>, pieces: ferz_model::Placement) -> Self {
        Self { problem: Arc::clone(problem), pieces }
    }

    /// Each piece's row and column, counted from 1 at the top left, in reading order.
    pub fn squares(&self) -> Vec<Coordinates> {
        self.pieces.iter().map(|placed| coordinates(placed.square)).collect()
    }

    /// Each piece's name, in the same order.
    pub fn kinds(&self) -> Vec<&str> {
        self.pieces.iter().map(|placed| self.problem.kinds[placed.kind].piece.name.as_str()).collect()
    }

    /// A picture, unless the board is past 200×200.
    pub fn to_svg(&self) -> Option<String> {
        ferz_show::Diagram::new(&self.problem, &self.pieces).as_ref().map(ferz_show::picture::board)
    }

    /// The placement as text, unless the format cannot hold it.
    pub fn format(&self, format: Format) -> Result<String, InputError> {
        format.write(&self.problem, &self.pieces)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.format(Format::usual(&self.problem)).map_err(|_| fmt::Error)?)
    }
}

/// The most or the fewest pieces, with a placement and a reason.
#[derive(Clone, Debug)]
pub struct Optimum {
    goal: Goal,
    placement: Placement,
    proof: Proof,
}

impl Optimum {
    pub(crate) fn new(problem: Arc<Problem>, goal: Goal, optimum: ferz_solve::Optimum) -> Option<Self> {
        Some(Self { goal, placement: Placement { problem, pieces: optimum.placement? }, proof: optimum.proof })
    }

    /// The number of pieces.
    pub fn answer(&self) -> u64 {
        self.placement.pieces.len() as u64
    }

    /// A placement of that many.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// What it rests on: `partition`, `weights`, `empty-lines` or `search`.
    pub fn basis(&self) -> &'static str {
        self.proof.basis()
    }

    /// The reason that it cannot be beaten, as text.
    pub fn reason(&self, language: Language) -> String {
        let Placement { problem, pieces } = &self.placement;
        ferz_show::Style::default().sections(&[sentences::proof(
            problem,
            self.goal,
            self.answer(),
            pieces,
            &self.proof,
            language,
        )])
    }

    /// A certificate for [`verify`], as JSON. If the answer rests on search, the SAT solver is asked for a refutation
    /// of up to `refutation_bytes`; without one, the certificate vouches only for the placement.
    pub fn certificate(&self, refutation_bytes: u64, control: &Control) -> Result<String, Error> {
        let Placement { problem, pieces } = &self.placement;
        Ok(checked::certify(problem, self.goal, pieces, self.proof.clone(), refutation_bytes, &control.start()?)?
            .0
            .to_json())
    }
}

/// Whether the pieces on a board obey the rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Check {
    /// Whether they do.
    pub is_valid: bool,
    /// Pairs in which the first attacks the second.
    pub attacks: Vec<(Coordinates, Coordinates)>,
    /// Squares that should be dominated and are not.
    pub undominated: Vec<Coordinates>,
    /// Every fault, in words.
    pub faults: Vec<String>,
    /// As [`crate::Question::notes`], for a board that was read as a placement.
    pub notes: Vec<String>,
}

impl Check {
    pub(crate) fn new(problem: &Problem, report: &Report, notes: Vec<String>, language: Language) -> Self {
        Self {
            is_valid: report.is_clean(),
            attacks: report.attacks.iter().map(|&(a, b)| (coordinates(a), coordinates(b))).collect(),
            undominated: report.undominated.iter().copied().map(coordinates).collect(),
            faults: sentences::faults(problem, report, language),
            notes,
        }
    }
}

/// What a certificate proves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Claim {
    /// So many pieces can stand.
    pub answer: u64,
    /// Whether it also proves that no placement is better.
    pub is_optimal: bool,
    /// The whole claim, in English.
    pub statement: String,
}

/// Why a certificate was not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VerifyError {
    /// The text is no certificate of a known version.
    Malformed(InputError),
    /// Its evidence does not bear out its claim, for this reason.
    Unsound(String),
}

impl fmt::Display for VerifyError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Malformed(error) => error.fmt(f),
            Self::Unsound(reason) => f.write_str(reason),
        }
    }
}

impl std::error::Error for VerifyError {}

/// Checks a certificate, with code that shares nothing with the engines but data types.
pub fn verify(certificate: &str) -> Result<Claim, VerifyError> {
    let certificate = Certificate::parse(certificate).map_err(VerifyError::Malformed)?;
    let claim = ferz_verify::verify(&certificate).map_err(|rejection| match rejection {
        Rejection::Malformed(error) => VerifyError::Malformed(error),
        Rejection::Unsound(reason) => VerifyError::Unsound(reason),
    })?;
    Ok(Claim {
        answer: claim.answer,
        is_optimal: claim.is_optimal,
        statement: sentences::claim(&claim, &certificate.proof, Language::English),
    })
}
