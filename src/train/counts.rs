//! Adds up how the corpus uses and fixes each word, and how often it makes each slip.

use super::corpus::{Corpus, PastFix, Project};
use super::{DataFile, Options};
use crate::lexicon::{self, SlipRates, corpus};
use crate::model::{WordCounts, WordUse};
use crate::tree;
use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub struct Counts<'a> {
    uses: FxHashMap<Box<str>, WordUse>,
    fixes_by_misspelling: FxHashMap<&'a str, &'a [PastFix]>,
    /// The rates as they are embedded, so that weights are fitted to what `check` will read.
    pub slips: SlipRates,
}

impl<'a> Counts<'a> {
    pub fn of(corpus: &'a Corpus, options: &Options<'_>) -> Result<Self> {
        let mut uses = FxHashMap::<Box<str>, WordUse>::default();
        for project in &corpus.projects {
            (options.note)(&format!("counting the words of {}", project.name()));
            for (word, count) in tree::count(&project.tree(&project.today)?) {
                let usage = uses.entry(word).or_default();
                (usage.projects, usage.files) = (usage.projects + 1, usage.files + count.files);
            }
        }
        let by_word = corpus.fixes.chunk_by(|a, b| a.wrong == b.wrong);
        let fixes_by_misspelling: FxHashMap<&str, &[PastFix]> =
            by_word.map(|same| (&*same[0].wrong, same)).collect();
        for (word, fixes) in &fixes_by_misspelling {
            uses.entry((*word).into()).or_default().fixes = fixes.len() as u32;
        }
        let mut counts = Self { uses, fixes_by_misspelling, slips: SlipRates::default() };
        counts.slips = counts.count_slips();
        Ok(counts)
    }

    pub fn files(&self) -> Result<[DataFile; 3]> {
        let uses = self.uses.par_iter().map(|(word, usage)| (&**word, *usage));
        let uses: Vec<_> =
            uses.filter(|&(word, usage)| corpus::is_worth_embedding(word, usage)).collect();
        let [words, table] = corpus::build(&uses, &Vec::from_iter(self.pairs()))?;
        Ok([
            ("corpus/words.fst", words),
            ("corpus/uses.bin", table),
            ("corpus/slips.tsv", self.slips.to_text().into()),
        ])
    }

    /// The fixes of a misspelling in all projects, sorted by their correction.
    pub fn fixes(&self, word: &str) -> &'a [PastFix] {
        self.fixes_by_misspelling.get(word).copied().unwrap_or_default()
    }

    /// The counts as they would be if this project's tree were not in the corpus.
    pub fn without(&self, project: &Project, _options: &Options<'_>) -> Result<OtherProjects<'_>> {
        Ok(OtherProjects { all: &self.uses, own: tree::count(&project.tree(&project.today)?) })
    }

    /// Each misspelling that living code does not mean, with a correction and its fixes, in order.
    fn pairs(&self) -> impl Iterator<Item = (&str, &str, u32)> {
        let all = self.fixes_by_misspelling.iter();
        let typos = all.filter(|(word, _)| {
            lexicon::meaning(word, self.uses[**word], WordUse::default()) != lexicon::Meaning::Meant
        });
        let mut pairs: Vec<_> =
            typos.flat_map(|(_, fixes)| fixes.chunk_by(|a, b| a.right == b.right)).collect();
        pairs.sort_unstable_by_key(|same| (&same[0].wrong, &same[0].right));
        pairs.into_iter().map(|same| (&*same[0].wrong, &*same[0].right, same.len() as u32))
    }

    fn count_slips(&self) -> SlipRates {
        let mut slips = SlipRates::default();
        self.pairs().for_each(|(wrong, right, fixes)| slips.add_fixes(wrong, right, fixes));
        let valid = self.uses.iter().filter(|(word, _)| word.is_ascii() && lexicon::is_valid(word));
        let mut words: Vec<_> = valid.collect();
        words.sort_unstable_by_key(|(word, _)| *word);
        words.into_iter().for_each(|(word, usage)| slips.add_chances(word, usage.files));
        SlipRates::parse(&slips.to_text())
    }
}

/// The corpus less one project's tree.
pub struct OtherProjects<'a> {
    all: &'a FxHashMap<Box<str>, WordUse>,
    own: WordCounts,
}

impl OtherProjects<'_> {
    /// What would be embedded of the word, if the corpus held only these `fixes` of it.
    pub fn usage<'f>(&self, word: &str, fixes: impl Iterator<Item = &'f PastFix>) -> WordUse {
        let all = self.all.get(word).copied().unwrap_or_default();
        let own = self.own.get(word).map_or(0, |count| count.files);
        corpus::as_embedded(WordUse {
            projects: all.projects - u32::from(own > 0),
            files: all.files - own,
            fixes: fixes.count() as u32,
            ..WordUse::default()
        })
    }

    /// Whether the project that is left out still has the word today.
    pub fn is_still_used(&self, word: &str) -> bool {
        self.own.contains_key(word)
    }
}
