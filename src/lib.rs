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
mod findings;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod ingest;
mod learn;
mod lexicon;
mod limits;
mod model;
mod patch;
mod period;
mod pipeline;
mod predict;
mod prose;
mod replace;
mod report;
mod store;
#[cfg(test)]
mod testing;
mod text;
mod train;
mod tree;

pub use cli::run;
