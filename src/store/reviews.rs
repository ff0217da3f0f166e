//! People's decisions about pairs.

use super::Store;
use crate::learn::Review;
use anyhow::Result;
use jiff::Timestamp;
use rusqlite::params;

impl Store {
    pub fn reviews(&self) -> Result<Vec<Review>> {
        let mut select = self.connection.prepare(
            "SELECT misspelling, nullif(correction, ''), accepted FROM _review ORDER BY 1, 2",
        )?;
        let reviews = select.query_map([], |row| {
            let (misspelling, correction, accepted) = row.try_into()?;
            Ok(Review { misspelling, correction, accepted })
        })?;
        Ok(reviews.collect::<Result<_, _>>()?)
    }

    /// Rejecting a word whatever its correction replaces all earlier decisions about it.
    pub fn save_review(&self, review: &Review) -> Result<()> {
        self.remove_reviews(&review.misspelling, review.correction.as_deref())?;
        self.connection.prepare_cached("INSERT INTO _review VALUES (?, ?, ?, ?)")?.execute(
            params![
                review.misspelling,
                review.correction.as_deref().unwrap_or_default(),
                review.accepted,
                Timestamp::now().as_millisecond(),
            ],
        )?;
        Ok(())
    }

    /// Returns how many there were.
    pub fn remove_reviews(&self, misspelling: &str, correction: Option<&str>) -> Result<usize> {
        self.mark_stale()?;
        let sql = "DELETE FROM _review
                   WHERE misspelling = ?1 AND (?2 IS NULL OR lower(correction) = lower(?2))";
        Ok(self.connection.prepare_cached(sql)?.execute(params![misspelling, correction])?)
    }
}
