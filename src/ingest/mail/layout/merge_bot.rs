//! A bot's mail about one merged commit, as on linux-tip-commits: fields, the log, `---`, the diff.

use super::draft::{Contents, Dialect, Draft};
use super::format_patch;
use super::post::Post;
use crate::ingest::mail::{date, diff, scan, subject};
use crate::model::{MessageKind, Role};
use std::borrow::Cow;

const OPENING: &str = "The following commit has been merged into ";

/// The body from its `Commit-ID:` line on. Older bots start with that line, and newer ones put a
/// sentence before it.
pub fn fields(body: &[u8]) -> Option<&[u8]> {
    let lines_before = if body.starts_with(OPENING.as_bytes()) { 3 } else { 0 };
    let mut lines = scan::lines(body).take(lines_before + 1);
    lines.find(|(_, line)| line.starts_with(b"Commit-ID:")).map(|(at, _)| &body[at..])
}

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let text = fields(post.body)?;
    let sha = scan::sha(scan::field(text, "Commit-ID:")?.as_bytes())?;
    let (head, rest) = text.split_at(scan::lines(text).find(|(_, line)| line.is_empty())?.0);
    let (description, diff) = format_patch::split(rest);

    let mut sighting = post.sighting(Role::CommitMail, scan::prose(log(description)));
    sighting.project = repository(post.subject).or(sighting.project);
    sighting.sha = Some(sha);
    sighting.url = scan::field(head, "Gitweb:").map(Cow::into_owned);
    sighting.author = post.author(head).or(sighting.author);
    let written = scan::field(head, "CommitterDate:").or_else(|| scan::field(head, "CommitDate:"));
    sighting.date = written.and_then(|text| date::parse(&text)).or(sighting.date);
    Some(Contents::one(MessageKind::Commit, Draft::new(sighting, diff, Dialect::Plain)))
}

/// Finds the log, which ends at the last `---` line or, if that was damaged, at the diffstat.
fn log(description: &[u8]) -> &[u8] {
    let text =
        &description[..format_patch::dashes(description).last().unwrap_or(description.len())];
    let is_prose =
        |line: &[u8]| !diff::is_stat(line) && line.iter().any(|byte| !b" -".contains(byte));
    let last = scan::lines(text).filter(|(_, line)| is_prose(line)).last();
    &text[..last.map_or(0, |(at, line)| at + line.len())]
}

/// The name of the repository in the subject, such as `tip` in `[tip: x86/core] title`.
fn repository(subject: &str) -> Option<String> {
    let (tag, _) = subject::split_tag(subject::bare(subject))?;
    Some(tag.split_once(':')?.0.to_lowercase())
}
