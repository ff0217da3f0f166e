//! Measures and cuts the lines of a text, as ranges of its bytes.

use std::borrow::Cow;
use std::ops::Range;

pub fn lines_of(text: &[u8], bytes: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = bytes.start;
    let ends = memchr::memchr_iter(b'\n', &text[bytes.clone()]).map(move |at| bytes.start + at);
    ends.chain([bytes.end]).map(move |end| std::mem::replace(&mut start, end + 1)..end)
}

pub fn trimmed(text: &[u8], bytes: Range<usize>) -> Range<usize> {
    let start = bytes.end - text[bytes.clone()].trim_ascii_start().len();
    start..start + text[start..bytes.end].trim_ascii_end().len()
}

/// The columns that the bytes take, with a tab stop at every eighth.
pub fn width(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |width, byte| if *byte == b'\t' { width / 8 * 8 + 8 } else { width + 1 })
}

/// The column of an offset. At most the 200 bytes before it are measured, so long lines stay cheap.
pub fn column_of(text: &[u8], offset: usize) -> usize {
    let before = &text[offset.saturating_sub(200)..offset];
    width(&before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..])
}

pub fn bom_length(text: &[u8]) -> usize {
    if text.starts_with("\u{feff}".as_bytes()) { 3 } else { 0 }
}

/// The line that holds the byte at this offset, without its end and without a byte-order mark.
pub fn line_around(text: &[u8], offset: usize) -> Range<usize> {
    let first = bom_length(text);
    let start = memchr::memrchr(b'\n', &text[..offset]).map_or(first.min(offset), |end| end + 1);
    let end = memchr::memchr(b'\n', &text[offset..]).map_or(text.len(), |length| offset + length);
    start..end - usize::from(text[offset..end].ends_with(b"\r"))
}

/// The text with `?` for each byte that is not UTF-8, so that all offsets still hold.
pub fn as_utf8(text: &[u8]) -> Cow<'_, str> {
    let chunks = || {
        text.utf8_chunks()
            .map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len()))
    };
    str::from_utf8(text).map_or_else(|_| chunks().collect(), Cow::Borrowed)
}
