//! People's decisions about pairs.

use super::Store;
use crate::model::Review;
use anyhow::Result;
use jiff::Timestamp;
use rusqlite::params;

/// The SQL condition that a review rejected the pair `p`, or its old word. A pair that a later review
/// accepted has that verdict, and is not rejected.
pub(super) const IS_REJECTED: &str = "(p.verdict <> 'accepted' AND EXISTS (
    SELECT 1 FROM _review r
    WHERE NOT r.accepted AND r.misspelling = p.old_word AND lower(r.correction) IN ('', p.new_word)))";

/// A review and the time of its decision, in milliseconds since 1970.
type DatedReview = (Review, i64);

impl Store {
    /// Lists the reviews, sorted by word.
    pub fn reviews(&self) -> Result<Vec<Review>> {
        Ok(self.dated_reviews()?.into_iter().map(|(review, _)| review).collect())
    }

    /// Stores a decision. One that rejects a word with any correction replaces all earlier
    /// decisions about that word.
    pub fn save_review(&self, review: &Review) -> Result<()> {
        self.save_dated(review, Timestamp::now().as_millisecond())
    }

    fn save_dated(&self, review: &Review, date: i64) -> Result<()> {
        self.remove_reviews(&review.misspelling, review.correction.as_deref())?;
        let correction = review.correction.as_deref().unwrap_or_default();
        self.touch_reviewed(&review.misspelling, correction)?;
        self.connection
            .prepare_cached("INSERT INTO _review VALUES (?, ?, ?, ?)")?
            .execute(params![review.misspelling, correction, review.accepted, date])?;
        Ok(())
    }

    /// Removes the decision on a pair or, with no `correction`, all decisions on a word. Returns
    /// how many were removed.
    pub fn remove_reviews(&self, misspelling: &str, correction: Option<&str>) -> Result<usize> {
        self.mark_stale()?;
        let prepare = |sql: &str| self.connection.prepare_cached(sql);
        let mut stored: Vec<String> =
            prepare("SELECT correction FROM _review WHERE misspelling = ?")?
                .query_map([misspelling], |row| row.get(0))?
                .collect::<Result<_, _>>()?;
        // Compare here and not in SQL, because SQLite's `lower` knows only ASCII.
        stored.retain(|other| {
            correction.is_none_or(|asked| other.to_lowercase() == asked.to_lowercase())
        });
        for correction in &stored {
            self.touch_reviewed(misspelling, correction)?;
            prepare("DELETE FROM _review WHERE misspelling = ? AND correction = ?")?
                .execute([misspelling, correction])?;
        }
        Ok(stored.len())
    }

    pub fn dated_reviews(&self) -> Result<Vec<DatedReview>> {
        let sql = "SELECT misspelling, nullif(correction, ''), accepted, date
                   FROM _review ORDER BY 1, 2";
        let mut select = self.connection.prepare_cached(sql)?;
        let reviews = select.query_map([], |row| {
            let (misspelling, correction, accepted, date) = row.try_into()?;
            Ok((Review { misspelling, correction, accepted }, date))
        })?;
        Ok(reviews.collect::<Result<_, _>>()?)
    }

    /// Replaces all decisions by these, applied in order of date. If two have the same date, one on
    /// a pair wins over one on its word, and otherwise a rejection wins.
    pub fn replace_reviews(&self, mut reviews: Vec<DatedReview>) -> Result<()> {
        for stored in self.reviews()? {
            self.remove_reviews(&stored.misspelling, None)?;
        }
        reviews.sort_by_cached_key(|(review, date)| {
            (*date, review.correction.is_some(), !review.accepted, review.correction.clone())
        });
        reviews.iter().try_for_each(|(review, date)| self.save_dated(review, *date))
    }
}
