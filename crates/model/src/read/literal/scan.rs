//! Finds the array literals and keyed values in JSON or in a program, without understanding the rest of it.
//!
//! Each is then written as JSON5, for a real parser: Python's comments and tuples and NumPy's spaces are all that
//! differ.

use serde_json::Value;

use crate::read::{Ledger, table};
use crate::{InputError, message, quoted};

/// A list of boards is three deep, and it may lie within a few objects.
const MAX_DEPTH: usize = 32;

/// An array that holds no object, or a string or a number under a key.
pub(super) struct Literal<'a> {
    /// The name before its `:` or `=`, in lower case; empty if there is none.
    pub key: String,
    /// Which `{…}` it stands in. The top level is 0.
    pub object: usize,
    pub text: &'a str,
}

/// Strings, words and single signs. Comments are passed over.
fn tokens(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            // In a list of bare marks, `#` is a wall.
            let is_hash_comment = rest.strip_prefix('#').is_some_and(|after| !after.starts_with([',', ']']));
            if is_hash_comment || rest.starts_with("//") {
                rest = rest.split_once('\n').map_or("", |(_, after)| after);
            } else if rest.starts_with("/*") {
                rest = rest.split_once("*/").map_or("", |(_, after)| after);
            } else {
                break;
            }
        }
        let first = rest.chars().next()?;
        let length = match first {
            '"' | '\'' => string_length(rest, first).unwrap_or(1),
            _ => rest.find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '.' | '-')).unwrap_or(rest.len()),
        };
        let (token, after) = rest.split_at(length.max(first.len_utf8()));
        rest = after;
        Some(token)
    })
}

/// The length of the string at the start, if it ends on its line. If not, the quote is an apostrophe in a title.
fn string_length(text: &str, quote: char) -> Option<usize> {
    let mut symbols = text.char_indices().skip(1);
    while let Some((at, symbol)) = symbols.next() {
        match symbol {
            '\\' => _ = symbols.next(),
            '\n' => return None,
            _ if symbol == quote => return Some(at + 1),
            _ => {}
        }
    }
    None
}

fn is_string(token: &str) -> bool {
    token.len() > 1 && token.starts_with(['"', '\''])
}

/// A bracket that is not closed yet.
struct Open<'a> {
    bracket: &'a str,
    key: String,
    /// The object that it is, or stands in.
    object: usize,
    /// How many literals were found before it.
    found: usize,
    holds_object: bool,
}

/// The outermost literals, in order.
pub(super) fn literals<'a>(ledger: &Ledger<'a>) -> Result<Vec<Literal<'a>>, InputError> {
    let text = ledger.text();
    let mut literals = Vec::new();
    let mut open: Vec<Open> = Vec::new();
    let mut objects = 0;
    let mut key = String::new();
    let mut colon = 0;
    let mut previous = "";
    for token in tokens(text) {
        let object = open.last().map_or(0, |outer| outer.object);
        match token {
            ":" => {
                key = previous.trim_matches(['"', '\'']).to_lowercase();
                colon = ledger.offset(token);
            }
            // After a type, as in `grid: string[][] =`, the name came earlier on the line.
            "=" if key.is_empty() || text[colon..ledger.offset(token)].contains('\n') => key = previous.to_lowercase(),
            "," | ";" => key.clear(),
            "[" | "{" => {
                if open.len() == MAX_DEPTH {
                    return Err(ledger.error(token, message!("brackets-too-deep", limit = MAX_DEPTH)));
                }
                let is_object = token == "{";
                objects += usize::from(is_object);
                for outer in &mut open {
                    outer.holds_object |= is_object;
                }
                let object = if is_object { objects } else { object };
                let key = std::mem::take(&mut key);
                open.push(Open { bracket: token, key, object, found: literals.len(), holds_object: is_object });
            }
            "]" | "}" => {
                let Some(closed) = open.pop().filter(|outer| (outer.bracket == "[") == (token == "]")) else {
                    return Err(ledger.error(token, message!("bracket-closes-nothing")));
                };
                let is_inner = open.last().is_some_and(|outer| outer.bracket == "[" && !outer.holds_object);
                if previous == "[" && !closed.key.is_empty() {
                    key = closed.key;
                } else if !closed.holds_object && !is_inner {
                    literals.truncate(closed.found);
                    let text = &text[ledger.offset(closed.bracket)..=ledger.offset(token)];
                    literals.push(Literal { key: closed.key, object: closed.object, text });
                }
            }
            _ if matches!(previous, ":" | "=") && (is_string(token) || token.parse::<u32>().is_ok()) => {
                literals.push(Literal { key: std::mem::take(&mut key), object, text: token });
            }
            _ => {}
        }
        previous = token;
    }
    match open.last() {
        Some(unclosed) => Err(ledger.error(unclosed.bracket, message!("bracket-never-closed"))),
        None => Ok(literals),
    }
}

/// NumPy 2 prints a number in a list as `np.int64(3)`.
fn without_numpy_types<'a>(tokens: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let mut tokens = tokens.peekable();
    std::iter::from_fn(move || {
        let token = tokens.next()?;
        if !token.starts_with("np.") || tokens.peek() != Some(&"(") {
            return Some(token);
        }
        let number = tokens.nth(1);
        tokens.next();
        number
    })
}

/// NaN and the infinities. The parser would make them null, which is an open square.
fn is_not_finite(token: &str) -> bool {
    token.trim_start_matches("np.").parse::<f64>().is_ok_and(|number| !number.is_finite())
}

impl Literal<'_> {
    pub fn value(&self, ledger: &Ledger) -> Result<Value, InputError> {
        let is_sign = |token: &str| matches!(token, "[" | "]" | "(" | ")" | ",");
        let cells = |token: &str| if is_string(token) { token.len() - 2 } else { usize::from(!is_sign(token)) };
        table::require_few_cells(tokens(self.text).map(|token| cells(token).max((token == "[").into())).sum())?;

        let has_commas = tokens(self.text).any(|token| token == ",");
        let mut json = String::with_capacity(self.text.len());
        let mut copied = 0;
        let mut depth = 0;
        let mut previous = "[";
        for token in without_numpy_types(tokens(self.text)) {
            // Blanks in place of comments keep each token on its line and column, for the parser's errors.
            let at = ledger.offset(token) - ledger.offset(self.text);
            json.extend(self.text[copied..at].chars().map(|c| if c == '\n' { c } else { ' ' }));
            copied = at + token.len();
            if !has_commas && !matches!(previous, "[" | "(") && !matches!(token, "]" | ")") {
                json.push(',');
            }
            depth += i64::from(matches!(token, "[" | "(")) - i64::from(matches!(token, "]" | ")"));
            if depth > MAX_DEPTH as i64 {
                return Err(ledger.error(token, message!("brackets-too-deep", limit = MAX_DEPTH)));
            }
            if is_not_finite(token) {
                let valid = message!("cell-must-be-finite");
                return Err(ledger.error(token, message!("unknown-mark", mark = quoted(token), valid)));
            }
            let is_bare_mark = !is_sign(token) && !is_string(token) && token.parse::<f64>().is_err();
            match token {
                "(" => json.push('['),
                ")" => json.push(']'),
                "True" | "true" => json.push_str("true"),
                "False" | "false" => json.push_str("false"),
                "None" | "null" => json.push_str("null"),
                _ if is_bare_mark => json.push_str(&Value::from(token).to_string()),
                _ => json.push_str(token),
            }
            previous = token;
        }

        json5::from_str(&json).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let place = error.position().and_then(|position| {
                let line = self.text.lines().nth(position.line)?;
                line.char_indices().nth(position.column).map(|(at, _)| &line[at..])
            });
            ledger.error(place.unwrap_or(self.text), message!("bad-array", cause = format!("{cause:.200}")))
        })
    }
}
