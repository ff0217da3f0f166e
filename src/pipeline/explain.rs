//! Reads as much of a pair's evidence as will be shown.

use crate::export::{Misspelling, builtin};
use crate::learn::phrases;
use crate::model::{
    EditInContext, Entry, ExplainedEdit, ExplainedPair, Sample, Verdict, WordChange, WordUse,
};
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
    /// The entries of the built-in dictionary that have it as their misspelling or correction.
    pub builtin: Sample<Misspelling>,
}

/// `text` is a word or phrase in lower case.
pub fn explain(store: Option<&Store>, text: &str, detail: Detail) -> Result<Explanation> {
    let mut builtin = builtin::look_up(text)?;
    builtin.sort_by_key(|entry| (entry.word != text, std::cmp::Reverse(entry.fixes())));
    let builtin = Sample::first(detail.pairs, builtin);
    let Some(store) = store else {
        return Ok(Explanation { pairs: None, stored_use: None, builtin });
    };
    store.snapshot(|| {
        let mut pairs = explain_word(store, text, detail)?;
        let is_phrase = text.contains(' ');
        if is_phrase {
            pairs.shown.splice(..0, explain_phrase(store, text, detail)?);
        }
        let stored_use = (!is_phrase).then(|| stored_use(store, text)).transpose()?;
        Ok(Explanation { pairs: Some(pairs), stored_use, builtin })
    })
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
    Ok(WordUse { fixes: store.fixes_of(word)?, ..usage })
}

/// Each correction that a fix or a review gave the phrase, in the shape of a pair.
fn explain_phrase(store: &Store, phrase: &str, detail: Detail) -> Result<Vec<ExplainedPair>> {
    let (edits, entries) = (store.edits_near_phrase(phrase)?, store.phrases()?);
    let entries: Vec<&Entry> = entries.iter().filter(|entry| entry.misspelling == phrase).collect();
    let mut by_phrase = phrases::edits_by_phrase(&edits);
    by_phrase.retain(|(other, _), _| other == phrase);
    for entry in &entries {
        by_phrase.entry((phrase.to_owned(), entry.correction.to_lowercase())).or_default();
    }
    let mut pairs = Vec::new();
    for ((_, correction), edits) in by_phrase {
        let entry = entries.iter().find(|entry| entry.correction.to_lowercase() == correction);
        let fixes = phrases::fix_count(&edits);
        let reason = match (entry, phrases::judge(phrase, &correction, fixes)) {
            (Some(entry), _) if entry.confidence == 1.0 => "a review accepted it",
            (Some(_), _) => {
                "many projects fix it and living text seldom keeps it, so it is wrong wherever it stands"
            }
            (None, Ok(_)) => "a review rejected it",
            (None, Err(reason)) => reason,
        };
        let verdict = if entry.is_some() { Verdict::Accepted } else { Verdict::Rejected };
        let mut pair = ExplainedPair {
            id: edits.first().map_or(0, |edit| edit.pair_id),
            old: phrase.to_owned(),
            new: correction,
            class: "phrase".to_owned(),
            fixes: fixes as u32,
            confidence: entry.map_or(0.0, |entry| entry.confidence),
            verdict: verdict.as_ref().to_owned(),
            reason: reason.to_owned(),
            correction: None,
            signals: Vec::new(),
            changes: Sample::default(),
        };
        add_phrase_evidence(store, &mut pair, &edits, detail)?;
        pairs.push(pair);
    }
    pairs.sort_by(|a, b| a.verdict.cmp(&b.verdict).then(b.fixes.cmp(&a.fixes)));
    Ok(pairs)
}

/// Adds those of the pair's changes and lines that fixed the phrase.
fn add_phrase_evidence(
    store: &Store,
    phrase: &mut ExplainedPair,
    edits: &[&EditInContext],
    detail: Detail,
) -> Result<()> {
    let Some(WordChange { old_word, new_word, .. }) = edits.first().map(|edit| &edit.change) else {
        return Ok(());
    };
    let point_at_phrase = |mut edit: ExplainedEdit| {
        let (old_word, new_word) = (old_word.clone(), new_word.clone());
        let (old_line, new_line) = (edit.old.clone(), edit.new.clone());
        let found = phrases::candidates(&WordChange { old_word, new_word, old_line, new_line });
        [edit.old.column, edit.new.column] =
            found.iter().find(|it| it.phrase == phrase.old)?.columns;
        Some(edit)
    };
    let fixes: BTreeSet<i64> = edits.iter().map(|edit| edit.change_id).collect();
    let mut changes = store.changes_of(phrase.id)?;
    changes.retain(|change| fixes.contains(&change.id));
    let mut changes = Sample::first(detail.changes, changes);
    for change in &mut changes.shown {
        change.sightings = store.sightings_of(change.id)?;
        let lines = store.edits_of(phrase.id, change.id)?.into_iter().filter_map(point_at_phrase);
        change.edits = Sample::first(detail.lines, lines.collect());
    }
    phrase.changes = changes;
    Ok(())
}
