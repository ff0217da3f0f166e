//! LLVM's commit mail since 2019: fields, `LOG:`, three lists of files, a rule of `#`, the diff.

use super::draft::{Contents, Dialect, Draft};
use super::post::Post;
use super::svn;
use crate::ingest::mail::{date, diff, scan};
use crate::model::{MessageKind, Role};
use std::borrow::Cow;

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let sha = scan::sha(svn::revision(post.body)?.as_bytes())?;
    let (at, _) = scan::lines(post.body).find(|(_, line)| line.starts_with(b"LOG:"))?;
    let head = &post.body[..at];
    let rest = &post.body[at + "LOG:".len()..];
    let (log_end, diff) = outline(rest);

    let mut sighting = post.sighting(Role::CommitMail, scan::prose(&rest[..log_end]));
    sighting.project = post.project_tag().or(sighting.project);
    sighting.sha = Some(sha);
    sighting.url = scan::field(head, "URL:").map(Cow::into_owned);
    sighting.author = post.author(head);
    sighting.date =
        scan::field(head, "Date:").and_then(|text| date::parse(&text)).or(sighting.date);
    let draft = Draft::new(sighting, &rest[diff..], Dialect::Damaged(repair));
    Some(Contents::one(MessageKind::Commit, draft))
}

/// Returns the offsets at which the log ends and the diff starts. A log may hold `Added:` lines and
/// rules of its own.
fn outline(text: &[u8]) -> (usize, usize) {
    let mut lists = None;
    let mut in_lists = false;
    for (at, line) in scan::lines(text).skip(1) {
        match line.trim_ascii_end() {
            b"Added:" => (lists, in_lists) = (Some(at), true),
            b"Modified:" | b"Removed:" | b"" => {}
            _ if in_lists && scan::is_rule(line, b'#') => return (lists.unwrap_or(at), at),
            _ => in_lists &= scan::is_listed_file(line),
        }
    }
    let diff = diff::start(text).unwrap_or(text.len());
    (lists.unwrap_or(diff).min(diff), diff)
}

/// Undoes the mailer's damage. It breaks the line at every `diff`, so that `+a different` becomes
/// `+a \ndiff erent`.
fn repair(diff: Cow<'_, str>) -> Cow<'_, str> {
    if !diff.contains("\ndiff  --git ") {
        return diff;
    }
    // Where `diff` ended a line, a mail server may have trimmed the space after it.
    Cow::Owned(diff.replace("\ndiff\n", "\ndiff \n").replace("\ndiff ", "diff"))
}
