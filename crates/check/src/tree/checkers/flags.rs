//! Finds where a checker flags the words of its list, under the project's configuration.
//!
//! In doubt, this assumes that the checker skips a place, so that an audit never lists a word that
//! the checker would not flag.

use super::words::{lowered, parts, whole_words};
use crate::tree::{Accepted, Checker, Files};
use gix::bstr::ByteSlice;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use typomine_text::Exclusion;
use typomine_text::decode_whole;

/// The ends of the names of lock files and certificates, which typos does not check.
const SKIPPED_BY_TYPOS: [&str; 11] = [
    ".lock",
    ".lock.hcl",
    ".sum",
    "-lock.json",
    "-lock.yaml",
    "requirements.txt",
    ".pem",
    ".crt",
    ".cer",
    ".key",
    ".ca-bundle",
];

/// The places where a checker flags one word.
#[derive(Clone, Copy)]
pub struct Flags {
    pub uses: usize,
    pub files: usize,
    /// The index of the first file, and the first line in it.
    pub first: (usize, u32),
    /// How many of the uses stand in translations.
    pub in_translations: usize,
    /// How many of the uses the project has accepted, though not in a way that this checker reads.
    pub accepted: usize,
}

/// Finds where the checker flags each of `words`, in the files for which `is_read` is true.
pub fn flags<'w>(
    files: &dyn Files,
    accepted: &Accepted,
    checker: Checker,
    words: &FxHashSet<&'w str>,
    is_read: &(dyn Fn(&str) -> bool + Sync),
) -> FxHashMap<&'w str, Flags> {
    let reads_hidden = accepted.reads_hidden(Some(checker));
    let in_file = |buffer: &mut Vec<u8>, (index, path): (usize, &String)| {
        let is_passed_over = !is_read(path)
            || !reads_hidden && path.split('/').any(|name| name.starts_with('.'))
            || checker == Checker::Typos && SKIPPED_BY_TYPOS.iter().any(|end| path.ends_with(end))
            || accepted.is_skipped(path, checker);
        if is_passed_over || !files.read(index, buffer) || buffer.contains(&0) {
            return FxHashMap::default();
        }
        let text = decode_whole(buffer);
        let text = text.as_bytes();
        let by_checker = accepted.in_file_for(checker, path, text);
        let by_project = accepted.in_file(path, text);
        let is_translation = files.exclusion(index) == Some(Exclusion::Translated);
        let mut found = FxHashMap::<&str, Flags>::default();
        for (word, bytes) in listed_words(text, checker, words) {
            if by_checker.accepts(&bytes) {
                continue;
            }
            let flags = found.entry(word).or_insert_with(|| {
                let line = memchr::memchr_iter(b'\n', &text[..bytes.start]).count() as u32 + 1;
                Flags { uses: 0, files: 1, first: (index, line), in_translations: 0, accepted: 0 }
            });
            flags.uses += 1;
            flags.in_translations += usize::from(is_translation);
            flags.accepted += usize::from(by_project.accepts(&bytes));
        }
        found
    };
    let by_file: Vec<_> =
        files.paths().par_iter().enumerate().map_init(Vec::new, in_file).collect();
    let mut all = FxHashMap::<&str, Flags>::default();
    for (word, flags) in by_file.into_iter().flatten() {
        all.entry(word).and_modify(|earlier| earlier.add(&flags)).or_insert(flags);
    }
    all
}

impl Flags {
    fn add(&mut self, later: &Self) {
        self.uses += later.uses;
        self.files += later.files;
        self.in_translations += later.in_translations;
        self.accepted += later.accepted;
    }
}

/// Where the checker finds one of these words in a text.
fn listed_words<'w>(
    text: &[u8],
    checker: Checker,
    words: &FxHashSet<&'w str>,
) -> Vec<(&'w str, Range<usize>)> {
    let mut found = Vec::new();
    let mut buffer = Vec::new();
    let mut visit = |bytes: Range<usize>| {
        let word = str::from_utf8(lowered(&text[bytes.clone()], &mut buffer)).unwrap_or_default();
        if let Some(&word) = words.get(word)
            && !is_passed_over(text, &bytes, checker)
        {
            found.push((word, bytes));
        }
    };
    match checker {
        Checker::Typos => parts(text).for_each(&mut visit),
        _ => whole_words(text).for_each(&mut visit),
    }
    found
}

/// Whether the checker takes the word for an escape, or typos takes it for part of an address, a
/// hash or encoded data.
fn is_passed_over(text: &[u8], word: &Range<usize>, checker: Checker) -> bool {
    /// How far the text around a word is looked at.
    const REACH: usize = 200;
    let before = &text[..word.start];
    let after = &text[word.end..];
    if checker != Checker::Typos {
        return before.ends_with(b"\\") && b"abfnrtv".contains(&text[word.start]);
    }
    let widened = |is_inside: &dyn Fn(&&u8) -> bool| {
        let left = before.iter().rev().take(REACH).take_while(is_inside).count();
        &text[word.start - left..word.end + after.iter().take(REACH).take_while(is_inside).count()]
    };
    let field = widened(&|byte| !byte.is_ascii_whitespace() && !b"\"<>()".contains(byte));
    let name = widened(&|byte| byte.is_ascii_alphanumeric() || b"_'".contains(byte));
    let name = name.trim_with(|c| c == '\'');
    let encoded = widened(&|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte));
    let name_before = before.iter().rev().take(REACH).find(|byte| !byte.is_ascii_alphanumeric());
    matches!(name_before, Some(b'\\' | b'%'))
        || field.contains_str("://")
        || field.contains(&b'@') && !field.starts_with(b"@")
        || name.contains(&b'\'')
        || name.starts_with(b"0x")
        || name.len() > word.len() && name.iter().all(u8::is_ascii_hexdigit)
        || encoded.len() >= 90
}
