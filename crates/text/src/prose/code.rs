//! Reads source code into the lines of its comments and strings.

use super::document::{Document, TextLine};
use super::file_kind::Markup;
use super::lexer::{Lexer, Region, RegionKind};
use super::lines::{column_of, lines_of, trimmed, width};
use super::markdown::dedented;
use super::markup::{MarkupReader, Role};
use super::samples::{is_directive, reads_as_sentence};
use super::syntax::{Rules, Syntax};
use crate::{Context, Rewrite};
use memchr::memchr;
use std::ops::Range;

impl Document<'_> {
    pub(super) fn read_code(&mut self, syntax: &Syntax) {
        let text = self.text;
        let mut lexer = Lexer::new(syntax, text, None);
        let regions: Vec<Region> = lexer.by_ref().collect();
        let is_guessed = syntax.rules.contains(Rules::GUESSED);
        let doc_mark = |region: &Region| match text[region.start..] {
            _ if !syntax.rules.contains(Rules::MARKDOWN_DOCS) => None,
            [b'/', b'/', b'/', b'/', ..] => None,
            [b'/', b'/', mark @ (b'/' | b'!'), ..] => Some(mark),
            _ => None,
        };
        // A doc comment goes on after an attribute, which may hold strings.
        let mut doc_lines: Vec<Range<usize>> = Vec::new();
        let mut last_doc: Option<&Region> = None;
        let mut read_to = 0;
        let is_one_text = |first: &Region, second: &Region| {
            first.kind == second.kind
                && doc_mark(first) == doc_mark(second)
                && joins(text, first, second)
        };
        for group in regions.chunk_by(is_one_text) {
            let first = &group[0];
            let follows_doc = last_doc.is_some_and(|doc| {
                doc_mark(doc) == doc_mark(first)
                    && is_only_attributes(&text[doc.inside.end..first.start])
            });
            if doc_mark(first).is_none() {
                let line = self.lines.len();
                if is_guessed {
                    self.add_sentences(read_to..first.start);
                }
                self.add_group(group, syntax);
                self.find_spans(line, Markup::Plain);
            } else {
                if !follows_doc {
                    self.add_doc_comment(std::mem::take(&mut doc_lines));
                }
                doc_lines
                    .extend(group.iter().map(|region| region.inside.start + 1..region.inside.end));
                last_doc = group.last();
            }
            read_to = group[group.len() - 1].inside.end;
        }
        self.add_doc_comment(doc_lines);
        if is_guessed {
            let line = self.lines.len();
            self.add_sentences(read_to..text.len());
            self.find_spans(line, Markup::Plain);
        }
        self.lines.sort_by_key(|line| line.bytes.start);
        // A block comment that is never closed was probably misread.
        let is_open = lexer.open_block.is_some_and(|(opener, _)| !opener.starts_with('\n'));
        let unended = regions.last().filter(|_| is_open).map(|region| region.start);
        let sure_until = if is_guessed { 0 } else { unended.unwrap_or(text.len()) };
        let doubtful = self.lines.iter_mut().filter(|line| line.bytes.start >= sure_until);
        doubtful.for_each(|line| line.rewrite = Rewrite::Never);
    }

    /// Adds the regions that make up one comment or string.
    fn add_group(&mut self, group: &[Region], syntax: &Syntax) {
        let is_pod = self.text[group[0].start..].starts_with(b"\n=");
        let mut reader = match syntax.rules.contains(Rules::INDENTED_SAMPLES) {
            true if is_pod => MarkupReader::new(Markup::Pod),
            true => MarkupReader::new(Markup::Plain).with_samples_indented_by(2),
            false => MarkupReader::new(Markup::Plain),
        };
        for (index, region) in group.iter().enumerate() {
            match region.kind {
                RegionKind::String => self.add_string(region.inside.clone(), index > 0),
                _ => self.add_comment(&mut reader, region),
            }
        }
    }

    fn add_doc_comment(&mut self, lines: Vec<Range<usize>>) {
        self.read_markdown(&dedented(self.text, &lines), Context::Comment, 0);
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

/// Whether the code between two doc comments is only attributes, such as `#[doc = "..."]`, and
/// plain comments.
fn is_only_attributes(code: &[u8]) -> bool {
    let code = code.trim_ascii();
    let last_line = code.rsplit(|byte| *byte == b'\n').next().unwrap_or_default().trim_ascii();
    code.is_empty()
        || (code.starts_with(b"#") || code.starts_with(b"//"))
            && (code.ends_with(b"]") || last_line.starts_with(b"//"))
}
