//! The shape of `src/`: the front ends go through the library. `layers.rs` looks for import cycles.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

/// All that a front end may take from the internal crates: the wording of errors and of quantities, and the terminal's
/// style.
const PRESENTATION: [(&str, &[&str]); 3] = [
    ("ferz_model", &["message", "reject", "intended", "is_close", "nearest", "with_options"]),
    ("ferz_show", &["Style", "say"]),
    ("ferz_solve", &["units"]),
];
const FRONT_ENDS: [&str; 3] = ["cli", "routes", "serve"];

/// A name that a path takes directly from a crate, as `Rule` in `crate::Rule::Independent`.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Import {
    from: String,
    name: String,
}

fn add_imports(source: TokenStream, imports: &mut BTreeSet<Import>) {
    let is_sign = |token: &TokenTree, sign| matches!(token, TokenTree::Punct(own) if own.as_char() == sign);
    let tokens: Vec<TokenTree> = source.into_iter().collect();
    for (index, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            add_imports(group.stream(), imports);
        }
        let [.., TokenTree::Ident(from), first, second] = &tokens[..index] else { continue };
        if !is_sign(first, ':') || !is_sign(second, ':') {
            continue;
        }
        let listed: Vec<TokenTree> = match token {
            TokenTree::Group(group) => group.stream().into_iter().collect(),
            _ => vec![token.clone()],
        };
        for path in listed.split(|token| is_sign(token, ',')) {
            imports.extend(path.first().map(|name| Import { from: from.to_string(), name: name.to_string() }));
        }
    }
}

fn files_at(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files_at(&entry.unwrap().path())).collect()
}

/// What each top-level module imports. `lib` stands for the crate's root.
fn modules() -> BTreeMap<String, BTreeSet<Import>> {
    let mut modules = BTreeMap::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let mut imports = BTreeSet::new();
        for file in files_at(&path) {
            add_imports(fs::read_to_string(file).unwrap().parse().unwrap(), &mut imports);
        }
        modules.insert(path.file_stem().unwrap().to_string_lossy().into_owned(), imports);
    }
    modules
}

#[test]
fn front_ends_take_only_presentation_from_the_internal_crates() {
    let modules = modules();
    for module in FRONT_ENDS {
        assert!(modules[module].iter().any(|import| import.from == "crate"), "{module} was not read");
        for Import { from, name } in modules[module].iter().filter(|import| import.from.starts_with("ferz_")) {
            let is_allowed = PRESENTATION.iter().any(|(own, names)| own == from && names.contains(&name.as_str()));
            assert!(is_allowed, "{module} uses {from}::{name}; give the library a public way");
        }
    }
}

/// A front end could take a private import of the root as `crate::name`, past the test above.
#[test]
fn the_root_imports_only_what_it_exports() {
    let is_private_import = |line: &&str| line.contains("use ferz_") && !line.starts_with("pub use ");
    assert_eq!(include_str!("../src/lib.rs").lines().find(is_private_import), None);
}

#[test]
fn only_the_transports_know_of_http_and_flags() {
    for (module, imports) in modules() {
        let forbidden: &[&str] = match module.as_str() {
            "cli" => &["axum", "tokio"],
            "serve" => &["clap"],
            _ => &["axum", "tokio", "clap"],
        };
        for Import { from, .. } in imports {
            assert!(!forbidden.contains(&from.as_str()), "{module} uses {from}");
        }
    }
}
