//! typomine's checker: it finds the mistakes of a tree, and corrects those that are safe to correct.
//! It knows no database.
//!
//! There are two ways in. [`check`] does one run over some paths, as `typomine check` does, and
//! [`Format`] writes out its result. A [`Project`] stays open, and judges texts that are not saved:
//!
//! ```
//! use typomine_check::{Project, Settings};
//!
//! # let folder = tempfile::tempdir()?;
//! # let root = folder.path();
//! let mut project = Project::open(root, Settings::default())?;
//! let notes = root.join("notes.md");
//! project.set_text(&notes, b"The client will recieve the answer of the server.")?;
//! let checked = project.check(&notes)?.expect("nothing excludes the file");
//! assert_eq!(checked.findings[0].corrections, ["receive"]);
//! # anyhow::Ok(())
//! ```
//!
//! A [`Triage`] lets a person decide about the findings of a run, one at a time.
//!
//! All take [`Settings`]. The default ones use no cache and none of the user's files, and
//! [`Settings::from_environment`] gives those of the command line.
//!
//! The items that this documentation leaves out serve typomine's trainer, and its views of a tree:
//! `export --for`, `audit` and `show`. They may change in any release.

mod accept_list;
mod cache;
mod entry;
mod finding;
mod findings;
mod index;
mod opened_tree;
mod opener;
#[doc(hidden)]
pub mod predict;
mod project;
mod review;
#[doc(hidden)]
pub mod rewrite;
mod run;
mod settings;
#[doc(hidden)]
pub mod tree;
mod tree_check;
mod triage;
mod word_finding;

pub use accept_list::{AcceptList, Addition};
pub use cache::default_folder as default_cache_folder;
pub use entry::Entry;
pub use finding::{Finding, FindingKind};
pub use findings::{CheckedFile, Format, ListedFile, Name, acceptable, message, why_excluded};
pub use opened_tree::{Severity, Warning};
pub use opener::Location;
pub use project::{Placement, Project};
pub use review::Review;
pub use rewrite::{Correction, Edit, Obstacle, automatic_edits, corrected, edits};
pub use run::{Checked, Input, Request, check};
pub use settings::{Learned, Settings};
pub use tree::{Configuration, Overrides};
pub use triage::{Question, Rename, Tally, Triage};
pub use typomine_text::{Context, Exclusion, Rewrite};

#[doc(hidden)]
pub use {
    finding::Prediction,
    opened_tree::Tree,
    opener::open_tree,
    review::Reviews,
    tree_check::{Judged, TreeCheck},
    word_finding::WordFinding,
};
