//! The named pieces, in English, Russian and Italian.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::{Move, betza};

/// A piece's name in one language.
pub struct Name {
    /// The singular, then the plural and any other spelling that is understood.
    pub forms: &'static [&'static str],
    /// What the word means, in English and in Russian.
    pub meaning: [&'static str; 2],
}

/// A named piece.
pub struct Entry {
    /// Its names in English, Russian and Italian.
    pub names: [Name; 3],
    /// The letter that stands for it on a board.
    pub letter: char,
    /// Its white and black chess symbols.
    pub glyphs: Option<[char; 2]>,
    moves: Moves,
}

enum Moves {
    Betza(&'static str),
    /// A leap in all orientations.
    Leap(i32, i32),
    /// So many rows up, and one column to either side.
    Forward(i32),
    /// Both ways along each step.
    Lines(&'static [(i32, i32)]),
}

impl Entry {
    /// The English singular.
    pub fn name(&self) -> &'static str {
        self.names[0].forms[0]
    }

    /// Its moves, in order of step.
    pub(crate) fn moves(&self) -> Vec<Move> {
        let moves = match self.moves {
            Moves::Betza(notation) => betza::parse(notation).expect("the catalogue's notation is valid"),
            Moves::Leap(a, b) => betza::all_ways((a, b), Some(1)).to_vec(),
            Moves::Forward(rows) => [-1, 1].map(|side| Move { step: (-rows, side), range: Some(1) }).to_vec(),
            Moves::Lines(steps) => {
                steps.iter().flat_map(|&(a, b)| [(a, b), (-a, -b)]).map(|step| Move { step, range: None }).collect()
            }
        };
        Move::longest_of_each(moves)
    }

    fn spellings(&self) -> impl Iterator<Item = &'static str> {
        self.names.iter().flat_map(|name| name.forms.iter().copied())
    }
}

/// The piece with this name, in any language, number and case, or with this chess letter or symbol.
pub fn find(name: &str) -> Option<&'static Entry> {
    fn plain(name: &str) -> String {
        name.to_lowercase().replace('ё', "е").replace([' ', '_'], "-")
    }
    static BY_NAME: LazyLock<HashMap<String, &Entry>> = LazyLock::new(|| {
        ENTRIES.iter().flat_map(|entry| entry.spellings().map(move |name| (plain(name), entry))).collect()
    });
    BY_NAME.get(&plain(name)).copied().or_else(|| chess_piece(name.parse().ok()?))
}

/// The chessman that has this English letter, in either case, or this symbol.
pub fn chess_piece(symbol: char) -> Option<&'static Entry> {
    const CHESSMEN: usize = 6;
    let is_its_symbol = |entry: &&Entry| {
        entry.letter.eq_ignore_ascii_case(&symbol) || entry.glyphs.is_some_and(|glyphs| glyphs.contains(&symbol))
    };
    ENTRIES[..CHESSMEN].iter().find(is_its_symbol)
}

/// The named pieces that have these moves.
pub(crate) fn with_moves(moves: &[Move]) -> impl Iterator<Item = &'static Entry> {
    static MOVES: LazyLock<Vec<Vec<Move>>> = LazyLock::new(|| ENTRIES.iter().map(Entry::moves).collect());
    ENTRIES.iter().zip(&*MOVES).filter(move |(_, own)| *own == moves).map(|(entry, _)| entry)
}

/// Every name that [`find`] knows.
pub fn spellings() -> impl Iterator<Item = &'static str> {
    ENTRIES.iter().flat_map(Entry::spellings)
}

macro_rules! entries {
    ($($letter:literal $glyphs:expr, $moves:expr, $([$($form:literal)+] $english:literal $russian:literal),+;)*) => {
        &[$(Entry {
            names: [$(Name { forms: &[$($form),+], meaning: [$english, $russian] }),+],
            letter: $letter,
            glyphs: $glyphs,
            moves: $moves,
        }),*]
    };
}

/// All the named pieces, the chessmen first. Russian forms are the singular, the plural and the genitive plural.
pub static ENTRIES: &[Entry] = entries! {
    'K' Some(['♔', '♚']), Moves::Betza("K"),
        ["king" "kings"] "king" "король",
        ["король" "короли" "королей" "короля"] "king" "монарх",
        ["re"] "king" "король";
    'Q' Some(['♕', '♛']), Moves::Betza("Q"),
        ["queen" "queens"] "queen" "королева",
        ["ферзь" "ферзи" "ферзей" "королева" "королевы" "королев" "ферзя"]
            "from the Persian for counsellor" "от персидского «советник»",
        ["donna" "donne" "regina" "regine"] "woman" "женщина";
    'R' Some(['♖', '♜']), Moves::Betza("R"),
        ["rook" "rooks"] "from the Persian for chariot" "от персидского «колесница»",
        ["ладья" "ладьи" "ладей" "тура" "туры" "тур"] "boat" "лодка",
        ["torre" "torri"] "tower" "башня";
    'B' Some(['♗', '♝']), Moves::Betza("B"),
        ["bishop" "bishops"] "bishop" "епископ",
        ["слон" "слоны" "слонов" "слона" "офицер" "офицеры" "офицеров"] "elephant" "боевой слон",
        ["alfiere" "alfieri"] "standard-bearer" "знаменосец";
    'N' Some(['♘', '♞']), Moves::Betza("N"),
        ["knight" "knights"] "knight" "рыцарь",
        ["конь" "кони" "коней" "коня" "лошадь" "лошади" "лошадей"] "horse" "лошадь",
        ["cavallo" "cavalli"] "horse" "конь";
    'P' Some(['♙', '♟']), Moves::Forward(1),
        ["pawn" "pawns"] "from the Old French for foot soldier" "от старофранцузского «пехотинец»",
        ["пешка" "пешки" "пешек"] "one who goes on foot" "пеший воин",
        ["pedone" "pedoni"] "one who goes on foot" "пешеход";
    'W' None, Moves::Betza("W"),
        ["wazir" "wazirs"] "from the Arabic for minister" "от арабского «министр»",
        ["визирь" "визири" "визирей"] "vizier" "министр",
        ["visir"] "vizier" "визирь";
    'F' None, Moves::Betza("F"),
        ["fers" "ferses" "ferz" "ferzes"] "from the Persian for counsellor" "от персидского «советник»",
        ["ферз" "ферзы" "ферзов"] "the old, one-step queen" "старинный ферзь",
        ["fers"] "from the Persian for counsellor" "от персидского «советник»";
    'C' None, Moves::Betza("C"),
        ["camel" "camels"] "camel" "верблюд",
        ["верблюд" "верблюды" "верблюдов"] "camel" "верблюд",
        ["cammello" "cammelli"] "camel" "верблюд";
    'G' None, Moves::Leap(1, 4),
        ["giraffe" "giraffes"] "giraffe" "жираф",
        ["жираф" "жирафы" "жирафов"] "giraffe" "жираф",
        ["giraffa" "giraffe"] "giraffe" "жираф";
    'Z' None, Moves::Betza("Z"),
        ["zebra" "zebras"] "zebra" "зебра",
        ["зебра" "зебры" "зебр"] "zebra" "зебра",
        ["zebra" "zebre"] "zebra" "зебра";
    'N' None, Moves::Betza("NN"),
        ["nightrider" "nightriders"] "rider by night" "ночной всадник",
        ["всадник" "всадники" "всадников" "ночной-всадник"] "horseman" "наездник",
        ["nottambulo" "nottambuli"] "night-walker" "полуночник";
    'A' None, Moves::Betza("QN"),
        ["amazon" "amazons" "superqueen" "superqueens"] "warrior woman" "воительница",
        ["амазонка" "амазонки" "амазонок" "магараджа"] "warrior woman" "воительница",
        ["amazzone" "amazzoni"] "warrior woman" "воительница";
    'E' None, Moves::Betza("RN"),
        ["empress" "empresses" "chancellor" "chancellors"] "empress" "императрица",
        ["императрица" "императрицы" "императриц" "канцлер"] "empress" "императрица",
        ["imperatrice" "imperatrici"] "empress" "императрица";
    'P' None, Moves::Betza("BN"),
        ["princess" "princesses" "archbishop" "archbishops"] "princess" "принцесса",
        ["принцесса" "принцессы" "принцесс" "архиепископ"] "princess" "принцесса",
        ["principessa" "principesse"] "princess" "принцесса";
    'S' None, Moves::Lines(&[(0, 1), (1, 0), (1, -1)]),
        ["semiqueen" "semiqueens" "semi-queen" "semi-queens"] "half a queen" "полуферзь",
        ["полуферзь" "полуферзи" "полуферзей"] "half a queen" "половина ферзя",
        ["semidonna" "semidonne" "semiregina" "semiregine"] "half a queen" "полуферзь";
    'S' None, Moves::Forward(2),
        ["shogi-knight" "shogi-knights"] "the knight of Japanese chess" "конь японских шахмат",
        ["конь-сёги" "кони-сёги" "коней-сёги"] "shogi horse" "конь японских шахмат",
        ["cavallo-shogi" "cavalli-shogi"] "shogi horse" "конь японских шахмат";
    'S' Some(['☆', '★']), Moves::Betza("K"),
        ["star" "stars"] "of Star Battle and the Queens game" "из Star Battle и игры Queens",
        ["звезда" "звёзды" "звёзд"] "star" "звезда",
        ["stella" "stelle"] "star" "звезда";
};
