//! LLVM's commit mail since 2019: fields, `LOG:`, three lists of files, a rule of `#`, the diff.

use super::{Dialect, Draft, Post, Reading, svn};
use crate::ingest::mail::{date, scan};
use crate::model::{MessageKind, Role};
use std::borrow::Cow;

pub fn read<'a>(post: &Post<'a>) -> Option<Reading<'a>> {
    let sha = scan::sha(svn::revision(post.body)?.as_bytes())?;
    let (at, _) = scan::lines(post.body).find(|(_, line)| line.starts_with(b"LOG:"))?;
    let (head, rest) = (&post.body[..at], &post.body[at + "LOG:".len()..]);
    let (log_end, diff) = outline(rest);

    let mut change = post.change(Role::CommitMail, scan::prose(&rest[..log_end]));
    change.project = post.project_tag().or(change.project);
    change.sha = Some(sha);
    change.url = scan::field(head, "URL:").map(Cow::into_owned);
    change.author = post.author(head);
    change.date = scan::field(head, "Date:").and_then(|text| date::parse(&text)).or(change.date);
    Some(Reading::one(MessageKind::Commit, Draft::new(change, &rest[diff..], Dialect::LlvmGit)))
}

/// Where the log ends and the diff starts. A log may hold `Added:` lines and rules of its own.
fn outline(text: &[u8]) -> (usize, usize) {
    let (mut lists, mut in_lists) = (None, false);
    for (at, line) in scan::lines(text).skip(1) {
        match line.trim_ascii_end() {
            b"Added:" => (lists, in_lists) = (Some(at), true),
            b"Modified:" | b"Removed:" | b"" => {}
            _ if in_lists && scan::is_rule(line, b'#') => return (lists.unwrap_or(at), at),
            _ => in_lists &= scan::is_indented(line),
        }
    }
    let diff = super::diff::start(text).unwrap_or(text.len());
    (lists.unwrap_or(diff).min(diff), diff)
}

/// The mailer puts a line break before every `diff` and a space after it, even inside words.
pub fn repair(diff: Cow<'_, str>) -> Cow<'_, str> {
    if !diff.contains("\ndiff  --git ") {
        return diff;
    }
    // The second form is the first after a relay has trimmed the ends of lines.
    Cow::Owned(diff.replace("\ndiff\n", "\ndiff \n").replace("\ndiff ", "diff"))
}
