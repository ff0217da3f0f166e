//! Reading lists of words as editors and spreadsheets save them.

use crate::decode_file;
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

/// Trims a word, and normalises its case, apostrophes and accents, so that words from different
/// files can be compared.
pub fn fold(word: &str) -> String {
    let lower = word.trim().to_lowercase();
    if lower.is_ascii() { lower } else { lower.replace('’', "'").nfc().collect() }
}

/// Reads the words of these files, each normalised by [`fold`].
pub fn read_words(paths: &[PathBuf]) -> Result<HashSet<String>> {
    let mut all = HashSet::new();
    for path in paths {
        let text = read_text(path).with_context(|| format!("cannot read {}", path.display()))?;
        all.extend(words(&text));
    }
    Ok(all)
}

pub fn read_text(path: &Path) -> Result<String> {
    decode_file(&fs::read(path)?)
}

/// Numbered lines, trimmed, without comments and blank lines.
pub fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().map(|line| without_comment(line).trim());
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

fn without_comment(line: &str) -> &str {
    let opens = |&(at, _): &(usize, &str)| at == 0 || line[..at].ends_with(char::is_whitespace);
    line.match_indices('#').find(opens).map_or(line, |(at, _)| &line[..at])
}

/// Splits a file's text into folded words, at any punctuation and without its comments.
/// `Foo, "bar"; baz # why` gives `foo`, `bar` and `baz`.
pub fn words(text: &str) -> Vec<String> {
    let parts = |c: char| !c.is_alphanumeric() && !matches!(c, '\'' | '-' | '_');
    let mut words = Vec::new();
    for (_, line) in content_lines(text) {
        let line = fold(line);
        let found = line.split(parts).map(|word| word.trim_matches('\''));
        words.extend(found.filter(|word| !word.is_empty()).map(String::from));
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        let clean = "teh\ncafé\n";
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for saved in [
            "\u{feff}teh\r\ncafé\r\n".into(),
            "teh\rcafé\r\x1a".into(),
            b"teh\ncaf\xe9\n".to_vec(),
            utf16("\u{feff}teh\r\ncafé\r\n", u16::to_le_bytes),
            utf16("\u{feff}teh\ncafé\n", u16::to_be_bytes),
            utf16(clean, u16::to_le_bytes),
            utf16(clean, u16::to_be_bytes),
        ] {
            assert_eq!(decode_file(&saved).unwrap(), clean, "{saved:?}");
        }
    }

    #[test]
    fn a_binary_file_is_refused() {
        assert!(decode_file(b"PK\x03\x04\x14\0\0\0").is_err());
    }

    #[test]
    fn words_are_found_however_they_are_listed() {
        let list = "# ours\n TEH \nfoo, \"bar\";'baz' # why\n\nCafe\u{301}\ndon’t\n";
        assert_eq!(words(list), ["teh", "foo", "bar", "baz", "café", "don't"]);
    }
}
