//! Stores which commit wrote each fixed word.

use super::Store;
use crate::model::{Excerpt, FixedWord, Origin};
use anyhow::Result;
use jiff::Timestamp;
use rusqlite::params;

impl Store {
    /// Records that every later ingest of the repository must trace the origins of its new fixes.
    pub fn ask_for_origins(&self, source: i64) -> Result<()> {
        if !self.wants_origins(source)? {
            self.begin()?;
            self.connection.execute("INSERT INTO _traced VALUES (?)", [source])?;
        }
        Ok(())
    }

    pub fn wants_origins(&self, source: i64) -> Result<bool> {
        let sql = "SELECT 1 FROM _traced WHERE source_id = ?";
        Ok(self.connection.prepare_cached(sql)?.exists([source])?)
    }

    /// Lists the words that the source's commits replaced, and whose origin has not been traced
    /// under the current grafts, of which `replacements` is the hash. Every suspected misspelling
    /// is listed, since other sources may yet bring it into the dictionary.
    pub fn untraced_words(&self, source: i64, replacements: i64) -> Result<Vec<FixedWord>> {
        let mut select = self.connection.prepare_cached(
            "SELECT s.sha, e.path, e.old_line_number, e.old_word, e.old_line, e.old_column
             FROM _item i
             CROSS JOIN _sighting s ON s.item_id = i.id
             CROSS JOIN _edit e ON e.sighting_id = s.id
             WHERE i.source_id = ?1 AND s.role = 'commit' AND e.old_line_number IS NOT NULL
               AND (e.class = 'misspelling'
                    OR e.old_word IN (SELECT misspelling FROM _review WHERE accepted))
               AND NOT EXISTS (
                   SELECT 1 FROM _origin
                   WHERE (fix, path, old_line_number, old_column, old_word, source_id)
                       = (s.sha, e.path, e.old_line_number, e.old_column, e.old_word, ?1)
                     AND replacements = ?2)
             ORDER BY e.id",
        )?;
        let words = select.query_map([source, replacements], |row| {
            let (fix, path, old_line_number, word, text, column) = row.try_into()?;
            Ok(FixedWord { fix, path, old_line_number, word, old_line: Excerpt { text, column } })
        })?;
        Ok(words.collect::<Result<_, _>>()?)
    }

    /// Stores the origin of a fixed word, replacing any earlier one.
    pub fn add_origin(
        &self,
        source: i64,
        replacements: i64,
        word: &FixedWord,
        origin: &Origin,
    ) -> Result<()> {
        self.begin()?;
        let sql = "REPLACE INTO _origin VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        self.connection.prepare_cached(sql)?.execute(params![
            word.fix,
            word.path,
            word.old_line_number,
            word.old_line.column,
            word.word,
            source,
            origin.sha,
            origin.author,
            origin.date.map(Timestamp::as_second),
            replacements,
        ])?;
        Ok(())
    }

    /// Removes the origins that were traced with grafts or replaced objects that have since
    /// changed. `replacements` is the hash of the current ones. Origins that were traced without
    /// any are kept.
    pub fn remove_origins_of_old_grafts(&self, source: i64, replacements: i64) -> Result<()> {
        let stale = "_origin WHERE source_id = ? AND replacements NOT IN (0, ?)";
        if self
            .connection
            .prepare(&format!("SELECT 1 FROM {stale}"))?
            .exists([source, replacements])?
        {
            self.begin()?;
            self.connection.execute(&format!("DELETE FROM {stale}"), [source, replacements])?;
        }
        Ok(())
    }

    /// Returns how many typos have a known origin, and how many typos there are.
    pub fn origin_counts(&self) -> Result<(u64, u64)> {
        let sql = "SELECT count(sha), count(*) FROM origins";
        let (traced, all): (u32, u32) = self.connection.query_row(sql, [], |row| row.try_into())?;
        Ok((traced.into(), all.into()))
    }

    /// Copies the origins of the attached shard, as one step of a merge.
    pub(super) fn merge_origins(&self) -> Result<()> {
        Ok(self.connection.execute_batch(
            "INSERT OR IGNORE INTO main._origin
             SELECT fix, path, old_line_number, old_column, old_word, ours, sha, author, date,
                    replacements
             FROM shard._origin JOIN temp.source_ids ON theirs = source_id;
             INSERT OR IGNORE INTO main._traced
             SELECT ours FROM shard._traced JOIN temp.source_ids ON theirs = source_id",
        )?)
    }
}
