//! `ferz capture`, as the judge and its users run it.

mod common;

use common::{ferz, piped};
use ferz::Control;
use ferz::draughts::Position;
use serde_json::json;

const SAMPLE: &str = "W.......\n.W......\n..B...B.\n.....W..\n..B.B...\n........\n........\n........\n";

#[test]
fn the_judge_gets_a_bare_number() {
    assert_eq!(piped("capture", SAMPLE).stdout, "1\n");
    let answer = piped("capture --json", SAMPLE).json();
    assert_eq!((&answer["removed"], &answer["path"]), (&json!([[3, 7]]), &json!([[4, 6], [6, 4], [4, 2], [2, 4]])));
}

#[test]
fn files_as_people_save_them() {
    let spaced: String = SAMPLE.chars().flat_map(|symbol| [symbol, ' ']).collect();
    for text in [
        SAMPLE.replace('\n', "\r\n"),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.to_lowercase(),
        spaced,
        SAMPLE.replace('\n', "\n\n"),
        SAMPLE.replace('B', "В"),
        format!("Problem 1516\n{SAMPLE}"),
    ] {
        let read = |text: &str| piped("capture --json", text).json()["question"].clone();
        assert_eq!(read(&text), read(SAMPLE), "{text}");
    }
}

#[test]
fn pdn_positions() {
    for (arguments, answer, notation) in [
        ("W:W9:B6,7", "0", "9x2x11"),
        ("W:B06,07:W09.", "0", "9x2x11"),
        ("W:W9:B6,7 --rules english", "1", "9x2"),
        ("B:W14:B9", "0", "9x18"),
        ("W:W14:B9 --side black", "0", "9x18"),
        ("W:W33:B28", "0", "33x22"),
        ("W:W28:B23 --rules international", "0", "28x19"),
        ("W:WKa1:Bd4,g5 --rules russian", "0", "a1:f6:h4"),
        ("W:W31-50:B1-20", "20", ""),
    ] {
        let capture = ferz(&format!("capture {arguments} --json")).json();
        assert_eq!((&capture["answer"], &capture["move"]), (&json!(answer), &json!(notation)), "{arguments}");
    }
    assert_eq!(piped("capture --json", "[GameType \"20\"]\n[FEN \"W:W28:B23\"]\n").json()["move"], "28x19");
}

#[test]
fn bad_positions() {
    piped("capture", SAMPLE.replacen("W.", ".W", 1)).assert_refused(&["line 1, column 2", "one colour"]);
    piped("capture", SAMPLE.replacen(".W.", ".W", 1)).assert_refused(&["line 2", "ragged"]);
    piped("capture", SAMPLE.replacen("..B.B", "..B.?", 1)).assert_refused(&["line 5, column 5", "`?`"]);
    piped("capture", ".".repeat(33)).assert_refused(&["32×32"]);
    ferz("capture W:W51:B1").assert_refused(&["`51`", "off the board"]);
    ferz("capture W:Wi9:Ba1").assert_refused(&["`i9`", "off the board"]);
    ferz("capture W:WK9:B6").assert_refused(&["king", "--rules"]);
    ferz("capture W:W9:B9").assert_refused(&["two pieces"]);
}

const COLLECTION: &str = r#"[Event "No position"]
1. 11-15 *

[GameType "21"]
[FEN "W:W9:B6,7"]
*

[GameType "20"]
[FEN "W:W28:B23"]
*
"#;

#[test]
fn each_game_of_a_collection_gets_its_own_answer() {
    assert_eq!(piped("capture", COLLECTION).stdout, "1\n0\n");
    let answer = piped("capture --json", COLLECTION).json();
    let results = answer["results"].as_array().unwrap();
    let summary: Vec<_> =
        results.iter().map(|result| json!([result["game"], result["question"]["rules"], result["move"]])).collect();
    assert_eq!(summary, [json!([2, "english", "9x2"]), json!([3, "international", "28x19"])]);

    let position = Position::new(COLLECTION);
    let captures = position.capture_each(&Control::new()).unwrap();
    assert_eq!(captures.iter().map(|capture| (capture.game, capture.answer())).collect::<Vec<_>>(), [(2, 1), (3, 0)]);
    assert!(position.capture(&Control::new()).unwrap_err().to_string().contains("a second position"));
}

#[test]
fn the_same_notes_reach_a_pipe_json_and_the_library() {
    let notes = Position::new(COLLECTION).notes().unwrap();
    assert_eq!(notes.len(), 1);
    let output = piped("capture --json", COLLECTION);
    assert_eq!(output.stderr, format!("ferz: note: {}\n", notes[0]));
    assert_eq!(output.json()["notes"], json!(notes));

    let clean = piped("capture --json", SAMPLE);
    assert_eq!((clean.stderr.as_str(), &clean.json()["notes"]), ("", &json!([])));
}

#[test]
fn a_printed_board_is_read_back() {
    let arguments = "capture W:WKa1,c1:BKh8,h6 --rules russian";
    let shown = ferz(&format!("{arguments} --show")).stdout;
    // The brackets and the numbers of the jumps belong to the answer.
    let board = shown.split("\n\n").nth(1).unwrap().replace(['[', ']'], " ").replace(" 1 ", " . ");
    assert!(board.contains('V') && board.contains('K'), "{board}");
    let read_back = piped("capture --rules russian --json", board).json();
    assert_eq!(read_back["question"], ferz(&format!("{arguments} --json")).json()["question"]);
}
