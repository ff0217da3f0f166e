//! The dictionary as files that other tools load: which entries, in which format, with what
//! evidence.

pub mod builtin;
mod clearest_line;
mod evidence;
mod examples;
mod formats;
mod in_tree;
mod known;
mod markdown;
mod misspelling;
mod omissions;
mod repository;
mod selection;
mod split;

pub use examples::Examples;
pub use formats::Format;
pub use in_tree::entries_for_tree;
pub use known::{Dictionary, Known, List, Listed, flagged_by_typos};
pub use misspelling::{Misspelling, Stock};
pub use omissions::{Omission, omissions};
pub use selection::{LeftOut, Selection};
pub use split::SplitBy;
pub use word_file::read_words;

use crate::model::{Entry, FixedLine, WordUse};
use anyhow::Result;
use formats::Target;
use rustc_hash::FxHashMap;
use std::io::Write;
use std::path::Path;
use typomine_text::word_file;

/// The selected entries that one format can express, and an account of the others.
pub struct Export {
    target: &'static dyn Target,
    /// The misspellings, in alphabetical order unless the best come first.
    misspellings: Vec<Misspelling>,
    /// The lines behind the entries. Only the evidence and `typo-corpus` need them.
    pub lines: Vec<FixedLine>,
    /// How the database's own trees use each word. Only the evidence needs it.
    pub stored_use: FxHashMap<String, WordUse>,
    is_for_tree: bool,
    is_builtin: bool,
    is_extended: bool,
    is_of_phrases: bool,
    is_best_first: bool,
    pub left_out: LeftOut,
    /// What was passed over, such as a file of the tree that could not be read.
    pub warnings: Vec<String>,
}

impl Export {
    pub fn new(
        format: Format,
        selection: &Selection,
        known: &Known,
        misspellings: Vec<Misspelling>,
    ) -> Result<Self> {
        let target = selection.target(format)?;
        let mut left_out = LeftOut::default();
        let misspellings = selection.narrow(misspellings, known, target, &mut left_out);
        let empty = |name| format!("{name} holds no words, so every entry is new to it");
        let warnings = known.empty.iter().map(empty).collect();
        Ok(Self {
            target,
            misspellings,
            lines: Vec::new(),
            stored_use: FxHashMap::default(),
            is_for_tree: selection.tree.is_some(),
            is_builtin: selection.builtin,
            is_extended: selection.extended,
            is_of_phrases: selection.phrases,
            is_best_first: selection.best_first,
            left_out,
            warnings,
        })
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
        self.target.write(self, out)
    }

    /// How to put the export to use, given where it was saved.
    pub fn how_to_load(&self, file: Option<&Path>) -> Option<String> {
        self.target.how_to_load(file.unwrap_or(Path::new("FILE")))
    }

    /// Writes a Markdown table of the fixes. It shows examples only if `lines` was filled.
    pub fn write_evidence(&self, out: &mut dyn Write) -> Result<()> {
        evidence::write(self, out)
    }
}
