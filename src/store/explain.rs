//! The evidence behind single pairs, for `show` and `review`.

use super::Store;
use crate::model::{Excerpt, ExplainedChange, ExplainedEdit, ExplainedPair, Sample};
use anyhow::Result;
use rusqlite::Params;

impl Store {
    /// Lists the pairs that replace the word, then those that correct another word to it. In each
    /// group, accepted pairs come first.
    pub fn pairs_of(&self, word: &str) -> Result<Vec<ExplainedPair>> {
        self.explained_pairs(
            "WHERE ?1 IN (lower(old_word), lower(new_word), lower(correction))
             ORDER BY lower(old_word) <> ?1, verdict, class = 'case', fixes DESC, id",
            [word],
        )
    }

    /// Counts the fixes of the word's accepted pairs.
    pub fn fixes_of(&self, word: &str) -> Result<u32> {
        let sql =
            "SELECT coalesce(sum(fixes), 0) FROM _pair WHERE old_word = ? AND verdict = 'accepted'";
        Ok(self.connection.query_row(sql, [word], |row| row.get(0))?)
    }

    /// Lists the doubtful pairs, with the highest confidence first.
    pub fn doubtful_pairs(&self) -> Result<Vec<ExplainedPair>> {
        self.explained_pairs("WHERE verdict = 'doubtful' ORDER BY confidence DESC, id", [])
    }

    fn explained_pairs(&self, choice: &str, values: impl Params) -> Result<Vec<ExplainedPair>> {
        let mut select = self.connection.prepare(&format!(
            "SELECT id, old_word, new_word, class, fixes, confidence, verdict, reason, correction,
                    coalesce(signals, '[]')
             FROM _pair {choice}"
        ))?;
        let pairs = select.query_and_then(values, |row| {
            let (id, old, new, class, fixes, confidence, verdict, reason, correction, signals) =
                row.try_into()?;
            let signals = serde_json::from_str(String::as_str(&signals))?;
            Ok(ExplainedPair {
                id,
                old,
                new,
                class,
                fixes,
                confidence,
                verdict,
                reason,
                correction,
                signals,
                changes: Sample::default(),
            })
        })?;
        pairs.collect()
    }

    /// Lists the changes that made a pair. Those that count as fixes come first, and each group
    /// starts with the newest.
    pub fn changes_of(&self, pair: i64) -> Result<Vec<ExplainedChange>> {
        let mut select = self.connection.prepare_cached(
            "SELECT c.id AS id, project, revision, sha, author, date, log, url, announced, landed, reverted, counted
             FROM (SELECT change_id, max(counted) AS counted FROM _pair_edit WHERE pair_id = ? GROUP BY 1)
             JOIN changes c ON c.id = change_id
             ORDER BY counted DESC, date DESC, sha, revision",
        )?;
        let changes = select.query_map([pair], |row| {
            Ok(ExplainedChange {
                id: row.get("id")?,
                project: row.get("project")?,
                revision: row.get("revision")?,
                sha: row.get("sha")?,
                author: row.get("author")?,
                date: row.get("date")?,
                log: row.get("log")?,
                url: row.get("url")?,
                announced: row.get("announced")?,
                landed: row.get("landed")?,
                reverted: row.get("reverted")?,
                counted: row.get("counted")?,
                sightings: Vec::new(),
                edits: Sample::default(),
            })
        })?;
        Ok(changes.collect::<Result<_, _>>()?)
    }

    pub fn edits_of(&self, pair: i64, change: i64) -> Result<Vec<ExplainedEdit>> {
        let mut select = self.connection.prepare_cached(
            "SELECT path, line, context, old_line, old_column, new_line, new_column
             FROM edits WHERE pair_id = ? AND change_id = ? ORDER BY path, line, old_column",
        )?;
        let edits = select.query_map([pair, change], |row| {
            let (path, line, context, old_text, old_column, new_text, new_column) =
                row.try_into()?;
            let old = Excerpt { text: old_text, column: old_column };
            let new = Excerpt { text: new_text, column: new_column };
            Ok(ExplainedEdit { path, line, context, old, new })
        })?;
        Ok(edits.collect::<Result<_, _>>()?)
    }

    /// The role, source and Message-ID of each sighting.
    pub fn sightings_of(&self, change: i64) -> Result<Vec<(String, String, Option<String>)>> {
        let mut select = self.connection.prepare_cached(
            "SELECT role, location, message_id
             FROM _sighting s JOIN _item i ON i.id = s.item_id JOIN _source ON _source.id = i.source_id
             LEFT JOIN _mail m ON m.id = i.id
             WHERE s.id IN (SELECT ?1 UNION SELECT id FROM _same_change WHERE best_id = ?1)
             GROUP BY 1, 2, 3 ORDER BY min(coalesce(m.date, s.date)), 1, 2, 3",
        )?;
        Ok(select.query_map([change], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }
}
