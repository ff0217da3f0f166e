//! Joins the lines of a comment, string or document into the paragraphs that sentences stand in.

use super::document::{Document, TextLine};
use super::file_kind::{FileKind, Markup};
use super::lines::trimmed;
use super::markup::Role;
use super::spans::{self, Span};
use crate::Context;
use std::ops::Range;

/// One paragraph of a comment, string or document. No sentence goes on past its end.
#[derive(Debug, Clone, PartialEq)]
pub struct Passage {
    /// Its lines in order, without their comment marks.
    pub pieces: Vec<Range<usize>>,
    pub(super) spans: Vec<Span>,
}

impl Passage {
    /// The passage of a text that is one line, taken out of its file.
    pub fn of_line(line: &[u8]) -> Self {
        let pieces = Vec::from_iter(std::iter::once(0..line.len()));
        Self { spans: spans::of_paragraph(line, pieces.iter().cloned(), Markup::Plain), pieces }
    }
}

/// The passages of a file in order, without its code, samples and directives.
pub fn passages(kind: &FileKind, text: &[u8]) -> Vec<Passage> {
    Document::new(kind, text).passages()
}

impl Document<'_> {
    pub fn passages(&self) -> Vec<Passage> {
        let mut passages: Vec<Passage> = Vec::new();
        let is_text = |line: &&TextLine| !matches!(line.role, Role::Sample | Role::Directive);
        for line in self.lines.iter().filter(is_text) {
            for (index, piece) in cells(self.text, line).enumerate() {
                match passages.last_mut().filter(|_| index == 0 && line.continues) {
                    Some(passage) => passage.pieces.push(piece),
                    None => passages.push(Passage { pieces: vec![piece], spans: Vec::new() }),
                }
            }
        }
        for Passage { pieces, spans } in &mut passages {
            *spans = self.spans_in(pieces[0].start..pieces[pieces.len() - 1].end).to_vec();
        }
        passages
    }
}

/// Cuts a line where a sentence cannot go on: at the bars of a table, at the wide gaps between
/// columns, and at an escaped line end or tab in a string.
fn cells(text: &[u8], line: &TextLine) -> impl Iterator<Item = Range<usize>> {
    let mut start = line.bytes.start;
    let end = line.bytes.end;
    let is_string = line.context == Context::String;
    std::iter::from_fn(move || {
        let rest = text.get(start..end).filter(|rest| !rest.is_empty())?;
        let gap = (0..rest.len()).find_map(|at| match rest[at..] {
            [b'|' | b'\t', ..] => Some((at, 1)),
            [b' ', b' ', b' ', ..] => Some((at, 3)),
            [b'\\', b'n' | b't' | b'r', ..] if is_string => Some((at, 2)),
            _ => None,
        });
        let (length, gap) = gap.unwrap_or((rest.len(), 0));
        let cell = trimmed(text, start..start + length);
        start += length + gap;
        Some(cell)
    })
    .enumerate()
    .filter_map(|(index, cell)| (index == 0 || !cell.is_empty()).then_some(cell))
}
