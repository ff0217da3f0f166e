//! What is known of words from outside the tree that is being checked.

use crate::Entry;
use rustc_hash::FxHashMap;
use typomine_text::WordUse;
use typomine_text::lexicon::corpus;

/// A source of facts about words. Training gives the model only what was known at some date.
pub trait Knowledge: Sync {
    fn usage(&self, word: &str) -> WordUse;

    /// What the word was fixed to, in lower case, and how often.
    fn corrections(&self, word: &str) -> Vec<(String, u32)>;

    /// How many different misspellings were fixed to the word.
    fn misspellings(&self, word: &str) -> u32;
}

/// The embedded corpus, together with the corrections and fixes of the user's own entries.
#[derive(Default)]
pub struct CorpusAndOwn(pub FxHashMap<String, Vec<(String, u32)>>);

impl CorpusAndOwn {
    pub fn of(entries: &[Entry]) -> Self {
        let mut own = Self::default();
        for entry in entries {
            // An entry that comes from a review and has no fix counts as one fix.
            let fixed = (entry.correction.to_lowercase(), entry.fixes.max(1) as u32);
            own.0.entry(entry.misspelling.clone()).or_default().push(fixed);
        }
        own
    }
}

impl Knowledge for CorpusAndOwn {
    /// The user's history may be part of the corpus, so the two counts of fixes are not added up.
    fn usage(&self, word: &str) -> WordUse {
        let own = self.0.get(word).into_iter().flatten().map(|(_, fixes)| fixes).sum();
        let usage = corpus::usage(word);
        let fixing_projects = usage.fixing_projects.max(u32::from(own > 0));
        WordUse { fixes: usage.fixes.max(own), fixing_projects, ..usage }
    }

    fn corrections(&self, word: &str) -> Vec<(String, u32)> {
        let mut all = corpus::corrections(word);
        all.extend(self.0.get(word).into_iter().flatten().cloned());
        all.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)));
        all.dedup_by(|a, b| a.0 == b.0);
        all
    }

    fn misspellings(&self, word: &str) -> u32 {
        corpus::misspellings(word)
    }
}
