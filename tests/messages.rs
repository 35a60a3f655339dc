//! A slip on the command line is told what was meant, or nothing.

mod common;

use common::ferz;

/// The tips in the refusal of a command line.
#[track_caller]
fn tips(arguments: &str) -> Vec<String> {
    let output = ferz(arguments);
    output.assert_refused(&["Usage:"]);
    output.stderr.lines().filter_map(|line| line.trim().strip_prefix("tip: ")).map(str::to_owned).collect()
}

#[test]
fn a_slip_is_told_what_was_meant() {
    for (arguments, meant) in [
        ("solve queens 8", "`find` or `count`"),
        ("cuont queens 8", "`count`"),
        ("queens 8", "`find queens` or `count queens`"),
        ("job stat here", "`status`"),
        ("count queens 8 --torus", "`--wrap torus`"),
        ("count queens 8 torus", "`--wrap torus`"),
        ("count queens 8 --tours", "`--wrap torus`"),
        ("count queens 8 --symmetry", "`--up-to symmetry`"),
        ("count queens 8 --dominating", "`--rule dominating`"),
        ("count queens 8 --max", "`--pieces max`"),
        ("find queens 8 --fen", "`--format fen` or `--input-format fen`"),
        ("capture --russian", "`--rules russian`"),
        ("capture --black", "`--side black`"),
        ("count queens 8 --time 5", "`--time-limit`"),
        ("count queens 8 --upto symmetry", "`--up-to`"),
        ("--wrap torus count queens 8", "`count --wrap`"),
    ] {
        assert_eq!(tips(arguments), [format!("did you mean {meant}?")], "{arguments}");
    }
}

#[test]
fn no_tip_is_better_than_a_wrong_one() {
    for arguments in [
        "search queens 8",
        "job solve",
        "capture --torus",
        "count queens 8 --russian",
        "count queens --rows 8",
        "count --queens 8",
        "count queens -8",
    ] {
        assert_eq!(tips(arguments), Vec::<String>::new(), "{arguments}");
    }
}
