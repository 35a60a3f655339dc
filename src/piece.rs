//! Pieces and armies. Each has a notation, by which certificates and jobs store it.

use std::fmt;
use std::ops::Add;
use std::str::FromStr;

use ferz_model::{Kind, catalogue, reject};

use crate::{InputError, Language, Passage};

/// Betza's letters, each with its leap.
const BETZA_LEAPS: [(char, (u32, u32)); 9] = [
    ('W', (0, 1)),
    ('F', (1, 1)),
    ('D', (0, 2)),
    ('N', (1, 2)),
    ('A', (2, 2)),
    ('H', (0, 3)),
    ('C', (1, 3)),
    ('Z', (2, 3)),
    ('G', (3, 3)),
];
/// The one leap that has a name and no letter.
const GIRAFFE_LEAP: (u32, u32) = (1, 4);
/// The range that stands for no limit, in Betza's notation.
const UNLIMITED: u32 = 0;

/// A kind of piece. It parses from a name in English, Russian or Italian, from Betza notation, or from a sum of those.
///
/// Two pieces are equal if they have the same moves, save that a star, which brings regions, is no king.
///
/// ```
/// use ferz::Piece;
///
/// let amazon = Piece::queen() + Piece::leaper(1, 2)?;
/// assert_eq!(amazon.to_string(), "queen+knight");
/// assert_eq!(amazon, "amazon".parse()?);
/// assert_eq!(Piece::rider(1, 3)?.to_string(), "betza:C0");
/// # Ok::<(), ferz::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Piece(pub(crate) ferz_model::Piece);

macro_rules! named_pieces {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        pub fn $name() -> Self {
            stringify!($name).parse().expect("the catalogue has this name")
        }
    )*};
}

impl Piece {
    named_pieces! {
        /// The chess king.
        king,
        /// The chess queen.
        queen,
        /// The chess rook.
        rook,
        /// The chess bishop.
        bishop,
        /// The chess knight.
        knight,
        /// The chess pawn, which attacks up the board.
        pawn,
        /// The star of Star Battle: a king on a board with regions.
        star,
    }

    /// Every piece that has a name.
    pub fn catalogue() -> impl Iterator<Item = Self> {
        catalogue::ENTRIES.iter().map(|entry| Self(entry.piece()))
    }

    /// Leaps `a` squares one way and `b` the other, in all directions. Neither may be over 3, save in (1, 4).
    pub fn leaper(a: u32, b: u32) -> Result<Self, InputError> {
        if (a.min(b), a.max(b)) == GIRAFFE_LEAP { "giraffe".parse() } else { Self::betza(a, b, 1) }
    }

    /// Repeats that leap for as long as nothing is in the way. Neither `a` nor `b` may be over 3.
    pub fn rider(a: u32, b: u32) -> Result<Self, InputError> {
        Self::betza(a, b, UNLIMITED)
    }

    /// The same, for at most `leaps` leaps, from 1 to 99.
    pub fn short_rider(a: u32, b: u32, leaps: u32) -> Result<Self, InputError> {
        if leaps == 0 {
            reject!("rider-without-leaps");
        }
        Self::betza(a, b, leaps)
    }

    fn betza(a: u32, b: u32, range: u32) -> Result<Self, InputError> {
        let Some((letter, _)) = BETZA_LEAPS.iter().find(|(_, leap)| *leap == (a.min(b), a.max(b))) else {
            reject!("step-has-no-notation", a, b);
        };
        let notation = if range == 1 { format!("betza:{letter}") } else { format!("betza:{letter}{range}") };
        let piece = ferz_model::Piece::parse(&notation)?;
        Ok(Self(piece.entry().map_or(piece, catalogue::Entry::piece)))
    }

    /// Its name for people, in the singular.
    pub fn name(&self, language: Language) -> String {
        ferz_show::pieces::name(&self.0, language, 0)
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        self.0.moves() == other.0.moves() && self.0.is_star() == other.0.is_star()
    }
}

impl Eq for Piece {}

impl Add for Piece {
    type Output = Self;

    /// The piece that has the moves of both.
    fn add(self, other: Self) -> Self {
        format!("{self}+{other}").parse().expect("a sum of two notations is a notation")
    }
}

impl FromStr for Piece {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        ferz_model::Piece::parse(text).map(Self)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.name)
    }
}

/// What a question places: any number of one piece, or so many of each of several.
///
/// ```
/// use ferz::{Army, Piece};
///
/// let army = Army::new([(Piece::king(), 2), (Piece::rook(), 1)])?;
/// assert_eq!(army, "king:2,rook:1".parse()?);
/// # Ok::<(), ferz::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Army(pub(crate) Vec<Kind>);

impl Army {
    /// So many of each piece. There may be up to 16 kinds.
    pub fn new(kinds: impl IntoIterator<Item = (Piece, u16)>) -> Result<Self, InputError> {
        let terms: Vec<String> = kinds.into_iter().map(|(piece, count)| format!("{piece}:{count}")).collect();
        terms.join(",").parse()
    }

    /// Each kind's names, with a picture of its moves.
    pub fn describe(&self, language: Language) -> Result<Vec<Passage>, InputError> {
        self.0.iter().map(|kind| ferz_show::pieces::describe(kind, language).map(Passage)).collect()
    }
}

impl From<Piece> for Army {
    fn from(piece: Piece) -> Self {
        piece.to_string().parse().expect("a piece's notation is an army's")
    }
}

impl FromStr for Army {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Kind::parse_all(text).map(Self)
    }
}

impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let term = |kind: &Kind| match kind.count {
            Some(count) => format!("{}:{count}", kind.piece.name),
            None => kind.piece.name.clone(),
        };
        f.write_str(&self.0.iter().map(term).collect::<Vec<_>>().join(","))
    }
}
