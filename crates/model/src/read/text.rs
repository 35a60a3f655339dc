//! From bytes to clean text.

use std::io::Read;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};
use serde::Deserialize;

use crate::{InputError, Message, message, reject};

/// The largest board file.
pub const MAX_FILE_BYTES: usize = 32 << 20;
/// A spreadsheet's own file is a ZIP archive.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";

/// The error for a text past its limit, which is a whole number of MiB.
pub fn too_large(limit: usize) -> InputError {
    message!("text-too-large", mebibytes = limit >> 20).into()
}

/// Reads to the end, or refuses as soon as the limit is passed.
pub fn read_limited(source: impl Read, limit: usize) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    if let Err(error) = source.take(limit as u64 + 1).read_to_end(&mut bytes) {
        reject!("cannot-read-text", error);
    }
    if bytes.len() > limit {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

/// The text of a board, and where it came from.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "String")]
pub struct Source {
    /// A size, a range of sizes, or a board in any format.
    pub text: String,
    /// The name to give in messages.
    pub file: Option<String>,
    /// Says which encoding was assumed, if the bytes did not tell.
    pub note: Option<Message>,
}

impl From<String> for Source {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Source {
    /// Decodes UTF-8, UTF-16 or Windows-1251.
    pub fn decode(bytes: &[u8]) -> Result<Self, InputError> {
        // A byte-order mark overrides this. Detectors fail on boards, which have almost no letters, and stored files
        // need both cases: UTF-16 with no mark, and Windows-1251 with a single Cyrillic letter.
        let unmarked = match bytes.iter().position(|&byte| byte == 0) {
            Some(zero) if zero % 2 == 0 => UTF_16BE,
            Some(_) => UTF_16LE,
            None if str::from_utf8(bytes).is_ok() => UTF_8,
            None => WINDOWS_1251,
        };
        let (text, encoding, is_malformed) = unmarked.decode(bytes);
        if is_malformed || text.contains('\0') || bytes.starts_with(ZIP_SIGNATURE) {
            reject!("not-text");
        }
        let note = (encoding == WINDOWS_1251).then(|| message!("read-as-windows-1251"));
        Ok(Self { text: text.into_owned(), file: None, note })
    }
}

/// Makes line ends, spaces and quotes plain, and blanks the first `skip_lines` lines. Lines keep their numbers.
pub fn tidy(text: &str, skip_lines: usize) -> Result<String, InputError> {
    if text.len() > 2 * MAX_FILE_BYTES {
        return Err(too_large(MAX_FILE_BYTES));
    }
    let mut tidy = String::with_capacity(text.len());
    let mut line = 0;
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\n' | '\r' | '\u{85}' | '\u{2028}' => {
                line += 1;
                tidy.push('\n');
            }
            _ if line < skip_lines => {}
            // Byte-order marks, zero-width characters, emoji selectors and the DOS end of file.
            '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1a}' => {}
            '…' => tidy.push_str("..."), // Word processors make it from three dots.
            '“' | '”' | '„' => tidy.push('"'),
            '‘' | '’' => tidy.push('\''),
            '\t' => tidy.push('\t'),
            _ if character.is_whitespace() => tidy.push(' '),
            _ => tidy.push(character),
        }
    }
    match (tidy.trim().is_empty(), skip_lines) {
        (false, _) => Ok(tidy),
        (true, 0) => reject!("empty-text"),
        (true, _) => reject!("all-lines-skipped", skip_lines),
    }
}
