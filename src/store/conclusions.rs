//! Writes the conclusions that `learn` draws from the facts, all in one transaction.

use super::Store;
use super::evidence::among;
use crate::model::{Change, Entry, Fate, Pair, RULES};
use anyhow::{Context, Result};
use rusqlite::params;

impl Store {
    /// Whether facts changed since the conclusions were drawn, and the version of their rules.
    pub fn state(&self) -> Result<(bool, u32)> {
        Ok(self
            .connection
            .query_row("SELECT stale, rules FROM _state", [], |row| row.try_into())?)
    }

    pub fn is_behind(&self) -> Result<bool> {
        Ok(self
            .state()
            .with_context(|| format!("cannot read the database {}", self.path.display()))?
            .0)
    }

    pub(super) fn mark_stale(&self) -> Result<()> {
        self.begin()?;
        self.connection
            .prepare_cached(
                "UPDATE _state SET stale = 1, rules = iif(rules, rules, ?) WHERE NOT stale",
            )?
            .execute([RULES])?;
        Ok(())
    }

    pub fn clear_conclusions(&self) -> Result<()> {
        self.begin()?;
        Ok(self.connection.execute_batch(
            "DELETE FROM _same_mail; DELETE FROM _same_change; DELETE FROM _change;
             DELETE FROM _pair; DELETE FROM _pair_edit; DELETE FROM _entry; DELETE FROM _phrase;
             DELETE FROM _lead; DELETE FROM _chain;",
        )?)
    }

    pub fn finish_conclusions(&self, rules: u32) -> Result<()> {
        self.clear_backlog()?;
        self.record_entries()?;
        self.connection.execute("UPDATE _state SET stale = 0, rules = ?", [rules])?;
        self.commit()
    }

    /// Stores which mails are one message. Each pair has the id of a copy and that of the best
    /// copy.
    pub fn add_same_mail(&self, copies: impl Iterator<Item = (i64, i64)>) -> Result<()> {
        self.add_pointers("INSERT INTO _same_mail VALUES (?, ?)", copies)
    }

    /// Stores which sightings are one change. Each pair has the id of a sighting and that of the
    /// best one.
    pub fn add_same_changes(&self, sightings: impl Iterator<Item = (i64, i64)>) -> Result<()> {
        self.add_pointers("INSERT INTO _same_change VALUES (?, ?)", sightings)
    }

    fn add_pointers(&self, sql: &str, pointers: impl Iterator<Item = (i64, i64)>) -> Result<()> {
        let mut add = self.connection.prepare(sql)?;
        for pointer in pointers {
            add.execute(pointer)?;
        }
        Ok(())
    }

    pub fn add_changes(&self, changes: impl Iterator<Item = Change>) -> Result<()> {
        let mut add = self.connection.prepare(
            "INSERT INTO _change VALUES (?, (SELECT revision FROM _sighting WHERE id = ?),
                 (SELECT sha FROM _sighting WHERE id = ?), (SELECT url FROM _sighting WHERE id = ?), ?, ?, ?)",
        )?;
        for c in changes {
            add.execute(params![
                c.id,
                c.revision_from,
                c.sha_from,
                c.url_from,
                c.announced,
                c.fate.reverted,
                c.fate.verb.map(|verb| serde_json::to_string(&verb)).transpose()?,
            ])?;
        }
        Ok(())
    }

    /// Reads back what [`Self::add_same_changes`] stored for these sightings.
    pub fn same_changes(&self, sightings: &[i64]) -> Result<Vec<(i64, i64)>> {
        let sql = format!("SELECT * FROM _same_change WHERE {}", among("id", Some(sightings)));
        let mut select = self.connection.prepare(&sql)?;
        Ok(select.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    /// Reads back what [`Self::add_changes`] stored for these sightings, but only the fields that
    /// counting fixes needs.
    pub fn changes(&self, sightings: &[i64]) -> Result<Vec<Change>> {
        let chosen = among("id", Some(sightings));
        let sql = format!("SELECT id, announced, reverted, verb FROM _change WHERE {chosen}");
        let mut select = self.connection.prepare(&sql)?;
        let changes = select.query_and_then([], |row| {
            let (id, announced, reverted, verb): (_, _, _, Option<String>) = row.try_into()?;
            let verb = verb.as_deref().map(serde_json::from_str).transpose()?;
            Ok(Change { id, announced, fate: Fate { reverted, verb }, ..Change::default() })
        });
        changes?.collect()
    }

    pub fn add_pairs(&self, pairs: &[Pair]) -> Result<()> {
        let mut add_pair = self
            .connection
            .prepare("INSERT INTO _pair VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        let mut add_edit =
            self.connection.prepare("INSERT INTO _pair_edit VALUES (?, ?, ?, ?, ?)")?;
        for pair in pairs {
            let signals = (!pair.signals.is_empty()).then(|| serde_json::to_string(&pair.signals));
            let id = add_pair.insert(params![
                pair.old,
                pair.new,
                pair.class.as_ref(),
                pair.slip.as_ref().map(AsRef::<str>::as_ref),
                pair.typed,
                pair.meant,
                pair.fixes.len() as i64,
                pair.confidence,
                pair.verdict.as_ref(),
                pair.reason,
                pair.corrections.first(),
                signals.transpose()?,
            ])?;
            for edit in &pair.edits {
                add_edit.execute(params![
                    edit.id,
                    id,
                    edit.change_id,
                    edit.counted,
                    edit.confidence
                ])?;
            }
        }
        Ok(())
    }

    pub fn add_entries(&self, entries: &[Entry]) -> Result<()> {
        let mut add = self
            .connection
            .prepare("INSERT INTO _entry VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        for entry in entries {
            add.execute(params![
                entry.misspelling,
                entry.correction,
                entry.fixes as i64,
                entry.occurrences as i64,
                entry.confidence,
                entry.first_seen,
                entry.last_seen,
                entry.automatic,
                Some(entry.alternatives.join(",")).filter(|list| !list.is_empty()),
            ])?;
        }
        Ok(())
    }

    /// How many entries there are, and how many doubtful pairs.
    pub fn dictionary_size(&self) -> Result<(u64, u64)> {
        let sql =
            "SELECT (SELECT count(*) FROM _entry), count(*) FROM _pair WHERE verdict = 'doubtful'";
        let (entries, doubtful): (u32, u32) =
            self.connection.query_row(sql, [], |row| row.try_into())?;
        Ok((entries.into(), doubtful.into()))
    }
}
