//! What a person accepts in order to be rid of a finding.

use crate::{Finding, FindingKind};
use typomine_text::word_file::fold;

/// The neighbours of a mistake are looked for within this many bytes of it.
const REACH: usize = 100;

/// The entry for `accept` that covers a finding in this text, in lower case.
///
/// A mistake of real words comes with the word on each side, since its own word is wrong only there.
/// The result is `None` if it has no such neighbour.
pub fn acceptable(text: &[u8], finding: &Finding) -> Option<String> {
    if finding.kind == FindingKind::Word {
        return Some(fold(&finding.text));
    }
    let bytes = &finding.bytes;
    let before = String::from_utf8_lossy(&text[bytes.start.saturating_sub(REACH)..bytes.start]);
    let after = String::from_utf8_lossy(&text[bytes.end..text.len().min(bytes.end + REACH)]);
    let previous = last_word(&before);
    let is_doubled = previous.is_some_and(|word| fold(word) == fold(&finding.text));
    let next = first_word(&after).filter(|_| !is_doubled);
    let words = Vec::from_iter([previous, Some(&*finding.text), next].into_iter().flatten());
    Some(fold(&words.join(" "))).filter(|phrase| phrase.contains(' '))
}

/// The word before the gap with which a text ends, unless punctuation comes between them.
fn last_word(text: &str) -> Option<&str> {
    let (rest, gap) = text.split_at(text.trim_end_matches(is_of_gaps).len());
    let word = rest.rsplit(ends_word).next()?.trim_start_matches(is_mark);
    (parts_words(gap) && word.ends_with(char::is_alphanumeric)).then_some(word)
}

/// The word after the gap with which a text starts.
fn first_word(text: &str) -> Option<&str> {
    let (gap, rest) = text.split_at(text.len() - text.trim_start_matches(is_of_gaps).len());
    let word = rest.split(ends_word).next()?.trim_end_matches(is_mark);
    (parts_words(gap) && !word.is_empty()).then_some(word)
}

/// Whether an accepted phrase may have this gap between two words. It may start with marks of
/// emphasis, and then needs white space.
fn parts_words(gap: &str) -> bool {
    gap.trim_start_matches(['*', '_']).starts_with(char::is_whitespace)
}

/// White space and the marks of comments make up the gaps between words.
fn is_of_gaps(character: char) -> bool {
    " \t\r\n/*#;%!>_-".contains(character)
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || character == char::REPLACEMENT_CHARACTER
}

fn is_mark(character: char) -> bool {
    !character.is_alphanumeric()
}
