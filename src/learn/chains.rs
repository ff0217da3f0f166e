//! Lists the words that each verdict may look at, so that an update knows which to decide again.

use crate::model::{Class, Facts, Review};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// The old word of each suspected or accepted pair, with each word that it leads to. `ofthe` to
/// `of the` gives `ofthe` with `of the`, `of` and `the`.
pub fn chains(facts: &Facts, reviews: &[Review]) -> BTreeSet<(String, String)> {
    let suspected = facts.edits.iter().filter(|edit| edit.class == Class::Misspelling);
    let suspected: FxHashSet<_> = suspected.map(|edit| (edit.old, edit.new)).collect();
    let text = |text| facts.texts.get(text);
    let pairs = suspected.into_iter().map(|(old, new)| (text(old), text(new).to_owned()));
    let mut chains = BTreeSet::new();
    for (old, new) in pairs.chain(reviews.iter().filter_map(Review::accepted_pair)) {
        chains.extend(new.split(' ').chain([&*new]).map(|word| (old.to_owned(), word.to_owned())));
    }
    chains
}
