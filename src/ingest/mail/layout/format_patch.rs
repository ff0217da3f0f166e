//! The output of `git format-patch`: a whole message, or pasted or attached to another.

use super::draft::{Dialect, Draft, log};
use super::post::Post;
use super::{cover_letter, reply};
use crate::ingest::mail::headers::Headers;
use crate::ingest::mail::separator::{self, FromLine};
use crate::ingest::mail::{Format, diff, envelope, scan, subject};
use crate::model::Role;

/// The text before the first patch of a series, and the patches.
pub fn series<'a>(post: &Post<'a>, text: &'a [u8]) -> (&'a [u8], Vec<Draft<'a>>) {
    let mut starts: Vec<usize> =
        scan::lines_starting(text, "From ").chain(scan::lines_starting(text, ">From ")).collect();
    starts.retain(|&at| {
        let text = unescaped(&text[at..]);
        separator::starts_record(text, Format::FormatPatch)
            && FromLine::parse(text).is_some_and(|line| line.hash().is_some())
    });
    starts.sort_unstable();
    let patches = scan::sections(text, &starts).map(unescaped).map(|section| {
        let hash = FromLine::parse(section).and_then(|line| line.hash());
        let (description, diff) = split(scan::split_line(section).1);
        patch(post, hash, description, diff)
    });
    (scan::before(text, &starts), patches.collect())
}

fn unescaped(text: &[u8]) -> &[u8] {
    text.strip_prefix(b">").unwrap_or(text)
}

/// The text before the diff, and the diff. Either may be empty.
pub fn split(text: &[u8]) -> (&[u8], &[u8]) {
    let start = diff::start(text).unwrap_or(text.len());
    // A log may itself quote a diff. If a `---` line and a git diff follow, that is the real one.
    let own = diff::git_start(&text[start..]).map(|at| start + at);
    text.split_at(own.filter(|&own| dashes(&text[start..own]).next().is_some()).unwrap_or(start))
}

/// Reads one patch. Its description may start with headers, which then outrank those of the mail.
pub fn patch<'a>(
    post: &Post<'a>,
    hash: Option<String>,
    description: &[u8],
    diff: &'a [u8],
) -> Draft<'a> {
    let mut sighting = post.sighting(Role::Patch, String::new());
    let mut title = None;
    let mut rest = scan::skip_blank_lines(description);
    // Pasted output can have two blocks of headers: git's own, then one that names another author.
    for _ in 0..2 {
        if opens_with_headers(rest) {
            let (headers, body) = Headers::parse(rest);
            let own = envelope::from_headers(&headers);
            sighting.author = own.author.or(sighting.author);
            sighting.date = own.date.or(sighting.date);
            title = own.subject.or(title);
            rest = scan::skip_blank_lines(body);
        }
    }
    if rest.starts_with(b"[PATCH") {
        let (line, after) = scan::split_line(rest);
        (title, rest) = (Some(scan::prose(line)), after);
    }
    let is_cover_letter = title.as_deref().is_some_and(subject::is_cover_letter);
    let diff = if is_cover_letter { b"" } else { cover_letter::without_interdiff(rest, diff) };
    let description = reply::unquoted(&rest[..dashes(rest).next().unwrap_or(rest.len())]);
    sighting.log =
        log(subject::patch_title(title.as_deref().unwrap_or(post.subject)), &description);
    sighting.sha = hash.filter(|hash| hash.bytes().any(|digit| digit != b'0'));
    Draft::new(sighting, diff, Dialect::Plain)
}

pub fn opens_with_headers(text: &[u8]) -> bool {
    scan::starts_with_any(text, &["From: ", "Subject: ", "Date: "])
}

/// Finds the `---` lines. In a patch, such a line ends the log, and notes and a diffstat follow it.
pub fn dashes(text: &[u8]) -> impl Iterator<Item = usize> {
    scan::lines_starting(text, "---")
        .filter(|&at| scan::is_blank(scan::first_line(&text[at + 3..])))
}
