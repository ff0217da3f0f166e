//! Turns the words that were found in a tree into the entries of an export.

use super::Misspelling;
use crate::model::WordFinding;
use std::collections::BTreeMap;

/// The entries for a tree, sorted: the learned ones that were found there, and predicted ones for
/// the other words that were found. A learned one that was not found stays if `is_kept` says so,
/// and is then only flagged.
pub fn entries_for_tree(
    found: Vec<WordFinding>,
    learned: Vec<Misspelling>,
    is_kept: impl Fn(&Misspelling) -> bool,
) -> Vec<Misspelling> {
    let mut found: BTreeMap<_, _> =
        found.into_iter().map(|found| (found.word.clone(), found)).collect();
    let mut kept = Vec::new();
    for misspelling in learned {
        match found.remove(&misspelling.word) {
            Some(word) if word.is_predicted => kept.extend(Misspelling::predicted(word)),
            Some(word) => kept.push(misspelling.found(word)),
            None if is_kept(&misspelling) => kept.push(misspelling.only_flagged()),
            None => {}
        }
    }
    let predicted = found.into_values().filter(|word| word.is_predicted);
    kept.extend(predicted.filter_map(Misspelling::predicted));
    kept.sort_by(|a, b| a.word.cmp(&b.word));
    kept
}
