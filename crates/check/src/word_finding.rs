//! Merges the findings of a word, which has one for each of its places. `export --for` and
//! `show --for` both give this view.

use crate::tree::{Checker, Reach};
use crate::{Finding, Tree};
use std::collections::BTreeMap;
use typomine_text::word_file::fold;
use typomine_text::{Rewrite, lexicon};

/// What `check` reports of one word, at all of its places.
#[derive(Debug, Clone, PartialEq)]
pub struct WordFinding {
    pub word: String,
    /// Whether the database has no entry for the word. Otherwise the entry gives its corrections.
    pub is_predicted: bool,
    /// The probability of a typo at the word's likeliest place.
    pub probability: f64,
    /// The corrections, best first.
    pub corrections: Vec<String>,
    /// Whether a checker may apply the first correction wherever it finds the word.
    pub automatic: bool,
    /// The paths and lines of the findings, in order.
    pub places: Vec<(String, u32)>,
}

impl WordFinding {
    /// Groups findings by their word. A word is automatic only if every place at which `checker`
    /// would touch it may be rewritten, and with the same correction.
    pub(crate) fn merge(
        tree: &Tree,
        findings: &[Finding],
        checker: Option<Checker>,
        has_entry: impl Fn(&str) -> bool,
    ) -> Vec<Self> {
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
            // A checker gives a correction the capitals of each place, so this place's are dropped.
            let spelled = likeliest.corrections.iter().map(|right| lexicon::spelling(&fold(right)));
            let places = findings.iter().map(|finding| (finding.file, finding.line));
            words.push(Self {
                is_predicted: !has_entry(&word),
                word,
                probability: (likeliest.probability * 1000.0).round() / 1000.0,
                corrections: spelled.collect(),
                automatic: safe.len() > safe_before,
                places: Self::lines(tree, places),
            });
        }
        let reach = Reach {
            files: tree.files(),
            root: tree.folder(),
            accepted: &tree.accepted,
            checker,
            output: tree.output.as_deref(),
        };
        let held_back = reach.touched_elsewhere(&safe);
        for found in &mut words {
            found.automatic &= !held_back.contains(&found.word);
        }
        words
    }

    /// The paths and lines of places, which are given as the index of a file and a line.
    pub(crate) fn lines(
        tree: &Tree,
        places: impl Iterator<Item = (usize, u32)>,
    ) -> Vec<(String, u32)> {
        let mut lines: Vec<_> =
            places.map(|(file, line)| (tree.path_as_asked(file).to_owned(), line)).collect();
        lines.dedup();
        lines
    }
}
