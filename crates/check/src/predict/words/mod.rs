//! Finds the misspelled words of a tree, place by place.
//!
//! `suspects` picks the unknown words that are near a known one. The tree is searched for those,
//! `evidence` turns each place into features, `model` gives it a probability, and `policy` makes
//! findings of the likely ones.

mod evidence;
mod far_memo;
mod features;
mod formation;
mod judge;
mod model;
mod near_words;
mod policy;
mod scope;
mod size;
mod surroundings;
mod suspects;

pub use evidence::{Case, PlaceFeatures};
pub use features::{Feature, Row};
pub use judge::{JudgedWord, WordJudge};
pub use policy::{CLEAR_FROM, Policy};
pub use scope::{Scope, WholeTree};
pub use suspects::{Asked, Suspect, why_not_suspected};

#[cfg(test)]
mod tests;
