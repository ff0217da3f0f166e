//! Shows how living code uses a word, and what the model makes of it in one tree.

use crate::model::{Prediction, Sample, WordCount, WordFinding, WordUse};
use crate::text::{counted, printable};
use anyhow::Result;
use std::io::Write;

/// Clues that weigh less are left out.
const LIGHTEST_SHOWN: f32 = 0.05;

/// `stored` is `None` without a database.
pub fn write_use(
    word: &str,
    corpus: WordUse,
    stored: Option<WordUse>,
    is_meant: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let verdict = if is_meant { ", on purpose" } else { "" };
    writeln!(out, "How living code uses \"{}\"{verdict}:", printable(word))?;
    for (name, usage) in [("The built-in corpus:", Some(corpus)), ("This database:", stored)] {
        let Some(WordUse { projects, files, uses, fixes }) = usage else { continue };
        let files = counted(files.into(), "file", "files");
        let uses = if uses > 0 {
            format!(" ({})", counted(uses.into(), "use", "uses"))
        } else {
            String::new()
        };
        let projects = counted(projects.into(), "project", "projects");
        writeln!(
            out,
            "  {name:20} {files}{uses} in {projects}, {}",
            counted(fixes.into(), "fix", "fixes")
        )?;
    }
    Ok(())
}

pub fn write_count(count: WordCount, out: &mut dyn Write) -> Result<()> {
    let (files, uses) =
        (counted(count.files.into(), "file", "files"), counted(count.uses.into(), "use", "uses"));
    Ok(writeln!(out, "  {:20} {files}, {uses}", "The tree:")?)
}

pub fn write_no_prediction(reason: &str, out: &mut dyn Write) -> Result<()> {
    Ok(writeln!(out, "Not predicted in the tree: {reason}.")?)
}

pub fn write_prediction(
    prediction: &Prediction,
    finding: &Result<WordFinding, &str>,
    places: &Sample<(String, u32)>,
    out: &mut dyn Write,
) -> Result<()> {
    match finding {
        Ok(finding) if !finding.is_predicted => {
            writeln!(out, "An entry of the database, and a typo in this tree too.")?
        }
        Ok(finding) if finding.automatic => {
            writeln!(out, "Predicted in the tree, and fixed automatically.")?
        }
        Ok(_) => writeln!(out, "Predicted in the tree, and only flagged.")?,
        Err(reason) => write_no_prediction(reason, out)?,
    }
    let offered: Vec<String> = (prediction.corrections.iter())
        .map(|(right, share)| format!("{} ({:.0}%)", printable(right), share * 100.0))
        .collect();
    let (word, probability) = (printable(&prediction.word), prediction.probability);
    writeln!(out, "  {word} -> {}: probability {probability:.3}", offered.join(", "))?;
    for (wording, weight) in
        prediction.reasons.iter().filter(|reason| reason.1.abs() >= LIGHTEST_SHOWN)
    {
        writeln!(out, "    {weight:+.1}  {wording}")?;
    }
    for (path, line) in &places.shown {
        writeln!(out, "  {}:{line}", printable(path))?;
    }
    super::explain::write_rest(places.more, "  ", ("place", "places"), out)
}
