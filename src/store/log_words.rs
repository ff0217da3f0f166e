//! Stores how the logs use each word, and reads the logs in which the words are counted.

use super::Store;
use super::evidence::{among, hash};
use crate::model::LogUse;
use anyhow::Result;
use rusqlite::{OptionalExtension, Row, params};
use rustc_hash::{FxHashMap, FxHashSet};

impl Store {
    /// Calls a function with the author and log of each change that announces no fix, among these
    /// items or, for `None`, among all.
    pub fn each_counted_log(
        &self,
        items: Option<&[u32]>,
        each: impl FnMut(u32, &[u8]) -> Result<()>,
    ) -> Result<()> {
        self.each_log(&format!("_counted_log WHERE {}", among("item_id", items)), each)
    }

    /// Does what [`Self::each_counted_log`] does, for the items of these sources.
    pub fn each_counted_log_of(
        &self,
        sources: &[i64],
        each: impl FnMut(u32, &[u8]) -> Result<()>,
    ) -> Result<()> {
        let is_wanted = among("(SELECT source_id FROM _item WHERE id = item_id)", Some(sources));
        self.each_log(&format!("_counted_log WHERE {is_wanted}"), each)
    }

    /// Calls a function with the author and log of each change that was counted until its item was
    /// retracted.
    pub fn each_retracted_log(&self, each: impl FnMut(u32, &[u8]) -> Result<()>) -> Result<()> {
        self.each_log("_retracted_log", each)
    }

    fn each_log(&self, from: &str, mut each: impl FnMut(u32, &[u8]) -> Result<()>) -> Result<()> {
        self.each_row(&format!("SELECT author, log FROM {from}"), |row| {
            each(hash(row, 0)? as u32, row.get_ref(1)?.as_bytes()?)
        })
    }

    pub fn log_usage(&self, word: &str) -> Result<LogUse> {
        let mut select = self
            .connection
            .prepare_cached("SELECT changes, authors FROM _log_word WHERE word = ?")?;
        Ok(select.query_row([word], read_usage).optional()?.unwrap_or_default())
    }

    pub fn all_log_usage(&self) -> Result<FxHashMap<String, LogUse>> {
        let query = "SELECT changes, authors, word FROM _log_word";
        let rows = self.export_rows(query, [], |row| Ok((row.get(2)?, read_usage(row)?)))?;
        Ok(rows.into_iter().collect())
    }

    /// The words of all the authors' names, in lower case.
    pub fn words_of_authors(&self) -> Result<FxHashSet<String>> {
        let authors: Vec<String> =
            self.column("SELECT DISTINCT author FROM _sighting WHERE author IS NOT NULL")?;
        let words = authors.iter().flat_map(|author| author.split(|c: char| !c.is_alphabetic()));
        Ok(words.map(str::to_lowercase).collect())
    }

    pub fn replace_log_usage(&self, words: &[(String, LogUse)]) -> Result<()> {
        self.connection.execute_batch("DELETE FROM _log_word")?;
        let rows = words.iter().map(|(word, usage)| {
            [word.clone().into(), usage.changes.into(), packed_authors(usage).into()]
        });
        self.insert_rows("_log_word", "", rows)
    }

    pub fn save_log_usage(&self, word: &str, usage: &LogUse) -> Result<()> {
        let prepare = |sql| self.connection.prepare_cached(sql);
        if usage.changes == 0 {
            prepare("DELETE FROM _log_word WHERE word = ?")?.execute([word])?;
            return Ok(());
        }
        prepare("REPLACE INTO _log_word VALUES (?, ?, ?)")?.execute(params![
            word,
            usage.changes,
            packed_authors(usage)
        ])?;
        Ok(())
    }
}

/// Reads a row that starts with the columns `changes` and `authors`.
fn read_usage(row: &Row<'_>) -> rusqlite::Result<LogUse> {
    let mut usage = LogUse { changes: row.get(0)?, ..LogUse::default() };
    let authors: Vec<u8> = row.get(1)?;
    for (witness, bytes) in usage.witnesses.iter_mut().zip(authors.as_chunks::<8>().0) {
        let both = u64::from_le_bytes(*bytes);
        *witness = (both as u32, (both >> 32) as u32);
    }
    Ok(usage)
}

fn packed_authors(usage: &LogUse) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(size_of_val(&usage.witnesses));
    for &(author, count) in usage.witnesses.iter().filter(|(_, count)| *count > 0) {
        bytes.extend((u64::from(count) << 32 | u64::from(author)).to_le_bytes());
    }
    bytes
}
