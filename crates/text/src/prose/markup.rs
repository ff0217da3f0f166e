//! Follows the markup of a document or a comment from line to line: its code samples, and the
//! headings, list items and tags at which a sentence cannot go on.
//!
//! Comments borrow from every markup, so the rules of all are applied to them.

use super::file_kind::Markup;
use super::listed::is_among;
use super::sample_marks::{Above, SampleEnd, item_mark};
use super::samples::{first_word, is_directive, reads_as_code};
use memchr::memmem;

/// What one line is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The line is running text.
    Text,
    Heading,
    /// The line is indented further than its paragraph, so it may be an unmarked code sample.
    Indented,
    /// The line is a code sample, a doctest, commented-out code or pure markup.
    Sample,
    /// A program reads the line, although it is in a comment.
    Directive,
}

/// Reads the lines of one document or comment in order.
pub struct MarkupReader {
    markup: Markup,
    sample: Option<SampleEnd>,
    /// The indent at which the text of the last paragraph or list item starts.
    margin: Option<usize>,
    /// Whether the last line was text that a sentence may go on from.
    is_open: bool,
    /// Whether the last line was blank or ended in a colon, as the line before a sample does.
    may_lead_in: bool,
    /// How much further than its paragraph a line must be indented to count as a sample.
    sample_indent: usize,
    last_length: usize,
}

impl MarkupReader {
    pub fn new(markup: Markup) -> Self {
        Self {
            markup,
            sample: None,
            margin: None,
            is_open: false,
            may_lead_in: true,
            sample_indent: 4,
            last_length: 0,
        }
    }

    pub fn with_samples_indented_by(self, sample_indent: usize) -> Self {
        Self { sample_indent, ..self }
    }

    /// Passes a line that a parser has found to be code. It may still end a sample.
    pub fn pass_code(&mut self, line: &[u8]) -> Role {
        self.is_open = false;
        self.continues_sample(line, 0);
        Role::Sample
    }

    /// Gives the role of a line, and whether a sentence of the line before may go on in it. The
    /// line has no white space at its ends.
    pub fn read(&mut self, line: &[u8], indent: usize) -> (Role, bool) {
        let was_open = std::mem::take(&mut self.is_open);
        let may_lead_in = self.may_lead_in;
        self.may_lead_in = line.is_empty() || line.ends_with(b":");
        if self.continues_sample(line, indent) || line.is_empty() {
            self.last_length = line.len();
            return (Role::Sample, false);
        }
        let role = self.role(line, indent, may_lead_in);
        self.last_length = line.len();
        let item = item_mark(line);
        if role == Role::Heading {
            (self.may_lead_in, self.margin) = (true, None);
        } else if role == Role::Indented || role == Role::Sample && may_lead_in && indent >= 4 {
            // Let the next indented line count as part of the same sample.
            self.may_lead_in = true;
        } else if role == Role::Text && (!was_open || item > 0) {
            self.margin = Some(indent + item);
        }
        let is_row = line.starts_with(b"|");
        let is_text = matches!(role, Role::Text | Role::Indented);
        self.is_open = is_text && !is_row && self.sample.is_none();
        (role, was_open && is_text && item == 0 && !is_row && !starts_with_tag(line))
    }

    fn continues_sample(&mut self, line: &[u8], indent: usize) -> bool {
        let (is_inside, goes_on) = match self.sample {
            None => return false,
            Some(SampleEnd::Mark(mark)) => (true, memmem::find(line, mark.as_bytes()).is_none()),
            Some(SampleEnd::Fence(byte, length)) => {
                (true, line.len() < length || line.iter().any(|other| *other != byte))
            }
            Some(SampleEnd::BlankLine) => (true, !line.is_empty()),
            Some(SampleEnd::Indent(margin)) => [line.is_empty() || indent > margin; 2].into(),
            Some(SampleEnd::Tag) => [!line.starts_with(b"@"); 2].into(),
            Some(SampleEnd::Shortcode(name)) => {
                let has =
                    |lead: &str| memmem::find(line, [lead, name].concat().as_bytes()).is_some();
                (true, !has("/") && !has("end"))
            }
            Some(SampleEnd::Announced) => {
                // A title or more attributes may stand between the announcement and the sample.
                self.sample = Some(match line {
                    [] | [b'[', .., b']'] | [b'.', b'A'..=b'z', ..] => SampleEnd::Announced,
                    [b'`', b'`', b'`', ..] => SampleEnd::Fence(b'`', 3),
                    [first, _, ..] if line.iter().all(|byte| byte == first) => {
                        SampleEnd::Fence(*first, line.len())
                    }
                    _ => SampleEnd::BlankLine,
                });
                (true, true)
            }
            Some(SampleEnd::Never) => (true, true),
        };
        if !goes_on {
            self.sample = None;
        }
        is_inside
    }

    fn role(&mut self, line: &[u8], indent: usize, may_lead_in: bool) -> Role {
        let word = first_word(line);
        let above = Above {
            markup: self.markup,
            is_first_paragraph: self.margin.is_none(),
            may_lead_in,
            last_length: self.last_length,
        };
        self.sample = above.opened_sample(line, word, indent);
        // The sentence that leads into a sample is still text.
        let leads_in = match self.sample {
            Some(SampleEnd::Indent(_)) => {
                first_word(&line[item_mark(line)..]) != ".." && line.len() > 2
            }
            _ => false,
        };
        let is_request = self.markup == Markup::Roff && line.starts_with(b".") && word != ".\\\"";
        let is_rule = !line.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
        let is_target = word == ".." && line.get(3).is_some_and(|byte| b"_|".contains(byte));
        let is_set_in = may_lead_in
            && match self.markup {
                Markup::Tags | Markup::Markdown => false,
                Markup::AsciiDoc | Markup::Pod => indent > 0,
                _ => indent >= self.margin.unwrap_or(indent) + self.sample_indent,
            };
        let is_statement = match self.markup {
            // MDX has the statements of JavaScript.
            Markup::Markdown => word == "export" || word == "import" && line.contains(&b'\''),
            Markup::Typst => is_among(word, "#let #set #show #import #include"),
            // Org mode sets a line of output after a colon.
            _ => word == ":",
        };
        let is_for_a_program =
            line.strip_prefix(b"<!--").is_some_and(|rest| is_directive(rest.trim_ascii_start()));
        if self.sample.is_some() && !leads_in
            || is_rule
            || is_target
            || is_statement
            || reads_as_code(line)
        {
            Role::Sample
        } else if is_set_in && item_mark(line) == 0 {
            Role::Indented
        } else if is_request || is_for_a_program {
            Role::Directive
        } else if word.bytes().all(|byte| b"#=".contains(&byte)) && !word.is_empty()
            || word.starts_with("=head")
            || word.starts_with(":::")
            || is_among(word, "!!! ??? ???+")
        {
            Role::Heading
        } else {
            Role::Text
        }
    }
}

/// Whether the line starts with `@param`, `\return`, `:param x:`, `<li>` or a label such as
/// `Note:`.
fn starts_with_tag(line: &[u8]) -> bool {
    const BLOCK_TAGS: [&[u8]; 9] =
        [b"<p", b"</", b"<li", b"<t", b"<h", b"<d", b"<br", b"<ul", b"<ol"];
    let word = first_word(line);
    let after = &line[word.len()..];
    matches!(line, [b'@' | b':' | b'=', b'a'..=b'z', ..] | [b'\\', b'a'..=b'z', b'a'..=b'z', ..])
        || BLOCK_TAGS.iter().any(|tag| line.starts_with(tag))
        || word.ends_with(':') && !after.is_empty()
        || [&b" : "[..], b" -- ", b"  "].iter().any(|gap| after.starts_with(gap))
            && !word.ends_with('.')
}
