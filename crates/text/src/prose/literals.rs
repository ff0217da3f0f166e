//! Finds the ends of the literals that may hide a comment's mark or a quote.
//!
//! Each function takes the whole text and the offset at which the literal may start. It gives
//! `None` if there is no such literal.

use super::listed::is_among;
use super::samples::reads_as_sentence;
use memchr::{memchr, memmem, memrchr};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The text of a literal without its delimiters, and the offset after it.
pub struct Literal {
    pub inside: Range<usize>,
    pub end: usize,
}

pub fn line_end(text: &[u8], at: usize) -> usize {
    memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length)
}

pub fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The part of the line before an offset, up to 80 bytes of it, without trailing white space.
pub fn line_before(text: &[u8], at: usize) -> &[u8] {
    let before = &text[at.saturating_sub(80)..at];
    before[memrchr(b'\n', before).map_or(0, |end| end + 1)..].trim_ascii_end()
}

fn until(text: &[u8], start: usize, closer: &[u8]) -> Literal {
    let end = memmem::find(&text[start..], closer).map_or(text.len(), |length| start + length);
    Literal { inside: start..end, end: text.len().min(end + closer.len()) }
}

/// The end of `'x'` or `'\n'`. A lifetime such as `'a` has none.
pub fn character(text: &[u8], at: usize) -> Option<usize> {
    let rest = &text[at + 1..text.len().min(at + 12)];
    let length = match rest {
        [b'\\', _, tail @ ..] => 2 + memchr(b'\'', tail)?,
        [first, tail @ ..] if *first != b'\n' => {
            1 + tail.iter().take_while(|byte| (0x80..0xc0).contains(*byte)).count()
        }
        _ => return None,
    };
    (rest.get(length) == Some(&b'\'')).then_some(at + length + 2)
}

/// The end of `/.../`, where the slash follows an operator or a keyword and so cannot divide.
pub fn pattern(text: &[u8], at: usize) -> Option<usize> {
    const KEYWORDS: [&[u8]; 9] =
        [b"return", b"when", b"if", b"unless", b"split", b"and", b"or", b"~ m", b"~ s"];
    let before = line_before(text, at);
    let follows_operator = before.last().is_none_or(|byte| b"(,=:[!&|?{;~>".contains(byte));
    let is_substitution =
        matches!(before, [b's'] | [.., b' ' | b'\t' | b'(', b's']) && text[at - 1] == b's';
    if !follows_operator
        && !is_substitution
        && !KEYWORDS.iter().any(|keyword| before.ends_with(keyword))
    {
        return None;
    }
    let mut next = at + 1;
    let mut is_in_class = false;
    while next < at + 1000 {
        match text.get(next)? {
            b'\n' => return None,
            b'\\' => next += 1,
            b'[' => is_in_class = true,
            b']' => is_in_class = false,
            b'/' if !is_in_class => return Some(next + 1),
            _ => {}
        }
        next += 1;
    }
    None
}

/// The end of `${...}`, `$(...)` or `#{...}` in a string. The code in it may have quotes of its
/// own.
pub fn interpolation(text: &[u8], at: usize) -> Option<usize> {
    let (opener, closer) = match text[at..] {
        [b'$' | b'#', b'{', ..] => (b'{', b'}'),
        [b'$', b'(', ..] => (b'(', b')'),
        _ => return None,
    };
    let mut depth = 0usize;
    let length = text[at + 1..].iter().take(1000).position(|byte| {
        depth = depth + usize::from(*byte == opener) - usize::from(*byte == closer);
        depth == 0
    })?;
    Some(at + length + 2)
}

/// Rust's `r#"..."#` or C++'s `R"x(...)x"`, given the offset of the quote.
pub fn raw_string(text: &[u8], at: usize) -> Option<Literal> {
    let hashes = text[..at].iter().rev().take_while(|byte| **byte == b'#').count();
    let lead = &text[..at - hashes];
    let prefix = lead.iter().rev().take(4).take_while(|byte| is_name_byte(**byte)).count();
    match &lead[lead.len() - prefix..] {
        b"r" | b"br" | b"cr" => {
            Some(until(text, at + 1, &[b"\"", &text[at - hashes..at]].concat()))
        }
        b"R" | b"LR" | b"uR" | b"UR" | b"u8R" => {
            let tag = &text[at + 1..][..text[at + 1..].iter().take(17).position(|b| *b == b'(')?];
            Some(until(text, at + tag.len() + 2, &[b")", tag, b"\""].concat()))
        }
        _ => None,
    }
}

/// Ruby's `%q(...)` or Perl's `qq{...}`, given the offset of the bracket.
pub fn quote_operator(text: &[u8], at: usize) -> Option<Literal> {
    const OPERATORS: [&[u8]; 14] = [
        b"%", b"%q", b"%Q", b"%w", b"%W", b"%r", b"q", b"qq", b"qw", b"qr", b"~s", b"~S", b"~r",
        b"~w",
    ];
    let opener = text[at];
    let closer = b")]}"[memchr(opener, b"([{")?];
    let is_operator = |operator: &&[u8]| {
        text[..at]
            .strip_suffix(*operator)
            .and_then(<[u8]>::last)
            .is_some_and(|b| b" (=".contains(b))
    };
    OPERATORS.iter().any(is_operator).then_some(())?;
    let mut depth = 0usize;
    let length = text[at..].iter().position(|byte| {
        depth = depth + usize::from(*byte == opener) - usize::from(*byte == closer);
        depth == 0
    });
    let end = length.map_or(text.len(), |length| at + length);
    Some(Literal { inside: at + 1..end, end: text.len().min(end + 1) })
}

/// Where the lines of a text stand that hold only a name, by that name. With these, a
/// here-document that never ends costs no search.
pub struct DocumentEnds<'a> {
    text: &'a [u8],
    offsets: FxHashMap<&'a [u8], Vec<usize>>,
}

impl<'a> DocumentEnds<'a> {
    pub fn of(text: &'a [u8]) -> Self {
        let mut offsets = FxHashMap::<_, Vec<_>>::default();
        for end in memchr::memchr_iter(b'\n', text) {
            let start =
                end + 1 + text[end + 1..].iter().take_while(|byte| b" \t".contains(byte)).count();
            let name = name_at(&text[start..]);
            if text.get(start + name.len()).is_none_or(|byte| b"\r\n;,)".contains(byte)) {
                offsets.entry(name).or_default().push(start);
            }
        }
        Self { text, offsets }
    }

    /// The lines after `<<END`, `<<~'END'` or `<<<END`, up to the line that starts with `END`.
    pub fn here_document(&self, at: usize) -> Option<Literal> {
        let rest = self.text[at..].strip_prefix(b"<<")?;
        let lead = rest.iter().take(4).take_while(|byte| b"<-~ \\'\"".contains(byte)).count();
        let name = name_at(&rest[lead..]);
        name.first().filter(|first| !first.is_ascii_digit())?;
        let ends = self.offsets.get(name)?;
        let end = *ends.get(ends.partition_point(|&end| end < at))?;
        // `a << b` is a shift, and `b` may stand alone on some later line. After a space, a name in
        // lower case opens a here-document only if its end is not indented.
        let is_shift = rest[..lead].ends_with(b" ")
            && name.iter().any(u8::is_ascii_lowercase)
            && self.text[end - 1] != b'\n';
        (!is_shift).then(|| Literal { inside: line_end(self.text, at)..end, end: end + name.len() })
    }
}

/// The name of a here-document that the text starts with. It may hold hyphens.
fn name_at(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| is_name_byte(byte) || byte == b'-').count()]
}

/// SQL's `$tag$...$tag$` or OCaml's `{tag|...|tag}`. The tag may be empty.
pub fn tagged_string(text: &[u8], at: usize) -> Option<Literal> {
    let tag = text[at + 1..].iter().take_while(|&&byte| is_name_byte(byte)).count();
    let (opener, rest) = text[at..].split_at_checked(tag + 2)?;
    let closer = match opener {
        [b'$', .., b'$'] => opener.to_vec(),
        [b'{', tag @ .., b'|'] => [b"|", tag, b"}"].concat(),
        _ => return None,
    };
    Some(until(text, text.len() - rest.len(), &closer))
}

/// The words after the `>` of a tag, up to the next tag or expression.
pub fn text_between_tags(text: &[u8], at: usize) -> Option<Literal> {
    let before = &text[at.saturating_sub(500)..at];
    let tag = &before[memrchr(b'<', before)?..];
    // The `<` of a comparison or of a type's arguments follows a name, or has a space after it.
    let opens_tag = matches!(tag, [b'<'] | [b'<', b'/' | b'A'..=b'z', ..])
        && (tag.starts_with(b"</")
            || !before[..before.len() - tag.len()].last().is_some_and(|&byte| is_name_byte(byte)));
    if !opens_tag || b"=-".contains(before.last()?) {
        return None;
    }
    let rest = &text[at + 1..];
    let length = rest.iter().position(|byte| b"<>{}=`".contains(byte))?;
    let words = &rest[..length];
    let is_closed = matches!(rest[length..], [b'<', b'/' | b'A'..=b'z', ..] | [b'{', ..]);
    let has_code = words.trim_ascii_start().first().is_none_or(|byte| b"();:?|".contains(byte))
        || [&b";\n"[..], b";\r", b"//", b"/*", b"()"]
            .iter()
            .any(|mark| memmem::find(words, mark).is_some());
    let is_sentence =
        words.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count() >= 3;
    (is_closed && !has_code && is_sentence)
        .then_some(Literal { inside: at + 1..at + 1 + length, end: at + 1 + length })
}

/// The value after the colon of a key of YAML, if it is a sentence without quotes. It goes on
/// through the lines that are indented further than the key.
pub fn plain_sentence(text: &[u8], at: usize) -> Option<Literal> {
    let before = &text[at.saturating_sub(200)..at];
    let line = &before[memrchr(b'\n', before).map_or(0, |end| end + 1)..];
    let depth = line.iter().take_while(|byte| b" -".contains(byte)).count();
    let key = &line[depth..];
    if name_at(key).len() != key.len() || !text.get(at + 1)?.is_ascii_whitespace() {
        return None;
    }
    let start = text.len() - text[at + 1..].trim_ascii_start().len();
    let is_below_key = |start: usize| {
        let indent = text[..start].iter().rev().take_while(|byte| **byte == b' ').count();
        text[start - indent - 1] != b'\n' || indent > depth
    };
    let mut end = at;
    let mut next = start;
    while next < text.len() && is_below_key(next) {
        let words = &text[next..line_end(text, next)];
        let comment = if words.starts_with(b"#") { Some(0) } else { memmem::find(words, b" #") };
        let words = words[..comment.unwrap_or(words.len())].trim_ascii_end();
        if words.is_empty() || words.ends_with(b":") || memmem::find(words, b": ").is_some() {
            break;
        }
        end = next + words.len();
        next = text.len() - text[end..].trim_ascii_start().len();
    }
    let first_line = text.get(start..end)?.split(|byte| *byte == b'\n').next()?;
    let is_described =
        str::from_utf8(key).is_ok_and(|key| is_among(key, "description summary help"));
    (first_line.first()?.is_ascii_alphabetic() && (is_described || reads_as_sentence(first_line)))
        .then_some(Literal { inside: start..end, end })
}

/// The lines after YAML's `key: |` that are indented further than the key.
pub fn block_scalar(text: &[u8], at: usize) -> Option<Literal> {
    if !matches!(line_before(text, at).last(), Some(b':' | b'-')) {
        return None;
    }
    let rest = &text[at + 1..];
    let rest = &rest[rest.iter().take_while(|byte| b"+-12345678 \r".contains(byte)).count()..];
    matches!(rest.first(), Some(b'\n' | b'#')).then_some(())?;
    let key = memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1);
    let depth = text[key..at].iter().take_while(|byte| b" -".contains(byte)).count();
    let depth = if key + depth == at { depth.saturating_sub(2) } else { depth };
    let start = line_end(text, at);
    let is_inside = |line: &&[u8]| {
        line.trim_ascii().is_empty() || line.iter().take_while(|b| **b == b' ').count() > depth
    };
    let lines = text[start..].split_inclusive(|byte| *byte == b'\n');
    let end = start + lines.take_while(is_inside).map(<[u8]>::len).sum::<usize>();
    Some(Literal { inside: start..end, end })
}
