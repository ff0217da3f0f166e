//! The published dictionary, which the binary carries as two of its own CSV exports.

use super::misspelling::Misspelling;
use crate::model::{Entry, Spread};
use anyhow::{Context, Result};
use jiff::Timestamp;
use serde::Deserialize;
use typomine_text::fitted_text;

fn table_of_words() -> &'static str {
    fitted_text!("dictionary/words.csv")
}

fn table_of_phrases() -> &'static str {
    fitted_text!("dictionary/phrases.csv")
}

/// A row of the embedded table of words or of phrases. A phrase's row lacks some of the columns.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Row {
    #[serde(alias = "phrase")]
    misspelling: String,
    correction: String,
    fixes: usize,
    occurrences: usize,
    confidence: f64,
    first_seen: String,
    last_seen: String,
    automatic: u8,
    alternatives: String,
    projects: usize,
    authors: usize,
}

impl Row {
    fn entry(&self) -> Entry {
        let second = |date: &str| date.parse().ok().map(Timestamp::as_second);
        Entry {
            misspelling: self.misspelling.clone(),
            correction: self.correction.clone(),
            fixes: self.fixes,
            occurrences: self.occurrences,
            confidence: self.confidence,
            first_seen: second(&self.first_seen),
            last_seen: second(&self.last_seen),
            automatic: self.automatic == 1,
            alternatives: self.alternatives.split_terminator(',').map(str::to_owned).collect(),
        }
    }
}

/// The misspelled words, sorted.
pub fn words() -> Result<Vec<Misspelling>> {
    read(table_of_words())
}

/// The phrases that are wrong wherever they stand, sorted.
pub fn phrases() -> Result<Vec<Misspelling>> {
    read(table_of_phrases())
}

/// The words or phrases that are this text, or are corrected to it. `text` is in lower case.
pub fn look_up(text: &str) -> Result<Vec<Misspelling>> {
    let file = if text.contains(' ') { table_of_phrases() } else { table_of_words() };
    let is_wanted =
        |line: &&str| line.split(',').take(2).any(|cell| cell.eq_ignore_ascii_case(text));
    let mut lines = file.lines();
    let wanted: Vec<&str> = lines.next().into_iter().chain(lines.filter(is_wanted)).collect();
    read(&wanted.join("\n"))
}

fn read(csv: &str) -> Result<Vec<Misspelling>> {
    let rows: Result<Vec<Row>, _> =
        csv::Reader::from_reader(csv.as_bytes()).deserialize().collect();
    let rows = rows.context("the built-in dictionary is damaged; install typomine again")?;
    let mut all = Misspelling::of_dictionary(rows.iter().map(Row::entry).collect());
    for Row { misspelling, correction, projects, authors, .. } in rows {
        if let Ok(at) = all.binary_search_by(|other| other.word.cmp(&misspelling)) {
            all[at].spread.insert(correction, Spread { projects, authors });
        }
    }
    Ok(all)
}
