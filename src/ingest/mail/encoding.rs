//! Undoes what transport does to text. Where the input is faulty, bytes are kept as they are or
//! whole lines are dropped, because a lost or added letter would read as a typo.

use super::scan;
use memchr::memmem;
use std::borrow::Cow;

/// Turns CRLF into LF, if the first line ends with CRLF.
pub fn unix_lines(text: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    if text.get(scan::first_line(&text).len()) != Some(&b'\r') {
        return text;
    }
    Cow::Owned(without(&text, memmem::find_iter(&text, "\r\n")))
}

/// Removes the `>` that an mbox puts before a body line that starts with `From `.
pub fn unescape_from(text: &[u8]) -> Cow<'_, [u8]> {
    let is_escape = |&at: &usize| text[..at].iter().rfind(|&&byte| byte != b'>') == Some(&b'\n');
    let mut escapes = memmem::find_iter(text, ">From ").filter(is_escape).peekable();
    match escapes.peek() {
        Some(_) => Cow::Owned(without(text, escapes)),
        None => Cow::Borrowed(text),
    }
}

fn without(text: &[u8], offsets: impl Iterator<Item = usize>) -> Vec<u8> {
    let mut kept = Vec::with_capacity(text.len());
    let mut start = 0;
    for at in offsets {
        kept.extend_from_slice(&text[start..at]);
        start = at + 1;
    }
    kept.extend_from_slice(&text[start..]);
    kept
}

/// Decodes quoted-printable text. Unlike mailparse, it keeps raw 8-bit bytes and the space of a
/// blank context line.
pub fn quoted_printable(mut text: &[u8]) -> Vec<u8> {
    let mut decoded = Vec::with_capacity(text.len());
    while let Some(at) = memchr::memchr(b'=', text) {
        decoded.extend_from_slice(&text[..at]);
        text = &text[at + 1..];
        let digit = |index: usize| char::from(*text.get(index)?).to_digit(16);
        let padding = text.iter().take_while(|byte| b" \t\r".contains(byte)).count();
        if let (Some(high), Some(low)) = (digit(0), digit(1)) {
            decoded.push((high * 16 + low) as u8);
            text = &text[2..];
        } else if let [b'\n', rest @ ..] | rest @ [] = &text[padding..] {
            text = rest;
        } else {
            decoded.push(b'=');
        }
    }
    decoded.extend_from_slice(text);
    decoded
}

/// Returns the decoded bytes, and whether they are all there. A list's footer may follow the data.
pub fn base64(text: &[u8]) -> (Vec<u8>, bool) {
    let is_digit = |byte: &&u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let digits = |line: &[u8]| line.iter().filter(is_digit).count();
    let spaces = |line: &[u8]| line.iter().filter(|byte| byte.is_ascii_whitespace()).count();
    // Data may hold spaces, since relays break long lines with one. But after the data may have
    // ended, a line with spaces, such as `Sent from my phone`, is prose.
    let is_data = |line: &[u8]| digits(line) + spaces(line) == line.len();
    let mut lines = scan::lines(text).map(|(_, line)| line.trim_ascii()).peekable();
    let mut data: Vec<u8> = Vec::with_capacity(text.len());
    let mut may_have_ended = false;
    while let Some(line) =
        lines.next_if(|line| is_data(line) && !(may_have_ended && spaces(line) > 0))
    {
        data.extend(line.iter().filter(is_digit));
        may_have_ended = !data.is_empty() && (line.is_empty() || line.ends_with(b"="));
    }
    let is_damaged_data =
        |line: &[u8]| line.len() >= 16 && (line.len() - digits(line)) * 16 <= line.len();
    let mut is_whole = data.ends_with(b"=")
        || !(lines.any(is_damaged_data) || data.is_empty() && !scan::is_blank(text));
    if !data.len().is_multiple_of(4) {
        let lengths = scan::lines(text).map(|(_, line)| digits(line));
        // Stop at the first line that has lost a character, such as one of 75 instead of 76, since
        // every byte after it would be decoded wrongly.
        data.truncate(lengths.take_while(|length| length.is_multiple_of(4)).sum());
        is_whole = false;
    }

    let mut decoded = vec![0; data.len() / 4 * 3];
    let result = data_encoding::BASE64_MIME_PERMISSIVE.decode_mut(&data, &mut decoded);
    is_whole &= result.is_ok();
    decoded.truncate(result.unwrap_or_else(|partial| partial.written));
    if !is_whole {
        decoded.truncate(memchr::memrchr(b'\n', &decoded).map_or(0, |end| end + 1));
    }
    (decoded, is_whole)
}

/// Joins the lines that `format=flowed` wrapped (RFC 3676).
///
/// `-a \nword` becomes `-a word`. But many patches are labelled as flowed without being so.
/// Therefore `-a \n+b` stays two lines, and the extra leading space that flowing adds is removed
/// only if every context line has it.
pub fn unflow(text: &[u8], deletes_space: bool) -> Vec<u8> {
    let diff = scan::lines_starting(text, "@@ -").next().unwrap_or(text.len());
    let is_stuffed =
        !scan::lines(&text[diff..]).take_while(|(_, line)| *line != b"-- ").any(|(_, line)| {
            matches!(line, [b' ', next, ..] if !b" >".contains(next))
                && !line.starts_with(b" From ")
        });
    let mut joined = Vec::with_capacity(text.len());
    let mut lines = scan::lines(text).peekable();
    while let Some((at, line)) = lines.next() {
        let is_quote = line.starts_with(b">");
        let line = line.strip_prefix(b" ").filter(|_| is_stuffed).unwrap_or(line);
        let marks: &[&str] = if at < diff {
            &[">", "--", "+++ ", "@@ -", "diff -"]
        } else {
            &[">", "+", "-", "  ", " \t", "@@ -", "diff -", "\\ "]
        };
        let continues = |&(_, next): &(usize, &[u8])| {
            !scan::is_blank(next)
                && !scan::starts_with_any(next, marks)
                && (is_stuffed || !next.starts_with(b" "))
        };
        let flows = line.ends_with(b" ")
            && !is_quote
            && line != b"-- "
            && line != b" "
            && lines.peek().is_some_and(continues);
        joined.extend_from_slice(&line[..line.len() - usize::from(flows && deletes_space)]);
        if !flows {
            joined.push(b'\n');
        }
    }
    joined
}
