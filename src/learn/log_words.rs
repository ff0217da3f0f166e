//! Counts how many commit logs use each word.

use crate::model::LogUse;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::ops::{Range, RangeInclusive};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use typomine_text::prose::{run_hash, stretches};

/// How many bytes of logs are gathered before they are handed to a thread.
const BATCH_BYTES: usize = 256 << 10;

/// How many batches may wait for one thread.
const WAITING_BATCHES: usize = 16;

/// The most threads that count beside the one that reads the logs. Each keeps a table of its own,
/// and more would only wait for logs.
const MOST_HELPERS: usize = 3;

/// The caller also reads the logs, so it counts one batch while each helper counts this many.
const HELPERS_SHARE: usize = 4;

const WORD_BYTES: RangeInclusive<usize> = 3..=40;

/// Puts a text in lower case, and turns each byte outside ASCII into a space.
fn normalise(text: &mut [u8]) {
    for byte in text {
        *byte = if byte.is_ascii() { byte.to_ascii_lowercase() } else { b' ' };
    }
}

/// Finds the stretches of a normalised log that have the length of a word, without their quotes.
fn tokens(log: &[u8]) -> impl Iterator<Item = Range<usize>> {
    stretches(log).filter(|token| WORD_BYTES.contains(&token.len())).map(|token| {
        let is_quoted = log[token.start] == b'\'' && log[token.end - 1] == b'\'';
        if is_quoted { token.start + 1..token.end - 1 } else { token }
    })
}

/// Returns the token if it is counted. Only letters make a misspelling, so shas and most names in
/// code need no count.
fn as_word(token: &[u8]) -> Option<String> {
    let is_word = token.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'\''));
    is_word.then(|| String::from_utf8_lossy(token).into_owned())
}

/// The distinct words of a log, in lower case: `Don't use 'foo' in foo_bar2` gives `don't`, `foo`
/// and `use`.
pub fn words_of_log(log: &[u8]) -> Vec<String> {
    let mut log = log.to_vec();
    normalise(&mut log);
    let mut words: Vec<String> = tokens(&log).filter_map(|token| as_word(&log[token])).collect();
    words.sort_unstable();
    words.dedup();
    words
}

/// Counts how many logs use each word, and by how many authors. Other threads count the logs while
/// the caller reads more.
pub struct Census {
    batch: Batch,
    /// The number of batches so far, which decides who counts the next.
    batches: usize,
    own_table: WordTable,
    helpers: Vec<(SyncSender<Batch>, JoinHandle<WordTable>)>,
}

/// Logs that are not yet counted.
#[derive(Default)]
struct Batch {
    text: Vec<u8>,
    /// The author of each log, and its range in `text`.
    logs: Vec<(u32, Range<usize>)>,
}

impl Census {
    /// Starts counting the words of logs, on the caller's thread and up to `spare_threads` others.
    pub fn new(spare_threads: usize) -> Self {
        let start_helper = |_| {
            let (sender, batches) = sync_channel(WAITING_BATCHES);
            let count = move || {
                let mut table = WordTable::default();
                batches.into_iter().for_each(|batch| table.count(batch));
                table
            };
            (sender, thread::spawn(count))
        };
        let helpers = (0..spare_threads.min(MOST_HELPERS)).map(start_helper).collect();
        Self { batch: Batch::default(), batches: 0, own_table: WordTable::default(), helpers }
    }

    /// Adds one log. Call it once for each change, in any order.
    pub fn read(&mut self, author: u32, log: &[u8]) {
        let Batch { text, logs } = &mut self.batch;
        logs.push((author, text.len()..text.len() + log.len()));
        text.extend_from_slice(log);
        if text.len() >= BATCH_BYTES {
            self.hand_on_batch();
        }
    }

    /// Waits for the counts of all the logs that were read, and returns them sorted by word.
    pub fn finish(mut self) -> Vec<(String, LogUse)> {
        self.hand_on_batch();
        let mut words = self.own_table.words;
        let threads: Vec<_> = self.helpers.into_iter().map(|(_, thread)| thread).collect();
        for thread in threads {
            let mut table = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            // The smaller table is merged into the larger, which is less work.
            if table.words.len() > words.len() {
                std::mem::swap(&mut table.words, &mut words);
            }
            for (key, counted) in table.words {
                let usage = counted.usage;
                words.entry(key).and_modify(|known| known.usage.merge(&usage)).or_insert(counted);
            }
        }
        let mut usage: Vec<_> =
            words.into_values().map(|counted| (counted.word, counted.usage)).collect();
        usage.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        usage
    }

    /// The batches go round in a fixed order, so that the result does not depend on timing.
    fn hand_on_batch(&mut self) {
        let batch = std::mem::take(&mut self.batch);
        self.batches += 1;
        match self.batches % (HELPERS_SHARE * self.helpers.len() + 1) {
            0 => self.own_table.count(batch),
            // Sending fails only if the helper panicked, which `finish` passes on.
            turn => _ = self.helpers[turn % self.helpers.len()].0.send(batch),
        }
    }
}

#[derive(Default)]
struct WordTable {
    /// The key is a hash of the word, which is quicker to compare than the word.
    words: FxHashMap<u64, CountedWord>,
    logs: u32,
}

struct CountedWord {
    word: String,
    usage: LogUse,
    /// The number of the last log that had the word, so that a log counts once.
    last_log: u32,
}

impl WordTable {
    fn count(&mut self, Batch { mut text, logs }: Batch) {
        normalise(&mut text);
        for (author, log) in logs {
            self.logs += 1;
            for token in tokens(&text[log.clone()]) {
                let token = log.start + token.start..log.start + token.end;
                let counted = match self.words.entry(run_hash(&text, token.clone())) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        let Some(word) = as_word(&text[token]) else { continue };
                        new.insert(CountedWord { word, usage: LogUse::default(), last_log: 0 })
                    }
                };
                if std::mem::replace(&mut counted.last_log, self.logs) != self.logs {
                    counted.usage.add(author);
                }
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
    fn any_number_of_threads_gives_the_same_counts() {
        let counts = |spare_threads| {
            let mut census = Census::new(spare_threads);
            let padding = ".".repeat(BATCH_BYTES / 8);
            for author in 0..99 {
                let name = ["café", "tea", "milk"][author as usize % 3];
                census.read(author % 6, format!("Add {name}{padding}").as_bytes());
            }
            let usage = census.finish().into_iter();
            Vec::from_iter(
                usage.map(|(word, uses)| format!("{word} {} {}", uses.changes, uses.authors())),
            )
        };
        for spare_threads in [0, 1, 7] {
            assert_eq!(counts(spare_threads), ["add 99 4", "caf 33 2", "milk 33 2", "tea 33 2"]);
        }
    }

    #[test]
    fn a_census_counts_changes_and_authors() {
        let mut census = Census::new(1);
        for (author, log) in [(1, "Add a flag, a FLAG"), (2, "Drop the flag"), (2, "the flag")] {
            census.read(author, log.as_bytes());
        }
        let usage = census.finish();
        let counts: Vec<_> = usage
            .iter()
            .map(|(word, uses)| (word.as_str(), uses.changes, uses.authors()))
            .collect();
        assert_eq!(counts, [("add", 1, 1), ("drop", 1, 1), ("flag", 3, 2), ("the", 2, 1)]);
    }
}
