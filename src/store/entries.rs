//! Reads the dictionary, and the fixes behind it, for `export`.

use super::Store;
use super::reviews::IS_REJECTED;
use crate::model::{Entry, FixedLine, Spread, Within};
use anyhow::Result;
use rusqlite::{Params, Row, params};
use serde_json::json;

/// The SQL condition that the change `c` belongs to one of the projects in ?1, and is not older
/// than ?2. As in `ingest`, an unknown date is in every period. A project matches by its displayed
/// name, or by the name that the change's best sighting gives.
pub(super) const IS_WITHIN: &str = "
    (?1 = '[]' OR EXISTS (SELECT 1 FROM _sighting own, json_each(?1)
                          WHERE own.id = change_id AND value IN (c.project, own.project)))
    AND (?2 IS NULL OR c.date IS NULL OR unixepoch(c.date) >= ?2)";

/// An SQL table that maps each pair to the entries it is exported as. There can be several: if
/// `wihc` was fixed to `wich`, and `wich` to both `which` and `with`, the pair stores only `which`
/// but supports both entries of `wihc`.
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
    /// Lists the entries by misspelling, with the best correction of each first.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let query = "SELECT misspelling, correction, fixes, occurrences, confidence,
                            unixepoch(first_seen), unixepoch(last_seen), automatic, alternatives
                     FROM dictionary";
        self.export_rows(query, [], entry)
    }

    /// Lists the entries that the changes chosen by `within` fixed, and counts only those changes.
    pub fn entries_within(&self, within: &Within) -> Result<Vec<Entry>> {
        let query = format!(
            "{EXPORTED}
             SELECT d.misspelling, d.correction, count(DISTINCT c.change_id), sum(c.occurrences),
                    d.confidence, unixepoch(min(c.date)), unixepoch(max(c.date)),
                    d.automatic, d.alternatives
             FROM exported x JOIN _entry d ON d.id = x.entry_id JOIN fixes c USING (pair_id)
             WHERE {IS_WITHIN}
             GROUP BY d.id ORDER BY d.misspelling, d.id"
        );
        let projects = json!(within.projects).to_string();
        self.export_rows(&query, params![projects, within.start()], entry)
    }

    /// Lists the pairs of these classes, such as `grammar`, as if they were entries. Pairs that a
    /// person rejected are left out.
    pub fn class_entries(&self, classes: &[&str], within: &Within) -> Result<Vec<Entry>> {
        let query = format!(
            "{EXPORTED}
             SELECT x.misspelling, x.correction, count(DISTINCT c.change_id) AS changes,
                    sum(c.occurrences), max(p.confidence), unixepoch(min(c.date)), unixepoch(max(c.date)),
                    0, NULL
             FROM exported x JOIN pairs p ON p.id = x.pair_id JOIN fixes c USING (pair_id)
             WHERE p.class IN (SELECT value FROM json_each(?3)) AND {IS_WITHIN}
               AND NOT {IS_REJECTED}
             GROUP BY 1, 2 ORDER BY 1, changes DESC, 2"
        );
        let projects = json!(within.projects).to_string();
        let classes = json!(classes).to_string();
        self.export_rows(&query, params![projects, within.start(), classes], entry)
    }

    /// Counts the projects and authors that fixed each misspelling and correction. Fixes with no
    /// project or author are not counted, since they may belong to one that is named, but each
    /// count is at least 1.
    pub fn spreads(
        &self,
        within: &Within,
        with_data: bool,
    ) -> Result<Vec<(String, String, Spread)>> {
        let query = format!(
            "{EXPORTED}
             SELECT x.misspelling, x.correction, max(1, count(DISTINCT c.project)),
                    max(1, count(DISTINCT lower(c.author)))
             FROM exported x JOIN fixes c USING (pair_id)
             WHERE {IS_WITHIN} AND (?3 OR x.entry_id IS NOT NULL)
             GROUP BY 1, 2"
        );
        let projects = json!(within.projects).to_string();
        self.export_rows(&query, params![projects, within.start(), with_data], |row| {
            let spread = Spread { projects: count(row, 2)?, authors: count(row, 3)? };
            Ok((row.get(0)?, row.get(1)?, spread))
        })
    }

    /// Reads the fixed lines of these pairs of misspelling and correction, oldest change first. Ids
    /// only break the last ties, since they depend on the order of ingestion.
    pub fn fixed_lines(&self, pairs: &[(&str, &str)], within: &Within) -> Result<Vec<FixedLine>> {
        let query = format!(
            "{EXPORTED}
             SELECT x.misspelling, x.correction, c.id, c.project,
                    coalesce(c.sha, 'r' || c.revision) AS name, c.url, c.log,
                    e.path, e.line, e.old_line, e.new_line,
                    (SELECT p.url FROM _sighting s JOIN _item i ON i.id = s.item_id
                     JOIN _project p USING (source_id) WHERE s.id = c.id)
             FROM exported x JOIN edits e USING (pair_id) JOIN changes c ON c.id = e.change_id
             WHERE (x.misspelling, x.correction)
                   IN (SELECT value ->> 0, value ->> 1 FROM json_each(?3))
               AND e.counted AND {IS_WITHIN}
             ORDER BY c.date NULLS LAST, name, c.project, c.log, c.author, c.id,
                      e.path, e.line, e.old_line, e.new_line, e.old_column"
        );
        let projects = json!(within.projects).to_string();
        let pairs = json!(pairs).to_string();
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
                origin: row.get(11)?,
            })
        })
    }

    pub fn project_names(&self) -> Result<Vec<String>> {
        let query = "SELECT * FROM (SELECT project FROM changes
                                    UNION SELECT own.project FROM changes JOIN _sighting own USING (id))
                     WHERE project IS NOT NULL ORDER BY 1";
        self.export_rows(query, [], |row| row.get(0))
    }

    pub(super) fn export_rows<T>(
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

fn entry(row: &Row) -> rusqlite::Result<Entry> {
    let alternatives: Option<String> = row.get(8)?;
    Ok(Entry {
        misspelling: row.get(0)?,
        correction: row.get(1)?,
        fixes: count(row, 2)?,
        occurrences: count(row, 3)?,
        confidence: row.get(4)?,
        first_seen: row.get(5)?,
        last_seen: row.get(6)?,
        automatic: row.get(7)?,
        alternatives: alternatives
            .iter()
            .flat_map(|list| list.split(','))
            .map(str::to_owned)
            .collect(),
    })
}

fn count(row: &Row, column: usize) -> rusqlite::Result<usize> {
    Ok(row.get::<_, u32>(column)? as usize)
}
