//! An online judge's file: perhaps the number of cases, then each board after a line `n` or `rows columns`, and
//! perhaps a line of zeros to end.

use super::{Boards, Context, Ledger, Legend, grid, marks, size};
use crate::{InputError, InputFormat, message, reject};

/// A longer number is a line of labels, such as 12345678.
const MAX_SIZE: u64 = 2048;
const SHORT_LABELS: [&str; 6] = ["012", "123", "0123", "1234", "0 1", "1 2"];

/// A line of one or two numbers.
struct Header<'a> {
    line: &'a str,
    numbers: Vec<u64>,
}

fn headers<'a>(text: &'a str, legend: &Legend) -> impl Iterator<Item = Header<'a>> {
    // Where digits are marks, `10` is a row only of a board two squares wide.
    let is_narrow = text.lines().all(|line| line.chars().filter(|c| !c.is_whitespace()).nth(2).is_none());
    let is_row = move |line: &str| {
        let symbols = || line.chars().filter(|c| !c.is_whitespace());
        line.trim() != "0" && symbols().all(|symbol| legend.knows(symbol)) && (is_narrow || symbols().count() > 2)
    };
    text.lines().filter(move |line| !is_row(line)).filter_map(|line| {
        let numbers: Vec<u64> = line.split_whitespace().take(3).map(size::number).collect::<Option<_>>()?;
        (1..=2).contains(&numbers.len()).then_some(Header { line, numbers })
    })
}

pub(super) fn recognises(text: &str, legend: &Legend) -> bool {
    let legend = marks::adapted(legend, text);
    let is_size = |header: &Header| header.numbers[0] <= MAX_SIZE && !SHORT_LABELS.contains(&header.line.trim());
    let has_rows = || text.lines().any(|line| line.chars().any(|symbol| legend.knows(symbol)));
    !legend.names_regions && headers(text, &legend).filter(is_size).nth(1).is_some() && has_rows()
}

pub(super) fn read(ledger: &mut Ledger, context: &Context) -> Result<Boards, InputError> {
    let text = ledger.text();
    let legend = marks::adapted(context.legend, text);
    let context = Context { legend: &legend, format: Some(InputFormat::Uva), ..*context };
    let mut headers = headers(text, &legend).peekable();
    let mut boards = Boards::default();
    let mut promised = None;

    while let Some(header) = headers.next() {
        let start = ledger.offset(header.line);
        let end = headers.peek().map_or(text.len(), |next| ledger.offset(next.line));
        let is_first = boards.all.is_empty() && promised.is_none();
        let has_grid = !text[start + header.line.len()..end].trim().is_empty();
        ledger.understood(header.line);
        if header.numbers.iter().all(|&number| number == 0) {
            if headers.peek().is_some() {
                return Err(ledger.error(header.line, message!("judge-boards-after-end")));
            }
        } else if has_grid {
            let reading = grid::read_part(ledger, &text[start..end], &context);
            boards.push(reading.map_err(|error| error.or_at(text, header.line))?)?;
        } else if is_first && header.numbers.len() == 1 {
            promised = Some(header);
        } else {
            let message = message!("judge-grid-missing");
            return Err(ledger.error(header.line, message));
        }
    }

    if boards.all.is_empty() {
        reject!("judge-no-board");
    }
    if let Some(Header { line, numbers }) = promised {
        let promised = numbers[0];
        let found = boards.all.len();
        if promised != found as u64 {
            return Err(ledger.error(line, message!("judge-cases-miscounted", promised, found)));
        }
        boards.is_list = true;
    }
    Ok(boards)
}
