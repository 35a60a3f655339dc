//! Letters that look alike, which people type for each other.

/// Lower case, with each Cyrillic letter that looks like a Latin one replaced by that one.
pub fn fold(character: char) -> char {
    if character.is_ascii() {
        return character.to_ascii_lowercase();
    }
    let lower = character.to_lowercase().next().unwrap_or(character);
    "авекмнорстух".chars().zip("abekmhopctyx".chars()).find(|pair| pair.0 == lower).map_or(lower, |pair| pair.1)
}
