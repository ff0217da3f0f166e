//! How often a tree itself uses the phrases in question, since a phrase that it uses often is its
//! jargon.
//!
//! A phrase is counted once for each pair of words that stand around it. So a mistake that was
//! copied with its sentence does not become a habit.

use super::file_sentences::FileSentences;
use super::token::{self, EDGE, Id, MARGIN, Token, Window};
use crate::tree::HashFilter;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// The uses of a phrase are counted only up to this number.
const MOST_USES: usize = 48;

/// [`HabitsElsewhere`] starts afresh once it has this many phrases, so that it cannot grow for ever.
const MOST_KEPT: usize = 20_000;

/// For each phrase that was asked about, its distinct surroundings.
#[derive(Default)]
pub struct Habits(FxHashMap<u64, Vec<u32>>);

/// The habits of all the files but the one that was judged last. An editor asks about one file after
/// every key, and then the others are searched only for a phrase that is new.
#[derive(Default)]
pub struct HabitsElsewhere(Mutex<(usize, Habits)>);

impl HabitsElsewhere {
    /// Takes note that the sentences of this file have changed.
    pub fn follow(&mut self, changed: usize) {
        if self.0.get_mut().is_ok_and(|(file, _)| *file != changed) {
            *self = Self::default();
        }
    }

    /// Does what [`Habits::in_files`] does, for the windows of one of these files.
    pub fn with_file(
        &self,
        file: usize,
        files: &[Option<FileSentences>],
        windows: impl Iterator<Item = Window>,
    ) -> Habits {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The lock is not held during a search, in which this thread may take up other work.
        let (last_file, mut elsewhere) = std::mem::take(&mut *lock());
        if last_file != file || elsewhere.0.len() > MOST_KEPT {
            elsewhere = Habits::default();
        }
        let asked = Vec::from_iter(phrases_of(windows));
        let others = files.iter().enumerate().filter(|(other, _)| *other != file);
        let others = Vec::from_iter(others.filter_map(|(_, sentences)| sentences.as_ref()));
        let new = asked.iter().copied().filter(|phrase| !elsewhere.0.contains_key(phrase));
        let found = Habits::of_phrases(&others, new);
        elsewhere.0.extend(found.0);
        let mut habits = Habits::of_phrases(&Vec::from_iter(&files[file]), asked.iter().copied());
        for phrase in asked {
            habits.add_all(phrase, &elsewhere.0[&phrase]);
        }
        *lock() = (file, elsewhere);
        habits
    }
}

impl Habits {
    /// Counts the phrases of these `windows` in the sentences of a tree.
    pub fn count<'a>(
        sentences: impl Iterator<Item = &'a [Token]>,
        windows: impl Iterator<Item = Window>,
    ) -> Self {
        Self::in_files(&[&FileSentences::gather(|add| sentences.for_each(add))], windows)
    }

    /// Does what [`Self::count`] does, for the sentences of each file.
    pub fn in_files(files: &[&FileSentences], windows: impl Iterator<Item = Window>) -> Self {
        Self::of_phrases(files, phrases_of(windows))
    }

    fn of_phrases(files: &[&FileSentences], asked: impl Iterator<Item = u64>) -> Self {
        let mut habits = Self(asked.map(|phrase| (phrase, Vec::new())).collect());
        if habits.0.is_empty() {
            return habits;
        }
        let mut filter = HashFilter::with_capacity(habits.0.len());
        habits.0.keys().for_each(|&phrase| filter.insert(phrase));
        let search = |share: &[&FileSentences]| {
            let mut found = Self(habits.0.clone());
            share.iter().for_each(|file| found.search(file, &filter));
            found
        };
        let share = files.len().div_ceil(rayon::current_num_threads().min(8)).max(1);
        let mut shares: Vec<Self> = files.par_chunks(share).map(search).collect();
        habits = shares.pop().unwrap_or(habits);
        for (phrase, uses) in shares.into_iter().flat_map(|found| found.0) {
            habits.add_all(phrase, &uses);
        }
        habits
    }

    /// The tree's other uses of the window's word: alone, with the word before it, with the word
    /// after it, and with both. For a gap, they are those of the words that meet there.
    pub fn uses(&self, window: &Window) -> [usize; 4] {
        phrases(window).map(|range| {
            let own = surroundings(&window.tokens, range.clone());
            let uses = self.0.get(&phrase(&window.tokens[range])).map_or(&[][..], Vec::as_slice);
            uses.iter().filter(|&&other| other != own).count().min(MOST_USES - 1)
        })
    }

    /// Counts the phrases of up to three words. `filter` holds those that were asked about.
    fn search(&mut self, file: &FileSentences, filter: &HashFilter) {
        for start in 0..file.count() {
            let [first, second, third] = [0, 1, 2].map(|offset| file.get(start + offset).0);
            let phrases = [
                token::hash([first]),
                token::hash([first, second]),
                token::hash([first, second, third]),
            ];
            for (last, phrase) in (start..file.count()).zip(phrases) {
                if filter.may_hold(phrase) {
                    // What lies beyond an edge belongs to another sentence.
                    let beside = |end: usize, next: usize| match file.get(end).1 {
                        EDGE => EDGE,
                        _ => file.get(next).1,
                    };
                    self.add(phrase, || {
                        around([beside(start, start.wrapping_sub(1)), beside(last, last + 1)])
                    });
                }
            }
        }
    }

    fn add_all(&mut self, phrase: u64, uses: &[u32]) {
        uses.iter().for_each(|&surroundings| self.add(phrase, || surroundings));
    }

    fn add(&mut self, phrase: u64, surroundings: impl FnOnce() -> u32) {
        if let Some(uses) = self.0.get_mut(&phrase).filter(|uses| uses.len() < MOST_USES) {
            uses.extend(Some(surroundings()).filter(|new| !uses.contains(new)));
        }
    }
}

fn phrases_of(windows: impl Iterator<Item = Window>) -> impl Iterator<Item = u64> {
    windows.flat_map(|window| phrases(&window).map(|range| phrase(&window.tokens[range])))
}

/// Where the phrases that [`Habits::uses`] counts stand in a window.
fn phrases(window: &Window) -> [Range<usize>; 4] {
    let at = MARGIN;
    match window.width {
        0 => [at - 1..at + 1, at - 2..at + 1, at - 1..at + 2, at - 1..at + 1],
        _ => [at..at + 1, at - 1..at + 1, at..at + 2, at - 1..at + 2],
    }
}

fn phrase(tokens: &[Token]) -> u64 {
    token::hash(tokens.iter().map(|token| token.key))
}

/// The ids of the two words around a phrase. All names have one id, since copies of a sentence often
/// differ only in their names.
fn surroundings(tokens: &[Token], phrase: Range<usize>) -> u32 {
    let id = |index: usize| tokens.get(index).unwrap_or(&Token::EDGE).id;
    around([id(phrase.start.wrapping_sub(1)), id(phrase.end)])
}

fn around([before, after]: [Id; 2]) -> u32 {
    u32::from(before) << Id::BITS | u32::from(after)
}
