//! Chooses which copy of an item to keep when our database and a shard have read the same source.

use crate::model::StoredItem;
use crate::store::Store;
use anyhow::Result;
use rusqlite::Connection;
use rustc_hash::{FxHashMap, FxHashSet};

/// The items that a merge leaves out or removes, because both databases have them.
#[derive(Default)]
pub struct Overlap {
    /// The ids of the shard's items that tell us nothing new.
    pub redundant: Vec<i64>,
    /// The ids of our items that one of the shard's replaces.
    pub superseded: Vec<i64>,
}

impl Overlap {
    /// Compares the items of our source with those of the shard's. `pass` is that of the merged
    /// source. If each copy of an item has something that the other lacks, as with different
    /// `--exclude`s, both stay until an ingest has read the item with both options.
    pub fn add(&mut self, store: &Store, ours: i64, theirs: i64, pass: i64) -> Result<()> {
        let db = &store.connection;
        let mut held: FxHashMap<i64, Vec<StoredItem>> = FxHashMap::default();
        for (digest, item) in store.items_in("main", ours)? {
            held.entry(digest).or_default().push(item);
        }
        // Of two readings with the same content, keep the one that need not be read again.
        let freshness = |item: &StoredItem| (item.pass == pass, item.pass != 0);
        for (digest, new) in store.items_in("shard", theirs)? {
            let Some(olds) = held.get_mut(&digest) else { continue };
            if new.pass != 0 && olds.iter().any(|old| old.pass == new.pass) {
                self.redundant.push(new.id);
                continue;
            }
            let offered = Content::of(db, "shard", new.id)?;
            let mut covered = Vec::new();
            let mut is_redundant = false;
            for old in olds.iter() {
                let stored = Content::of(db, "main", old.id)?;
                match (stored.covers(&offered), offered.covers(&stored)) {
                    (true, true) if freshness(&new) > freshness(old) => covered.push(old.id),
                    (true, _) => is_redundant = true,
                    (false, true) => covered.push(old.id),
                    (false, false) => {}
                }
            }
            if is_redundant {
                self.redundant.push(new.id);
            } else {
                olds.retain(|old| !covered.contains(&old.id));
                self.superseded.extend(covered);
            }
        }
        Ok(())
    }
}

/// What one reading of an item found.
struct Content {
    /// The numbers of sightings, of announced sightings, of sightings whose diff was read, and of
    /// replaced lines.
    counts: [i64; 4],
    paths: FxHashSet<String>,
}

impl Content {
    fn of(db: &Connection, schema: &str, item: i64) -> Result<Self> {
        let counts = format!(
            "SELECT count(*), coalesce(sum(announced), 0), count(size), coalesce(sum(size), 0)
             FROM {schema}._sighting WHERE item_id = ?"
        );
        let counts: (i64, i64, i64, i64) =
            db.prepare_cached(&counts)?.query_row([item], |row| row.try_into())?;
        let mut paths = db.prepare_cached(&format!(
            "SELECT path FROM {schema}._sighting s JOIN {schema}._patch ON sighting_id = s.id
             WHERE item_id = ?"
        ))?;
        let paths = paths.query_map([item], |row| row.get(0))?.collect::<Result<_, _>>()?;
        Ok(Self { counts: counts.into(), paths })
    }

    fn covers(&self, other: &Self) -> bool {
        self.counts.iter().zip(other.counts).all(|(&own, other)| own >= other)
            && self.paths.is_superset(&other.paths)
    }
}
