//! Which entries are exported.

use super::formats::{Format, Target};
use super::known::{Dictionary, Known, Novelty};
use super::misspelling::Misspelling;
use super::split::SplitBy;
use super::word_file::fold;
use crate::model::{RunName, Spread, Within, WordUse};
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use typomine_text::lexicon::{self, Meaning, corpus};

/// The class whose accepted pairs are the dictionary.
const MISSPELLING: &str = "misspelling";

/// The user's choice of entries. The default is the whole dictionary of the database.
#[derive(Default)]
pub struct Selection {
    /// Whether the entries come from the built-in dictionary, and not from a database.
    pub builtin: bool,
    /// Whether the misspellings that the fixes imply are wanted too.
    pub extended: bool,
    /// Whether the phrases are wanted, and not the words.
    pub phrases: bool,
    /// Whether the entries are written in order of their evidence, and not of the alphabet.
    pub best_first: bool,
    pub min_fixes: usize,
    pub min_projects: usize,
    pub min_confidence: f64,
    /// How many misspellings to keep, of those that pass everything else.
    pub limit: Option<usize>,
    pub within: Within,
    /// The run whose added entries are wanted.
    pub new_in: Option<RunName>,
    /// The classes of pairs that are wanted. An empty list selects the dictionary.
    pub classes: Vec<String>,
    pub valid_words: HashSet<String>,
    pub new_to: Vec<Dictionary>,
    /// The tree whose typos are wanted.
    pub tree: Option<PathBuf>,
    /// The file that the export will replace. If it is in the tree, its words are ignored.
    pub output: Option<PathBuf>,
    /// Which training examples must be in the same split.
    pub split_by: SplitBy,
}

/// An account of the entries that were selected and yet not exported.
#[derive(Default)]
pub struct LeftOut {
    /// The misspellings left out for each reason.
    pub by_reason: BTreeMap<&'static str, Vec<String>>,
    /// One sentence for each entry that another dictionary contradicts.
    pub conflicts: Vec<String>,
}

impl LeftOut {
    fn add(&mut self, reason: &'static str, misspelling: &Misspelling) {
        self.by_reason.entry(reason).or_default().push(misspelling.word.clone());
    }
}

impl Selection {
    /// Fails if the format cannot hold what is selected.
    pub fn check_format(&self, format: Format) -> Result<()> {
        self.target(format).map(drop)
    }

    pub(super) fn target(&self, format: Format) -> Result<&'static dyn Target> {
        if self.phrases { format.for_phrases() } else { format.for_words() }
    }

    /// A warning if the exported file would override the checker's own settings, and no option was
    /// given to prevent that.
    pub fn caution(&self, format: Format) -> Option<&'static str> {
        match format {
            Format::Typos if !self.new_to.contains(&Dictionary::Typos) => Some(
                "this file overrides typos' own corrections and the words that your project \
                 has accepted; to keep those, export it again with --new-to typos",
            ),
            Format::Cspell if self.valid_words.is_empty() => Some(
                "this file overrides the `words` of your project; \
                 to keep those, export it again with --exclude-words cspell.json",
            ),
            _ => None,
        }
    }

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

    /// Whether each entry's projects and authors must be counted.
    pub fn needs_spread(&self) -> bool {
        self.min_projects > 0 || self.ranks_by_witnesses()
    }

    /// Whether entries are ranked by their numbers of projects and authors, and not only by their
    /// fixes. Independent evidence is what another dictionary's maintainers ask for.
    fn ranks_by_witnesses(&self) -> bool {
        !self.phrases && (self.best_first || self.limit.is_some() && !self.new_to.is_empty())
    }

    /// The rank of a misspelling, where greater is better. Undisputed words come first. Next counts
    /// the smaller of its numbers of projects and authors, since one author in five projects, or
    /// five authors in one project, may only share a habit.
    fn support(&self, misspelling: &Misspelling) -> Option<(bool, [usize; 3])> {
        let spreads = misspelling.entries.iter().map(|entry| misspelling.spread_of(entry));
        let rank = |Spread { projects, authors }| [projects.min(authors), projects, authors];
        let is_ranked = self.ranks_by_witnesses() && !misspelling.is_predicted();
        let best = spreads.map(rank).max().filter(|_| is_ranked)?;
        Some((is_undisputed(&misspelling.word), best))
    }

    /// Keeps the misspellings that are selected and fit the format. The limit comes last, so that
    /// `--limit 50` gives 50 even if the format cannot express some of the best.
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
                left_out.add("predicted typos have no fixes to count", misspelling);
            }
            !misspelling.entries.is_empty()
                && self
                    .admit(misspelling, known, target, &mut left_out.conflicts)
                    .map_err(|reason| left_out.add(reason, misspelling))
                    .is_ok()
        });
        if self.limit.is_some() || self.best_first {
            misspellings.sort_by(|a, b| b.confidence().total_cmp(&a.confidence()));
            misspellings.sort_by_cached_key(|word| Reverse((self.support(word), word.fixes())));
            if self.extended {
                misspellings.sort_by(|a, b| b.chance().total_cmp(&a.chance()));
            }
            misspellings.truncate(self.limit.unwrap_or(usize::MAX));
            if !self.best_first {
                misspellings.sort_by(|a, b| a.word.cmp(&b.word));
            }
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

/// Whether the word is a typo everywhere. Maintainers refuse one that is valid somewhere.
fn is_undisputed(word: &str) -> bool {
    lexicon::meaning(word, corpus::usage(word), WordUse::default()) == Meaning::Typo
}

#[cfg(test)]
mod tests {
    use super::is_undisputed;

    #[test]
    fn a_batch_prefers_what_nobody_could_mean() {
        assert!(is_undisputed("worksapce") && is_undisputed("revokation"));
        for word in ["targe", "unaccessible"] {
            assert!(!is_undisputed(word), "{word}");
        }
    }
}
