//! Reads as much of a pair's evidence as will be shown.

use super::explain_phrase::explain_phrase;
use super::extension::prediction;
use crate::export::{Misspelling, builtin, omissions};
use crate::model::{Entry, ExplainedPair, Sample, Verdict, WordUse};
use crate::report::exported::Exported;
use crate::store::Store;
use anyhow::Result;
use std::collections::BTreeSet;

/// The most pairs, changes of a pair, and lines of a change that are shown.
#[derive(Clone, Copy)]
pub struct Detail {
    pub pairs: usize,
    changes: usize,
    lines: usize,
}

impl Detail {
    pub const BRIEF: Self = Self { pairs: 8, changes: 4, lines: 2 };
    pub const ALL: Self = Self { pairs: usize::MAX, changes: usize::MAX, lines: usize::MAX };
}

/// All that `show` says of a word or phrase, apart from one tree.
pub struct Explanation {
    /// The stored pairs and phrases, or `None` with no database.
    pub pairs: Option<Sample<ExplainedPair>>,
    /// How the stored trees use a word, and how often the stored changes fixed it.
    pub stored_use: Option<WordUse>,
    /// The entries of the built-in dictionary that have the text as their misspelling or
    /// correction.
    pub builtin: Sample<Misspelling>,
    /// What `export` does with the old word of each accepted pair that is shown.
    pub exported: Vec<Exported>,
    /// What `export --extended` predicts of the word from the database.
    pub predicted: Option<Misspelling>,
}

/// Gathers what `show` says of `text`, which is a word or phrase in lower case.
pub fn explain(store: Option<&Store>, text: &str, detail: Detail) -> Result<Explanation> {
    let mut builtin = builtin::look_up(text)?;
    builtin.sort_by_key(|entry| (entry.word != text, std::cmp::Reverse(entry.fixes())));
    let builtin = Sample::first(detail.pairs, builtin);
    let Some(store) = store else {
        let exported = Vec::new();
        return Ok(Explanation {
            pairs: None,
            stored_use: None,
            builtin,
            exported,
            predicted: None,
        });
    };
    store.snapshot(|| {
        let mut pairs = explain_word(store, text, detail)?;
        let is_phrase = text.contains(' ');
        if is_phrase {
            pairs.shown.splice(..0, explain_phrase(store, text, [detail.changes, detail.lines])?);
        }
        let stored_use = (!is_phrase).then(|| stored_use(store, text)).transpose()?;
        let entries = store.entries()?;
        let predicted = prediction(store, &entries, text)?;
        let mut exported = exported([entries, store.phrases()?].concat(), &pairs.shown);
        // A word that is no entry is not left out of every export if the extended one has it.
        exported.retain(|exported| predicted.is_none() || exported.word != text);
        Ok(Explanation { pairs: Some(pairs), stored_use, builtin, exported, predicted })
    })
}

fn exported(mut entries: Vec<Entry>, pairs: &[ExplainedPair]) -> Vec<Exported> {
    let accepted = pairs.iter().filter(|pair| pair.verdict == Verdict::Accepted.as_ref());
    let words: BTreeSet<&str> = accepted.map(|pair| pair.old.as_str()).collect();
    entries.retain(|entry| words.contains(entry.misspelling.as_str()));
    let misspellings = Misspelling::of_dictionary(entries);
    let exported = words.into_iter().map(|word| {
        let entry = misspellings.iter().find(|misspelling| misspelling.word == word);
        Exported { word: word.to_owned(), omissions: entry.map(omissions) }
    });
    exported.collect()
}

/// The pairs that replace the word or lead to it.
fn explain_word(store: &Store, word: &str, detail: Detail) -> Result<Sample<ExplainedPair>> {
    let pairs = if word.is_empty() { Vec::new() } else { store.pairs_of(word)? };
    let mut pairs = Sample::first(detail.pairs, pairs);
    pairs.shown.iter_mut().try_for_each(|pair| add_evidence(store, pair, detail))?;
    Ok(pairs)
}

pub fn add_evidence(store: &Store, pair: &mut ExplainedPair, detail: Detail) -> Result<()> {
    pair.changes = Sample::first(detail.changes, store.changes_of(pair.id)?);
    for change in &mut pair.changes.shown {
        change.sightings = store.sightings_of(change.id)?;
        change.edits = Sample::first(detail.lines, store.edits_of(pair.id, change.id)?);
    }
    Ok(())
}

fn stored_use(store: &Store, word: &str) -> Result<WordUse> {
    let usage = store.tree_use([word])?.remove(word).unwrap_or_default();
    let millions_of_changes = store.millions_of_changes()?;
    Ok(WordUse { fixes: store.fixes_of(word)?, millions_of_changes, ..usage })
}
