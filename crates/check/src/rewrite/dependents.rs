//! Finds the comments and prose whose exact words something depends on: a program that reads them,
//! a signature that covers them, or the law.

use memchr::memmem;
use regex::bytes::Regex;
use std::sync::LazyLock;
use typomine_text::Context;
use typomine_text::byte_pattern;
use typomine_text::prose::{Document, FileKind, TextLine};

/// A line that shows what a program prints or quotes someone, that names words for a checker,
/// or whose text a form submits.
static QUOTING: LazyLock<Regex> = LazyLock::new(|| {
    byte_pattern(
        r"(?i-u)^(=>|->|>|\$|\^|@ )|cspell:|spell-?checker:|spelling:|codespell:|LocalWords|<option>",
    )
});

/// A label after which a comment gives what a test expects, as in Go's `Unordered output:`.
static EXPECTING: LazyLock<Regex> = LazyLock::new(|| {
    byte_pattern(concat!(
        r"(?i-u)^@?([\w-]+[ -]){0,2}(outputs?|expect(s|ed)?|prints|std(out|err)|error-pattern)",
        r"([ -][\w-]+)? ?:",
    ))
});

/// A label that a test's runner may look for. Notes to people, such as `TODO:`, are let through
/// by [`NOTE`].
static LABEL: LazyLock<Regex> =
    LazyLock::new(|| byte_pattern(r"(?-u)^(@|[\w.@\[\]-]+ ?:|(ERROR|WARN(ING)?|FAIL|PASS|OK)\b)"));
static NOTE: LazyLock<Regex> = LazyLock::new(|| {
    byte_pattern(r"(?i-u)^(todo|fixme|xxx|nb|n\.b\.|note|[@:](param|returns?|throws|brief))\b")
});

static LEGAL: LazyLock<Regex> = LazyLock::new(|| {
    byte_pattern(concat!(
        r"(?i-u)\b(licen[cs]ed (under|to you)|licen[cs]e agreement|public licen[cs]e|hereby",
        r"|(the|this) (?-i:License)|warrant(y|ies)|redistributions?|liab(le|ility) for|merchantab",
        r"|copyright (notice|holder|\(c\)|\d)|all rights reserved)",
    ))
});

/// Whether the file holds a signature of its own text.
pub fn is_signed(text: &[u8]) -> bool {
    static SIGNATURE: LazyLock<Regex> = LazyLock::new(|| {
        byte_pattern(concat!(
            r"(?m-u)^\W*(BEGIN PGP SIGNED MESSAGE-----|SIG \W* Begin signature block)",
            r"|SignedSource<<[0-9a-f]|<(\w+:)?SignatureValue>",
        ))
    });
    SIGNATURE.is_match(text)
}

/// Whether each line of the document must keep its words.
pub fn held_lines(document: &Document<'_>, kind: &FileKind) -> Vec<bool> {
    let text = document.text();
    let is_legal = |line: &TextLine| LEGAL.is_match(&text[line.bytes.clone()]);
    let code_and_data = CodeAndData::of(text);
    let mut held = Vec::new();
    let mut previous_end = 0;
    let mut is_expected = false;
    for paragraph in document.lines().chunk_by(|_, line| line.continues) {
        let mut is_held = paragraph.iter().any(is_legal);
        for line in paragraph {
            let words = &text[line.bytes.clone()];
            let gap = &text[previous_end.min(line.bytes.start)..line.bytes.start];
            let is_comment = line.context == Context::Comment;
            // What is expected lasts to the end of its comment.
            is_expected &= !gap.iter().any(|byte| byte.is_ascii_alphanumeric() || *byte == b'}');
            is_expected |= is_comment && EXPECTING.is_match(words);
            is_held |= is_comment && kind.is_test && LABEL.is_match(words) && !NOTE.is_match(words);
            // A mark that touches the comment's own, as in `//@` and `//+`, addresses a program.
            let is_addressed = is_comment
                && b"@+%&=".contains(&words[0])
                && gap.last().is_some_and(|byte| b"/#".contains(byte));
            held.push(
                is_held
                    || is_expected
                    || is_addressed
                    || QUOTING.is_match(words)
                    || is_comment && continues_a_value(gap)
                    || code_and_data.hold(line, text),
            );
            previous_end = line.bytes.end;
        }
    }
    held
}

/// Whether the line above a comment ends in a backslash, so that this one may be more of its value.
fn continues_a_value(gap: &[u8]) -> bool {
    memchr::memrchr(b'\n', gap)
        .is_some_and(|end| gap[..end].ends_with(b"\\") || gap[..end].ends_with(b"\\\r"))
}

/// The parts of a file that grammars take for comments, although a program uses them.
struct CodeAndData {
    /// Go compiles the comments above `import "C"`.
    preamble_end: usize,
    /// Perl hands the program all that follows `__END__`, and `psql` loads the rows after `COPY`.
    data_start: usize,
}

impl CodeAndData {
    fn of(text: &[u8]) -> Self {
        static CGO: LazyLock<Regex> =
            LazyLock::new(|| byte_pattern(r#"(?m-u)^(import\s+|\t)"C"\s*$"#));
        static DATA: LazyLock<Regex> = LazyLock::new(|| {
            byte_pattern(
                r"(?m-u)^(__(END|DATA)__\s*$|(?i:copy \S+ (\(.*\) )?from stdin\b.*;))|__halt_compiler\(",
            )
        });
        Self {
            preamble_end: CGO.find(text).map_or(0, |found| found.start()),
            data_start: DATA.find(text).map_or(text.len(), |found| found.start()),
        }
    }

    fn hold(&self, line: &TextLine, text: &[u8]) -> bool {
        // Perl's manual usually follows `__END__`, and its lines have no comment mark.
        let is_manual = || {
            text[self.data_start..].starts_with(b"__END__")
                && memmem::find(&text[line.bytes.start.saturating_sub(3)..line.bytes.start], b"#")
                    .is_none()
        };
        line.bytes.start < self.preamble_end || line.bytes.start > self.data_start && !is_manual()
    }
}
