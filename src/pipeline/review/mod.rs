//! Stores and takes back a person's decisions, and brings the dictionary up to date with them.

mod file;
mod queue;

pub use file::parse;
pub use queue::Queue;

use super::relearn::refresh;
use crate::model::Review;
use crate::store::Store;
use anyhow::Result;
use std::io::Write;

/// Adds the decisions. With `replace`, all that were stored before are taken back first.
pub fn save(store: &Store, reviews: &[Review], replace: bool) -> Result<()> {
    if replace {
        store.replace_reviews(Vec::new())?;
    }
    reviews.iter().try_for_each(|review| store.save_review(review))?;
    refresh(store)
}

/// Takes back the decision on a pair or, if `review` has no correction, all decisions on its word.
/// Returns whether there was any.
pub fn take_back(store: &Store, review: &Review) -> Result<bool> {
    let removed = store.remove_reviews(&review.misspelling, review.correction.as_deref())?;
    if removed > 0 {
        refresh(store)?;
    }
    Ok(removed > 0)
}

/// Writes all stored decisions in the form that [`parse`] reads.
pub fn export(store: &Store, out: &mut dyn Write) -> Result<()> {
    file::write(&store.reviews()?, out)
}
