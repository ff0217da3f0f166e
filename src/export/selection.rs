//! Which entries are exported.

use super::LeftOut;
use super::formats::Target;
use super::known::{Known, Novelty};
use super::misspelling::Misspelling;
use super::word_file::fold;
use crate::model::Within;
use std::collections::HashSet;

/// The class whose accepted pairs are the dictionary.
const MISSPELLING: &str = "misspelling";

/// The default selects the whole dictionary.
#[derive(Default)]
pub struct Selection {
    pub min_fixes: usize,
    pub min_confidence: f64,
    /// How many misspellings to keep, of those that pass everything else.
    pub limit: Option<usize>,
    pub within: Within,
    /// Empty: the dictionary.
    pub classes: Vec<String>,
    pub valid_words: HashSet<String>,
    pub new_to: Option<Known>,
}

impl Selection {
    /// The classes that are data rather than dictionary entries.
    pub fn data_classes(&self) -> Vec<&str> {
        self.classes.iter().map(String::as_str).filter(|&class| class != MISSPELLING).collect()
    }

    pub fn wants_dictionary(&self) -> bool {
        self.classes.is_empty() || self.classes.iter().any(|class| class == MISSPELLING)
    }

    /// Keeps the order. The limit comes last, so that `--limit 50` gives 50 even if the format
    /// cannot express some of the best.
    pub(super) fn narrow(
        &self,
        mut misspellings: Vec<Misspelling>,
        target: &dyn Target,
        left_out: &mut LeftOut,
    ) -> Vec<Misspelling> {
        misspellings.retain_mut(|misspelling| {
            misspelling.entries.retain(|entry| {
                entry.fixes >= self.min_fixes && entry.confidence >= self.min_confidence
            });
            !misspelling.entries.is_empty()
                && self
                    .admit(misspelling, target, &mut left_out.conflicts)
                    .map_err(|reason| left_out.add(reason, misspelling))
                    .is_ok()
        });
        if let Some(limit) = self.limit {
            misspellings.sort_by(|a, b| {
                b.fixes().cmp(&a.fixes()).then(b.confidence().total_cmp(&a.confidence()))
            });
            misspellings.truncate(limit);
            misspellings.sort_by(|a, b| a.word.cmp(&b.word));
        }
        misspellings
    }

    fn admit(
        &self,
        misspelling: &Misspelling,
        target: &dyn Target,
        conflicts: &mut Vec<String>,
    ) -> Result<(), &'static str> {
        if self.valid_words.contains(&fold(&misspelling.word)) {
            return Err("listed in --exclude-words");
        }
        let Some(known) = &self.new_to else { return target.check(misspelling) };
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
