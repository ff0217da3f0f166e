//! The dictionary as files that other tools load: which entries, in which format, with what
//! evidence.

mod evidence;
mod example;
mod formats;
mod known;
mod misspelling;
mod selection;

pub use formats::Format;
pub use known::{Dictionary, Known, List, Listed};
pub use misspelling::{Misspelling, Stock};
pub use selection::Selection;
pub use word_file::read_words;

use crate::model::{Entry, FixedLine, WordUse};
use crate::text::word_file;
use anyhow::Result;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::io::Write;

/// The selected entries that one format can express, and an account of the others.
pub struct Export {
    format: Format,
    /// Sorted by misspelling.
    misspellings: Vec<Misspelling>,
    /// The lines behind the entries. Only the evidence and `typo-corpus` need them.
    pub lines: Vec<FixedLine>,
    /// How the database's own trees use each word. Only the evidence needs it.
    pub stored_use: FxHashMap<String, WordUse>,
    is_for_tree: bool,
    pub left_out: LeftOut,
    /// What was passed over, such as a file of the tree that could not be read.
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct LeftOut {
    /// The misspellings left out for each reason.
    pub by_reason: BTreeMap<&'static str, Vec<String>>,
    /// One sentence for each entry that another dictionary contradicts.
    pub conflicts: Vec<String>,
}

impl LeftOut {
    fn add(&mut self, reason: &'static str, misspelling: &Misspelling) {
        self.by_reason.entry(reason).or_default().push(misspelling.word.clone());
    }
}

impl Export {
    pub fn new(
        format: Format,
        selection: &Selection,
        known: &Known,
        misspellings: Vec<Misspelling>,
    ) -> Self {
        let mut left_out = LeftOut::default();
        let misspellings = selection.narrow(misspellings, known, format.target(), &mut left_out);
        let empty = |name| format!("{name} holds no words, so every entry is new to it");
        let warnings = known.empty.iter().map(empty).collect();
        Self {
            format,
            misspellings,
            lines: Vec::new(),
            stored_use: FxHashMap::default(),
            is_for_tree: selection.tree.is_some(),
            left_out,
            warnings,
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.misspellings.iter().flat_map(|misspelling| &misspelling.entries)
    }

    pub fn misspelling_count(&self) -> usize {
        self.misspellings.len()
    }

    pub fn ambiguous_count(&self) -> usize {
        self.misspellings.iter().filter(|misspelling| misspelling.offered().len() > 1).count()
    }

    pub fn predicted_count(&self) -> usize {
        self.misspellings.iter().filter(|misspelling| misspelling.is_predicted()).count()
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        self.format.target().write(self, out)
    }

    /// A Markdown table. It shows examples only if `lines` was filled.
    pub fn write_evidence(&self, out: &mut dyn Write) -> Result<()> {
        evidence::write(self, out)
    }
}
