//! Which entries are exported.

use super::LeftOut;
use super::formats::Target;
use super::known::{Dictionary, Known, Novelty};
use super::misspelling::Misspelling;
use super::word_file::fold;
use crate::lexicon::{self, Standing, corpus};
use crate::model::{Spread, Within};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// The class whose accepted pairs are the dictionary.
const MISSPELLING: &str = "misspelling";

/// The default selects the whole dictionary.
#[derive(Default)]
pub struct Selection {
    pub min_fixes: usize,
    pub min_projects: usize,
    pub min_confidence: f64,
    /// How many misspellings to keep, of those that pass everything else.
    pub limit: Option<usize>,
    pub within: Within,
    /// Empty: the dictionary.
    pub classes: Vec<String>,
    pub valid_words: HashSet<String>,
    pub new_to: Vec<Dictionary>,
    /// The tree whose typos are wanted.
    pub tree: Option<PathBuf>,
}

impl Selection {
    /// The classes that are data rather than dictionary entries.
    pub fn data_classes(&self) -> Vec<&str> {
        self.classes.iter().map(String::as_str).filter(|&class| class != MISSPELLING).collect()
    }

    pub fn wants_dictionary(&self) -> bool {
        self.classes.is_empty() || self.classes.iter().any(|class| class == MISSPELLING)
    }

    /// Where the project's configuration of typos is looked for.
    pub fn folder(&self) -> &Path {
        self.tree.as_deref().unwrap_or(Path::new("."))
    }

    pub fn needs_spread(&self) -> bool {
        self.min_projects > 0 || self.is_batch()
    }

    /// The best few for another dictionary.
    fn is_batch(&self) -> bool {
        self.limit.is_some() && !self.new_to.is_empty()
    }

    /// What a batch is ranked by. One author in five projects is one witness, and so are five
    /// authors in one project, where the word may be a local habit.
    fn support(&self, misspelling: &Misspelling) -> Option<(bool, [usize; 3])> {
        let spreads = misspelling.entries.iter().map(|entry| misspelling.spread_of(entry));
        let rank = |Spread { projects, authors }| [projects.min(authors), projects, authors];
        let best = spreads.map(rank).max().filter(|_| self.is_batch())?;
        Some((is_undisputed(&misspelling.word), best))
    }

    /// Keeps the order. The limit comes last, so that `--limit 50` gives 50 even if the format
    /// cannot express some of the best.
    pub(super) fn narrow(
        &self,
        mut misspellings: Vec<Misspelling>,
        known: &Known,
        target: &dyn Target,
        left_out: &mut LeftOut,
    ) -> Vec<Misspelling> {
        misspellings.retain_mut(|misspelling| {
            let mut entries = std::mem::take(&mut misspelling.entries);
            entries.retain(|entry| {
                entry.fixes >= self.min_fixes
                    && entry.confidence >= self.min_confidence
                    && misspelling.spread_of(entry).projects >= self.min_projects
            });
            misspelling.entries = entries;
            if misspelling.is_predicted() && self.min_fixes.max(self.min_projects) > 0 {
                left_out.add("predicted, and so without fixes", misspelling);
            }
            !misspelling.entries.is_empty()
                && self
                    .admit(misspelling, known, target, &mut left_out.conflicts)
                    .map_err(|reason| left_out.add(reason, misspelling))
                    .is_ok()
        });
        if let Some(limit) = self.limit {
            misspellings.sort_by(|a, b| b.confidence().total_cmp(&a.confidence()));
            misspellings.sort_by_cached_key(|it| Reverse((self.support(it), it.fixes())));
            misspellings.truncate(limit);
            misspellings.sort_by(|a, b| a.word.cmp(&b.word));
        }
        misspellings
    }

    fn admit(
        &self,
        misspelling: &Misspelling,
        known: &Known,
        target: &dyn Target,
        conflicts: &mut Vec<String>,
    ) -> Result<(), &'static str> {
        if self.valid_words.contains(&fold(&misspelling.word)) {
            return Err("listed in --exclude-words");
        }
        if self.new_to.is_empty() {
            return target.check(misspelling);
        }
        match known.novelty(misspelling) {
            Novelty::New => {
                target.check(misspelling).and_then(|()| target.check_contribution(misspelling))
            }
            Novelty::Known => Err("already known"),
            Novelty::Conflict(sentence) => {
                conflicts.push(sentence);
                Err("in conflict with another dictionary")
            }
        }
    }
}

/// Maintainers refuse a word that some list has (`targe`), that many keep (`unaccessible`), that
/// is formed like a word (`revokation`), or that may be a name (`dataTime`).
fn is_undisputed(word: &str) -> bool {
    lexicon::standing(word) == Standing::Unknown
        && corpus::usage(word).files_per_fix() < 0.75
        && !lexicon::is_derived(word)
        && !lexicon::reads_as_name(word)
}

#[cfg(test)]
mod tests {
    use super::is_undisputed;

    #[test]
    fn a_batch_prefers_what_nobody_could_mean() {
        assert!(is_undisputed("worksapce"));
        for word in ["targe", "unaccessible", "revokation"] {
            assert!(!is_undisputed(word), "{word}");
        }
    }
}
