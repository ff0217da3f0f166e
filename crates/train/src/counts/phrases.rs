//! The phrases that the corpus has fixed, and a search for them in the projects' current text.

use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use typomine::training::{Corpus, PastFix};
use typomine::training::{MOST_WORDS, each_clause, edits_by_phrase};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A phrase is counted only if this many projects fixed it. Most others are never written twice.
const LEAST_PROJECTS: usize = 2;

/// Each fix of a phrase that several projects fixed, sorted by phrase and then by correction.
pub fn fixes(corpus: &Corpus) -> Vec<PastFix> {
    let mut fixes = Vec::new();
    for ((wrong, right), edits) in edits_by_phrase(&corpus.edits_in_context) {
        let changes: BTreeMap<_, _> = edits.iter().map(|edit| (edit.change_id, edit)).collect();
        fixes.extend(changes.into_values().map(|edit| PastFix {
            project: corpus.project_of_source.get(&edit.source_id).copied(),
            wrong: wrong.clone(),
            right: right.clone(),
            date: edit.date,
        }));
    }
    let is_shared = |same: &&[PastFix]| PastFix::project_count(*same) >= LEAST_PROJECTS;
    fixes.chunk_by(|a, b| a.wrong == b.wrong).filter(is_shared).flatten().cloned().collect()
}

pub struct PhraseFinder<'a> {
    /// The phrases by the hash of their words. A prefix of a phrase maps to `None`, which tells the
    /// search to go on.
    by_hash: FxHashMap<u64, Option<&'a str>>,
}

impl<'a> PhraseFinder<'a> {
    /// Indexes the phrases by their words. Single words among them are passed over.
    pub fn new(phrases: impl IntoIterator<Item = &'a str>) -> Self {
        let mut by_hash = FxHashMap::default();
        for phrase in phrases.into_iter().filter(|phrase| phrase.contains(' ')) {
            let mut hash = 0;
            for word in phrase.split(' ') {
                hash = extended(hash, word_hash(word));
                by_hash.entry(hash).or_default();
            }
            by_hash.insert(hash, Some(phrase));
        }
        Self { by_hash }
    }

    /// A number that changes with the set of phrases.
    pub fn digest(&self) -> u64 {
        self.by_hash.keys().fold(0, |sum, hash| sum ^ hash)
    }

    /// Calls `each` with every phrase found in the lines of one passage, whatever its capitals.
    pub fn find<'t>(&self, lines: impl Iterator<Item = &'t str>, mut each: impl FnMut(&'a str)) {
        let mut hashes = Vec::new();
        each_clause(lines, |words| {
            hashes.clear();
            hashes.extend(words.iter().map(|word| word_hash(word)));
            for start in 0..hashes.len() - 1 {
                let mut hash = 0;
                // Look at one word more than the longest phrase has, since a correction may insert
                // one.
                for word in hashes[start..].iter().take(MOST_WORDS + 1) {
                    hash = extended(hash, *word);
                    let Some(found) = self.by_hash.get(&hash) else { break };
                    found.iter().for_each(|phrase| each(phrase));
                }
            }
        });
    }
}

/// The FNV-1a hash of a word in lower case.
fn word_hash(word: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte | 0x20)).wrapping_mul(0x100_0000_01b3);
    word.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

fn extended(hash: u64, word: u64) -> u64 {
    xxh3_64_with_seed(&word.to_le_bytes(), hash)
}
