//! Draws the conclusions from the stored facts, and stores them in one transaction.

use super::steps;
use super::threads::overlap;
use super::update::update;
use crate::differ;
use crate::learn;
use crate::model::{Facts, RULES};
use crate::patch::{FilePatch, unified};
use crate::store::Store;
use anyhow::Result;
use rayon::prelude::*;

/// Brings the conclusions up to date, if anything changed since they were drawn.
pub fn refresh(store: &Store) -> Result<()> {
    let (is_stale, rules) = store.state()?;
    if !is_stale && rules == RULES {
        return store.commit();
    }
    let is_committed = store.is_committed();
    store.watch_entries()?;
    if rules != RULES {
        relearn(store)
    } else if update(store)? {
        store.finish_conclusions(RULES)
    } else if is_committed {
        conclude_from(store, read_facts_in_parallel(store)?)
    } else {
        conclude(store)
    }
}

/// Finds the edits in the stored patches again, then draws the conclusions.
pub fn relearn(store: &Store) -> Result<()> {
    store.clear_edits()?;
    let mut last = 0;
    while let patches @ [.., final_patch] = &store.patches_after(last)?[..] {
        last = final_patch.id;
        let examined: Vec<differ::Examined> = patches
            .par_iter()
            .map(|patch| {
                let hunks = unified::parse_hunks(&patch.hunks);
                differ::examine(FilePatch { path: patch.path.clone(), hunks }, patch.announced)
            })
            .collect();
        for (patch, examined) in patches.iter().zip(examined) {
            store.add_edits(patch.sighting, &patch.path, &examined.edits)?;
        }
    }
    conclude(store)
}

/// Draws all the conclusions afresh.
pub(super) fn conclude(store: &Store) -> Result<()> {
    conclude_from(store, store.facts(None)?)
}

/// Reads all the facts, with the mail on a second connection. The facts must be committed.
fn read_facts_in_parallel(store: &Store) -> Result<Facts> {
    let reader = store.reader()?;
    let (mail, facts) = overlap(move || reader.all_mail(), || store.all_facts_without_mail())?;
    Ok(facts.with_mail(mail?))
}

fn conclude_from(store: &Store, facts: Facts) -> Result<()> {
    store.clear_conclusions()?;
    // Only this thread can use the store. While it does, others compute what it will store next.
    let (leads, changes) =
        overlap(|| learn::leads(&facts), || steps::identify_changes(store, &facts))?;
    let count_fixes = || {
        let edits = learn::distinct_edits(&changes, &facts.edits);
        learn::count_fixes(&changes, edits, &facts.texts)
    };
    let (mut pairs, census) = overlap(count_fixes, || steps::read_logs(store))?;
    let (usage, ()) = overlap(|| census.finish(), || store.add_leads(&leads))?;
    let log_usage = |word: &str| {
        let found = usage.binary_search_by(|(other, _)| other.as_str().cmp(word));
        Ok(found.map(|at| usage[at].1).unwrap_or_default())
    };
    let decider = steps::Decider::read(store, &changes, &pairs, log_usage)?;
    let (entries, ()) = overlap(|| decider.decide(&mut pairs), || store.replace_log_usage(&usage))?;
    decider.store_verdicts(store, &pairs, entries)?;
    store.finish_conclusions(RULES)
}
