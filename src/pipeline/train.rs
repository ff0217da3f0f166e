//! Derives the embedded data from a database of the corpus. `data/corpus/README.md` has the method.

use crate::ingest::git::History;
use crate::lexicon::{self, SlipRates, corpus};
use crate::model::{WordCounts, WordUse};
use crate::predict::{self, Example, Knowledge, Predictor, Suspect};
use crate::store::{PastFix, Store};
use crate::tree;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;

/// Where in each history its old trees are taken, as shares of its commits.
const OLD_TREES_AT: [f64; 2] = [0.65, 0.3];

/// The name and content of each file of `data/corpus`. `progress` hears of each repository.
pub fn train(store: &Store, progress: impl Fn(&str)) -> Result<[(&'static str, Vec<u8>); 3]> {
    let sources: FxHashMap<Option<i64>, String> =
        store.sources()?.into_iter().map(|source| (source.id, source.location)).collect();
    let projects: Vec<i64> = store.projects_with_trees()?.iter().map(|forks| forks[0]).collect();
    ensure!(!projects.is_empty(), "the database holds no repository's tree");
    let fixes = store.past_fixes()?;
    let corpus = Corpus::read(store, &projects, &fixes)?;
    let slips = corpus.slips();
    let mut examples = Vec::new();
    for (project, &source) in projects.iter().enumerate() {
        let location = &sources[&Some(source)];
        progress(location);
        let found = corpus.examples(store, (project, source), Path::new(location), &slips);
        examples.extend(found.with_context(|| format!("cannot read the old trees of {location}"))?);
    }
    let uses = corpus.uses.par_iter().map(|(word, usage)| (&**word, *usage));
    let uses: Vec<_> =
        uses.filter(|&(word, usage)| corpus::is_worth_embedding(word, usage)).collect();
    Ok([
        ("words.fst", corpus::build(uses.into_iter(), corpus.pairs())?),
        ("slips.tsv", slips.to_text().into()),
        ("weights.tsv", predict::fit(&examples).to_text().into()),
    ])
}

struct Corpus<'a> {
    uses: FxHashMap<Box<str>, WordUse>,
    /// By misspelling.
    fixes: FxHashMap<&'a str, &'a [PastFix]>,
}

impl<'a> Corpus<'a> {
    fn read(store: &Store, sources: &[i64], fixes: &'a [PastFix]) -> Result<Self> {
        let mut uses = FxHashMap::<Box<str>, WordUse>::default();
        for &source in sources {
            for (word, count) in store.word_counts(source)? {
                let usage = uses.entry(word).or_default();
                (usage.projects, usage.files) = (usage.projects + 1, usage.files + count.files);
            }
        }
        let by_word = fixes.chunk_by(|a, b| a.wrong == b.wrong);
        let fixes: FxHashMap<&str, &[PastFix]> =
            by_word.map(|same| (&*same[0].wrong, same)).collect();
        for (word, fixes) in &fixes {
            uses.entry((*word).into()).or_default().fixes = fixes.len() as u32;
        }
        Ok(Self { uses, fixes })
    }

    /// Misspelling, correction and fixes, in order.
    fn pairs(&self) -> impl Iterator<Item = (&str, &str, u32)> {
        let typos =
            self.fixes.iter().filter(|(word, _)| !lexicon::is_kept(word, self.uses[**word]));
        let mut pairs: Vec<_> =
            typos.flat_map(|(_, fixes)| fixes.chunk_by(|a, b| a.right == b.right)).collect();
        pairs.sort_unstable_by_key(|same| (&same[0].wrong, &same[0].right));
        pairs.into_iter().map(|same| (&*same[0].wrong, &*same[0].right, same.len() as u32))
    }

    fn slips(&self) -> SlipRates {
        let mut slips = SlipRates::default();
        self.pairs().for_each(|(wrong, right, fixes)| slips.add_fixes(wrong, right, fixes));
        let mut words: Vec<_> = self
            .uses
            .iter()
            .filter(|(word, _)| word.is_ascii() && lexicon::is_valid(word))
            .collect();
        words.sort_unstable_by_key(|(word, _)| *word);
        words.into_iter().for_each(|(word, usage)| slips.add_chances(word, usage.files));
        // The weights are fitted to the rates as they will be embedded.
        SlipRates::parse(&slips.to_text())
    }

    /// The suspects of a project's old trees that it later fixed, or still has. Each is taken once.
    fn examples(
        &self,
        store: &Store,
        (project, source): (usize, i64),
        path: &Path,
        slips: &SlipRates,
    ) -> Result<Vec<Example>> {
        let (history, today) = (History::open(path, &[])?, store.word_counts(source)?);
        let (mut examples, mut taken) = (Vec::new(), FxHashSet::<String>::default());
        for share in OLD_TREES_AT {
            let (commit, date) = store.commit_at_share(source, share)?;
            let (files, knowledge) =
                (history.snapshot(&commit)?, Then { corpus: self, source, today: &today, date });
            let counts = tree::count(&files);
            let predictor = Predictor { counts: &counts, knowledge: &knowledge, slips };
            let suspects = predictor.suspects(&FxHashSet::default());
            let mentions = predictor.mentions(&files, &suspects);
            let example = |suspect: &Suspect| {
                let fix = knowledge.fixes(&suspect.word).find(|fix| knowledge.is_to_come(fix));
                if taken.contains(&suspect.word)
                    || fix.is_none() && !today.contains_key(&*suspect.word)
                {
                    return None;
                }
                let correction = fix.and_then(|fix| {
                    suspect.corrections.iter().position(|(right, _)| *right == fix.right)
                });
                let case = predictor.case(suspect, &mentions)?;
                Some((
                    suspect.word.clone(),
                    Example { case, project, was_fixed: fix.is_some(), correction },
                ))
            };
            let found: Vec<(String, Example)> = suspects.par_iter().filter_map(example).collect();
            for (word, example) in found {
                taken.insert(word);
                examples.push(example);
            }
        }
        Ok(examples)
    }
}

/// What a project's owners could have known at `date`, had their project not been in the corpus:
/// the other projects, and their own fixes so far.
struct Then<'a> {
    corpus: &'a Corpus<'a>,
    source: i64,
    today: &'a WordCounts,
    date: i64,
}

impl Then<'_> {
    fn fixes(&self, word: &str) -> impl Iterator<Item = &PastFix> {
        self.corpus.fixes.get(word).copied().unwrap_or_default().iter()
    }

    fn is_to_come(&self, fix: &PastFix) -> bool {
        fix.source == self.source && fix.date > Some(self.date)
    }
}

impl Knowledge for Then<'_> {
    fn usage(&self, word: &str) -> WordUse {
        let all = self.corpus.uses.get(word).copied().unwrap_or_default();
        let own = self.today.get(word).map_or(0, |count| count.files);
        corpus::as_embedded(WordUse {
            projects: all.projects - u32::from(own > 0),
            files: all.files - own,
            uses: 0,
            fixes: self.fixes(word).filter(|fix| !self.is_to_come(fix)).count() as u32,
        })
    }

    fn corrections(&self, word: &str) -> Vec<(String, u32)> {
        let known: Vec<&PastFix> = self.fixes(word).filter(|fix| !self.is_to_come(fix)).collect();
        let same = known.chunk_by(|a, b| a.right == b.right);
        same.map(|same| (same[0].right.clone(), same.len() as u32)).collect()
    }
}
