//! Chooses the reader for a file by its kind.

use super::document::{Document, TextLine};
use super::file_kind::{FileKind, Format, Markup};
use super::lines::{bom_length, lines_of};
use super::markup::{MarkupReader, Role};
use super::notebook::{self, Cell};
use crate::{Context, Rewrite};
use std::ops::Range;

impl<'a> Document<'a> {
    pub fn new(kind: &FileKind, text: &'a [u8]) -> Self {
        let mut document =
            Self { kind: *kind, text, lines: Vec::new(), spans: Vec::new(), cells: None };
        document.kind.format = kind.format_given(text);
        let lines = lines_of(text, bom_length(text)..text.len());
        match document.kind.format {
            Format::Code(_)
                if kind.is_notebook
                    && let Some(cells) = notebook::cells(text) =>
            {
                cells.iter().for_each(|cell| document.add_cell(cell));
                let sources = cells.iter().map(|cell| cell.in_notebook(0..cell.text.len()));
                document.cells = Some(sources.collect());
            }
            Format::Code(syntax) => document.read_code(syntax),
            Format::Document(Markup::Markdown) => {
                let lines: Vec<_> = lines.collect();
                let body = document.read_front_matter(&lines);
                document.read_markdown(&lines[body..], Context::Prose, 0);
            }
            Format::Document(markup) => document.read_markup(lines, markup),
        }
        // The spans of an admonition or a doc comment are found apart from those around them.
        document.spans.sort_by_key(|span| span.bytes.start);
        document
    }

    fn read_markup(&mut self, lines: impl Iterator<Item = Range<usize>>, markup: Markup) {
        let mut reader = MarkupReader::new(markup);
        for mut line in lines {
            if markup == Markup::Tex {
                line.start +=
                    self.text[line.clone()].iter().take_while(|byte| **byte == b'%').count();
            }
            self.add(&mut reader, line, Context::Prose, 0);
        }
        self.find_spans(0, markup);
    }

    /// Reads the YAML or TOML at the top of a page, and returns the number of its lines. Programs
    /// read it, so only its strings count as text, and nothing in it is rewritten.
    fn read_front_matter(&mut self, lines: &[Range<usize>]) -> usize {
        let line = |index: usize| self.text[lines[index].clone()].trim_ascii_end();
        let name = match line(0) {
            b"---" => "front.yml",
            b"+++" => "front.toml",
            _ => return 0,
        };
        let closes = |&index: &usize| line(index) == line(0) || line(index) == b"...";
        let Some(last) = (1..lines.len()).find(closes) else { return 0 };
        let start = lines[1].start;
        let front = Document::new(&FileKind::of(name), &self.text[start..lines[last].start]);
        self.spans.extend(front.spans.iter().map(|span| span.moved(|offset| start + offset)));
        for line in &lines[1..last] {
            let inside = front.lines.partition_point(|text| start + text.bytes.start < line.start);
            let text = front.lines.get(inside).filter(|text| start + text.bytes.end <= line.end);
            let bytes =
                text.map_or(line.clone(), |text| start + text.bytes.start..start + text.bytes.end);
            if !bytes.is_empty() {
                self.lines.push(TextLine {
                    bytes,
                    context: Context::Prose,
                    role: text.map_or(Role::Sample, |text| text.role),
                    rewrite: Rewrite::Never,
                    continues: text.is_some_and(|text| text.continues),
                });
            }
        }
        last + 1
    }

    fn add_cell(&mut self, cell: &Cell) {
        let read = Document::new(&FileKind::of(&cell.name), &cell.text);
        let lines = read.lines.into_iter();
        self.lines
            .extend(lines.map(|line| TextLine { bytes: cell.in_notebook(line.bytes), ..line }));
        let in_notebook = |offset: usize| cell.in_notebook(offset..offset + 1).start;
        self.spans.extend(read.spans.iter().map(|span| span.moved(in_notebook)));
    }
}
