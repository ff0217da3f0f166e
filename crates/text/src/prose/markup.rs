//! Follows the markup of a document or a comment from line to line: its code samples, and the
//! headings, list items and tags at which a sentence cannot go on.
//!
//! Comments borrow from every markup, so the rules of all are applied to them.

use super::file_kind::Markup;
use super::listed::is_among;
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
    /// It ends with the tag that closes this one, as in `{{< /highlight >}}` and `{% endcode %}`.
    Shortcode(&'static str),
    /// The next line starts it, and decides how it ends.
    Announced,
    Never,
}

/// The marks that open and close a sample, wherever they stand in a line.
const SAMPLES: &[(&str, &str)] = &[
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
    ("<textarea", "</textarea"),
    ("<samp>", "</samp>"),
    ("<literallayout", "</literallayout"),
    ("<synopsis", "</synopsis"),
    ("{@snippet", "}"),
    ("@lisp\n", "@end "),
    ("{{{", "}}}"),
    ("|[\n", "]|"),
];

/// The tags of Hugo, Liquid and the like whose body is code.
const CODE_SHORTCODES: [&str; 12] = [
    "highlight",
    "codeblock",
    "code",
    "text",
    "mermaid",
    "terminal",
    "console",
    "output",
    "math",
    "katex",
    "rawhtml",
    "example",
];

/// The parts of the names of TeX's environments that hold code.
const CODE_ENVIRONMENTS: [&str; 14] = [
    "verb",
    "listing",
    "minted",
    "code",
    "alltt",
    "console",
    "shell",
    "output",
    "input",
    "session",
    "python",
    "tikz",
    "filecontents",
    "algorithm",
];

/// Whether a directive of reStructuredText or MyST with this name has prose for its body.
pub fn is_admonition(name: &str) -> bool {
    const NAMES: &str = "note warning tip hint important caution attention danger error seealso \
        todo admonition versionadded versionchanged deprecated glossary topic sidebar only rubric \
        function method class attribute data module exception option describe envvar member type \
        tab-item tab-set card dropdown margin exercise solution";
    is_among(name, NAMES) || name.starts_with("auto")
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
        self.sample =
            self.sample.take().or_else(|| self.opened_sample(line, word, indent, may_lead_in));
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

    fn opened_sample(
        &self,
        line: &[u8],
        word: &str,
        indent: usize,
        may_lead_in: bool,
    ) -> Option<SampleEnd> {
        let unmarked = line[item_mark(line)..].trim_ascii_start();
        if let Some(end) =
            self.opened_fence(unmarked, may_lead_in).or_else(|| opened_block(unmarked))
        {
            return Some(end);
        }
        if word.starts_with(">>>")
            || line.starts_with(b"@@ -")
            || is_among(word, "iex> iex(1)> julia> scala> irb>")
        {
            return Some(SampleEnd::BlankLine);
        }
        // pulldown-cmark knows which lines of Markdown are set in, and gives the reader no indent.
        if let [b'.', b'.', b' ' | b'\t', directive @ ..] = unmarked
            && self.markup != Markup::Markdown
        {
            let name = str::from_utf8(&directive[..memmem::find(directive, b"::")?]).ok()?.trim();
            let name = name.rsplit(':').next().unwrap_or(name);
            return (!is_admonition(name)).then_some(SampleEnd::Indent(indent + item_mark(line)));
        }
        match word {
            "@example" | "@examples" | "@examplesIf" | "@usage" => return Some(SampleEnd::Tag),
            ".nf" => return Some(SampleEnd::Mark(".fi")),
            ".EX" => return Some(SampleEnd::Mark(".EE")),
            ".Bd" => return Some(SampleEnd::Mark(".Ed")),
            // The rest of the comment is a sample, since Go compares it with what the example
            // prints.
            "Output:" if self.margin.is_none() => return Some(SampleEnd::Never),
            _ if self.markup == Markup::AsciiDoc && announces_code(line) => {
                return Some(SampleEnd::Announced);
            }
            _ if line.ends_with(b"::") && self.markup != Markup::Markdown && word != ":::" => {
                return Some(SampleEnd::Indent(indent + item_mark(line)));
            }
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

    fn opened_fence(&self, line: &[u8], may_lead_in: bool) -> Option<SampleEnd> {
        let mark = *line.first()?;
        let length = line.iter().take_while(|byte| **byte == mark).count();
        let after = &line[length..];
        // A row of marks as long as the line before is a heading's underline, not a fence.
        let is_apart = self.last_length != length;
        let is_fence = match mark {
            b':' => length >= 3 && names_code_directive(after),
            _ if self.markup == Markup::Markdown => false,
            b'`' => {
                length >= 3
                    && !after.contains(&b'`')
                    && (is_apart || !after.is_empty() || length == 3)
            }
            // A longer row, or one that stands apart, is a horizontal rule or a title's overline.
            b'~' => length == 3 && may_lead_in,
            b'-' | b'.' | b'+' | b'/' if self.markup == Markup::AsciiDoc => {
                length >= 4 && after.is_empty() && self.last_length.abs_diff(length) > 1
            }
            b'-' | b'.' => length == 4 && after.is_empty() && is_apart,
            _ => false,
        };
        is_fence.then_some(SampleEnd::Fence(mark, length))
    }
}

/// Whether the text after `:::` is a directive of MyST that holds no prose, such as `{code-block}`.
fn names_code_directive(text: &[u8]) -> bool {
    let name =
        first_word(text.trim_ascii_start()).strip_prefix('{').and_then(|rest| rest.split_once('}'));
    name.is_some_and(|(name, _)| name.starts_with(char::is_alphabetic) && !is_admonition(name))
}

/// Whether the line is an attribute of AsciiDoc, such as `[source,c]`, that makes code of what follows.
fn announces_code(line: &[u8]) -> bool {
    let styles: [&[u8]; 7] =
        [b"[source", b"[,", b"[listing", b"[literal", b"[pass", b"[verse", b"[subs"];
    line.ends_with(b"]") && styles.iter().any(|style| line.starts_with(style))
}

/// The end of the named block of code that the line opens in Org mode, TeX, Hugo or Liquid.
fn opened_block(line: &[u8]) -> Option<SampleEnd> {
    if !matches!(line, [b'#', b'+', ..] | [b'\\', b'b', ..] | [b'{', b'{' | b'%', ..]) {
        return None;
    }
    let line = String::from_utf8_lossy(line);
    let lower = line.to_ascii_lowercase();
    if let Some(block) = lower.strip_prefix("#+begin_") {
        let is_prose = is_among(first_word(block.as_bytes()), "quote center note abstract");
        let closer = if line.starts_with("#+b") { "#+end_" } else { "#+END_" };
        return (!is_prose).then_some(SampleEnd::Mark(closer));
    }
    if let Some(environment) = lower.strip_prefix("\\begin{") {
        let (name, rest) = environment.split_once('}')?;
        let is_code = CODE_ENVIRONMENTS.iter().any(|part| name.contains(part));
        return (is_code && !rest.contains("\\end{")).then_some(SampleEnd::Mark("\\end{"));
    }
    let tag = lower.trim_start_matches(['{', '<', '%', '-', ' ']);
    let (name, rest) = tag.split_once([' ', '>', '%'])?;
    let name = CODE_SHORTCODES.into_iter().find(|known| *known == name)?;
    let is_closed = ["/>", "file=", &format!("/{name}"), &format!("end{name}")]
        .iter()
        .any(|end| rest.contains(end));
    (!is_closed).then_some(SampleEnd::Shortcode(name))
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
