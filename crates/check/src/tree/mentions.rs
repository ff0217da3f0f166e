//! Finds where some words stand in a tree, and describes those places.

use super::copies::place_hash;
use super::file_words::FileWords;
use super::{Files, WordIndex};
use crate::cache::{Key, Memo};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;
use typomine_text::prose::{Cutter, Document, FileKind, Form, Place, Setting, file_name, runs};

/// One occurrence of a word.
#[derive(Debug, Clone, PartialEq)]
pub struct Mention {
    /// The index of its file among the tree's paths.
    pub file: usize,
    pub line: u32,
    /// Where it stands in the file's text. The range is empty for a word of the file's name.
    pub bytes: Range<usize>,
    /// The word as it is written there.
    pub text: Box<str>,
    /// What surrounds it, or `None` in a file that is not reported on. Such a file is not read
    /// again, so the line, the bytes and the text are then unknown.
    pub place: Option<Place>,
    /// The numbers of the words before and after it, in its sentence or identifier.
    pub neighbours: [Option<u32>; 2],
    /// A hash of the words around it, which the copies of a place share.
    pub surroundings: u64,
}

impl Mention {
    /// Whether the letters stand in a hash or the like, where they say nothing about the word.
    pub fn is_encoded(&self) -> bool {
        self.place.is_some_and(|place| place.setting.contains(Setting::ENCODED))
    }
}

/// What only the text of a file shows of a mention.
#[derive(Serialize, Deserialize)]
struct Described {
    line: u32,
    bytes: Range<usize>,
    text: Box<str>,
    place: Place,
}

/// The mentions of each of the words with these numbers, in order of file and line.
pub fn find_mentions(
    index: &WordIndex,
    files: &dyn Files,
    memo: &Memo,
    words: impl Iterator<Item = u32>,
) -> FxHashMap<u32, Vec<Mention>> {
    let mut by_word: FxHashMap<u32, Vec<Mention>> = words.map(|word| (word, Vec::new())).collect();
    let wanted = Vec::from_iter(by_word.keys().copied());
    let hits = look_up(index, &wanted).unwrap_or_else(|| search(index, &wanted));
    let in_file = |cutter: &mut Cutter, (file, mut hits): (usize, Hits)| {
        hits.sort_unstable();
        let words = index.files()[file].as_ref()?;
        Some(Search { index, files, memo, file, words }.mentions(&hits, cutter))
    };
    let found: Vec<_> = hits.into_par_iter().map_init(Cutter::default, in_file).collect();
    for (word, mention) in found.into_iter().flatten().flatten() {
        by_word.entry(word).or_default().push(mention);
    }
    by_word
}

/// The number and the position of each wanted word in one file.
type Hits = Vec<(u32, usize)>;

/// The hits of each file that has any, in order, if the index knows where all the words stand.
fn look_up(index: &WordIndex, words: &[u32]) -> Option<Vec<(usize, Hits)>> {
    let mut by_file = BTreeMap::<usize, Hits>::new();
    for &word in words {
        for &(file, position) in index.occurrences(word)? {
            by_file.entry(file as usize).or_default().push((word, position as usize));
        }
    }
    Some(by_file.into_iter().collect())
}

fn search(index: &WordIndex, words: &[u32]) -> Vec<(usize, Hits)> {
    let mut is_wanted = vec![false; index.counts().len()];
    words.iter().for_each(|&word| is_wanted[word as usize] = true);
    let in_file = |(file, words): (usize, &FileWords)| {
        let mut hits = Vec::new();
        for (position, word) in words.iter().enumerate() {
            if is_wanted[word.number() as usize] {
                hits.push((word.number(), position));
            }
        }
        (!hits.is_empty()).then_some((file, hits))
    };
    index.counted_files().filter_map(in_file).collect()
}

/// Describes the mentions in one file.
struct Search<'a> {
    index: &'a WordIndex,
    files: &'a dyn Files,
    memo: &'a Memo,
    file: usize,
    words: &'a FileWords,
}

impl Search<'_> {
    /// Takes the number and the position of each word that was found, sorted.
    fn mentions(&self, hits: &[(u32, usize)], cutter: &mut Cutter) -> Vec<(u32, Mention)> {
        let by_word = Vec::from_iter(hits.chunk_by(|a, b| a.0 == b.0));
        let mut mentions = Vec::with_capacity(hits.len());
        for (hits, described) in by_word.iter().zip(self.describe(&by_word, cutter)) {
            let mut described = described.into_iter().flatten();
            for &(word, position) in *hits {
                let mut mention = Mention {
                    file: self.file,
                    line: 0,
                    bytes: 0..0,
                    text: Box::default(),
                    place: None,
                    neighbours: self.words.neighbours(position),
                    surroundings: place_hash(self.words, position),
                };
                if let Some(Described { line, bytes, text, place }) = described.next() {
                    mention = Mention { line, bytes, text, place: Some(place), ..mention };
                }
                mentions.push((word, mention));
            }
        }
        mentions
    }

    /// Describes the hits of each word. The file is read only for the words that the memo lacks.
    fn describe(
        &self,
        by_word: &[&[(u32, usize)]],
        cutter: &mut Cutter,
    ) -> Vec<Option<Vec<Described>>> {
        if by_word.is_empty() || self.files.exclusion(self.file).is_some() {
            return by_word.iter().map(|_| None).collect();
        }
        let key = |hits: &[(u32, usize)]| {
            Some(Key::of(&("places", self.files.key(self.file)?, self.index.word(hits[0].0))))
        };
        let mut all = Vec::from_iter(by_word.iter().map(|hits| self.memo.get(key(hits)?)));
        if all.iter().all(Option::is_some) {
            return all;
        }
        self.files.with_document(self.file, &mut |document, text| {
            let kind = FileKind::of(&self.files.paths()[self.file]);
            if self.files.exclusion_given(self.file, &kind, text).is_some() {
                return;
            }
            let line_ends = Vec::from_iter(memchr::memchr_iter(b'\n', text));
            let mut describe = |&(_, position): &(u32, usize)| {
                let number = |word: &str| self.index.number(word);
                let (bytes, form) = self.words.locate(position, text, cutter, number)?;
                Some(Described {
                    line: line_ends.partition_point(|&end| end < bytes.start) as u32 + 1,
                    text: String::from_utf8_lossy(&text[bytes.clone()]).into(),
                    place: document.place(bytes.clone(), form),
                    bytes,
                })
            };
            for (hits, described) in
                by_word.iter().zip(&mut all).filter(|(_, known)| known.is_none())
            {
                *described =
                    self.memo.get_or(key(hits), || hits.iter().map(&mut describe).collect());
            }
        });
        all
    }
}

/// The words of the name of a file, in lower case, without its extensions. `is_wanted` chooses
/// among them. Each is described as a part of a name in code.
pub fn in_name(
    index: &WordIndex,
    file: usize,
    path: &str,
    cutter: &mut NameCutter,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<(String, Mention)> {
    let stem = file_name(path).trim_start_matches('.').split('.').next().unwrap_or_default();
    let name = format!("_{}", stem.replace(|c: char| !c.is_alphanumeric(), "_"));
    let NameCutter { cutter, words } = cutter;
    let mut parts = Vec::new();
    for run in runs(name.as_bytes()) {
        let number = |word: &str| {
            words.push((word.to_owned(), is_wanted(word)));
            Some(words.len() as u32 - 1)
        };
        let pieces = cutter.pieces(name.as_bytes(), run.clone(), number);
        let pieces = pieces.iter().filter(|piece| piece.form != Form::Joined);
        parts.extend(pieces.map(|piece| (piece.word as usize, piece.within(&run))));
    }
    let number = |at: usize| index.number(&words[parts.get(at)?.0].0);
    let wanted = parts.iter().enumerate().filter(|(_, (word, _))| words[*word].1);
    let mention = |(at, (word, bytes)): (usize, &(usize, Range<usize>))| {
        // The folder and the extension of the made-up path only say that this is code.
        let kind = FileKind::of(if FileKind::of(path).is_test { "test/a.c" } else { "a.c" });
        let mention = Mention {
            file,
            line: 1,
            bytes: 0..0,
            text: name.get(bytes.clone())?.into(),
            place: Some(Document::new(&kind, name.as_bytes()).place(bytes.clone(), Form::Part)),
            neighbours: [at.checked_sub(1).and_then(number), number(at + 1)],
            surroundings: 0,
        };
        Some((words[*word].0.clone(), mention))
    };
    wanted.filter_map(mention).collect()
}

/// Cuts the names of files for [`in_name`], always with the same `is_wanted`.
#[derive(Default)]
pub struct NameCutter {
    cutter: Cutter,
    /// Each word that the cutter has numbered, with whether it is wanted.
    words: Vec<(String, bool)>,
}
