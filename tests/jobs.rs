//! Jobs: slices, crashes, damage and audits.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use common::{command, ferz, ferz_in};
use tempfile::tempdir;

fn logs(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .filter(|path| {
            path.extension().is_some_and(|extension| extension == "txt") && !path.to_string_lossy().contains(".draft")
        })
        .collect()
}

fn done(home: &Path, job: &str) -> u64 {
    ferz_in(home, &format!("job status {job} --json")).json()["done"].as_u64().unwrap()
}

/// A record with another value and a correct checksum, as a faulty machine would write it.
fn forged(line: &str) -> String {
    let fields: Vec<&str> = line.split(' ').collect();
    let body = format!("{} {} 0:7 {}", fields[0], fields[1], fields[3]);
    format!("{body} {:08x}\n", crc32fast::hash(body.as_bytes()))
}

#[test]
fn slices_merge_to_the_plain_count_and_pass_an_audit() {
    for question in [
        "queens 13 --up-to symmetry",
        "queens 9 --given e5 --up-to rotation",
        "queens 3",
        "amazons 14",
        "queens 13 --wrap torus",
        "queens 8 --pieces each --up-to symmetry",
        "queens 7 --rule dominating",
        "king:2,queen:2 6",
        "kings 8",
        "kings 6 --pieces any --engine search",
        "bishops 5 --pieces each",
    ] {
        let home = tempdir().unwrap();
        for (part, options) in [(1, "--job a --threads 1"), (2, "--job b --threads 3"), (3, "--job a"), (3, "--job b")]
        {
            let slice = ferz_in(home.path(), &format!("count {question} {options} --part {part}/3"));
            assert_eq!((slice.status, slice.stdout.as_str()), (0, ""), "{question}: {}", slice.stderr);
        }
        assert_eq!(
            ferz_in(home.path(), "job merge a b").stdout,
            ferz(&format!("count {question}")).stdout,
            "{question}"
        );
        let audit = ferz_in(home.path(), "job audit a b --sample 40 --seed 1");
        assert_eq!(audit.status, 0, "{question}: {}{}", audit.stdout, audit.stderr);
    }
}

/// Half-done jobs in format 1. They must resume in every later release: never rewrite them.
#[test]
fn stored_jobs_resume() {
    for (name, question, answer) in [
        ("1-queens", "queens 13 --up-to symmetry", "9233\n"),
        ("1-families-even", "queens 12", "14200\n"),
        ("1-families-odd", "queens 15", "2279184\n"),
        ("1-search", "amazons 15", "32516\n"),
    ] {
        let home = tempdir().unwrap();
        for entry in fs::read_dir(Path::new("tests/data/jobs").join(name)).unwrap().flatten() {
            fs::copy(entry.path(), home.path().join(entry.file_name())).unwrap();
        }
        assert!(done(home.path(), ".") > 0);
        assert_eq!(ferz_in(home.path(), &format!("count {question} --job .")).stdout, answer);
    }
}

#[test]
fn killed_runs_and_rival_runs_lose_nothing() {
    let home = tempdir().unwrap();
    let start = || command("count queens 18 --job j --threads 1").current_dir(home.path()).spawn().unwrap();
    let mut recorded = 0;
    for milliseconds in [0, 3, 30, 60, 90] {
        let mut children = [start(), start()];
        std::thread::sleep(Duration::from_millis(milliseconds));
        children.iter_mut().for_each(|child| child.kill().and_then(|()| child.wait()).map(|_| ()).unwrap());
        let now = if home.path().join("j/job.json").exists() { done(home.path(), "j") } else { 0 };
        assert!(now >= std::mem::replace(&mut recorded, now));
    }
    for child in [start(), start()] {
        assert_eq!(child.wait_with_output().unwrap().stdout, b"666090624\n");
    }
}

/// A limit on the size of files fails a write in mid-line, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_run_and_keeps_its_records() {
    let home = tempdir().unwrap();
    let script = format!("trap '' XFSZ; ulimit -f 2; exec '{}' count queens 16 --job j", env!("CARGO_BIN_EXE_ferz"));
    let full = std::process::Command::new("sh").args(["-c", &script]).current_dir(home.path()).output().unwrap();
    assert!(full.status.code() == Some(2) && full.stdout.is_empty() && done(home.path(), "j") > 10);
    assert_eq!(ferz_in(home.path(), "count queens 16 --job j").stdout, "14772512\n");
}

#[test]
fn damaged_records_are_named_and_done_again() {
    let home = tempdir().unwrap();
    ferz_in(home.path(), "count queens 14 --job j");
    let (all, log) = (done(home.path(), "j"), logs(&home.path().join("j")).remove(0));
    let text = fs::read_to_string(&log).unwrap();
    fs::write(&log, text[..text.len() - 5].replacen(" 0:", " 0:1", 1)).unwrap();
    assert_eq!(done(home.path(), "j"), all - 2);
    ferz_in(home.path(), "job merge j").assert_refused(&["2 of", "missing", "damaged"]);
    assert_eq!(ferz_in(home.path(), "job audit j").status, 1);
    assert_eq!(ferz_in(home.path(), "count queens 14 --job j").stdout, "365596\n");
}

#[test]
fn wrong_conflicting_and_foreign_records_are_caught() {
    let home = tempdir().unwrap();
    let ferz = |arguments: &str| ferz_in(home.path(), arguments);
    for job in ["12 --job a", "12 --job b", "11 --job c"] {
        ferz(&format!("count queens {job}"));
    }
    let log = logs(&home.path().join("b")).remove(0);
    let text = fs::read_to_string(&log).unwrap();
    let (first, rest) = text.split_once('\n').unwrap();
    fs::write(&log, forged(first) + rest).unwrap();
    assert!(ferz("job audit b").stdout.contains("mismatch: shard") && ferz("job audit b").status == 1);
    ferz("job merge a b").assert_refused(&["conflicting"]);
    ferz("job merge a c").assert_refused(&["foreign"]);

    ferz("count queens 12 --job c").assert_refused(&["another question"]);
    assert_eq!(fs::read_dir(home.path().join("c")).unwrap().count(), 2);
    ferz("count queens 12 --job .").assert_refused(&["other files"]);
    fs::copy(logs(&home.path().join("c")).remove(0), home.path().join("a/shards-stray.txt")).unwrap();
    ferz("job merge a").assert_refused(&["foreign"]);
}

#[test]
fn an_estimate_is_marked_as_one_and_brackets_the_count() {
    assert!(ferz("count queens 8 --estimate").first_line().contains("estimate"));
    for (question, published) in [("queens 24", 227_514_171_973_736f64), ("amazons 26", 286_022_102_245_804f64)] {
        let estimate = &ferz(&format!("count {question} --estimate --time-limit 4 --json")).json()["estimate"];
        let ratio = estimate["count"]["likely"].as_f64().unwrap() / published;
        assert!((0.5..2.0).contains(&ratio) && estimate["core_hours"]["high"].is_f64(), "{question}: {estimate}");
    }
}
