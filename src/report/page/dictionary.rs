//! The rows of the page's dictionary, each with the fixes that bear it out.

use crate::model::{ListedEntry, Specimen};
use crate::private::{HIDDEN, addresses, clean, link, shortened};
use std::collections::HashMap;

pub const FIXES_QUOTED: usize = 3;

/// A quoted line keeps this many characters on each side of the changed word.
const MARGIN: usize = 70;

pub struct Row {
    pub entry: ListedEntry,
    pub quotes: Vec<Quote>,
}

impl Row {
    pub fn is_entry(&self) -> bool {
        self.entry.reason.is_none()
    }

    /// The class of the row's element. The page shows a row that has one only if a search finds it.
    pub fn class(&self) -> Option<&'static str> {
        match self.entry.slip.as_deref() {
            Some("phrase") => Some("phrase"),
            Some("real word" | "grammar") => Some("real-word"),
            _ => (!self.is_entry()).then_some("no-entry"),
        }
    }

    pub fn written(&self) -> String {
        or_nothing(&self.entry.misspelling)
    }

    pub fn meant(&self) -> String {
        or_nothing(&self.entry.correction)
    }

    /// What `typomine show` must be given to explain the row, quoted for a shell if need be.
    pub fn argument_of_show(&self) -> String {
        let ListedEntry { misspelling, correction, .. } = &self.entry;
        let word = clean(if misspelling.is_empty() { correction } else { misspelling });
        if word.contains([' ', '\'']) { format!("\"{word}\"") } else { word }
    }

    pub fn unquoted_fixes(&self) -> u64 {
        self.entry.fixes.saturating_sub(self.quotes.len() as u64)
    }
}

/// One side of a pair, which is empty if the fix inserted or dropped a word.
fn or_nothing(word: &str) -> String {
    if word.is_empty() { "(nothing)".to_owned() } else { clean(word) }
}

/// One fix, ready to show.
pub struct Quote {
    pub old: Marked,
    pub new: Marked,
    pub title: String,
    pub link: Option<String>,
    /// Whether the new word is a misspelling too, which a later fix corrected.
    pub is_still_wrong: bool,
    /// The project, the file and the line.
    pub place: String,
    /// The svn revision, such as `r123`, or else the start of the sha.
    pub commit: Option<String>,
    /// The remark on a patch that was only proposed, which names its list.
    pub proposal: Option<String>,
    /// The author and the day, as far as they are known.
    pub made: String,
}

/// A line around its changed word.
pub struct Marked {
    pub before: String,
    pub word: String,
    pub after: String,
}

/// Gives each entry the first of its specimens, one for each change.
pub fn rows(entries: Vec<ListedEntry>, specimens: Vec<Specimen>) -> Vec<Row> {
    let mut chosen: HashMap<_, Vec<&Specimen>> = HashMap::new();
    for specimen in &specimens {
        let key = (specimen.misspelling.clone(), specimen.correction.to_lowercase());
        let quoted = chosen.entry(key).or_default();
        if quoted.len() < FIXES_QUOTED
            && quoted.iter().all(|other| other.change_id != specimen.change_id)
        {
            quoted.push(specimen);
        }
    }
    let rows = entries.into_iter().map(|entry| {
        let key = (entry.misspelling.clone(), entry.correction.to_lowercase());
        let quotes = chosen.remove(&key).into_iter().flatten().map(Quote::new).collect();
        Row { quotes, entry }
    });
    rows.collect()
}

impl Quote {
    fn new(fix: &Specimen) -> Self {
        let sha = fix.sha.as_ref().map(|sha| clean(&sha.chars().take(10).collect::<String>()));
        let joined = |parts: [&Option<String>; 2]| {
            let parts: Vec<_> =
                parts.into_iter().flatten().map(|part| shortened(part, 160)).collect();
            parts.join(" · ")
        };
        Self {
            old: Marked::new(&fix.old_line, fix.old_column, &fix.misspelling),
            new: Marked::new(&fix.new_line, fix.new_column, &fix.new_word),
            is_still_wrong: fix.new_word.to_lowercase() != fix.correction.to_lowercase(),
            title: shortened(fix.log.trim().lines().next().unwrap_or("(no log)"), 120),
            link: fix.url.as_deref().and_then(link),
            place: joined([&fix.project, &Some(format!("{}:{}", fix.path, fix.line))]),
            commit: fix.revision.map(|revision| format!("r{revision}")).or(sha),
            proposal: (fix.landed == 0).then(|| match &fix.list {
                Some(list) => format!("patch mailed to {}, not seen to land", shortened(list, 40)),
                None => "mailed patch, not seen to land".to_owned(),
            }),
            made: joined([&fix.author, &fix.day]),
        }
    }
}

impl Marked {
    /// Cuts the line around the word at `column`, which counts characters from 1. The line may
    /// write the word in another case.
    fn new(line: &str, column: usize, word: &str) -> Self {
        let offset = |index| line.char_indices().nth(index).map_or(line.len(), |(at, _)| at);
        let first = column.saturating_sub(1);
        let span = offset(first)..offset(first.saturating_add(word.chars().count()));
        // Hide an address that overlaps the word here. Once the line is cut at the word, its pieces
        // would no longer be recognised as an address.
        let mut covered = span.clone();
        for address in addresses(line) {
            if address.start < span.end && span.start < address.end {
                covered = covered.start.min(address.start)..covered.end.max(address.end);
            }
        }
        let hidden = |is_hidden| if is_hidden { HIDDEN } else { "" };
        let before = clean(line[..covered.start].trim_start()) + hidden(covered.start < span.start);
        let after = shortened(line[covered.end..].trim_end(), MARGIN);
        let after = hidden(span.end < covered.end).to_owned() + &after;
        let before = match before.char_indices().nth_back(MARGIN) {
            Some((start, _)) if start > 0 => format!("…{}", &before[start..]),
            _ => before,
        };
        Self { before, word: clean(&line[span]), after }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(line: &str, column: usize, word: &str) -> String {
        let Marked { before, word, after } = Marked::new(line, column, word);
        format!("{before}<{word}>{after}")
    }

    #[test]
    fn the_word_is_found_by_characters_and_keeps_its_case() {
        assert_eq!(marked("\t// é getLenght()", 10, "lenght"), "// é get<Lenght>()");
        assert_eq!(marked("short", 99, "word"), "short<>");
    }

    #[test]
    fn an_address_is_hidden_all_but_the_word() {
        let shown = marked("Ask dev@exmaple.org now", 9, "exmaple");
        assert_eq!(shown, "Ask [address]<exmaple>[address] now");
        assert_eq!(
            marked("Is avaliable at example.org.", 4, "avaliable"),
            "Is <avaliable>[address]."
        );
    }

    #[test]
    fn long_lines_are_cut_around_the_word() {
        let line = format!("{0} teh {0}", "é".repeat(500));
        let before = "é".repeat(MARGIN);
        let after = "é".repeat(MARGIN - 1);
        assert_eq!(marked(&line, 502, "teh"), format!("…{before} <teh> {after}…"));
    }
}
