//! Reads the edits from which training examples are made.

use super::Store;
use super::entries::IS_WITHIN;
use super::reviews::IS_REJECTED;
use crate::model::{SourcedEdit, Within};
use anyhow::Result;
use rusqlite::params;
use serde_json::json;

impl Store {
    /// Reads the counted edits of these classes whose pairs have at least `min_fixes`, oldest first.
    /// The order rests on content alone, and never on ids.
    ///
    /// Edits that a review rejected are left out. So are those of the class `misspelling` whose
    /// pair was rejected and whose own confidence is under 0.5. The renaming of `np` to `xp` is
    /// one: its words are too short to be given another class.
    pub fn sourced_edits(
        &self,
        classes: &[&str],
        within: &Within,
        min_fixes: usize,
    ) -> Result<Vec<SourcedEdit>> {
        let query = format!(
            "SELECT e.old_word, e.new_word, old_line, new_line, old_column, new_column, e.class,
                    context, e.confidence, project, coalesce(sha, 'r' || revision) AS name, path, date
             FROM edits e CROSS JOIN _pair p ON p.id = pair_id CROSS JOIN changes c ON c.id = change_id
             WHERE counted AND e.class IN (SELECT value FROM json_each(?3)) AND p.fixes >= ?4
               AND NOT (e.class = 'misspelling' AND p.verdict = 'rejected' AND e.confidence < 0.5)
               AND {IS_WITHIN}
               AND NOT {IS_REJECTED}
             ORDER BY date NULLS LAST, name, project, path, line, old_line, old_column, new_line"
        );
        let projects = json!(within.projects).to_string();
        let classes = json!(classes).to_string();
        let min_fixes = i64::try_from(min_fixes).unwrap_or(i64::MAX);
        self.export_rows(&query, params![projects, within.start(), classes, min_fixes], |row| {
            Ok(SourcedEdit {
                old_word: row.get(0)?,
                new_word: row.get(1)?,
                old_line: row.get(2)?,
                new_line: row.get(3)?,
                old_column: row.get::<_, u32>(4)? as usize,
                new_column: row.get::<_, u32>(5)? as usize,
                class: row.get(6)?,
                context: row.get(7)?,
                confidence: row.get(8)?,
                project: row.get(9)?,
                commit: row.get(10)?,
                path: row.get(11)?,
                date: row.get(12)?,
            })
        })
    }
}
