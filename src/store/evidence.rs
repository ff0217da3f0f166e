//! Reads the facts in the compact form that `learn` works on.

use super::Store;
use crate::model::{
    Class, EditKeys, Facts, Links, MailCopy, Marks, SightingKeys, Site, Texts, Wording, sha_prefix,
};
use crate::patch::log::{NO_TITLE, title_key};
use anyhow::Result;
use rusqlite::Row;
use std::fmt::Display;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

fn text<'a>(row: &'a Row<'_>, column: usize) -> Result<&'a str> {
    Ok(row.get_ref(column)?.as_str_or_null()?.unwrap_or_default())
}

/// Hashes the text in a column. Null gives 0.
pub(super) fn hash(row: &Row<'_>, column: usize) -> Result<u64> {
    Ok(row.get_ref(column)?.as_bytes_or_null()?.map_or(0, xxh3_64))
}

/// Writes the SQL condition that `column` is one of `ids`. For `None`, every row meets it.
///
/// The list is passed as JSON to hide its length from SQLite's query planner. Given a long plain
/// list, the planner would scan a joined table and try the whole list on each row.
pub(super) fn among(column: &str, ids: Option<&[impl Display]>) -> String {
    let Some(ids) = ids else { return "true".to_owned() };
    let ids = ids.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
    format!("{column} IN (SELECT value FROM json_each('[{ids}]'))")
}

/// Selects the items of the edits that meet a condition, and of their changes' best sightings.
fn items_of_edits(condition: &str) -> String {
    format!(
        "WITH made (id) AS (SELECT sighting_id FROM _edit WHERE {condition})
         SELECT item_id FROM _sighting
         WHERE id IN (SELECT id FROM made UNION SELECT best_id FROM made JOIN _same_change USING (id))"
    )
}

impl Store {
    pub(super) fn each_row(
        &self,
        sql: &str,
        mut each: impl FnMut(&Row<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut select = self.connection.prepare(sql)?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            each(row)?;
        }
        Ok(())
    }

    pub(super) fn column<T: rusqlite::types::FromSql>(&self, sql: &str) -> Result<Vec<T>> {
        let mut select = self.connection.prepare(sql)?;
        Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    /// Reads the facts of these items or, for `None`, of all items.
    pub fn facts(&self, items: Option<&[u32]>) -> Result<Facts> {
        let edits = items.map_or("true".to_owned(), |_| {
            format!("sighting_id IN (SELECT id FROM _sighting WHERE {})", among("item_id", items))
        });
        self.read_facts(items, &edits)
    }

    /// Reads only these edits, with their sightings and the best sighting of each one's change.
    pub fn facts_of_edits(&self, edits: &[i64]) -> Result<Facts> {
        let edits = among("id", Some(edits));
        let items = self.column(&items_of_edits(&edits))?;
        self.read_facts(Some(&items), &edits)
    }

    fn read_facts(&self, items: Option<&[u32]>, edits: &str) -> Result<Facts> {
        let mail = self.mail_copies(&among("id", items))?;
        Ok(self.facts_without_mail(items, edits)?.with_mail(mail))
    }

    /// Reads all the mail, which [`Facts::with_mail`] adds to the other facts. Two connections can
    /// read the two parts at once.
    pub fn all_mail(&self) -> Result<Vec<MailCopy>> {
        self.mail_copies("true")
    }

    pub fn all_facts_without_mail(&self) -> Result<Facts> {
        self.facts_without_mail(None, "true")
    }

    fn facts_without_mail(&self, items: Option<&[u32]>, edits: &str) -> Result<Facts> {
        let (sightings, links) = self.sightings(&among("item_id", items))?;
        let mut texts = Texts::default();
        let edits = self.edits(edits, &sightings, &mut texts)?;
        Ok(Facts { mail: Vec::new(), sightings, links, edits, texts })
    }

    /// Reads the mails that meet an SQL condition, in order of item.
    fn mail_copies(&self, condition: &str) -> Result<Vec<MailCopy>> {
        let mut copies = Vec::new();
        let sql = format!(
            "SELECT id, key, date, list, author, message_id IS NOT NULL, subject
             FROM _mail WHERE {condition} ORDER BY id"
        );
        self.each_row(&sql, |row| {
            let date: Option<i64> = row.get(2)?;
            let details =
                hash(row, 3)? ^ hash(row, 4)?.rotate_left(1) ^ date.unwrap_or(0).cast_unsigned();
            let gaps = u64::from(date.is_none()) << 1 | u64::from(hash(row, 3)? == 0);
            let title = title_key(text(row, 6)?);
            copies.push(MailCopy {
                item: row.get(0)?,
                key: row.get::<_, i64>(1)?.cast_unsigned(),
                has_message_id: row.get(5)?,
                moment: date
                    .filter(|_| title != NO_TITLE)
                    .map_or(0, |date| xxh3_64_with_seed(&date.to_le_bytes(), title)),
                rank: gaps << 62 | details >> 2,
            });
            Ok(())
        })?;
        Ok(copies)
    }

    /// Reads the sightings that meet an SQL condition, in order of id.
    fn sightings(&self, condition: &str) -> Result<(Vec<SightingKeys>, Links)> {
        let mut sightings: Vec<SightingKeys> = Vec::new();
        let mut links = Links::default();
        let sql = format!(
            "SELECT id, item_id, role, date, revision, title, announced, size, sha, project,
                    author, review, relation, url IS NOT NULL, coalesce(authorship, 0)
             FROM _sighting WHERE {condition} ORDER BY id"
        );
        self.each_row(&sql, |row| {
            let item = row.get(1)?;
            if let Some(review) = row.get(11)? {
                links.reviews.push((sightings.len(), review));
            }
            if let Some(json) = row.get_ref(12)?.as_str_or_null()? {
                links.relations.push((sightings.len(), serde_json::from_str(json)?));
            }
            let size: Option<i64> = row.get(7)?;
            sightings.push(SightingKeys {
                id: row.get(0)?,
                item,
                message: 0,
                place: sightings
                    .last()
                    .filter(|last| last.item == item)
                    .map_or(0, |last| last.place + 1),
                role: text(row, 2)?.parse()?,
                date: row.get(3)?,
                authorship: row.get(14)?,
                revision: row.get::<_, Option<i64>>(4)?.unwrap_or(0),
                title: row.get::<_, i64>(5)?.cast_unsigned(),
                announced: row.get(6)?,
                size: size.unwrap_or(0).try_into().unwrap_or(u32::MAX),
                is_read: size.is_some(),
                sha: sha_prefix(text(row, 8)?),
                project: hash(row, 9)? as u32,
                author: hash(row, 10)? as u32,
                has_url: row.get(13)?,
            });
            Ok(())
        })?;
        Ok((sightings, links))
    }

    /// Reads the edits that meet an SQL condition, and adds their words and paths to `texts`.
    fn edits(
        &self,
        condition: &str,
        sightings: &[SightingKeys],
        texts: &mut Texts,
    ) -> Result<Vec<EditKeys>> {
        let mut edits = Vec::new();
        let sql = format!(
            "SELECT id, sighting_id, path, old_word, new_word, class, context, site, marks,
                    iif(class = '{}', old_line, NULL)
             FROM _edit WHERE {condition} ORDER BY id",
            Class::Misspelling.as_ref()
        );
        self.each_row(&sql, |row| {
            let id: i64 = row.get(1)?;
            if let Ok(sighting) = sightings.binary_search_by_key(&id, |sighting| sighting.id) {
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
                    wording: Wording::of(text(row, 9)?),
                });
            }
            Ok(())
        })?;
        Ok(edits)
    }

    pub fn log(&self, sighting: i64) -> Result<String> {
        let mut select =
            self.connection.prepare_cached("SELECT log FROM _sighting WHERE id = ?")?;
        Ok(select.query_row([sighting], |row| row.get(0))?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::IfMissing;

    #[test]
    fn many_edits_are_looked_up_by_key_as_a_few_are() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open_to_write(&folder.path().join("db"), IfMissing::Create, |_| ());
        let ids: Vec<i64> = (0..300_000).collect();
        let explain = format!("EXPLAIN QUERY PLAN {}", items_of_edits(&among("id", Some(&ids))));
        let mut steps = Vec::new();
        let note = |row: &Row<'_>| {
            steps.push(text(row, 3)?.to_owned());
            Ok(())
        };
        store.unwrap().each_row(&explain, note).unwrap();
        assert!(steps.iter().any(|step| step.starts_with("SEARCH _same_change")), "{steps:?}");
        assert!(!steps.iter().any(|step| step.starts_with("SCAN _")), "{steps:?}");
    }
}
