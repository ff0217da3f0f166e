//! The index of [leads](Lead). A commit has about four leads, and one row for each would take twice
//! the space and ten times as long to write. So leads are packed into buckets: the first 16 bits of
//! a code choose a row of `_lead`, whose blob holds the other 16 bits and the item of each lead in
//! six bytes.

use super::Store;
use crate::model::Lead;
use anyhow::Result;
use rusqlite::OptionalExtension;
use rustc_hash::FxHashSet;

fn bucket(lead: Lead) -> u32 {
    lead.code >> 16
}

fn pack(leads: &[Lead]) -> Vec<u8> {
    let bytes =
        |lead: &Lead| (lead.code as u16).to_le_bytes().into_iter().chain(lead.item.to_le_bytes());
    leads.iter().flat_map(bytes).collect()
}

fn unpack(bucket: u32, bytes: &[u8]) -> impl Iterator<Item = Lead> {
    bytes.as_chunks::<6>().0.iter().map(move |&[low, high, ref item @ ..]| Lead {
        code: bucket << 16 | u32::from(u16::from_le_bytes([low, high])),
        item: u32::from_le_bytes(*item),
    })
}

impl Store {
    /// Adds leads to the index. They must be sorted.
    pub fn add_leads(&self, leads: &[Lead]) -> Result<()> {
        let buckets = leads.chunk_by(|a, b| bucket(*a) == bucket(*b));
        self.insert_rows(
            "_lead",
            "ON CONFLICT DO UPDATE SET leads = CAST(leads || excluded.leads AS BLOB)",
            buckets.map(|same| [bucket(same[0]).into(), pack(same).into()]),
        )
    }

    pub fn linked_items(&self, lead: Lead) -> Result<Vec<u32>> {
        let mut select =
            self.connection.prepare_cached("SELECT leads FROM _lead WHERE bucket = ?")?;
        let bytes: Option<Vec<u8>> =
            select.query_row([bucket(lead)], |row| row.get(0)).optional()?;
        let bytes = bytes.unwrap_or_default();
        let linked = unpack(bucket(lead), &bytes).filter(|other| lead.links(*other));
        Ok(linked.map(|other| other.item).collect())
    }

    /// Removes the leads of these items, and returns them. The items are gone, so this has to
    /// search the whole index, which is about a thirtieth of the database.
    pub fn take_leads(&self, items: &[u32]) -> Result<Vec<Lead>> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let items: FxHashSet<u32> = items.iter().copied().collect();
        let is_taken = |lead: &Lead| items.contains(&lead.item);
        let mut taken = Vec::new();
        let mut changed = Vec::new();
        self.each_row("SELECT bucket, leads FROM _lead", |row| {
            let bucket = row.get(0)?;
            let bytes = row.get_ref(1)?.as_blob()?;
            if unpack(bucket, bytes).any(|lead| is_taken(&lead)) {
                let (gone, kept): (Vec<_>, Vec<_>) = unpack(bucket, bytes).partition(is_taken);
                taken.extend(gone);
                changed.push((pack(&kept), bucket));
            }
            Ok(())
        })?;
        let mut save = self.connection.prepare("UPDATE _lead SET leads = ? WHERE bucket = ?")?;
        changed.into_iter().try_for_each(|row| save.execute(row).map(drop))?;
        Ok(taken)
    }
}
