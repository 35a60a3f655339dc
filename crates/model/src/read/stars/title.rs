//! The number of stars, where a title states it: `2 stars`, `2★`, `two-star`, `stars: 2`, `2 звезды`.

const NUMBERS: [&[&str]; 6] =
    [&["one", "одна"], &["two", "две"], &["three", "три"], &["four", "четыре"], &["five", "пять"], &["six", "шесть"]];
const STARS: [&str; 10] = ["star", "stars", "★", "☆", "⭐", "звезда", "звезды", "звёзды", "звезд", "звёзд"];
/// Words that make the stars a grade, or the number on the whole board.
const OTHER_SENSES: [&str; 8] =
    ["difficulty", "rating", "rated", "total", "altogether", "сложность", "оценка", "всего"];

/// Runs of letters, runs of digits, and single signs.
fn words(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start_matches([' ', '\t', '-', '"', '\'']);
        let first = line.chars().next()?;
        let is_alike = |c: char| c.is_alphabetic() && first.is_alphabetic() || c.is_numeric() && first.is_numeric();
        let (word, rest) = line.split_at(line.find(|c| !is_alike(c)).unwrap_or(line.len()).max(first.len_utf8()));
        line = rest;
        Some(word)
    })
}

fn number(word: &str) -> Option<u32> {
    let spelled = NUMBERS.iter().position(|spellings| spellings.contains(&word));
    word.parse().ok().or(spelled.map(|index| index as u32 + 1))
}

/// The number of stars that a line states.
pub(in crate::read) fn stars(line: &str) -> Option<u32> {
    let line = line.trim_start_matches(['#', ' ']).to_lowercase();
    let words: Vec<&str> = words(&line).collect();
    if words.iter().any(|word| OTHER_SENSES.contains(word)) {
        return None;
    }
    let word = |index: usize| words.get(index).copied().unwrap_or_default();
    (0..words.len()).filter(|&index| STARS.contains(&words[index])).find_map(|index| {
        let before = word(index.wrapping_sub(1));
        let is_size_or_serial =
            matches!(word(index.wrapping_sub(2)), "x" | "×" | "#" | "№" | "level" | "puzzle" | "no");
        let is_name_of_game = word(index + 1) == "battle";
        let after = if matches!(word(index + 1), ":" | "=") { word(index + 2) } else { word(index + 1) };
        let is_key = words[index] == "stars" && (index == 0 || after != word(index + 1));
        match (number(before), number(after)) {
            (_, Some(stars)) if is_key => Some(stars),
            (Some(stars), _) if !is_size_or_serial && !is_name_of_game => Some(stars),
            _ => None,
        }
    })
}
