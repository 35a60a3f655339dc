//! Sizes: `8`, `4x6` and `1..12`.

use std::ops::RangeInclusive;

use crate::{InputError, reject};

/// A number too long to hold is as good as the largest: both are past every limit.
pub(crate) fn number(text: &str) -> Option<u64> {
    let text = text.trim();
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(u64::MAX))
}

/// Rows and columns.
pub(crate) fn rectangle(text: &str) -> Option<(u64, u64)> {
    let (rows, columns) = text.split_once(['x', 'X', '×', '*', 'х', 'Х']).unwrap_or((text, text));
    number(rows).zip(number(columns))
}

fn ends(text: &str) -> Option<(u64, u64)> {
    if text.trim().contains('\n') {
        return None;
    }
    let (first, last) = text.split_once("..")?;
    number(first).zip(number(last.strip_prefix('=').unwrap_or(last)))
}

pub(crate) fn range(text: &str) -> Result<Option<RangeInclusive<u64>>, InputError> {
    match ends(text) {
        Some((first, last)) if first > last => {
            reject!("empty-range", first, last)
        }
        ends => Ok(ends.map(|(first, last)| first..=last)),
    }
}

/// Whether the text is a size or a range of sizes.
pub fn is_size(text: &str) -> bool {
    rectangle(text).or(ends(text)).is_some()
}
