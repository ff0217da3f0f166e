//! typomine's checker: it finds the mistakes of a tree, and corrects those that are safe to correct.
//! It knows no database.

mod entry;
mod finding;
pub mod findings;
mod opened_tree;
pub mod predict;
mod review;
pub mod rewrite;
pub mod tree;
mod tree_check;
mod word_finding;

pub use entry::Entry;
pub use finding::{Finding, FindingKind, Prediction};
pub use opened_tree::{Kind, Tree, Warning};
pub use review::{Review, Reviews};
pub use tree_check::{Judged, TreeCheck};
pub use word_finding::WordFinding;
