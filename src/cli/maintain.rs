//! `typomine forget`, `retire`, `learn` and `merge`: commands that need no source to be readable.

use super::Session;
use super::summary::{fail_with, report_dictionary, report_removed};
use crate::pipeline::{self, Farewell, Forgotten, IfMissing};
use anyhow::Result;
use std::ffi::OsString;
use std::path::PathBuf;
use typomine_text::counted;

/// Remove sources, and whatever was seen only there
#[derive(clap::Args)]
#[command(after_help = "Example:\n  typomine forget path/to/repository archives/")]
pub struct Forget {
    /// A source, or a folder or URL with sources under it; it need not exist any more
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<OsString>,
}

impl Forget {
    pub fn run(self, session: &Session) -> Result<()> {
        let store = session.write(IfMissing::Refuse)?;
        let forgotten = pipeline::forget(&store, &self.sources, Farewell::Forget)?;
        report_names(session, &forgotten, "Forgot");
        if forgotten.names.iter().any(|(_, sources)| *sources > 0) {
            report_removed(session, &forgotten.removed);
            report_dictionary(session, &store, None)?;
        }
        fail_with(forgotten.failure)
    }
}

/// Stop reporting sources that are gone for good, and keep all that was read from them
///
/// A retired source leaves the query failing-sources, and no longer fails an ingest. It is an
/// ordinary source again once an ingest can read it.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  typomine retire https://lists.example.org/pipermail/tools/")]
pub struct Retire {
    /// A source, or a folder or URL with sources under it
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<OsString>,
}

impl Retire {
    pub fn run(self, session: &Session) -> Result<()> {
        let store = session.write(IfMissing::Refuse)?;
        let retired = pipeline::forget(&store, &self.sources, Farewell::Retire)?;
        report_names(session, &retired, "Retired");
        session.finish_writing(&store);
        fail_with(retired.failure)
    }
}

/// Says what was done to each name, or that it matched no source.
fn report_names(session: &Session, forgotten: &Forgotten, verb: &str) {
    for &(ref name, count) in &forgotten.names {
        if count == 0 {
            session.warn(&format!("error: {name}: it is not a source of this database"));
        } else {
            let sources = counted(count as u64, "source", "sources");
            session.note(&format!("{verb} {name} ({sources})."));
        }
    }
}

/// Rebuild the edits and the dictionary from the stored patches, without reading the sources
#[derive(clap::Args)]
#[command(after_help = "Example:\n  typomine --db llvm.db learn")]
pub struct Learn {}

impl Learn {
    pub fn run(self, session: &Session) -> Result<()> {
        let store = session.write(IfMissing::Refuse)?;
        pipeline::learn_again(&store)?;
        report_dictionary(session, &store, None)
    }
}

/// Add other databases to this one; a fix that is in several of them counts once
#[derive(clap::Args)]
#[command(after_help = "Example:\n  typomine --db all.db merge shards/*.db")]
pub struct Merge {
    /// A typomine database to add, which is left unchanged
    #[arg(value_name = "DB", required = true)]
    databases: Vec<PathBuf>,
}

impl Merge {
    pub fn run(self, session: &Session) -> Result<()> {
        let mut store = session.write(IfMissing::Create)?;
        let on_failure = |error: &anyhow::Error| session.warn(&format!("error: {error:#}"));
        let merged = pipeline::merge(&mut store, &self.databases, on_failure)?;
        let items = counted(merged.new_items, "message or commit", "messages and commits");
        session.note(&format!("Added {items}."));
        report_dictionary(session, &store, None)?;
        fail_with(merged.failure)
    }
}
