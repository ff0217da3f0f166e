//! Tells from one line of a comment or document whether it is a sentence, code or a directive.

use super::listed::is_among;
use memchr::memmem;

/// The first word of a line, or `""` if it is not UTF-8.
pub fn first_word(line: &[u8]) -> &str {
    let word = line.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    str::from_utf8(word).unwrap_or_default()
}

fn small_words(line: &[u8]) -> usize {
    let is_small = |word: &&[u8]| {
        matches!(*word, b"the" | b"a" | b"an" | b"of" | b"to" | b"that" | b"are" | b"be" | b"we")
    };
    line.split(u8::is_ascii_whitespace).filter(is_small).count()
}

/// Whether the line has words and spaces, with none of the punctuation of code.
pub fn reads_as_sentence(line: &[u8]) -> bool {
    !line
        .iter()
        .any(|byte| matches!(byte, b'=' | b';' | b'{' | b'}' | b'"' | b'#' | b'<' | b'[' | b'$'))
        && line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count() >= 4
        && small_words(line) > 0
}

/// Whether the line is commented-out code or a command. It has no white space at its ends.
pub fn reads_as_code(line: &[u8]) -> bool {
    let has = |bytes: &[u8]| line.iter().any(|byte| bytes.contains(byte));
    let word = first_word(line);
    let rest = line[word.len()..].trim_ascii_start();
    let is_statement = match line.last() {
        Some(b';') => has(b"(=[") || is_among(word, "return import use using package typedef"),
        Some(b'{') => true,
        Some(b'}') => line.len() == 1,
        Some(b':') => is_among(word, "def class if elif while for") && has(b"(=["),
        Some(b')') => word.contains('(') && !word.starts_with('(') && !word.ends_with(')'),
        _ => false,
    };
    let is_assignment = [&b"= "[..], b":= ", b"+= "].iter().any(|sign| rest.starts_with(sign));
    is_statement && (small_words(line) < 2 || has(b"\""))
        || is_assignment && small_words(line) < 1
        || is_among(word, "$ #include #define #if #ifdef #import")
        || is_among(word, "import from")
            && memmem::find(line, b"import ").is_some()
            && small_words(line) == 0
}

/// Whether a program reads this line of a comment: `CHECK: ...`, `go:generate` or `noqa`.
pub fn is_directive(line: &[u8]) -> bool {
    const NOTES: &str = "TODO FIXME NOTE NOTES NB XXX HACK BUG BUGS WARNING WARN SAFETY IMPORTANT \
        CAUTION ATTENTION REVISIT TBD INVARIANT DEPRECATED REMARK HINT TIP PERF";
    const OPENINGS: [&str; 30] = [
        "expected-",
        "eslint",
        "@ts-",
        "noqa",
        "NOLINT",
        "type:",
        "pylint:",
        "pyright:",
        "mypy:",
        "ruff:",
        "flake8:",
        "fmt:",
        "pragma",
        "+build",
        "+k8s",
        "+kubebuilder",
        "-*-",
        "vim:",
        "shellcheck",
        "rubocop:",
        "clang-format",
        "prettier-",
        "istanbul",
        "jshint",
        "@jsx",
        "dg-",
        "SPDX-",
        "coding:",
        "cspell:",
        "sourceMappingURL",
    ];
    let word = first_word(line);
    let (label, rest) = word.split_once(':').unwrap_or((word, ""));
    let is_capital = |byte: u8| byte.is_ascii_uppercase() || b"0123456789-_{}".contains(&byte);
    let is_check = word.contains(':')
        && label.len() > 1
        && label.bytes().all(is_capital)
        && !is_among(label, NOTES);
    let is_namespaced = label.bytes().all(|byte| byte.is_ascii_lowercase())
        && rest.starts_with(|c: char| c.is_ascii_lowercase());
    let names = || line[word.len()..].split(|byte| *byte == b',').map(<[u8]>::trim_ascii);
    let declares_names =
        is_among(word, "global globals exported") && names().all(|name| !name.contains(&b' '));
    is_check
        || declares_names
        || is_namespaced
        || word.starts_with('~') && (word.len() == 1 || word[1..].starts_with(['^', '|', 'E', 'v']))
        || word.starts_with("!/")
        || word == "want" && line.get(5).is_some_and(|quote| b"\"`".contains(quote))
        || word == "{" && line.starts_with(b"{ dg-")
        || OPENINGS
            .iter()
            .any(|opening| opening.as_bytes().first() == line.first() && word.starts_with(opening))
}
