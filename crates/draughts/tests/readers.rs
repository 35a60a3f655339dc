//! Grids and PDN: what is read, what gets a note, and what is refused.

use fastrand::Rng;
use ferz_draughts::{Position, Reading, Request, Rules, Side};

fn request(text: &str, rules: Option<Rules>) -> Request {
    Request { position: text.to_owned().into(), rules, ..Request::default() }
}

#[track_caller]
fn read(text: &str, rules: Option<Rules>) -> Reading {
    request(text, rules).games().unwrap()
}

/// The pieces in reading order, with a capital for a king: `b:b8 W:a1`.
fn pieces(position: &Position) -> String {
    let described = position.men().map(|(square, man)| {
        let letter = if man.side == Side::White { "w" } else { "b" };
        let letter = if man.is_king { letter.to_uppercase() } else { letter.to_owned() };
        format!("{letter}:{}", square.name(position.rows))
    });
    described.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_clean(text: &str, rules: Option<Rules>, expected: &[&str]) {
    let Reading { games, notes } = read(text, rules);
    assert_eq!(games.iter().map(|game| pieces(&game.position)).collect::<Vec<_>>(), expected, "{text}");
    assert!(notes.is_empty(), "{text}: {notes:?}");
}

#[track_caller]
fn assert_noted(text: &str, rules: Option<Rules>, words: &str) {
    let notes = read(text, rules).notes;
    assert!(notes.iter().any(|note| note.to_string().contains(words)), "{text}: {notes:?}");
}

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let message = request(text, None).games().unwrap_err().worded(ferz_model::Wording::COMMAND_LINE);
    assert!(message.contains(words), "{text}: {message}");
}

#[test]
fn a_game_type_sets_the_rules_and_the_size() {
    for (tag, rules, size) in [
        ("20", Rules::International, (10, 10)),
        ("21", Rules::English, (8, 8)),
        ("23", Rules::International, (8, 8)),
        ("25", Rules::Russian, (8, 8)),
        ("26", Rules::International, (8, 8)),
        ("27", Rules::International, (12, 12)),
        ("41", Rules::Russian, (8, 10)),
        ("20,W,12,10,N2,0", Rules::International, (10, 12)),
    ] {
        let Reading { games, notes } = read(&format!("[GameType \"{tag}\"][FEN \"W:W9:B6\"]"), None);
        let position = &games[0].position;
        assert_eq!((position.rules, (position.rows, position.columns), notes), (rules, size, vec![]), "{tag}");
    }
}

#[test]
fn other_games_are_answered_only_under_rules_that_are_asked_for() {
    for tag in ["0", "22", "24", "28", "29", "30", "31", "40", "99", "Frisian"] {
        let text = format!("[GameType \"{tag}\"][FEN \"W:W9:B6\"]");
        assert_refused(&text, "--rules");
        assert_noted(&text, Some(Rules::English), "under english rules");
    }
    assert_refused("[GameType \"20,W,10,10,N7,0\"][FEN \"W:W9:B6\"]", "cannot read the GameType");
}

#[test]
fn squares_are_named_as_the_game_type_says() {
    for (tag, fen, expected) in [
        ("21", "W:W1:B5", "w:b8 b:a7"),
        ("22", "W:W1:B5", "w:a8 b:b7"),
        ("24", "W:W1:B5", "b:g2 w:h1"),
        ("31", "W:W1:B5", "b:h2 w:g1"),
        ("21,W,8,8,N0,0", "W:W1:B5", "b:b2 w:a1"),
        ("21,W,8,8,N3,0", "W:W1:B5", "w:h8 b:g7"),
        ("23,B,8,8,A1,1", "W:Wa1:Bb2", "w:a8 b:b7"),
        ("25", "W:W1:B5", "w:b8 b:a7"),
        ("21", "W:Wa1:Bb2", "b:b2 w:a1"),
    ] {
        let text = format!("[GameType \"{tag}\"][FEN \"{fen}\"]");
        let position = &read(&text, Some(Rules::English)).games[0].position;
        assert_eq!(pieces(position), expected, "{tag}");
        let name_of = |side| position.men().find(|(_, man)| man.side == side).map(|(square, _)| position.name(square));
        assert_eq!(format!("W:W{}:B{}", name_of(Side::White).unwrap(), name_of(Side::Black).unwrap()), fen, "{tag}");
    }
}

#[test]
fn pdn_that_leaves_no_doubt() {
    for text in [
        "[FEN \"W:W1:B5.\"] 1-0",
        "[Event \"a \\\" ] { b\"]\n[fen \"W:W1:B5:H0:F1\"]\n*",
        "% [FEN \"W:W2:B6\"]\n[FEN \"W:W1:B5\"] { [GameType \"40\"]\n W:W3:B7 } *",
        "[FEN \"W:W1:B\n5\"]",
        "/FEN \"W:W1:B5\"/",
        "`W:W1:B5`",
        "W:W1:B5 *",
    ] {
        assert_clean(text, None, &["w:b8 b:a7"]);
    }
    assert_clean("W:W1:B5\nW:W2:B6\n", None, &["w:b8 b:a7", "w:d8 b:c7"]);
}

#[test]
fn pdn_that_gets_a_note() {
    for (text, words) in [
        ("[FEN \"W:W9:B6\"] 1. 9x2 *", "moves were not played"),
        ("[FEN \"W:W9:B6\"] 1... 6 x 13 /FEN \"W:W1:B5\"/ *", "moves were not played"),
        ("[Event \"a\"] 1. a3b4 1/2-1/2 [FEN \"W:W9:B6\"]", "game 1: left out"),
        ("[FEN \"?:W9:B6\"]", "White captures"),
        ("[FEN \"W::.\"]", "a side has no pieces"),
        ("[Variant \"Frisian\"] [FEN \"W:W9:B6\"]", "the Variant `Frisian`"),
        ("{\"fen\": \"W:W9:B6\"}", "left out"),
        ("W:W9:", "a side has no pieces"),
        ("Problem 7\nW:W9:B6", "`Problem 7`, on line 1"),
        ("W:W9:B6,\n7,8", "`7,8`, on line 2"),
        ("[GameType 21]\n[FEN \"W:W9:B6\"]", "GameType 21"),
        ("[Event \"5\" board\"] [GameType \"21\"]\n[FEN \"W:W9:B6\"]", "on line 1"),
        ("[FEN \"W:W9:B6\"] [GameType \"21\"] [FEN \"W:W9:B6\"]", "game 2: taken to begin"),
        ("[GameType \"21\"] [FEN \"W:W9:B6\"] * [FEN \"W:W9:B6\"]", "game 2: read as 8×8 under timus"),
        ("W:W9:B6\nW:W49:B6", "game 1: read as 8×8"),
        ("[GameType \"21,W,8,8,N1,0\"] [FEN \"W:W9:B6\"]", "from White's end"),
    ] {
        assert_noted(text, None, words);
    }
}

#[test]
fn pdn_that_is_refused() {
    assert_refused("[Event \"a\"]\n1. 11-15 { [FEN \"W:W9:B6\"] } *", "no position");
    assert_refused("% W:W9:B6", "no position");
    assert_refused("1. 32-28 19-23", "no position");
    assert_refused("[FEN \"W:W9:B6\"] { open\n[FEN \"W:W9:B6\"]", "never closed");
    assert_refused("[FEN \"W:W9:B6\"] /FEN \"W:W1:B5\"/", "a second position");
    assert_refused("[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"]", "not a draughts FEN");
    assert_refused("W:W9:B6\nW:W9:B9", "line 2, column 7");
    assert_refused(&"W:W9:B6\n".repeat(10_001), "10000 games");
}

#[test]
fn the_marks_of_a_grid() {
    let english = Some(Rules::English);
    for text in [
        "-.-b\n.-.-\n-w-.\n.-.-",
        "___b\n____\n_w__\n____",
        "---B\n----\n-W--\n----",
        "----\n...B\n....\n.W..\n....\n----",
    ] {
        assert_eq!(pieces(&read(text, None).games[0].position), "b:d4 w:b2", "{text}");
    }
    assert_clean("-b-B\n.-.-\n-w-W\n.-.-", english, &["b:b4 B:d4 w:b2 W:d2"]);
    assert_clean(".B.K\n....\n.W.V\n....", english, &["b:b4 B:d4 w:b2 W:d2"]);
    assert_noted("...B\n....\n.w..\n....", english, "read as kings");
    assert_noted("Problem 7\n...B\n....\n.W..\n....", None, "`Problem 7`, on line 1");
    assert_noted("...K\n....\n.w..\n....", english, "`K` as a black one");
    assert_noted("----\n---B\n----\n-W--\n----\n----", None, "6×4");

    let both_cases = ".b.B\n....\n.w.W\n....";
    assert_eq!(pieces(&read(both_cases, None).games[0].position), "b:b4 b:d4 w:b2 w:d2");
    assert_noted(both_cases, None, "all read as men");
}

#[test]
fn damaged_files_are_read_or_refused() {
    let samples = [
        "[Event \"é\"]\n[GameType \"21,B,8,8,N1,0\"]\n[FEN \"W:WK9,1-3:B6\"] 1. 9x2 {c} /FEN \"W:Wa1:Bb2\"/ % d\n*",
        "-b-B\n.-.-\n-w-V\n.-.-",
    ];
    let symbols: Vec<char> = "[]{}\"\\/%*:,.-_?` \n0189WBKwbxé⛁".chars().collect();
    let mut random = Rng::with_seed(1);
    let (mut answered, mut refused) = (0, 0);
    for round in 0..20_000 {
        let mut text: Vec<char> = samples[round % samples.len()].chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len());
            text.splice(at..at + random.usize(..2), random.choice(&symbols).copied());
        }
        match request(&String::from_iter(text), Some(Rules::English)).games() {
            Ok(_) => answered += 1,
            Err(_) => refused += 1,
        }
    }
    assert!(answered > 1000 && refused > 1000, "{answered} and {refused}");
}
