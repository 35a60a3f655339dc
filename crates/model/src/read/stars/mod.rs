//! Levels of Star Battle and the Queens game: a board cut into regions, and a number of stars.

pub(super) mod level;
pub(super) mod overlay;
pub(super) mod puzzlink;
pub(super) mod pzprv3;
pub(super) mod regions;
pub(super) mod sbn;
pub(super) mod title;

/// Whether an argument is a whole level: an address, SBN, or a name for each square.
pub(super) fn is_one_line(text: &str) -> bool {
    /// Anything shorter is more likely a misspelt word.
    const FEWEST_SQUARES: usize = 25;
    let is_names = text.len() >= FEWEST_SQUARES
        && text.len().isqrt().pow(2) == text.len()
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_names || puzzlink::is_address(text) || sbn::is_level(text)
}
