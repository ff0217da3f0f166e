//! Tells the format of a file from its first bytes.

use super::headers::{self, Headers};
use super::separator::{self, FromLine};
use super::{Format, diff, layout, saved_page, scan, stream};
use std::io::Read;

/// A file's format must show within this many bytes.
pub const HEAD_BYTES: usize = 64 << 10;

pub fn format(head: &[u8]) -> Option<Format> {
    let first = scan::first_line(head);
    if first.contains(&0) || is_shortened_log(head) {
        return None;
    }
    let rest = separator::skip(head);
    if rest.len() < head.len() && headers::split_field(scan::first_line(rest)).is_some() {
        match FromLine::parse(first) {
            Some(line) => return Some(line.format(rest)),
            None if is_message(rest) => return Some(Format::Mbox),
            None => {}
        }
    }
    if first.trim_ascii_start().starts_with(b"<") {
        page(head)
    } else if is_message(head) {
        Some(Format::Message)
    } else if saved_page::parse(head).0.date.is_some() {
        Some(Format::SavedPage)
    } else if is_patch(head) {
        Some(Format::Patch)
    } else {
        is_saved_page(head).then_some(Format::SavedPage)
    }
}

/// Explains why a file was not recognised, if the cause is a common one.
pub fn obstacle(input: impl Read) -> Option<&'static str> {
    let mut head = Vec::new();
    stream::unwrap(input).ok()?.text.take(HEAD_BYTES as u64).read_to_end(&mut head).ok()?;
    let is_tar = head.get(257..262) == Some(b"ustar");
    let with_line_feeds = || head.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte });
    if scan::is_blank(&head) {
        Some("it is empty")
    } else if head.trim_ascii_start().starts_with(b"<") && is_web_page(&head) {
        Some("it is a web page that holds no mail, such as a server's error page")
    } else if is_tar || head.starts_with(b"PK\x03\x04") {
        Some("it is packed with tar or zip; unpack it first")
    } else if format(&with_line_feeds().collect::<Vec<u8>>()).is_some() {
        Some("its lines end in CR alone; convert them with tr '\\r' '\\n'")
    } else if is_shortened_log(&head) {
        Some(
            "it is a git log with --oneline, --abbrev-commit or --graph; save a plain `git log -p`",
        )
    } else {
        head.starts_with(b"\x1b[").then_some("it holds colour codes; save it with --no-color")
    }
}

/// Whether it is a log with entries like `1a2b3c4 Fix a typo`, each with a diff. Such a log cannot
/// be cut into commits, so its first title would announce every diff.
fn is_shortened_log(head: &[u8]) -> bool {
    let first = scan::first_line(head);
    let entry = first.strip_prefix(b"* ").unwrap_or(first);
    let entry = entry.strip_prefix(b"commit ").unwrap_or(entry);
    let sha = entry.split(|&byte| byte == b' ').next().unwrap_or_default();
    sha.len() >= 7
        && sha.iter().all(u8::is_ascii_hexdigit)
        && separator::commit_sha(head).is_none()
        && scan::contains(head, "diff --git ")
}

fn is_web_page(head: &[u8]) -> bool {
    let head = head.to_ascii_lowercase();
    ["<html", "<!doctype html", "<body", "<title"].iter().any(|tag| scan::contains(&head, tag))
}

fn page(head: &[u8]) -> Option<Format> {
    let head = head.to_ascii_lowercase();
    let title = &head[..memchr::memmem::find(&head, b"</title>")? + 1];
    if scan::contains(&head, "<!--beginarticle-->") {
        Some(Format::Page)
    } else {
        let is_listing = title.ends_with(b" archives<") || scan::contains(title, " archive by ");
        is_listing.then_some(Format::Index)
    }
}

/// Whether the text starts like one mail. `date:` and `subject:` alone may be YAML, so an address,
/// a Message-ID or a diff is required as well.
fn is_message(head: &[u8]) -> bool {
    let (headers, body) = Headers::parse(head);
    let Headers { from, date, subject, message_id, .. } = headers;
    let count = [from, date, subject, message_id].iter().flatten().count();
    let has_address = from.is_some_and(|from| {
        from.contains(&b'@') || scan::contains(from, " at ") || scan::contains(from, " en ")
    });
    (count >= 2 && (has_address || message_id.is_some()))
        || (subject.is_some() && diff::start(body).is_some())
}

/// Whether the text is a patch. A document or a program can quote a diff too, so any text before
/// the diff must look like a patch's header.
fn is_patch(head: &[u8]) -> bool {
    const OPENINGS: [&str; 5] =
        ["# HG changeset patch", "Description:", "Author:", "From:", "Only in "];
    separator::commit_sha(head).is_some()
        || diff::start(head).is_some_and(|start| {
            let before = &head[..start];
            start == 0
                || scan::starts_with_any(before, &OPENINGS)
                || (!scan::contains(before, "```")
                    && scan::lines(before).any(|(_, line)| {
                        line.starts_with(b"Signed-off-by: ") || diff::is_total(line)
                    }))
        })
}

fn is_saved_page(head: &[u8]) -> bool {
    let (heading, body) = saved_page::parse(head);
    let is_title = |title: &String| title.starts_with(|c: char| c == '[' || c.is_alphanumeric());
    let is_gitweb = |start: usize| scan::second_line(&body[start..]).ends_with(b" (file)");
    heading.subject.as_ref().is_some_and(is_title)
        && (heading.list.is_some()
            || layout::is_machine_written(body)
            || diff::start(body).is_some_and(|start| start == 0 || is_gitweb(start)))
}
