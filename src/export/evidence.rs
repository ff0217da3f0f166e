//! Writes the Markdown table of evidence that goes with a pull request to another dictionary.

use super::clearest_line::{excerpt, link, obscurity};
use super::markdown::code;
use super::{Export, Misspelling};
use crate::model::{Entry, FixedLine, Forecast, WordFinding, WordUse};
use anyhow::Result;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::collections::{BTreeSet, HashMap};
use std::io::Write;
use typomine_text::counted;
use typomine_text::lexicon::corpus;

const SHORT_SHA: usize = 12;

/// The characters that would end a link or a cell, and are therefore encoded in a URL.
const LINK_ENDS: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'|').add(b'\\').add(b'`');

const PLACES_SHOWN: usize = 5;

/// A column's title, and the mark that aligns it.
type Column = (&'static str, &'static str);

const TEXT: &str = "---";
const NUMBER: &str = "--:";

pub fn write(export: &Export, out: &mut dyn Write) -> Result<()> {
    let mut by_pair = HashMap::<_, Vec<&FixedLine>>::new();
    for line in &export.lines {
        by_pair.entry((&line.misspelling, &line.correction)).or_default().push(line);
    }
    // The cells of an empty entry give the header, so that it always matches the rows.
    let header = row(export, &Misspelling::default(), &Entry::default(), &[]);
    let (titles, marks): (Vec<_>, Vec<_>) = header.into_iter().map(|(column, _)| column).unzip();
    writeln!(out, "| {} |\n|{}|", titles.join(" | "), marks.join("|"))?;
    for misspelling in &export.misspellings {
        for entry in &misspelling.entries {
            let lines = by_pair.remove(&(&entry.misspelling, &entry.correction));
            let cells = row(export, misspelling, entry, &lines.unwrap_or_default());
            let cells: Vec<String> = cells.into_iter().map(|(_, cell)| cell).collect();
            writeln!(out, "| {} |", cells.join(" | "))?;
        }
    }
    Ok(())
}

fn row(
    export: &Export,
    misspelling: &Misspelling,
    entry: &Entry,
    lines: &[&FixedLine],
) -> Vec<(Column, String)> {
    let example = lines.iter().min_by_key(|line| obscurity(line));
    let spread = misspelling.spread_of(entry);
    let mut row = vec![
        (("Misspelling", TEXT), code(&entry.misspelling)),
        (("Correction", TEXT), code(&entry.correction)),
        (("Fixes", NUMBER), entry.fixes.to_string()),
    ];
    // The built-in dictionary has neither the names of the projects nor their lines.
    if export.is_builtin {
        row.push((("Projects", NUMBER), spread.projects.to_string()));
    } else {
        let projects: BTreeSet<_> = lines.iter().filter_map(|line| line.project.as_ref()).collect();
        row.push((("Projects", TEXT), codes(projects)));
        row.push((("Example", TEXT), example.map(|line| code(&excerpt(line))).unwrap_or_default()));
    }
    let word = &entry.misspelling;
    row.extend([
        (("Commit", TEXT), example.map(|line| commit(line)).unwrap_or_default()),
        (("Authors", NUMBER), spread.authors.to_string()),
        (("Alternatives", TEXT), codes(&misspelling.alternatives)),
        (("Living code", TEXT), living_use(word, export.stored_use.get(word))),
    ]);
    if export.is_for_tree {
        let columns = [("Source", TEXT), ("Probability", NUMBER), ("Places", TEXT)];
        let cells = misspelling.finding.as_ref().map(tree_cells).unwrap_or_default();
        row.extend(columns.into_iter().zip(cells));
    }
    if export.is_extended {
        let explanation = misspelling.forecast.as_ref().and_then(Forecast::explanation);
        let source = explanation.map_or("fixed".into(), |reason| format!("predicted: {reason}"));
        row.push((("Source", TEXT), source));
    }
    row
}

/// Says how widely code uses the word, as in `40 files in 3 projects`. The database's trees may be
/// part of the embedded corpus, so the wider of the two counts is shown, not their sum.
fn living_use(word: &str, stored: Option<&WordUse>) -> String {
    match corpus::usage(word).or_wider(stored.copied().unwrap_or_default()) {
        WordUse { files: 0, .. } => "0 files".into(),
        WordUse { files, projects, .. } => format!(
            "{} in {}",
            counted(files.into(), "file", "files"),
            counted(projects.into(), "project", "projects")
        ),
    }
}

fn tree_cells(finding: &WordFinding) -> [String; 3] {
    let place = |(path, line): &(String, u32)| code(&format!("{path}:{line}"));
    let mut places: Vec<_> = finding.places.iter().take(PLACES_SHOWN).map(place).collect();
    if finding.places.len() > PLACES_SHOWN {
        places.push(format!("and {} more", finding.places.len() - PLACES_SHOWN));
    }
    let source = match (finding.is_predicted, corpus::usage(&finding.word).fixes) {
        (false, _) => "learned".to_owned(),
        (true, 0) => "predicted".to_owned(),
        (true, fixes) => {
            format!("predicted; {} in the corpus", counted(fixes.into(), "fix", "fixes"))
        }
    };
    [source, finding.probability.to_string(), places.join(", ")]
}

fn codes<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    texts.into_iter().map(|text| code(text)).collect::<Vec<_>>().join(", ")
}

fn commit(line: &FixedLine) -> String {
    let name =
        line.commit.as_ref().map(|name| code(&name.chars().take(SHORT_SHA).collect::<String>()));
    match link(line) {
        Some(url) => {
            format!(
                "[{}]({})",
                name.as_deref().unwrap_or("patch"),
                utf8_percent_encode(url, LINK_ENDS)
            )
        }
        None => name.unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::clearest_line::tests::line;
    use crate::export::{Format, Known, Selection};

    #[test]
    fn the_example_with_a_link_is_shown_and_stays_in_its_cell() {
        let lines = [
            line("teh first", Some("javascript:alert(1)")),
            line("\tteh `a` | @dev1 \x1b", Some("https://example.org/a (b)|c")),
        ];
        let mut out = Vec::new();
        let misspellings = vec![Misspelling::of("teh", &["the"])];
        let export =
            Export::new(Format::Csv, &Selection::default(), &Known::default(), misspellings)
                .unwrap();
        let usage = WordUse { projects: 1, files: 9_000_000, ..WordUse::default() };
        let stored_use = [("teh".to_owned(), usage)].into_iter().collect();
        write(&Export { lines: lines.into(), stored_use, ..export }, &mut out).unwrap();
        assert_eq!(
            String::from_utf8(out).unwrap().lines().last().unwrap(),
            "| `teh` | `the` | 1 | `lld` | `` teh `a` \\| @dev1 \\u{1b} `` \
             | [`0123456789ab`](https://example.org/a%20%28b%29%7Cc) | 0 |  | 9,000,000 files in 1 project |"
        );
    }
}
