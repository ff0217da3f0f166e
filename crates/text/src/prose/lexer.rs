//! Finds the comments and strings of source code.

use super::literals::{self, DocumentEnds, Literal, is_name_byte, line_before, line_end};
use super::syntax::{Rules, Syntax};
use memchr::memmem;
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RegionKind {
    LineComment,
    BlockComment,
    Docstring,
    String,
}

/// One comment or string.
#[derive(Debug, Clone)]
pub struct Region {
    pub kind: RegionKind,
    /// The offset of its opening mark or quote.
    pub start: usize,
    /// Its text without the marks or quotes.
    pub inside: Range<usize>,
}

/// The opening and closing marks of a block comment.
pub type Block = (&'static str, &'static str);

/// Yields the regions of a text in order. Whatever lies between them is code.
pub struct Lexer<'a> {
    syntax: &'a Syntax,
    text: &'a [u8],
    at: usize,
    /// Which bytes may start a comment or a literal.
    may_open: [bool; 256],
    /// The lines that may end a here-document. They are listed when the first one opens.
    document_ends: Option<DocumentEnds<'a>>,
    /// The block comment that is open. The caller gives the one at the start of the text, and after
    /// the scan this is the one at its end.
    pub open_block: Option<Block>,
}

impl<'a> Lexer<'a> {
    pub fn new(syntax: &'a Syntax, text: &'a [u8], open_block: Option<Block>) -> Self {
        let mut may_open = [false; 256];
        let blocks = syntax.blocks.iter().map(|(opener, _)| opener);
        let marks = syntax.line_marks.iter().chain(syntax.quotes).chain(blocks);
        let by_rule: [(Rules, &[u8]); 7] = [
            (Rules::TAGS, b">"),
            (Rules::TAGGED_STRINGS, b"${"),
            (Rules::CHARACTERS, b"'"),
            (Rules::PATTERNS, b"/"),
            (Rules::HERE_DOCUMENTS, b"<"),
            (Rules::BLOCK_SCALARS, b"|>:"),
            (Rules::QUOTE_OPERATORS, b"([{"),
        ];
        let ruled = by_rule.iter().filter(|(rule, _)| syntax.rules.contains(*rule));
        let firsts = marks.filter_map(|mark| mark.as_bytes().first());
        for byte in firsts.chain(ruled.flat_map(|(_, bytes)| *bytes)).chain(b"\\") {
            may_open[usize::from(*byte)] = true;
        }
        Self { syntax, text, at: 0, may_open, document_ends: None, open_block }
    }

    fn has(&self, rule: Rules) -> bool {
        self.syntax.rules.contains(rule)
    }

    fn previous(&self) -> u8 {
        self.at.checked_sub(1).map_or(b'\n', |at| self.text[at])
    }

    fn take(&mut self, kind: RegionKind, literal: Literal) -> Region {
        let start = std::mem::replace(&mut self.at, literal.end);
        Region { kind, start, inside: literal.inside }
    }

    fn block_comment(&mut self, from: usize, block: Block) -> Region {
        let opener = block.0.as_bytes();
        let closer = block.1.as_bytes();
        let mut depth = 1;
        let mut searched = from;
        let mut end = None;
        for found in memmem::find_iter(&self.text[from..], closer).map(|at| from + at) {
            if self.has(Rules::NESTED_BLOCKS) {
                depth += memmem::find_iter(&self.text[searched..found], opener).count();
            }
            (depth, searched) = (depth - 1, found + closer.len());
            if depth == 0 {
                end = Some(found);
                break;
            }
        }
        self.open_block = end.is_none().then_some(block);
        let inside = from..end.unwrap_or(self.text.len());
        let end = self.text.len().min(inside.end + closer.len());
        self.take(RegionKind::BlockComment, Literal { inside, end })
    }

    fn comment(&mut self) -> Option<Region> {
        let rest = &self.text[self.at..];
        let opens = |mark: &str| rest.starts_with(mark.as_bytes());
        let is_apart =
            self.previous().is_ascii_whitespace() && !self.text[..self.at].ends_with(b"\\ ");
        let is_in_path = is_name_byte(self.previous()) && self.has(Rules::PATTERNS);
        // In a file of no known language and in the text of JSX, `src/*` is more likely a path than
        // a comment.
        if let Some(block) = self.syntax.blocks.iter().find(|(opener, _)| opens(opener))
            && (is_apart || !self.has(Rules::GUESSED) && !is_in_path)
        {
            return Some(self.block_comment(self.at + block.0.len(), *block));
        }
        let mark = self.syntax.line_marks.iter().find(|mark| opens(mark))?;
        // The slashes of a URL and Ruby's `#{` open no comment.
        let is_code = opens("//") && self.previous() == b':' || opens("#{");
        let is_value = self.has(Rules::OWN_LINE) && !line_before(self.text, self.at).is_empty();
        if is_code || is_value || !is_apart && self.has(Rules::MARK_AFTER_SPACE) {
            return None;
        }
        let end = line_end(self.text, self.at);
        let inside = self.at + mark.trim_end().len()..end;
        Some(self.take(RegionKind::LineComment, Literal { inside, end }))
    }

    fn string(&mut self) -> Option<Region> {
        let text = self.text;
        let at = self.at;
        let quote =
            *self.syntax.quotes.iter().find(|quote| text[at..].starts_with(quote.as_bytes()))?;
        let is_apostrophe = quote == "'" && is_name_byte(self.previous());
        // The quote in Perl's `$'`, Ruby's and Emacs Lisp's `?"` and Erlang's `$"` opens no string.
        let is_value = b"$?".contains(&self.previous())
            && self.has(Rules::LONG_STRINGS)
            && text.get(at + 1).is_some_and(|next| b" ),;]\n".contains(next));
        // In YAML a quote opens a string only where a value starts.
        let is_in_value = self.has(Rules::BLOCK_SCALARS)
            && line_before(text, at).last().is_some_and(|byte| !b":-[{,".contains(byte));
        if is_apostrophe && self.has(Rules::APOSTROPHES) || is_value || is_in_value {
            return None;
        }
        if self.has(Rules::RAW_STRINGS)
            && let Some(raw) = literals::raw_string(text, at)
        {
            return Some(self.take(RegionKind::String, raw));
        }
        let closer = match quote {
            "[[" => "]]",
            "[=[" => "]=]",
            "[==[" => "]==]",
            "#\"" => "\"#",
            "?>" => "<?",
            quote => quote,
        };
        let is_long = quote.len() > 1 || quote == "`" || self.has(Rules::LONG_STRINGS);
        let is_plain = !quote.starts_with('"') && self.has(Rules::PLAIN_SINGLE_QUOTES);
        let has_escapes = !is_plain && self.previous() != b'@';
        let has_code = quote == "`" && self.has(Rules::PATTERNS)
            || quote == "\"" && self.has(Rules::HERE_DOCUMENTS | Rules::LONG_STRINGS);
        let mut end = at + quote.len();
        while let Some(&byte) = text.get(end) {
            if byte == closer.as_bytes()[0] && text[end..].starts_with(closer.as_bytes())
                || byte == b'\n' && !is_long
            {
                break;
            }
            if has_code && let Some(after) = literals::interpolation(text, end) {
                end = after;
                continue;
            }
            let escaped = if text[end..].starts_with(b"\\\r\n") { 2 } else { 1 };
            end += 1 + if byte == b'\\' && has_escapes { escaped } else { 0 };
        }
        let inside = at + quote.len()..end.min(text.len());
        let is_closed = text[inside.end..].starts_with(closer.as_bytes());
        let end = inside.end + if is_closed { closer.len() } else { 0 };
        let ends_its_line = || {
            let mut rest = text[end..].iter().skip_while(|byte| b" \t\r".contains(byte));
            rest.next().is_none_or(|byte| b"\n#".contains(byte))
        };
        let is_docstring = quote.len() == 3
            && self.has(Rules::DOCSTRINGS)
            && self.stands_alone()
            && ends_its_line();
        let kind = if is_docstring { RegionKind::Docstring } else { RegionKind::String };
        Some(self.take(kind, Literal { inside, end }))
    }

    /// Whether the string that starts here is a statement of its own, or follows Elixir's `@doc`.
    fn stands_alone(&self) -> bool {
        let before = line_before(self.text, self.at).trim_ascii_start();
        if before.starts_with(b"@") {
            return [&b"doc"[..], b"doc ~S", b"doc ~s"].iter().any(|end| before.ends_with(end));
        }
        let is_prefix = before.len() <= 2 && before.iter().all(|byte| b"rRuU".contains(byte));
        let above = self.text[..self.at - before.len()].trim_ascii_end();
        let line_above = line_before(above, above.len()).trim_ascii_start();
        // An unfinished line above makes the string an argument or a value.
        let is_continued = above.last().is_some_and(|byte| b"([{,=\\+%".contains(byte))
            || [&b"\":"[..], b"':", b"lambda:"].iter().any(|end| above.ends_with(end))
                && !line_above.contains(&b'>');
        is_prefix && (!is_continued || line_above.starts_with(b"#"))
    }

    /// Reads a string that does not start with a quote, such as a here-document. Otherwise it skips
    /// one escape, character literal, regular expression or byte, and returns `None`.
    fn other_literal(&mut self) -> Option<Region> {
        let text = self.text;
        let at = self.at;
        let literal = match text[at] {
            b'<' if self.has(Rules::HERE_DOCUMENTS) && text[at..].starts_with(b"<<") => {
                self.document_ends.get_or_insert_with(|| DocumentEnds::of(text)).here_document(at)
            }
            b'>' if self.has(Rules::TAGS) => literals::text_between_tags(text, at),
            b'$' | b'{' if self.has(Rules::TAGGED_STRINGS) => literals::tagged_string(text, at),
            b':' if self.has(Rules::BLOCK_SCALARS) => literals::plain_sentence(text, at),
            b'|' | b'>' if self.has(Rules::BLOCK_SCALARS) => literals::block_scalar(text, at),
            b'(' | b'[' | b'{' if self.has(Rules::QUOTE_OPERATORS) => {
                literals::quote_operator(text, at)
            }
            _ => None,
        };
        if let Some(literal) = literal {
            return Some(self.take(RegionKind::String, literal));
        }
        let end = match text[at] {
            b'\\' => Some(text.len().min(at + 2)),
            b'\'' if self.has(Rules::CHARACTERS) => literals::character(text, at),
            b'/' if self.has(Rules::PATTERNS) => literals::pattern(text, at),
            _ => None,
        };
        self.at = end.unwrap_or(at + 1);
        None
    }
}

impl Iterator for Lexer<'_> {
    type Item = Region;

    fn next(&mut self) -> Option<Region> {
        if let Some(block) = self.open_block.filter(|_| self.at < self.text.len()) {
            return Some(self.block_comment(self.at, block));
        }
        loop {
            let rest = &self.text[self.at..];
            self.at += rest.iter().position(|byte| self.may_open[usize::from(*byte)])?;
            let region = self.comment().or_else(|| self.string()).or_else(|| self.other_literal());
            if region.is_some() {
                return region;
            }
        }
    }
}
