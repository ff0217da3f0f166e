//! Reads what a database implies beyond its entries, for `export --extended` and `show`.

use crate::export::Misspelling;
use crate::learn::extended::{self, Evidence, Fixed};
use crate::model::{Entry, Implied, Writings};
use crate::store::Store;
use anyhow::Result;
use typomine_text::lexicon::corpus;

/// Gives the database's `learned` misspellings their forecasts, and adds the predicted ones. The
/// result is sorted.
pub fn extended(store: &Store, mut learned: Vec<Misspelling>) -> Result<Vec<Misspelling>> {
    let entries = store.entries()?;
    let trees = store.use_in_trees(&store.projects_with_trees()?, None)?;
    let writings = Writings { logs: store.all_log_usage()?, trees };
    let evidence =
        Evidence { fixed: &Fixed::of(&entries), writings: &writings, corpus: &corpus::usage };
    let mut extension = extended::extend(&evidence, &store.reviews()?);
    for misspelling in &mut learned {
        misspelling.forecast = extension.of_entries.remove(&misspelling.word);
    }
    learned.extend(without_names(store, extension.implied)?);
    learned.sort_by(|a, b| a.word.cmp(&b.word));
    Ok(learned)
}

/// What the database's `entries` predict of one word, if anything.
pub fn prediction(store: &Store, entries: &[Entry], word: &str) -> Result<Option<Misspelling>> {
    // Indexing a large dictionary takes a moment, which most words do not need.
    if !extended::may_be_predicted(word) || entries.iter().any(|entry| entry.misspelling == word) {
        return Ok(None);
    }
    let fixed = Fixed::of(entries);
    let corrections = fixed.corrections(word).into_iter().map(|(right, _)| right);
    let logged = corrections.chain([word.to_owned()]).map(|word| {
        let usage = store.log_usage(&word)?;
        Ok((word, usage))
    });
    let writings =
        Writings { logs: logged.collect::<Result<_>>()?, trees: store.tree_use([word])? };
    let evidence = Evidence { fixed: &fixed, writings: &writings, corpus: &corpus::usage };
    match extended::predict(word, &evidence, &store.reviews()?) {
        Some(implied) => Ok(without_names(store, vec![implied])?.pop()),
        None => Ok(None),
    }
}

/// Drops the predictions that are part of an author's name. Logs are full of names, and many are
/// one letter from a word.
fn without_names(store: &Store, implied: Vec<Implied>) -> Result<Vec<Misspelling>> {
    let names = store.words_of_authors()?;
    let kept = implied.into_iter().filter(|implied| !names.contains(&implied.entry.misspelling));
    Ok(kept.map(Misspelling::implied).collect())
}
