//! Judges the sentences of some files, against the habits of their whole tree.

use super::file_sentences::FileSentences;
use super::habits::{Habits, HabitsElsewhere};
use super::locate::Locator;
use super::model::{Model, VOCABULARY};
use super::reviews::PhraseReviews;
use super::suspects::Suspect;
use super::suspicions::{Suspected, Suspicions, suspected_key};
use super::verdict::verdicts;
use crate::cache::{Key, Memo};
use crate::tree::Files;
use crate::{Finding, Review};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;
use typomine_text::prose::Document;

pub struct PhraseJudge<'a> {
    pub files: &'a dyn Files,
    /// The sentences of each file that is reported on.
    pub sentences: &'a [Option<FileSentences>],
    pub habits_elsewhere: &'a HabitsElsewhere,
    pub memo: &'a Memo,
    pub reviews: &'a [Review],
}

impl PhraseJudge<'_> {
    /// The mistakes in these files, in no fixed order. `least` gives the least probability that is
    /// reported in a file, if that is not the usual one.
    pub fn findings(
        &self,
        judged: &[usize],
        least: impl Fn(usize) -> Option<f64> + Sync,
    ) -> Vec<Finding> {
        let phrase_reviews = self.reviews.iter().filter(|review| review.is_phrase());
        let phrase_reviews = Vec::from_iter(phrase_reviews);
        let suspicions = Suspicions::default();
        let suspected = judged.par_iter().map(|&file| (file, self.suspected(file, &suspicions)));
        let suspected: Vec<(usize, Suspected)> = suspected
            .filter(|(_, suspected)| !suspected.is_empty() || !phrase_reviews.is_empty())
            .collect();
        if suspected.is_empty() {
            return Vec::new();
        }
        let vocabulary = &*VOCABULARY;
        let windows = |suspect: &Suspect| [suspect.written, suspect.corrected(vocabulary)];
        // A sentence that stands in several files is weighed only once.
        let mut distinct = FxHashMap::default();
        for (fingerprint, suspects) in suspected.iter().flat_map(|(_, suspected)| suspected) {
            distinct.entry(*fingerprint).or_insert((suspects, OnceLock::new()));
        }
        let all = distinct.values().flat_map(|(suspects, _)| suspects.iter().flat_map(windows));
        let habits = match *judged {
            [file] => self.habits_elsewhere.with_file(file, self.sentences, all),
            _ => Habits::in_files(&Vec::from_iter(self.sentences.iter().flatten()), all),
        };
        let reviews = PhraseReviews::new(self.reviews);
        let reviews_key = Key::of(&phrase_reviews);
        let in_file = |(file, suspected): &(usize, Suspected)| {
            let least = least(*file).map(|least| least as f32);
            let suspects = suspected.iter().flat_map(|(_, suspects)| suspects);
            let uses =
                Vec::from_iter(suspects.flat_map(windows).map(|window| habits.uses(&window)));
            let key = self
                .files
                .key(*file)
                .map(|file| Key::of(&("phrases", file, uses, reviews_key, least)));
            let findings = self.memo.get_or(key, || {
                let model = Model::embedded();
                let judged = suspected.iter().map(|(fingerprint, _)| {
                    let (suspects, weighed) = &distinct[fingerprint];
                    let weighed = weighed.get_or_init(|| model.weigh(suspects, &habits));
                    (*fingerprint, verdicts(weighed.clone(), least))
                });
                let verdicts: FxHashMap<_, _> =
                    judged.filter(|(_, verdicts)| !verdicts.is_empty()).collect();
                let locator =
                    Locator { usage: model.usage(), verdicts: &verdicts, reviews: &reviews };
                match verdicts.is_empty() && phrase_reviews.is_empty() {
                    true => Some(Vec::new()),
                    false => self.with_document(*file, |document, text| {
                        locator.findings(document, text, *file)
                    }),
                }
            });
            // A remembered finding has the index that its file had in an earlier run.
            Vec::from_iter(
                findings.into_iter().flatten().map(|finding| Finding { file: *file, ..finding }),
            )
        };
        suspected.par_iter().flat_map_iter(in_file).collect()
    }

    fn suspected(&self, file: usize, suspicions: &Suspicions) -> Suspected {
        let search =
            || self.with_document(file, |document, text| suspicions.in_document(document, text));
        self.memo.get_or(self.files.key(file).map(suspected_key), search).unwrap_or_default()
    }

    /// The result of `read`, unless the file cannot be read.
    fn with_document<T>(&self, file: usize, read: impl Fn(&Document<'_>, &[u8]) -> T) -> Option<T> {
        let mut result = None;
        self.files.with_document(file, &mut |document, text| result = Some(read(document, text)));
        result
    }
}
