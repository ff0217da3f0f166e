//! CVS commit mail: the files changed, `Log message:` up to `---`, then a diff for each file.

use super::{Contents, Dialect, Draft, Post, diff};
use crate::ingest::mail::scan;
use crate::model::{MessageKind, Role};

const OPENINGS: [&str; 3] = ["Changes in directory ", "Update of /", "CVSROOT:"];

pub fn opens(body: &[u8]) -> bool {
    scan::starts_with_any(body, &OPENINGS) && log_label(body).is_some()
}

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    if !opens(post.body) {
        return None;
    }
    let rest = scan::split_line(&post.body[log_label(post.body)?..]).1;
    let end = scan::lines_starting(rest, "Diffs of the changes:").next();
    let (log, diff) = rest.split_at(end.or_else(|| diff::start(rest)).unwrap_or(rest.len()));
    let log = log.trim_ascii_end();
    let mut sighting =
        post.sighting(Role::CommitMail, scan::prose(log.strip_suffix(b"---").unwrap_or(log)));
    if let Some(folder) = scan::field(scan::first_line(post.body), OPENINGS[0]) {
        sighting.project = folder.split(['/', ':']).next().map(str::to_owned);
    }
    Some(Contents::one(MessageKind::Commit, Draft::new(sighting, diff, Dialect::Cvs)))
}

fn log_label(body: &[u8]) -> Option<usize> {
    let is_label = |line: &[u8]| line.trim_ascii_end().eq_ignore_ascii_case(b"Log message:");
    scan::lines(body).find(|(_, line)| is_label(line)).map(|(at, _)| at)
}

/// The path in `path:1.6`.
pub fn without_revision(path: &str) -> &str {
    let is_revision =
        |text: &str| text.contains('.') && text.bytes().all(|b| b == b'.' || b.is_ascii_digit());
    path.rsplit_once(':').filter(|(_, revision)| is_revision(revision)).map_or(path, |cut| cut.0)
}
