//! Writes the list that lintian and Linux's checkpatch read: `wrong||right`. checkpatch reads each
//! misspelling as a regular expression.

use super::{Export, Misspelling, Target, shell_word};
use anyhow::Result;
use std::io::Write;
use std::path::Path;

const PLACE: &str = "data/spelling/corrections";

pub struct Lintian;

impl Target for Lintian {
    fn check(&self, misspelling: &Misspelling) -> Result<(), &'static str> {
        misspelling.check_words()?;
        misspelling.sole_correction().map(drop)
    }

    fn write(&self, export: &Export, out: &mut dyn Write) -> Result<()> {
        for misspelling in &export.misspellings {
            writeln!(out, "{}||{}", misspelling.word, misspelling.offered().concat())?;
        }
        Ok(())
    }

    fn how_to_load(&self, file: &Path) -> Option<String> {
        Some(how_to_load(file, PLACE))
    }
}

/// How to load a list that lintian looks for at `place` in a folder.
pub fn how_to_load(file: &Path, place: &str) -> String {
    let (first, folder) = match file.ancestors().nth(3).filter(|_| file.ends_with(place)) {
        Some(folder) => (String::new(), shell_word(folder)),
        None => (format!("save it as DIR/{place}, and "), "DIR".into()),
    };
    format!(
        "{first}load it with: spellintian --include-dir {folder} FILE...\n\
         it replaces lintian's own list, unless you end it with the line @include-parent"
    )
}
