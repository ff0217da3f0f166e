//! Cuts a line into words. `parseHTTPReply_v2` gives `parse`, `HTTP`, `Reply`, `v` and `2`.

use std::borrow::Cow;
use unicode_normalization::char::is_combining_mark;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token<'a> {
    pub text: &'a str,
    /// The index of its line in the hunk.
    pub line: usize,
    /// The byte offset at which it starts in that line.
    pub start: usize,
    pub kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// One of the words of an identifier.
    Part,
    /// A number, hash, encoded data or damaged word: it helps to align, but is never an edit.
    Opaque,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// The form in which words are compared and stored: lower case, with a plain apostrophe.
pub fn folded(word: &str) -> Cow<'_, str> {
    if !word.is_ascii() {
        Cow::Owned(word.to_lowercase().replace('’', "'"))
    } else if word.bytes().any(|byte| byte.is_ascii_uppercase()) {
        Cow::Owned(word.to_ascii_lowercase())
    } else {
        Cow::Borrowed(word)
    }
}

/// Gives a correction the capitals of the word that it replaces: `Recieve` makes it `Receive`.
pub fn with_capitals_of(word: &str, correction: &str) -> String {
    let mut letters = correction.chars();
    let cased = match letters.next() {
        _ if word.len() > 1 && !word.contains(char::is_lowercase) => correction.to_uppercase(),
        Some(first) if word.starts_with(char::is_uppercase) => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => correction.to_owned(),
    };
    if word.contains('’') { cased.replace('\'', "’") } else { cased }
}

/// Appends the tokens of `text`, which is line number `line`, in order.
pub fn tokenize<'a>(text: &'a str, line: usize, tokens: &mut Vec<Token<'a>>) {
    let mut push = |start: usize, end: usize, kind: Kind| {
        tokens.push(Token { text: &text[start..end], line, start, kind });
    };
    let mut at = 0;
    let mut plain_until = 0;
    while let Some(skipped) = next_word(&text[at..]) {
        at += skipped;
        if let Some(length) = short_plain_word(text.as_bytes(), at) {
            push(at, at + length, Kind::Word);
            at += length;
            continue;
        }
        if at >= plain_until {
            let length = text[at..].bytes().take_while(|&byte| is_encoding_byte(byte)).count();
            plain_until = at + length;
            if is_encoded(&text[at..plain_until]) {
                push(at, plain_until, Kind::Opaque);
                at = plain_until;
                continue;
            }
        }
        if text[..at].ends_with('\\') && is_font_escape(&text[at..]) {
            at += 2;
            continue;
        }
        let run = &text[at..at + run_length(&text[at..])];
        if is_hexadecimal(run) {
            push(at, at + run.len(), Kind::Opaque);
        } else if is_plain_word(run) {
            push(at, at + run.len(), Kind::Word);
        } else if run.contains(['?', char::REPLACEMENT_CHARACTER]) {
            push(at, at + run.len(), Kind::Opaque);
        } else {
            for (offset, part) in parts(run) {
                let kind = match part.len() {
                    _ if part.starts_with(char::is_numeric) => Kind::Opaque,
                    whole if whole == run.len() => Kind::Word,
                    _ => Kind::Part,
                };
                push(at + offset, at + offset + part.len(), kind);
            }
        }
        at += run.len();
    }
}

/// The offset of the first letter or digit.
fn next_word(text: &str) -> Option<usize> {
    let at = text.bytes().position(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())?;
    if text.as_bytes()[at].is_ascii() {
        Some(at)
    } else {
        Some(at + text[at..].find(is_word_char)?)
    }
}

/// The length of the word at this offset, if it is a plain one that no other rule of [`tokenize`]
/// could take for something else. Most words are, so testing this first saves the other tests.
fn short_plain_word(text: &[u8], at: usize) -> Option<usize> {
    let length = 1 + text[at + 1..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
    let ends_here = text.get(at + length).is_none_or(|&byte| {
        byte.is_ascii() && !is_encoding_byte(byte) && !matches!(byte, b'?' | b'\'')
    });
    // Leave two cases to the full rules: a word of eight letters or more, which may be hexadecimal,
    // and one after a backslash, which may start with an escape such as `\fB`.
    (ends_here && text[at].is_ascii_alphabetic() && length < 8 && !text[..at].ends_with(b"\\"))
        .then_some(length)
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || (!c.is_ascii()
            && (c.is_alphanumeric() || is_combining_mark(c) || c == char::REPLACEMENT_CHARACTER))
}

/// Whether the run is one word of ASCII letters. Most runs are, and they need no splitting.
fn is_plain_word(run: &str) -> bool {
    matches!(run.as_bytes(), [first, rest @ ..] if first.is_ascii_alphabetic() && rest.iter().all(u8::is_ascii_lowercase))
}

/// Whether the text after a backslash is the rest of roff's `\fB`, `\fI`, `\fR` or `\fP`, which run
/// straight into the next word.
fn is_font_escape(text: &str) -> bool {
    matches!(text.as_bytes(), [b'f', b'B' | b'I' | b'R' | b'P', ..])
}

/// The length of the word or identifier that the text starts with. It may hold `?`, which mail
/// archives write for a letter that they lost, as in `na?ve`.
fn run_length(text: &str) -> usize {
    let mut length = 0;
    loop {
        length += text[length..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        let rest = &text[length..];
        length += rest.find(|c| !is_word_char(c) && c != '_').unwrap_or(rest.len());
        let rest = &text[length..];
        let after = match rest.chars().next() {
            Some('?') => rest.trim_start_matches('?'),
            Some(quote @ ('\'' | '’')) if length > 0 => &rest[quote.len_utf8()..],
            _ => return length,
        };
        // In `b'text'` and `L'x'` the quote opens a literal.
        let opens_literal = length == 1 && !text.starts_with(['I', 'i']) && rest.starts_with('\'');
        if !after.starts_with(char::is_alphabetic) || opens_literal {
            return length;
        }
        length = text.len() - after.len();
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Upper,
    Lower,
    Digit,
    Caseless,
    Gap,
}

fn shape(c: char) -> Shape {
    match c {
        'a'..='z' => Shape::Lower,
        'A'..='Z' => Shape::Upper,
        '_' | '+' | '/' | '=' | '-' => Shape::Gap,
        _ if c.is_numeric() => Shape::Digit,
        _ if c.is_uppercase() => Shape::Upper,
        _ if c.is_lowercase() => Shape::Lower,
        _ => Shape::Caseless,
    }
}

/// Splits at underscores, digits and changes of case, giving each part with its offset.
pub fn parts(run: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        start += run[start..].find(|c| shape(c) != Shape::Gap)?;
        let part = &run[start..start + part_length(&run[start..])];
        start += part.len();
        Some((start - part.len(), part))
    })
}

fn part_length(text: &str) -> usize {
    // Most parts are an ASCII letter and then small ones, which need none of the rules below.
    if let [first, rest @ ..] = text.as_bytes()
        && first.is_ascii_alphabetic()
        && let small @ 1.. = rest.iter().take_while(|byte| byte.is_ascii_lowercase()).count()
        && rest.get(small).is_none_or(|&next| next.is_ascii() && next != b'\'')
    {
        return 1 + small;
    }
    let mut previous: Option<Shape> = None;
    for (at, c) in text.char_indices() {
        if previous.is_some()
            && (matches!(c, '\'' | '’') || (!c.is_ascii() && is_combining_mark(c)))
        {
            continue;
        }
        let current = shape(c);
        let starts_part = match (previous, current) {
            (None, _) | (Some(Shape::Upper), Shape::Lower) => false,
            // A part starts at the `R` of `HTTPReply`, but not at the `L` of `URLs`.
            (Some(Shape::Upper), Shape::Upper) => {
                let mut rest = text[at + c.len_utf8()..].chars();
                match rest.next() {
                    Some('s') => rest.next().is_some_and(char::is_lowercase),
                    next => next.is_some_and(char::is_lowercase),
                }
            }
            (Some(previous), current) => previous != current,
        };
        if starts_part {
            return at;
        }
        previous = Some(current);
    }
    text.len()
}

fn is_hexadecimal(run: &str) -> bool {
    let digits = run.strip_prefix("0x").unwrap_or(run);
    digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        && (digits.len() >= 8 || run.bytes().any(|byte| byte.is_ascii_digit()))
}

pub(super) fn is_encoding_byte(byte: u8) -> bool {
    /// A table is quicker than the comparisons, which each become a branch.
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0u8;
        while byte.is_ascii() {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=' | b'_' | b'-');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// Whether the byte at this offset of a line is in a hash, a key or the like.
pub(super) fn is_in_encoded_data(line: &str, at: usize) -> bool {
    let (before, after) = line.as_bytes().split_at(at);
    let start = at - before.iter().rev().take_while(|&&byte| is_encoding_byte(byte)).count();
    is_encoded(&line[start..at + after.iter().take_while(|&&byte| is_encoding_byte(byte)).count()])
}

/// Whether the text is a UUID, base64 or the like, in which words occur by chance.
fn is_encoded(text: &str) -> bool {
    if text.len() < 16 {
        return false;
    }
    if text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-') {
        return true;
    }
    let mut all = 0;
    let mut short = 0;
    for (_, part) in parts(text) {
        all += 1;
        short += usize::from(part.len() <= 2);
    }
    // A name has separators between its parts. Random text has many short parts with no separators,
    // since its case keeps changing.
    let separators = text
        .trim_end_matches('=')
        .bytes()
        .filter(|&byte| shape(char::from(byte)) == Shape::Gap)
        .count();
    let is_padded =
        text.ends_with('=') && text.len().is_multiple_of(4) && !text.contains(['_', '-']);
    (is_padded && short >= 3) || (short >= 6 && short * 2 >= all && separators * 3 <= all)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn tokens(text: &str) -> Vec<Token<'_>> {
        let mut tokens = Vec::new();
        tokenize(text, 0, &mut tokens);
        tokens
    }

    fn words(text: &str) -> Vec<&str> {
        tokens(text).iter().filter(|t| t.kind != Kind::Opaque).map(|t| t.text).collect()
    }

    #[test]
    fn identifiers_are_split() {
        assert_eq!(words("parseHTTPReply_v2(URLs)"), ["parse", "HTTP", "Reply", "v", "URLs"]);
    }

    #[test]
    fn apostrophes_stay_and_quotes_go() {
        assert_eq!(words("'it' isn't b'raw' DON'T"), ["it", "isn't", "b", "raw", "DON'T"]);
    }

    #[test]
    fn words_of_any_script_stay_whole() {
        assert_eq!(
            words("naïve nai\u{308}ve слово हिन्दी"),
            ["naïve", "nai\u{308}ve", "слово", "हिन्दी"]
        );
    }

    #[test]
    fn data_and_damage_hold_no_words() {
        let text =
            "3faded0 0xbeef 0a1b2c3d-face-4bad-dead-0123456789ab aGk3/thier+Zm9vYmFyQQ== na?ve";
        assert_eq!(words(text), [""; 0]);
    }

    #[test]
    fn font_escapes_are_dropped() {
        assert_eq!(words(r"\fBbold\fP"), ["bold"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn tokens_are_ordered_slices_of_the_line(text in "([a-fA-Z0-9_'’?=\\\\ \u{301}é漢]|\\PC){0,60}") {
            let mut end = 0;
            for token in tokens(&text) {
                prop_assert!(token.start >= end && !token.text.is_empty());
                prop_assert_eq!(&text[token.start..token.end()], token.text);
                end = token.end();
            }
        }

        #[test]
        fn plain_words_come_back(plain in prop::collection::vec("[g-z]{1,12}", 0..9)) {
            let text = plain.join(" ");
            prop_assert_eq!(words(&text), plain);
        }
    }
}
