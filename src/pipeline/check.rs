//! Finds the typos of one tree: the entries that it has and does not mean, and predicted ones.

use super::Tree;
use crate::lexicon::SlipRates;
use crate::model::{
    Context, Entry, Finding, FindingKind, Prediction, Review, Rewrite, WordCounts, WordFinding,
};
use crate::predict::{CorpusAndOwn, Policy, Predictor};
use crate::store::Store;
use crate::tree::{self, Mention, is_counted};
use anyhow::Result;
use rayon::prelude::*;

/// What the model made of one word of the tree.
pub struct Judged {
    pub prediction: Prediction,
    pub places: Vec<(String, u32)>,
    /// Or why it is none.
    pub finding: Result<WordFinding, &'static str>,
}

/// A tree, and what the user's database adds to the corpus.
pub struct TreeCheck<'a> {
    tree: &'a Tree,
    pub counts: WordCounts,
    entries: Vec<Entry>,
    reviews: Vec<Review>,
    knowledge: CorpusAndOwn,
    slips: SlipRates,
}

impl<'a> TreeCheck<'a> {
    pub fn new(tree: &'a Tree, store: Option<&Store>) -> Result<Self> {
        let entries = store.map(Store::entries).transpose()?.unwrap_or_default();
        let reviews = store.map(Store::reviews).transpose()?.unwrap_or_default();
        let (knowledge, mut slips) = (CorpusAndOwn::of(&entries), SlipRates::embedded().clone());
        for entry in &entries {
            let fixes = entry.fixes.max(1) as u32;
            slips.add_fixes(&entry.misspelling, &entry.correction.to_lowercase(), fixes);
        }
        Ok(Self { tree, counts: tree.count_words(), entries, reviews, knowledge, slips })
    }

    /// The findings to report, in order of file and place. `only` narrows them to one kind.
    pub fn findings(&self, only: Option<FindingKind>) -> Vec<Finding> {
        let mut findings = Vec::new();
        if only != Some(FindingKind::Phrase) {
            findings.extend(self.words_by_place());
        }
        self.tree.reportable(findings)
    }

    /// Finds each misspelled word again on its lines, until the model judges places itself.
    fn words_by_place(&self) -> Vec<Finding> {
        let (files, mut findings) = (self.tree.files(), Vec::new());
        for word in self.word_findings() {
            for (path, line) in &word.places {
                let Ok(file) = files.paths().binary_search(path) else { continue };
                let Some(text) = tree::text_of(files, file, &mut Vec::new()).map(|it| it.to_vec())
                else {
                    continue;
                };
                let mut lines = text.split_inclusive(|&byte| byte == b'\n');
                let start: usize = lines.by_ref().take(*line as usize - 1).map(<[u8]>::len).sum();
                let lower = lines.next().unwrap_or_default().to_ascii_lowercase();
                let is_prose = path.ends_with(".md");
                findings.extend(memchr::memmem::find_iter(&lower, &word.word).map(|at| {
                    let bytes = start + at..start + at + word.word.len();
                    let text = crate::text::decode(&text[bytes.clone()]).into_owned();
                    let is_safe = is_prose && word.automatic && text == word.word;
                    Finding {
                        file,
                        bytes,
                        line: *line,
                        text,
                        corrections: word.corrections.clone(),
                        kind: FindingKind::Word,
                        context: if is_prose { Context::Prose } else { Context::Identifier },
                        probability: word.probability,
                        rewrite: if is_safe { Rewrite::Safe } else { Rewrite::Never },
                        reason: String::new(),
                    }
                }));
            }
        }
        findings
    }

    /// The misspelled words, sorted.
    pub fn word_findings(&self) -> Vec<WordFinding> {
        self.judge_all().into_iter().filter_map(|judged| judged.finding.ok()).collect()
    }

    /// Counts cannot tell whether the tree has `e-mial` or `naïeve`, and a review outranks the miner.
    pub fn is_accepted_but_uncounted(&self, word: &str) -> bool {
        !is_counted(word) && self.reviews.iter().any(|it| it.accepted && it.misspelling == word)
    }

    /// Or why the model was not asked.
    pub fn judge(&self, word: &str) -> Result<Judged, &'static str> {
        let count = self.counts.get(word).ok_or(match is_counted(word) {
            true => "the tree does not have it",
            false => "only plain words of ASCII letters are counted",
        })?;
        let judged = self.judge_all().into_iter().find(|judged| judged.prediction.word == word);
        judged.ok_or_else(|| {
            let unexplained = "no known word is one slip away, or it stands only in generated, vendored or translated text";
            self.predictor().why_not_suspected(word, *count).unwrap_or(unexplained)
        })
    }

    fn predictor(&self) -> Predictor<'_> {
        Predictor { counts: &self.counts, knowledge: &self.knowledge, slips: &self.slips }
    }

    fn judge_all(&self) -> Vec<Judged> {
        let (predictor, files) = (self.predictor(), self.tree.files());
        let policy = Policy::new(&self.entries, &self.reviews);
        let suspects = policy.without_rejected_pairs(predictor.suspects(&policy.accepted));
        let mentions = predictor.mentions(files, &suspects);
        let place = |mention: &Mention| (files.paths()[mention.file].clone(), mention.line);
        let judged = suspects.par_iter().filter_map(|suspect| {
            let prediction = predictor.judge(suspect, &mentions)?;
            let mut places: Vec<_> = mentions.of(&suspect.word).iter().map(place).collect();
            places.dedup();
            let finding = policy.finding(&prediction, &places);
            Some(Judged { prediction, places, finding })
        });
        judged.collect()
    }
}
