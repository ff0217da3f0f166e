//! The marks with which each markup opens a code sample of several lines.

use super::file_kind::Markup;
use super::listed::is_among;
use super::samples::first_word;
use memchr::memmem;

/// How the code sample that is being read will end.
pub enum SampleEnd {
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

/// What is known of the text above a line, which decides whether some marks open a sample.
pub struct Above {
    pub markup: Markup,
    pub is_first_paragraph: bool,
    /// Whether the last line was blank or ended in a colon, as the line before a sample does.
    pub may_lead_in: bool,
    pub last_length: usize,
}

impl Above {
    /// How the sample that this line opens will end. `word` is the line's first word.
    pub fn opened_sample(&self, line: &[u8], word: &str, indent: usize) -> Option<SampleEnd> {
        let unmarked = line[item_mark(line)..].trim_ascii_start();
        if let Some(end) = self.opened_fence(unmarked).or_else(|| opened_block(unmarked)) {
            return Some(end);
        }
        if word.starts_with(">>>")
            || line.starts_with(b"@@ -")
            || is_among(word, "iex> iex(1)> julia> scala> irb> bc. pre.")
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
            "Output:" if self.is_first_paragraph => return Some(SampleEnd::Never),
            _ if self.markup == Markup::AsciiDoc && announces_code(line) => {
                return Some(SampleEnd::Announced);
            }
            _ if line.ends_with(b"::") && self.markup != Markup::Markdown && word != ":::" => {
                return Some(SampleEnd::Indent(indent + item_mark(line)));
            }
            _ => {}
        }
        let marks = line
            .iter()
            .enumerate()
            .filter(|(_, byte)| matches!(byte, b'<' | b'{' | b'@' | b'\\' | b'|'));
        marks.take(50).find_map(|(at, &mark)| {
            let second = *line.get(at + 1)?;
            let mut alike =
                SAMPLES.iter().filter(|(opener, _)| opener.as_bytes()[..2] == [mark, second]);
            let (_, closer) = alike.find(|(opener, _)| match opener.strip_suffix('\n') {
                Some(alone) => &line[at..] == alone.as_bytes(),
                None => line[at..].starts_with(opener.as_bytes()),
            })?;
            let is_quoted = line[..at].ends_with(b"`");
            let is_closed = memmem::find(&line[at..], closer.as_bytes()).is_some();
            (!is_closed && !is_quoted).then_some(SampleEnd::Mark(closer))
        })
    }

    fn opened_fence(&self, line: &[u8]) -> Option<SampleEnd> {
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
            b'~' => length == 3 && self.may_lead_in,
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
pub fn item_mark(line: &[u8]) -> usize {
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    match &line[digits..] {
        [b'-' | b'*' | b'+', b' ' | b'\t', ..] if digits == 0 => 2,
        [b'.' | b')', b' ' | b'\t', ..] if digits > 0 => digits + 2,
        [0xe2, 0x80, 0xa2, b' ', ..] if digits == 0 => "• ".len(),
        _ => 0,
    }
}
