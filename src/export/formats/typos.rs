//! typos' configuration: `"wrong" = "right"`, or `""` to flag without fixing.

use super::{Entry, Export, Target, quoted, shell_word};
use anyhow::Result;
use std::io::Write;
use std::path::Path;

/// The pattern matches from itself to the end of this file, whatever the file is called.
const PREAMBLE: &str = r#"[default]
# Without this, `typos -w` would correct the words below.
extend-ignore-re = ["(?s)typomine-entries-follow.*"]
"#;

pub struct Typos;

impl Target for Typos {
    fn check(&self, entry: &Entry) -> Result<(), &'static str> {
        entry.check_words()?;
        if !entry.misspelling.chars().all(char::is_alphabetic) {
            return Err("typos matches only words made of letters");
        }
        Ok(())
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        writeln!(out, "{PREAMBLE}\n[default.extend-words]")?;
        for entry in &export.entries {
            let right = safe_fix(entry).unwrap_or_default();
            writeln!(out, "{} = {}", quoted(&entry.misspelling), quoted(right))?;
        }
        Ok(())
    }

    fn how_to_load(&self, file: &Path) -> Option<String> {
        Some(format!("load it with: typos -c {}", shell_word(file)))
    }
}

/// typos panics when it capitalises a correction whose first letter is not ASCII.
pub fn safe_fix(entry: &Entry) -> Option<&str> {
    entry.automatic_fix().filter(|right| right.starts_with(|c: char| c.is_ascii()))
}
