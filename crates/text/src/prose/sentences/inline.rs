//! Reads the next word, mark or piece of inline markup from a line. Inline code and emphasis
//! were found before, as spans.

use super::Shape;
use std::ops::Range;

/// What stands at the start of the rest of a line.
pub enum Inline {
    /// A word, given by its range in the rest of the line.
    Word(Range<usize>, Shape),
    /// Markup or an escape that ends a sentence, such as `<p>` or `\n`.
    Break,
    /// Markup that only changes how the words look, such as `<b>`.
    Invisible,
}

/// The tags of documentation comments whose next word is a name.
const NAMING_TAGS: [&[u8]; 13] = [
    b"a",
    b"c",
    b"p",
    b"e",
    b"ref",
    b"see",
    b"param",
    b"tparam",
    b"arg",
    b"throws",
    b"throw",
    b"exception",
    b"property",
];

/// The HTML elements that stand inside a sentence.
const PHRASING: [&[u8]; 11] =
    [b"a", b"b", b"i", b"u", b"em", b"strong", b"span", b"cite", b"abbr", b"dfn", b"emphasis"];
/// The HTML elements that no sentence goes past.
const BLOCKS: [&[u8]; 12] =
    [b"p", b"br", b"li", b"ul", b"ol", b"td", b"th", b"tr", b"dt", b"dd", b"div", b"summary"];

/// The roles of reStructuredText that show the title of their target, and not their own text.
const TITLED_ROLES: [&[u8]; 3] = [b":ref:", b":doc:", b":numref:"];

/// Quoted text of up to this many bytes is one placeholder, like a name. Longer text is read as
/// words.
const LONGEST_QUOTE: usize = 40;
/// How far the closer of a link or tag is looked for, so that a line is read in linear time.
const LONGEST_MARKUP: usize = 300;

/// What `rest` starts with, and its length in bytes. `rest` starts with no space and is not empty.
pub fn next(rest: &[u8]) -> (Inline, usize) {
    if rest[0].is_ascii_alphanumeric() {
        return chunk(rest);
    }
    let rest_of_markup = &rest[..rest.len().min(LONGEST_MARKUP)];
    let markup = match rest[0] {
        b'<' => html_tag(rest_of_markup),
        b'[' => link(rest_of_markup),
        b'"' | b'\'' | b'$' => quote(rest_of_markup),
        b'@' | b'\\' => tag(rest_of_markup),
        b':' => role(rest),
        _ => None,
    };
    markup.unwrap_or_else(|| match rest {
        [b'(' | b'"' | b'[', ..] => (Inline::Word(0..1, Shape::Mark), 1),
        [mark, ..] if is_closing_mark(*mark) && is_only_marks(rest) => {
            (Inline::Word(0..1, Shape::Mark), 1)
        }
        _ => chunk(rest),
    })
}

/// A role of reStructuredText, such as `` :class:`Point` ``.
fn role(rest: &[u8]) -> Option<(Inline, usize)> {
    let is_in_name = |byte: &&u8| byte.is_ascii_lowercase() || **byte == b':';
    let name = rest.iter().take(20).take_while(is_in_name).count();
    let target = rest[name..].strip_prefix(b"`").filter(|_| name > 2)?;
    let closer = memchr::memchr(b'`', &target[..target.len().min(LONGEST_MARKUP)]);
    Some(match closer.filter(|_| TITLED_ROLES.contains(&&rest[..name])) {
        Some(closer) => placeholder(rest, 0, name + closer + 2),
        None => (Inline::Invisible, name),
    })
}

fn html_tag(rest: &[u8]) -> Option<(Inline, usize)> {
    let end = memchr::memchr(b'>', rest)? + 1;
    let inside = rest[1..].strip_prefix(b"/").unwrap_or(&rest[1..]);
    let name = &inside[..inside.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()];
    if PHRASING.contains(&name) {
        Some((Inline::Invisible, end))
    } else if BLOCKS.contains(&name) {
        Some((Inline::Break, end))
    } else {
        (!name.is_empty()).then(|| placeholder(rest, spoken_start(rest, name.len(), end), end))
    }
}

/// Where the part of a tag starts that is read aloud. That is the text which the tag opens, or else the
/// name of a bare tag such as `<input>`. Any other tag stands for something unseen, and starts at its
/// bracket, which has no sound.
fn spoken_start(tag: &[u8], name: usize, end: usize) -> usize {
    match tag.get(end) {
        Some(next) if next.is_ascii_alphanumeric() => end,
        Some(b'<') => 0,
        _ => usize::from(!tag[name..end].contains(&b'=')),
    }
}

/// A link of Markdown, or anything else in square brackets.
fn link(rest: &[u8]) -> Option<(Inline, usize)> {
    let end = memchr::memchr(b']', rest)? + 1;
    let target = match rest.get(end) {
        Some(b'(') => memchr::memchr(b')', &rest[end..]),
        Some(b'[') => memchr::memchr(b']', &rest[end..]),
        _ => None,
    };
    Some(placeholder(rest, 1, end + target.map_or(0, |closer| closer + 1)))
}

/// Reads a short text in quotes, or a formula between dollar signs, as one placeholder. Its words
/// are no part of the sentence's grammar.
fn quote(rest: &[u8]) -> Option<(Inline, usize)> {
    let end = memchr::memchr(rest[0], &rest[1..])? + 2;
    let is_tight = !rest[1].is_ascii_whitespace() && !rest[end - 2].is_ascii_whitespace();
    let ends_word =
        !rest.get(end + 1).is_some_and(|_| rest[end].is_ascii_alphabetic() && rest[end] != b's');
    (end <= LONGEST_QUOTE && is_tight && ends_word).then(|| placeholder(rest, 1, end))
}

/// A tag of a documentation comment with the name that it takes, or an escape in a string.
fn tag(rest: &[u8]) -> Option<(Inline, usize)> {
    let name = &rest[1..=rest[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count()];
    if NAMING_TAGS.contains(&name) {
        let tag_end = rest.iter().position(u8::is_ascii_whitespace)?;
        let start = rest.len() - rest[tag_end..].trim_ascii_start().len();
        return Some(placeholder(rest, start, start));
    }
    (is_escape(rest) && name.len() == 1 || name == b"brief")
        .then_some((Inline::Break, 1 + name.len()))
}

/// Makes one [`Shape::Code`] word of the bytes from `content` to `end`, with any suffix that is
/// attached, such as the `s` of `` `Point`s ``.
fn placeholder(rest: &[u8], content: usize, end: usize) -> (Inline, usize) {
    let end = end + chunk_length(&rest[end..]);
    (Inline::Word(content..end, Shape::Code), end)
}

/// Everything up to the next space, less the punctuation at its end.
fn chunk(rest: &[u8]) -> (Inline, usize) {
    let length = chunk_length(rest).max(1);
    (Inline::Word(0..length, shape(&rest[..length])), length)
}

pub fn chunk_length(rest: &[u8]) -> usize {
    let is_markup = |rest: &[u8]| is_escape(rest) || rest.starts_with(b"</");
    let is_end = |&at: &usize| rest[at].is_ascii_whitespace() || at > 0 && is_markup(&rest[at..]);
    let chunk = &rest[..(0..rest.len()).find(is_end).unwrap_or(rest.len())];
    let marks = chunk.iter().rev().take_while(|&&byte| is_closing_mark(byte)).count();
    let length = chunk.len() - marks;
    // A bracket that was opened inside the chunk belongs to it, as in `close()`.
    let closes = |open, close| chunk.get(length) == Some(&close) && chunk.contains(&open);
    length + usize::from(closes(b'(', b')') || closes(b'[', b']'))
}

fn is_escape(rest: &[u8]) -> bool {
    matches!(rest, [b'\\', b'n' | b'r' | b't', ..])
}

fn is_closing_mark(byte: u8) -> bool {
    matches!(byte, b'.' | b',' | b';' | b':' | b'!' | b'?' | b')' | b']' | b'"')
}

/// Whether the next few bytes, up to a space or an escape, are all punctuation.
fn is_only_marks(rest: &[u8]) -> bool {
    let after = rest.iter().take(8).find(|&&byte| !is_closing_mark(byte));
    after.is_none_or(|byte| byte.is_ascii_whitespace() || *byte == b'\\')
}

fn shape(word: &[u8]) -> Shape {
    let is_lower = |text: &[u8]| text.iter().all(|byte| matches!(byte, b'a'..=b'z' | b'\''));
    match word {
        [b'a'..=b'z'] | [b'a'..=b'z', .., b'a'..=b'z'] if is_lower(word) => Shape::Lower,
        [b'A'..=b'Z', rest @ ..] if is_lower(rest) && !rest.ends_with(b"'") => Shape::Capitalised,
        [b'0'..=b'9', ..] => Shape::Number,
        [b'%' | b'{' | b'$', _, ..] => Shape::Code,
        _ if word.iter().all(u8::is_ascii_uppercase) => Shape::Upper,
        _ if word.iter().all(u8::is_ascii_punctuation) => Shape::Mark,
        [b'a'..=b'z' | b'A'..=b'Z', rest @ ..]
            if rest.split(|&byte| byte == b'-').all(is_lower) =>
        {
            Shape::Compound
        }
        _ => match str::from_utf8(word).map(|word| word.split_once('’')) {
            Ok(Some((stem, ending))) if is_lower(ending.as_bytes()) && !stem.contains('’') => {
                if stem.is_empty() {
                    Shape::Name
                } else {
                    shape(stem.as_bytes())
                }
            }
            _ => Shape::Name,
        },
    }
}
