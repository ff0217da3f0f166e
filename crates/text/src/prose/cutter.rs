//! Splits the runs of a tree into words, with the same rules as [`tokenize`]. A tree repeats its
//! runs very often, so each distinct one is split only once.

use super::run_hash::run_hash;
use super::setting::Form;
use super::tokens::{Kind, folded, tokenize};
use crate::lexicon;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A longer run is taken for data, and gives no words.
const LONGEST_RUN: usize = 128;

const LONGEST_WORD: usize = 32;

/// A name of up to this length also counts as one word. A checker may flag `aCount` as `acount`,
/// but no dictionary holds `getownpropertynames`.
const LONGEST_JOINED: usize = 14;

/// This many runs are remembered, which bounds a worker's memory on a tree of nothing but distinct
/// names.
const MOST_CACHED_RUNS: usize = 1 << 19;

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

/// The place of a distinct run in a cutter's cache. All runs that are too long, or are numbers,
/// share the id 0, which has no words.
pub type RunId = u32;

/// Splits runs into words, and caches the result for each distinct run.
pub struct Cutter {
    /// The key is a hash of the run, which saves a copy of each run and a cache miss on each use.
    ids: FxHashMap<u64, RunId>,
    /// The words of the run with the id `n` are `pieces[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    pieces: Vec<Piece>,
    /// The word that is being added, in lower case. It is kept to reuse its memory.
    word: String,
}

impl Default for Cutter {
    fn default() -> Self {
        Self {
            ids: FxHashMap::default(),
            starts: vec![0, 0],
            pieces: Vec::new(),
            word: String::new(),
        }
    }
}

impl Cutter {
    /// The words of the run `text[run]`. `number` gives each word, in lower case, a number, or
    /// `None` to leave it out.
    pub fn pieces(
        &mut self,
        text: &[u8],
        run: Range<usize>,
        number: impl FnMut(&str) -> Option<u32>,
    ) -> &[Piece] {
        if self.is_full() {
            *self = Self::default();
        }
        let id = self.id(&text[run.clone()], run_hash(text, run), number);
        self.pieces_of(id)
    }

    /// Finds the id of a run whose [`run_hash`] is `key`, and splits the run if it is new. The cache
    /// only grows here, so the caller takes a new cutter once this one [is full](Self::is_full).
    #[inline]
    pub fn id(
        &mut self,
        run: &[u8],
        key: u64,
        mut number: impl FnMut(&str) -> Option<u32>,
    ) -> RunId {
        self.ids.get(&key).copied().unwrap_or_else(|| self.split(run, key, &mut number))
    }

    #[inline]
    pub fn pieces_of(&self, id: RunId) -> &[Piece] {
        &self.pieces[self.starts[id as usize] as usize..self.starts[id as usize + 1] as usize]
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.ids.len() >= MOST_CACHED_RUNS
    }

    #[inline(never)]
    fn split(
        &mut self,
        run: &[u8],
        key: u64,
        number: &mut dyn FnMut(&str) -> Option<u32>,
    ) -> RunId {
        if run.len() > LONGEST_RUN || run.iter().all(|byte| *byte <= b'9') {
            // Short numbers are common, and are cached so that they do not come here again.
            self.ids.extend((run.len() <= 3).then_some((key, 0)));
            return 0;
        }
        let mut add = |word: &str, start: usize, form: Form, is_inside_a_name: bool| {
            let start = start as u8;
            let length = word.len() as u8;
            self.word.clear();
            if word.is_ascii() {
                self.word.push_str(word);
                self.word.make_ascii_lowercase();
            } else {
                self.word.push_str(&folded(word));
            }
            let word = &self.word;
            // `test_doesnt_hang` cannot hold an apostrophe, so it is not counted as a use of
            // `doesnt`.
            if (2..=LONGEST_WORD).contains(&word.len())
                && word.is_ascii()
                && !(is_inside_a_name && lexicon::lacks_apostrophe(word))
            {
                self.pieces.extend(number(word).map(|word| Piece { word, form, start, length }));
            }
        };
        // A run that is not UTF-8 has an accented letter of an older charset, and is no English.
        let text = str::from_utf8(run).unwrap_or_default();
        let mut tokens = Vec::with_capacity(8);
        tokenize(text, 0, &mut tokens);
        for token in tokens.iter().filter(|token| token.kind != Kind::Opaque) {
            let form = if token.kind == Kind::Word { Form::Whole } else { Form::Part };
            add(token.text, token.start, form, form == Form::Part);
            if let Some(owner) = token.text.strip_suffix("'s") {
                add(owner, token.start, Form::Part, false);
            }
        }
        let bare = text.trim_matches('\'');
        let is_letters = bare.bytes().all(|byte| byte.is_ascii_alphabetic());
        if tokens.len() > 1 && bare.len() <= LONGEST_JOINED && is_letters {
            add(bare, tokens[0].start, Form::Joined, false);
        }
        let id = self.starts.len() as RunId - 1;
        self.starts.push(self.pieces.len() as u32);
        self.ids.insert(key, id);
        id
    }
}
