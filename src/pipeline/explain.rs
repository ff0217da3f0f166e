//! Reads as much of a pair's evidence as will be shown.

use crate::model::{ExplainedPair, Sample, WordUse};
use crate::store::Store;
use anyhow::Result;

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

/// The pairs that replace the word or lead to it.
pub fn explain_word(store: &Store, word: &str, detail: Detail) -> Result<Sample<ExplainedPair>> {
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

/// How the stored trees use the word, and how often the stored changes fixed it.
pub fn stored_use(store: &Store, word: &str) -> Result<WordUse> {
    let usage = store.tree_use([word])?.remove(word).unwrap_or_default();
    Ok(WordUse { fixes: store.fixes_of(word)?, ..usage })
}
