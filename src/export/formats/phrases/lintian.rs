//! lintian's list of corrections of several words: `EXPRESSION||correction`.

use super::pattern::{check_words, expression};
use crate::export::formats::{Target, lintian};
use crate::export::{Export, Misspelling};
use anyhow::Result;
use std::io::Write;
use std::path::Path;

pub struct Lintian;

impl Target for Lintian {
    fn check(&self, phrase: &Misspelling) -> Result<(), &'static str> {
        check_words(phrase)?;
        phrase.sole_correction().map(drop)
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        for phrase in &export.misspellings {
            writeln!(out, "(?i){}||{}", expression(&phrase.word), phrase.offered().concat())?;
        }
        Ok(())
    }

    fn how_to_load(&self, file: &Path) -> Option<String> {
        Some(lintian::how_to_load(file, "data/spelling/corrections-multiword"))
    }
}
