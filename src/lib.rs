//! Learns how programmers misspell from the typo fixes in git history and commit mail.
//!
//! The library is the command line: [`run`] takes the arguments that the `typomine` binary
//! takes. Read the results from an export, or from the database's public SQL views.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("sample.db");
//! # let database = path.to_str().unwrap();
//! let status = typomine::run(["typomine", "--db", database, "ingest", "data/sample"]);
//! assert_eq!(status, std::process::ExitCode::SUCCESS);
//! # Ok::<(), std::io::Error>(())
//! ```

mod audit;
mod cli;
mod differ;
mod export;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod ingest;
mod learn;
mod limits;
mod lsp;
mod model;
mod patch;
mod period;
mod pipeline;
mod private;
mod report;
mod store;
#[cfg(test)]
mod testing;

pub use cli::run;

/// What `crates/train` needs of the miner. It may change in any release.
#[doc(hidden)]
pub mod training {
    pub use crate::learn::extended::{Candidate, Evidence, Fixed};
    pub use crate::learn::phrases::{MOST_WORDS, each_clause, edits_by_phrase};
    pub use crate::model::{EditInContext, Entry, Excerpt, WordChange};
    pub use crate::pipeline::corpus::{
        Corpus, Coverage, OldCommit, PastFix, Project, adopt, writings,
    };
}
