//! A whole file, as the lines of its comments, strings and prose.

use super::file_kind::{FileKind, Format, Markup};
use super::lines::{trimmed, width};
use super::markup::{MarkupReader, Role};
use super::spans::{self, Span};
use crate::{Context, Rewrite};
use std::ops::Range;

/// One line of a comment, string or document, without its marks and outer white space.
#[derive(Debug, Clone)]
pub struct TextLine {
    pub bytes: Range<usize>,
    pub context: Context,
    pub role: Role,
    pub rewrite: Rewrite,
    /// Whether a sentence of the line before may go on in this one.
    pub continues: bool,
}

/// A file, with the lines that are not code.
pub struct Document<'a> {
    pub(super) kind: FileKind,
    pub(super) text: &'a [u8],
    pub(super) lines: Vec<TextLine>,
    /// The inline code and markup of those lines, in order and without overlaps.
    pub(super) spans: Vec<Span>,
    /// The parts of a notebook that are the sources of its cells. Any other file has `None`.
    pub(super) cells: Option<Vec<Range<usize>>>,
}

impl<'a> Document<'a> {
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// The same document for another copy of its text. With an empty text, it can be kept while the
    /// text itself is not.
    pub fn with_text(self, text: &[u8]) -> Document<'_> {
        let Self { kind, lines, spans, cells, .. } = self;
        Document { kind, text, lines, spans, cells }
    }

    /// The lines that are not code, in order. None is empty.
    pub fn lines(&self) -> &[TextLine] {
        &self.lines
    }

    /// Whether the file is Markdown, which a real parser has read.
    pub fn is_markdown(&self) -> bool {
        self.kind.format == Format::Document(Markup::Markdown)
    }

    /// Whether the file is plain text, or in a light markup that has no marks around its prose.
    pub fn is_plain(&self) -> bool {
        matches!(self.kind.format, Format::Document(Markup::Plain | Markup::Pod))
    }

    /// The spans that overlap these bytes.
    pub(super) fn spans_in(&self, bytes: Range<usize>) -> &[Span] {
        let first = self.spans.partition_point(|span| span.bytes.end <= bytes.start);
        let spans = &self.spans[first..];
        &spans[..spans.partition_point(|span| span.bytes.start < bytes.end)]
    }

    /// Finds the spans of the lines from this index on, which are not Markdown. Those of a directive
    /// are found only when a place in it is described, since a directive has no sentences.
    pub(super) fn find_spans(&mut self, first: usize, markup: Markup) {
        let paragraphs = self.lines[first..].chunk_by(|_, line| line.continues);
        for paragraph in paragraphs
            .filter(|paragraph| !matches!(paragraph[0].role, Role::Sample | Role::Directive))
        {
            let lines = paragraph.iter().map(|line| line.bytes.clone());
            self.spans.extend(spans::of_paragraph(self.text, lines, markup));
        }
    }

    /// The index among [`Self::lines`] of the line that holds this offset.
    pub fn index_at(&self, offset: usize) -> Option<usize> {
        let index = self.lines.partition_point(|line| line.bytes.end <= offset);
        self.lines.get(index).filter(|line| line.bytes.start <= offset).map(|_| index)
    }

    /// Adds a line whose text starts in the given column, before its own indent.
    pub(super) fn add(
        &mut self,
        reader: &mut MarkupReader,
        line: Range<usize>,
        context: Context,
        column: usize,
    ) {
        let bytes = trimmed(self.text, line.clone());
        let indent = column + width(&self.text[line.start..bytes.start]);
        let (role, continues) = reader.read(&self.text[bytes.clone()], indent);
        let rewrite = match role {
            Role::Text | Role::Heading if context == Context::String => Rewrite::Unsafe,
            Role::Text => Rewrite::Safe,
            _ => Rewrite::Never,
        };
        let is_underline =
            bytes.len() >= 3 && self.text[bytes.clone()].iter().all(|b| b"=-~^".contains(b));
        match self.lines.last_mut() {
            Some(last) if is_underline && last.role == Role::Text && !last.continues => {
                last.role = Role::Heading;
                last.rewrite = Rewrite::Never;
            }
            _ => {}
        }
        let continues =
            continues && self.lines.last().is_some_and(|last| last.role != Role::Directive);
        if !bytes.is_empty() {
            self.lines.push(TextLine { bytes, context, role, rewrite, continues });
        }
    }
}
