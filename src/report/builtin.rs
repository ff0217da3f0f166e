//! Shows what the built-in dictionary says of a word or phrase, and what a database predicts of it.

use super::explain::write_rest;
use crate::export::Misspelling;
use crate::model::{Forecast, Sample};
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
    entries.shown.iter().try_for_each(|misspelling| write_entry(misspelling, out))?;
    write_rest(entries.more, "  ", ("entry", "entries"), out)?;
    Ok(writeln!(out)?)
}

/// Writes what the database's fixes imply of a word that has no entry, if they imply anything.
pub fn write_prediction(predicted: Option<&Misspelling>, out: &mut dyn Write) -> Result<()> {
    let Some(misspelling) = predicted else { return Ok(()) };
    writeln!(out, "Implied by the fixes of this database:")?;
    write_entry(misspelling, out)?;
    Ok(writeln!(out)?)
}

fn write_entry(misspelling: &Misspelling, out: &mut dyn Write) -> Result<()> {
    let action = match misspelling.automatic_fix() {
        Some(_) => "a checker may apply it",
        None => "a checker only flags it",
    };
    let pair = format!("{} -> {}", misspelling.word, misspelling.offered().join(", "));
    if let Some(explanation) = misspelling.forecast.as_ref().and_then(Forecast::explanation) {
        writeln!(out, "  {pair} (predicted, so only `export --extended` can have it; {action})")?;
        return Ok(writeln!(out, "    It is {explanation}.")?);
    }
    let fixes = counted(misspelling.fixes() as u64, "fix", "fixes");
    let projects = misspelling.spread.values().map(|spread| spread.projects as u64).max();
    let projects = projects.filter(|projects| *projects > 0);
    let projects = projects.map(|count| format!(" in {}", counted(count, "project", "projects")));
    Ok(writeln!(out, "  {pair} ({fixes}{}; {action})", projects.unwrap_or_default())?)
}
