//! Runs every `console` block in the docs. Their files are in `docs/NAME.in/`, beside each page.

#[test]
fn examples_in_the_docs() {
    trycmd::TestCases::new().env("LC_ALL", "C").case("README.md").case("docs/*.md");
}
