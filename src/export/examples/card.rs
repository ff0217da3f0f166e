//! Writes the data card: the page that says what a published set of examples holds, and where it
//! came from.

use super::example::Example;
use crate::export::markdown::code;
use crate::export::selection::Selection;
use crate::export::split::{Split, SplitBy};
use anyhow::Result;
use jiff::Timestamp;
use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use typomine_text::{counted, thousands};

/// The sections on the method, the licence and the limits, which are the same for every set.
const FIXED_SECTIONS: &str = include_str!("card.md");

/// The length of the day at the start of a date, such as `2020-02-03`.
const DAY_BYTES: usize = 10;

pub fn write(examples: &[Example], selection: &Selection, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "# Corrections of typos\n\n{}\n", summary(examples))?;
    writeln!(out, "## Counts\n\n| Class | Train | Test |\n|---|--:|--:|")?;
    write_rows(examples, |example| code(&example.class), out)?;
    writeln!(out, "\n{}\n", split_sentence(selection.split_by))?;
    writeln!(out, "{}\n", selection_sentence(selection))?;
    write!(out, "{FIXED_SECTIONS}")?;
    writeln!(out, "\n## Sources\n\n| Project | Read from | Train | Test |\n|---|---|--:|--:|")?;
    write_rows(examples, source_cells, out)
}

fn summary(examples: &[Example]) -> String {
    let distinct = |by: SplitBy| {
        examples.iter().map(|example| example.group(by)).collect::<BTreeSet<_>>().len() as u64
    };
    let days = || examples.iter().filter_map(|example| example.date.as_ref()?.get(..DAY_BYTES));
    let period = days().min().zip(days().max());
    format!(
        "This data set has {} from {} in {}{}. It was exported by typomine {}.",
        counted(examples.len() as u64, "example", "examples"),
        counted(distinct(SplitBy::Change), "change", "changes"),
        counted(distinct(SplitBy::Project), "project", "projects"),
        period.map(|(first, last)| format!(", dated {first} to {last}")).unwrap_or_default(),
        env!("CARGO_PKG_VERSION"),
    )
}

/// Writes a row for each distinct result of `cells`, with its numbers of examples in both splits.
fn write_rows(
    examples: &[Example],
    cells: impl Fn(&Example) -> String,
    out: &mut dyn Write,
) -> Result<()> {
    let mut counts = BTreeMap::<String, [u64; 2]>::new();
    for example in examples {
        counts.entry(cells(example)).or_default()[usize::from(example.split == Split::Test)] += 1;
    }
    for (cells, [train, test]) in counts {
        writeln!(out, "| {cells} | {} | {} |", thousands(train), thousands(test))?;
    }
    Ok(())
}

fn source_cells(example: &Example) -> String {
    let project = example.project.as_deref().map_or("unknown".to_owned(), code);
    let source = match (&example.repository, &example.list) {
        (Some(repository), _) => code(repository),
        (None, Some(list)) => format!("the mailing list {}", code(list)),
        (None, None) => "a source with no known address".to_owned(),
    };
    format!("{project} | {source}")
}

fn split_sentence(split_by: SplitBy) -> &'static str {
    match split_by {
        SplitBy::Line => {
            "The split is by line. No line is `before` in both sets, but one change often gives \
             examples to both, and a test line may be the neighbour of a training line."
        }
        SplitBy::Change => {
            "The split is by change. No commit or patch gives examples to both sets, but a \
             project does."
        }
        SplitBy::Project => "The split is by project. No project gives examples to both sets.",
    }
}

fn selection_sentence(selection: &Selection) -> String {
    let Selection { min_confidence, min_fixes, limit, within, valid_words, .. } = selection;
    let since = within.start().and_then(|start| Timestamp::from_second(start).ok());
    let conditions = [
        (*min_confidence > 0.0).then(|| format!("have a confidence of at least {min_confidence}")),
        (*min_fixes > 1)
            .then(|| format!("make a replacement that at least {min_fixes} changes made")),
        since.map(|since| format!("are not known to be older than {}", since.strftime("%F"))),
        (!valid_words.is_empty()).then(|| "change no word of a list of valid words".to_owned()),
        limit.map(|limit| format!("are among the {limit} most confident")),
    ];
    match &Vec::from_iter(conditions.into_iter().flatten())[..] {
        [] => "No edit was left out for its confidence, so doubtful ones are included.".to_owned(),
        conditions => format!("The set holds only edits that {}.", conditions.join(", and ")),
    }
}
