//! A substitution rule for Vale, whose keys are regular expressions.

use super::pattern::{check_words, expression};
use crate::export::formats::{Target, quoted, vale};
use crate::export::{Export, Misspelling};
use anyhow::Result;
use std::io::Write;
use std::path::Path;

/// The start of the Vale rule. `nonword` turns off Vale's own word boundaries, since each key has
/// stricter ones.
const RULE: &str = "\
extends: substitution
message: \"Use '%s' instead of '%s'.\"
level: error
ignorecase: true
capitalize: true
nonword: true
action:
  name: replace
swap:";

pub struct Vale;

impl Target for Vale {
    fn check(&self, phrase: &Misspelling) -> Result<(), &'static str> {
        check_words(phrase)?;
        let is_too_long = quoted(&expression(&phrase.word)).len() > vale::KEY_BYTES;
        if is_too_long { Err("too long for Vale") } else { Ok(()) }
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "{RULE}{}", if export.misspellings.is_empty() { " {}" } else { "" })?;
        for phrase in &export.misspellings {
            let corrections = phrase.offered().join("|");
            writeln!(out, "  {}: {}", quoted(&expression(&phrase.word)), quoted(&corrections))?;
        }
        Ok(())
    }

    fn how_to_load(&self, file: &Path) -> Option<String> {
        vale::how_to_load(file, "styles/Typomine/Phrases.yml")
    }
}
