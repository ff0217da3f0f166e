//! Finds the typos of one tree: the entries that it has and does not mean, and predicted ones.

use crate::ingest::discover::is_bare_repository;
use crate::ingest::git::{History, Snapshot};
use crate::lexicon::{self, SlipRates};
use crate::model::{Entry, Finding, Prediction, Review, WordCounts};
use crate::predict::{CorpusAndOwn, Predictor};
use crate::store::Store;
use crate::tree::{self, Files, Folder, Mention};
use anyhow::{Context, Result};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::path::Path;

/// A folder, or the commit at HEAD of a bare repository.
pub enum Tree {
    Folder(Folder),
    Commit(Snapshot),
}

impl Tree {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            if !is_bare_repository(path) {
                return Folder::open(path).map(Self::Folder);
            }
            let history = History::open(path, &[])?;
            match history.tip() {
                Some(commit) => history.snapshot(&commit).map(Self::Commit),
                None => Ok(Self::Folder(Folder::default())),
            }
        };
        open().with_context(|| format!("cannot read the tree {}", path.display()))
    }

    pub fn files(&self) -> &dyn Files {
        match self {
            Self::Folder(folder) => folder,
            Self::Commit(snapshot) => snapshot,
        }
    }

    pub fn count_words(&self) -> WordCounts {
        tree::count(self.files())
    }

    /// What was passed over so far because it could not be read.
    pub fn warnings(&self) -> Vec<String> {
        self.unreadable().iter().map(|cause| format!("passed over {cause}")).collect()
    }

    fn unreadable(&self) -> Vec<String> {
        match self {
            Self::Folder(folder) => folder.unreadable(),
            Self::Commit(snapshot) => snapshot
                .missing()
                .iter()
                .map(|id| format!("blob {id} is missing or corrupt"))
                .collect(),
        }
    }
}

/// What the model made of one word of the tree.
pub struct Judged {
    pub prediction: Prediction,
    pub places: Vec<(String, u32)>,
    /// Or why it is none.
    pub finding: Result<Finding, &'static str>,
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

    /// Sorted by word.
    pub fn findings(&self) -> Vec<Finding> {
        self.judge_all().into_iter().filter_map(|judged| judged.finding.ok()).collect()
    }

    /// Or why the model was not asked.
    pub fn judge(&self, word: &str) -> Result<Judged, &'static str> {
        let count = self.counts.get(word).ok_or("the tree does not have it")?;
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
        let accepted: FxHashSet<&str> = self
            .reviews
            .iter()
            .filter(|review| review.accepted)
            .map(|review| &*review.misspelling)
            .collect();
        let rejected = self
            .reviews
            .iter()
            .filter(|review| !review.accepted)
            .map(|review| review.misspelling.clone());
        let corrections = self.entries.iter().map(|entry| entry.correction.to_lowercase());
        let valid: FxHashSet<String> = rejected.chain(corrections).collect();
        let suspects = predictor.suspects(&accepted);
        let mentions = predictor.mentions(files, &suspects);
        let place = |mention: &Mention| (files.paths()[mention.file].clone(), mention.line);
        let judged = suspects.par_iter().filter_map(|suspect| {
            let prediction = predictor.judge(suspect, &mentions)?;
            let mut places: Vec<_> = mentions.of(&suspect.word).iter().map(place).collect();
            places.dedup();
            let is_predicted = !self.knowledge.0.contains_key(&suspect.word);
            let refusal = match prediction.probability {
                _ if accepted.contains(&*suspect.word) => None,
                ..LEARNED_FROM if !is_predicted => Some("this tree seems to mean it"),
                _ if !is_predicted => None,
                _ if valid.contains(&suspect.word) => {
                    Some("a review rejected it, or it is an entry's correction")
                }
                probability if probability < needed_probability(places.len()) => {
                    Some("a typo is not likely enough")
                }
                _ => None,
            };
            let finding =
                refusal.map_or_else(|| Ok(finding(&prediction, is_predicted, &places)), Err);
            Some(Judged { prediction, places, finding })
        });
        judged.collect()
    }
}

/// Probabilities of a typo. An entry was seen fixed in the user's own history, and needs less.
const LEARNED_FROM: f64 = 0.2;
const PREDICTED_FROM: f64 = 0.6;
const AUTOMATIC_FROM: f64 = 0.8;

/// The best correction's share of the likelihood.
const CLEAR_FROM: f32 = 0.95;

/// A wrong prediction costs a false flag in each place: 0.6 for one place, up to 0.9 from 21.
fn needed_probability(places: usize) -> f64 {
    PREDICTED_FROM + 0.015 * (places.clamp(1, 21) - 1) as f64
}

fn finding(prediction: &Prediction, is_predicted: bool, places: &[(String, u32)]) -> Finding {
    let is_clear = prediction.corrections.first().is_some_and(|(_, share)| *share >= CLEAR_FROM);
    Finding {
        word: prediction.word.clone(),
        is_predicted,
        probability: prediction.probability,
        corrections: prediction
            .corrections
            .iter()
            .map(|(right, _)| lexicon::spelling(right))
            .collect(),
        automatic: is_clear && prediction.probability >= AUTOMATIC_FROM,
        places: places.to_vec(),
    }
}
