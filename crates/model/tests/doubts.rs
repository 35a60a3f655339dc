//! Each format reads like a plain grid with no note, and each doubtful reading is noted or refused.

use ferz_model::{InputError, Problem, Problems, Request, Wording};

const SOLVED: &str = ".Q..\n...Q\nQ...\n..Q.";
const LEVEL: &str = "AAABB\nACCBB\nDCCCB\nDDECE\nDDEEE";
const STARS: &str = "S....\n..S..\n....S\n.S...\n...S.";

fn request(piece: &str, board: &str) -> Request {
    Request { piece: piece.into(), board: board.to_owned().into(), ..Request::default() }
}

fn given(piece: &str, board: &str, given: &str) -> Request {
    Request { given: Some(given.into()), ..request(piece, board) }
}

fn checked(request: &Request) -> Request {
    request.for_checking().unwrap()
}

#[track_caller]
fn read(request: &Request) -> Problems {
    request.problems().unwrap_or_else(|error| panic!("{error}\n{request:?}"))
}

#[track_caller]
fn clean(request: &Request) -> Vec<Problem> {
    let problems = read(request);
    assert_eq!(problems.notes, [], "{request:?}");
    problems.all
}

#[track_caller]
fn noted(request: &Request, words: &str) -> Vec<Problem> {
    let problems = read(request);
    assert!(
        problems.notes.iter().any(|note| note.worded(Wording::COMMAND_LINE).contains(words)),
        "no `{words}` in {:?}",
        problems.notes
    );
    problems.all
}

#[track_caller]
fn refused(request: &Request, words: &str) {
    let error: InputError = request.problems().expect_err(&request.board.text);
    assert!(error.worded(Wording::COMMAND_LINE).contains(words), "no `{words}` in: {error}");
}

#[test]
fn placements_as_programs_print_them() {
    let expected = clean(&checked(&request("queens", SOLVED)));
    for text in [
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
        "4\n0100\n0001\n1000\n0010",
        "- Q - -\n- - - Q\nQ - - -\n- - Q -",
        "|_|Q|_|_|\n|_|_|_|Q|\n|Q|_|_|_|\n|_|_|Q|_|",
        "[2, 4, 1, 3]",
        "queens = [np.int64(2), np.int64(4), np.int64(1), np.int64(3)]",
        "[[2, 4, 1, 3]]",
        "[[.Q.., ...Q, Q..., ..Q.]]",
        ",1,,\n,,,1\n1,,,\n,,1,",
        "[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]",
        "array([[0., 1., 0., 0.],\n [0., 0., 0., 1.],\n [1., 0., 0., 0.],\n [0., 0., 1., 0.]], dtype=float32)",
        "[0, 1, 0, 0]\n[0, 0, 0, 1]\n[1, 0, 0, 0]\n[0, 0, 1, 0]",
        "[[., Q, ., .], [., ., ., Q], [Q, ., ., .], [., ., Q, .]]",
        "# Bob's board\nrows = [\n  '.Q..',  # top\n  \"...Q\",\n  'Q...',\n  '..Q.',\n]\nprint(rows)",
        "export const b: string[] = ['.Q..', '...Q', /* ] */ 'Q...', '..Q.'];",
        "{\"n\": 4, \"grid\": [\".Q..\", \"...Q\", \"Q...\", \"..Q.\"],}",
        "[[False, True, False, False], [False, False, False, True], [True, False, False, False], [False, False, True, False]]",
        "[Event \"Club\"]\n[Date \"1/2/2026\"]\n[FEN \"1Q2/3Q/Q3/2Q1 w - - 0 4\"]",
        "+----+\n|.Q..|\n|...Q|\n|Q...|\n|..Q.|\n+----+",
        "\"\",Q,,\n,,,\"Q\"\nQ,,,\n,,Q,",
    ] {
        assert_eq!(clean(&checked(&request("queens", text))), expected, "{text}");
    }
    assert_eq!(noted(&checked(&request("queens", "[1, 3, 0, 2]")), "counted from 0"), expected);
}

#[test]
fn given_takes_every_form_of_a_placement() {
    let expected = clean(&request("queens", SOLVED));
    for text in [
        "Qb4 Qd3 ♛a2 queen:c1",
        "1 2\n2 4\n3 1\n4 3\n",
        "[(1, 2), (2, 4), (3, 1), (4, 3)]",
        "[2,4,1,3]",
        "1,2 2,4 3,1 4,3",
        "1 2; 2 4; 3 1; 4 3",
        "2\n4\n1\n3",
        "1Q2/3Q/Q3/2Q1",
        "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
        SOLVED,
    ] {
        assert_eq!(clean(&given("queens", "4", text)), expected, "{text}");
    }
    assert_eq!(noted(&given("queens", "4", "1 2\n2 4"), "a row and a column"), clean(&given("queens", "4", "b4,d3")));
    assert_eq!(noted(&given("bishops", "60", "Ba1"), "the square ba1")[0].given()[0].square.column, 52);
    noted(&given("queens", "4", "1 3 0 2"), "count from 0");
    noted(&given("queens", "4", "a1,a1"), "twice");
    noted(&given("queens", "8", "8 2\n1 1\n2 5"), "the number of pieces");
    noted(&given("queens", "4", "1,2;2,4"), "a row and a column");
    noted(&given("queens", "4", "в1"), "Cyrillic");
    refused(&given("queens", "4", "0 1\n1 3\n2 0"), "counted from 1");
    refused(&given("queens", "5", SOLVED), "4×4");
    refused(&request("queens", "b4 d3 a2 c1"), "--given");
}

#[test]
fn a_mark_with_two_meanings_is_noted() {
    for (board, words) in [
        (SOLVED.replace('Q', "*"), "'*=piece'"),
        (SOLVED.replace('Q', "#"), "'#=piece'"),
        (SOLVED.replace('Q', "X"), "X=piece"),
        (SOLVED.replace('Q', "O"), "o=piece"),
        (SOLVED.replace('.', "x"), "X=open"),
        (SOLVED.replace('.', "#"), "'#=open'"),
        (SOLVED.replacen('Q', "q", 1), "the same piece"),
        ("1 3 0 2".into(), "count from 0"),
        ("2413".into(), "spaces between the digits"),
        ("8,8".into(), "write 8x8"),
    ] {
        noted(&request("queens", &board), words);
        noted(&checked(&request("queens", &board)), words);
    }
    // Reserved squares are usual in a count, and suspect where there should be pieces.
    clean(&request("queens", "**..\n....\n....\n...."));
    noted(&checked(&request("queens", "**..\n....\n....\n....")), "'*=piece'");
    noted(&checked(&request("queens", "4")), "no piece");
    noted(&request("queens", "0 1\n0 0"), "1=wall");
    clean(&Request { marks: Some("*=piece".into()), ..request("queens", &SOLVED.replace('Q', "*")) });
}

#[test]
fn whatever_is_left_out_is_noted() {
    for (board, words) in [
        ("My board\n....\n....\n....\n....", "`My board`, on line 1"),
        ("++++\n....\n....\n....", "`++++`"),
        (". ..\n.. .\n ...\n... ", "uneven spaces"),
        ("..\n..\n\n..\n..", "one 4×2 board"),
        ("3 2\n...\n...", "columns and rows"),
        ("4/4/4/4 w - - 0 1 bm Qa1", "`bm Qa1`"),
        ("{\"size\": 3, \"grid\": [\"..\", \"..\"]}", "`size` is 3"),
        ("{\"wrap\": \"torus\", \"grid\": [\"..\", \"..\"]}", "`wrap`"),
        ("[\"..\", \"..\"]\nAnswer: 2", "`Answer: 2`"),
        ("4/4/4/", "is one missing"),
        ("letting n = 4\nletting init = [[0, 1]]\nand one more", "`and one more`"),
        ("{\"grid\": [\"..\", \"..\"], \"walls\": [[1, 1]]}", "`[[1, 1]]`"),
    ] {
        noted(&request("queens", board), words);
    }
}

#[test]
fn code_is_not_run() {
    refused(&request("queens", "board = ['....'] * 4"), "runs no code");
}

#[test]
fn a_fen_is_whole_and_in_english() {
    for broken in ["4/4/ 4/4", "4/4/4;4 w - - 0 1", "4/4/4 /4", "Q3 4/4/4", "4/4/4/4/\n4/4"] {
        refused(&request("queens", broken), "line ");
    }
    noted(&request("knights", "K2/3/2N"), "in chess FEN it is a king");
    noted(&request("kings", "3/3/2R"), "in chess FEN it is a rook");
    clean(&request("nightriders", "3/3/2N"));
}

#[test]
fn judges_files() {
    let boards = [clean(&request("rooks", ".#.\n...")), clean(&request("rooks", "#"))].concat();
    assert_eq!(clean(&request("rooks", "2\n2 3\n.#.\n...\n1\n#\n")), boards);
    assert_eq!(clean(&request("rooks", "2 3\n.X.\n...\n\n1 1\nX\n0 0\n")), boards);
    assert!(read(&request("rooks", "1\n2\n..\n..")).is_many());
    refused(&request("rooks", "3\n2\n..\n..\n1\n."), "promises 3 cases");
    refused(&request("rooks", "2\n8 1\n2 3\n4 4"), "line ");
}

#[test]
fn levels_in_every_format() {
    let expected = clean(&request("stars", LEVEL));
    let numbers = "1 1 1 2 2\n1 3 3 2 2\n4 3 3 3 2\n4 4 5 3 5\n4 4 5 5 5";
    for text in [
        format!("5 5 1\n{numbers}"),
        format!("5\n1\n{LEVEL}"),
        format!("5\n{numbers}"),
        LEVEL.replace('\n', ""),
        LEVEL.replace('E', "a"),
        numbers.replace([' ', '\n'], ""),
        numbers.replace([' ', '\n'], ","),
        format!("[[{}]]", numbers.replace('\n', "]\n [")),
        format!("{{\"puzz\": \"{}\", \"stars\": 1, \"solved\": \"\"}}", LEVEL.replace('\n', "")),
        format!("{{\"data\": {{\"1\": {{\"problem\": {:?}}}}}}}", format!("5 5 1\n{numbers}")),
        format!("pzprv3\nstarbattle\n5\n5\n1\n5\n{numbers}\n{}", ". . . . .\n".repeat(5)),
        format!("begin\npuzzle starbattle\nsize 5\nstars 1\nproblem\n{numbers}\nsolution\n{STARS}\nend"),
    ] {
        assert_eq!(clean(&request("stars", &text)), expected, "{text}");
    }
    // The sample of robx/pzprjs, which gives the address and the regions side by side.
    let regions = "000111\n011122\n033442\n553342\n544442\n522222";
    let address = "https://puzz.link/p?starbattle/6/6/1/4ilbhgdnmhou";
    assert_eq!(clean(&request("stars", address)), clean(&request("stars", regions)));
    refused(&request("stars", &address[..address.len() - 1]), "take 12 characters");
    refused(&request("stars", &address.replace("starbattle", "nurikabe")), "`nurikabe`");
    refused(&request("kings", address), "`stars`");
    // Five columns, then five rows: all the borders of one direction.
    assert_eq!(clean(&request("stars", "551WF__y000")), clean(&request("stars", &"ABCDE\n".repeat(5))));
    assert_eq!(clean(&request("stars", "551W0003___"))[0].region_squares()[0].last().unwrap().row, 0);
    for (count, size) in [("", ""), ("", "5"), ("", "5 5 1"), ("2\n", "5 5"), ("2\n", "5")] {
        let two = format!("{count}{size}\n{LEVEL}\n{size}\n{LEVEL}");
        assert_eq!(clean(&request("stars", &two)), [&expected[..], &expected].concat(), "{two}");
    }
}

#[test]
fn a_file_states_its_stars() {
    for title in ["5 5 2", "5 2", "5\n2", "Star Battle, 2 stars", "2★", "5x5, two-star", "stars: 2", "2 звезды"]
    {
        assert_eq!(noted(&request("stars", &format!("{title}\n{LEVEL}")), "2 stars")[0].quota, Some(2), "{title}");
    }
    let large = "ABCDEFGH\n".repeat(8);
    let array = format!("{:?}", large.lines().collect::<Vec<_>>());
    for text in [
        format!("{large}\nPlace 2 stars in each"),
        format!("# 2 stars\ngrid = {array}"),
        format!("stars: int = 2\ngrid = {array}"),
        format!("{{\"starsPerRegion\": 2, \"regions\": {array}}}"),
    ] {
        assert_eq!(clean(&request("stars", &text))[0].quota, Some(2), "{text}");
    }
    assert_eq!(noted(&request("stars", &format!("2 stars\n\n{large}\n{large}")), "all the levels")[1].quota, Some(2));
    for title in ["5x5 Star Battle", "Level 3 stars", "No 2 Star Battle", "Difficulty: 3 stars"] {
        assert_eq!(noted(&request("stars", &format!("{title}\n{LEVEL}")), "left out")[0].quota, Some(1), "{title}");
    }
    let overridden = Request { quota: Some(1), ..request("stars", &format!("2 stars\n{LEVEL}")) };
    assert_eq!(noted(&overridden, "--quota 1")[0].quota, Some(1));
}

#[test]
fn regions_then_pieces() {
    let solved = clean(&checked(&given("stars", LEVEL, STARS)));
    assert_eq!(solved[0].given().len(), 5);
    for (gap, pieces) in [
        ("\n", STARS.to_owned()),
        ("\n\n", STARS.replace('S', "*")),
        ("\n\n", STARS.replace('S', "1").replace('.', "0")),
        ("\n\n", STARS.replace('S', "Q").replace('.', "x")),
        ("\nsolution\n", STARS.replace('S', "x").replace('.', "-")),
    ] {
        assert_eq!(clean(&checked(&request("stars", &format!("{LEVEL}{gap}{pieces}")))), solved, "{pieces}");
    }
    let stray = STARS.replace('S', "x").replacen('.', "h", 1);
    refused(&request("stars", &format!("{LEVEL}\n\n{stray}")), "both `h` and `x`");
    // A level's own solution must not make it look unique.
    assert!(noted(&request("stars", &format!("{LEVEL}\n\n{STARS}")), "left out")[0].given().is_empty());
}

#[test]
fn doubtful_levels() {
    noted(&request("stars", &LEVEL.replacen("DDEEE", "DDEEA", 1)), "in pieces");
    noted(&request("stars", &LEVEL.replacen('A', "a", 1)), "differ only in case");
    noted(&request("stars", &format!("ABCDE\n{LEVEL}")), "`ABCDE`");
    noted(&request("stars", &format!("{LEVEL}\nDDE")), "`DDE`");
    noted(&Request { regions: true, ..request("queens", LEVEL) }, "`stars`");
    refused(&request("stars", "a = [[1, 2], [1, 2]]\nb = [[1, 1], [2, 2]]"), "both `a` and `b`");
    refused(&request("stars", "8"), "--quota");
}

#[test]
fn names_of_pieces() {
    let name = |text: &str| clean(&request(text, "4"))[0].kinds[0].piece.name.clone();
    for (text, expected) in [("Q", "queen"), ("n", "knight"), ("♜", "rook"), ("лошадь", "knight"), ("тура", "rook")]
    {
        assert_eq!(name(text), expected);
    }
    assert_eq!(name(&vec!["king"; 2000].join("+")), "king");
    assert_eq!(noted(&request("ferz", "4"), "`queen`")[0].kinds[0].piece.name, "fers");
    refused(&request("qeens", "4"), "did you mean `queens`");
    refused(&request("dragonfly", "4"), "`dragonfly`; `ferz pieces`");
    assert_eq!(clean(&request("queens", "3*4")), clean(&request("queens", "3x4")));
}
