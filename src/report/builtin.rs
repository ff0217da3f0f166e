//! Shows what the built-in dictionary says of a word or phrase.

use super::explain::write_rest;
use crate::export::Misspelling;
use crate::model::Sample;
use anyhow::Result;
use std::io::Write;
use typomine_text::{counted, printable};

/// Writes the entries that have `word` as their misspelling or correction. If there are none, it
/// says so only when there is no database.
pub fn write_entries(
    word: &str,
    entries: &Sample<Misspelling>,
    has_database: bool,
    out: &mut dyn Write,
) -> Result<()> {
    if !has_database {
        writeln!(
            out,
            "There is no database, so this answer comes from the built-in dictionary.\n"
        )?;
    }
    if entries.shown.is_empty() {
        if !has_database {
            writeln!(out, "It has no entry for \"{}\".\n", printable(word))?;
        }
        return Ok(());
    }
    writeln!(out, "In the built-in dictionary:")?;
    for misspelling in &entries.shown {
        let fixes = counted(misspelling.fixes() as u64, "fix", "fixes");
        let projects = misspelling.spread.values().map(|spread| spread.projects as u64).max();
        let projects = projects.filter(|projects| *projects > 0);
        let projects =
            projects.map(|count| format!(" in {}", counted(count, "project", "projects")));
        let action = match misspelling.automatic_fix() {
            Some(_) => "a checker may apply it",
            None => "a checker only flags it",
        };
        let wrong = &misspelling.word;
        let offered = misspelling.offered().join(", ");
        writeln!(
            out,
            "  {wrong} -> {offered} ({fixes}{}; {action})",
            projects.unwrap_or_default()
        )?;
    }
    write_rest(entries.more, "  ", ("entry", "entries"), out)?;
    Ok(writeln!(out)?)
}
