//! The dictionary as files that other tools load: which entries, in which format, with what
//! evidence.

mod entry;
mod evidence;
mod formats;
mod installed;
mod known;
mod selection;
mod word_file;

pub use formats::Format;
pub use known::Known;
pub use selection::Selection;
pub use word_file::read_words;

use crate::store::{FixedLine, Store};
use anyhow::Result;
use entry::Entry;
use std::collections::BTreeMap;
use std::io::Write;

/// Writes what `export` writes with no options.
pub fn write_default(store: &Store, out: &mut dyn Write) -> Result<()> {
    Export::prepare(store, Format::Codespell, &Selection::default(), false)?.write(out)
}

/// The selected entries that one format can express, and an account of the others.
pub struct Export {
    format: Format,
    /// Sorted by misspelling.
    entries: Vec<Entry>,
    /// Read only if the format or the evidence needs them.
    lines: Vec<FixedLine>,
    pub left_out: LeftOut,
}

#[derive(Default)]
pub struct LeftOut {
    /// The misspellings left out for each reason.
    pub by_reason: BTreeMap<&'static str, Vec<String>>,
    /// One sentence for each entry that another dictionary contradicts.
    pub conflicts: Vec<String>,
}

impl LeftOut {
    fn add(&mut self, reason: &'static str, entry: &Entry) {
        self.by_reason.entry(reason).or_default().push(entry.misspelling.clone());
    }
}

impl Export {
    pub fn prepare(
        store: &Store,
        format: Format,
        selection: &Selection,
        with_evidence: bool,
    ) -> Result<Self> {
        let mut left_out = LeftOut::default();
        let entries = selection.narrow(selection.read(store)?, format.target(), &mut left_out);
        let mut lines = Vec::new();
        if with_evidence || format == Format::TypoCorpus {
            let rows = entries.iter().flat_map(|entry| &entry.rows);
            let pairs: Vec<_> = rows.map(|row| (&*row.misspelling, &*row.correction)).collect();
            lines = store.fixed_lines(&pairs, &selection.within)?;
        }
        Ok(Self { format, entries, lines, left_out })
    }

    pub fn entry_count(&self) -> usize {
        self.entries.len()
    }

    pub fn ambiguous_count(&self) -> usize {
        self.entries.iter().filter(|entry| entry.corrections.len() > 1).count()
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        self.format.target().write(self, out)
    }

    /// A Markdown table. The export must have been prepared with evidence.
    pub fn write_evidence(&self, out: &mut dyn Write) -> Result<()> {
        evidence::write(&self.entries, &self.lines, out)
    }
}
