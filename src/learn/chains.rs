//! Lists which other words each verdict depends on, so that an update knows which pairs to judge
//! again. In a chain such as `helpfl` to `helpfull` to `helpful`, one verdict affects the next.

use crate::model::{Class, Facts, Review};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// Pairs the old word of each suspected or accepted pair with its new text, and with each word of
/// that text. `ofthe` to `of the` gives `ofthe` with `of the`, with `of` and with `the`.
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
