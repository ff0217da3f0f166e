//! typos' configuration: `"wrong" = "right"`, or `""` to flag without fixing.

use super::{Export, Misspelling, Target, quoted, shell_word};
use anyhow::Result;
use std::io::Write;
use std::path::Path;

/// The start of the exported file. typos checks that file like any other, so it holds a pattern
/// that matches its own text and all that follows. The entries are then skipped whatever the file
/// is called.
const PREAMBLE: &str = r#"[default]
# Without this, `typos -w` would correct the words below.
extend-ignore-re = ["(?s)typomine-entries-follow.*"]
"#;

pub struct Typos;

impl Target for Typos {
    fn check(&self, misspelling: &Misspelling) -> Result<(), &'static str> {
        misspelling.check_words()?;
        if !misspelling.word.chars().all(char::is_alphabetic) {
            return Err("typos matches only words made of letters");
        }
        Ok(())
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "{PREAMBLE}\n[default.extend-words]")?;
        for misspelling in &export.misspellings {
            let right = safe_fix(misspelling).unwrap_or_default();
            writeln!(out, "{} = {}", quoted(&misspelling.word), quoted(right))?;
        }
        Ok(())
    }

    fn how_to_load(&self, file: &Path) -> Option<String> {
        Some(format!("load it with: typos -c {}", shell_word(file)))
    }
}

/// The correction that typos may apply. typos panics when it capitalises a correction whose first
/// letter is not ASCII.
pub fn safe_fix(misspelling: &Misspelling) -> Option<&str> {
    misspelling.automatic_fix().filter(|right| right.starts_with(|c: char| c.is_ascii()))
}
