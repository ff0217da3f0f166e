//! The report is one HTML file with the findings, the charts and the dictionary.
//!
//! The templates hold the wording and escape every value. Text from a source also goes through
//! [`crate::private`], which hides e-mail addresses.

mod charts;
pub mod dictionary;
mod findings;
mod headline;
mod heat_map;
mod lifetimes;
mod rates;
mod sums;
mod table;
mod timeline;
mod wrapping;

use super::figures::{
    Ambiguity, Comeback, Confusion, Directory, HardWord, Manner, NamedCount, Overview, Project,
    Proposals, RealWord, SlipCount, WrongPhrase,
};
use crate::private::{self, clean, shortened};
use anyhow::Result;
use askama::Template;
use charts::{Bar, Bars};
use dictionary::Row;
use heat_map::HeatMap;
pub use lifetimes::Lifetimes;
use rates::{Rates, rate_table};
use std::cmp::Reverse;
use std::io::Write;
use table::Table;
pub use timeline::Timeline;
use typomine_text::{counted, thousands};
use wrapping::wrappable;

const BARS: usize = 12;
const LIST_ITEMS: usize = 8;
const HARDEST_WORDS: usize = 6;
const FILE_TYPES: usize = 5;

/// How many rows are written as plain HTML. The rest are in a `noscript`, which a browser with
/// scripts need not parse.
const ROWS_PARSED: usize = 200;

/// Whether the page quotes source lines and logs, and names people.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    Shown,
    Withheld,
}

/// All that the page shows. The lists are whole answers of the library's queries.
#[derive(Template)]
#[template(path = "page.html", config = "src/report/page/askama.toml")]
pub struct Page {
    pub with_evidence: bool,
    pub all: Overview,
    pub projects: Vec<Project>,
    pub proposals: Vec<Proposals>,
    pub hardest: Vec<HardWord>,
    pub manners: Vec<Manner>,
    pub timeline: Option<Timeline>,
    pub lifetimes: Option<Lifetimes>,
    pub slips: Vec<SlipCount>,
    pub confusions: Vec<Confusion>,
    pub contexts: Vec<NamedCount>,
    pub directories: Vec<Directory>,
    pub file_types: Vec<NamedCount>,
    pub comebacks: Vec<Comeback>,
    pub real_words: Vec<RealWord>,
    pub phrases: Vec<WrongPhrase>,
    pub ambiguities: Vec<Ambiguity>,
    pub fixers: Vec<NamedCount>,
    /// The entries, and after them the fixed words that are no entries.
    pub rows: Vec<Row>,
    /// The phrases and the real-word pairs. They count in no figure, but the search finds them.
    pub real_word_rows: Vec<Row>,
}

impl Page {
    const STYLE: &str = include_str!("page.css");
    const SCRIPT: &str = include_str!("page.js");

    /// Writes the page. The same figures always give the same bytes.
    pub fn write(mut self, out: &mut dyn Write) -> Result<()> {
        if !self.with_evidence {
            // A patch made by hand can name its author's home folder.
            self.directories.retain(|row| !private::is_personal(&row.directory));
            self.comebacks.retain(|row| !private::is_personal(&row.path));
        }
        self.directories.truncate(BARS);
        self.hardest.truncate(HARDEST_WORDS);
        self.file_types.truncate(FILE_TYPES);
        self.comebacks.truncate(LIST_ITEMS);
        self.real_words.truncate(LIST_ITEMS);
        self.phrases.truncate(BARS);
        self.ambiguities.truncate(LIST_ITEMS);
        self.fixers.truncate(LIST_ITEMS);
        Ok(self.write_into(out)?)
    }

    /// Pairs each slip's description with its name, so that the search finds it by either:
    /// `[["a word spelled as it sounds", "sound-alike"]]`.
    fn slip_phrases(&self) -> serde_json::Value {
        self.slips.iter().map(|row| vec![slip_phrase(&row.slip), row.slip.clone()]).collect()
    }

    fn listed_projects(&self) -> &[Project] {
        &self.projects[..self.projects.len().min(BARS)]
    }

    fn project_table(&self) -> Table {
        let projects = self.listed_projects().iter();
        let named = projects.map(|row| (self.project_name(row.project.as_deref()), row.share));
        let fixes = self.listed_projects().iter().map(|row| thousands(row.share.fixes));
        rate_table("Project", named).with_second_column("Fixes", fixes)
    }

    fn all_rows(&self) -> Vec<&Row> {
        self.rows.iter().chain(&self.real_word_rows).collect()
    }

    fn seen_once(&self) -> u64 {
        self.entries().filter(|row| row.entry.fixes == 1).count() as u64
    }

    fn entries(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.is_entry())
    }

    /// The rows that have a fix, the most often fixed first, whether or not they are entries.
    fn ranked_rows(&self) -> Vec<&Row> {
        let mut rows: Vec<&Row> = self.rows.iter().filter(|row| row.entry.fixes > 0).collect();
        rows.sort_by_key(|row| Reverse(row.entry.fixes));
        rows
    }

    fn commonest_chart(&self) -> Bars {
        let bars = self.ranked_rows().into_iter().take(BARS).map(|row| {
            let remark = if row.is_entry() { "" } else { " (no entry)" };
            let note = format!("→ {}{remark}", row.entry.correction);
            Bar::count(&row.entry.misspelling, &note, row.entry.fixes)
        });
        Bars::new("The commonest misspellings", "Fixes", bars)
    }

    fn slip_chart(&self) -> Bars {
        let bars =
            self.slips.iter().map(|row| Bar::count(&row.slip, &arrow(&row.example), row.fixes));
        Bars::new("Kinds of slip", "Fixes", bars)
    }

    fn heat_map(&self) -> HeatMap {
        HeatMap::new(&self.confusions)
    }

    fn directory_chart(&self) -> Bars {
        let bars = self.directories.iter().map(|row| {
            let name = if row.directory.is_empty() { "(top level)" } else { &row.directory };
            let project =
                (self.projects.len() > 1).then(|| self.project_name(row.project.as_deref()));
            Bar::count(name, &project.unwrap_or_default(), row.fixes)
        });
        Bars::new("Fixes by directory", "Fixes", bars)
    }

    fn count_chart(title: &'static str, counts: &[NamedCount]) -> Bars {
        Bars::new(title, "Fixes", counts.iter().map(|row| Bar::count(&row.name, "", row.fixes)))
    }
}

/// Draws the `->` of a query's example as an arrow.
fn arrow(example: &str) -> String {
    clean(example).replace(" -> ", " → ")
}

/// Turns a clause into a sentence, with a capital and a full stop.
fn sentence(clause: &str) -> String {
    let (first, rest) = clause.split_at(clause.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}

/// Writes a share as `37%`, or with a decimal where that matters, as in `1.4%` and `99.8%`.
fn percent(part: u64, whole: u64) -> String {
    let share = 100.0 * part as f64 / whole.max(1) as f64;
    format!("{share:.*}%", usize::from(part > 0 && part != whole && !(9.95..99.5).contains(&share)))
}

/// Describes a kind of slip so that it can end the sentence "Most fixes put right…".
fn slip_phrase(slip: &str) -> String {
    match slip {
        "transposition" => "two letters in the wrong order".to_owned(),
        "undoubled letter" => "a double letter typed once".to_owned(),
        "sound-alike" => "a word spelled as it sounds".to_owned(),
        "several" => "several slips in one word".to_owned(),
        "extra letter" | "apostrophe" => format!("an {slip}"),
        _ => format!("a {slip}"),
    }
}
