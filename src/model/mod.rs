//! The nouns of the glossary in `docs/architecture.md`, as plain types. The stages and the store
//! exchange these types, and so need not depend on one another.

mod edit;
mod entry;
mod exclusion;
mod explanation;
mod facts;
mod finding;
mod fixed_line;
mod item;
mod lead;
mod listing;
mod log_use;
mod message;
mod origin;
mod pair;
mod phrase;
mod review;
mod run;
mod sighting;
mod signal;
mod source;
mod sourced_edit;
mod within;
mod word_use;

pub use edit::*;
pub use entry::*;
pub use exclusion::*;
pub use explanation::*;
pub use facts::*;
pub use finding::*;
pub use fixed_line::*;
pub use item::*;
pub use lead::*;
pub use listing::{ListedEntry, Specimen};
pub use log_use::*;
pub use message::*;
pub use origin::*;
pub use pair::*;
pub use phrase::*;
pub use review::*;
pub use run::*;
pub use sighting::*;
pub use signal::*;
pub use source::*;
pub use sourced_edit::*;
pub use within::*;
pub use word_use::*;

/// The version of the rules that draw conclusions from stored patches. Raise it when the differ,
/// embedded data or a signal changes: older databases are then learned again, with no source.
pub const RULES: u32 = 3;
