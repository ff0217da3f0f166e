//! The rows of the page's dictionary, each with the fixes that bear it out.

use super::private::{HIDDEN, addresses, clean, link, shortened};
use crate::model::{ListedEntry, Specimen};
use std::collections::HashMap;

pub const FIXES_QUOTED: usize = 3;

/// Characters kept on each side of the changed word.
const MARGIN: usize = 70;

pub struct Row {
    pub entry: ListedEntry,
    pub quotes: Vec<Quote>,
}

impl Row {
    pub fn unquoted_fixes(&self) -> u64 {
        self.entry.fixes.saturating_sub(self.quotes.len() as u64)
    }
}

/// One fix, ready to show.
pub struct Quote {
    pub old: Marked,
    pub new: Marked,
    pub title: String,
    pub link: Option<String>,
    /// File, commit, author and date, as far as they are known.
    pub origin: String,
}

/// A line around its changed word.
pub struct Marked {
    pub before: String,
    pub word: String,
    pub after: String,
}

pub fn rows(entries: Vec<ListedEntry>, specimens: Vec<Specimen>) -> Vec<Row> {
    let mut quotes: HashMap<_, Vec<Quote>> = HashMap::new();
    for specimen in specimens {
        let quote = Quote::new(&specimen);
        quotes.entry((specimen.misspelling, specimen.correction)).or_default().push(quote);
    }
    let rows = entries.into_iter().map(|entry| {
        let key = (entry.misspelling.clone(), entry.correction.clone());
        Row { quotes: quotes.remove(&key).unwrap_or_default(), entry }
    });
    rows.collect()
}

impl Quote {
    fn new(fix: &Specimen) -> Self {
        let sha = fix.sha.as_ref().map(|sha| sha.chars().take(10).collect());
        let origin = [
            fix.project.clone(),
            Some(format!("{}:{}", fix.path, fix.line)),
            fix.revision.map(|revision| format!("r{revision}")).or(sha),
            fix.author.clone(),
            fix.day.clone(),
        ];
        let origin: Vec<_> = origin.iter().flatten().map(|part| shortened(part, 160)).collect();
        Self {
            old: Marked::new(&fix.old_line, fix.old_column, &fix.misspelling),
            new: Marked::new(&fix.new_line, fix.new_column, &fix.new_word),
            title: shortened(fix.log.trim().lines().next().unwrap_or("(no log)"), 120),
            link: fix.url.as_deref().and_then(link),
            origin: origin.join(" · "),
        }
    }
}

impl Marked {
    /// `column` counts characters from 1. The line may write `word` in another case.
    fn new(line: &str, column: usize, word: &str) -> Self {
        let offset = |index| line.char_indices().nth(index).map_or(line.len(), |(at, _)| at);
        let first = column.saturating_sub(1);
        let mut span = offset(first)..offset(first.saturating_add(word.chars().count()));
        let mut word = clean(&line[span.clone()]);
        // The pieces of an address around a marked word would each pass for plain text.
        for address in addresses(line) {
            if address.start < span.end && span.start < address.end {
                span = span.start.min(address.start)..span.end.max(address.end);
                word = HIDDEN.to_owned();
            }
        }
        let before = clean(line[..span.start].trim_start());
        let before = match before.char_indices().nth_back(MARGIN) {
            Some((start, _)) if start > 0 => format!("…{}", &before[start..]),
            _ => before,
        };
        Self { before, word, after: shortened(line[span.end..].trim_end(), MARGIN) }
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
    fn a_word_inside_an_address_hides_all_of_it() {
        assert_eq!(marked("Ask dev@exmaple.org now", 9, "exmaple"), "Ask <[address]> now");
    }

    #[test]
    fn long_lines_are_cut_around_the_word() {
        let line = format!("{0} teh {0}", "é".repeat(500));
        let (before, after) = ("é".repeat(MARGIN), "é".repeat(MARGIN - 1));
        assert_eq!(marked(&line, 502, "teh"), format!("…{before} <teh> {after}…"));
    }
}
