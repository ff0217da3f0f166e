//! The options that every command takes.

use super::{interrupt, message};
use crate::pipeline;
use crate::store::{IfMissing, Store};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Session {
    /// The database
    #[arg(
        long,
        global = true,
        value_name = "FILE",
        env = "TYPOMINE_DB",
        hide_env_values = true,
        default_value = "typomine.db"
    )]
    pub db: PathBuf,
    /// Threads to work with [default: one per core]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Print only results, warnings and errors
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

impl Session {
    pub fn read(&self) -> Result<Store> {
        let store = Store::open_to_read(&self.db, |older| {
            self.note("The database is of an older release, so its dictionary is learned again.");
            pipeline::refresh(older)
        })?;
        if store.is_behind()? {
            self.warn(
                "warning: the dictionary is behind what was read; let the ingest finish, or run `typomine learn`",
            );
        }
        Ok(store)
    }

    /// For the commands that also work without a database.
    pub fn read_if_any(&self) -> Result<Option<Store>> {
        if self.db.symlink_metadata().is_ok() {
            return self.read().map(Some);
        }
        if self.db.as_os_str() != "typomine.db" {
            self.warn(&format!(
                "warning: {} does not exist, so no database is used",
                self.db.display()
            ));
        }
        Ok(None)
    }

    pub fn write(&self, missing: IfMissing) -> Result<Store> {
        interrupt::watch();
        Store::open_to_write(&self.db, missing, || {
            self.warn(&format!(
                "waiting for another typomine to finish writing {}",
                self.db.display()
            ));
        })
    }

    /// What to say when writing fails part-way, as on a full disk.
    pub fn cannot_write(&self) -> String {
        format!(
            "cannot write to the database {} (what it held is kept, and a rerun resumes)",
            self.db.display()
        )
    }

    /// One line on standard error, unless `--quiet`.
    pub fn note(&self, line: &str) {
        if !self.quiet {
            self.warn(line);
        }
    }

    /// One line on standard error.
    pub fn warn(&self, line: &str) {
        message::line(line);
    }
}
