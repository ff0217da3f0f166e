//! Cuts a text into words as codespell and typos do.

use gix::bstr::ByteSlice;
use std::ops::Range;

/// The words that codespell looks up, such as `max_lenght`, `non-desctructive` and `doesn't`.
pub fn whole_words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    runs(text, |c| c.is_alphanumeric() || matches!(c, '_' | '-' | '\'' | '’'))
}

/// The runs of ASCII letters, digits and `_`. Once codespell has found a word on a line, it
/// replaces each such run that equals it, as in `--word` or `'word'`.
pub fn names(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    runs(text, |c| c.is_ascii_alphanumeric() || c == '_')
}

/// The words that typos looks up: `maxHTTPLenght2` gives `max`, `HTTP` and `Lenght`.
pub fn parts(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    runs(text, char::is_alphabetic).flat_map(move |run| {
        let mut start = run.start;
        let end = run.end;
        let starts_part = move |&at: &usize| {
            let is_before_lower = at + 1 < end && text[at + 1].is_ascii_lowercase();
            text[at].is_ascii_uppercase() && (!text[at - 1].is_ascii_uppercase() || is_before_lower)
        };
        let ends = (start + 1..end).filter(starts_part).chain([end]);
        ends.map(move |end| std::mem::replace(&mut start, end)..end)
    })
}

fn runs(text: &[u8], is_inside: impl Fn(char) -> bool) -> impl Iterator<Item = Range<usize>> {
    let mut characters = text.char_indices();
    std::iter::from_fn(move || {
        let (start, ..) = characters.find(|&(.., c)| is_inside(c))?;
        Some(start..characters.find(|&(.., c)| !is_inside(c)).map_or(text.len(), |(at, ..)| at))
    })
}

/// Leaves a word in `buffer` in lower case, which is how both checkers look it up.
pub fn lowered<'a>(word: &[u8], buffer: &'a mut Vec<u8>) -> &'a [u8] {
    buffer.clear();
    word.to_lowercase_into(buffer);
    buffer
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_checker_has_its_own_words() {
        let text = "“non-ASCII” maxHTTPLen2 it's_a café";
        let cut = |words: Vec<Range<usize>>| Vec::from_iter(words.into_iter().map(|at| &text[at]));
        let bytes = text.as_bytes();
        assert_eq!(
            cut(whole_words(bytes).collect()),
            ["non-ASCII", "maxHTTPLen2", "it's_a", "café"]
        );
        assert_eq!(
            cut(names(bytes).collect()),
            ["non", "ASCII", "maxHTTPLen2", "it", "s_a", "caf"]
        );
        assert_eq!(cut(parts(bytes).collect()).join(" "), "non ASCII max HTTP Len it s a café");
    }
}
