//! How the logs use the words of suspected pairs. A word that many changes keep using is a
//! term of the project, whatever the word lists say.

use super::identity::Changes;
use crate::model::{Class, Fix, Pair};
use anyhow::Result;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Enough to tell one person's habit from a shared term.
const MOST_AUTHORS: usize = 4;

/// Logs wait until they are this large, and are then searched in parallel.
const BATCH_BYTES: usize = 1 << 20;

#[derive(Debug, Clone, Default)]
pub struct Usage {
    /// Distinct changes whose log has the word. Logs that announce fixes quote typos, and are left out.
    pub changes: u32,
    authors: Vec<u32>,
}

impl Usage {
    pub fn authors(&self) -> usize {
        self.authors.len()
    }
}

#[derive(Default)]
pub struct Vocabulary {
    /// The place of each word in `usage`.
    words: FxHashMap<Box<[u8]>, u32>,
    usage: Vec<Usage>,
    /// The logs, in lower case, of the changes that made a suspected fix.
    logs: FxHashMap<usize, String>,
}

impl Vocabulary {
    /// `logs` gives the log of each sighting in turn.
    pub fn read(
        pairs: &[Pair],
        changes: &Changes<'_>,
        logs: impl FnOnce(&mut dyn FnMut(&[u8])) -> Result<()>,
    ) -> Result<Self> {
        let (mut survey, mut index) = (Survey::of(pairs), 0);
        logs(&mut |log| {
            if changes.is_best(index) {
                let author = changes.sightings[index].author;
                survey.read(index, changes.is_announced(index), author, log);
            }
            index += 1;
        })?;
        Ok(survey.finish())
    }

    pub fn usage(&self, word: &str) -> &Usage {
        static UNUSED: Usage = Usage { changes: 0, authors: Vec::new() };
        self.words.get(word.as_bytes()).map_or(&UNUSED, |&at| &self.usage[at as usize])
    }

    pub fn log(&self, fix: &Fix) -> &str {
        self.logs.get(&fix.change).map_or("", String::as_str)
    }

    fn words_in(&self, log: &[u8]) -> Vec<u32> {
        let lowered: Vec<u8> = log.iter().map(u8::to_ascii_lowercase).collect();
        let mut found = Vec::with_capacity(32);
        let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\'');
        for word in lowered.split(|&byte| !is_letter(byte)).filter(|word| word.len() >= 3) {
            let bare = word.strip_prefix(b"'").and_then(|word| word.strip_suffix(b"'"));
            found.extend(self.words.get(bare.unwrap_or(word)));
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// Builds a [`Vocabulary`] from the logs.
pub struct Survey {
    vocabulary: Vocabulary,
    text: Vec<u8>,
    /// The author of each log in `text`.
    waiting: Vec<(u32, Range<usize>)>,
}

impl Survey {
    pub fn of(pairs: &[Pair]) -> Self {
        let mut vocabulary = Vocabulary::default();
        for pair in pairs.iter().filter(|pair| pair.class == Class::Misspelling) {
            for word in [&pair.old, &pair.new] {
                let next = vocabulary.words.len() as u32;
                vocabulary.words.entry(word.as_bytes().into()).or_insert(next);
            }
            vocabulary.logs.extend(pair.fixes.iter().map(|fix| (fix.change, String::new())));
        }
        vocabulary.usage.resize(vocabulary.words.len(), Usage::default());
        Self { vocabulary, text: Vec::new(), waiting: Vec::new() }
    }

    /// Call it once for each change, in any order.
    pub fn read(&mut self, change: usize, announced: bool, author: u32, log: &[u8]) {
        if let Some(kept) = self.vocabulary.logs.get_mut(&change) {
            *kept = String::from_utf8_lossy(log).to_lowercase();
        }
        if announced || self.vocabulary.words.is_empty() {
            return;
        }
        self.waiting.push((author, self.text.len()..self.text.len() + log.len()));
        self.text.extend_from_slice(log);
        if self.text.len() >= BATCH_BYTES {
            self.count_waiting();
        }
    }

    pub fn finish(mut self) -> Vocabulary {
        self.count_waiting();
        self.vocabulary
    }

    fn count_waiting(&mut self) {
        let search = |(author, log): (u32, Range<usize>)| {
            (author, self.vocabulary.words_in(&self.text[log]))
        };
        let found: Vec<(u32, Vec<u32>)> = self.waiting.par_drain(..).map(search).collect();
        self.text.clear();
        for (author, words) in found {
            for word in words {
                let usage = &mut self.vocabulary.usage[word as usize];
                usage.changes += 1;
                if usage.authors.len() < MOST_AUTHORS && !usage.authors.contains(&author) {
                    usage.authors.push(author);
                }
            }
        }
    }
}
