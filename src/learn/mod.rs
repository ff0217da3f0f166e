//! Draws conclusions from facts: which sightings are one change, which edits are one fix, and
//! which pairs are entries. It reads and writes nothing.

mod certainty;
mod entries;
mod fixes;
mod identity;
mod living;
mod signals;
mod verdict;
mod vocabulary;

pub use identity::same_mail;
pub use living::TreeUse;

use crate::model::{Entry, Facts, Pair, Review};
use anyhow::Result;
use identity::Changes;
use vocabulary::Vocabulary;

pub struct Conclusions<'a> {
    pub changes: Changes<'a>,
    pub pairs: Vec<Pair>,
    pub entries: Vec<Entry>,
}

/// `logs` gives the log of each sighting in turn, since they are too large to hold at once.
pub fn conclude<'a>(
    facts: &'a Facts,
    logs: impl FnOnce(&mut dyn FnMut(&[u8])) -> Result<()>,
    reviews: &[Review],
    trees: impl FnOnce(&[Pair]) -> Result<TreeUse>,
) -> Result<Conclusions<'a>> {
    let changes = identity::identify_changes(facts);
    let mut pairs = fixes::count_fixes(&changes, facts);
    let vocabulary = Vocabulary::read(&pairs, &changes, logs)?;
    let trees = trees(&pairs)?;
    let entries = verdict::decide(&mut pairs, &vocabulary, reviews, &trees);
    Ok(Conclusions { changes, pairs, entries })
}

#[cfg(test)]
mod tests;
