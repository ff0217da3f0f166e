//! Reads the facts in the compact form that `learn` works on.

use super::Store;
use crate::model::{
    EditKeys, Facts, Links, MailCopy, Marks, SightingKeys, Site, Texts, sha_prefix,
};
use anyhow::Result;
use rusqlite::Row;
use xxhash_rust::xxh3::xxh3_64;

fn text<'a>(row: &'a Row<'_>, column: usize) -> Result<&'a str> {
    Ok(row.get_ref(column)?.as_str_or_null()?.unwrap_or_default())
}

/// 0 for null.
fn hash(row: &Row<'_>, column: usize) -> Result<u64> {
    Ok(row.get_ref(column)?.as_bytes_or_null()?.map_or(0, xxh3_64))
}

impl Store {
    fn each_row(&self, sql: &str, mut each: impl FnMut(&Row<'_>) -> Result<()>) -> Result<()> {
        let mut select = self.connection.prepare(sql)?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            each(row)?;
        }
        Ok(())
    }

    pub fn facts(&self) -> Result<Facts> {
        let mail = self.mail_copies()?;
        let (sightings, links) = self.sightings(&mail)?;
        let mut texts = Texts::default();
        let edits = self.edits(&sightings, &mut texts)?;
        Ok(Facts { mail, sightings, links, edits, texts })
    }

    /// In order of id.
    fn mail_copies(&self) -> Result<Vec<MailCopy>> {
        let mut copies = Vec::new();
        self.each_row("SELECT id, key, date, list, author FROM _mail ORDER BY id", |row| {
            let date: Option<i64> = row.get(2)?;
            let details =
                hash(row, 3)? ^ hash(row, 4)?.rotate_left(1) ^ date.unwrap_or(0).cast_unsigned();
            let gaps = u64::from(date.is_none()) << 1 | u64::from(hash(row, 3)? == 0);
            copies.push(MailCopy {
                id: row.get(0)?,
                key: row.get(1)?,
                rank: gaps << 62 | details >> 2,
            });
            Ok(())
        })?;
        Ok(copies)
    }

    /// In order of id.
    fn sightings(&self, mail: &[MailCopy]) -> Result<(Vec<SightingKeys>, Links)> {
        let mut sightings = Vec::new();
        let mut links = Links::default();
        let (mut last_item, mut place) = (0, 0);
        let sql = "SELECT id, item_id, role, date, revision, title, announced, size, sha, project,
                          author, review, relation, url IS NOT NULL
                   FROM _sighting ORDER BY id";
        self.each_row(sql, |row| {
            let item: i64 = row.get(1)?;
            place = if item == last_item { place + 1 } else { 1 };
            last_item = item;
            let message = mail.binary_search_by_key(&item, |copy| copy.id).ok();
            if let Some(review) = row.get(11)? {
                links.reviews.push((sightings.len(), review));
            }
            if let Some(json) = row.get_ref(12)?.as_str_or_null()? {
                links.relations.push((sightings.len(), serde_json::from_str(json)?));
            }
            sightings.push(SightingKeys {
                id: row.get(0)?,
                in_message: message
                    .map_or(0, |at| mail[at].key.cast_unsigned().wrapping_add(place)),
                role: text(row, 2)?.parse()?,
                date: row.get(3)?,
                revision: row.get::<_, Option<i64>>(4)?.unwrap_or(0),
                title: row.get::<_, i64>(5)?.cast_unsigned(),
                announced: row.get(6)?,
                size: row.get::<_, Option<i64>>(7)?.map(|size| size.try_into().unwrap_or(u32::MAX)),
                sha: sha_prefix(text(row, 8)?),
                project: hash(row, 9)? as u32,
                author: hash(row, 10)? as u32,
                has_url: row.get(13)?,
            });
            Ok(())
        })?;
        Ok((sightings, links))
    }

    /// Every cached edit. Its words and path go into `texts`.
    fn edits(&self, sightings: &[SightingKeys], texts: &mut Texts) -> Result<Vec<EditKeys>> {
        let mut edits = Vec::new();
        let sql = "SELECT id, sighting_id, path, old_word, new_word, class, context, site, marks
                   FROM _edit ORDER BY id";
        self.each_row(sql, |row| {
            let sighting: i64 = row.get(1)?;
            if let Ok(sighting) = sightings.binary_search_by_key(&sighting, |seen| seen.id) {
                edits.push(EditKeys {
                    id: row.get(0)?,
                    sighting,
                    path: texts.intern(text(row, 2)?),
                    old: texts.intern(text(row, 3)?),
                    new: texts.intern(text(row, 4)?),
                    class: text(row, 5)?.parse()?,
                    context: text(row, 6)?.parse()?,
                    site: Site(row.get(7)?),
                    marks: Marks::from_bits_truncate(row.get(8)?),
                });
            }
            Ok(())
        })?;
        Ok(edits)
    }

    /// Gives the log of every sighting, in order of id.
    pub fn each_log(&self, mut each: impl FnMut(&[u8])) -> Result<()> {
        self.each_row("SELECT log FROM _sighting ORDER BY id", |row| {
            each(row.get_ref(0)?.as_bytes()?);
            Ok(())
        })
    }
}
