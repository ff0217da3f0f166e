//! Turns the findings of a tree into the entries of an export. There is a finding for each place of
//! a misspelled word, and those of one word are merged.

use super::Misspelling;
use crate::model::{Finding, Rewrite, WordFinding};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;
use typomine_text::lexicon;
use typomine_text::word_file::fold;

/// Groups findings by their word. `touched_elsewhere` is given those that may be rewritten, and
/// returns the words that the checker would touch at other places too.
pub fn found_words(
    findings: &[Finding],
    path_of: impl Fn(usize) -> String,
    touched_elsewhere: impl FnOnce(&[&Finding]) -> FxHashSet<String>,
) -> Vec<WordFinding> {
    let mut by_word = BTreeMap::<String, Vec<&Finding>>::new();
    for finding in findings.iter().filter(|finding| !finding.corrections.is_empty()) {
        by_word.entry(fold(&finding.text)).or_default().push(finding);
    }
    let mut words = Vec::new();
    let mut safe = Vec::new();
    for (word, findings) in by_word {
        let likeliest = findings.iter().max_by(|a, b| a.probability.total_cmp(&b.probability));
        let Some(likeliest) = likeliest else { continue };
        let best = fold(&likeliest.corrections[0]);
        let is_safe = |finding: &&&Finding| {
            finding.rewrite == Rewrite::Safe && fold(&finding.corrections[0]) == best
        };
        let safe_before = safe.len();
        safe.extend(findings.iter().filter(is_safe));
        let mut places =
            Vec::from_iter(findings.iter().map(|finding| (path_of(finding.file), finding.line)));
        places.dedup();
        // Drop this place's capitals, since a checker gives the correction those of each place.
        let spelled = likeliest.corrections.iter().map(|right| lexicon::spelling(&fold(right)));
        words.push(WordFinding {
            word,
            is_predicted: true,
            probability: (likeliest.probability * 1000.0).round() / 1000.0,
            corrections: spelled.collect(),
            automatic: safe.len() > safe_before,
            places,
        });
    }
    let held_back = touched_elsewhere(&safe);
    words.iter_mut().for_each(|found| found.automatic &= !held_back.contains(&found.word));
    words
}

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
