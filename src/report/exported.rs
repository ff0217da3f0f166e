//! Shows why `export` leaves out a word whose pair is accepted.

use crate::export::Omission;
use anyhow::Result;
use std::io::Write;
use typomine_text::printable;

/// What `export` does with a misspelled word or phrase.
pub struct Exported {
    pub word: String,
    /// The formats that cannot hold its entry. It is `None` if the word is no entry at all.
    pub omissions: Option<Vec<Omission>>,
}

/// Writes nothing of a word that every export has.
pub fn write_omissions(words: &[Exported], out: &mut dyn Write) -> Result<()> {
    for Exported { word, omissions } in words {
        let word = printable(word);
        let Some(omissions) = omissions else {
            writeln!(
                out,
                "Every export leaves out \"{word}\". Its fixes count, but living code uses it on purpose \
                 or it reads\nas a name, so a checker must not flag it. `typomine review accept` \
                 overrules that.\n"
            )?;
            continue;
        };
        for Omission { formats, reason } in omissions {
            writeln!(
                out,
                "The export for {} leaves out \"{word}\": {reason}.",
                formats.join(", ")
            )?;
        }
        if !omissions.is_empty() {
            writeln!(out)?;
        }
    }
    Ok(())
}
