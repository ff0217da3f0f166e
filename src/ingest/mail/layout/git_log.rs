//! The output of `git log -p`: in a file, pasted into a mail, or sent by the post-receive hook.

use super::{Contents, Dialect, Draft, Post};
use crate::ingest::mail::{Format, date, scan, separator};
use crate::model::{MessageKind, Role};

pub fn opens_hook_mail(body: &[u8]) -> bool {
    let (first, next) = (scan::first_line(body), scan::second_line(body).trim_ascii_start());
    first.starts_with(b"This is an automated email from the git hooks")
        || (first.starts_with(b"The branch")
            && scan::starts_with_any(next, &["via ", "at ", "discards "]))
}

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let is_file = post.format == Format::Patch && separator::commit_sha(post.body).is_some();
    (is_file || opens_hook_mail(post.body)).then(|| Contents {
        kind: MessageKind::Commit,
        drafts: commits(post, post.body, Role::CommitMail).1,
    })
}

/// The text before the first commit, and the commits.
pub fn commits<'a>(post: &Post<'a>, text: &'a [u8], role: Role) -> (&'a [u8], Vec<Draft<'a>>) {
    let starts: Vec<usize> = scan::lines_starting(text, "commit ")
        .filter(|&at| separator::commit_sha(&text[at..]).is_some())
        .collect();
    let drafts = scan::sections(text, &starts).map(|entry| commit(post, entry, role)).collect();
    (&text[..starts.first().copied().unwrap_or(text.len())], drafts)
}

fn commit<'a>(post: &Post<'a>, entry: &'a [u8], role: Role) -> Draft<'a> {
    let blank = scan::lines(entry).find(|(_, line)| scan::is_blank(line));
    let (head, rest) = entry.split_at(blank.map_or(entry.len(), |(at, _)| at));
    let (mut log, mut diff) = (Vec::new(), rest.len());
    for (at, line) in scan::lines(rest) {
        match line.strip_prefix(b"    ") {
            Some(text) => log.extend_from_slice(text),
            None if scan::is_blank(line) => {}
            None => {
                diff = at;
                break;
            }
        }
        log.push(b'\n');
    }
    let mut sighting = post.sighting(role, scan::prose(&log));
    sighting.sha = separator::commit_sha(entry);
    sighting.author = post.author(head);
    let written = scan::field(head, "Date:").or_else(|| scan::field(head, "AuthorDate:"));
    sighting.date = written.and_then(|text| date::parse(&text)).or(sighting.date);
    let mut draft = Draft::new(sighting, &rest[diff..], Dialect::Plain);
    // As in a repository, a merge has no edits of its own.
    if scan::field(head, "Merge:").is_some() {
        draft.diffs.clear();
    }
    draft
}
