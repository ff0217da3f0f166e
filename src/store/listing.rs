//! Reads the dictionary for the report's page, with the fixed lines behind each entry.

use super::Store;
use crate::model::{ListedEntry, Specimen};
use anyhow::Result;

impl Store {
    /// Every entry, the most often fixed first.
    pub fn listed_entries(&self) -> Result<Vec<ListedEntry>> {
        self.records(
            "SELECT misspelling, d.correction, fixes, confidence, slip,
                    date(last_seen) AS last_fixed
             FROM dictionary d
             LEFT JOIN (SELECT old_word, new_word, min(slip) AS slip FROM pairs
                        WHERE verdict = 'accepted' GROUP BY old_word, new_word)
                 ON old_word = misspelling AND new_word = lower(d.correction)
             ORDER BY fixes DESC, occurrences DESC, misspelling, d.correction",
        )
    }

    /// The latest fixes of every entry, at most `each` of them, newest first.
    pub fn specimens(&self, each: usize) -> Result<Vec<Specimen>> {
        self.records(&format!(
            "WITH placed AS (
                 SELECT *, row_number() OVER (PARTITION BY misspelling, correction, change_id
                                              ORDER BY path, line, old_column) AS place
                 FROM typos
             ), ranked AS (
                 SELECT *, row_number() OVER (PARTITION BY misspelling, correction
                                              ORDER BY date DESC, path, line, old_line) AS rank
                 FROM placed WHERE place = 1
             )
             SELECT misspelling, correction, new_word, path, line, old_line, new_line,
                    old_column, new_column, c.project, revision, c.sha, c.author,
                    date(c.date) AS day, log, c.url, c.landed,
                    iif(c.landed, NULL, (
                        SELECT min(m.list) FROM _sighting s JOIN _mail m ON m.id = s.item_id
                        WHERE s.id IN (SELECT c.id UNION ALL
                                       SELECT id FROM _same_change WHERE best_id = c.id))) AS list
             FROM ranked CROSS JOIN changes c ON c.id = change_id
             WHERE rank <= {each}
             ORDER BY misspelling, correction, rank"
        ))
    }
}
