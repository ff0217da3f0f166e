//! The published dictionary, which the binary carries as two of its own CSV exports.

use super::misspelling::Misspelling;
use crate::model::{Entry, FixedLine, Forecast, Ground, Spread};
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
    source: Ground,
    based_on: String,
    support: Option<u32>,
    chance: f64,
    /// The link to one commit that made the fix.
    url: String,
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

/// The misspelled words, sorted. Only the extended dictionary has the predicted ones.
pub fn words(is_extended: bool) -> Result<Vec<Misspelling>> {
    let mut rows = read(table_of_words())?;
    rows.retain(|row| is_extended || row.source == Ground::Fixed);
    Ok(grouped(rows))
}

/// The phrases that are wrong wherever they stand, sorted.
pub fn phrases() -> Result<Vec<Misspelling>> {
    Ok(grouped(read(table_of_phrases())?))
}

/// One fix of each entry, of which only the link is known. Source lines are not published.
pub fn linked_fixes() -> Result<Vec<FixedLine>> {
    let fix = |Row { misspelling, correction, url, .. }| {
        let commit = Some(url.rsplit_once('/')?.1.to_owned());
        Some(FixedLine { misspelling, correction, commit, url: Some(url), ..FixedLine::default() })
    };
    Ok(read(table_of_words())?.into_iter().filter_map(fix).collect())
}

/// The words or phrases that are this text, or are corrected to it. `text` is in lower case.
pub fn look_up(text: &str) -> Result<Vec<Misspelling>> {
    let file = if text.contains(' ') { table_of_phrases() } else { table_of_words() };
    let is_wanted =
        |line: &&str| line.split(',').take(2).any(|cell| cell.eq_ignore_ascii_case(text));
    let mut lines = file.lines();
    let wanted: Vec<&str> = lines.next().into_iter().chain(lines.filter(is_wanted)).collect();
    Ok(grouped(read(&wanted.join("\n"))?))
}

fn read(csv: &str) -> Result<Vec<Row>> {
    let rows: Result<_, _> = csv::Reader::from_reader(csv.as_bytes()).deserialize().collect();
    rows.context("the built-in dictionary is damaged; install typomine again")
}

fn grouped(rows: Vec<Row>) -> Vec<Misspelling> {
    let mut all = Misspelling::of_dictionary(rows.iter().map(Row::entry).collect());
    for row in rows {
        let Row { projects, authors, source, based_on, chance, .. } = row;
        let support = row.support.unwrap_or_default();
        if let Ok(at) = all.binary_search_by(|other| other.word.cmp(&row.misspelling)) {
            all[at].spread.insert(row.correction, Spread { projects, authors });
            all[at].forecast = Some(Forecast { ground: source, based_on, support, chance });
        }
    }
    all
}
