//! The words of one file in order, as numbers of three bytes each. Searching these is many times
//! quicker than cutting the text again.

use super::count::BATCH_RUNS;
use super::logs::is_log;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use typomine_text::prose::{Cutter, Form, Piece, notebook_outputs, run_hash, runs};

/// The bits of a stored word that hold its number. The two above them hold its [`Link`].
pub const NUMBER_BITS: u32 = 22;

/// A word's bytes are found by cutting the text from a checkpoint. There is one about every this
/// many words.
const CHECKPOINT_WORDS: usize = 64;

/// How many words on either side of a word tell its place from another.
const SURROUNDING_WORDS: usize = 3;

/// How a word is tied to the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    /// Punctuation or a number stands between them.
    Apart,
    /// They are neighbours in a sentence or a name.
    Follows,
    /// They are apart, and this word is the first of its line.
    StartsLine,
    /// This is no further word, but the name before it taken as one: `acount` after `aCount`.
    Joined,
}

/// One word as it is stored.
#[derive(Clone, Copy)]
pub struct Stored(u32);

impl Stored {
    #[inline(always)]
    fn from_bytes(&[low, middle, high]: &[u8; 3]) -> Self {
        Self(u32::from_le_bytes([low, middle, high, 0]))
    }

    #[inline(always)]
    pub fn number(self) -> u32 {
        self.0 & ((1 << NUMBER_BITS) - 1)
    }

    #[inline(always)]
    pub fn link(self) -> Link {
        match self.0 >> NUMBER_BITS {
            0 => Link::Apart,
            1 => Link::Follows,
            2 => Link::StartsLine,
            _ => Link::Joined,
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct FileWords {
    #[serde(with = "serde_bytes")]
    bytes: Box<[u8]>,
    /// The position of a word that starts a run, with the offset of that run in the text.
    checkpoints: Box<[(u32, u32)]>,
    pub is_log: bool,
}

impl FileWords {
    /// Cuts a file's text into words. `number` gives each word, in lower case, its number. The cutter
    /// must always be used with the same numbers. Of a notebook, only the cells are cut.
    pub fn cut(
        path: &str,
        text: &[u8],
        cutter: &mut Cutter,
        mut number: impl FnMut(&str) -> Option<u32>,
    ) -> Self {
        let mut writer = Writer::new(text);
        let outputs = notebook_outputs(path, text);
        let is_output = |run: &Range<usize>| {
            let next = outputs.partition_point(|output| output.end <= run.start);
            outputs.get(next).is_some_and(|output| output.contains(&run.start))
        };
        let mut runs = runs(text);
        let mut batch = Vec::with_capacity(BATCH_RUNS);
        let mut ids = Vec::with_capacity(BATCH_RUNS);
        loop {
            batch.extend(
                runs.by_ref().take(BATCH_RUNS).map(|run| (run_hash(text, run.clone()), run)),
            );
            if batch.is_empty() {
                return Self {
                    bytes: writer.bytes[..].into(),
                    checkpoints: writer.checkpoints.into(),
                    is_log: is_log(path, text),
                };
            }
            if cutter.is_full() {
                *cutter = Cutter::default();
            }
            if !outputs.is_empty() {
                batch.retain(|(_, run)| !is_output(run));
            }
            ids.extend(
                batch.iter().map(|(key, run)| cutter.id(&text[run.clone()], *key, &mut number)),
            );
            for ((_, run), id) in batch.drain(..).zip(ids.drain(..)) {
                // The text that is cut again from a checkpoint must hold no run that was left out.
                if !outputs.is_empty() {
                    writer.next_checkpoint = 0;
                }
                writer.add(run, cutter.pieces_of(id));
            }
        }
    }

    pub fn count(&self) -> usize {
        self.bytes.len() / 3
    }

    #[inline(always)]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Stored> + ExactSizeIterator {
        self.between(0..self.count())
    }

    /// The number of each word, once.
    pub fn distinct(&self) -> Vec<u32> {
        let mut numbers = Vec::from_iter(self.iter().map(Stored::number));
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    /// The numbers of each word and of the one before it, with whether the two are neighbours.
    #[inline(always)]
    pub fn pairs(&self) -> impl Iterator<Item = ([u32; 2], bool)> {
        let mut previous = 0;
        self.iter().map(move |word| {
            let pair = [previous, word.number()];
            previous = if word.link() == Link::Joined { previous } else { word.number() };
            (pair, word.link() == Link::Follows)
        })
    }

    #[inline(always)]
    fn between(
        &self,
        positions: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = Stored> + ExactSizeIterator {
        self.bytes.as_chunks().0[positions].iter().map(Stored::from_bytes)
    }

    fn at(&self, position: usize) -> Stored {
        Stored::from_bytes(&self.bytes.as_chunks().0[position])
    }

    /// The numbers of the words before and after the one at this position, in its sentence or name.
    pub fn neighbours(&self, position: usize) -> [Option<u32>; 2] {
        let is_word = |word: &Stored| word.link() != Link::Joined;
        let own = self.at(position);
        let before = self.between(0..position).rfind(is_word);
        let after = self.between(position + 1..self.count()).find(is_word);
        let before = before.filter(|_| own.link() == Link::Follows);
        let after = after.filter(|next| is_word(&own) && next.link() == Link::Follows);
        [before, after].map(|word| word.map(Stored::number))
    }

    /// The numbers of the word at this position and of the few around it on its line. Two uses of
    /// a word with the same surroundings are copies of one place.
    pub fn surroundings(&self, position: usize) -> impl Iterator<Item = u32> {
        let starts_line = |at: &usize| self.at(*at).link() == Link::StartsLine;
        let earliest = position.saturating_sub(SURROUNDING_WORDS);
        let latest = self.count().min(position + SURROUNDING_WORDS + 1);
        let start = (earliest..=position).rfind(starts_line).unwrap_or(earliest);
        let end = (position + 1..latest).find(starts_line).unwrap_or(latest);
        self.between(start..end).map(Stored::number)
    }

    /// The bytes and the form of the word at this position, in the text that was cut.
    pub fn locate(
        &self,
        position: usize,
        text: &[u8],
        cutter: &mut Cutter,
        mut number: impl FnMut(&str) -> Option<u32>,
    ) -> Option<(Range<usize>, Form)> {
        let next = self.checkpoints.partition_point(|&(first, _)| first as usize <= position);
        let (first, start) = self.checkpoints[next.checked_sub(1)?];
        let start = start as usize;
        let end = self.checkpoints.get(next).map_or(text.len(), |&(_, end)| end as usize);
        let text = text.get(start..end)?;
        let mut to_pass = position - first as usize;
        for run in runs(text) {
            let pieces = cutter.pieces(text, run.clone(), &mut number);
            if let Some(piece) = pieces.get(to_pass) {
                let bytes = piece.within(&run);
                return Some((start + bytes.start..start + bytes.end, piece.form));
            }
            to_pass -= pieces.len();
        }
        None
    }
}

/// Stores the words of a text, one run at a time.
struct Writer<'a> {
    text: &'a [u8],
    bytes: Vec<u8>,
    checkpoints: Vec<(u32, u32)>,
    /// The length of `bytes` from which the next run gets a checkpoint.
    next_checkpoint: usize,
    previous_end: usize,
    /// The offset of the first line end after the last word.
    line_end: usize,
    /// Whether the last run had words.
    is_after_word: bool,
}

impl<'a> Writer<'a> {
    fn new(text: &'a [u8]) -> Self {
        let bytes = Vec::with_capacity(text.len() / 2);
        Self {
            text,
            bytes,
            checkpoints: Vec::new(),
            next_checkpoint: 0,
            previous_end: 0,
            line_end: 0,
            is_after_word: false,
        }
    }

    #[inline(always)]
    fn add(&mut self, run: Range<usize>, pieces: &[Piece]) {
        let gap = &self.text[std::mem::replace(&mut self.previous_end, run.end)..run.start];
        let is_after_word = std::mem::replace(&mut self.is_after_word, !pieces.is_empty());
        if pieces.is_empty() {
            return;
        }
        if self.bytes.len() >= self.next_checkpoint {
            self.checkpoints.push(((self.bytes.len() / 3) as u32, run.start as u32));
            self.next_checkpoint = self.bytes.len() + 3 * CHECKPOINT_WORDS;
        }
        let mut next = if run.start >= self.line_end {
            let rest = &self.text[run.end..];
            self.line_end = run.end + memchr::memchr(b'\n', rest).unwrap_or(rest.len());
            if is_after_word && continues_line(gap) { Link::Follows } else { Link::StartsLine }
        } else {
            let between = self.text[run.start - 1];
            let follows =
                is_after_word & (gap.len() == 1) & ((between == b' ') | (between == b'-'));
            if follows { Link::Follows } else { Link::Apart }
        };
        for piece in pieces {
            let link = if piece.form == Form::Joined { Link::Joined } else { next };
            next = Link::Follows;
            self.bytes
                .extend_from_slice(&(piece.word | (link as u32) << NUMBER_BITS).to_le_bytes()[..3]);
        }
    }
}

/// Whether a gap is a line end followed by comment marks. Two words are neighbours across that, as
/// they are across a space or a hyphen.
fn continues_line(gap: &[u8]) -> bool {
    let ([b'\n', marks @ ..] | [b'\r', b'\n', marks @ ..]) = gap else { return false };
    marks.iter().all(|byte| matches!(byte, b' ' | b'\t' | b'/' | b'*' | b'#'))
}
