//! Finds the phrases that are wrong wherever they stand, such as `bigger then`.
//!
//! The stored edits say which phrases were fixed. The embedded corpus says which of those are still
//! common in the current text of its projects ("living text"): `form the` is often fixed to
//! `from the`, and far more often right.

mod candidates;
mod clauses;
mod judge;

pub use candidates::{MOST_WORDS, candidates};
pub use clauses::each_clause;
pub use judge::{Estimate, judge};

use crate::model::{EditInContext, Entry, LearnedPhrase, Review};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Groups the edits by each phrase and correction that they may have fixed.
pub fn edits_by_phrase(edits: &[EditInContext]) -> BTreeMap<(String, String), Vec<&EditInContext>> {
    let mut by_phrase = BTreeMap::<_, Vec<_>>::new();
    for edit in edits {
        for candidate in candidates(&edit.change) {
            by_phrase.entry((candidate.phrase, candidate.correction)).or_default().push(edit);
        }
    }
    by_phrase
}

/// How many distinct changes made these edits.
pub fn fix_count(edits: &[&EditInContext]) -> usize {
    edits.iter().map(|edit| edit.change_id).collect::<BTreeSet<_>>().len()
}

/// The phrases that are wrong wherever they stand, and those that a review accepted. A phrase
/// depends only on the edits of its own pair, so `edits` may be those of a few pairs.
pub fn learn(
    edits: &[EditInContext],
    reviews: &[Review],
    estimate: Estimate,
) -> Vec<LearnedPhrase> {
    let accepted: BTreeSet<_> = reviews.iter().filter_map(Review::accepted_pair).collect();
    let learned = |((phrase, correction), edits): ((String, String), Vec<&EditInContext>)| {
        let fixes = fix_count(&edits);
        let confidence = judge(&phrase, &correction, fixes as u32, estimate)
            .ok()
            .or_else(|| accepted.contains(&(&phrase, correction.clone())).then_some(1.0))?;
        let dates = || edits.iter().filter_map(|edit| edit.date);
        let entry = Entry {
            misspelling: phrase,
            correction,
            fixes,
            confidence,
            first_seen: dates().min(),
            last_seen: dates().max(),
            ..Entry::default()
        };
        Some(LearnedPhrase { pair_id: edits[0].pair_id, entry })
    };
    edits_by_phrase(edits).into_par_iter().filter_map(learned).collect()
}
