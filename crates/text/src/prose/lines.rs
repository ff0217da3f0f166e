//! Measures and cuts the lines of a text, as ranges of its bytes.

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
