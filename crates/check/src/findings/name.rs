//! The names of a program, such as `recieveAll`, and where they start and end.

use crate::{Finding, FindingKind};
use gix::bstr::ByteSlice;
use std::fmt;
use std::ops::Range;
use typomine_text::{Context, decode};

/// A name is followed for this many characters on either side of a word. A longer one is data.
const REACH: usize = 128;

/// A name that holds a misspelled word.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name {
    before: String,
    word: String,
    after: String,
}

impl Name {
    /// The name that a finding is in: any word of code, or a name of several words in other text.
    pub fn of(text: &[u8], finding: &Finding) -> Option<Self> {
        if finding.kind != FindingKind::Word || finding.is_in_name() {
            return None;
        }
        let whole = widened(text, finding.bytes.clone(), finding.context != Context::Identifier);
        let before = decode(&text[whole.start..finding.bytes.start]).into_owned();
        let after = decode(&text[finding.bytes.end..whole.end]).into_owned();
        // Underscores alone are marks of emphasis.
        let has_more = [&before, &after].iter().any(|part| part.contains(char::is_alphanumeric));
        let is_name = has_more || finding.context == Context::Identifier;
        is_name.then(|| Self { before, word: finding.text.clone(), after })
    }

    /// The name with another word in place of the misspelled one.
    pub fn with(&self, word: &str) -> Self {
        Self { word: word.to_owned(), ..self.clone() }
    }

    /// Whether a word has only characters that a name may have.
    pub(crate) fn may_hold(word: &str) -> bool {
        !word.is_empty() && word.chars().all(is_of_names)
    }

    /// The bytes of the word, at each place where a text has this whole name.
    pub(crate) fn uses_in(&self, text: &[u8]) -> Vec<Range<usize>> {
        let name = self.to_string();
        let found = text.find_iter(&name).map(|start| start..start + name.len());
        let whole = found.filter(|bytes| widened(text, bytes.clone(), true) == *bytes);
        whole.map(|bytes| bytes.start + self.before.len()..bytes.end - self.after.len()).collect()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}{}", self.before, self.word, self.after)
    }
}

/// The scripts from U+0800 on, such as Chinese, put no space between their words and a name.
fn is_of_names(character: char) -> bool {
    character == '_' || character.is_alphanumeric() && character < '\u{800}'
}

/// The bytes of the name that holds these. In a text that may have escapes, the `n` of `\n` is no part
/// of it.
fn widened(text: &[u8], bytes: Range<usize>, has_escapes: bool) -> Range<usize> {
    let joins = |character: &char| is_of_names(*character);
    let before = text[..bytes.start].chars().rev().take(REACH).take_while(joins);
    let after = text[bytes.end..].chars().take(REACH).take_while(joins);
    let start = bytes.start - before.map(char::len_utf8).sum::<usize>();
    let escape = match (&text[..start], &text[start..bytes.start]) {
        _ if !has_escapes => 0,
        ([.., b'\\'], [b'f', b'B' | b'I' | b'R' | b'P', ..]) => 2,
        ([.., b'\\'], [b'n' | b't' | b'r', ..]) => 1,
        _ => 0,
    };
    start + escape..bytes.end + after.map(char::len_utf8).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_use_is_the_whole_name() {
        let name = Name { before: "get".into(), word: "Adress".into(), after: "_v2".into() };
        let count = |text: &str| name.uses_in(text.replace('@', "getAdress_v2").as_bytes()).len();
        for text in ["@", "a.@()", "'@'", "\"\\n@\"", "\\fB@\\fR", "调用@函数", "😀@’s", "$@"]
        {
            assert_eq!(count(text), 1, "{text}");
        }
        for text in ["_@", "@x", "@0", "n@", "é@", "GETADRESS_V2"] {
            assert_eq!(count(text), 0, "{text}");
        }
    }
}
