//! The record of each run: its sources, and the entries that it added or removed.

use super::Store;
use super::library::Question;
use crate::model::{RunName, RunSource, SourceStatus};
use anyhow::{Context, Result, bail};
use jiff::Timestamp;
use rusqlite::params;
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use xxhash_rust::xxh3::xxh3_64;

/// Learning deletes entries and phrases, and writes most of them again. These triggers count inserts
/// minus deletes for each, which shows what a run added or removed without copying the dictionary.
const WATCH_ENTRIES: &str = "
    CREATE TEMP TABLE entry_balance (misspelling, correction, balance,
                                     PRIMARY KEY (misspelling, correction)) WITHOUT ROWID;
    CREATE TEMP TRIGGER entry_added AFTER INSERT ON main._entry BEGIN
        INSERT INTO entry_balance VALUES (new.misspelling, new.correction, 1)
        ON CONFLICT DO UPDATE SET balance = balance + 1;
    END;
    CREATE TEMP TRIGGER entry_removed AFTER DELETE ON main._entry BEGIN
        INSERT INTO entry_balance VALUES (old.misspelling, old.correction, -1)
        ON CONFLICT DO UPDATE SET balance = balance - 1;
    END;
    CREATE TEMP TRIGGER phrase_added AFTER INSERT ON main._phrase BEGIN
        INSERT INTO entry_balance VALUES (new.phrase, new.correction, 1)
        ON CONFLICT DO UPDATE SET balance = balance + 1;
    END;
    CREATE TEMP TRIGGER phrase_removed AFTER DELETE ON main._phrase BEGIN
        INSERT INTO entry_balance VALUES (old.phrase, old.correction, -1)
        ON CONFLICT DO UPDATE SET balance = balance - 1;
    END";

/// Stores the balances for the run `?`. A phrase that a review has decided is left out, since the
/// view `phrases` lists or lacks it whatever a run learns.
const RECORD_ENTRIES: &str = "
    INSERT INTO _run_entry
    SELECT ?, misspelling, correction, balance > 0 FROM entry_balance b
    WHERE balance AND NOT (instr(misspelling, ' ') AND EXISTS (
        SELECT 1 FROM _review r
        WHERE r.misspelling = b.misspelling AND lower(r.correction) IN ('', b.correction)))";

const STOP_WATCHING: &str = "
    DROP TRIGGER entry_added; DROP TRIGGER entry_removed;
    DROP TRIGGER phrase_added; DROP TRIGGER phrase_removed;
    DROP TABLE entry_balance";

/// Copies the shard's runs that are new here, or that were unfinished when they were last copied.
/// `:shard` is the shard's name.
const COPY_RUNS: [&str; 6] = [
    "CREATE TEMP TABLE run_ids AS
     SELECT s.id AS theirs, coalesce(m.id, (SELECT max(id) FROM main._run)
            + row_number() OVER (PARTITION BY m.id IS NULL ORDER BY s.id)) AS ours
     FROM shard._run s LEFT JOIN main._run m USING (key) WHERE m.finished IS NULL",
    "INSERT OR REPLACE INTO main._run
     SELECT ours, key, command, started, finished, version, options, error, roster, coalesce(shard, :shard)
     FROM temp.run_ids JOIN shard._run ON id = theirs",
    "INSERT OR REPLACE INTO main._run_source
     SELECT ours, position, location, status, new_items, removed_items, error
     FROM temp.run_ids JOIN shard._run_source ON run_id = theirs",
    "INSERT OR REPLACE INTO main._run_entry
     SELECT ours, misspelling, correction, added
     FROM temp.run_ids JOIN shard._run_entry ON run_id = theirs",
    "INSERT OR IGNORE INTO main._roster SELECT * FROM shard._roster
     WHERE hash IN (SELECT roster FROM temp.run_ids JOIN shard._run ON id = theirs)",
    "DROP TABLE temp.run_ids",
];

/// The record of the run that is under way. Until [`Self::finish`], the run shows as unfinished.
pub struct RunRecord {
    locations: Vec<String>,
    /// The positions in `locations` of the sources that could be read.
    read: Vec<usize>,
}

impl RunRecord {
    /// Starts the record of a run. The caller must commit soon, so that even a killed run has one.
    pub fn start(store: &Store, command: &str, options: &Value) -> Result<Self> {
        store.begin()?;
        store.connection.execute(
            "INSERT INTO _run (key, command, started, version, options) VALUES (random(), ?, ?, ?, ?)",
            params![command, now(), env!("CARGO_PKG_VERSION"), options.to_string()],
        )?;
        store.run.set(Some(store.connection.last_insert_rowid()));
        Ok(Self { locations: Vec::new(), read: Vec::new() })
    }

    /// Records what became of one source. An unchanged source gets no row of its own, and is only
    /// named in the run's list of sources, `_roster`.
    pub fn add(&mut self, store: &Store, source: RunSource) -> Result<()> {
        self.note_progress(store, &source)?;
        if source.error.is_none() {
            self.read.push(self.locations.len());
        }
        self.locations.push(source.location);
        Ok(())
    }

    /// Records what has become so far of the source that will be added next. Call it in the
    /// transaction that stores the source's items, so that a killed run still counts them all.
    pub fn note_progress(&self, store: &Store, source: &RunSource) -> Result<()> {
        if source.status != SourceStatus::Unchanged {
            store.begin()?;
            let sql = "INSERT OR REPLACE INTO _run_source VALUES (?, ?, ?, ?, ?, ?, ?)";
            store.connection.prepare_cached(sql)?.execute(params![
                store.run.get(),
                self.locations.len() as i64,
                source.location,
                source.status.as_ref(),
                source.new_items.cast_signed(),
                source.removed_items.cast_signed(),
                source.error,
            ])?;
        }
        Ok(())
    }

    /// The locations of the sources that could be read, whether or not they had anything new.
    pub fn read_locations(&self) -> impl Iterator<Item = &str> {
        self.read.iter().map(|&position| self.locations[position].as_str())
    }

    /// Completes the record of the run. `error` says why the command exits with a failure, if it
    /// does.
    pub fn finish(self, store: &Store, error: Option<&str>) -> Result<()> {
        let database = &store.connection;
        let locations = self.locations;
        store.begin()?;
        let roster = xxh3_64(locations.join("\0").as_bytes()).cast_signed();
        if !database.prepare("SELECT 1 FROM _roster WHERE hash = ?")?.exists([roster])? {
            let mut add = database.prepare("INSERT INTO _roster VALUES (?, ?, ?)")?;
            for (position, location) in (0i64..).zip(&locations) {
                add.execute((roster, position, location))?;
            }
        }
        let sql = "UPDATE _run SET finished = ?, error = ?, roster = ? WHERE id = ?";
        database.execute(sql, params![now(), error, roster, store.run.get()])?;
        store.commit()
    }
}

fn now() -> i64 {
    Timestamp::now().as_second()
}

impl Store {
    /// Rolls back what is not yet committed, and records that the run ended with this error.
    pub fn fail_run(&self, error: &str) -> Result<()> {
        self.roll_back()?;
        self.begin()?;
        let sql = "UPDATE _run SET finished = ?, error = ? WHERE id = ?";
        self.connection.execute(sql, params![now(), error, self.run.get()])?;
        self.commit()
    }

    /// If a run is under way, this starts to note which entries come and go. Call it before
    /// conclusions are drawn.
    pub fn watch_entries(&self) -> Result<()> {
        if self.run.get().is_some() {
            self.connection.execute_batch(WATCH_ENTRIES)?;
        }
        Ok(())
    }

    /// Stores what [`Self::watch_entries`] noted, in the transaction of the conclusions.
    pub(super) fn record_entries(&self) -> Result<()> {
        let Some(run) = self.run.get() else { return Ok(()) };
        self.connection.execute(RECORD_ENTRIES, [run])?;
        Ok(self.connection.execute_batch(STOP_WATCHING)?)
    }

    /// Copies the runs of the attached shard, and renumbers the merge's own run to follow them, so
    /// that the highest id is always the latest run. Returns the new id of the merge's run.
    pub(super) fn merge_runs(&self, shard: &str) -> Result<Option<i64>> {
        let Some(own) = self.run.get() else { return Ok(None) };
        for sql in COPY_RUNS {
            let mut statement = self.connection.prepare(sql)?;
            let name = Some(shard).filter(|_| statement.parameter_count() > 0);
            statement.execute(rusqlite::params_from_iter(name))?;
        }
        let last = self.last_run()?.unwrap_or(own);
        if last == own {
            return Ok(Some(own));
        }
        let moved = last + 1;
        self.connection.execute_batch(&format!(
            "UPDATE main._run SET id = {moved} WHERE id = {own};
             UPDATE main._run_source SET run_id = {moved} WHERE run_id = {own}"
        ))?;
        Ok(Some(moved))
    }

    /// The locations that the question `failing-sources` lists.
    pub fn failing_locations(&self) -> Result<Vec<String>> {
        self.column(Question::named("failing-sources")?.sql)
    }

    fn last_run(&self) -> Result<Option<i64>> {
        Ok(self.connection.query_row("SELECT max(id) FROM main._run", [], |row| row.get(0))?)
    }

    /// The misspelling and correction of each entry that the run added.
    pub fn entries_added_by(&self, run: RunName) -> Result<BTreeSet<(String, String)>> {
        let id = match run {
            RunName::Last => self.last_run()?.context("the database has no record of a run")?,
            RunName::Id(id) => id,
        };
        if !self.connection.prepare("SELECT 1 FROM _run WHERE id = ?")?.exists([id])? {
            bail!("there is no run {id}; list the runs with: typomine sql 'SELECT * FROM runs'");
        }
        let sql = "SELECT misspelling, correction FROM _run_entry WHERE run_id = ? AND added";
        let mut select = self.connection.prepare(sql)?;
        Ok(select.query_map([id], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    /// The row of the `runs` view for the run that was recorded through this store.
    pub fn own_run(&self) -> Result<Map<String, Value>> {
        let id = self.run.get().unwrap_or_default();
        let mut rows = self.records(&format!("SELECT * FROM runs WHERE id = {id}"))?;
        rows.pop().context("internal error: this run is missing from the `runs` view")
    }
}
