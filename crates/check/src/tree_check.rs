//! Finds the mistakes of one tree, with what the user's database adds to the embedded corpus.

use super::Tree;
use crate::predict::CorpusAndOwn;
use crate::predict::phrases;
use crate::predict::words::{self, Asked, Policy, WordJudge};
use crate::tree::{Checker, Files, Mention, is_counted};
use crate::{Entry, Finding, FindingKind, Prediction, Review, Reviews, WordFinding};
use std::borrow::Cow;
use typomine_text::WordCounts;
use typomine_text::lexicon::SlipRates;

/// What the model made of one word of the tree.
pub struct Judged {
    pub prediction: Prediction,
    /// The path and line of each place that is reported, or of every place if none is.
    pub places: Vec<(String, u32)>,
    /// The finding or, as the error, the reason why the word is not reported, as `show` prints it.
    pub finding: Result<WordFinding, &'static str>,
}

pub struct TreeCheck<'a> {
    tree: &'a Tree,
    pub counts: WordCounts,
    entries: Vec<Entry>,
    reviews: Vec<Review>,
    knowledge: CorpusAndOwn,
    slips: Cow<'static, SlipRates>,
}

impl<'a> TreeCheck<'a> {
    /// Counts the tree's words. `entries` and `reviews` are what the user's database adds.
    pub fn new(tree: &'a Tree, entries: Vec<Entry>, reviews: Vec<Review>) -> Self {
        let (counts, slips) = rayon::join(|| tree.count_words(), SlipRates::embedded);
        let knowledge = CorpusAndOwn::of(&entries);
        let mut slips = Cow::Borrowed(slips);
        for entry in &entries {
            let fixes = entry.fixes.max(1) as u32;
            slips.to_mut().add_fixes(&entry.misspelling, &entry.correction.to_lowercase(), fixes);
        }
        Self { tree, counts, entries, reviews, knowledge, slips }
    }

    /// The findings to report, in order of file and place. `only` narrows them to one kind.
    pub fn findings(&self, only: Option<FindingKind>) -> Vec<Finding> {
        let mut findings = Vec::new();
        if only != Some(FindingKind::Phrase) {
            let policy = Policy::new(&self.entries, &self.reviews);
            let judge = self.word_judge(self.tree.files(), &policy, &policy.accepted);
            findings.extend(judge.judge_all().iter().flat_map(|word| policy.findings(word)));
        }
        if only != Some(FindingKind::Word) {
            findings.extend(phrases::find(self.tree.files(), &self.reviews));
        }
        self.tree.reportable(findings)
    }

    /// Lists every occurrence of another checker's words, with the probability that it is a typo.
    /// The probability is 0 where nothing is ever reported, as in a URL, and `None` where the model
    /// cannot judge. `files` are the tree's files, and may include some that `check` leaves out.
    pub fn probabilities(
        &self,
        files: &dyn Files,
        asked: &Asked<'_>,
    ) -> Vec<(String, Mention, Option<f64>)> {
        let policy = Policy::new(&self.entries, &self.reviews);
        let judge = self.word_judge(files, &policy, asked);
        let mut all = Vec::new();
        for judged in judge.judge_where(|word| asked.contains_key(word)) {
            let mut places = judged.places.iter().peekable();
            for mention in judged.mentions {
                let place = places.next_if(|place| place.mention == mention);
                let probability = match place {
                    Some(place) => (!place.is_beyond_the_model).then_some(place.probability),
                    None => Some(0.0),
                };
                all.push((judged.word.to_owned(), mention.clone(), probability));
            }
        }
        all
    }

    /// Whether the user's database has an entry for this misspelling.
    fn has_entry(&self, word: &str) -> bool {
        self.entries.iter().any(|entry| entry.misspelling == word)
    }

    /// Whether a review accepted this misspelling, and it is of a kind that the tree's word counts
    /// leave out, such as `e-mial` or `naïeve`. Such a word may be in the tree, so it is kept.
    pub fn is_accepted_but_uncounted(&self, word: &str) -> bool {
        !is_counted(word) && Reviews::of(&self.reviews).on_word(word) == Some(true)
    }

    /// Explains one word. The error is the reason why the model was not asked about it.
    pub fn judge(&self, word: &str) -> Result<Judged, &'static str> {
        let count = self.counts.get(word).ok_or(match is_counted(word) {
            true => "the word does not occur there",
            false => "only plain words of ASCII letters are counted",
        })?;
        let policy = Policy::new(&self.entries, &self.reviews);
        if policy.is_valid(word) {
            return Err(
                "a review rejected it as a typo, or the dictionary corrects another word to it",
            );
        }
        let judge = self.word_judge(self.tree.files(), &policy, &policy.accepted);
        let (judged, prediction) = judge.explain(word).ok_or_else(|| {
            let unexplained = "no known word is near it, or it occurs only in addresses or in files that are not checked";
            words::why_not_suspected(word, *count, &self.knowledge).unwrap_or(unexplained)
        })?;
        let findings = policy.findings(&judged);
        let is_likely = !findings.is_empty();
        let finding =
            self.by_word(&self.tree.reportable(findings), None).pop().ok_or(match is_likely {
                true => "the project has accepted it, or it stands only outside that folder",
                false => "a typo is not likely enough",
            });
        let places = match &finding {
            Ok(finding) => finding.places.clone(),
            Err(_) => WordFinding::lines(
                self.tree,
                judged.places.iter().map(|place| (place.mention.file, place.mention.line)),
            ),
        };
        Ok(Judged { prediction, places, finding })
    }

    /// Merges the findings of each word, for an export to `checker`, or with `None` to any checker.
    /// The result is sorted by word.
    pub fn by_word(&self, findings: &[Finding], checker: Option<Checker>) -> Vec<WordFinding> {
        let mut findings = findings.to_vec();
        self.tree.confirm(&mut findings);
        WordFinding::merge(self.tree, &findings, checker, |word| self.has_entry(word))
    }

    fn word_judge(
        &self,
        files: &dyn Files,
        policy: &Policy<'_>,
        asked: &Asked<'_>,
    ) -> WordJudge<'_> {
        let knowledge = (&self.knowledge as _, &*self.slips);
        WordJudge::new(files, &self.counts, knowledge, asked, |suspect| policy.narrow(suspect))
    }
}
