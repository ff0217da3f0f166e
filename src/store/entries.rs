//! Reading the dictionary, and the fixes behind it, for `export`.

use super::Store;
use crate::period::Period;
use anyhow::Result;
use rusqlite::{Params, Row, params};
use serde::Serialize;
use serde_json::json;

/// One row of the `dictionary` view.
#[derive(Debug, Clone, Default, Serialize)]
pub struct DictionaryRow {
    pub misspelling: String,
    pub correction: String,
    pub fixes: i64,
    pub occurrences: i64,
    pub confidence: f64,
    pub first_seen: Option<String>,
    pub last_seen: Option<String>,
}

/// The changes whose fixes are counted.
#[derive(Debug, Clone, Default)]
pub struct Within {
    /// Empty: every project.
    pub projects: Vec<String>,
    pub since: Option<Period>,
}

impl Within {
    pub fn is_everything(&self) -> bool {
        self.projects.is_empty() && self.since.is_none()
    }

    fn start(&self) -> Option<i64> {
        self.since.map(|period| period.start)
    }
}

/// A line on which a change made one exported correction.
#[derive(Debug, Clone, Default)]
pub struct FixedLine {
    pub misspelling: String,
    pub correction: String,
    pub change_id: i64,
    pub project: Option<String>,
    /// The sha, or else `r` and the svn revision.
    pub commit: Option<String>,
    pub url: Option<String>,
    pub log: String,
    pub path: String,
    pub line: i64,
    pub old_line: String,
    pub new_line: String,
}

/// Tests the change `c` against the projects in ?1 and the start in ?2. As in `ingest`, an
/// unknown date is in every period.
const IS_WITHIN: &str = "
    (?1 = '[]' OR c.project IN (SELECT value FROM json_each(?1)))
    AND (?2 IS NULL OR c.date IS NULL OR unixepoch(c.date) >= ?2)";

/// What each pair is exported as. A pair stores only its best correction, but one whose new
/// word was itself corrected in several ways stands behind an entry for each.
const EXPORTED: &str = "
    WITH exported (pair_id, misspelling, correction, entry_id) AS (
        SELECT p.id, d.misspelling, d.correction, d.id
        FROM _pair p JOIN _entry d ON d.misspelling = p.old_word
        WHERE p.verdict = 'accepted'
          AND (d.correction = p.correction
               OR (p.new_word, d.correction) IN (SELECT misspelling, correction FROM _entry))
        UNION ALL
        SELECT id, old_word, new_word, NULL FROM _pair
        WHERE verdict <> 'accepted' AND class <> 'misspelling'
    )";

impl Store {
    /// Sorted by misspelling, then best correction first.
    pub fn dictionary_rows(&self) -> Result<Vec<DictionaryRow>> {
        let query = "SELECT misspelling, correction, fixes, occurrences, confidence,
                            first_seen, last_seen
                     FROM dictionary";
        self.export_rows(query, [], dictionary_row)
    }

    /// The entries that were fixed within these changes, counted there alone.
    pub fn dictionary_rows_within(&self, within: &Within) -> Result<Vec<DictionaryRow>> {
        let query = format!(
            "{EXPORTED}
             SELECT d.misspelling, d.correction, count(DISTINCT c.change_id), sum(c.occurrences),
                    d.confidence, min(c.date), max(c.date)
             FROM exported x JOIN _entry d ON d.id = x.entry_id JOIN fixes c USING (pair_id)
             WHERE {IS_WITHIN}
             GROUP BY d.id ORDER BY d.id"
        );
        let projects = json!(within.projects).to_string();
        self.export_rows(&query, params![projects, within.start()], dictionary_row)
    }

    /// The pairs of other classes, in the shape and order of entries, less those that a
    /// person rejected.
    pub fn class_rows(&self, classes: &[&str], within: &Within) -> Result<Vec<DictionaryRow>> {
        let query = format!(
            "{EXPORTED}
             SELECT x.misspelling, x.correction, count(DISTINCT c.change_id) AS changes,
                    sum(c.occurrences), max(p.confidence), min(c.date), max(c.date)
             FROM exported x JOIN pairs p ON p.id = x.pair_id JOIN fixes c USING (pair_id)
             WHERE p.class IN (SELECT value FROM json_each(?3)) AND {IS_WITHIN}
               AND NOT EXISTS (SELECT 1 FROM _review r
                               WHERE NOT r.accepted AND r.misspelling = p.old_word
                                 AND lower(r.correction) IN ('', p.new_word))
             GROUP BY 1, 2 ORDER BY 1, changes DESC, 2"
        );
        let (projects, classes) = (json!(within.projects).to_string(), json!(classes).to_string());
        self.export_rows(&query, params![projects, within.start(), classes], dictionary_row)
    }

    /// The lines behind these pairs of misspelling and correction, oldest change first.
    /// Ids only break the last ties, since they depend on the order of ingestion.
    pub fn fixed_lines(&self, pairs: &[(&str, &str)], within: &Within) -> Result<Vec<FixedLine>> {
        let query = format!(
            "{EXPORTED}
             SELECT x.misspelling, x.correction, c.id, c.project,
                    coalesce(c.sha, 'r' || c.revision) AS name, c.url, c.log,
                    e.path, e.line, e.old_line, e.new_line
             FROM exported x JOIN edits e USING (pair_id) JOIN changes c ON c.id = e.change_id
             WHERE (x.misspelling, x.correction)
                   IN (SELECT value ->> 0, value ->> 1 FROM json_each(?3))
               AND e.counted AND {IS_WITHIN}
             ORDER BY c.date NULLS LAST, name, c.project, c.log, c.author, c.id,
                      e.path, e.line, e.old_line, e.new_line, e.old_column"
        );
        let (projects, pairs) = (json!(within.projects).to_string(), json!(pairs).to_string());
        self.export_rows(&query, params![projects, within.start(), pairs], |row| {
            Ok(FixedLine {
                misspelling: row.get(0)?,
                correction: row.get(1)?,
                change_id: row.get(2)?,
                project: row.get(3)?,
                commit: row.get(4)?,
                url: row.get(5)?,
                log: row.get(6)?,
                path: row.get(7)?,
                line: row.get(8)?,
                old_line: row.get(9)?,
                new_line: row.get(10)?,
            })
        })
    }

    pub fn project_names(&self) -> Result<Vec<String>> {
        let query = "SELECT DISTINCT project FROM changes WHERE project IS NOT NULL ORDER BY 1";
        self.export_rows(query, [], |row| row.get(0))
    }

    fn export_rows<T>(
        &self,
        query: &str,
        parameters: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self
            .connection
            .prepare(query)?
            .query_map(parameters, read)?
            .collect::<Result<_, _>>()?)
    }
}

fn dictionary_row(row: &Row) -> rusqlite::Result<DictionaryRow> {
    Ok(DictionaryRow {
        misspelling: row.get(0)?,
        correction: row.get(1)?,
        fixes: row.get(2)?,
        occurrences: row.get(3)?,
        confidence: row.get(4)?,
        first_seen: row.get(5)?,
        last_seen: row.get(6)?,
    })
}
