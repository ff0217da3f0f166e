//! Reads a whole file into the lines of its comments, strings and prose.

use super::file_kind::{FileKind, Format, Markup};
use super::lexer::{Lexer, Region, RegionKind};
use super::lines::{bom_length, column_of, lines_of, trimmed, width};
use super::markup::{MarkupReader, Role};
use super::samples::{is_directive, reads_as_sentence};
use super::syntax::{Rules, Syntax, UNKNOWN};
use crate::{Context, Rewrite};
use memchr::memchr;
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
}

impl<'a> Document<'a> {
    pub fn new(kind: &FileKind, text: &'a [u8]) -> Self {
        let mut document = Self { kind: *kind, text, lines: Vec::new() };
        let is_known = matches!(kind.format, Format::Code(syntax) if *syntax != UNKNOWN);
        if let Some(script) = Syntax::of_script(text).filter(|_| !is_known) {
            document.kind.format = Format::Code(script);
        }
        match document.kind.format {
            Format::Code(syntax) => document.read_code(syntax),
            Format::Document(markup) => {
                let mut reader = MarkupReader::new(markup);
                let start = bom_length(text);
                for mut line in lines_of(text, start..text.len()) {
                    if markup == Markup::Tex {
                        line.start +=
                            text[line.clone()].iter().take_while(|byte| **byte == b'%').count();
                    }
                    // Skip the `>` of a block quote, which may stand before any other markup.
                    while markup == Markup::Markdown
                        && let [b'>', b' ', ..] | [b'>'] = text[line.clone()]
                    {
                        line.start = line.end.min(line.start + 2);
                    }
                    document.add(&mut reader, line, Context::Prose, 0);
                }
            }
        }
        document
    }

    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// The lines that are not code, in order. None is empty.
    pub fn lines(&self) -> &[TextLine] {
        &self.lines
    }

    pub fn is_markdown_or_plain(&self) -> bool {
        matches!(self.kind.format, Format::Document(Markup::Markdown | Markup::Plain))
    }

    /// The index among [`Self::lines`] of the line that holds this offset.
    pub fn index_at(&self, offset: usize) -> Option<usize> {
        let index = self.lines.partition_point(|line| line.bytes.end <= offset);
        self.lines.get(index).filter(|line| line.bytes.start <= offset).map(|_| index)
    }

    fn read_code(&mut self, syntax: &Syntax) {
        let text = self.text;
        let mut reader = MarkupReader::new(Markup::Plain);
        let mut previous = None::<Region>;
        let is_guessed = syntax.rules.contains(Rules::GUESSED);
        let mut lexer = Lexer::new(syntax, text, None);
        let mut last_start = None;
        for region in &mut lexer {
            last_start = Some(region.start);
            let gap = previous.as_ref().map_or(0, |last| last.inside.end)..region.start;
            if is_guessed {
                self.add_sentences(gap.clone());
            }
            let is_joined = previous
                .is_some_and(|last| last.kind == region.kind && joins(text, &last, &region));
            if !is_joined {
                reader = MarkupReader::new(Markup::Plain);
            }
            match region.kind {
                RegionKind::String => self.add_string(region.inside.clone(), is_joined),
                _ => self.add_comment(&mut reader, &region),
            }
            previous = Some(region);
        }
        if is_guessed {
            self.add_sentences(previous.map_or(0, |last| last.inside.end)..text.len());
        }
        let is_open = lexer.open_block.is_some_and(|(opener, _)| !opener.starts_with('\n'));
        let unended = last_start.filter(|_| is_open);
        // A block comment that is never closed was probably misread.
        let sure_until = if is_guessed { 0 } else { unended.unwrap_or(text.len()) };
        let doubtful = self.lines.iter_mut().filter(|line| line.bytes.start >= sure_until);
        doubtful.for_each(|line| line.rewrite = Rewrite::Never);
    }

    /// In a file of no known language, a line that reads as a sentence is taken for a comment.
    fn add_sentences(&mut self, bytes: Range<usize>) {
        let mut reader = MarkupReader::new(Markup::Plain);
        for line in lines_of(self.text, bytes) {
            match reads_as_sentence(&self.text[line.clone()]) {
                true => self.add(&mut reader, line, Context::Comment, 0),
                false => reader = MarkupReader::new(Markup::Plain),
            }
        }
    }

    fn add_comment(&mut self, reader: &mut MarkupReader, region: &Region) {
        let text = self.text;
        let mark = text[region.inside.start.saturating_sub(1)];
        for (index, mut line) in lines_of(text, region.inside.clone()).enumerate() {
            let bytes = &text[line.clone()];
            let mut column = 0;
            if region.kind == RegionKind::Docstring {
                // The first line of a docstring starts where its quotes do.
                column = if index == 0 { column_of(text, region.start) } else { 0 };
            } else if index == 0 {
                let is_mark = |byte: &&u8| **byte == mark || b"!<:'|^".contains(byte);
                let marks = bytes.iter().take_while(is_mark).count();
                let is_apart = bytes.get(marks).is_none_or(u8::is_ascii_whitespace);
                line.start +=
                    if is_apart { marks } else { bytes.iter().take_while(|b| **b == mark).count() };
                let is_bare = region.kind == RegionKind::BlockComment && !is_starred(text, region);
                column = if is_bare { column_of(text, line.start) } else { 0 };
            } else if bytes.trim_ascii_start().starts_with(b"*") {
                line.start += bytes.len() - bytes.trim_ascii_start().len();
                line.start += text[line.clone()].iter().take_while(|byte| **byte == b'*').count();
            }
            self.add(reader, line, Context::Comment, column);
            if region.kind != RegionKind::Docstring
                && let Some(line) =
                    self.lines.last_mut().filter(|line| line.bytes.start >= region.start)
                && is_directive(&text[line.bytes.clone()])
            {
                (line.role, line.rewrite, line.continues) =
                    (Role::Directive, Rewrite::Never, false);
            }
        }
    }

    fn add_string(&mut self, bytes: Range<usize>, is_joined: bool) {
        if memchr(b'\n', &self.text[bytes.clone()]).is_some() {
            let mut reader = MarkupReader::new(Markup::Plain);
            let lines = lines_of(self.text, bytes);
            return lines.for_each(|line| self.add(&mut reader, line, Context::String, 0));
        }
        let bytes = trimmed(self.text, bytes);
        if !bytes.is_empty() {
            let is_after_string =
                self.lines.last().is_some_and(|last| last.context == Context::String);
            let role = Role::Text;
            let rewrite = Rewrite::Unsafe;
            let continues = is_joined && is_after_string;
            self.lines.push(TextLine { bytes, context: Context::String, role, rewrite, continues });
        }
    }

    /// Adds a line whose text starts in the given column, before its own indent.
    fn add(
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
            Role::Text | Role::Heading => Rewrite::Safe,
            _ => Rewrite::Never,
        };
        let is_underline =
            bytes.len() >= 3 && self.text[bytes.clone()].iter().all(|b| b"=-~^".contains(b));
        match self.lines.last_mut() {
            Some(last) if is_underline && last.role == Role::Text && !last.continues => {
                last.role = Role::Heading;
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

/// Whether two regions of one kind are one text: line comments that stand under one another, or
/// strings that the compiler or a `+` joins at a space.
fn joins(text: &[u8], first: &Region, second: &Region) -> bool {
    let gap = &text[first.inside.end..second.start];
    match first.kind {
        RegionKind::LineComment => {
            let indent = gap.strip_prefix(b"\n").unwrap_or(b"no line end");
            indent.iter().all(|byte| b" \t".contains(byte))
                && column_of(text, first.start) == width(indent)
        }
        RegionKind::String => {
            let [before, after] = [first, second].map(|region| &text[region.inside.clone()]);
            gap.iter().skip(1).all(|byte| b" \t\r\n+\\".contains(byte))
                && (before.ends_with(b" ") || after.starts_with(b" "))
                && ![before, after].iter().any(|string| string.trim_ascii().is_empty())
        }
        _ => false,
    }
}

/// Whether the second line of a block comment starts with a star.
fn is_starred(text: &[u8], region: &Region) -> bool {
    let second = lines_of(text, region.inside.clone()).nth(1);
    second.is_none_or(|line| text[line].trim_ascii_start().starts_with(b"*"))
}
