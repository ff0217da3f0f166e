//! Finds the runs of a text: the stretches that hold its words, such as `parseReply` or `it's`.
//! That is far quicker than finding the words themselves, which is left to a `Cutter`.

use super::stretches::{Stretches, stretches};
use std::ops::Range;

/// The stretches of letters, digits, `_` and `'`: `a.b_c('d')` gives `a`, `b_c` and `'d'`.
/// The letters of an escape are left out, so `"one\ntwo"` gives `one` and `two`.
pub fn runs(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    Runs { text, stretches: stretches(text), rest: 0..0, is_ascii: text.is_ascii() }
}

struct Runs<'a> {
    text: &'a [u8],
    stretches: Stretches<'a>,
    /// What is left of a stretch that has bytes outside ASCII, and so may hold several runs.
    rest: Range<usize>,
    is_ascii: bool,
}

impl Iterator for Runs<'_> {
    type Item = Range<usize>;

    // This runs for every word of a tree, and a call would cost as much as its work.
    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        loop {
            if self.rest.is_empty() {
                let text = self.text;
                let stretch = self.stretches.next()?;
                if self.is_ascii || text[stretch.clone()].is_ascii() {
                    return Some(stretch.start + escape_length(text, stretch.start)..stretch.end);
                }
                self.rest = stretch;
            }
            match separator_length(&self.text[self.rest.start..]) {
                0 => return Some(take_run(self.text, &mut self.rest)),
                length => self.rest.start += length,
            }
        }
    }
}

/// Takes the run with which `rest` starts off it.
fn take_run(text: &[u8], rest: &mut Range<usize>) -> Range<usize> {
    let start = rest.start + escape_length(text, rest.start);
    rest.start = rest.clone().find(|&at| separator_length(&text[at..]) > 0).unwrap_or(rest.end);
    start..rest.start
}

/// The length of a dash, a symbol, an emoji or a Chinese character at the start of the bytes, or zero. Such
/// a character ends a run, since text in those scripts has no spaces.
fn separator_length(bytes: &[u8]) -> usize {
    match bytes {
        _ if bytes[0].is_ascii() || bytes.starts_with("’".as_bytes()) => 0,
        [0xe2..=0xef, 0x80..=0xbf, 0x80..=0xbf, ..] => 3,
        [0xf0..=0xf4, 0x80..=0xbf, 0x80..=0xbf, 0x80..=0xbf, ..] => 4,
        _ => 0,
    }
}

/// How many letters at this offset belong to an escape: 1 for the `n` of `\n`, and 2 for roff's
/// `\fB`. After white space, `\return` and `\note` are commands and keep their first letter.
#[inline]
fn escape_length(text: &[u8], at: usize) -> usize {
    match (&text[..at], &text[at..]) {
        ([.., b'\\'], [b'f', b'B' | b'I' | b'R' | b'P', ..]) => 2,
        ([.., before, b'\\'], [b'n' | b't' | b'r', ..]) if !before.is_ascii_whitespace() => 1,
        _ => 0,
    }
}
