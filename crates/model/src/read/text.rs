//! From bytes to clean text.

use std::io::Read;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1251};

use crate::{InputError, refuse};

/// The largest board file.
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// The error for a text past its limit, which is a whole number of MiB.
pub fn too_large(limit: usize) -> InputError {
    InputError::new(format!("it is larger than the limit of {} MiB", limit >> 20))
}

/// Reads to the end, or refuses as soon as the limit is passed.
pub fn read_limited(source: impl Read, limit: usize) -> Result<Vec<u8>, InputError> {
    let mut bytes = Vec::new();
    if let Err(error) = source.take(limit as u64 + 1).read_to_end(&mut bytes) {
        refuse!("cannot read it: {error}");
    }
    if bytes.len() > limit {
        return Err(too_large(limit));
    }
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 or Windows-1251.
pub fn decode(bytes: impl AsRef<[u8]>) -> Result<String, InputError> {
    let bytes = bytes.as_ref();
    let zeros_at = |parity: usize| bytes.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let (encoding, bom_length) = Encoding::for_bom(bytes).unwrap_or_else(|| match (zeros_at(0), zeros_at(1)) {
        (0, 0) if str::from_utf8(bytes).is_ok() => (encoding_rs::UTF_8, 0),
        (0, 0) => (WINDOWS_1251, 0),
        (even, odd) => (if even > odd { UTF_16BE } else { UTF_16LE }, 0),
    });
    match encoding.decode_without_bom_handling_and_without_replacement(&bytes[bom_length..]) {
        Some(text) if !text.contains('\0') && !bytes.starts_with(b"PK\x03\x04") => Ok(text.into_owned()),
        _ => refuse!("this is not a text file; save the board as plain text or CSV, in UTF-8, UTF-16 or Windows-1251"),
    }
}

/// Makes line ends, spaces and quotes plain, and blanks the first `skip_lines` lines. Lines keep their numbers.
pub fn tidy(text: &str, skip_lines: usize) -> Result<String, InputError> {
    if text.len() > 2 * MAX_FILE_BYTES {
        return Err(too_large(MAX_FILE_BYTES));
    }
    let (mut tidy, mut line) = (String::with_capacity(text.len()), 0);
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
            '\t' => tidy.push('\t'),
            _ if character.is_whitespace() => tidy.push(' '),
            _ => tidy.push(character),
        }
    }
    match (tidy.trim().is_empty(), skip_lines) {
        (false, _) => Ok(tidy),
        (true, 0) => refuse!("there is no board here: the text is empty"),
        (true, _) => refuse!("there is no board here: --skip-lines {skip_lines} leaves nothing to read"),
    }
}

/// Lower case, with each Cyrillic letter that looks like a Latin one replaced by that one.
pub fn fold(character: char) -> char {
    let lower = character.to_lowercase().next().unwrap_or(character);
    "авекмнорстух".chars().zip("abekmhopctyx".chars()).find(|pair| pair.0 == lower).map_or(lower, |pair| pair.1)
}
