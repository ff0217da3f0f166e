//! Finds the inline marks, such as `typomine:ignore`, that accept their own line or the next one.

use super::Checker;
use regex::bytes::Regex;
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::LazyLock;

/// The stretches of a text that are accepted by those of its marks which this checker reads.
///
/// `typomine:ignore` accepts its whole line. So does `codespell:ignore`, unless a list of words
/// follows, as in `codespell:ignore nd,fo`. With `-next-line`, either holds for the next line too.
pub fn stretches(text: &[u8], checker: Checker) -> Vec<Range<usize>> {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        let source = r"(?-u)(typomine|codespell):ignore(-next-line)?(?:[ \t]+(\w[\w,]*)|[^\w-]|\z)";
        Regex::new(source).expect("the pattern is valid")
    });
    let line_end = |at: usize| memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |n| at + n);
    let mut stretches = Vec::new();
    let mut from = 0;
    while let Some(mark) = MARK.captures_at(text, from) {
        let at = mark.get_match().start();
        let start = memchr::memrchr(b'\n', &text[..at]).map_or(0, |newline| newline + 1);
        from = line_end(at);
        let end = if mark.get(2).is_some() { line_end(text.len().min(from + 1)) } else { from };
        let owner = if &mark[1] == b"codespell" { Checker::Codespell } else { Checker::Typomine };
        match mark.get(3).filter(|_| owner == Checker::Codespell) {
            _ if !checker.follows(owner) => {}
            Some(words) => stretches.extend(places_of(words.as_bytes(), text, start..end)),
            None => stretches.push(start..end),
        }
    }
    stretches
}

/// Where the words of a comma-separated list stand among these bytes of the text, in any case.
fn places_of(list: &[u8], text: &[u8], bytes: Range<usize>) -> Vec<Range<usize>> {
    let list = list.to_ascii_lowercase();
    let words: FxHashSet<&[u8]> = list.split(|&byte| byte == b',').collect();
    let mut places = Vec::new();
    // A word of the list may be a whole name, or only one part of it.
    for joiners in [&b"_"[..], b""] {
        let parts = |byte: &u8| !byte.is_ascii_alphanumeric() && !joiners.contains(byte);
        let mut start = bytes.start;
        for word in text[bytes.clone()].split(parts) {
            if words.contains(&word.to_ascii_lowercase()[..]) {
                places.push(start..start + word.len());
            }
            start += word.len() + 1;
        }
    }
    places
}
