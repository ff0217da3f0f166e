//! Makes typomine's fitted and published files again, from the repositories of the corpus.
//!
//! [`rebuild`] orders the steps and keeps their results, and [`fit`] is the work of those steps
//! that count and fit. `docs/fitting.md` has the command and the method.

mod boosting;
mod counts;
mod extended;
mod files;
pub mod fit;
mod fitted;
pub mod manifest;
mod noticing;
mod origin;
mod part;
mod phrases;
mod progress;
mod random;
pub mod rebuild;
pub mod repositories;
pub mod scores;
mod words;

pub use part::Part;
