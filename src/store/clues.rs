//! The index of [clues](Clue). A commit has about four, and as rows they would take twice the
//! room and ten times as long to write. So the first 16 bits of a code name a row of `_clue`,
//! which holds the other 16 and the item, in six bytes a clue.

use super::Store;
use crate::model::Clue;
use anyhow::Result;
use rusqlite::{OptionalExtension, params};
use rustc_hash::FxHashSet;

fn bucket(clue: Clue) -> u32 {
    clue.code >> 16
}

fn pack(clues: &[Clue]) -> Vec<u8> {
    let bytes =
        |clue: &Clue| (clue.code as u16).to_le_bytes().into_iter().chain(clue.item.to_le_bytes());
    clues.iter().flat_map(bytes).collect()
}

fn unpack(bucket: u32, bytes: &[u8]) -> impl Iterator<Item = Clue> {
    bytes.as_chunks::<6>().0.iter().map(move |&[low, high, ref item @ ..]| Clue {
        code: bucket << 16 | u32::from(u16::from_le_bytes([low, high])),
        item: u32::from_le_bytes(*item),
    })
}

impl Store {
    /// `clues` are sorted.
    pub fn add_clues(&self, clues: &[Clue]) -> Result<()> {
        let mut add = self.connection.prepare(
            "INSERT INTO _clue VALUES (?1, ?2)
             ON CONFLICT DO UPDATE SET clues = CAST(clues || ?2 AS BLOB)",
        )?;
        for same in clues.chunk_by(|a, b| bucket(*a) == bucket(*b)) {
            add.execute(params![bucket(same[0]), pack(same)])?;
        }
        Ok(())
    }

    pub fn linked_items(&self, clue: Clue) -> Result<Vec<u32>> {
        let mut select =
            self.connection.prepare_cached("SELECT clues FROM _clue WHERE bucket = ?")?;
        let bytes: Option<Vec<u8>> =
            select.query_row([bucket(clue)], |row| row.get(0)).optional()?;
        let bytes = bytes.unwrap_or_default();
        let linked = unpack(bucket(clue), &bytes).filter(|other| clue.links(*other));
        Ok(linked.map(|other| other.item).collect())
    }

    /// Removes the clues of these items, and gives them. The items are gone, so it reads the
    /// whole index, which is a thirtieth of the database.
    pub fn take_clues(&self, items: &[u32]) -> Result<Vec<Clue>> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let items: FxHashSet<u32> = items.iter().copied().collect();
        let is_taken = |clue: &Clue| items.contains(&clue.item);
        let (mut taken, mut changed) = (Vec::new(), Vec::new());
        self.each_row("SELECT bucket, clues FROM _clue", |row| {
            let (bucket, bytes) = (row.get(0)?, row.get_ref(1)?.as_blob()?);
            if unpack(bucket, bytes).any(|clue| is_taken(&clue)) {
                let (gone, kept): (Vec<_>, Vec<_>) = unpack(bucket, bytes).partition(is_taken);
                taken.extend(gone);
                changed.push((pack(&kept), bucket));
            }
            Ok(())
        })?;
        let mut save = self.connection.prepare("UPDATE _clue SET clues = ? WHERE bucket = ?")?;
        changed.into_iter().try_for_each(|row| save.execute(row).map(drop))?;
        Ok(taken)
    }
}
