//! Stores each source's project name: the one given with `--project`, or else the commonest among a
//! repository's commits. It also stores the URL of a repository.

use super::Store;
use anyhow::Result;
use rusqlite::OptionalExtension;

impl Store {
    /// Stores the name given with `--project`, which outranks any other.
    pub fn give_project(&self, source: i64, name: &str) -> Result<()> {
        if self.given_project(source)?.as_deref() != Some(name) {
            self.begin()?;
            let sql = "INSERT INTO _project (source_id, given) VALUES (?, ?)
                       ON CONFLICT DO UPDATE SET given = excluded.given";
            self.connection.prepare_cached(sql)?.execute((source, name))?;
        }
        Ok(())
    }

    pub fn given_project(&self, source: i64) -> Result<Option<String>> {
        let mut select =
            self.connection.prepare_cached("SELECT given FROM _project WHERE source_id = ?")?;
        Ok(select.query_row([source], |row| row.get(0)).optional()?.flatten())
    }

    /// Stores the commonest project name among a repository's commits. Call it whenever those have
    /// changed.
    pub fn count_project_names(&self, source: i64) -> Result<()> {
        let is_git = "SELECT 1 FROM _source WHERE id = ? AND kind = 'git'";
        if !self.connection.prepare_cached(is_git)?.exists([source])? {
            return Ok(());
        }
        self.set_commonest_project(source, self.history_summary(source)?.commonest_project())
    }

    /// Does what [`Self::count_project_names`] does, for a caller that has counted the names itself.
    pub fn set_commonest_project(&self, source: i64, name: Option<&str>) -> Result<()> {
        self.begin()?;
        let sql = "INSERT INTO _project (source_id, commonest) VALUES (?, ?)
                   ON CONFLICT DO UPDATE SET commonest = excluded.commonest";
        self.connection.prepare_cached(sql)?.execute((source, name))?;
        Ok(())
    }

    /// Stores the URL from which a repository can be cloned.
    pub fn set_repository_url(&self, source: i64, url: &str) -> Result<()> {
        let differs = "SELECT 1 FROM _project WHERE source_id = ? AND url IS NOT ?";
        if self.connection.prepare_cached(differs)?.exists((source, url))? {
            self.begin()?;
            self.connection
                .execute("UPDATE _project SET url = ? WHERE source_id = ?", (url, source))?;
        }
        Ok(())
    }

    /// Copies the project names of the attached shard, once its items are copied. A name that the
    /// shard was given with `--project` wins over ours.
    pub(super) fn merge_projects(&self) -> Result<()> {
        self.connection.execute_batch(
            "INSERT INTO main._project (source_id, given, url)
             SELECT ours, given, url FROM shard._project JOIN temp.source_ids ON theirs = source_id
             WHERE true
             ON CONFLICT DO UPDATE
             SET given = coalesce(excluded.given, given), url = coalesce(excluded.url, url)",
        )?;
        let mut select = self.connection.prepare("SELECT ours FROM temp.source_ids")?;
        let sources: Vec<i64> =
            select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        sources.into_iter().try_for_each(|source| self.count_project_names(source))
    }
}
