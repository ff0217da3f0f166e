//! Counts how many commit logs use each word.

use crate::model::LogUse;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::{Range, RangeInclusive};

/// How many bytes of logs are gathered before they are searched in parallel.
const BATCH_BYTES: usize = 1 << 20;

/// The most threads that count. Each keeps a table of its own, and more would only wait for the one
/// thread that reads the logs.
const MOST_THREADS: usize = 4;

const WORD_BYTES: RangeInclusive<usize> = 3..=40;

/// Splits a log into the words that are counted: `Don't use 'foo' in foo_bar2` gives `don't`, `use`
/// and `foo`. Only letters make a misspelling, so shas and most names in code need no count.
fn words(lowered: &[u8]) -> impl Iterator<Item = &[u8]> {
    let tokens =
        lowered.split(|byte| !(byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\'')));
    tokens
        .filter(|token| WORD_BYTES.contains(&token.len()))
        .filter(|token| token.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'\'')))
        .map(|word| word.strip_prefix(b"'").and_then(|it| it.strip_suffix(b"'")).unwrap_or(word))
}

/// The distinct words of a log, in lower case.
pub fn words_of_log(log: &[u8]) -> Vec<String> {
    let lowered = log.to_ascii_lowercase();
    let mut words: Vec<String> = words(&lowered).map(text).collect();
    words.sort_unstable();
    words.dedup();
    words
}

fn text(word: &[u8]) -> String {
    String::from_utf8_lossy(word).into_owned()
}

/// Counts how many logs use each word, and by how many authors.
pub struct Census {
    tables: Vec<WordTable>,
    text: Vec<u8>,
    /// The logs that are not yet counted, each as its author and its range in `text`.
    waiting: Vec<(u32, Range<usize>)>,
}

impl Default for Census {
    fn default() -> Self {
        let threads = rayon::current_num_threads().min(MOST_THREADS);
        Self { tables: vec![WordTable::default(); threads], text: Vec::new(), waiting: Vec::new() }
    }
}

impl Census {
    /// Adds one log. Call it once for each change, in any order.
    pub fn read(&mut self, author: u32, log: &[u8]) {
        self.waiting.push((author, self.text.len()..self.text.len() + log.len()));
        self.text.extend_from_slice(log);
        if self.text.len() >= BATCH_BYTES {
            self.count_waiting();
        }
    }

    /// The counts of all the logs that were read, sorted by word.
    pub fn finish(mut self) -> Vec<(String, LogUse)> {
        self.count_waiting();
        let counted = self.tables.into_iter().flat_map(|table| table.words);
        let mut usage: Vec<_> = counted.map(|(word, (usage, _))| (text(&word), usage)).collect();
        usage.par_sort_by(|a, b| a.0.cmp(&b.0));
        usage.dedup_by(|later, first| {
            let is_same = later.0 == first.0;
            if is_same {
                first.1.merge(&later.1);
            }
            is_same
        });
        usage
    }

    fn count_waiting(&mut self) {
        self.text.make_ascii_lowercase();
        let share = self.waiting.len().div_ceil(self.tables.len()).max(1);
        self.waiting.par_chunks(share).zip(&mut self.tables).for_each(|(logs, table)| {
            logs.iter().for_each(|(author, log)| table.count(*author, &self.text[log.clone()]));
        });
        self.waiting.clear();
        self.text.clear();
    }
}

#[derive(Clone, Default)]
struct WordTable {
    /// Each word's counts, with the number of the last log that had it, so that a log counts once.
    words: FxHashMap<Box<[u8]>, (LogUse, u32)>,
    logs: u32,
}

impl WordTable {
    fn count(&mut self, author: u32, lowered: &[u8]) {
        self.logs += 1;
        for word in words(lowered) {
            let (usage, last_log) = match self.words.get_mut(word) {
                Some(known) => known,
                None => self.words.entry(word.into()).or_default(),
            };
            if std::mem::replace(last_log, self.logs) != self.logs {
                usage.add(author);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_gives_its_plain_words_once() {
        let words = words_of_log(b"Don't use 'foo' in foo_bar or abc123. Use it!");
        assert_eq!(words, ["don't", "foo", "use"]);
    }

    #[test]
    fn a_census_counts_changes_and_authors() {
        let mut census = Census::default();
        for (author, log) in [(1, "Add a flag, a FLAG"), (2, "Drop the flag"), (2, "the flag")] {
            census.read(author, log.as_bytes());
        }
        let usage = census.finish();
        let counts: Vec<_> =
            usage.iter().map(|(word, it)| (word.as_str(), it.changes, it.authors())).collect();
        assert_eq!(counts, [("add", 1, 1), ("drop", 1, 1), ("flag", 3, 2), ("the", 2, 1)]);
    }
}
