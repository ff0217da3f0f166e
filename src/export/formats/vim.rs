//! Vim's abbreviations, which correct a word as it is typed.

use super::{Entry, Export, Target, shell_word};
use anyhow::Result;
use std::io::Write;
use std::path::Path;

/// Vim's MAXMAPLEN. A longer abbreviation is an error.
const KEY_BYTES: usize = 50;

pub struct Vim;

impl Target for Vim {
    fn check(&self, entry: &Entry) -> Result<(), &'static str> {
        entry.check_words()?;
        entry.sole_correction()?;
        if !entry.misspelling.chars().all(|c| c.is_alphabetic() || c.is_ascii_digit()) {
            Err("Vim abbreviates only words made of letters and digits")
        } else if entry.misspelling.len() > KEY_BYTES {
            Err("too long for Vim")
        } else if entry.is_data {
            Err("unsafe to fix unasked, which Vim would do")
        } else {
            Ok(())
        }
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let line = |entry: &Entry| {
            format!("iabbrev {} {}\n", entry.misspelling, entry.corrections.concat())
        };
        let script: String = export.entries.iter().map(line).collect();
        if !script.is_ascii() {
            writeln!(out, "scriptencoding utf-8")?;
        }
        Ok(out.write_all(script.as_bytes())?)
    }

    fn how_to_load(&self, file: &Path) -> Option<String> {
        Some(format!("load it with: vim -S {}, or :source it in your vimrc", shell_word(file)))
    }
}
