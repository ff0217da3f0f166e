//! The cover letter of a patch series, and the interdiff that `git format-patch` puts in it.
//!
//! An interdiff compares two versions of a patch. It is no change to the project, and what it
//! fixes was never committed.

use super::post::Post;
use super::reply;
use crate::ingest::mail::{diff, scan, subject};

/// Whether the mail is a cover letter, and not an answer to one, which may propose a real patch.
pub fn is_one(post: &Post<'_>) -> bool {
    // Pipermail removes `Re:` from subjects, so also look for a line that introduces a quote.
    let quotes = || scan::lines(post.body).any(|(_, line)| reply::is_attribution(line));
    subject::is_cover_letter(post.subject) && !subject::is_answer(post.subject) && !quotes()
}

/// Returns `diff` without the interdiff that it starts with, if `prose` ends with a heading such as
/// `Interdiff against v1:`.
pub fn without_interdiff<'a>(prose: &[u8], diff: &'a [u8]) -> &'a [u8] {
    let heading = prose.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let heading = heading.trim_ascii_start().to_ascii_lowercase();
    if !scan::starts_with_any(&heading, &["interdiff", "inter-diff"]) {
        return diff;
    }
    // If the patch itself follows, a diffstat or a line of three dashes comes before it.
    let end = scan::lines(diff).find(|(_, line)| diff::is_total(line) || *line == b"---");
    let rest = &diff[end.map_or(diff.len(), |(at, _)| at)..];
    &rest[diff::start(rest).unwrap_or(rest.len())..]
}
