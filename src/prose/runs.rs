//! Finds the runs of a text: the stretches that hold its words, such as `parseReply` or `it's`.
//! That is far quicker than finding the words themselves, which is left to a `Cutter`.

use super::stretches::stretches;
use std::ops::Range;

/// The stretches of letters, digits, `_` and `'`: `a.b_c('d')` gives `a`, `b_c` and `'d'`.
/// The letters of an escape are left out, so `"one\ntwo"` gives `one` and `two`.
#[inline]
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
#[inline]
fn escape_length(text: &[u8], at: usize) -> usize {
    match (&text[..at], &text[at..]) {
        ([.., b'\\'], [b'f', b'B' | b'I' | b'R' | b'P', ..]) => 2,
        ([.., before, b'\\'], [b'n' | b't' | b'r', ..]) if !before.is_ascii_whitespace() => 1,
        _ => 0,
    }
}
