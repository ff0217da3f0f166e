//! Finds the mistakes of one tree, with what the user's database adds to the embedded corpus.

use super::Tree;
use crate::cache::Memo;
use crate::predict::phrases::PhraseJudge;
use crate::predict::words::{self, Asked, JudgedWord, Policy, Scope, WordJudge};
use crate::tree::{Checker, Files, Mention};
use crate::{Finding, FindingKind, Learned, Prediction, Reviews, WordFinding};
use std::sync::Arc;
use typomine_text::prose::is_counted;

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
    learned: Arc<Learned>,
}

impl<'a> TreeCheck<'a> {
    pub fn new(tree: &'a Tree, learned: Arc<Learned>) -> Self {
        Self { tree, learned }
    }

    pub fn tree(&self) -> &'a Tree {
        self.tree
    }

    /// The findings in these files and in their names, in order of file and place.
    pub fn findings_in(&self, files: &[usize]) -> Vec<Finding> {
        let Tree { contents, index, .. } = self.tree;
        let for_words = self.wanting(files, FindingKind::Word);
        let names = Vec::from_iter(
            for_words.iter().copied().filter(|&file| self.tree.is_name_checked(file)),
        );
        let phrases = || {
            let reviews = &self.learned.reviews;
            let judge = PhraseJudge {
                files: contents,
                sentences: &index.sentences,
                habits_elsewhere: &index.habits_elsewhere,
                memo: &index.memo,
                reviews,
            };
            let judged = self.checked(self.wanting(files, FindingKind::Phrase));
            judge.findings(&judged, |file| self.min_probability(file))
        };
        let (words, phrases) =
            rayon::join(|| self.misspellings(&self.checked(for_words), &names), phrases);
        self.tree.reportable([words, phrases].concat())
    }

    /// The misspelled words in the texts that were asked about, in order of file and place.
    pub fn word_findings(&self) -> Vec<Finding> {
        let texts = self.checked(self.wanting(&self.tree.asked_files(), FindingKind::Word));
        self.tree.reportable(self.misspellings(&texts, &[]))
    }

    fn misspellings(&self, texts: &[usize], names: &[usize]) -> Vec<Finding> {
        if texts.is_empty() && names.is_empty() {
            return Vec::new();
        }
        let policy = self.policy();
        let judge =
            self.word_judge(Scope { names, ..self.scope(texts) }, &policy, &policy.accepted);
        judge.judge_all().iter().flat_map(|word| self.findings_of(word, &policy)).collect()
    }

    fn findings_of(&self, word: &JudgedWord<'_>, policy: &Policy<'_>) -> Vec<Finding> {
        policy.findings(word, |file| self.min_probability(file))
    }

    /// Those of the files in which mistakes of this kind are reported.
    fn wanting(&self, files: &[usize], kind: FindingKind) -> Vec<usize> {
        let paths = self.tree.files().paths();
        files.iter().copied().filter(|&file| self.tree.accepted.wants(&paths[file], kind)).collect()
    }

    /// Those of the files that are not excluded.
    fn checked(&self, mut files: Vec<usize>) -> Vec<usize> {
        files.retain(|&file| self.tree.files().exclusion(file).is_none());
        files
    }

    fn min_probability(&self, file: usize) -> Option<f64> {
        self.tree.accepted.min_probability(&self.tree.files().paths()[file])
    }

    fn policy(&self) -> Policy<'_> {
        Policy::new(&self.learned.entries, &self.learned.reviews)
    }

    fn scope<'s>(&'s self, texts: &'s [usize]) -> Scope<'s> {
        let Tree { contents, index, .. } = self.tree;
        Scope { files: contents, index: &index.words, memo: &index.memo, texts, names: &[] }
    }

    /// Lists every occurrence of another checker's words, with the probability that it is a typo.
    /// The probability is 0 where nothing is ever reported, as in a URL, and `None` where the model
    /// cannot judge. `files` are the tree's files, and may include some that `check` leaves out.
    pub fn probabilities(
        &self,
        files: &dyn Files,
        asked: &Asked<'_>,
    ) -> Vec<(String, Mention, Option<f64>)> {
        let texts = Vec::from_iter(0..files.paths().len());
        let memo = Memo::default();
        let scope = Scope { files, memo: &memo, ..self.scope(&texts) };
        let judge = self.word_judge(scope, &self.policy(), asked);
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
        self.learned.entries.iter().any(|entry| entry.misspelling == word)
    }

    /// Whether a review accepted this misspelling, and it is of a kind that the tree's word counts
    /// leave out, such as `e-mial` or `naïeve`. Such a word may be in the tree, so it is kept.
    pub fn is_accepted_but_uncounted(&self, word: &str) -> bool {
        !is_counted(word) && Reviews::of(&self.learned.reviews).on_word(word) == Some(true)
    }

    /// Explains one word. The error is the reason why the model was not asked about it.
    pub fn judge(&self, word: &str) -> Result<Judged, &'static str> {
        let count = Some(self.tree.words().count(word)).filter(|count| count.uses > 0);
        let count = count.ok_or(match is_counted(word) {
            true => "the word does not occur there",
            false => "only plain words of ASCII letters are counted",
        })?;
        let policy = self.policy();
        if policy.is_valid(word) {
            return Err(
                "a review rejected it as a typo, or the dictionary corrects another word to it",
            );
        }
        let texts = self.checked(Vec::from_iter(0..self.tree.files().paths().len()));
        let judge = self.word_judge(self.scope(&texts), &policy, &policy.accepted);
        let (judged, prediction) = judge.explain(word).ok_or_else(|| {
            let unexplained = "no known word is near it, or it occurs only in addresses or in files that are not checked";
            words::why_not_suspected(word, count, &self.learned.knowledge).unwrap_or(unexplained)
        })?;
        let mut findings = self.findings_of(&judged, &policy);
        let is_likely = !findings.is_empty();
        findings.retain(|finding| self.tree.is_asked(&self.tree.files().paths()[finding.file]));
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

    fn word_judge<'s>(
        &'s self,
        scope: Scope<'s>,
        policy: &Policy<'_>,
        asked: &Asked<'_>,
    ) -> WordJudge<'s> {
        let knowledge = (&self.learned.knowledge as _, self.learned.slips());
        WordJudge::new(scope, knowledge, asked, |suspect| policy.narrow(suspect))
    }
}
