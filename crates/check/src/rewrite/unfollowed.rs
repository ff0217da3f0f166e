//! The kinds of strings that neither the scanner nor the language's grammar can follow. Both may
//! take what comes after one for a comment, so their agreement proves nothing there.

use regex::bytes::Regex;
use std::sync::LazyLock;
use typomine_text::byte_pattern;
use typomine_text::prose::is_among;

/// Each pattern with the grammars that it applies to, by the last part of their scope's name.
const CONSTRUCTS: [(&str, &str); 9] = [
    // A here-document whose end is empty or several words.
    ("ruby perl bash", r#"[^<]<<[-~]?(''|""|'[^'\n]*[ :.][^'\n]*'|"[^"\n]*[ :.][^"\n]*")"#),
    // A comment mark inside a parameter's default.
    ("bash", r"\$\{[^}\n]*\s#"),
    // A here-document in a language whose grammar has none.
    ("viml racket", r"[=#]<<|(?m:^\s*(append|insert)$)"),
    ("swift", r###"##+""###),
    // A string between slashes that does not end on its line.
    ("groovy", r"(?m)[=(,~]\s*/[^/*\s][^/\n]*$"),
    ("erlang", r#"""""#),
    ("r", r#"\b[rR]['"]-*[(\[{]"#),
    ("sql", r"\b[nN]?[qQ]'[^\w\s']"),
    ("lua", r"\[={3,}\["),
];

/// The offset of the first such string in a text of the grammar with this scope, as `source.ruby`.
pub fn first_in(scope: &str, text: &[u8]) -> Option<usize> {
    static PATTERNS: LazyLock<[Regex; CONSTRUCTS.len()]> =
        LazyLock::new(|| CONSTRUCTS.map(|(_, source)| byte_pattern(&format!("(?-u){source}"))));
    let language = scope.rsplit('.').next()?;
    let applying = (0..CONSTRUCTS.len()).filter(|&index| is_among(language, CONSTRUCTS[index].0));
    applying.filter_map(|index| PATTERNS[index].find(text)).map(|found| found.start()).min()
}
