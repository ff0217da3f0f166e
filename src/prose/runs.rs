//! Cuts a whole tree into words quickly, with the same rules as [`tokenize`].
//!
//! Text is first cut into runs of letters, digits, `_` and `'`, which is quick. A tree repeats its
//! runs very often, so each distinct one is split into words only once.

use super::setting::Form;
use super::stretches::stretches;
use super::tokens::{Kind, folded, tokenize};
use crate::lexicon;
use rustc_hash::FxHashMap;
use std::ops::Range;
use xxhash_rust::xxh3::xxh3_64;

/// A longer run is taken for data, and gives no words.
const LONGEST_RUN: usize = 128;

const LONGEST_WORD: usize = 32;

/// A name of up to this length also counts as one word. A checker may flag `aCount` as `acount`,
/// but no dictionary holds `getownpropertynames`.
const LONGEST_JOINED: usize = 14;

/// This many runs are remembered, which bounds a worker's memory on a tree of nothing but distinct
/// names.
const MOST_CACHED_RUNS: usize = 1 << 19;

/// The stretches of letters, digits, `_` and `'`: `a.b_c('d')` gives `a`, `b_c` and `'d'`.
/// The letters of an escape are left out, so `"one\ntwo"` gives `one` and `two`.
pub fn runs(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (mut stretches, mut rest, is_ascii) = (stretches(text), 0..0, text.is_ascii());
    std::iter::from_fn(move || {
        loop {
            if rest.is_empty() {
                let stretch = stretches.next()?;
                if is_ascii || text[stretch.clone()].is_ascii() {
                    return Some(stretch.start + escape_length(text, stretch.start)..stretch.end);
                }
                rest = stretch;
            }
            match separator_length(&text[rest.start..]) {
                0 => break,
                length => rest.start += length,
            }
        }
        let start = rest.start + escape_length(text, rest.start);
        rest.start = rest.clone().find(|&at| separator_length(&text[at..]) > 0).unwrap_or(rest.end);
        Some(start..rest.start)
    })
}

/// The length of a dash, a symbol or a Chinese character at the start of the bytes, or zero. Such
/// a character ends a run, since text in those scripts has no spaces.
fn separator_length(bytes: &[u8]) -> usize {
    match bytes {
        _ if bytes[0].is_ascii() || bytes.starts_with("’".as_bytes()) => 0,
        [0xe2..=0xf4, 0x80..=0xbf, 0x80..=0xbf, ..] => 3,
        _ => 0,
    }
}

/// How many letters at this offset belong to an escape: 1 for the `n` of `\n`, and 2 for roff's
/// `\fB`. After white space, `\return` and `\note` are commands and keep their first letter.
fn escape_length(text: &[u8], at: usize) -> usize {
    match (&text[..at], &text[at..]) {
        ([.., b'\\'], [b'f', b'B' | b'I' | b'R' | b'P', ..]) => 2,
        ([.., before, b'\\'], [b'n' | b't' | b'r', ..]) if !before.is_ascii_whitespace() => 1,
        _ => 0,
    }
}

/// Whether this word can appear in a tree's counts: `doesn't` can, but not `e-mail`, `utf8` or
/// `naïve`.
pub fn is_counted(word: &str) -> bool {
    (2..=LONGEST_WORD).contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'\'')
}

/// One word of a run.
#[derive(Debug, Clone, Copy)]
pub struct Piece {
    /// The number that the caller of [`Cutter::pieces`] gave the word.
    pub word: u32,
    pub form: Form,
    start: u8,
    length: u8,
}

impl Piece {
    /// The bytes of the word in the text, given those of its run.
    pub fn within(self, run: &Range<usize>) -> Range<usize> {
        let start = (run.start + usize::from(self.start)).min(run.end);
        start..(start + usize::from(self.length)).min(run.end)
    }
}

/// Splits runs into words, and caches the result for each distinct run.
#[derive(Default)]
pub struct Cutter {
    /// The range in `pieces` of each run's words. The key is a hash of the run, which saves a copy
    /// of each run and a cache miss on each use.
    runs: FxHashMap<u64, Range<u32>>,
    pieces: Vec<Piece>,
}

impl Cutter {
    /// The words of a run. `number` gives each word, in lower case, a number, or `None` to leave it
    /// out.
    pub fn pieces(&mut self, run: &[u8], number: impl FnMut(&str) -> Option<u32>) -> &[Piece] {
        if !(2..=LONGEST_RUN).contains(&run.len()) || run.iter().all(|byte| *byte <= b'9') {
            return &[];
        }
        let pieces = match self.runs.get(&xxh3_64(run)) {
            Some(pieces) => pieces.clone(),
            None => self.split(run, number),
        };
        &self.pieces[pieces.start as usize..pieces.end as usize]
    }

    fn split(&mut self, run: &[u8], mut number: impl FnMut(&str) -> Option<u32>) -> Range<u32> {
        if self.runs.len() >= MOST_CACHED_RUNS {
            *self = Self::default();
        }
        let first = self.pieces.len() as u32;
        let mut add = |word: &str, start: usize, form: Form| {
            let (start, length) = (start as u8, word.len() as u8);
            let word = folded(word);
            if (2..=LONGEST_WORD).contains(&word.len()) && word.is_ascii() {
                self.pieces.extend(number(&word).map(|word| Piece { word, form, start, length }));
            }
        };
        // A run that is not UTF-8 has an accented letter of an older charset, and is no English.
        let (text, mut tokens) = (str::from_utf8(run).unwrap_or_default(), Vec::new());
        tokenize(text, 0, &mut tokens);
        for token in tokens.iter().filter(|token| token.kind != Kind::Opaque) {
            let form = if token.kind == Kind::Word { Form::Whole } else { Form::Part };
            // `test_doesnt_hang` cannot hold an apostrophe, so it is not counted as a use of
            // `doesnt`.
            if form == Form::Whole || !lexicon::lacks_apostrophe(&folded(token.text)) {
                add(token.text, token.start, form);
            }
            if let Some(owner) = token.text.strip_suffix("'s") {
                add(owner, token.start, Form::Part);
            }
        }
        let bare = text.trim_matches('\'');
        let is_letters = bare.bytes().all(|byte| byte.is_ascii_alphabetic());
        if tokens.len() > 1 && bare.len() <= LONGEST_JOINED && is_letters {
            add(bare, tokens[0].start, Form::Joined);
        }
        let pieces = first..self.pieces.len() as u32;
        self.runs.insert(xxh3_64(run), pieces.clone());
        pieces
    }
}
