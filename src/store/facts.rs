//! Stores the facts read from sources: items, with their sightings, patches and problems.

use super::Store;
use crate::model::{Edit, Item, Problem, Reading};
use anyhow::Result;
use jiff::Timestamp;
use rusqlite::params;
use rustc_hash::FxHashSet;

impl Store {
    pub fn add_items(&self, source: i64, reading: Reading, items: &[Item]) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        self.mark_stale()?;
        let prepare = |sql: &str| self.connection.prepare_cached(sql);
        let mut add_item = prepare("INSERT INTO _item VALUES (?, ?, ?, ?)")?;
        let mut add_mail = prepare("INSERT INTO _mail VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        let mut add_sighting = prepare(
            "INSERT INTO _sighting VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        for item in items {
            if let Some(old) = item.replaces.filter(|_| item.retry || reading.keeps_diffs)
                && self.keep_if_fuller(source, old, item)?
            {
                continue;
            }
            self.remove_items(item.replaces.as_slice())?;
            let pass = if item.retry { 0 } else { reading.pass };
            let id = add_item.insert(params![item.replaces, source, item.digest, pass])?;
            if let Some(message) = &item.message {
                add_mail.execute(params![
                    id,
                    message.key.cast_signed(),
                    message.date.map(Timestamp::as_second),
                    message.kind.as_ref(),
                    message.list,
                    message.message_id,
                    message.in_reply_to,
                    message.author,
                    message.subject,
                ])?;
            }
            for mined in &item.sightings {
                let sighting = &mined.sighting;
                let sighting_id = add_sighting.insert(params![
                    id,
                    sighting.role.as_ref(),
                    sighting.date.map(Timestamp::as_second),
                    sighting.revision,
                    mined.title.cast_signed(),
                    mined.announced,
                    mined.size.map(|size| size as i64),
                    sighting.sha,
                    sighting.project,
                    sighting.author,
                    sighting.review,
                    mined.relation.as_ref().map(serde_json::to_string).transpose()?,
                    sighting.url,
                    sighting.log,
                    sighting.authorship.filter(|_| !mined.files.is_empty()),
                ])?;
                for file in &mined.files {
                    prepare("INSERT INTO _patch VALUES (NULL, ?, ?, ?)")?.execute(params![
                        sighting_id,
                        file.path,
                        file.hunks
                    ])?;
                    self.add_edits(sighting_id, &file.path, &file.edits)?;
                }
            }
            for problem in &item.problems {
                self.add_problem(source, Some(id), problem)?;
            }
        }
        Ok(())
    }

    /// Keeps the stored item if its new reading lacks a sighting or a file of it, as when a clone
    /// became shallow. The item is then marked for another try. Returns whether it was kept.
    fn keep_if_fuller(&self, source: i64, old: i64, new: &Item) -> Result<bool> {
        let mut select = self.connection.prepare_cached(
            "SELECT s.id, path FROM _sighting s LEFT JOIN _patch p ON p.sighting_id = s.id
             WHERE s.item_id = ?",
        )?;
        let stored: Vec<(i64, Option<String>)> =
            select.query_map([old], |row| row.try_into())?.collect::<Result<_, _>>()?;
        let sightings: FxHashSet<i64> = stored.iter().map(|(sighting, _)| *sighting).collect();
        let files = new.sightings.iter().flat_map(|mined| &mined.files);
        let new_paths: FxHashSet<&String> = files.map(|file| &file.path).collect();
        if sightings.len() <= new.sightings.len()
            && stored.iter().flat_map(|(_, path)| path).all(|path| new_paths.contains(path))
        {
            return Ok(false);
        }
        self.connection.execute("UPDATE _item SET pass = 0 WHERE id = ?", [old])?;
        self.connection.execute("DELETE FROM _problem WHERE item_id = ?", [old])?;
        new.problems.iter().try_for_each(|problem| self.add_problem(source, Some(old), problem))?;
        Ok(true)
    }

    pub fn remove_items(&self, items: &[i64]) -> Result<()> {
        for item in items {
            self.mark_stale()?;
            self.connection.prepare_cached("DELETE FROM _item WHERE id = ?")?.execute([item])?;
        }
        Ok(())
    }

    pub fn add_problem(&self, source: i64, item: Option<i64>, problem: &Problem) -> Result<()> {
        self.begin()?;
        self.connection
            .prepare_cached("INSERT INTO _problem VALUES (NULL, ?, ?, ?, ?)")?
            .execute(params![source, item, problem.location, problem.reason])?;
        Ok(())
    }

    pub fn add_edits(&self, sighting: i64, path: &str, edits: &[Edit]) -> Result<()> {
        let mut add = self.connection.prepare_cached(
            "INSERT INTO _edit VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        )?;
        for edit in edits {
            add.execute(params![
                sighting,
                path,
                edit.line,
                edit.old_word,
                edit.new_word,
                edit.class.as_ref(),
                edit.context.as_ref(),
                edit.site.0,
                edit.marks.bits(),
                edit.old_line.column,
                edit.new_line.column,
                edit.old_line.text,
                edit.new_line.text,
                edit.old_line_number,
            ])?;
        }
        Ok(())
    }

    pub fn clear_edits(&self) -> Result<()> {
        self.mark_stale()?;
        Ok(self.connection.execute_batch("DELETE FROM _edit")?)
    }

    /// The next few stored patches, in order of id.
    pub fn patches_after(&self, id: i64) -> Result<Vec<StoredPatch>> {
        let mut select = self.connection.prepare_cached(
            "SELECT p.id, sighting_id, announced, path, hunks
             FROM _patch p JOIN _sighting s ON s.id = sighting_id
             WHERE p.id > ? ORDER BY p.id LIMIT 1000",
        )?;
        let patches = select.query_map([id], |row| {
            let (id, sighting, announced, path, hunks) = row.try_into()?;
            Ok(StoredPatch { id, sighting, announced, path, hunks })
        })?;
        Ok(patches.collect::<Result<_, _>>()?)
    }
}

pub struct StoredPatch {
    pub id: i64,
    pub sighting: i64,
    pub announced: bool,
    pub path: String,
    pub hunks: String,
}
