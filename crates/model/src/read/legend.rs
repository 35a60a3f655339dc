//! What each character of a board means.

use std::collections::HashMap;

use super::fold;
use crate::error::quoted;
use crate::{InputError, Kind, Mark, Piece, catalogue, refuse};

pub(crate) struct Legend<'a> {
    pub kinds: &'a [Kind],
    /// By folded character; `None` is an open square.
    meanings: HashMap<char, Option<Mark>>,
    /// The characters that `--marks` named.
    reassigned: Vec<char>,
    pub names_regions: bool,
}

impl<'a> Legend<'a> {
    pub fn new(kinds: &'a [Kind], marks: Option<&str>, names_regions: bool) -> Result<Self, InputError> {
        let mut meanings = HashMap::new();
        let initials = |kind: &Kind| -> Vec<char> {
            let names = kind.piece.entries().flat_map(|entry| &entry.names);
            let initials = names.filter_map(|name| name.forms[0].chars().next());
            initials.chain(kind.piece.entries().map(|entry| entry.letter)).map(fold).collect()
        };
        for (number, kind) in kinds.iter().enumerate() {
            // In an army, an initial serves only if it is one kind's alone.
            let is_own = |initial: &char| kinds.iter().filter(|kind| initials(kind).contains(initial)).count() == 1;
            meanings
                .extend(initials(kind).into_iter().filter(is_own).map(|initial| (initial, Some(Mark::Given(number)))));
        }
        for (number, kind) in kinds.iter().enumerate() {
            let glyphs = kind.piece.entry().and_then(|entry| entry.glyphs).into_iter().flatten();
            meanings.extend(glyphs.chain([fold(kind.letter)]).map(|symbol| (symbol, Some(Mark::Given(number)))));
        }
        for (symbols, meaning) in [(".o·", None), ("*", Some(Mark::Reserved)), ("#x", Some(Mark::Wall))] {
            meanings.extend(symbols.chars().map(|symbol| (symbol, meaning)));
        }
        if names_regions {
            meanings.retain(|symbol, _| !symbol.is_alphanumeric());
        }
        let mut legend = Self { kinds, meanings, reassigned: Vec::new(), names_regions };
        marks
            .into_iter()
            .flat_map(|marks| marks.split([',', ' ']))
            .filter(|pair| !pair.is_empty())
            .try_for_each(|pair| legend.reassign(pair))?;
        Ok(legend)
    }

    /// Takes `X=piece` or `piece=X`.
    fn reassign(&mut self, pair: &str) -> Result<(), InputError> {
        let role = |word: &str| match word.to_lowercase().as_str() {
            "open" | "empty" => Some(None),
            "reserved" => Some(Some(Mark::Reserved)),
            "wall" => Some(Some(Mark::Wall)),
            "piece" | "given" if self.kinds.len() == 1 => Some(Some(Mark::Given(0))),
            _ => self.kind_named(word).map(|kind| Some(Mark::Given(kind))),
        };
        let sides =
            pair.rsplit_once('=').into_iter().chain(pair.split_once('=').map(|(word, symbols)| (symbols, word)));
        let Some((symbols, meaning)) =
            sides.filter(|side| !side.0.is_empty()).find_map(|(symbols, word)| Some((symbols, role(word)?)))
        else {
            refuse!(
                "--marks cannot read {}; write SYMBOLS=ROLE, where the role is open, reserved, wall, piece or a piece's name, as in `X=piece,-=open`",
                quoted(pair)
            );
        };
        for symbol in symbols.chars().map(fold) {
            self.meanings.insert(symbol, meaning);
            self.reassigned.push(symbol);
        }
        Ok(())
    }

    pub fn kind_named(&self, name: &str) -> Option<usize> {
        let piece = Piece::parse(name).ok()?;
        self.kinds.iter().position(|kind| kind.piece.moves() == piece.moves())
    }

    pub fn knows(&self, symbol: char) -> bool {
        self.meanings.contains_key(&fold(symbol))
    }

    pub fn is_reassigned(&self, symbol: char) -> bool {
        self.reassigned.contains(&fold(symbol))
    }

    /// The mark in a cell. An empty cell is an open square.
    pub fn mark(&self, cell: &str) -> Result<Option<Mark>, InputError> {
        let mut symbols = cell.chars();
        let symbol = match (symbols.next(), symbols.next()) {
            (None, _) => return Ok(None),
            (Some(symbol), None) => symbol,
            _ => refuse!("a square holds one mark, not {}", quoted(cell)),
        };
        if let Some(&meaning) = self.meanings.get(&fold(symbol)) {
            return Ok(meaning);
        }
        let letters: Vec<String> =
            self.kinds.iter().map(|kind| format!("`{}` ({})", kind.letter, kind.piece.name)).collect();
        let valid = format!(
            "the marks are `.` (open), `*` (reserved), `#` (wall) and {}; --marks assigns others",
            letters.join(", ")
        );
        let is_symbol = |entry: &&catalogue::Entry| {
            entry.glyphs.is_some_and(|glyphs| glyphs.contains(&symbol) || fold(entry.letter) == fold(symbol))
        };
        match catalogue::ENTRIES.iter().find(is_symbol) {
            Some(entry) => refuse!(
                "{} is a {}, which this question does not have: {valid}, and --regions reads letters as regions",
                quoted(cell),
                entry.name()
            ),
            None if symbol.is_alphanumeric() => {
                refuse!("unknown mark {}: {valid}, and --regions reads letters and numbers as regions", quoted(cell))
            }
            None => refuse!("unknown mark {}: {valid}", quoted(cell)),
        }
    }
}
