//! `typomine forget`, `learn` and `merge`: commands that need no source to be readable.

use super::Session;
use super::ingest::report_dictionary;
use crate::pipeline;
use crate::store::IfMissing;
use crate::text::counted;
use anyhow::{Context, Result, ensure};
use std::ffi::OsString;
use std::path::PathBuf;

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
        let mut unknown = 0;
        let forgotten =
            pipeline::forget(&store, &self.sources).with_context(|| session.cannot_write())?;
        for (name, count) in forgotten {
            if count == 0 {
                unknown += 1;
                session.warn(&format!("error: {name}: it is not a source of this database"));
            } else {
                let sources = counted(count as u64, "source", "sources");
                session.note(&format!("Forgot {name} ({sources})."));
            }
        }
        ensure!(unknown == 0, "list the sources with: typomine sql 'SELECT location FROM sources'");
        report_dictionary(session, &store, None)
    }
}

/// Find the edits and the dictionary again from the stored patches, without the sources
#[derive(clap::Args)]
#[command(after_help = "Example:\n  typomine --db llvm.db learn")]
pub struct Learn {}

impl Learn {
    pub fn run(self, session: &Session) -> Result<()> {
        let store = session.write(IfMissing::Refuse)?;
        pipeline::relearn(&store).with_context(|| session.cannot_write())?;
        report_dictionary(session, &store, None)
    }
}

/// Add other databases to this one, counting a fix that several saw once
#[derive(clap::Args)]
#[command(after_help = "Example:\n  typomine --db all.db merge shards/*.db")]
pub struct Merge {
    /// A typomine database; it is only read
    #[arg(value_name = "DB", required = true)]
    databases: Vec<PathBuf>,
}

impl Merge {
    pub fn run(self, session: &Session) -> Result<()> {
        let store = session.write(IfMissing::Create)?;
        let mut failed = 0;
        let on_failure = |error| {
            failed += 1;
            session.warn(&format!("error: {error:#}"));
        };
        let items = pipeline::merge(&store, &self.databases, on_failure)
            .with_context(|| session.cannot_write())?;
        session.note(&format!(
            "Added {}.",
            counted(items, "message or commit", "messages and commits")
        ));
        report_dictionary(session, &store, None)?;
        ensure!(failed == 0, "{} could not be merged", counted(failed, "database", "databases"));
        Ok(())
    }
}
