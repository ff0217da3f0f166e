//! The steps of learning, each with what it reads and stores. `relearn.rs` runs them over all the
//! facts, and `update/` over only those that a change affects.

use crate::learn::{self, Census, Changes, Living, Vocabulary};
use crate::model::{Class, Entry, Facts, LogUse, Pair, Review};
use crate::store::Store;
use anyhow::Result;
use std::collections::BTreeSet;
use typomine_check::predict;

pub fn identify_changes<'a>(store: &Store, facts: &'a Facts) -> Result<Changes<'a>> {
    store.add_same_mail(learn::same_mail(&facts.mail).into_iter())?;
    let changes = learn::identify_changes(facts);
    store.add_same_changes(changes.pointers())?;
    store.add_changes(changes.with_additions())?;
    store.add_chains(&learn::chains(facts, &store.reviews()?))?;
    Ok(changes)
}

/// Hands all the logs that announce no fix to a census, which may still be counting when this
/// returns. Call it after [`identify_changes`].
pub fn read_logs(store: &Store) -> Result<Census> {
    let mut census = Census::new(rayon::current_num_threads() - 1);
    store.each_counted_log(None, |author, log| {
        census.read(author, log);
        Ok(())
    })?;
    Ok(census)
}

/// Decides some pairs and stores the result. It holds all else that their verdicts depend on.
pub struct Decider {
    reviews: Vec<Review>,
    vocabulary: Vocabulary,
    living: Living,
}

impl Decider {
    /// `log_usage` says how the logs use a word.
    pub fn read(
        store: &Store,
        changes: &Changes<'_>,
        pairs: &[Pair],
        log_usage: impl Fn(&str) -> Result<LogUse>,
    ) -> Result<Self> {
        let reviews = store.reviews()?;
        let log = |change: usize| store.log(changes.sightings[change].id);
        let vocabulary = Vocabulary::read(pairs, &reviews, log_usage, log)?;
        let suspected = pairs.iter().filter(|pair| pair.class == Class::Misspelling);
        let living = Living {
            trees: store.tree_use(suspected.map(|pair| pair.old.as_str()))?,
            millions_of_changes: store.millions_of_changes()?,
        };
        Ok(Self { reviews, vocabulary, living })
    }

    /// Gives each pair its verdict, and returns the entries. It also adds every pair that a review
    /// accepts.
    pub fn decide(&self, pairs: &mut Vec<Pair>) -> Vec<Entry> {
        learn::decide(pairs, &self.vocabulary, &self.reviews, &self.living)
    }

    /// Stores decided pairs, with their phrases and with those of `entries` that belong to them.
    pub fn store_verdicts(
        &self,
        store: &Store,
        pairs: &[Pair],
        mut entries: Vec<Entry>,
    ) -> Result<()> {
        let decided: BTreeSet<&str> = pairs.iter().map(|pair| pair.old.as_str()).collect();
        entries.retain(|entry| decided.contains(entry.misspelling.as_str()));
        let last_pair = store.last_pair_id()?;
        store.add_pairs(pairs)?;
        let edits = store.edits_in_context(last_pair)?;
        store.add_phrases(&learn::phrases::learn(
            &edits,
            &self.reviews,
            predict::phrases::living_count,
        ))?;
        store.add_entries(&entries)
    }
}
