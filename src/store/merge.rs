//! Adds the facts, reviews and runs of another database.

mod overlap;

use super::Store;
use crate::model::{RULES, Source};
use anyhow::{Context, Result};
use overlap::Overlap;
use rusqlite::named_params;

/// These statements copy the facts of a shard, which is the database being merged into ours. Its
/// ids are shifted past ours, and items that add nothing new are left out.
const COPY_FACTS: [&str; 8] = [
    "INSERT INTO _item
     SELECT i.id + :items, m.ours, digest, pass FROM shard._item i JOIN temp.source_ids m ON m.theirs = i.source_id
     WHERE i.id NOT IN temp.redundant
     ORDER BY i.id",
    "INSERT INTO _mail
     SELECT id + :items, key, date, kind, list, message_id, in_reply_to, author, subject
     FROM shard._mail m WHERE EXISTS (SELECT 1 FROM main._item WHERE id = m.id + :items)",
    "INSERT INTO _sighting
     SELECT id + :sightings, item_id + :items, role, date, revision, title, announced, size, sha,
            project, author, review, relation, url, log, authorship
     FROM shard._sighting s WHERE EXISTS (SELECT 1 FROM main._item WHERE id = s.item_id + :items)",
    "INSERT INTO _patch
     SELECT NULL, sighting_id + :sightings, path, hunks
     FROM shard._patch p WHERE EXISTS (SELECT 1 FROM main._sighting WHERE id = p.sighting_id + :sightings)",
    "INSERT INTO _edit
     SELECT NULL, sighting_id + :sightings, path, line, old_word, new_word, class, context, site,
            marks, old_column, new_column, old_line, new_line, old_line_number
     FROM shard._edit e WHERE EXISTS (SELECT 1 FROM main._sighting WHERE id = e.sighting_id + :sightings)",
    "INSERT INTO _problem
     SELECT NULL, m.ours, item_id + :items, location, reason
     FROM shard._problem p JOIN temp.source_ids m ON m.theirs = p.source_id
     WHERE EXISTS (SELECT 1 FROM main._item WHERE id = p.item_id + :items)
        OR item_id IS NULL AND NOT EXISTS (
            SELECT 1 FROM main._problem WHERE item_id IS NULL AND source_id = m.ours AND location = p.location)",
    "INSERT OR IGNORE INTO main._retired SELECT location FROM shard._retired",
    // If the shard's edits were found under another version of `RULES`, record that version as
    // ours. The database then counts as out of date, and its edits are found again.
    "UPDATE main._state SET rules = (SELECT rules FROM shard._state)
     WHERE (SELECT rules FROM shard._state) NOT IN (0, :rules)",
];

/// A function that chooses which of our sources receives the items of a shard's source. It is given
/// our store, that source and all the shard's sources, and returns ours with its pass.
type Destination = fn(&Store, &Source, &[Source]) -> Result<(Source, i64)>;

impl Store {
    /// Adds all of the shard or, on an error, none of it. Returns the number of items added, which
    /// `record` is given too, to store it in the same transaction.
    pub fn merge(
        &mut self,
        shard: &Self,
        name: &str,
        destination: Destination,
        record: impl Fn(&Self, u64) -> Result<()>,
    ) -> Result<u64> {
        let mut merge = || -> Result<u64> {
            self.commit()?;
            let reviews = [self.dated_reviews()?, shard.dated_reviews()?].concat();
            self.attach_as_shard(shard)?;
            let added = self.copy_facts(destination).and_then(|added| {
                self.replace_reviews(reviews)?;
                record(self, added)?;
                let own_run = self.merge_runs(name)?;
                self.commit()?;
                self.run.set(own_run);
                Ok(added)
            });
            self.roll_back()?;
            self.connection.execute_batch("DETACH shard")?;
            added
        };
        merge().with_context(|| format!("cannot merge {}", shard.path.display()))
    }

    /// Copies the facts in one transaction, and so sees one state of a shard that an ingest is
    /// writing to.
    fn copy_facts(&self, destination: Destination) -> Result<u64> {
        self.mark_stale()?;
        self.connection.execute_batch(
            "CREATE TEMP TABLE source_ids (theirs INTEGER PRIMARY KEY, ours INTEGER);
             CREATE TEMP TABLE redundant (id INTEGER PRIMARY KEY)",
        )?;
        let overlap = self.copy_sources(destination)?;
        for id in overlap.redundant {
            self.connection
                .prepare_cached("INSERT INTO temp.redundant VALUES (?)")?
                .execute([id])?;
        }
        let ends = "SELECT (SELECT coalesce(max(id), 0) FROM main._item), coalesce(max(id), 0) FROM main._sighting";
        let (items, sightings): (i64, i64) =
            self.connection.query_row(ends, [], |row| row.try_into())?;
        let values = named_params! { ":items": items, ":sightings": sightings, ":rules": RULES };
        let mut added = None;
        for sql in COPY_FACTS {
            let mut statement = self.connection.prepare(sql)?;
            let used: Vec<_> =
                values.iter().copied().filter(|(name, _)| sql.contains(name)).collect();
            added.get_or_insert(statement.execute(&used[..])? as u64);
        }
        self.remove_items(&overlap.superseded)?;
        self.merge_trees()?;
        self.merge_origins()?;
        self.merge_projects()?;
        self.connection.execute_batch("DROP TABLE temp.source_ids; DROP TABLE temp.redundant")?;
        Ok(added.unwrap_or(0).saturating_sub(overlap.superseded.len() as u64))
    }

    fn copy_sources(&self, destination: Destination) -> Result<Overlap> {
        let sources = self.sources_in("shard")?;
        let mut overlap = Overlap::default();
        for theirs in &sources {
            let (source, pass) = destination(self, theirs, &sources)?;
            if let Some((ours, theirs)) = source.id.zip(theirs.id) {
                overlap.add(self, ours, theirs, pass)?;
            }
            let ours = self.save_source(&source)?;
            self.connection
                .prepare_cached("INSERT INTO temp.source_ids VALUES (?, ?)")?
                .execute((theirs.id, ours))?;
        }
        Ok(overlap)
    }
}
