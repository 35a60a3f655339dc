//! From arguments to a request: the only place that reads the user's files.

use std::fs::File;
use std::path::Path;

use ferz_model::read::{self, MAX_FILE_BYTES};
use ferz_model::{InputError, Kind, Request, Source, intended, refuse};

use super::args::QuestionArgs;

const NUMBER_WORDS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

/// The text of a file, or of standard input for `-`.
pub(super) fn file(name: &str, limit: usize) -> Result<Source, InputError> {
    let bytes = match name {
        "-" => read::read_limited(std::io::stdin().lock(), limit),
        _ => match File::open(name) {
            Ok(file) if file.metadata().is_ok_and(|data| data.len() > limit as u64) => Err(read::too_large(limit)),
            Ok(file) => read::read_limited(file, limit),
            Err(error) => Err(InputError::new(format!("cannot open it: {error}{}", file_hint(name)))),
        },
    };
    let file = if name == "-" { "standard input" } else { name };
    let source = bytes.and_then(|bytes| Source::decode(&bytes)).map_err(|error| error.in_file(Some(file)))?;
    Ok(Source { file: Some(file.to_owned()), ..source })
}

/// Offers a file in the same folder whose name is close.
fn file_hint(name: &str) -> String {
    let path = Path::new(name);
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let entries = folder.read_dir().into_iter().flatten().flatten().take(10_000);
    let names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    let wanted = path.file_name().unwrap_or_default().to_string_lossy();
    let close = intended(&wanted, names.iter().map(String::as_str)).filter(|other| *other != wanted);
    close
        .map(|other| format!("; did you mean `{}`?", path.with_file_name(other).to_string_lossy().escape_debug()))
        .unwrap_or_default()
}

fn board(argument: &str) -> Result<Source, InputError> {
    let is_file = argument == "-" || Path::new(argument).exists();
    if read::is_size(argument) || !is_file && read::is_inline_board(argument) {
        return Ok(argument.to_owned().into());
    } else if is_file {
        return file(argument, MAX_FILE_BYTES);
    }
    let word = intended(argument, NUMBER_WORDS);
    let hint = match NUMBER_WORDS.iter().position(|&other| Some(other) == word) {
        Some(index) => format!("; did you mean `{}`?", index + 1),
        None => file_hint(argument),
    };
    refuse!(
        "there is no file `{}`, and it is not a size such as 8, 4x6 or 1..12, nor FEN{hint}",
        argument.escape_debug()
    )
}

pub(super) fn request(args: &QuestionArgs) -> Result<Request, InputError> {
    // A misspelt piece should not wait behind standard input.
    if let Err(error) = Kind::parse_all(&args.piece) {
        if Kind::parse_all(&args.board).is_ok() {
            refuse!(
                "the piece comes before the board: write `{} {}`",
                args.board.escape_debug(),
                args.piece.escape_debug()
            );
        }
        return Err(error);
    }
    let given = match args.given.as_deref() {
        Some("-") if args.board == "-" => refuse!("the board and --given cannot both come from standard input"),
        Some(list) if list == "-" || list.starts_with('@') => {
            Some(file(list.strip_prefix('@').unwrap_or(list), MAX_FILE_BYTES)?.text)
        }
        list => list.map(str::to_owned),
    };
    Ok(Request {
        piece: args.piece.clone(),
        board: board(&args.board)?,
        wrap: args.wrap.unwrap_or_default(),
        rule: args.rule,
        pieces: args.pieces,
        up_to: args.up_to.unwrap_or_default(),
        given,
        marks: args.marks.clone(),
        quota: args.quota,
        regions: args.regions,
        input_format: args.input_format,
        first_diagonals: args.first_diagonals,
        skip_lines: args.skip_lines,
        ..Request::default()
    })
}
