//! Divides the counts between the projects that a model may see, and those that it is fitted on.

use super::one_tree::{TreeCounts, Use};
use super::{Counts, apply, count_tree, finder, with_fixes};
use anyhow::Result;
use rustc_hash::FxHashMap;
use typomine::training::Project;
use typomine_text::WordUse;
use typomine_text::lexicon::corpus;

/// The counts of the corpus, with the trees and the fixes of some projects held out.
pub struct HeldOut<'a> {
    counts: &'a Counts<'a>,
    /// The counts of each held-out tree, with the index of its project.
    trees: Vec<(usize, TreeCounts)>,
    /// The figures, without the held-out projects, of the words that those have or fixed.
    reduced: FxHashMap<Box<str>, WordUse>,
}

/// How one held-out project came upon a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meeting {
    Fixed,
    /// It has the word in text and has not fixed it, so the word is meant or unnoticed.
    Kept,
    /// It has the word as a whole name or in another language, and has not fixed it.
    Meant,
}

impl<'a> HeldOut<'a> {
    /// Holds out these projects, each of which comes with its index in the corpus.
    pub fn of(counts: &'a Counts<'a>, projects: &[(usize, &Project)]) -> Result<Self> {
        let phrases = finder(&counts.phrase_fixes);
        let mut reduced = FxHashMap::<Box<str>, WordUse>::default();
        let mut trees = Vec::new();
        for &(index, project) in projects {
            let tree = count_tree(project, &phrases, counts.cache)?;
            for (word, files) in &tree {
                let usage = reduced.entry(word.clone()).or_insert_with(|| counts.uses[word]);
                apply(usage, *files, u32::saturating_sub);
            }
            trees.push((index, tree));
        }
        let is_held = |project: Option<usize>| projects.iter().any(|(at, _)| Some(*at) == project);
        for (&word, fixes) in &counts.fixes_by_misspelling {
            let usage = reduced.entry(word.into()).or_insert_with(|| counts.uses[word]);
            *usage = with_fixes(*usage, fixes.iter().filter(|fix| !is_held(fix.project)));
        }
        Ok(Self { counts, trees, reduced })
    }

    /// The figures that would be embedded for the word, if the corpus lacked the held-out projects.
    pub fn usage(&self, word: &str) -> WordUse {
        let usage = self.reduced.get(word).or_else(|| self.counts.uses.get(word));
        corpus::as_embedded(usage.copied().unwrap_or_default())
    }

    /// One meeting for each held-out project that has the word or fixed it.
    pub fn meetings(&self, word: &str) -> Vec<Meeting> {
        if !self.reduced.contains_key(word) {
            return Vec::new();
        }
        let fixes = self.counts.fixes(word);
        let meeting = |(project, tree): &(usize, TreeCounts)| {
            let has = |way: Use| tree.get(word).is_some_and(|files| files[way as usize] > 0);
            if fixes.iter().any(|fix| fix.project == Some(*project)) {
                Some(Meeting::Fixed)
            } else if has(Use::AsName) || has(Use::InTranslation) {
                Some(Meeting::Meant)
            } else {
                has(Use::InText).then_some(Meeting::Kept)
            }
        };
        self.trees.iter().filter_map(meeting).collect()
    }
}
