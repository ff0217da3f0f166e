//! Reads the evidence for a phrase, and presents it as an [`ExplainedPair`], like a word's.

use crate::learn::phrases;
use crate::model::{
    EditInContext, Entry, ExplainedEdit, ExplainedPair, Sample, Verdict, WordChange,
};
use crate::store::Store;
use anyhow::Result;
use std::collections::BTreeSet;
use typomine_check::predict::phrases::living_count;

/// Explains each correction that a fix or a review gave the phrase. `most` limits the changes
/// listed for each correction, and the lines listed for each change.
pub fn explain_phrase(store: &Store, phrase: &str, most: [usize; 2]) -> Result<Vec<ExplainedPair>> {
    let edits = store.edits_near_phrase(phrase)?;
    let entries = store.phrases()?;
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
        let reason = match (entry, phrases::judge(phrase, &correction, fixes as u32, living_count))
        {
            (Some(entry), _) if entry.confidence == 1.0 => "a review accepted it",
            (Some(_), _) => {
                "it was fixed, and living text seldom has it and prefers the correction, so it is wrong wherever it stands"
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
        add_phrase_evidence(store, &mut pair, &edits, most)?;
        pairs.push(pair);
    }
    pairs.sort_by(|a, b| a.verdict.cmp(&b.verdict).then(b.fixes.cmp(&a.fixes)));
    Ok(pairs)
}

/// Adds the changes and lines that fixed this phrase, out of all those of its pair of words.
fn add_phrase_evidence(
    store: &Store,
    phrase: &mut ExplainedPair,
    edits: &[&EditInContext],
    [most_changes, most_lines]: [usize; 2],
) -> Result<()> {
    let Some(WordChange { old_word, new_word, .. }) = edits.first().map(|edit| &edit.change) else {
        return Ok(());
    };
    let point_at_phrase = |mut edit: ExplainedEdit| {
        let old_word = old_word.clone();
        let new_word = new_word.clone();
        let old_line = edit.old.clone();
        let new_line = edit.new.clone();
        let found = phrases::candidates(&WordChange { old_word, new_word, old_line, new_line });
        [edit.old.column, edit.new.column] =
            found.iter().find(|candidate| candidate.phrase == phrase.old)?.columns;
        Some(edit)
    };
    let fixes: BTreeSet<i64> = edits.iter().map(|edit| edit.change_id).collect();
    let mut changes = store.changes_of(phrase.id)?;
    changes.retain(|change| fixes.contains(&change.id));
    let mut changes = Sample::first(most_changes, changes);
    for change in &mut changes.shown {
        change.sightings = store.sightings_of(change.id)?;
        let lines = store.edits_of(phrase.id, change.id)?.into_iter().filter_map(point_at_phrase);
        change.edits = Sample::first(most_lines, lines.collect());
    }
    phrase.changes = changes;
    Ok(())
}
