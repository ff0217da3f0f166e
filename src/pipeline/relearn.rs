//! Draws the conclusions from the stored facts, and stores them in one transaction.

use crate::model::RULES;
use crate::patch::{FilePatch, unified};
use crate::store::Store;
use crate::{differ, learn};
use anyhow::Result;
use rayon::prelude::*;

/// Brings the conclusions up to date, if anything changed since they were drawn.
pub fn refresh(store: &Store) -> Result<()> {
    match store.state()? {
        (false, RULES) => store.commit(),
        (true, RULES) => conclude(store),
        _ => relearn(store),
    }
}

/// Finds the edits in the stored patches again, then draws the conclusions.
pub fn relearn(store: &Store) -> Result<()> {
    store.clear_edits()?;
    let mut last = 0;
    while let patches @ [.., final_patch] = &store.patches_after(last)?[..] {
        last = final_patch.id;
        let findings: Vec<differ::Findings> = patches
            .par_iter()
            .map(|patch| {
                let hunks = unified::parse_hunks(&patch.hunks);
                differ::examine(FilePatch { path: patch.path.clone(), hunks }, patch.announced)
            })
            .collect();
        for (patch, findings) in patches.iter().zip(findings) {
            store.add_edits(patch.sighting, &patch.path, &findings.edits)?;
        }
    }
    conclude(store)
}

fn conclude(store: &Store) -> Result<()> {
    store.clear_conclusions()?;
    let mut facts = store.facts()?;
    store.add_same_mail(learn::same_mail(std::mem::take(&mut facts.mail)).into_iter())?;
    let conclusions = learn::conclude(
        &facts,
        |read| store.each_log(read),
        &store.reviews()?,
        |pairs| {
            store.tree_use(
                pairs
                    .iter()
                    .filter(|pair| pair.class == crate::model::Class::Misspelling)
                    .map(|pair| &*pair.old),
            )
        },
    )?;
    store.add_same_changes(conclusions.changes.pointers())?;
    store.add_changes(conclusions.changes.with_additions())?;
    store.add_pairs(&conclusions.pairs)?;
    store.add_entries(&conclusions.entries)?;
    store.finish_conclusions(RULES)
}
