//! Vim's abbreviations, which correct a word as it is typed.

use super::{Export, Misspelling, Target};
use anyhow::Result;
use std::io::Write;
use std::path::Path;

/// The longest abbreviation that Vim takes, which its source calls MAXMAPLEN.
const KEY_BYTES: usize = 50;

pub struct Vim;

impl Target for Vim {
    fn check(&self, misspelling: &Misspelling) -> Result<(), &'static str> {
        misspelling.check_words()?;
        misspelling.sole_correction()?;
        if !misspelling.word.chars().all(|c| c.is_alphabetic() || c.is_ascii_digit()) {
            Err("Vim abbreviates only words made of letters and digits")
        } else if misspelling.word.len() > KEY_BYTES {
            Err("too long for Vim")
        } else if !misspelling.is_certain {
            Err("not safe to rewrite, and Vim applies every abbreviation")
        } else {
            Ok(())
        }
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let line = |misspelling: &Misspelling| {
            format!("iabbrev {} {}\n", misspelling.word, misspelling.offered().concat())
        };
        let script: String = export.misspellings.iter().map(line).collect();
        if !script.is_ascii() {
            writeln!(out, "scriptencoding utf-8")?;
        }
        Ok(out.write_all(script.as_bytes())?)
    }

    fn how_to_load(&self, file: &Path) -> Option<String> {
        // Advise loading the file first, so that the user's own abbreviations override ours. The
        // later one wins, and `vim -S` would read ours last.
        Some(format!("load it with this line at the top of your vimrc: source {}", file.display()))
    }
}
