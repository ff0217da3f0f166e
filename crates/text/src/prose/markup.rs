//! Follows the markup of a document or a comment from line to line: its code samples, and the
//! headings, list items and tags at which a sentence cannot go on.
//!
//! Comments borrow from every markup, so the rules of all are applied to them.

use super::file_kind::Markup;
use super::listed::is_among;
use super::samples::{first_word, reads_as_code};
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

/// How the code sample that is being read will end.
enum SampleEnd {
    /// It ends with the next line that holds this text.
    Mark(&'static str),
    /// It ends with a fence of at least this many of this byte.
    Fence(u8, usize),
    BlankLine,
    /// It ends before the next line that is indented by at most this much.
    Indent(usize),
    /// It ends before the next tag, such as `@param`.
    Tag,
    Never,
}

/// The marks that open and close a sample, wherever they stand in a line.
const SAMPLES: [(&str, &str); 22] = [
    ("<pre", "</pre"),
    ("<PRE", "</PRE"),
    ("<code>", "</code>"),
    ("<script", "</script"),
    ("<style", "</style"),
    ("<programlisting", "</programlisting"),
    ("<screen", "</screen"),
    ("<![CDATA[", "]]>"),
    ("{@code", "}"),
    ("@code\n", "@endcode"),
    ("\\code", "\\endcode"),
    ("@verbatim", "@end"),
    ("\\verbatim", "\\endverbatim"),
    ("@smallexample", "@end "),
    ("\\begin{verbatim}", "\\end{verbatim}"),
    ("\\begin{lstlisting}", "\\end{lstlisting}"),
    ("\\begin{minted}", "\\end{minted}"),
    ("#+BEGIN_SRC", "#+END_SRC"),
    ("#+begin_src", "#+end_src"),
    ("{% highlight", "{% endhighlight"),
    ("{{{", "}}}"),
    ("|[\n", "]|"),
];

/// The directives of reStructuredText whose body is prose.
const ADMONITIONS: &str = "note warning tip hint important caution attention danger error seealso \
    todo admonition versionadded versionchanged deprecated glossary topic sidebar only rubric \
    function method class attribute data module exception option describe envvar member type";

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
    is_first: bool,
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
            is_first: true,
            last_length: 0,
        }
    }

    /// Gives the role of a line, and whether a sentence of the line before may go on in it. The
    /// line has no white space at its ends.
    pub fn read(&mut self, line: &[u8], indent: usize) -> (Role, bool) {
        let is_first = std::mem::take(&mut self.is_first);
        let was_open = std::mem::take(&mut self.is_open);
        let may_lead_in = self.may_lead_in;
        self.may_lead_in = line.is_empty() || line.ends_with(b":");
        if self.continues_sample(line, indent) || line.is_empty() {
            self.last_length = line.len();
            return (Role::Sample, false);
        }
        if is_first && self.markup == Markup::Markdown && (line == b"---" || line == b"+++") {
            self.sample = Some(SampleEnd::Fence(line[0], 3));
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
            Some(SampleEnd::Never) => (true, true),
        };
        if !goes_on {
            self.sample = None;
        }
        is_inside
    }

    fn role(&mut self, line: &[u8], indent: usize, may_lead_in: bool) -> Role {
        let word = first_word(line);
        self.sample = self.sample.take().or_else(|| self.opened_sample(line, word, indent));
        // The sentence that leads into a sample is still text.
        let leads_in = match self.sample {
            Some(SampleEnd::Indent(_)) => word != ".." && line.len() > 2,
            _ => false,
        };
        let is_request = self.markup == Markup::Roff && line.starts_with(b".") && word != ".\\\"";
        let is_rule = !line.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii());
        let is_target = word == ".." && line.get(3).is_some_and(|byte| b"_|".contains(byte));
        let is_set_in = self.markup != Markup::Tags
            && may_lead_in
            && indent
                >= self.margin.unwrap_or(if self.markup == Markup::Markdown { 0 } else { indent })
                    + 4;
        let is_set_in = is_set_in || self.markup == Markup::AsciiDoc && may_lead_in && indent > 0;
        if self.sample.is_some() && !leads_in || is_rule || is_target || reads_as_code(line) {
            Role::Sample
        } else if is_set_in && item_mark(line) == 0 {
            if self.markup == Markup::Markdown { Role::Sample } else { Role::Indented }
        } else if is_request {
            Role::Directive
        } else if word.bytes().all(|byte| b"#=".contains(&byte)) && !word.is_empty()
            || word.starts_with("=head")
        {
            Role::Heading
        } else {
            Role::Text
        }
    }

    fn opened_sample(&self, line: &[u8], word: &str, indent: usize) -> Option<SampleEnd> {
        let unquoted = line[item_mark(line)..].trim_ascii_start();
        let fence = unquoted.iter().take_while(|byte| **byte == unquoted[0]).count();
        // A row of dashes or dots as long as the line before is a heading's underline, not a fence.
        let is_apart = self.markup != Markup::Markdown && self.last_length != fence;
        match unquoted.first() {
            Some(b'`') if fence >= 3 && !unquoted[fence..].contains(&b'`') => {
                return Some(SampleEnd::Fence(b'`', fence));
            }
            Some(b'~') if fence >= 3 && self.markup == Markup::Markdown => {
                return Some(SampleEnd::Fence(b'~', fence));
            }
            // AsciiDoc fences a listing with exactly four. A longer row is a horizontal rule.
            Some(&byte @ (b'-' | b'.')) if fence == 4 && line.len() == 4 && is_apart => {
                return Some(SampleEnd::Fence(byte, 4));
            }
            _ => {}
        }
        if word.starts_with(">>>")
            || line.starts_with(b"@@ -")
            || is_among(word, "iex> iex(1)> julia> scala> irb>")
        {
            return Some(SampleEnd::BlankLine);
        }
        if let Some(directive) = line.strip_prefix(b".. ") {
            let (name, _) = first_word(directive).split_once("::")?;
            let name = name.rsplit(':').next().unwrap_or(name);
            let is_prose = is_among(name, ADMONITIONS) || name.starts_with("auto");
            return (!is_prose).then_some(SampleEnd::Indent(indent));
        }
        match word {
            "@example" => return Some(SampleEnd::Tag),
            ".nf" => return Some(SampleEnd::Mark(".fi")),
            ".EX" => return Some(SampleEnd::Mark(".EE")),
            ".Bd" => return Some(SampleEnd::Mark(".Ed")),
            // The rest of the comment is a sample, since Go compares it with what the example
            // prints.
            "Output:" if self.margin.is_none() => return Some(SampleEnd::Never),
            _ if line.ends_with(b"::") => return Some(SampleEnd::Indent(indent + item_mark(line))),
            _ => {}
        }
        let marks = line.iter().enumerate().filter(|(_, byte)| b"<{@\\#|".contains(byte));
        marks.take(50).find_map(|(at, _)| {
            let (_, closer) =
                SAMPLES.iter().find(|(opener, _)| match opener.strip_suffix('\n') {
                    Some(alone) => &line[at..] == alone.as_bytes(),
                    None => line[at..].starts_with(opener.as_bytes()),
                })?;
            let is_quoted = line[..at].ends_with(b"`");
            let is_closed = memmem::find(&line[at..], closer.as_bytes()).is_some();
            (!is_closed && !is_quoted).then_some(SampleEnd::Mark(closer))
        })
    }
}

/// The length of the mark that opens a list item, with its space, or zero.
fn item_mark(line: &[u8]) -> usize {
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match &line[digits..] {
        [b'-' | b'*' | b'+', b' ' | b'\t', ..] if digits == 0 => 2,
        [b'.' | b')', b' ' | b'\t', ..] if digits > 0 => digits + 2,
        [0xe2, 0x80, 0xa2, b' ', ..] if digits == 0 => "• ".len(),
        _ => 0,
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
