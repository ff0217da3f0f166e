//! Pieces of a file that are joined into one text for a parser.

use super::lines::as_utf8;
use std::ops::Range;

pub struct Joined {
    pub text: String,
    /// Where each piece starts in the joined text, with its bytes in the file.
    pieces: Vec<(usize, Range<usize>)>,
}

impl Joined {
    /// Joins the pieces of `file` after the text `lead`, with a separator after each.
    pub fn new(
        file: &[u8],
        pieces: impl Iterator<Item = Range<usize>>,
        lead: &str,
        separator: &str,
    ) -> Self {
        let mut joined = Self { text: lead.to_owned(), pieces: Vec::new() };
        pieces.for_each(|piece| joined.push(file, piece, separator));
        joined
    }

    pub fn push(&mut self, file: &[u8], piece: Range<usize>, separator: &str) {
        self.pieces.push((self.text.len(), piece.clone()));
        self.text.push_str(&as_utf8(&file[piece]));
        self.text.push_str(separator);
    }

    /// The index of the piece that holds this offset of the joined text, or that it follows.
    pub fn piece_at(&self, offset: usize) -> usize {
        self.pieces.partition_point(|(start, _)| *start <= offset).saturating_sub(1)
    }

    /// The offset in the file of a byte of the joined text. A separator counts as the last byte of
    /// its piece.
    pub fn in_file(&self, offset: usize) -> usize {
        let (start, piece) = &self.pieces[self.piece_at(offset)];
        piece.start + offset.saturating_sub(*start).min(piece.len().saturating_sub(1))
    }
}
