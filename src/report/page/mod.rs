//! The page: one HTML file with the findings, the charts and the dictionary.
//!
//! The templates hold the wording and escape every value. Text from a source also goes through
//! [`private`], which hides e-mail addresses.

mod charts;
pub mod dictionary;
mod findings;
mod heat_map;
mod lifetimes;
mod private;
mod rates;
mod table;
mod timeline;

use super::figures::{
    Ambiguity, Comeback, Common, Confusion, Directory, HardWord, Manner, Overview, Project,
    RealWord, SlipTally, Tally,
};
use crate::text::{counted, thousands};
use anyhow::Result;
use askama::Template;
use charts::{Bar, Bars};
use dictionary::Row;
use heat_map::HeatMap;
pub use lifetimes::Lifetimes;
use private::{clean, shortened};
use rates::{Rates, rate_table};
use std::io::Write;
use table::Table;
pub use timeline::Timeline;

const BARS: usize = 12;
const LIST_ITEMS: usize = 8;
const HARDEST_WORDS: usize = 6;
const FILE_TYPES: usize = 5;

/// Rows after these are in a `noscript`, which a browser with scripts need not parse.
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
    pub commonest: Vec<Common>,
    pub hardest: Vec<HardWord>,
    pub manners: Vec<Manner>,
    pub timeline: Option<Timeline>,
    pub lifetimes: Option<Lifetimes>,
    pub slips: Vec<SlipTally>,
    pub confusions: Vec<Confusion>,
    pub contexts: Vec<Tally>,
    pub directories: Vec<Directory>,
    pub file_types: Vec<Tally>,
    pub comebacks: Vec<Comeback>,
    pub real_words: Vec<RealWord>,
    pub ambiguities: Vec<Ambiguity>,
    pub fixers: Vec<Tally>,
    pub rows: Vec<Row>,
}

impl Page {
    const STYLE: &str = include_str!("page.css");
    const SCRIPT: &str = include_str!("page.js");

    /// The same figures give the same bytes.
    pub fn write(mut self, out: &mut dyn Write) -> Result<()> {
        // A few stray changes under another label are not worth a mention.
        let changes = self.all.changes;
        self.projects.retain(|row| row.share.fixes > 0 || row.share.changes * 100 >= changes);
        if !self.with_evidence {
            // A patch made by hand can name its author's home folder.
            self.directories.retain(|row| !private::is_personal(&row.directory));
            self.comebacks.retain(|row| !private::is_personal(&row.path));
        }
        self.commonest.truncate(BARS);
        self.directories.truncate(BARS);
        self.hardest.truncate(HARDEST_WORDS);
        self.file_types.truncate(FILE_TYPES);
        self.comebacks.truncate(LIST_ITEMS);
        self.real_words.truncate(LIST_ITEMS);
        self.ambiguities.truncate(LIST_ITEMS);
        self.fixers.truncate(LIST_ITEMS);
        Ok(self.write_into(out)?)
    }

    /// `clang`, `clang and lld`, or `clang, lld, polly and 9 more projects`.
    fn subject(&self) -> Option<String> {
        let named = self.projects.iter().filter_map(|row| row.project.as_deref());
        let mut names: Vec<String> = named.map(|name| shortened(name, 40)).collect();
        if names.len() > 4 {
            let more = names.split_off(3).len();
            names.push(format!("{more} more projects"));
        }
        let last = names.pop()?;
        Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
    }

    /// Says so, and why, if the parts of a chart do not add up to the page's total.
    fn sum_note(&self, sum: u64, cause: &str) -> String {
        if sum == self.all.fixes {
            return String::new();
        }
        let (sum, all) = (thousands(sum), counted(self.all.fixes, "fix", "fixes"));
        format!("These add up to {sum}, against {all} in all: {cause}.")
    }

    fn slip_sum(&self) -> u64 {
        self.slips.iter().map(|row| row.fixes).sum()
    }

    fn context_sum(&self) -> u64 {
        self.contexts.iter().map(|row| row.fixes).sum()
    }

    fn entry_sum(&self) -> u64 {
        self.rows.iter().map(|row| row.entry.fixes).sum()
    }

    /// What the search needs to know of the slips: `[["a word spelled as it sounds", "sound-alike"]]`.
    fn slip_phrases(&self) -> serde_json::Value {
        self.slips.iter().map(|row| vec![slip_phrase(&row.slip), row.slip.clone()]).collect()
    }

    fn project_table(&self) -> Table {
        let projects = self.projects.iter().take(BARS).map(|row| {
            let name = shortened(row.project.as_deref().unwrap_or("(not known)"), 40);
            (format!("{name}: {}", counted(row.share.fixes, "fix", "fixes")), row.share)
        });
        rate_table("Project", projects)
    }

    fn seen_once(&self) -> u64 {
        self.rows.iter().filter(|row| row.entry.fixes == 1).count() as u64
    }

    fn commonest_chart(&self) -> Bars {
        let bars = self.commonest.iter().map(|pair| {
            Bar::count(&pair.misspelling, &format!("→ {}", pair.correction), pair.fixes)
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
            let project = row.project.as_deref().filter(|_| self.projects.len() > 1);
            Bar::count(name, project.unwrap_or_default(), row.fixes)
        });
        Bars::new("Fixes by directory", "Fixes", bars)
    }

    fn tally_chart(title: &'static str, tallies: &[Tally]) -> Bars {
        Bars::new(title, "Fixes", tallies.iter().map(|row| Bar::count(&row.name, "", row.fixes)))
    }
}

/// The queries write their examples in ASCII.
fn arrow(example: &str) -> String {
    clean(example).replace(" -> ", " → ")
}

/// `37%`, or `1.4%` where the decimal matters.
fn percent(part: u64, whole: u64) -> String {
    let share = 100.0 * part as f64 / whole.max(1) as f64;
    format!("{share:.*}%", usize::from(share < 9.95))
}

/// A kind of slip, as the end of "Most fixes put right…".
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
