//! Which files of a tree say something about how its authors write.

use crate::differ::files::FileKind;
use crate::limits::TREE_FILE_BYTES;
use crate::text::{self, pattern};
use regex::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

/// As much of a file as is searched for signs of what wrote it.
const HEAD_BYTES: usize = 1024;

const VENDORED: [&str; 12] = [
    "vendor",
    "vendors",
    "vendored",
    "_vendor",
    "third_party",
    "third-party",
    "thirdparty",
    "3rdparty",
    "deps",
    "extern",
    "bower_components",
    "site-packages",
];

/// A catalogue of translations repeats each English typo once for every language, and the
/// list that `audit` wrote must not sway the next one.
pub fn may_hold_text(path: &str) -> bool {
    !FileKind::of(path).generated
        && ![".po", ".pot", ".valid-words"].iter().any(|end| path.ends_with(end))
}

/// `None` for a file that is huge, binary or a list of misspellings.
pub fn text(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
    let text = match bytes {
        _ if bytes.len() as u64 > TREE_FILE_BYTES => return None,
        _ if memchr::memchr(0, bytes).is_none() => Cow::Borrowed(bytes),
        // Only UTF-16 with its mark is told from binary data.
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => text::decode_file(bytes).ok()?.into_bytes().into(),
        _ => return None,
    };
    (!lists_misspellings(&head(&text))).then_some(text)
}

/// Whether the project's own authors wrote it, in English.
pub fn is_own_writing(path: &str, bytes: &[u8]) -> bool {
    static GENERATED: LazyLock<Regex> = LazyLock::new(|| {
        // People write "do not edit this list without a review" too.
        pattern(concat!(
            r"(?is)(?-i:DO NOT EDIT)|do not edit.*generat|generat.*do not edit",
            r"|@generated|auto-?generated (by|file|from)|automatically generated",
        ))
    });
    let path = path.to_ascii_lowercase();
    !FileKind::of(&path).translation
        && !path.rsplit('/').skip(1).any(|folder| VENDORED.contains(&folder))
        && !GENERATED.is_match(&head(bytes))
}

fn head(bytes: &[u8]) -> Cow<'_, str> {
    text::decode(&bytes[..bytes.len().min(HEAD_BYTES)])
}

/// Whatever typomine writes, under any name, and other checkers' lists in the same formats.
fn lists_misspellings(head: &str) -> bool {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"\A\x{feff}?(?:",
            // codespell and lintian: two such lines, or one and no other.
            r"(?:@include-parent\s+)?[^\s,|>]+(?:->|\|\|)[\pL'’ ,-]+(?:\r?\n[^\s,|>]+(?:->|\|\|)\w|\s*\z)",
            // typos' words.csv: five such lines, or fewer and no other.
            r"|(?:\pL+(?:,\pL*)+\r?\n){5}|(?:\pL+(?:,\pL*)+\r?\n){1,4}\z",
            r"|(?:scriptencoding utf-8\s+)?iabbrev |extends: substitution|\[default\.extend-words\]",
            r#"|misspelling(?:,| +correction )|\| Misspelling \||\[\s*\{\s*"misspelling"|\{"repo":"#,
            r#"|(?:accept|reject) [\w'-]+(?:->|\r?\n)"#,
            r#"|\{(?s:.*)"flagWords"\s*:"#,
            r")"
        ))
    });
    const MARKS: [&str; 2] = ["typomine-entries-follow", "content=\"typomine"];
    MARKS.iter().any(|mark| head.contains(mark)) || OPENING.is_match(head)
}
