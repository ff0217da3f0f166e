//! Adds up how the corpus uses and fixes each word and phrase, and how often it makes each slip.

mod cache;
mod held_out;
mod one_tree;
mod phrases;

pub use held_out::{HeldOut, Meeting};

use crate::fitted::{Fitted, require};
use crate::progress::with_progress;
use anyhow::Result;
use one_tree::{FileCounts, TreeCounts, Use};
use phrases::PhraseFinder;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::path::Path;
use typomine::training::{Corpus, PastFix, Project};
use typomine_text::lexicon::{self, Meaning, SlipRates, corpus};
use typomine_text::{Reach, WordUse};

/// The fewest fixes from which the rates of slips are counted.
const FEWEST_FIXES: usize = 200;

/// A mistake, its correction, and the number of fixes that made it.
type CountedPair<'a> = (&'a str, &'a str, u32);

pub struct Counts<'a> {
    /// The figures of every word and of the counted phrases.
    uses: FxHashMap<Box<str>, WordUse>,
    fixes_by_misspelling: FxHashMap<&'a str, &'a [PastFix]>,
    /// For each correction, the fixes of each of its misspellings.
    fixes_by_correction: FxHashMap<&'a str, Vec<&'a [PastFix]>>,
    phrase_fixes: Vec<PastFix>,
    /// The folder that keeps the counts of each tree.
    cache: &'a Path,
    /// The rates as they are embedded, so that weights are fitted to what `check` will read.
    pub slips: SlipRates,
}

impl<'a> Counts<'a> {
    pub fn of(corpus: &'a Corpus, cache: &'a Path) -> Result<Self> {
        require(corpus.fixes.len(), FEWEST_FIXES, "fixes of misspellings")?;
        let phrase_fixes = phrases::fixes(corpus);
        let finder = finder(&phrase_fixes);
        let mut uses = FxHashMap::<Box<str>, WordUse>::default();
        for project in with_progress(corpus, "counting the words of") {
            for (word, files) in count_tree(project, &finder, cache)? {
                apply(uses.entry(word).or_default(), files, u32::saturating_add);
            }
        }
        for same in by_mistake(&corpus.fixes).chain(by_mistake(&phrase_fixes)) {
            let usage = uses.entry(same[0].wrong.as_str().into()).or_default();
            *usage = with_fixes(*usage, same.iter());
        }
        let fixes_by_misspelling =
            by_mistake(&corpus.fixes).map(|same| (&*same[0].wrong, same)).collect();
        let mut fixes_by_correction = FxHashMap::<&str, Vec<&[PastFix]>>::default();
        for same in by_mistake(&corpus.fixes).filter(|same| !is_meant(&same[0].wrong, &uses)) {
            for pair in same.chunk_by(|a, b| a.right == b.right) {
                fixes_by_correction.entry(&pair[0].right).or_default().push(pair);
            }
        }
        let slips = SlipRates::default();
        let mut counts =
            Self { uses, fixes_by_misspelling, fixes_by_correction, phrase_fixes, cache, slips };
        counts.slips = counts.count_slips();
        Ok(counts)
    }

    pub fn fitted(&self) -> Result<Fitted> {
        let uses = self.uses.par_iter().map(|(word, usage)| (&**word, *usage));
        let is_embedded = |&(word, usage): &(&str, WordUse)| {
            word.contains(' ') || corpus::is_worth_embedding(word, usage, &self.slips)
        };
        let uses: Vec<_> = uses.filter(is_embedded).collect();
        let mut pairs = self.misspelled_pairs();
        pairs.extend(counted_pairs(&self.phrase_fixes));
        let [words, table] = corpus::build(&uses, &pairs)?;
        let slips = self.slips.to_text().into();
        let files = vec![("words.fst", words), ("uses.bin", table), ("slips.tsv", slips)];
        Ok(Fitted { files, scores: Vec::new() })
    }

    /// The fixes of a misspelling in all projects, sorted by their correction.
    pub fn fixes(&self, word: &str) -> &'a [PastFix] {
        self.fixes_by_misspelling.get(word).copied().unwrap_or_default()
    }

    /// The fixes of each misspelling that was corrected to this word.
    pub fn misspellings(&self, word: &str) -> &[&'a [PastFix]] {
        self.fixes_by_correction.get(word).map_or(&[], Vec::as_slice)
    }

    /// The counts as they would be if this project's tree were not in the corpus.
    pub fn without(&self, project: &Project) -> Result<OtherProjects<'_>> {
        let own = count_tree(project, &finder(&self.phrase_fixes), self.cache)?;
        Ok(OtherProjects { all: &self.uses, own })
    }

    /// The pairs whose old word is not used on purpose in the corpus, sorted.
    fn misspelled_pairs(&self) -> Vec<CountedPair<'a>> {
        let typos =
            self.fixes_by_misspelling.iter().filter(|(word, _)| !is_meant(word, &self.uses));
        let mut pairs: Vec<_> = typos.flat_map(|(_, fixes)| counted_pairs(fixes)).collect();
        pairs.sort_unstable();
        pairs
    }

    fn count_slips(&self) -> SlipRates {
        let mut slips = SlipRates::default();
        for (wrong, right, fixes) in self.misspelled_pairs() {
            slips.add_fixes(wrong, right, fixes);
        }
        let valid = self.uses.iter().filter(|(word, _)| word.is_ascii() && lexicon::is_valid(word));
        let mut words: Vec<_> = valid.collect();
        words.sort_unstable_by_key(|(word, _)| *word);
        words.into_iter().for_each(|(word, usage)| slips.add_chances(word, usage.files));
        SlipRates::parse(&slips.to_text())
    }
}

fn is_meant(word: &str, uses: &FxHashMap<Box<str>, WordUse>) -> bool {
    lexicon::meaning(word, uses[word], WordUse::default()) == Meaning::Meant
}

/// The corpus less one project's tree.
pub struct OtherProjects<'a> {
    all: &'a FxHashMap<Box<str>, WordUse>,
    own: TreeCounts,
}

impl OtherProjects<'_> {
    /// The figures that would be embedded for the word, if the corpus held only these `fixes` of
    /// it.
    pub fn usage<'f>(&self, word: &str, fixes: impl Iterator<Item = &'f PastFix>) -> WordUse {
        let mut usage = self.all.get(word).copied().unwrap_or_default();
        apply(&mut usage, self.own.get(word).copied().unwrap_or_default(), u32::saturating_sub);
        corpus::as_embedded(with_fixes(usage, fixes))
    }

    /// How many files of the other projects have the word.
    pub fn files(&self, word: &str) -> u32 {
        self.all.get(word).map_or(0, |usage| usage.files).saturating_sub(self.files_today(word))
    }

    /// How many files of the project that is left out have the word today, outside translations.
    pub fn files_today(&self, word: &str) -> u32 {
        self.own.get(word).map_or(0, |files| files[Use::Any as usize])
    }
}

fn finder(phrase_fixes: &[PastFix]) -> PhraseFinder<'_> {
    PhraseFinder::new(counted_pairs(phrase_fixes).flat_map(|(wrong, right, _)| [wrong, right]))
}

fn count_tree(project: &Project, phrases: &PhraseFinder<'_>, folder: &Path) -> Result<TreeCounts> {
    let count = || Ok(one_tree::count(&project.tree(&project.today)?, phrases));
    let name = format!("{}-{}-{:x}.tsv", project.name, project.today, phrases.digest());
    cache::read_or_count(&folder.join(name), count)
}

/// Adds one project's counts to the figures, or subtracts them. `step` is the addition or
/// subtraction.
fn apply(usage: &mut WordUse, counts: FileCounts, step: fn(u32, u32) -> u32) {
    let stepped = |reach: Reach, way: Use| {
        let files = counts[way as usize];
        Reach { projects: step(reach.projects, files.min(1)), files: step(reach.files, files) }
    };
    let any = stepped(Reach { projects: usage.projects, files: usage.files }, Use::Any);
    usage.projects = any.projects;
    usage.files = any.files;
    usage.in_text = stepped(usage.in_text, Use::InText);
    usage.as_name = stepped(usage.as_name, Use::AsName);
    usage.translating_projects =
        step(usage.translating_projects, counts[Use::InTranslation as usize].min(1));
}

fn with_fixes<'f>(usage: WordUse, fixes: impl Iterator<Item = &'f PastFix>) -> WordUse {
    let fixes: Vec<&PastFix> = fixes.collect();
    let fixing_projects = PastFix::project_count(fixes.iter().copied()) as u32;
    WordUse { fixes: fixes.len() as u32, fixing_projects, ..usage }
}

fn by_mistake(fixes: &[PastFix]) -> impl Iterator<Item = &[PastFix]> {
    fixes.chunk_by(|a, b| a.wrong == b.wrong)
}

fn counted_pairs(fixes: &[PastFix]) -> impl Iterator<Item = CountedPair<'_>> {
    let by_pair = fixes.chunk_by(|a, b| a.wrong == b.wrong && a.right == b.right);
    by_pair.map(|same| (&*same[0].wrong, &*same[0].right, same.len() as u32))
}
