//! Reads the edits from which training examples are made.

use super::Store;
use super::entries::IS_WITHIN;
use super::reviews::IS_REJECTED;
use crate::model::{SourcedEdit, Within};
use crate::patch::{Hunk, unified};
use anyhow::Result;
use rusqlite::params;
use rustc_hash::FxHashMap;
use serde_json::json;

impl Store {
    /// Reads the counted edits of these classes, oldest first. The order rests on content alone,
    /// and never on ids.
    ///
    /// Edits that a review rejected are left out. So are those of the class `misspelling` whose
    /// pair was rejected and whose own confidence is under 0.5. The renaming of `np` to `xp` is
    /// one: its words are too short to be given another class.
    pub fn sourced_edits(&self, classes: &[&str], within: &Within) -> Result<Vec<SourcedEdit>> {
        let query = format!(
            "SELECT e.old_word, e.new_word, old_line, new_line, old_column, new_column,
                    old_line_number, e.class, context, e.confidence, p.fixes, change_id, c.project,
                    coalesce(c.sha, 'r' || c.revision) AS name, c.url, origin.url, m.list,
                    m.message_id, path, c.date, (SELECT sighting_id FROM _edit WHERE id = edit_id)
             FROM edits e CROSS JOIN _pair p ON p.id = pair_id CROSS JOIN changes c ON c.id = change_id
             CROSS JOIN _item i ON i.id = (SELECT item_id FROM _sighting WHERE id = change_id)
             LEFT JOIN _project origin USING (source_id) LEFT JOIN _mail m ON m.id = i.id
             WHERE counted AND e.class IN (SELECT value FROM json_each(?3))
               AND NOT (e.class = 'misspelling' AND p.verdict = 'rejected' AND e.confidence < 0.5)
               AND {IS_WITHIN}
               AND NOT {IS_REJECTED}
             ORDER BY c.date NULLS LAST, name, c.project, m.message_id, path, line, old_line,
                      old_column, new_line"
        );
        let projects = json!(within.projects).to_string();
        let classes = json!(classes).to_string();
        let mut edits =
            self.export_rows(&query, params![projects, within.start(), classes], |row| {
                let edit = SourcedEdit {
                    old_word: row.get(0)?,
                    new_word: row.get(1)?,
                    old_line: row.get(2)?,
                    new_line: row.get(3)?,
                    old_column: row.get::<_, u32>(4)? as usize,
                    new_column: row.get::<_, u32>(5)? as usize,
                    old_line_number: row.get(6)?,
                    lines_above: Vec::new(),
                    lines_below: Vec::new(),
                    class: row.get(7)?,
                    context: row.get(8)?,
                    confidence: row.get(9)?,
                    pair_fixes: row.get::<_, u32>(10)? as usize,
                    change_id: row.get(11)?,
                    project: row.get(12)?,
                    commit: row.get(13)?,
                    url: row.get(14)?,
                    origin: row.get(15)?,
                    list: row.get(16)?,
                    message_id: row.get(17)?,
                    path: row.get(18)?,
                    date: row.get(19)?,
                };
                Ok((row.get::<_, i64>(20)?, edit))
            })?;
        for of_sighting in edits.chunk_by_mut(|a, b| a.0 == b.0) {
            let hunks = self.hunks_by_path(of_sighting[0].0)?;
            for (_, edit) in of_sighting {
                let mut hunks = hunks.get(&edit.path).into_iter().flatten();
                let around = |hunk: &Hunk| hunk.around(edit.old_line_number?, &edit.old_line);
                [edit.lines_above, edit.lines_below] = hunks.find_map(around).unwrap_or_default();
            }
        }
        Ok(edits.into_iter().map(|(_, edit)| edit).collect())
    }

    fn hunks_by_path(&self, sighting: i64) -> Result<FxHashMap<String, Vec<Hunk>>> {
        let sql = "SELECT path, hunks FROM _patch WHERE sighting_id = ? ORDER BY id";
        let mut select = self.connection.prepare_cached(sql)?;
        let mut rows = select.query([sighting])?;
        let mut by_path = FxHashMap::<String, Vec<Hunk>>::default();
        while let Some(row) = rows.next()? {
            let hunks = unified::parse_hunks(row.get_ref(1)?.as_str()?);
            by_path.entry(row.get(0)?).or_default().extend(hunks);
        }
        Ok(by_path)
    }
}
