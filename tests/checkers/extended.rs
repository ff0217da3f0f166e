//! codespell and typos load the whole extended dictionary, by the recipes of the manual.

use crate::support::Workspace;
use crate::{EXPORTING, assert_prints, check, follow};

const PUBLISHED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/reports/dictionary-extended.txt");

/// A project with one file of predicted misspellings from all over the alphabet, and one that is
/// right.
fn project() -> (Workspace, Vec<String>) {
    let work = Workspace::new();
    let table = work.ok(&["export", "--builtin", "--extended", "--format", "json"]).stdout;
    let rows: Vec<serde_json::Value> = serde_json::from_str(&table).unwrap();
    let predicted = rows.iter().filter(|row| row["predicted"] == 1).step_by(500);
    let words =
        Vec::from_iter(predicted.map(|row| row["misspelling"].as_str().unwrap().to_owned()));
    assert!(words.len() > 20, "rebuild the part `dictionary`");
    work.write("wrong.md", words.join("\n"));
    work.write("right.md", "We are achieving the same result with each configuration.\n");
    (work, words)
}

#[test]
fn codespell_flags_the_predictions() {
    let (work, words) = project();
    let words = Vec::from_iter(words.iter().map(String::as_str));
    assert!(check(&work, "codespell").stdout.lines().count() < words.len());
    let recipe = follow(&work, EXPORTING, "The extended dictionary for codespell");
    assert_prints(&recipe, &words, &["right.md", "typomine.txt"]);
    let published = crate::run(&work, "codespell", &["-D", PUBLISHED, "wrong.md", "right.md"]);
    assert_prints(&published, &words, &["right.md"]);
}

#[test]
fn typos_flags_the_predictions() {
    let (work, words) = project();
    let words = Vec::from_iter(words.iter().map(String::as_str));
    assert!(check(&work, "typos --format brief").stdout.lines().count() < words.len());
    let recipe = follow(&work, EXPORTING, "The extended dictionary for typos");
    assert_prints(&recipe, &words, &["right.md", "typomine.toml"]);
}
