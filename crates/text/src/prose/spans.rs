//! Finds the inline code of a paragraph, and the marks of emphasis and links that a reader does not
//! see. The description of a place and the cutting of sentences both use what is found here.

use super::file_kind::Markup;
use super::joined::Joined;
use crate::lexicon;
use memchr::{memchr, memmem};
use pulldown_cmark::{Event, LinkType, Parser, Tag};
use std::ops::Range;

/// A stretch of a paragraph that is not part of its words. It may go on over the end of a line.
#[derive(Debug, Clone, PartialEq)]
pub struct Span {
    /// The whole stretch, with its marks.
    pub bytes: Range<usize>,
    /// The offset at which the code starts, or `None` if the stretch is only markup.
    pub code: Option<usize>,
}

/// The elements of HTML, DocBook and C#'s comments that hold code.
const CODE_ELEMENTS: [&str; 17] = [
    "code",
    "tt",
    "pre",
    "samp",
    "kbd",
    "var",
    "c",
    "literal",
    "command",
    "computeroutput",
    "userinput",
    "programlisting",
    "screen",
    "textarea",
    "script",
    "style",
    "xmp",
];

/// What opens inline code, a reference or a tag of a template, that a matching brace ends.
const BRACED: [&str; 16] = [
    "{@",
    "{{",
    "{%",
    "${",
    "#{",
    "@code{",
    "@samp{",
    "@command{",
    "@file{",
    "@ref{",
    "@xref{",
    "@pxref{",
    "@anchor{",
    "\\texttt{",
    "\\code{",
    "\\lstinline{",
];

/// The macros of TeX that only change how their words look.
const TEX_EMPHASIS: [&str; 4] = ["\\emph{", "\\textbf{", "\\textit{", "\\textsl{"];

/// How far the end of a span is looked for if its opener may also be ordinary punctuation.
const LONGEST_DOUBTFUL: usize = 200;

/// A longer emphasis or link is read with its marks.
const LONGEST_MARKUP: usize = 1000;

/// The spans of a paragraph that is not Markdown, in order. Comments and plain text borrow
/// Markdown's backticks, emphasis and links, so those are read too.
pub fn of_paragraph(
    text: &[u8],
    lines: impl Iterator<Item = Range<usize>> + Clone,
    markup: Markup,
) -> Vec<Span> {
    if !lines.clone().any(|line| may_have_span(&text[line])) {
        return Vec::new();
    }
    // A leading word and spaces between the lines keep pulldown-cmark from seeing any block.
    let joined = Joined::new(text, lines, "x ", " ");
    let mut spans = Vec::new();
    let has_markdown = may_have_markdown(joined.text.as_bytes());
    if has_markdown && markup != Markup::Tex {
        for (event, bytes) in Parser::new(&joined.text).into_offset_iter() {
            add_markdown(&event, bytes, &joined.text, false, &mut spans);
        }
    }
    let spans = with_other_markups(joined.text.as_bytes(), 0..joined.text.len(), spans);
    spans.into_iter().map(|span| span.moved(|offset| joined.in_file(offset))).collect()
}

fn may_have_span(line: &[u8]) -> bool {
    const fn is_mark(byte: u8) -> bool {
        matches!(byte, b'`' | b'<' | b'{' | b'*' | b']' | b'\\' | b'=' | b'~')
    }
    // Most lines have none of the marks, and this first pass runs on vector instructions.
    line.iter().fold(false, |found, &byte| found | is_mark(byte))
        && (0..line.len()).any(|at| match line[at..] {
            [b'`' | b'{', ..] | [b']', b'(', ..] | [b'\\', b'v', b'e', b'r', b'b', ..] => true,
            [b'<' | b'*' | b'=' | b'~', next, ..] => next.is_ascii_alphabetic(),
            _ => false,
        })
}

/// Whether the text has a backtick, a link, or a star after a word, which may end an emphasis.
fn may_have_markdown(text: &[u8]) -> bool {
    memchr::memchr3_iter(b'`', b']', b'*', text).any(|at| match text[at] {
        b']' => text.get(at + 1) == Some(&b'('),
        b'*' => at > 0 && (text[at - 1].is_ascii_alphabetic() || b".:!?".contains(&text[at - 1])),
        _ => true,
    })
}

impl Span {
    fn markup(bytes: Range<usize>) -> Self {
        Self { bytes, code: None }
    }

    /// The same span in another text. `moved` gives the new offset of each byte.
    pub(super) fn moved(&self, moved: impl Fn(usize) -> usize) -> Self {
        let bytes = moved(self.bytes.start)..moved(self.bytes.end - 1) + 1;
        let code = self.code.map(|code| moved(code.min(self.bytes.end - 1)));
        Self { bytes, code }
    }
}

/// Adds the spans of one event of pulldown-cmark, which stands at these bytes of `text`.
pub fn add_markdown(
    event: &Event<'_>,
    bytes: Range<usize>,
    text: &str,
    is_markdown: bool,
    spans: &mut Vec<Span>,
) {
    let written = &text[bytes.clone()];
    let marks = |opener: usize, closer: usize| {
        [bytes.start..bytes.start + opener, bytes.end - closer..bytes.end].map(Span::markup)
    };
    match event {
        // The GNU style closes a backtick with an apostrophe, so this pairs two openers.
        Event::Code(code) if !is_markdown && code.ends_with([' ', '(']) && code.contains('\'') => {}
        Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_) => {
            let opener = written.len() - written.trim_start_matches(&written[..1]).len();
            spans.push(Span { code: Some(bytes.start + opener), bytes });
        }
        // Searching each of many nested spans would take quadratic time.
        Event::Start(_) if written.len() > LONGEST_MARKUP => {}
        Event::Start(tag @ (Tag::Emphasis | Tag::Strong)) => {
            let mark = if *tag == Tag::Strong { 2 } else { 1 };
            let words = written.trim_matches(['*', '_']);
            // One stressed word is often a name, as in "*n* is" and `__init__`.
            let is_name = words.len() < 3
                || lexicon::is_function_word(words)
                || !lexicon::is_common(words)
                || !is_markdown && !written.starts_with("**");
            if words.contains(' ') || !is_name {
                spans.extend(marks(mark, mark));
            }
        }
        // A link whose text starts with a capital is a title, which is no part of the sentence.
        Event::Start(Tag::Link { link_type: LinkType::Inline | LinkType::Reference, .. })
            if written[1..].starts_with(|c: char| c.is_ascii_lowercase()) =>
        {
            let target = written.rfind("](").or_else(|| written.rfind("]["));
            let target = target.filter(|&end| written[1..end].contains(' '));
            spans.extend(target.into_iter().flat_map(|end| marks(1, written.len() - end)));
        }
        _ => {}
    }
}

/// Sorts the spans that Markdown gives one paragraph, and adds those of other markups between them.
pub fn with_other_markups(
    text: &[u8],
    paragraph: Range<usize>,
    mut markdown: Vec<Span>,
) -> Vec<Span> {
    markdown.sort_by_key(|span| span.bytes.start);
    let text = &text[..paragraph.end];
    let mut markdown = markdown.into_iter().peekable();
    let mut spans = Vec::new();
    let mut emphasis_end = None;
    let mut at = paragraph.start;
    while at < text.len() {
        let next_span =
            markdown.peek().map_or(text.len(), |span| span.bytes.start.clamp(at, text.len()));
        let is_plain = |byte: &&u8| {
            !matches!(byte, b'`' | b'<' | b'{' | b'}' | b'$' | b'#' | b'@' | b'\\' | b'=' | b'~')
        };
        at += text[at..next_span].iter().take_while(is_plain).count();
        if at == text.len() {
            break;
        }
        while markdown.next_if(|span| span.bytes.start < at).is_some() {}
        let span = markdown.next_if(|span| span.bytes.start == at).or_else(|| match text[at] {
            b'}' if emphasis_end == Some(at) => Some(Span::markup(at..at + 1)),
            b'\\' if let Some((opener, end)) = tex_emphasis(&text[at..]) => {
                emphasis_end = Some(at + end);
                Some(Span::markup(at..at + opener))
            }
            b'`' | b'<' | b'{' | b'$' | b'#' | b'@' | b'\\' | b'=' | b'~' => {
                let follows_space = at == paragraph.start || text[at - 1].is_ascii_whitespace();
                let (code, end) = code_at(&text[at..], follows_space)?;
                Some(Span { bytes: at..at + end, code: Some(at + code.min(end - 1)) })
            }
            _ => None,
        });
        at = span.as_ref().map_or(at + 1, |span| span.bytes.end);
        spans.extend(span);
    }
    spans
}

/// The length of the macro that `rest` starts with, if it only stresses its words, and the offset
/// of its closing brace.
fn tex_emphasis(rest: &[u8]) -> Option<(usize, usize)> {
    let opener = TEX_EMPHASIS.iter().find(|opener| rest.starts_with(opener.as_bytes()))?;
    Some((opener.len(), braces_end(&rest[..rest.len().min(LONGEST_DOUBTFUL)])? - 1))
}

/// The offsets of the code that `rest` starts with, and of its end. Code that is never closed lasts
/// to the end of the paragraph.
fn code_at(rest: &[u8], follows_space: bool) -> Option<(usize, usize)> {
    let after = |start: usize, closer: &[u8]| {
        memmem::find(&rest[start..], closer).map(|found| start + found + closer.len())
    };
    let (code, end) = match rest {
        // A backtick that Markdown leaves unpaired opens a quotation, as in `name' and ``words''.
        [b'`', ..] => {
            let code = rest.iter().take_while(|byte| **byte == b'`').count();
            let ends = |&at: &usize| {
                b"'`".contains(&rest[at])
                    && !rest
                        .get(at + 1)
                        .is_some_and(|next| next.is_ascii_alphabetic() || *next == rest[at])
            };
            (code, (code..rest.len()).find(ends).map(|at| at + 1))
        }
        [b'<', tag @ ..] => {
            let name = &tag[..tag.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()];
            CODE_ELEMENTS.iter().find(|element| name.eq_ignore_ascii_case(element.as_bytes()))?;
            let near = &rest[..rest.len().min(LONGEST_DOUBTFUL)];
            let code = memchr(b'>', near).filter(|_| b"> ".contains(&tag[name.len()]))? + 1;
            (code, after(code, &[b"</", name, b">"].concat()))
        }
        [b'\\', b'v', b'e', b'r', b'b', mark, ..] if mark.is_ascii_punctuation() => {
            (6, after(6, &[*mark]))
        }
        // Org mode sets code between equals signs or tildes.
        [mark @ (b'=' | b'~'), first, ..] if follows_space && first.is_ascii_alphabetic() => {
            (1, Some(memchr(*mark, &rest[1..rest.len().min(LONGEST_DOUBTFUL)])? + 2))
        }
        _ => {
            let opener = BRACED.iter().find(|opener| rest.starts_with(opener.as_bytes()))?;
            let tag = rest[opener.len()..].iter().take_while(|byte| byte.is_ascii_alphabetic());
            (opener.len() + if *opener == "{@" { tag.count() } else { 0 }, braces_end(rest))
        }
    };
    Some((code, end.unwrap_or(rest.len())))
}

/// The offset after the brace that closes the first one of the text.
fn braces_end(text: &[u8]) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte: &u8| {
        depth += i32::from(*byte == b'{') - i32::from(*byte == b'}');
        *byte == b'}' && depth == 0
    };
    text.iter().position(closes).map(|at| at + 1)
}
