//! Finds the lines whose words or widths hold up a document: headings, which links lead to and
//! underlines measure, and tables that are drawn with characters.

use crate::Finding;
use regex::bytes::Regex;
use std::sync::LazyLock;
use typomine_text::Context;
use typomine_text::byte_pattern;
use typomine_text::prose::{Document, Role};

/// The headings of HTML, DocBook, Texinfo, POD, roff and TeX.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    byte_pattern(concat!(
        r"(?-u)</?(?i:h[1-6]|title)[ >]|^@(node|\w*chapter|\w*section|\w*heading|appendix\w*) ",
        r"|^=(head|item)|^\.S[HShs] |\\(part|chapter|(sub)*section)\*?\{|^\.\. _|^\* .*::",
    ))
});

#[derive(Clone, Copy, PartialEq, Eq)]
enum Freedom {
    AnyChange,
    SameWidth,
    NoChange,
}

/// Whether deleting the finding's word would put a mark at the start of its line, where `#`, `-` or
/// a full stop may become markup.
pub fn would_bare_a_mark(document: &Document<'_>, line: usize, finding: &Finding) -> bool {
    let line = &document.lines()[line].bytes;
    let rest = document.text().get(finding.bytes.end..line.end).unwrap_or_default();
    finding.corrections[0].is_empty()
        && finding.bytes.start == line.start
        && rest.trim_ascii_start().first().is_some_and(|next| !next.is_ascii_alphabetic())
}

/// What may change in each line of a document.
pub struct Layout(Vec<Freedom>);

impl Layout {
    pub fn of(document: &Document<'_>) -> Self {
        let text = document.text();
        let lines = document.lines();
        let mut freedoms = Vec::new();
        let mut is_in_grid = false;
        let mut is_in_simple_table = false;
        let mut is_in_html_heading = false;
        for (index, line) in lines.iter().enumerate() {
            let words = &text[line.bytes.clone()];
            let below = lines.get(index + 1).filter(|next| {
                let gap = text.get(line.bytes.end..next.bytes.start).unwrap_or_default();
                memchr::memchr_iter(b'\n', gap).count() == 1
            });
            is_in_grid = memchr::memmem::find(words, b"+---").is_some() && words.ends_with(b"-+")
                || words.starts_with(b"+=")
                || is_in_grid && b"|+".contains(&words[0]);
            if is_table_border(words) {
                // Only the last border of a table has no row directly below it.
                is_in_simple_table = below.is_some();
            }
            let is_underlined = !line.continues
                && below.is_some_and(|next| is_underline(&text[next.bytes.clone()]));
            let is_heading = line.role == Role::Heading
                || is_underlined
                || is_in_html_heading
                || HEADING.is_match(words);
            is_in_html_heading = opens_html_heading(words) || is_in_html_heading && line.continues;
            freedoms.push(match () {
                () if is_heading && line.context != Context::String => Freedom::NoChange,
                () if is_in_grid || is_in_simple_table => Freedom::SameWidth,
                () => Freedom::AnyChange,
            });
        }
        Self(freedoms)
    }

    /// Whether the finding's first correction fits into the line with this index.
    pub fn allows(&self, line: usize, finding: &Finding) -> bool {
        match self.0[line] {
            Freedom::AnyChange => true,
            Freedom::SameWidth => {
                finding.corrections[0].chars().count() == finding.text.chars().count()
            }
            Freedom::NoChange => false,
        }
    }
}

/// Whether the line repeats one mark, as reStructuredText has below a title.
fn is_underline(line: &[u8]) -> bool {
    line.len() >= 4 && line[0].is_ascii_punctuation() && line.iter().all(|byte| *byte == line[0])
}

/// Whether the line is like `=====  ===`, which gives the columns of a table.
fn is_table_border(line: &[u8]) -> bool {
    line.contains(&b' ')
        && [b"= ", b"- "].iter().any(|marks| {
            line.starts_with(&[marks[0]; 2]) && line.iter().all(|byte| marks.contains(byte))
        })
}

/// Whether the line opens a heading of HTML and leaves it open.
fn opens_html_heading(line: &[u8]) -> bool {
    matches!(line, [b'<', b'h' | b'H', b'1'..=b'6', ..])
        && !line.windows(3).any(|tag| tag.eq_ignore_ascii_case(b"</h"))
}
