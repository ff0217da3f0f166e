//! Decides whether a file is the project's own English, from its path and its first lines.

use super::english::LanguageMix;
use super::file_kind::{FileKind, file_name};
use super::listed::is_among;
use super::tokens::is_encoding_byte;
use super::translation::is_surely_translation;
use crate::Exclusion;
use crate::byte_pattern;
use memchr::memmem;
use regex::bytes::Regex;
use std::sync::LazyLock;

/// This many bytes at the start of a file are searched for signs that a program wrote it.
const HEAD_BYTES: usize = 2048;

/// Code whose lines are longer than this on average is minified, or is data.
const LONGEST_MEAN_LINE: usize = 500;

/// The reason why nothing is reported in a file, if it has one.
pub fn exclusion(path: &str, kind: &FileKind, text: &[u8]) -> Option<Exclusion> {
    let head = &text[..text.len().min(HEAD_BYTES)];
    Some(match () {
        () if kind.is_translation && (is_surely_translation(path) || !is_english(text)) => {
            Exclusion::Translated
        }
        () if is_word_list(path, head) => Exclusion::WordList,
        () if kind.is_vendored => Exclusion::Vendored,
        () if kind.is_generated || says_it_is_generated(head, kind) => Exclusion::Generated,
        () if kind.is_patch || is_patch(head) => Exclusion::StoredPatch,
        () if kind.is_document() && is_foreign(text) => Exclusion::Translated,
        () if !kind.is_document() && !kind.is_notebook && is_minified(text) => Exclusion::Minified,
        () => return None,
    })
}

/// Whether the lines are too long for code that a person wrote. An embedded image or key does not
/// count, unless the file has hardly any other lines.
fn is_minified(text: &[u8]) -> bool {
    let lines = memchr::memchr_iter(b'\n', text).count() + 1;
    let stretches = || text.split(|&byte| !is_encoding_byte(byte)).map(<[u8]>::len);
    let encoded = || stretches().filter(|&length| length > LONGEST_MEAN_LINE).sum::<usize>();
    text.len() / lines > LONGEST_MEAN_LINE
        && (lines <= 2 || (text.len() - encoded()) / lines > LONGEST_MEAN_LINE)
}

/// Whether the file says that it is generated. "Do not edit" alone is not enough, since people
/// write that too.
fn says_it_is_generated(head: &[u8], kind: &FileKind) -> bool {
    static WARNING: LazyLock<Regex> = LazyLock::new(|| {
        byte_pattern(
            r"(?im-u)^.*(?:do not (?:edit|modify).*\n?.*generated|generated.*\n?.*do not (?:edit|modify)).*",
        )
    });
    static ABOUT_OTHERS: LazyLock<Regex> = LazyLock::new(|| {
        byte_pattern(
            r"(?i-u)\b(?:them|these|those|files in|folder|directory|section|block|table)\b",
        )
    });
    static ABOUT_ITSELF: LazyLock<Regex> = LazyLock::new(|| {
        byte_pattern(r"(?i-u)\bthis (?:\w+ )?(?:file|document|page|code)\b|\bcode generated\b")
    });
    // "Do not modify the token" forbids something else.
    static HAS_NO_OBJECT: LazyLock<Regex> = LazyLock::new(|| {
        byte_pattern(
            r"(?im-u)do not (?:edit|modify)(?: it| this| directly| manually| by hand)*[ \t\r]*(?:[^\w\s]|$)|(?-i:DO NOT)",
        )
    });
    static HIDDEN: LazyLock<Regex> = LazyLock::new(|| {
        byte_pattern(r#"(?-u)\A\s*(?:<!--|\.\\"|\.\. |%|//|\[//\]|\{/\*|@c )|DO NOT"#)
    });
    static CLAIM: LazyLock<Regex> = LazyLock::new(|| {
        byte_pattern(concat!(
            r"(?im-u)^\s*(?:[#/*;%]|<!--|--|\(\*|\x22)(?:.*\s)?(?-i:@generated)(?:[\s\x22]|$)",
            r"|^[^a-z\x22\n]*(?:(?:warning|note)\W+)?(?:",
            r"this (?:\w+ )?(?:file|code|header) (?:is|was|has been) (?:auto\w*[- ]?|machine[- ])?generated",
            r"|this is an? (?:auto\w*[- ]?|machine[- ])?generated (?:file|code)",
            r"|(?:auto(?:matically)?[- ]?|machine[- ])generated (?:by|from|with|(?:file|code)(?:[ \t\r]*(?:[^\w\s]|$)| (?:by|from|for) ))",
            r")|^[^a-z\x22\n]*[#/*;<%][^a-z\x22\n]*(?-i:Generated (?:automatically )?(?:by|from) (?:[^\n,]*$|\S*[./_\d]))",
        ))
    });
    // The sentences of a document speak of other files, unless they say otherwise.
    let is_about_this_file = |warning: &[u8]| {
        ABOUT_ITSELF.is_match(warning)
            || HAS_NO_OBJECT.is_match(warning)
                && !ABOUT_OTHERS.is_match(warning)
                && (!kind.is_document() || HIDDEN.is_match(warning))
    };
    [&b"enerated"[..], b"ENERATED"].iter().any(|word| memmem::find(head, word).is_some())
        && (CLAIM.is_match(head)
            || WARNING.find_iter(head).any(|warning| is_about_this_file(warning.as_bytes())))
}

fn is_patch(head: &[u8]) -> bool {
    let opens = [&b"diff "[..], b"--- ", b"Index: ", b"From "]
        .iter()
        .any(|opening| head.starts_with(opening));
    opens && memmem::find(head, b"\n+++ ").is_some() && memmem::find(head, b"\n@@ -").is_some()
}

/// Whether a document is in another language. Its middle is sampled as well as its start, since a
/// licence in English may come first.
fn is_foreign(text: &[u8]) -> bool {
    let middle = sample(text, text.len().saturating_sub(HEAD_BYTES / 2) / 2);
    middle.is_mostly_foreign() && (middle + sample(text, 0)).is_mostly_foreign()
}

/// Whether a file whose path suggests another language is in English all the same.
fn is_english(text: &[u8]) -> bool {
    let last = text.len().saturating_sub(HEAD_BYTES / 2);
    text.iter().filter(|byte| !byte.is_ascii()).count() * 100 <= text.len()
        && [0, last / 2, last].into_iter().all(|start| sample(text, start).is_only_english())
}

fn sample(text: &[u8], start: usize) -> LanguageMix {
    LanguageMix::of_text(&crate::decode(&text[start..text.len().min(start + HEAD_BYTES / 2)]))
}

/// Whether the file is a checker's configuration, or anything that typomine writes. Such a file
/// holds misspellings on purpose, and must not make them look meant.
fn is_word_list(path: &str, head: &[u8]) -> bool {
    const NAMES: &str = ".valid-words .codespellrc .codespellignore .codespell-ignore _typos.toml \
        typos.toml .typos.toml cspell.json .cspell.json";
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        byte_pattern(concat!(
            r"(?-u)\A(?:\xef\xbb\xbf)?(?:",
            // A list of codespell or lintian: five lines such as `teh->the` or `teh||the`, or up to
            // four with nothing after them.
            r"(?:@include-parent\s+)?(?:(?:[^\n,|>;(=]+(?:->|\|\|)[\w\x80-\xff' ,-]+\r?\n){5}",
            r"|(?:[^\n,|>;(=]+(?:->|\|\|)[\w\x80-\xff' ,-]+\s*){1,4}\z)",
            // The words.csv of typos, by the same rule, with lines such as `teh,the`.
            r"|(?:[a-zA-Z\x80-\xff]+(?:,[a-zA-Z\x80-\xff]*)+\r?\n){5}",
            r"|(?:[a-zA-Z\x80-\xff]+(?:,[a-zA-Z\x80-\xff]*)+\r?\n){1,4}\z",
            r"|(?:scriptencoding utf-8\s+)?iabbrev |extends: substitution|\[default\.extend-words\]",
            r"|(?:misspelling|phrase)(?:[,\t]| +correction )|\| Misspelling \|",
            r#"|\[\s*\{\s*"(?:misspelling|phrase)"|\{"(?:repo|before)":|\{"path":.*"corrections":"#,
            r#"|(?:accept|reject) [\w'-]+(?:->|\r?\n)"#,
            r#"|\{(?s:.*)(?:"flagWords"\s*:|"name"\s*:\s*"typomine")"#,
            r")"
        ))
    });
    const MARKS: [&[u8]; 2] = [b"typomine-entries-follow", b"content=\"typomine"];
    is_among(file_name(path), NAMES)
        || MARKS.iter().any(|mark| memmem::find(head, mark).is_some())
        || OPENING.is_match(head)
}
