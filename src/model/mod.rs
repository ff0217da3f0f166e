//! The nouns of the glossary in `docs/architecture.md`, as plain types. The stages and the store
//! exchange these types, and so need not depend on one another.

mod counted_tree;
mod edit;
mod explanation;
mod facts;
mod fixed_line;
mod forecast;
mod history_summary;
mod item;
mod lead;
mod listing;
mod log_use;
mod message;
mod origin;
mod pair;
mod phrase;
mod run;
mod sighting;
mod signal;
mod source;
mod sourced_edit;
mod within;

pub use counted_tree::*;
pub use edit::*;
pub use explanation::*;
pub use facts::*;
pub use fixed_line::*;
pub use forecast::*;
pub use history_summary::HistorySummary;
pub use item::*;
pub use lead::*;
pub use listing::{ListedEntry, Specimen};
pub use log_use::*;
pub use message::*;
pub use origin::*;
pub use pair::*;
pub use phrase::*;
pub use run::*;
pub use sighting::*;
pub use signal::*;
pub use source::*;
pub use sourced_edit::*;
pub use within::*;

// These nouns live in the crates below this one, which need them too.
pub use typomine_check::{Entry, Prediction, Review, WordFinding};
pub use typomine_text::{Context, Exclusion, Reach, Slip, WordCount, WordUse};

/// The version of the rules that draw conclusions from stored patches. Raise it when the differ,
/// embedded data or a signal changes: older databases are then learned again, with no source.
pub const RULES: u32 = 4;
