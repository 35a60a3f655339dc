//! Published values, through the command line.

mod common;

#[test]
fn terms_of_the_oeis() {
    let terms: Vec<Vec<&str>> = include_str!("data/published.tsv")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('\t').collect())
        .collect();
    assert!(terms.len() > 300);
    for term in terms {
        let output = common::ferz(term[2]);
        assert_eq!((output.status, output.first_line()), (0, term[1]), "{}: {}: {}", term[0], term[2], output.stderr);
    }
}
