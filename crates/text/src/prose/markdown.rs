//! Reads Markdown with pulldown-cmark: a document, a cell of a notebook or a doc comment.

use super::document::{Document, TextLine};
use super::file_kind::Markup;
use super::joined::Joined;
use super::lines::{trimmed, width};
use super::markup::{MarkupReader, Role};
use super::sample_marks::is_admonition;
use super::spans::{self, Span};
use crate::{Context, Rewrite};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::ops::Range;

/// How many fenced admonitions may lie inside one another. A deeper one is taken for code.
const DEEPEST_ADMONITION: usize = 4;

/// What pulldown-cmark makes of one line.
#[derive(Clone, Copy, PartialEq)]
enum Block {
    /// The line is code, or markup with no words.
    Code,
    /// The line is in the paragraph or table cell with this number.
    Text(usize),
    Heading,
    Html,
    /// The line is in a fenced admonition, whose lines are Markdown again.
    Admonition,
}

impl Document<'_> {
    /// Reads these lines of the file as one Markdown text.
    pub(super) fn read_markdown(&mut self, lines: &[Range<usize>], context: Context, depth: usize) {
        if lines.is_empty() {
            return;
        }
        let (blocks, spans) = parse(self.text, lines, depth);
        self.spans.extend(spans);
        // Sites add their own kinds of code blocks to Markdown, and the line reader knows those.
        let mut reader = MarkupReader::new(Markup::Markdown);
        let mut first = 0;
        for alike in blocks.chunk_by(|a, b| a == b) {
            let block = alike[0];
            let lines = &lines[first..][..alike.len()];
            first += alike.len();
            if block == Block::Admonition {
                self.read_markdown(&dedented(self.text, lines), context, depth + 1);
                continue;
            }
            for (index, line) in lines.iter().enumerate() {
                let marks =
                    self.text[line.clone()].iter().take_while(|byte| b"> \t".contains(byte));
                let bytes = trimmed(self.text, line.start + marks.count()..line.end);
                let words = &self.text[bytes.clone()];
                let (role, continues) = match block {
                    Block::Code => (reader.pass_code(words), false),
                    _ => reader.read(words, 0),
                };
                let role = if block == Block::Heading && role == Role::Text {
                    Role::Heading
                } else {
                    role
                };
                let rewrite = if role == Role::Text { Rewrite::Safe } else { Rewrite::Never };
                if !bytes.is_empty() {
                    let continues = continues && index > 0;
                    self.lines.push(TextLine { bytes, context, role, rewrite, continues });
                }
            }
        }
    }
}

/// The block of each line, and the spans of the lines.
fn parse(file: &[u8], lines: &[Range<usize>], depth: usize) -> (Vec<Block>, Vec<Span>) {
    let joined = join(file, lines);
    let mut blocks = vec![Block::Code; lines.len()];
    let mut mark = |bytes: &Range<usize>, block| {
        let last = joined.piece_at(bytes.end.saturating_sub(1).max(bytes.start));
        blocks[joined.piece_at(bytes.start)..=last].fill(block);
    };
    let mut spans = Vec::new();
    // The inline events since the last start or end of a block, and the spans among them.
    let mut paragraph: Option<Range<usize>> = None;
    let mut found = Vec::new();
    let mut block = None;
    let options = Options::ENABLE_TABLES | Options::ENABLE_MATH | Options::ENABLE_FOOTNOTES;
    for (event, bytes) in Parser::new_ext(&joined.text, options).into_offset_iter() {
        if is_inline(&event) {
            spans::add_markdown(&event, bytes.clone(), &joined.text, true, &mut found);
            let so_far = paragraph.get_or_insert(bytes.clone());
            so_far.end = so_far.end.max(bytes.end);
            continue;
        }
        if let Some(paragraph) = paragraph.take() {
            let block = block.unwrap_or(Block::Text(paragraph.start));
            mark(&paragraph, block);
            let found = std::mem::take(&mut found);
            if !matches!(block, Block::Code | Block::Admonition) {
                spans.extend(spans::with_other_markups(joined.text.as_bytes(), paragraph, found));
            }
        }
        block = match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))
                if depth < DEEPEST_ADMONITION && names_admonition(&info) =>
            {
                Some(Block::Admonition)
            }
            Event::Start(Tag::CodeBlock(_)) => Some(Block::Code),
            Event::Start(Tag::Heading { .. }) => Some(Block::Heading),
            Event::Start(Tag::HtmlBlock) => {
                mark(&bytes, Block::Html);
                for (event, inner) in
                    Parser::new(&inline_only(&joined.text[bytes.clone()])).into_offset_iter()
                {
                    if let Event::Code(_) = event {
                        let inner = bytes.start + inner.start..bytes.start + inner.end;
                        spans::add_markdown(&event, inner, &joined.text, true, &mut found);
                    }
                }
                let found = std::mem::take(&mut found);
                spans.extend(spans::with_other_markups(joined.text.as_bytes(), bytes, found));
                None
            }
            _ => None,
        };
    }
    (blocks, spans.iter().map(|span| span.moved(|offset| joined.in_file(offset))).collect())
}

/// A block of HTML as one paragraph of the same length. Many sites read backticks there too.
fn inline_only(html: &str) -> String {
    html.replace(['<', '\n', '\r'], "x").replacen(' ', "x", 1)
}

fn is_inline(event: &Event<'_>) -> bool {
    match event {
        Event::Start(tag) => is_inline(&Event::End(tag.to_end())),
        Event::End(tag) => {
            matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link | TagEnd::Image)
        }
        Event::Html(_) | Event::Rule => false,
        _ => true,
    }
}

/// Whether the words after a fence open an admonition, as MyST's `{note}` and mdBook's `admonish`
/// do.
fn names_admonition(info: &str) -> bool {
    let name = info.strip_prefix('{').and_then(|rest| rest.split_once('}'));
    name.is_some_and(|(name, _)| is_admonition(name)) || info.starts_with("admonish")
}

/// Joins the lines for pulldown-cmark, and mends two things that sites read differently from it.
/// The body of MkDocs' `!!! note` loses its indent, and a fence ends a block of HTML.
fn join(file: &[u8], lines: &[Range<usize>]) -> Joined {
    let mut joined = Joined::new(file, std::iter::empty(), "", "");
    let mut admonitions: Vec<usize> = Vec::new();
    for line in lines {
        let bytes = trimmed(file, line.clone());
        let words = &file[bytes.clone()];
        let indent = width(&file[line.start..bytes.start]);
        while !words.is_empty() && admonitions.pop_if(|outer| indent < *outer + 4).is_some() {}
        if words.starts_with(b"```") || words.starts_with(b"~~~") {
            joined.text.push('\n');
        }
        joined.push(file, without_indent(file, line.clone(), 4 * admonitions.len()), "\n");
        if [&b"!!! "[..], b"??? ", b"???+ ", b"=== \""].iter().any(|mark| words.starts_with(mark)) {
            admonitions.push(indent);
        }
    }
    joined
}

/// The lines without the indent that they share.
pub(super) fn dedented(file: &[u8], lines: &[Range<usize>]) -> Vec<Range<usize>> {
    let indent = |line: &Range<usize>| {
        let words = trimmed(file, line.clone());
        (!words.is_empty()).then(|| width(&file[line.start..words.start]))
    };
    let shared = lines.iter().filter_map(indent).min().unwrap_or(0);
    lines.iter().map(|line| without_indent(file, line.clone(), shared)).collect()
}

fn without_indent(file: &[u8], mut line: Range<usize>, mut columns: usize) -> Range<usize> {
    while columns > 0
        && let [byte @ (b' ' | b'\t'), ..] = file[line.clone()]
    {
        columns = columns.saturating_sub(if byte == b' ' { 1 } else { 4 });
        line.start += 1;
    }
    line
}
