//! The list of sources, and how far each has been read.

use super::Store;
use crate::model::{Source, SourceKey, StoredItem};
use anyhow::Result;
use rusqlite::{OptionalExtension, Row, params};

pub(super) fn source(row: &Row<'_>) -> rusqlite::Result<Source> {
    let (id, kind, location, scope, progress, fingerprint) = row.try_into()?;
    Ok(Source { id, kind, location, fingerprint, scope, progress })
}

impl Store {
    pub fn sources(&self) -> Result<Vec<Source>> {
        self.sources_in("main")
    }

    /// Lists the sources in a schema, which is `main`, or `shard` during a merge.
    pub(super) fn sources_in(&self, schema: &str) -> Result<Vec<Source>> {
        let sql = format!("SELECT * FROM {schema}._source ORDER BY id");
        let mut select = self.connection.prepare(&sql)?;
        Ok(select.query_map([], source)?.collect::<Result<_, _>>()?)
    }

    /// Finds the source that has this location and no fingerprint, as is true of every repository.
    pub fn source_at(&self, location: &str) -> Result<Option<Source>> {
        self.source_with(&SourceKey::at(location))
    }

    pub fn source_with(&self, key: &SourceKey) -> Result<Option<Source>> {
        let sql = "SELECT * FROM _source WHERE location = ? AND fingerprint = ?";
        let mut select = self.connection.prepare_cached(sql)?;
        Ok(select.query_row([&key.location, &key.fingerprint], source).optional()?)
    }

    pub fn save_source(&self, source: &Source) -> Result<i64> {
        self.begin()?;
        let mut save = self.connection.prepare_cached(
            "INSERT INTO _source VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (id) DO UPDATE
             SET kind = ?2, location = ?3, scope = ?4, progress = ?5, fingerprint = ?6",
        )?;
        let Source { id, kind, location, fingerprint, scope, progress } = source;
        save.execute(params![id, kind, location, scope, progress, fingerprint])?;
        Ok(id.unwrap_or_else(|| self.connection.last_insert_rowid()))
    }

    /// Removes the problems of a source that belong to no item. Reading it again finds them anew.
    pub fn clear_source_problems(&self, source: i64) -> Result<()> {
        let sql = "DELETE FROM _problem WHERE item_id IS NULL AND source_id = ?";
        self.connection.prepare_cached(sql)?.execute([source])?;
        Ok(())
    }

    /// Removes a source with all its facts, and returns the number of its items.
    pub fn remove_source(&self, source: i64) -> Result<u64> {
        self.mark_stale()?;
        let count = "SELECT count(*) FROM _item WHERE source_id = ?";
        let items: u32 = self.connection.query_row(count, [source], |row| row.get(0))?;
        self.connection.execute("DELETE FROM _source WHERE id = ?", [source])?;
        Ok(items.into())
    }

    /// The items of a source, each with its digest.
    pub fn items(&self, source: i64) -> Result<Vec<(i64, StoredItem)>> {
        self.items_in("main", source)
    }

    pub(super) fn items_in(&self, schema: &str, source: i64) -> Result<Vec<(i64, StoredItem)>> {
        let sql = format!("SELECT digest, id, pass FROM {schema}._item WHERE source_id = ?");
        let mut select = self.connection.prepare_cached(&sql)?;
        let items = select.query_map([source], |row| {
            let (digest, id, pass) = row.try_into()?;
            Ok((digest, StoredItem { id, pass }))
        })?;
        Ok(items.collect::<Result<_, _>>()?)
    }

    /// The locations of the items that could not be read in full, and must be tried again.
    pub fn places_to_retry(&self, source: i64) -> Result<Vec<String>> {
        let mut select = self.connection.prepare_cached(
            "SELECT DISTINCT location FROM _problem p JOIN _item i ON i.id = p.item_id
             WHERE p.source_id = ? AND pass = 0 ORDER BY i.id",
        )?;
        Ok(select.query_map([source], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Renames the project of a repository's commits after its folder has moved. Commits that take
    /// their project from a `git-svn-id` trailer keep it.
    pub fn rename_project(&self, source: i64, old: &str, new: &str) -> Result<()> {
        self.mark_stale()?;
        let sql = "UPDATE _sighting SET project = ?3
                   WHERE project = ?2 AND role = 'commit' AND NOT instr(log, 'git-svn-id: ')
                     AND item_id IN (SELECT id FROM _item WHERE source_id = ?1)";
        self.connection.execute(sql, params![source, old, new])?;
        Ok(())
    }
}
