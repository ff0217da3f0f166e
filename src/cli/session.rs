//! The options that every command takes.

use super::{interrupt, message};
use crate::pipeline::{self, Database, IfMissing, Obstacle};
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
    /// The number of workers; with 1, a run keeps to one core [default: one per core]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Print only results, warnings and errors
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

impl Session {
    pub fn read(&self) -> Result<Database> {
        let upgrading = || {
            self.note("An older release wrote the database, so its dictionary is being rebuilt.")
        };
        let (store, is_behind) =
            pipeline::open_to_read(&self.db, |obstacle| self.say_waiting(obstacle), upgrading)?;
        if is_behind {
            self.warn(
                "warning: the dictionary is out of date, because an ingest is still running or was stopped; \
                 let it finish, or run `typomine learn`",
            );
        }
        Ok(store)
    }

    /// Opens the database if it exists, for the commands that also work without one.
    pub fn read_if_any(&self) -> Result<Option<Database>> {
        if self.db.symlink_metadata().is_ok() {
            return self.read().map(Some);
        }
        self.warn_of_missing_database();
        Ok(None)
    }

    /// Does what [`Self::read_if_any`] does without ever writing to the database. An empty one is
    /// passed over, unless the user named it.
    pub fn read_unchanged(&self) -> Result<Option<Database>> {
        if self.db.symlink_metadata().is_err() {
            self.warn_of_missing_database();
            return Ok(None);
        }
        let store = pipeline::open_unchanged(&self.db)?;
        anyhow::ensure!(
            store.is_some() || !self.is_database_named(),
            "cannot read the database {}: it is empty; run `typomine ingest SOURCE` first",
            self.db.display()
        );
        Ok(store)
    }

    fn is_database_named(&self) -> bool {
        self.db.as_os_str() != "typomine.db"
    }

    fn warn_of_missing_database(&self) {
        if self.is_database_named() {
            let name = self.db.display();
            self.warn(&format!("warning: {name} does not exist, so no database is used"));
        }
    }

    pub fn write(&self, missing: IfMissing) -> Result<Database> {
        interrupt::watch();
        pipeline::open_to_write(&self.db, missing, |obstacle| self.say_waiting(obstacle))
    }

    fn say_waiting(&self, obstacle: Obstacle) {
        let other = match obstacle {
            Obstacle::Writer => "another typomine to finish writing",
            Obstacle::Query => "another program to finish its query of",
        };
        self.warn(&format!("waiting for {other} {}", self.db.display()));
    }

    /// Moves SQLite's write-ahead log into the database file, or warns that it cannot.
    pub fn finish_writing(&self, store: &Database) {
        if !pipeline::fold_log(store) {
            let name = self.db.display();
            self.warn(&format!(
                "warning: another program is reading {name}, so this run's work is still in \
                 {name}-wal, and a copy of {name} alone would lack it. Once that program is done, \
                 any typomine command moves the work into {name}."
            ));
        }
    }

    /// The message for when writing fails part-way, as on a full disk.
    pub fn cannot_write(&self) -> String {
        pipeline::cannot_write(&self.db)
    }

    /// Prints a line on standard error, unless `--quiet` was given.
    pub fn note(&self, line: &str) {
        if !self.quiet {
            self.warn(line);
        }
    }

    /// Prints a line on standard error, even with `--quiet`.
    pub fn warn(&self, line: &str) {
        message::line(line);
    }
}
