//! Makes the entries of `export --for`, which are a view of the findings of `check`.

use super::Tree;
use crate::export::{self, Format, Misspelling, Selection};
use crate::store::Store;
use anyhow::Result;
use typomine_check::tree::Checker;

/// The entries of `learned` that are typos in the tree, and the predicted ones.
pub fn entries_for(
    tree: &Tree,
    store: Option<&Store>,
    format: Format,
    selection: &Selection,
    learned: Vec<Misspelling>,
) -> Result<Vec<Misspelling>> {
    let check = super::tree_check(tree, store)?;
    let findings = match selection.wants_dictionary() {
        true => check.word_findings(),
        false => Vec::new(),
    };
    let checker = match format {
        Format::Codespell => Some(Checker::Codespell),
        Format::Typos | Format::TyposWords => Some(Checker::Typos),
        _ => None,
    };
    let found = check.by_word(&findings, checker);
    // The model judges only misspellings, so a pair of another class stays if the tree has its word.
    let is_kept = |Misspelling { word, is_data, .. }: &Misspelling| {
        let is_there = *is_data && tree.words().has(word);
        (is_there || check.is_accepted_but_uncounted(word)) && !tree.accepted.accepts_word(word)
    };
    Ok(export::entries_for_tree(found, learned, is_kept))
}
