//! What lists, mail programs and patch tools add to a subject.

use regex::Regex;
use std::sync::LazyLock;
use typomine_text::pattern;

/// The text inside a leading `[tag]`, and what follows it.
pub fn split_tag(subject: &str) -> Option<(&str, &str)> {
    let (tag, rest) = subject.strip_prefix('[')?.split_once(']')?;
    Some((tag, rest.trim_start()))
}

/// What follows a leading `Re:` or `Fwd:`.
pub fn strip_answer_mark(subject: &str) -> Option<&str> {
    const MARKS: [&str; 6] = ["re", "aw", "sv", "fw", "fwd", "wg"];
    let colon = subject.bytes().take(5).position(|byte| byte == b':')?;
    let is_mark = MARKS.iter().any(|mark| subject[..colon].trim().eq_ignore_ascii_case(mark));
    is_mark.then(|| subject[colon + 1..].trim_start())
}

pub fn is_answer(mut subject: &str) -> bool {
    while let Some((_, rest)) = split_tag(subject).filter(|(tag, _)| list_stem(tag).is_some()) {
        subject = rest;
    }
    strip_answer_mark(subject).is_some()
}

/// The project in the name of a list: `cfe` for `cfe-commits`.
pub fn list_stem(name: &str) -> Option<&str> {
    let (stem, ending) = name.rsplit_once('-').filter(|_| !name.contains(' '))?;
    is_list_purpose(ending).then(|| stem.trim_end_matches("-branch"))
}

/// Whether the word says what a list is for, and so names no project.
pub fn is_list_purpose(word: &str) -> bool {
    const PURPOSES: [&str; 17] = [
        "changelog",
        "checkins",
        "commit",
        "commits",
        "cvs",
        "cvslog",
        "dev",
        "devel",
        "development",
        "diffs",
        "discuss",
        "list",
        "notifications",
        "patches",
        "svn",
        "user",
        "users",
    ];
    PURPOSES.iter().any(|known| word.eq_ignore_ascii_case(known))
}

/// The name of the list, if its tag opens the subject.
pub fn list(subject: &str) -> Option<&str> {
    split_tag(subject).map(|(tag, _)| tag).filter(|tag| list_stem(tag).is_some())
}

/// The subject without leading list tags and answer marks.
pub fn bare(mut subject: &str) -> &str {
    loop {
        let untagged = split_tag(subject).filter(|(tag, _)| list_stem(tag).is_some());
        match untagged.map(|(_, rest)| rest).or_else(|| strip_answer_mark(subject)) {
            Some(rest) => subject = rest,
            None => return subject,
        }
    }
}

/// The title of a mailed patch. Tags after `[PATCH]` are the author's, and stay.
pub fn patch_title(subject: &str) -> &str {
    let mut title = bare(subject);
    let mut rest = title;
    while let Some((tag, after)) = split_tag(rest) {
        rest = bare(after);
        if marks_patch(tag) {
            title = rest.trim_start_matches([':', ' ']);
        }
    }
    split_review(title).map(|(_, title)| title).or_else(|| commit_title(title)).unwrap_or(title)
}

/// The tags that open a subject, apart from those of lists.
fn tags(subject: &str) -> impl Iterator<Item = &str> {
    let all = std::iter::successors(split_tag(bare(subject)), |(_, rest)| split_tag(bare(rest)));
    all.map(|(tag, _)| tag)
}

fn marks_patch(tag: &str) -> bool {
    tag.split([' ', '/', ',', '-', ':', '_']).any(is_patch_word)
}

/// Whether the subject offers a patch. A tag after `[git commit]` is part of the commit's title.
pub fn is_patch(subject: &str) -> bool {
    tags(subject).take_while(|tag| !tag.contains("commit")).any(marks_patch)
}

/// Whether the subject numbers its mail 0, as `[PATCH v2 0/3]`, `[PATCH0/2]` and `[RFC 00 of 12]`
/// do. The zero of a version, as in `[PATCH 4.0/4.1]`, is no such number.
pub fn is_cover_letter(subject: &str) -> bool {
    static ZEROTH: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)(?:^|[^0-9.])0+ *(?:/|of) *(?:[0-9]+|n)(?:$|[^0-9a-z.])"));
    tags(subject).any(|tag| tag.contains('0') && ZEROTH.is_match(tag))
}

/// The revision and the title in `[llvm] r123 - title`. Some mailers list paths instead of a
/// title, and then it is empty.
pub fn split_revision(subject: &str) -> Option<(i64, &str)> {
    let (name, title) = subject.split_once(" - ").unwrap_or((subject, ""));
    let revision =
        name.split([' ', ':', ']']).find_map(|word| word.strip_prefix('r')?.parse().ok());
    let first = title.strip_prefix("in ").unwrap_or(title).split(' ').next().unwrap_or_default();
    let lists_paths = match title.starts_with("in ") {
        true => first.ends_with(':'),
        false => first == title && first.contains('/'),
    };
    Some((revision?, if lists_paths { "" } else { title }))
}

/// The review and the title in `[PATCH] D1234: title`.
pub fn split_review(subject: &str) -> Option<(&str, &str)> {
    let mut rest = bare(subject);
    while let Some((_, after)) = split_tag(rest) {
        rest = after;
    }
    let (review, title) = rest.split_once(':')?;
    is_review(review).then(|| (review, title.trim_start()))
}

pub fn is_review(word: &str) -> bool {
    word.strip_prefix('D').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// The title in `[llvm] r123 - title`, `[llvm] 191543a - title` or `[llvm] title (PR #1)`.
fn commit_title(subject: &str) -> Option<&str> {
    let rest = split_tag(subject).map_or(subject, |(_, rest)| rest);
    committed_title(rest).or_else(|| Some(rest.rsplit_once(" (PR #")?.0))
}

/// The title in `r123 - title` or `191543a - title`.
pub fn committed_title(untagged: &str) -> Option<&str> {
    let is_name = |word: &str| match word.strip_prefix('r') {
        Some(number) => number.parse::<u32>().is_ok(),
        None => word.len() == 7 && word.bytes().all(|byte| byte.is_ascii_hexdigit()),
    };
    untagged.split_once(" - ").filter(|(word, _)| is_name(word)).map(|(_, title)| title)
}

/// Whether the word marks a patch, as `PATCH`, `PATCHv2`, `RFC` and `v3` do, but not `Dispatch` or
/// `patchpoint`.
fn is_patch_word(word: &str) -> bool {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    ["patch", "patchv", "patches", "rfc", "resend"].iter().any(|w| stem.eq_ignore_ascii_case(w))
        || (stem == "v" && word.len() == 2)
}

/// The letters and digits that every copy of a message has in its subject.
///
/// Archives add and drop list tags and `Re:`, write `?` for other scripts, and ` at ` for `@`.
pub fn letters(subject: &str) -> Vec<u8> {
    let mut letters = Vec::with_capacity(subject.len());
    let mut start = 0;
    let ends = subject.bytes().zip(1..).filter(|(byte, _)| matches!(byte, b' ' | b']' | b':'));
    for end in ends.map(|(_, end)| end).chain([subject.len()]) {
        let mut word = subject[std::mem::replace(&mut start, end)..end].trim_end();
        if word.ends_with(']') {
            word = word.rsplit_once('[').map_or(word, |(before, _)| before);
        }
        if word != "at" && !(word.ends_with(':') && strip_answer_mark(word).is_some()) {
            letters.extend_from_slice(word.as_bytes());
        }
    }
    letters.retain(u8::is_ascii_alphanumeric);
    letters.make_ascii_lowercase();
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_keeps_only_its_authors_tags() {
        for (subject, title) in [
            ("[tools-dev] Re: [PATCH v2 1/3] [ARM] Fix it", "[ARM] Fix it"),
            ("[Tools] [RFC][PATCHv3] Fix it", "Fix it"),
            ("[Dispatch] Fix a[0]", "[Dispatch] Fix a[0]"),
            ("[PATCH]: Fix it", "Fix it"),
            ("Re: [PATCH] D12: [ARM] Fix it", "[ARM] Fix it"),
            ("[tools] r12 - Fix it", "Fix it"),
            ("[tools] 0a1b2c3 - Fix it", "Fix it"),
            ("[tools] Fix it (PR #12)", "Fix it"),
            ("regex: Fix it", "regex: Fix it"),
        ] {
            assert_eq!(patch_title(subject), title);
        }
    }

    #[test]
    fn a_cover_letter_is_numbered_zero_however_its_tag_is_spaced() {
        for tag in
            ["PATCH0/2", "PATCHv2 00/12", "PATCH-0/2", "RFC/PATCH 0 / 2", "PATCH v3_0/N", "0 of 3"]
        {
            assert!(is_cover_letter(&format!("[{tag}] Fix it")), "{tag}");
        }
        for tag in ["PATCH10/12", "PATCH 20/20", "PATCH 4.0/4.1", "PATCH 1/10", "PATCH v0"] {
            assert!(!is_cover_letter(&format!("[{tag}] Fix 0/2")), "{tag}");
        }
    }

    #[test]
    fn copies_of_a_subject_have_the_same_letters() {
        assert_eq!(letters("Re: [Tools] Café for a@b"), letters("Caf? for  a at b"));
        assert_ne!(letters("[PATCH 1/2] Fix"), letters("[PATCH 2/2] Fix"));
    }
}
