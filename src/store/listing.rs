//! Reads the dictionary for the report's page, with the fixed lines behind each entry.

use super::Store;
use crate::model::{ListedEntry, Specimen};
use anyhow::Result;

/// The columns of a [`Specimen`] that describe its place, and its change `c`.
const SPECIMEN_COLUMNS: &str = "
    change_id, path, line, old_line, new_line, old_column, new_column, c.project, revision, c.sha,
    c.author, date(c.date) AS day, log, c.url, c.landed,
    iif(c.landed, NULL, (
        SELECT min(m.list) FROM _sighting s JOIN _mail m ON m.id = s.item_id
        WHERE s.id IN (SELECT c.id UNION ALL SELECT id FROM _same_change WHERE best_id = c.id))) AS list";

impl Store {
    /// Every entry, the most often fixed first.
    pub fn listed_entries(&self) -> Result<Vec<ListedEntry>> {
        self.records(
            "SELECT misspelling, d.correction, fixes, confidence, slip,
                    date(last_seen) AS last_fixed
             FROM dictionary d
             LEFT JOIN (SELECT old_word, correction AS meant, min(slip) AS slip FROM pairs
                        WHERE verdict = 'accepted' GROUP BY old_word, correction)
                 ON old_word = misspelling AND meant = d.correction
             ORDER BY fixes DESC, occurrences DESC, misspelling, d.correction",
        )
    }

    /// Every phrase that is wrong wherever it stands, the most often fixed first.
    pub fn listed_phrases(&self) -> Result<Vec<ListedEntry>> {
        self.records(
            "SELECT phrase AS misspelling, correction, fixes, confidence, 'phrase' AS slip,
                    date(last_seen) AS last_fixed
             FROM phrases ORDER BY fixes DESC, phrase, correction",
        )
    }

    /// Every real-word and grammar pair that has a fix, the most often fixed first.
    pub fn listed_real_words(&self) -> Result<Vec<ListedEntry>> {
        self.records(
            "SELECT old_word AS misspelling, new_word AS correction, fixes, confidence,
                    replace(class, '-', ' ') AS slip,
                    (SELECT date(max(date)) FROM fixes WHERE pair_id = p.id) AS last_fixed
             FROM pairs p WHERE class IN ('real-word', 'grammar') AND fixes > 0
             ORDER BY fixes DESC, old_word, new_word",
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
             SELECT misspelling, correction, new_word, {SPECIMEN_COLUMNS}
             FROM ranked CROSS JOIN changes c ON c.id = change_id
             WHERE rank <= {each}
             ORDER BY misspelling, correction, rank"
        ))
    }

    /// Every counted edit of a real-word or grammar pair, newest first.
    pub fn real_word_specimens(&self) -> Result<Vec<Specimen>> {
        self.records(&format!(
            "SELECT p.old_word AS misspelling, p.new_word AS correction, p.new_word, {SPECIMEN_COLUMNS}
             FROM _pair p CROSS JOIN edits e ON e.pair_id = p.id
             CROSS JOIN changes c ON c.id = change_id
             WHERE p.class IN ('real-word', 'grammar') AND counted
             ORDER BY c.date DESC, path, line, old_column, old_line, log, c.sha"
        ))
    }
}
