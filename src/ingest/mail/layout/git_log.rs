//! The output of `git log -p`, in any long format: in a file, or in a mail.

use super::draft::{Contents, Dialect, Draft};
use super::post::Post;
use crate::ingest::mail::{Format, date, envelope, scan, separator};
use crate::model::{MessageKind, Role};

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let is_file = post.format == Format::Patch && separator::commit_sha(post.body).is_some();
    is_file.then(|| Contents {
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
    (scan::before(text, &starts), drafts)
}

fn commit<'a>(post: &Post<'a>, entry: &'a [u8], role: Role) -> Draft<'a> {
    let is_raw = scan::second_line(entry).starts_with(b"tree ");
    // In the raw format, a signature among the headers has a line of one space. So only a truly
    // empty line ends them.
    let ends_head = |line: &[u8]| if is_raw { line.is_empty() } else { scan::is_blank(line) };
    let blank = scan::lines(entry).find(|(_, line)| ends_head(line));
    let (head, rest) = entry.split_at(blank.map_or(entry.len(), |(at, _)| at));
    let mut log = Vec::new();
    let mut diff = rest.len();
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
    sighting.author =
        post.author(head).or_else(|| envelope::person(&scan::field(head, "author ")?));
    // The committer's date is preferred to the author's, as when a repository is read.
    let written = ["CommitDate:", "committer ", "Date:", "AuthorDate:"]
        .iter()
        .find_map(|name| scan::field(head, name));
    sighting.date =
        written.and_then(|text| date::parse(text.rsplit('>').next()?)).or(sighting.date);
    let mut draft = Draft::new(sighting, &rest[diff..], Dialect::Plain);
    // As in a repository, a merge has no edits of its own.
    if scan::field(head, "Merge:").is_some() || scan::lines_starting(head, "parent ").count() > 1 {
        draft.diffs.clear();
    }
    draft
}
