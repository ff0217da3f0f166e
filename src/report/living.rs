//! Shows how living code uses a word, and what the model makes of it in one tree.

use crate::model::{PhrasePlace, Prediction, Reach, Sample, WordCount, WordFinding, WordUse};
use anyhow::Result;
use std::io::Write;
use typomine_text::lexicon::{self, Meaning, corpus};
use typomine_text::{counted, printable};

/// A feature that moved the log-odds by less than this is not shown.
const LIGHTEST_SHOWN: f32 = 0.25;

/// Writes how the corpus uses a word or phrase, and how the `stored` trees do if there are any.
pub fn write_use(word: &str, stored: Option<WordUse>, out: &mut dyn Write) -> Result<()> {
    let corpus = corpus::usage(word);
    let verdict = match lexicon::meaning(word, corpus, stored.unwrap_or_default()) {
        _ if word.contains(' ') => "",
        Meaning::Typo => "",
        Meaning::Disputed => " (perhaps on purpose in some places)",
        Meaning::Meant => " (on purpose)",
    };
    writeln!(out, "How living code uses \"{}\"{verdict}:", printable(word))?;
    if word.contains(' ') && corpus == WordUse::default() {
        let why = "has only an estimate, since fewer than two of its projects fixed it";
        return Ok(writeln!(out, "  The built-in corpus {why}.")?);
    }
    write_figures("The built-in corpus:", corpus, out)?;
    for (way, reach) in [("as a word of text", corpus.in_text), ("as a name", corpus.as_name)] {
        if reach.files > 0 && !word.contains(' ') {
            writeln!(out, "  {:20} {} {way}", "", files_in_projects(reach, 0))?;
        }
    }
    if corpus.translating_projects > 0 {
        let projects = counted(corpus.translating_projects.into(), "project", "projects");
        writeln!(out, "  {:20} and text of other languages in {projects}", "")?;
    }
    stored.map_or(Ok(()), |stored| write_figures("This database:", stored, out))
}

fn write_figures(name: &str, usage: WordUse, out: &mut dyn Write) -> Result<()> {
    let reach = Reach { projects: usage.projects, files: usage.files };
    let fixes = counted(usage.fixes.into(), "fix", "fixes");
    Ok(writeln!(out, "  {name:20} {}, {fixes}", files_in_projects(reach, usage.uses))?)
}

fn files_in_projects(reach: Reach, uses: u32) -> String {
    let files = counted(reach.files.into(), "file", "files");
    let uses = (uses > 0).then(|| format!(" ({})", counted(uses.into(), "use", "uses")));
    let projects = counted(reach.projects.into(), "project", "projects");
    format!("{files}{} in {projects}", uses.unwrap_or_default())
}

pub fn write_count(count: WordCount, out: &mut dyn Write) -> Result<()> {
    let files = counted(count.files.into(), "file", "files");
    let uses = counted(count.uses.into(), "use", "uses");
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
            writeln!(out, "Predicted in the tree, and safe to fix automatically.")?
        }
        Ok(_) => writeln!(out, "Predicted in the tree, and only flagged.")?,
        Err(reason) => write_no_prediction(reason, out)?,
    }
    let offered: Vec<String> = (prediction.corrections.iter())
        .map(|(right, share)| format!("{} ({:.0}%)", printable(right), share * 100.0))
        .collect();
    let word = printable(&prediction.word);
    let probability = prediction.probability;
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

/// Writes the first `most` places of a phrase in a tree, each with its finding and the reason for it.
pub fn write_phrase_places(
    places: Vec<PhrasePlace>,
    most: usize,
    out: &mut dyn Write,
) -> Result<()> {
    if places.is_empty() {
        return Ok(writeln!(
            out,
            "The phrase does not occur in the files of the tree that are checked."
        )?);
    }
    let reported = places.iter().filter(|place| place.finding.is_some()).count();
    let reported = counted(reported as u64, "place", "places");
    writeln!(out, "Judged by its sentence, it is reported at {reported} in the tree:")?;
    let places = Sample::first(most, places);
    for PhrasePlace { path, line, finding } in &places.shown {
        write!(out, "  {}:{line}: ", printable(path))?;
        let Some(finding) = finding else {
            writeln!(
                out,
                "not reported: it is not likely enough a mistake here, is no running text, or was accepted"
            )?;
            continue;
        };
        let shown = |text: &str| match text.trim() {
            "" => "(nothing)".to_owned(),
            text => printable(text).into_owned(),
        };
        let corrections: Vec<String> =
            finding.corrections.iter().map(|right| shown(right)).collect();
        let probability = finding.probability;
        writeln!(
            out,
            "{} -> {}: probability {probability:.3}",
            shown(&finding.text),
            corrections.join(", ")
        )?;
        writeln!(out, "    Why: {}", printable(&finding.reason))?;
    }
    super::explain::write_rest(places.more, "  ", ("place", "places"), out)
}
