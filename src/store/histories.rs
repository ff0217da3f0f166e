//! Reads each repository's commits and fixes, from which the embedded data is derived.

use super::Store;
use crate::model::HistorySummary;
use anyhow::Result;
use serde::Deserialize;

/// One fix of an accepted pair.
#[derive(Deserialize)]
pub struct AcceptedFix {
    pub source: i64,
    pub wrong: String,
    /// The correction in lower case.
    pub right: String,
    pub date: Option<i64>,
}

impl Store {
    /// The fixes of all accepted pairs, sorted by misspelling and then by correction.
    pub fn accepted_fixes(&self) -> Result<Vec<AcceptedFix>> {
        self.records(
            "SELECT i.source_id AS source, old_word AS wrong, lower(correction) AS \"right\", s.date
             FROM fixes f JOIN _sighting s ON s.id = f.change_id JOIN _item i ON i.id = s.item_id
             WHERE verdict = 'accepted' ORDER BY 2, 3, 4, 1",
        )
    }

    /// The ids of the blobs that a repository's commits could not be diffed without.
    pub fn missing_blobs(&self, source: i64) -> Result<Vec<String>> {
        let mut select = self.connection.prepare_cached(
            "SELECT reason FROM _problem WHERE source_id = ? AND reason LIKE '%blob % is missing%'",
        )?;
        let reasons: Vec<String> =
            select.query_map([source], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let id = |reason: &String| {
            Some(reason.rsplit_once(" is missing")?.0.rsplit(' ').next()?.to_owned())
        };
        Ok(reasons.iter().filter_map(id).collect())
    }

    /// Sums up the stored commits of a repository.
    pub(super) fn history_summary(&self, source: i64) -> Result<HistorySummary> {
        let mut select = self.connection.prepare_cached(
            "SELECT s.project, role = 'commit', s.id, date, sha
             FROM _item i CROSS JOIN _sighting s ON s.item_id = i.id WHERE source_id = ?",
        )?;
        let mut rows = select.query([source])?;
        let mut history = HistorySummary::default();
        while let Some(row) = rows.next()? {
            history.add_name(row.get_ref(0)?.as_str_or_null()?);
            if row.get(1)? {
                history.add_commit(row.get(2)?, row.get(3)?, row.get_ref(4)?.as_str_or_null()?);
            }
        }
        Ok(history)
    }

    /// The sha and date of each commit of a repository, the oldest first.
    pub fn commits_by_date(&self, source: i64) -> Result<Vec<(String, i64)>> {
        let mut select = self.connection.prepare_cached(
            "SELECT sha, date FROM _item i JOIN _sighting s ON s.item_id = i.id
             WHERE source_id = ? AND date IS NOT NULL AND sha IS NOT NULL ORDER BY date, sha",
        )?;
        Ok(select.query_map([source], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }
}
