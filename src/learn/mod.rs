//! Draws conclusions from facts, in three steps: [`identify_changes`] finds which sightings are
//! one change, [`count_fixes`] which edits are one fix, and [`decide`] which pairs are entries.
//! Nothing here reads or writes. A step may be given only some of the items, provided that all the
//! items which a [lead](crate::model::Lead) links to them are included, and its result for them is
//! then the same as in a full run.

mod certainty;
mod chains;
mod copies;
mod entries;
pub mod extended;
mod fixes;
mod identity;
mod living;
mod log_words;
pub mod phrases;
mod reviews;
mod signals;
mod verdict;
mod vocabulary;

pub use chains::chains;
pub use fixes::{count_fixes, distinct_edits};
pub use identity::{Changes, identify_changes, leads, same_mail};
pub use living::Living;
pub use log_words::{Census, words_of_log};
pub use verdict::decide;
pub use vocabulary::Vocabulary;

#[cfg(test)]
mod tests;
