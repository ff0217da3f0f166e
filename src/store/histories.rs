//! What the embedded data is derived from: each repository's past trees, and its fixes.

use super::Store;
use anyhow::Result;
use serde::Deserialize;

/// One fix of an accepted pair.
#[derive(Deserialize)]
pub struct PastFix {
    pub source: i64,
    pub wrong: String,
    /// In lower case.
    pub right: String,
    pub date: Option<i64>,
}

impl Store {
    /// Sorted by word.
    pub fn past_fixes(&self) -> Result<Vec<PastFix>> {
        self.records(
            "SELECT i.source_id AS source, old_word AS wrong, lower(correction) AS \"right\", s.date
             FROM fixes f JOIN _sighting s ON s.id = f.change_id JOIN _item i ON i.id = s.item_id
             WHERE verdict = 'accepted' ORDER BY 2, 3, 4, 1",
        )
    }

    /// The sha and date of the commit that this share of a repository's commits are older than.
    pub fn commit_at_share(&self, source: i64, share: f64) -> Result<(String, i64)> {
        let sql = "SELECT sha, date FROM _item i JOIN _sighting s ON s.item_id = i.id
                   WHERE source_id = ?1 AND date IS NOT NULL ORDER BY date, sha LIMIT 1
                   OFFSET (SELECT CAST(count(*) * ?2 AS INTEGER) FROM _item WHERE source_id = ?1)";
        Ok(self.connection.query_row(sql, (source, share), |row| row.try_into())?)
    }
}
