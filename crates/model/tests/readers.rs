//! The readers, on files as people save them and on damaged ones.

use ferz_model::{InputError, InputFormat, Problem, Request, read};

const CLEAN: &str = ".Q..\n..*.\n....\n*...\n";
const REGIONS: &str = "ABCD\nABCD\nAACD\nAADD\n";

const SAME_BOARD: [&str; 19] = [
    "\r\n.q..\r\n\r\n..*.  \r\n....\r*...",
    "oQoo\nоо*о\nOOOO\n*ooo",
    "Задача 7\n\n. ф . .\n. . * .\n. . . .\n* . . .\nСколько способов?",
    "4\n.♛..\n..*.\n….\n*...",
    "  a b c d\n4 . Q . . 4\n3 . . * . 3\n2 . . . . 2\n1 * . . . 1\n  a b c d",
    " +----+\n4|.Q..|\n3|..*.|\n2|....|\n1|*...|\n +----+\n  abcd",
    "+---+---+---+---+\n|   | Q |   |   |\n+---+---+---+---+\n|   |   | * |   |\n+---+---+---+---+\n|   |   |   |   |\n+---+---+---+---+\n| * |   |   |   |\n+---+---+---+---+",
    "# Puzzle 3 of 12/2026\n\t.Q..\n\t..*.\n\t....\n\t*...",
    ",Q,,\n,,*,\n,,,\n*,,,",
    "My board;;;\n;\"Q\";;\n;;*;\n;;;\n*;;;",
    "\tQ\t\t\n\t\t*\t\n\t\t\t\n*\t\t\t",
    ",a,b,c,d\n4,,Q,,\n3,,,*,\n2,,,,\n1,*,,,",
    ".,Q,.,.,\n.,.,*,.,\n.,.,.,.,\n*,.,.,.,\n,,,,",
    "1Q2/2*1/4/*3 w - - 0 1",
    "[Event \"Club\"]\n[FEN \"1Q2/2*1/4/*3 w - - 0 1\"]",
    "[\".Q..\", \"..*.\", \"....\", \"*...\"]",
    "[['.','Q','.','.'],['.','.','*','.'],['.','.','.','.'],['*','.','.','.']]",
    "language ESSENCE' 1.0\n$ a comment\nletting n = 4\nletting init = [[0, 1]]\nletting blocks = [[2,3],\n[4,1],\n]",
    "4\n.Q..\n..*.\n....\n*...\n0\n",
];

const SAME_REGIONS: [&str; 6] = [
    "Level 12\nabcd\nabcd\naacd\naadd",
    "Q X O K\nQ X O K\nQ Q O K\nQ Q K K",
    "1 2 3 4\n1 2 3 4\n1 1 3 4\n1 1 4 4",
    "  a b c d\n4 A B C D\n3 A B C D\n2 A A C D\n1 A A D D",
    "10,20,30,40\n10,20,30,40\n10,10,30,40\n10,10,40,40",
    "[[0,1,2,3],[0,1,2,3],[0,0,2,3],[0,0,3,3]]",
];

const OTHER_FORMATS: [&str; 10] = [
    "https://puzz.link/p?starbattle/4/4/1/vvv000",
    "551W7kxqe40\n551e7kxqe40AB",
    "pzprv3/starbattle/2/2/1/2/0 1 /0 1 /# . /. + /",
    "size 4\nstars 1\nproblem\n1 2 3 4\n1 2 3 4\n1 2 3 4\n1 2 3 4\nsolution\n- x - -\n- - - x\nx - - -\n- - x -\nend",
    "4 4 1\nABCD\nABCD\nABCD\nABCD\n\n.Q..\n...Q\nQ...\n..Q.",
    "2\n2 3\n...\n.#.\n1\n.\n",
    "grid = np.array([[0, 1], # top\n (0, 0)])",
    "{\"puzz\": \"AABB\", \"stars\": 1, \"solved\": \"1001\"}",
    "[[0 1]\n [0 0]]",
    "[2, 0, 3, 1]",
];

fn request(text: &str, regions: bool) -> Request {
    Request { piece: "queens".into(), board: text.to_owned().into(), regions, ..Request::default() }
}

fn problem(text: &str, regions: bool) -> Result<Problem, InputError> {
    request(text, regions).problem()
}

#[test]
fn every_form_reads_like_the_clean_file() {
    SAME_BOARD.iter().for_each(|text| assert_eq!(problem(text, false), problem(CLEAN, false), "{text}"));
    SAME_REGIONS.iter().for_each(|text| assert_eq!(problem(text, true), problem(REGIONS, true), "{text}"));
    assert!(problem(CLEAN, false).is_ok() && problem(REGIONS, true).is_ok());
}

#[test]
fn encodings() {
    let text = SAME_BOARD[2];
    let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
        bom.encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect::<Vec<u8>>()
    };
    let files = [
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        format!("\u{feff}{text}").into_bytes(),
        encoding_rs::WINDOWS_1251.encode(text).0.into_owned(),
    ];
    files.iter().for_each(|bytes| assert_eq!(read::Source::decode(bytes).unwrap().text, text));
}

#[test]
fn a_doubtful_file_is_refused_with_the_option_that_settles_it() {
    let refusal = |text: &str| problem(text, false).unwrap_err().worded(ferz_model::Wording::COMMAND_LINE);
    let titled = format!("Game\n{CLEAN}");
    assert!(refusal(&titled).contains("line 1") && refusal(&titled).contains("--skip-lines"));
    assert_eq!(Request { skip_lines: 1, ..request(&titled, false) }.problem(), problem(CLEAN, false));
    assert!(refusal(&format!("5\n{CLEAN}")).contains("size line"));
    let padded = ",Q,,,\n,,*,,\n,,,,\n*,,,,";
    assert!(refusal(padded).contains("`4x5`"));
    assert_eq!(problem(&format!("4x5\n{padded}"), false).unwrap().board.columns, 5);
    assert_eq!(
        Request { input_format: Some(InputFormat::Csv), ..request(padded, false) }.problem().unwrap().board.columns,
        5
    );
    assert!(refusal("letting n = 4\nletting blocks = [[0, 1]]").contains("counts from 1"));
    assert!(refusal("letting n = 4\nletting blocks = [[1, 1], [2,").contains("cut off"));
    assert!(refusal(&"[".repeat(100_000)).contains("nested"));
    assert!(refusal(&(".".repeat(3000) + "\n").repeat(3000)).contains("too large"));
}

#[test]
fn a_number_that_is_not_finite_is_no_mark() {
    for cell in ["NaN", "nan", "Infinity", "-Infinity", "inf", "1e999", "np.nan", "np.float64(nan)"] {
        for text in [format!("[[0, 0],\n[0, {cell}]]"), format!("{{\"board\": [[0, 0],\n[{cell}, 0]]}}")] {
            for regions in [false, true] {
                let error = problem(&text, regions).unwrap_err();
                assert_eq!((error.kind(), error.line()), ("unknown-mark", Some(2)), "{text}");
            }
        }
    }
}

#[test]
fn a_row_in_disguise_is_refused() {
    for text in [
        "QQ.. <- here\n....\n....\n....",
        "....\n....\n....\n.Q..  # given queen",
        "Board: .Q..\n....\n....\n....",
        "queen,,\n,,\n,,",
        "Q,,\n,,\n,,\n,,wall",
        "    \n Q  \n    \n    ",
        "____\n.Q..\n____\n....",
        "4/4/4/4\n3/3/3",
        "a b c d\n. . .\n. Q .\n. . .",
    ] {
        assert!(problem(text, false).is_err(), "{text}");
    }
    assert_eq!(problem(",a,b,c\n3,,,\n2,,Q,\n1,,,", false), problem("...\n.Q.\n...", false));
}

#[test]
fn regions_may_have_numbers_of_two_digits() {
    for side in [3, 10, 12] {
        let grid =
            |gap: &str| (13 - side..13).map(|row| vec![row.to_string(); side].join(gap) + "\n").collect::<String>();
        assert_eq!(problem(&grid(" "), true).unwrap(), problem(&grid(","), true).unwrap());
    }
}

/// Whatever slips a first or last row has, it is reported or read, and never dropped.
#[test]
fn a_row_is_never_dropped_as_a_title() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let (side, gap, blank) =
            (random.usize(4..10), ["", " ", ","][random.usize(..3)], ['.', 'o'][random.usize(..2)]);
        let mut rows = vec![vec![blank; side]; side];
        let edge = &mut rows[random.usize(..2) * (side - 1)];
        for _ in 0..random.usize(1..3) {
            let (place, slip) =
                (random.usize(..edge.len()), random.choice("QXKRabz08?фЖ*".chars().collect::<Vec<_>>()).unwrap());
            match random.u8(..4) {
                0 => edge.insert(place, slip),
                1 => _ = edge.remove(place),
                _ => edge[place] = slip,
            }
        }
        let text = rows
            .iter()
            .map(|row| row.iter().map(char::to_string).collect::<Vec<_>>().join(gap) + "\n")
            .collect::<String>();
        assert!(problem(&text, false).map_or(true, |problem| problem.board.rows as usize == side), "{text}");
    }
}

/// FERZ_FUZZ sets the number of rounds, for a longer run.
#[test]
fn damaged_files_are_read_or_refused() {
    let rounds = std::env::var("FERZ_FUZZ").map_or(60_000, |rounds| rounds.parse().unwrap());
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(2), 0);
    let samples: Vec<&str> = SAME_BOARD
        .into_iter()
        .chain(SAME_REGIONS)
        .chain(OTHER_FORMATS)
        .chain(["n = 5\nnumdiags = 1\ndiags = [[3, 0]]", "2 0 1", "2..4"])
        .collect();
    for _ in 0..rounds {
        let mut text: Vec<char> = samples[random.usize(..samples.len())].chars().collect();
        let other: Vec<char> = samples[random.usize(..samples.len())].chars().collect();
        for _ in 0..random.usize(1..4) {
            let (start, from) = (random.usize(..=text.len()), random.usize(..other.len()));
            let removed = start..text.len().min(start + random.usize(..4).pow(3));
            text.splice(removed, other[from..].iter().copied().take(random.usize(..5)));
        }
        let formats = InputFormat::WORDS.iter().map(|word| word.parse().unwrap()).collect::<Vec<_>>();
        let input_format = random.choice(formats).filter(|_| random.u8(..4) == 0);
        for problem in (Request { input_format, ..request(&String::from_iter(&text), random.bool()) })
            .problems()
            .into_iter()
            .flat_map(|problems| problems.all)
        {
            assert!(
                problem.board.marks.keys().chain(problem.regions.keys()).all(|&square| problem.board.contains(square)),
                "{text:?}"
            );
            accepted += 1;
        }
    }
    assert!(accepted > rounds / 50);
}
