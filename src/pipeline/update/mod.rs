//! Updates the conclusions incrementally. The cost depends on how much changed, and the result is
//! exactly that of drawing them afresh.

use super::steps;
use crate::learn::{self, Changes};
use crate::model::{LogUse, Pair};
use crate::store::{Backlog, Store};
use anyhow::Result;
use rustc_hash::FxHashSet;
use std::collections::btree_map::{self, BTreeMap};

/// Updates the conclusions. Returns false if so much changed that they must be drawn afresh
/// instead.
pub fn update(store: &Store) -> Result<bool> {
    let Some(backlog) = store.backlog()? else { return Ok(false) };
    let Some(items) = linked_items(store, backlog)? else { return Ok(false) };
    store.retract(&items)?;
    let facts = store.facts(Some(&items))?;
    let changes = steps::identify_changes(store, &facts)?;
    if !store.has_same_millions()? {
        return Ok(false);
    }
    follow_logs(store, &items)?;
    let mut edits = Vec::new();
    for edit in learn::distinct_edits(&changes, &facts.edits) {
        store.touch_pair(facts.texts.get(edit.old), facts.texts.get(edit.new))?;
        edits.push(edit.id);
    }
    decide_touched_pairs(store, edits)?;
    Ok(true)
}

/// Updates the index of leads, and follows them from the items that were added or removed. Returns
/// the new items and all that are linked, or `None` if those are too many.
fn linked_items(store: &Store, backlog: Backlog) -> Result<Option<Vec<u32>>> {
    let mut leads = store.take_leads(&backlog.removed)?;
    let new_leads = learn::leads(&store.facts(Some(&backlog.added))?);
    store.add_leads(&new_leads)?;
    leads.extend(new_leads);
    let mut items = FxHashSet::from_iter(backlog.added);
    let mut followed = FxHashSet::default();
    while !leads.is_empty() {
        let mut reached = Vec::new();
        for lead in leads.into_iter().filter(|lead| followed.insert(lead.code)) {
            reached
                .extend(store.linked_items(lead)?.into_iter().filter(|&item| items.insert(item)));
        }
        if items.len() > backlog.room {
            return Ok(None);
        }
        leads = learn::leads(&store.facts(Some(&reached))?);
    }
    Ok(Some(items.into_iter().collect()))
}

/// Updates the counts of words in logs: subtracts the retracted logs, and adds those of `items`.
fn follow_logs(store: &Store, items: &[u32]) -> Result<()> {
    // The usage of each word before and after.
    let mut words: BTreeMap<String, [LogUse; 2]> = BTreeMap::new();
    let mut apply = |step: fn(&mut LogUse, u32), author: u32, log: &[u8]| {
        for word in learn::words_of_log(log) {
            let [_, usage] = match words.entry(word) {
                btree_map::Entry::Occupied(known) => known.into_mut(),
                btree_map::Entry::Vacant(new) => {
                    let stored = store.log_usage(new.key())?;
                    new.insert([stored; 2])
                }
            };
            step(usage, author);
        }
        Ok(())
    };
    store.each_retracted_log(|author, log| apply(LogUse::remove, author, log))?;
    store.each_counted_log(Some(items), |author, log| apply(LogUse::add, author, log))?;

    let weight = |usage: &LogUse| (usage.rounded().changes, usage.authors());
    let moved = words.iter().filter(|(_, [before, after])| weight(before) != weight(after));
    store.touch_words(moved.map(|(word, _)| word))?;
    if words.values().all(|[_, usage]| usage.is_exact()) {
        words.iter().try_for_each(|(word, [_, usage])| store.save_log_usage(word, usage))
    } else {
        store.replace_log_usage(&steps::read_logs(store)?.finish())
    }
}

/// Counts and decides the touched pairs again. `edits` are the ids of the distinct edits that no
/// stored pair has yet.
fn decide_touched_pairs(store: &Store, mut edits: Vec<i64>) -> Result<()> {
    let touched = store.spread_touches()?;
    edits.extend(store.take_touched_pairs()?);
    let facts = store.facts_of_edits(&edits)?;
    let ids: Vec<i64> = facts.sightings.iter().map(|sighting| sighting.id).collect();
    let changes =
        Changes::restore(&facts.sightings, &store.same_changes(&ids)?, &store.changes(&ids)?);
    let mut pairs = learn::count_fixes(&changes, facts.edits.iter().collect(), &facts.texts);
    let is_touched = |pair: &Pair| touched.contains(&(pair.old.clone(), pair.new.clone()));
    pairs.retain(is_touched);
    let decider = steps::Decider::read(store, &changes, &pairs, |word| store.log_usage(word))?;
    let entries = decider.decide(&mut pairs);
    pairs.retain(is_touched);
    decider.store_verdicts(store, &pairs, entries)
}

#[cfg(test)]
mod tests;
