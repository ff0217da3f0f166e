//! Small text helpers that every stage shares.

use anyhow::{Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use regex::Regex;
use std::borrow::Cow;

/// Whether a terminal would act on it: a control, or a mark that breaks or reorders a line.
fn acts(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes what a terminal would act on.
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

/// The same JSON, with escapes for the controls that JSON allows raw.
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

/// Puts `'` before text that a spreadsheet would run as a formula. Not for numbers.
pub fn csv_cell(text: &str) -> Cow<'_, str> {
    // Some spreadsheets trim a cell before they look at it.
    let runs =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if runs { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}

/// Compiles one of our own patterns, never a user's.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// `1234567` as `1,234,567`.
pub fn thousands(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 fix`, `2,000 fixes`.
pub fn counted(number: u64, one: &str, many: &str) -> String {
    format!("{} {}", thousands(number), if number == 1 { one } else { many })
}

/// Reads bytes of no known charset: as UTF-8 where they are valid, else as windows-1252.
///
/// It decides line by line, so that one stray byte cannot garble the rest.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    lines
        .map(|line| match str::from_utf8(line) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(line).0,
        })
        .collect::<String>()
        .into()
}

/// Text with `\n` line ends, from UTF-8, UTF-16 or windows-1252.
pub fn decode_file(bytes: &[u8]) -> Result<String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or(match bytes {
        [0, 1..=255, ..] => (UTF_16BE, 0),
        [1..=255, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    let text = match encoding == UTF_8 {
        true => decode(&bytes[mark..]),
        false => encoding.decode_without_bom_handling(&bytes[mark..]).0,
    };
    ensure!(!text.contains('\0'), "it is not plain text; save it as UTF-8");
    // Joined files have byte-order marks in the middle, and DOS ends a file with Ctrl-Z.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\x1a'], ""))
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

    #[test]
    fn one_latin1_line_leaves_the_others_alone() {
        assert_eq!(decode(b"caf\xe9\ncaf\xc3\xa9\n"), "café\ncafé\n");
    }
}
