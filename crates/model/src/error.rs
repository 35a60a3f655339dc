//! Bad input, with its cause and its place.

use std::fmt;

/// Why a question or a file was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    message: String,
    file: Option<String>,
    line_and_column: Option<(usize, usize)>,
}

impl InputError {
    /// An error that has no place in a text.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), file: None, line_and_column: None }
    }

    /// Places the error at `part`, which is a slice of `text`.
    pub fn at(self, text: &str, part: &str) -> Self {
        let offset = (part.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize);
        let Some(before) = text.get(..offset) else { return self };
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        self.at_line(before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }

    /// The same, unless the error has a place already.
    pub(crate) fn or_at(self, text: &str, part: &str) -> Self {
        if self.line_and_column.is_some() { self } else { self.at(text, part) }
    }

    /// Places the error at a line and column, counted from 1.
    pub fn at_line(self, line: usize, column: usize) -> Self {
        Self { line_and_column: Some((line, column)), ..self }
    }

    /// A fault that the JSON parser found, in a text that begins after `lines_before` lines.
    pub fn in_json(what: &str, error: &serde_json::Error, lines_before: usize) -> Self {
        let message = error.to_string();
        let cause: String =
            message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0).chars().take(200).collect();
        let error_with_cause = Self::new(format!("{what}: {}", cause.replace(char::is_control, " ")));
        if error.line() == 0 {
            error_with_cause
        } else {
            error_with_cause.at_line(lines_before + error.line(), error.column().max(1))
        }
    }

    /// The same place, with more said.
    pub(crate) fn followed_by(self, more: &str) -> Self {
        Self { message: self.message + more, ..self }
    }

    /// Names the file that the error is in.
    pub fn in_file(self, file: Option<&str>) -> Self {
        Self { file: file.map(|name| name.escape_debug().to_string()), ..self }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line_and_column) {
            (Some(file), Some((line, column))) => write!(f, "{file}, line {line}, column {column}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for InputError {}

/// Returns an [`InputError`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::InputError::new(format!($($message)*)).into())
    };
}

/// The candidate that is spelled most like `word`.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(40).flat_map(char::to_lowercase).collect();
    candidates.into_iter().min_by_key(|candidate| strsim::damerau_levenshtein(&word, candidate))
}

/// The candidate that `word` may be a slip for. A suggestion that is merely the nearest misleads.
pub fn intended<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest(word, candidates).filter(|candidate| is_close(word, candidate))
}

/// Whether one word could be a slip for the other.
pub fn is_close(word: &str, other: &str) -> bool {
    word.len() <= 255 && strsim::normalized_damerau_levenshtein(&word.to_lowercase(), &other.to_lowercase()) >= 0.7
}

/// Users' text for a message: short, and with no control characters.
pub fn quoted(text: &str) -> String {
    let visible = |c: char| if matches!(c, '"' | '\'' | '\\') { c.to_string() } else { c.escape_debug().to_string() };
    let short: String = text.chars().take(40).map(visible).collect();
    format!("`{short}{}`", if text.chars().nth(40).is_some() { "…" } else { "" })
}
