//! The stored items that their source no longer holds. They stay until the user prunes them.

use super::Store;
use super::evidence::among;
use anyhow::Result;
use rustc_hash::FxHashSet;

impl Store {
    /// Counts the messages that the source no longer holds, given its `absent` items. A message is
    /// not lost if the source holds a copy with all of its diff, as when a mail reader has only
    /// added a header.
    pub fn count_lost_messages(&self, source: i64, absent: &[i64]) -> Result<u64> {
        let sql = format!(
            "WITH copies AS MATERIALIZED (
                 SELECT key, {} AS is_absent,
                        (SELECT total(length(hunks)) FROM _sighting s
                         JOIN _patch p ON p.sighting_id = s.id WHERE s.item_id = i.id) AS size
                 FROM _item i JOIN _mail USING (id) WHERE source_id = ?)
             SELECT count(*) FROM (SELECT 1 FROM copies GROUP BY key
                                   HAVING max(iif(is_absent, size, -1)) > max(iif(is_absent, -1, size)))",
            among("i.id", Some(absent))
        );
        Ok(self.connection.query_row(&sql, [source], |row| row.get::<_, u32>(0))?.into())
    }

    /// The key of each stored message of a source. Copies of one message have the same key.
    pub fn message_keys(&self, source: i64) -> Result<FxHashSet<i64>> {
        let sql = "SELECT key FROM _item JOIN _mail USING (id) WHERE source_id = ?";
        let mut select = self.connection.prepare(sql)?;
        Ok(select.query_map([source], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Marks stored commits that a walk of the whole history did not reach. Their ancestors may
    /// never have been read, as in a shallow clone, so a later walk that reaches them must not stop
    /// there. The mark clears the lowest bit of the item's `pass`, which is otherwise set.
    pub fn mark_left_behind(&self, items: &[i64]) -> Result<()> {
        self.begin()?;
        let chosen = among("id", Some(items));
        let sql = format!("UPDATE _item SET pass = pass & ~1 WHERE pass & 1 AND {chosen}");
        Ok(self.connection.execute_batch(&sql)?)
    }

    /// Removes items of a source, with all that was derived from them.
    pub fn prune(&self, source: i64, items: &[i64]) -> Result<()> {
        self.remove_items(items)?;
        self.connection.execute(
            "DELETE FROM _origin WHERE source_id = ?1 AND fix NOT IN (
                 SELECT sha FROM _item i JOIN _sighting s ON s.item_id = i.id
                 WHERE i.source_id = ?1 AND sha IS NOT NULL)",
            [source],
        )?;
        let reroot = "UPDATE _tree SET root = ?2 WHERE source_id = ?1 AND root IS NOT ?2";
        if self.connection.execute(reroot, (source, self.first_commit(source)?))? > 0 {
            // Trees with the same root commit count as one project, so a new root means that all
            // conclusions must be drawn afresh.
            self.connection.execute_batch("DELETE FROM _learned")?;
        }
        Ok(())
    }
}
