//! Writes codespell's dictionary: `wrong->right`. A comma on a line makes codespell flag the word
//! without fixing it. A comment or a blank line would crash codespell.

use super::{Export, Misspelling, Target, shell_word};
use anyhow::Result;
use std::io::Write;
use std::path::Path;

pub struct Codespell;

impl Target for Codespell {
    fn check(&self, misspelling: &Misspelling) -> Result<(), &'static str> {
        misspelling.check_words()
    }

    fn check_contribution(&self, misspelling: &Misspelling) -> Result<(), &'static str> {
        if misspelling.offered().len() == 1 && misspelling.automatic_fix().is_none() {
            return Err(
                "not safe to rewrite, and codespell's own lists always rewrite a word that has one correction",
            );
        }
        misspelling.check_english()
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        let line = |misspelling: &Misspelling| match misspelling.automatic_fix() {
            Some(right) => format!("{}->{right}\n", misspelling.word),
            None => format!("{}->{},\n", misspelling.word, misspelling.offered().join(", ")),
        };
        let mut lines: Vec<String> = export.misspellings.iter().map(line).collect();
        if !export.is_best_first {
            // This is the order that codespell's own tests demand.
            lines.sort_by_cached_key(|line| line.to_lowercase());
        }
        Ok(out.write_all(lines.concat().as_bytes())?)
    }

    fn how_to_load(&self, file: &Path) -> Option<String> {
        // `-D -` is codespell's own list. It comes last, so it wins for a word that both lists
        // have.
        Some(format!("load it with: codespell -D {} -D -", shell_word(file)))
    }
}
