//! `typomine forget`, `learn` and `merge`: commands that need no source to be readable.

use super::Session;
use super::summary::{fail_with, report_dictionary, report_removed};
use crate::pipeline::{self, IfMissing};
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
        let forgotten = pipeline::forget(&store, &self.sources)?;
        for &(ref name, count) in &forgotten.names {
            if count == 0 {
                session.warn(&format!("error: {name}: it is not a source of this database"));
            } else {
                let sources = counted(count as u64, "source", "sources");
                session.note(&format!("Forgot {name} ({sources})."));
            }
        }
        if forgotten.names.iter().any(|(_, sources)| *sources > 0) {
            report_removed(session, &forgotten.removed);
            report_dictionary(session, &store, None)?;
        }
        fail_with(forgotten.failure)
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
