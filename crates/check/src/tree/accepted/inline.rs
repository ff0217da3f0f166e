//! Finds the inline marks, such as `typomine:ignore`, that accept a line or a block.

use super::Checker;
use regex::bytes::Regex;
use rustc_hash::FxHashSet;
use std::ops::Range;
use std::sync::LazyLock;

/// The stretches of a text that are accepted by those of its marks which this checker reads.
///
/// `typomine:ignore` accepts its whole line. So does `codespell:ignore`, unless a list of words
/// follows, as in `codespell:ignore nd,fo`. With `-next-line`, either holds for the next line too.
/// `typomine:off` accepts everything up to `typomine:on`, or to the end of the text.
pub fn stretches(text: &[u8], checker: Checker) -> Vec<Range<usize>> {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        let source =
            r"(?-u)(typomine|codespell|c[sS]pell|spell-?checker):[ \t]?([a-z]+(?:-[a-z]+)*)\b";
        Regex::new(source).expect("the pattern is valid")
    });
    let line_end = |at: usize| memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |n| at + n);
    let mut stretches = Vec::new();
    let mut words_of_file = Vec::new();
    let mut fence_start = None;
    let mut line = 0..0;
    let mut from = 0;
    while let Some(mark) = MARK.captures_at(text, from) {
        let bytes = mark.get_match().range();
        let owner = match &mark[1] {
            b"typomine" => Checker::Typomine,
            b"codespell" => Checker::Codespell,
            _ => Checker::Cspell,
        };
        // A fence in quotes or inline code is only mentioned, and must not hide the rest of a file.
        let is_mentioned = matches!(text[..bytes.start].last(), Some(b'`' | b'"' | b'\''));
        if bytes.start >= line.end {
            let start = memchr::memrchr(b'\n', &text[..bytes.start]).map_or(0, |end| end + 1);
            line = start..line_end(bytes.end);
        }
        let with_next_line = || line.start..line_end(text.len().min(line.end + 1));
        let rest = &text[bytes.end..line.end];
        from = line.end;
        match (owner, &mark[2]) {
            _ if !checker.follows(owner) => {}
            (Checker::Codespell, order @ (b"ignore" | b"ignore-next-line")) => {
                let lines = if order == b"ignore" { line.clone() } else { with_next_line() };
                let is_in_list = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_,".contains(byte);
                let list = rest.trim_ascii_start();
                match &list[..list.iter().take_while(is_in_list).count()] {
                    [] => stretches.push(lines),
                    list => stretches.extend(places_of(list, text, lines)),
                }
            }
            (Checker::Typomine, b"ignore") | (Checker::Cspell, b"disable-line") => {
                stretches.push(line.clone());
            }
            (Checker::Typomine, b"ignore-next-line")
            | (Checker::Cspell, b"disable-next-line" | b"disable-next") => {
                stretches.push(with_next_line());
            }
            (Checker::Typomine, b"off") | (Checker::Cspell, b"disable") if !is_mentioned => {
                fence_start.get_or_insert(line.start);
                from = bytes.end;
            }
            (Checker::Typomine, b"on") | (Checker::Cspell, b"enable") if !is_mentioned => {
                stretches.extend(fence_start.take().map(|start| start..bytes.end));
                from = bytes.end;
            }
            (Checker::Cspell, b"ignore" | b"word" | b"words") => {
                words_of_file.extend_from_slice(rest);
                words_of_file.push(b',');
            }
            _ => from = bytes.end,
        }
    }
    stretches.extend(fence_start.map(|start| start..text.len()));
    if !words_of_file.is_empty() {
        stretches.extend(places_of(&words_of_file, text, 0..text.len()));
    }
    stretches
}

/// Where the words of a list stand among these bytes of the text, in any case.
fn places_of(list: &[u8], text: &[u8], bytes: Range<usize>) -> Vec<Range<usize>> {
    let list = list.to_ascii_lowercase();
    let words: FxHashSet<&[u8]> = list.split(|byte| b", \t\r".contains(byte)).collect();
    let mut places = Vec::new();
    // A word of the list may be a whole name, or only one part of it.
    for joiners in [&b"_"[..], b""] {
        let parts = |byte: &u8| !byte.is_ascii_alphanumeric() && !joiners.contains(byte);
        let mut start = bytes.start;
        for word in text[bytes.clone()].split(parts) {
            if !word.is_empty() && words.contains(&word.to_ascii_lowercase()[..]) {
                places.push(start..start + word.len());
            }
            start += word.len() + 1;
        }
    }
    places
}
