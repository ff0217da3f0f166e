//! People's decisions about pairs.

use super::Store;
use crate::model::Review;
use anyhow::Result;
use jiff::Timestamp;
use rusqlite::params;

/// With the time of the decision, in milliseconds since 1970.
type DatedReview = (Review, i64);

impl Store {
    /// Sorted by word.
    pub fn reviews(&self) -> Result<Vec<Review>> {
        Ok(self.dated_reviews()?.into_iter().map(|(review, _)| review).collect())
    }

    /// Rejecting a word whatever its correction replaces all earlier decisions about it.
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

    /// Returns how many there were.
    pub fn remove_reviews(&self, misspelling: &str, correction: Option<&str>) -> Result<usize> {
        self.mark_stale()?;
        let prepare = |sql: &str| self.connection.prepare_cached(sql);
        let mut stored: Vec<String> =
            prepare("SELECT correction FROM _review WHERE misspelling = ?")?
                .query_map([misspelling], |row| row.get(0))?
                .collect::<Result<_, _>>()?;
        // SQLite's `lower` knows only ASCII.
        stored
            .retain(|it| correction.is_none_or(|asked| it.to_lowercase() == asked.to_lowercase()));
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

    /// Makes these the only decisions, as if taken in order of date. Of two with one date, that
    /// on a pair outranks that on its word, as in a file; and then a rejection wins.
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
