//! Which entries are exported.

use super::LeftOut;
use super::entry::Entry;
use super::formats::Target;
use super::known::{Known, Standing};
use super::word_file::fold;
use crate::store::{DictionaryRow, Store, Within};
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, HashSet};

/// The class whose accepted pairs are the dictionary.
const MISSPELLING: &str = "misspelling";

/// The default selects the whole dictionary.
#[derive(Default)]
pub struct Selection {
    pub min_fixes: u32,
    pub min_confidence: f64,
    /// How many misspellings to keep, of those that pass everything else.
    pub limit: Option<usize>,
    pub within: Within,
    /// Empty: the dictionary.
    pub classes: Vec<String>,
    pub valid_words: HashSet<String>,
    pub new_to: Option<Known>,
}

impl Selection {
    /// The classes that are data rather than dictionary entries.
    pub fn data_classes(&self) -> Vec<&str> {
        self.classes.iter().map(String::as_str).filter(|&class| class != MISSPELLING).collect()
    }

    /// The entries that have a fix within the chosen changes, sorted by misspelling.
    pub(super) fn read(&self, store: &Store) -> Result<Vec<Entry>> {
        self.check_projects(store)?;
        let everywhere = self.rows(store, &Within::default())?;
        let selected = match self.within.is_everything() {
            true => everywhere.clone(),
            false => self.rows(store, &self.within)?,
        };
        let mut entries = BTreeMap::<String, Entry>::new();
        for (row, is_data) in everywhere {
            let entry = entries.entry(row.misspelling.clone()).or_default();
            entry.misspelling = row.misspelling;
            entry.is_data |= is_data;
            if !entry.corrections.iter().any(|right| fold(right) == fold(&row.correction)) {
                entry.corrections.push(row.correction);
            }
        }
        for (row, _) in selected {
            // A pair that a person accepted is both an entry and a member of its class.
            if let Some(entry) = entries.get_mut(&row.misspelling)
                && !entry.rows.iter().any(|other| other.correction == row.correction)
            {
                entry.rows.push(row);
            }
        }
        Ok(entries.into_values().filter(|entry| !entry.rows.is_empty()).collect())
    }

    /// Keeps the order of `entries`. The limit comes last, so that it is met if it can be.
    pub(super) fn narrow(
        &self,
        mut entries: Vec<Entry>,
        target: &dyn Target,
        left_out: &mut LeftOut,
    ) -> Vec<Entry> {
        entries.retain_mut(|entry| {
            entry.rows.retain(|row| {
                row.fixes >= self.min_fixes.into() && row.confidence >= self.min_confidence
            });
            !entry.rows.is_empty()
                && self
                    .admit(entry, target, &mut left_out.conflicts)
                    .map_err(|reason| left_out.add(reason, entry))
                    .is_ok()
        });
        if let Some(limit) = self.limit {
            entries.sort_by(|a, b| {
                b.fixes().cmp(&a.fixes()).then(b.confidence().total_cmp(&a.confidence()))
            });
            entries.truncate(limit);
            entries.sort_by(|a, b| a.misspelling.cmp(&b.misspelling));
        }
        entries
    }

    fn admit(
        &self,
        entry: &Entry,
        target: &dyn Target,
        conflicts: &mut Vec<String>,
    ) -> Result<(), &'static str> {
        if self.valid_words.contains(&fold(&entry.misspelling)) {
            return Err("listed in --exclude-words");
        }
        let Some(known) = &self.new_to else { return target.check(entry) };
        match known.standing(entry) {
            Standing::New => target.check(entry).and_then(|()| target.check_contribution(entry)),
            Standing::Known => Err("already known"),
            Standing::Conflict(sentence) => {
                conflicts.push(sentence);
                Err("in conflict with another dictionary")
            }
        }
    }

    /// Each row, and whether it is data.
    fn rows(&self, store: &Store, within: &Within) -> Result<Vec<(DictionaryRow, bool)>> {
        let mut rows = Vec::new();
        if self.classes.is_empty() || self.classes.iter().any(|class| class == MISSPELLING) {
            let entries = match within.is_everything() {
                true => store.dictionary_rows()?,
                false => store.dictionary_rows_within(within)?,
            };
            rows.extend(entries.into_iter().map(|row| (row, false)));
        }
        let classes = self.data_classes();
        if !classes.is_empty() {
            rows.extend(store.class_rows(&classes, within)?.into_iter().map(|row| (row, true)));
        }
        Ok(rows)
    }

    /// A mistyped name would otherwise give an empty file.
    fn check_projects(&self, store: &Store) -> Result<()> {
        if self.within.projects.is_empty() {
            return Ok(());
        }
        let names = store.project_names()?;
        for project in &self.within.projects {
            ensure!(
                names.contains(project),
                "no change belongs to the project {project:?}; the database has {}",
                if names.is_empty() { "none".into() } else { names.join(", ") }
            );
        }
        Ok(())
    }
}
