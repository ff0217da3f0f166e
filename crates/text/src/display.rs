//! Makes text safe and pleasant to show in a terminal, a spreadsheet or a message.

use regex::Regex;
use std::borrow::Cow;

/// Whether a terminal would act on the character, as on a control character or a mark that breaks
/// or reorders a line.
fn acts(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes the characters that a terminal would act on, and turns tabs into spaces.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(acts) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => shown.push(' '),
            c if acts(c) => shown.extend(c.escape_default()),
            c => shown.push(c),
        }
    }
    Cow::Owned(shown)
}

/// Escapes the characters that a terminal would act on but that JSON allows unescaped. The meaning
/// of the JSON does not change.
pub fn printable_json(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if c > '~' && matches!(printable(c.encode_utf8(&mut [0; 4])), Cow::Owned(_)) {
            escaped.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            escaped.push(c);
        }
    }
    escaped
}

/// Puts `'` before text that a spreadsheet would run as a formula. Do not pass it numbers, since a
/// negative one would get the mark too.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    // Some spreadsheets trim a cell before they look at it.
    let runs =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if runs { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}

/// The text without the user name and password of any URL in it.
pub fn without_logins(text: &str) -> Cow<'_, str> {
    static LOGIN: std::sync::LazyLock<Regex> = std::sync::LazyLock::new(|| pattern(r"://[^/ ]*@"));
    if text.contains("://") { LOGIN.replace_all(text, "://") } else { text.into() }
}

/// Compiles a pattern from our own code. It panics on an invalid one, so never pass a user's.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// Does what [`pattern`] does, for a pattern that searches bytes.
pub fn byte_pattern(source: &str) -> regex::bytes::Regex {
    regex::bytes::Regex::new(source).expect("the pattern is valid")
}

/// Writes `1234567` as `1,234,567`.
pub fn thousands(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// Writes a number with its noun, as in `1 fix` and `2,000 fixes`.
pub fn counted(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", thousands(number), if number == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(printable("a\x1b[2J\tb\u{202e}\n"), "a\\u{1b}[2J b\\u{202e}\\n");
    }

    #[test]
    fn formulas_become_text() {
        for formula in ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\tx", "\rx"] {
            assert_eq!(csv_cell(formula), format!("'{formula}"));
        }
        assert_eq!(csv_cell("a=b"), "a=b");
    }
}
