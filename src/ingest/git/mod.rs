//! Git repositories, read in process. Only objects and refs are read, so none of the programs
//! that a repository configures is run, and the user's configuration changes nothing.

mod alternates;
mod authors;
mod commit;
mod equal_ends;
mod files;
mod history;
mod inbox;
mod labels;
mod line_diff;
mod lines;
mod objects;
mod origins;
mod packs;
mod patches;
mod recent;
mod reftable;
mod renames;
mod replacements;
mod repository;
mod rope;
mod snapshot;
mod tips;
mod walk;

pub use commit::{CommitInput, CommitReader};
pub use history::History;
pub use labels::project_name;
pub use snapshot::Snapshot;
pub use walk::{HistoryWalk, Outcome, Preread, Step, digest};
