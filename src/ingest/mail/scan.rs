//! Finding lines in text that has not been decoded.

use memchr::{memchr, memmem, memrchr};
use std::borrow::Cow;

/// The first line without its ending, and the text after it.
pub fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) = match memchr(b'\n', text) {
        Some(end) => (&text[..end], &text[end + 1..]),
        None => (text, &text[text.len()..]),
    };
    (line.strip_suffix(b"\r").unwrap_or(line), rest)
}

pub fn first_line(text: &[u8]) -> &[u8] {
    split_line(text).0
}

pub fn second_line(text: &[u8]) -> &[u8] {
    first_line(split_line(text).1)
}

/// Each line with the offset at which it starts.
pub fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = text.len() - rest.len();
        let line;
        (line, rest) = split_line(rest);
        (start < text.len()).then_some((start, line))
    })
}

/// The offsets of the lines that start with `prefix`.
pub fn lines_starting<'a>(text: &'a [u8], prefix: &'a str) -> impl Iterator<Item = usize> + 'a {
    // The search uses vector instructions only for a needle of up to 32 bytes.
    let (needle, rest) = prefix.as_bytes().split_at(prefix.len().min(32));
    memmem::find_iter(text, needle).filter(move |&at| {
        (at == 0 || text[at - 1] == b'\n') && text[at + needle.len()..].starts_with(rest)
    })
}

/// The start of the line before the one that starts at `at`.
pub fn line_before(text: &[u8], at: usize) -> Option<usize> {
    Some(memrchr(b'\n', &text[..at.checked_sub(1)?]).map_or(0, |end| end + 1))
}

/// Cuts `text` at each of the offsets, which must rise, and leaves out what is before the first.
pub fn sections<'a>(text: &'a [u8], starts: &[usize]) -> impl Iterator<Item = &'a [u8]> {
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    starts.iter().zip(ends).map(|(&start, end)| &text[start..end])
}

/// The text before the first offset, which [`sections`] leaves out.
pub fn before<'a>(text: &'a [u8], starts: &[usize]) -> &'a [u8] {
    &text[..starts.first().copied().unwrap_or(text.len())]
}

pub fn contains(text: &[u8], needle: &str) -> bool {
    memmem::find(text, needle.as_bytes()).is_some()
}

pub fn starts_with_any(text: &[u8], prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| text.starts_with(prefix.as_bytes()))
}

pub fn is_blank(line: &[u8]) -> bool {
    line.trim_ascii_start().is_empty()
}

pub fn is_indented(line: &[u8]) -> bool {
    matches!(line.first(), Some(b' ' | b'\t'))
}

/// Whether the line can belong to a list of files. Text extractors drop the list's indentation.
pub fn is_listed_file(line: &[u8]) -> bool {
    let word = line.trim_ascii_end();
    is_indented(line) || !(word.is_empty() || word.contains(&b' ') || word.ends_with(b":"))
}

/// Whether the line is a long run of one character.
pub fn is_rule(line: &[u8], of: u8) -> bool {
    line.len() >= 40 && line.trim_ascii_end().iter().all(|&byte| byte == of)
}

pub fn skip_blank_lines(text: &[u8]) -> &[u8] {
    let start = lines(text).find(|(_, line)| !is_blank(line)).map_or(text.len(), |(at, _)| at);
    &text[start..]
}

/// Returns the rest of the first line that starts with `name`.
pub fn field<'a>(text: &'a [u8], name: &str) -> Option<Cow<'a, str>> {
    let value = lines(text).find_map(|(_, line)| line.strip_prefix(name.as_bytes()))?;
    Some(typomine_text::decode(value.trim_ascii()))
}

/// Returns the word in lower case, if it is a whole git hash.
pub fn sha(word: &[u8]) -> Option<String> {
    let is_hash = matches!(word.len(), 40 | 64) && word.iter().all(u8::is_ascii_hexdigit);
    is_hash.then(|| String::from_utf8_lossy(word).to_ascii_lowercase())
}

/// Decodes a log, without the blank lines around it.
pub fn prose(bytes: &[u8]) -> String {
    let text = typomine_text::decode(bytes.trim_ascii());
    if text.contains('\r') { text.replace("\r\n", "\n") } else { text.into_owned() }
}
