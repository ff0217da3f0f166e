//! Draws conclusions from the stored facts: which sightings are one change, which edits are
//! one fix, and which pairs are entries. Only this file talks to the store; the rest is pure.

mod entries;
mod fixes;
mod identity;
mod model;
mod proposals;
mod reverts;
mod signals;
mod verdict;
mod vocabulary;

pub use model::*;

use crate::differ;
use crate::patch::{FilePatch, unified};
use crate::store::Store;
use anyhow::Result;
use identity::Changes;
use rayon::prelude::*;
use vocabulary::Survey;

/// Raise this when the differ, the word lists or the scoring change. The next command that
/// writes to an older database then learns it again.
pub const RULES: u32 = 1;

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
    let mail = store.mail_copies()?;
    let (sightings, links) = store.sightings(&mail)?;
    store.add_same_mail(identity::same_mail(mail).into_iter())?;

    let mut texts = Texts::default();
    let occurrences = store.occurrences(&sightings, &mut texts)?;
    let changes = Changes::identify(&sightings, &links, &occurrences, &texts);
    drop(links);
    store.add_same_changes(changes.pointers())?;
    store.add_change_facts(changes.facts())?;

    let mut pairs = fixes::gather(&changes, &occurrences, &texts);
    let mut survey = Survey::of(&pairs);
    let mut index = 0;
    store.each_log(|log| {
        if changes.is_best(index) {
            survey.read(index, changes.is_announced(index), sightings[index].author, log);
        }
        index += 1;
    })?;

    let reviews = store.reviews()?;
    verdict::decide(&mut pairs, &survey.finish(), &reviews);
    store.add_pairs(&pairs)?;
    store.add_entries(&entries::collect(&pairs))?;
    store.finish_conclusions(RULES)
}

#[cfg(test)]
mod tests;
