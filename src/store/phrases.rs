//! The phrases that are wrong wherever they stand, and the edits that they are learned from.

use super::Store;
use crate::model::{EditInContext, Entry, Excerpt, LearnedPhrase, WordChange};
use anyhow::Result;
use rusqlite::{Params, params};
use serde_json::json;

impl Store {
    /// The highest id of a pair. Pairs that are added later get higher ones.
    pub fn last_pair_id(&self) -> Result<i64> {
        let sql = "SELECT coalesce(max(id), 0) FROM _pair";
        Ok(self.connection.query_row(sql, [], |row| row.get(0))?)
    }

    /// The counted edits of the real-word and grammar pairs whose ids are above `last_pair`.
    pub fn edits_in_context(&self, last_pair: i64) -> Result<Vec<EditInContext>> {
        self.chosen_edits_in_context("p.id > ?", [last_pair])
    }

    /// The counted edits of real-word and grammar pairs whose old line may hold the phrase.
    pub fn edits_near_phrase(&self, phrase: &str) -> Result<Vec<EditInContext>> {
        let choice = "p.old_word IN (SELECT value FROM json_each(?)) AND e.old_line LIKE ?";
        let pattern = format!("%{}%", phrase.replace(' ', "%"));
        self.chosen_edits_in_context(choice, [words_or_none(phrase), pattern])
    }

    fn chosen_edits_in_context(
        &self,
        choice: &str,
        values: impl Params,
    ) -> Result<Vec<EditInContext>> {
        let mut select = self.connection.prepare_cached(&format!(
            "SELECT p.id, pe.change_id, i.source_id, s.date, p.old_word, p.new_word,
                    e.old_line, e.old_column, e.new_line, e.new_column
             FROM _pair p CROSS JOIN _pair_edit pe ON pe.pair_id = p.id
             JOIN _edit e ON e.id = pe.edit_id
             JOIN _sighting s ON s.id = pe.change_id JOIN _item i ON i.id = s.item_id
             WHERE p.class IN ('real-word', 'grammar') AND pe.counted AND {choice}"
        ))?;
        let edits = select.query_map(values, |row| {
            let change = WordChange {
                old_word: row.get(4)?,
                new_word: row.get(5)?,
                old_line: Excerpt { text: row.get(6)?, column: row.get(7)? },
                new_line: Excerpt { text: row.get(8)?, column: row.get(9)? },
            };
            let pair_id = row.get(0)?;
            let change_id = row.get(1)?;
            let source_id = row.get(2)?;
            Ok(EditInContext { pair_id, change_id, source_id, date: row.get(3)?, change })
        })?;
        Ok(edits.collect::<Result<_, _>>()?)
    }

    pub fn add_phrases(&self, phrases: &[LearnedPhrase]) -> Result<()> {
        let mut add =
            self.connection.prepare_cached("INSERT INTO _phrase VALUES (?, ?, ?, ?, ?, ?, ?)")?;
        for LearnedPhrase { pair_id, entry } in phrases {
            add.execute(params![
                pair_id,
                entry.misspelling,
                entry.correction,
                entry.fixes as i64,
                entry.confidence,
                entry.first_seen,
                entry.last_seen,
            ])?;
        }
        Ok(())
    }

    /// The rows of the `phrases` view, sorted by phrase and then the best correction first.
    pub fn phrases(&self) -> Result<Vec<Entry>> {
        let mut select = self.connection.prepare_cached(
            "SELECT phrase, correction, fixes, confidence, unixepoch(first_seen), unixepoch(last_seen)
             FROM phrases",
        )?;
        let entries = select.query_map([], |row| {
            Ok(Entry {
                misspelling: row.get(0)?,
                correction: row.get(1)?,
                fixes: row.get::<_, u32>(2)? as usize,
                confidence: row.get(3)?,
                first_seen: row.get(4)?,
                last_seen: row.get(5)?,
                ..Entry::default()
            })
        })?;
        Ok(entries.collect::<Result<_, _>>()?)
    }

    /// Notes that a review of a phrase changed, so that the pairs inside it are learned again.
    pub(super) fn touch_phrase(&self, phrase: &str, correction: &str) -> Result<()> {
        let mut touch = self.connection.prepare_cached(
            "INSERT OR IGNORE INTO _touched_pair SELECT old_word, new_word FROM _pair
             WHERE old_word IN (SELECT value FROM json_each(?))
               AND new_word IN (SELECT value FROM json_each(?))",
        )?;
        touch.execute([words_or_none(phrase), words_or_none(correction)])?;
        Ok(())
    }
}

/// A JSON array of the text's words and the empty word, which stands for an inserted or dropped one.
fn words_or_none(text: &str) -> String {
    json!(text.split(' ').chain([""]).collect::<Vec<_>>()).to_string()
}
