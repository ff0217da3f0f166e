//! Turns the offsets of bytes into the editor's lines and columns.

use super::protocol::{Position, Range};
use std::ops;

/// What the columns of a line count.
#[derive(Debug, Clone, Copy, Default, strum::AsRefStr, strum::EnumString)]
pub enum Encoding {
    #[strum(serialize = "utf-8")]
    Utf8,
    #[default]
    #[strum(serialize = "utf-16")]
    Utf16,
    #[strum(serialize = "utf-32")]
    Utf32,
}

impl Encoding {
    /// How many columns a byte of UTF-8 adds. A character counts at its first byte.
    fn width(self, byte: u8) -> u32 {
        match (self, byte) {
            (Self::Utf8, _) => 1,
            (_, 0x80..=0xbf) => 0,
            (Self::Utf16, 0xf0..) => 2,
            _ => 1,
        }
    }
}

/// Walks forward through a text, so that the work is linear however many places a line has.
pub struct Cursor<'a> {
    text: &'a [u8],
    encoding: Encoding,
    line_end: u8,
    offset: usize,
    position: Position,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a [u8], encoding: Encoding) -> Self {
        // The protocol lets any carriage return end a line. Editors show a stray one as a character,
        // unless the whole text has such line ends.
        let line_end = if text.contains(&b'\n') { b'\n' } else { b'\r' };
        Self { text, encoding, line_end, offset: 0, position: Position::default() }
    }

    /// The range of some bytes, which do not start before the end of the last ones.
    pub fn range(&mut self, bytes: &ops::Range<usize>) -> Range {
        Range { start: self.advance(bytes.start), end: self.advance(bytes.end) }
    }

    fn advance(&mut self, offset: usize) -> Position {
        for &byte in &self.text[self.offset..offset] {
            match byte == self.line_end {
                true => self.position = Position { line: self.position.line + 1, character: 0 },
                false => self.position.character += self.encoding.width(byte),
            }
        }
        self.offset = offset;
        self.position
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start_of_x(text: &str, encoding: Encoding) -> (u32, u32) {
        let offset = text.find('x').unwrap();
        let start = Cursor::new(text.as_bytes(), encoding).range(&(offset..offset + 1)).start;
        (start.line, start.character)
    }

    #[test]
    fn a_carriage_return_ends_a_line_only_if_no_line_feed_does() {
        assert_eq!(start_of_x("a\r\nb\r\ncx", Encoding::Utf16), (2, 1));
        assert_eq!(start_of_x("a\rb\rcx", Encoding::Utf16), (2, 1));
        assert_eq!(start_of_x("a\nb\rcx", Encoding::Utf16), (1, 3));
    }
}
