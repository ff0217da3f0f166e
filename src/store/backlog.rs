//! Tracks what changed since the conclusions were drawn, and which conclusions that affects. This
//! backlog is stored in the same transaction as the change, so it survives a killed run.

use super::Store;
use super::evidence::among;
use anyhow::Result;
use rusqlite::OptionalExtension;
use std::collections::BTreeSet;

/// The SQL for how many items may change before drawing all conclusions afresh is quicker than
/// updating them. An update costs about twenty times as much for each item.
const ROOM: &str = "max(1000, last_item / 20)";

const MILLIONS: &str =
    "((SELECT count(*) FROM _sighting) - (SELECT count(*) FROM _same_change)) / 1000000";

/// This adds to `_touched_pair` every pair whose verdict may change, and every pair that those
/// verdicts depend on. If `helpfl` was corrected to `helpfull`, its verdict depends on that word's.
/// So the first step follows such chains backwards, and the second follows them forwards.
const SPREAD: &str = "
    WITH RECURSIVE shaken (word) AS (
        SELECT word FROM _touched_word
        UNION SELECT c.old_word FROM _touched_pair t
              CROSS JOIN _chain c ON c.old_word IN (t.old_word, t.new_word)
        UNION SELECT c.old_word FROM shaken CROSS JOIN _chain c USING (word)
    ), needed (word) AS (
        SELECT word FROM shaken
        UNION SELECT c.word FROM needed CROSS JOIN _chain c ON c.old_word = needed.word
    )
    INSERT OR IGNORE INTO _touched_pair
    SELECT p.old_word, p.new_word FROM needed CROSS JOIN _pair p ON p.old_word = needed.word
    WHERE needed.word IN (SELECT old_word FROM _chain)";

const TOUCHED_PAIRS: &str =
    "SELECT p.id FROM _touched_pair CROSS JOIN _pair p USING (old_word, new_word)";

/// The ids of the items that were added or removed since the conclusions were drawn. An item that
/// was read again is in both lists.
pub struct Backlog {
    pub added: Vec<u32>,
    pub removed: Vec<u32>,
    /// The most items that an update should look at.
    pub room: usize,
}

impl Store {
    /// Lists the items that were added or removed. Returns `None` if there are so many that drawing
    /// the conclusions afresh is quicker.
    pub fn backlog(&self) -> Result<Option<Backlog>> {
        self.begin()?;
        let sql = "SELECT last_item, room FROM _learned WHERE room >= 0";
        let learned = self.connection.query_row(sql, [], |row| row.try_into()).optional()?;
        let Some((last_item, room)): Option<(u32, u32)> = learned else { return Ok(None) };
        let added = self.column(&format!(
            "SELECT id FROM _item WHERE id > {last_item}
             UNION ALL SELECT id FROM _item WHERE id <= {last_item} AND id IN _retracted_item
             LIMIT {room} + 1"
        ))?;
        let removed = self.column("SELECT id FROM _retracted_item")?;
        let room = room as usize;
        Ok((added.len() <= room).then_some(Backlog { added, removed, room }))
    }

    /// The number of changes, in whole millions. Call it after sightings are joined into changes.
    pub fn millions_of_changes(&self) -> Result<u32> {
        Ok(self.connection.query_row(&format!("SELECT {MILLIONS}"), [], |row| row.get(0))?)
    }

    /// Whether [`Self::millions_of_changes`] is the same as when the conclusions were drawn. If
    /// not, any verdict may change.
    pub fn has_same_millions(&self) -> Result<bool> {
        let sql = format!("SELECT 1 FROM _learned WHERE millions = {MILLIONS}");
        Ok(self.connection.prepare(&sql)?.exists([])?)
    }

    /// Empties the backlog, and records that the conclusions now reflect all the facts.
    pub(super) fn clear_backlog(&self) -> Result<()> {
        Ok(self.connection.execute_batch(&format!(
            "DELETE FROM _retracted_item; DELETE FROM _retracted_log;
             DELETE FROM _touched_word; DELETE FROM _touched_pair; DELETE FROM _learned;
             INSERT INTO _learned (last_item, millions, room)
             SELECT last_item, {MILLIONS}, {ROOM}
             FROM (SELECT coalesce(max(id), 0) AS last_item FROM _item)"
        ))?)
    }

    /// Withdraws the conclusions about these items, as deleting them would, but keeps the items.
    pub fn retract(&self, items: &[u32]) -> Result<()> {
        Ok(self.connection.execute_batch(&format!(
            "INSERT OR IGNORE INTO _retracted_item
             SELECT id FROM _item WHERE {} AND id <= (SELECT last_item FROM _learned)",
            among("id", Some(items))
        ))?)
    }

    /// Notes that what is known of these words changed, so that pairs with them are weighed again.
    pub fn touch_words(&self, words: impl IntoIterator<Item: AsRef<str>>) -> Result<()> {
        self.mark_stale()?;
        // A first run has no chains yet, and would look up every word of a tree in vain.
        if !self.connection.prepare_cached("SELECT 1 FROM _chain")?.exists([])? {
            return Ok(());
        }
        let mut touch = self.connection.prepare_cached(
            "INSERT OR IGNORE INTO _touched_word SELECT ?1
             WHERE ?1 IN (SELECT word FROM _chain) OR ?1 IN (SELECT old_word FROM _chain)",
        )?;
        Ok(words.into_iter().try_for_each(|word| touch.execute([word.as_ref()]).map(drop))?)
    }

    /// Notes that the pair must be counted and decided again. It need not exist yet.
    pub fn touch_pair(&self, old: &str, new: &str) -> Result<()> {
        let sql = "INSERT OR IGNORE INTO _touched_pair VALUES (?, ?)";
        self.connection.prepare_cached(sql)?.execute([old, new])?;
        Ok(())
    }

    /// Notes which pairs a review may change: those that replace either of its words, and those
    /// whose chain of corrections leads to either.
    pub(super) fn touch_reviewed(&self, misspelling: &str, correction: &str) -> Result<()> {
        let correction = correction.to_lowercase();
        let words = [misspelling, &correction].into_iter().filter(|word| !word.is_empty());
        for word in words {
            self.touch_words([word])?;
            let sql = "INSERT OR IGNORE INTO _touched_pair
                       SELECT old_word, new_word FROM _pair WHERE old_word = ?";
            self.connection.prepare_cached(sql)?.execute([word])?;
        }
        if misspelling.contains(' ') {
            self.touch_phrase(misspelling, &correction)?;
        }
        self.touch_pair(misspelling, &correction)
    }

    pub fn add_chains(&self, chains: &BTreeSet<(String, String)>) -> Result<()> {
        let mut add = self.connection.prepare("INSERT OR IGNORE INTO _chain VALUES (?, ?)")?;
        Ok(chains.iter().try_for_each(|(old, word)| add.execute([old, word]).map(drop))?)
    }

    /// Extends the touched pairs to all that depend on them, and returns the old and new word of
    /// each.
    pub fn spread_touches(&self) -> Result<BTreeSet<(String, String)>> {
        self.connection.execute_batch(SPREAD)?;
        let mut select = self.connection.prepare("SELECT old_word, new_word FROM _touched_pair")?;
        Ok(select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    /// Removes the touched pairs and their entries, and returns the ids of the edits that they were
    /// counted from. For a suspected misspelling, those include the reverse edits, from the new
    /// word to the old.
    pub fn take_touched_pairs(&self) -> Result<Vec<i64>> {
        let edits = self.column(&format!(
            "SELECT edit_id FROM _pair_edit WHERE pair_id IN ({TOUCHED_PAIRS} UNION
                 SELECT p.id FROM _touched_pair t
                 CROSS JOIN _pair p ON p.old_word = t.new_word AND p.new_word = t.old_word
                 WHERE t.old_word IN (SELECT old_word FROM _chain))"
        ))?;
        self.connection.execute_batch(&format!(
            "DELETE FROM _entry WHERE misspelling IN (SELECT old_word FROM _touched_pair);
             DELETE FROM _phrase WHERE pair_id IN ({TOUCHED_PAIRS});
             DELETE FROM _pair_edit WHERE pair_id IN ({TOUCHED_PAIRS});
             DELETE FROM _pair WHERE id IN ({TOUCHED_PAIRS});"
        ))?;
        Ok(edits)
    }
}
