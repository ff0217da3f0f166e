//! Subversion commit mail: `Author:`, `Date:`, `New Revision:` and `Log:`, with the list of files
//! before or after the log, then a header and a diff for each file.

use super::draft::{Contents, Dialect, Draft};
use super::post::Post;
use crate::ingest::mail::{date, scan, subject};
use crate::model::{MessageKind, Role};
use regex::bytes::{Captures, Regex};
use std::borrow::Cow;
use std::sync::LazyLock;

/// Shortens each path by the project and the branch that it starts with.
pub const DIALECT: Dialect<'static> = Dialect::Paths(|path| split_path(path).1);

const ACTIONS: [&str; 8] = [
    "Added:",
    "Modified:",
    "Removed:",
    "Deleted:",
    "Copied:",
    "Replaced:",
    "Propchange:",
    "Property changes on:",
];

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let revision: i64 = revision(post.body)?.trim_start_matches('r').parse().ok()?;
    let (at, label) = scan::lines(post.body).find_map(|(at, line)| {
        let labels = ["Log:", "Log Message:", "Log message:"];
        Some((at, labels.into_iter().find(|label| line.starts_with(label.as_bytes()))?))
    })?;
    let head = &post.body[..at];
    let rest = &post.body[at + label.len()..];
    let (last_list, diff) = outline(rest, revision);
    let (log, list) = match scan::lines(head).find(|(_, line)| is_list_heading(line)) {
        Some((at, _)) => (&rest[..diff], &head[at..]),
        None => rest[..diff].split_at(last_list.unwrap_or(diff)),
    };

    let mut sighting = post.sighting(Role::CommitMail, scan::prose(&unescaped(log)));
    let path = scan::prose(scan::second_line(list));
    let project = split_path(&path).0.map(str::to_owned);
    sighting.project = project.or_else(|| post.project_tag()).or(sighting.project);
    sighting.revision = Some(revision);
    sighting.url = scan::field(head, "URL:").map(Cow::into_owned);
    sighting.author = post.author(head);
    // The date in the body may be local time with no zone, so it is the last resort.
    sighting.date = sighting.date.or_else(|| date::parse(&scan::field(head, "Date:")?));
    let mut draft = Draft::new(sighting, &rest[diff..], DIALECT);
    draft.diffs.extend(&post.attachments);
    Some(Contents::one(MessageKind::Commit, draft))
}

/// Reads the second or a later mail of a large commit that the mailer split. Only the first has the
/// fields and the log. The others open with a file, and name the revision in the subject and in
/// their links.
pub fn read_later_part<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let body = opens_with_file(post.body).then_some(post.body)?;
    let named = subject::split_revision(post.subject);
    let (revision, title) = named.or_else(|| Some((linked_revision(body)?, "")))?;

    let mut sighting = post.sighting(Role::CommitMail, title.to_owned());
    let header = scan::prose(scan::first_line(body));
    let project = split_path(header.split_once(": ")?.1).0.map(str::to_owned);
    sighting.project = project.or_else(|| post.project_tag()).or(sighting.project);
    sighting.revision = Some(revision);
    sighting.is_later_part = true;
    let mut draft = Draft::new(sighting, body, DIALECT);
    draft.diffs.extend(&post.attachments);
    Some(Contents::one(MessageKind::Commit, draft))
}

/// Whether the body opens with the header of a file's diff, such as `Modified: path`.
pub fn opens_with_file(body: &[u8]) -> bool {
    let has_link = || scan::second_line(body).starts_with(b"URL: ");
    scan::starts_with_any(body, &ACTIONS)
        && !is_list_heading(scan::first_line(body))
        && (has_link() || is_file_header(body, 0))
}

/// The revision in the link under the first file's header.
fn linked_revision(body: &[u8]) -> Option<i64> {
    let link = scan::field(scan::second_line(body), "URL: ")?;
    let number = link.split(['?', '&', ';']).find_map(|field| field.strip_prefix("rev="))?;
    // A removed file's link names the last revision that had it, which is one before this commit.
    number.parse::<i64>().ok()?.checked_add(body.starts_with(b"Removed:").into())
}

/// Decodes escapes like `?\195`, which Subversion writes for each byte outside ASCII when it runs
/// in an ASCII locale.
fn unescaped(log: &[u8]) -> Cow<'_, [u8]> {
    static ESCAPE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\?\\([12][0-9]{2})").expect("the pattern is valid"));
    ESCAPE.replace_all(log, |found: &Captures<'_>| {
        let byte = str::from_utf8(&found[1]).ok().and_then(|digits| digits.parse::<u8>().ok());
        byte.filter(|byte| !byte.is_ascii()).map_or_else(|| found[0].to_vec(), |byte| vec![byte])
    })
}

/// The `New Revision:` among the fields that open the body.
pub fn revision(body: &[u8]) -> Option<Cow<'_, str>> {
    let mut opening = scan::lines(body).take(5).take_while(|(_, line)| !line.is_empty());
    body.strip_prefix(b"Author:")?;
    let (_, line) = opening.find(|(_, line)| line.starts_with(b"New Revision:"))?;
    scan::field(line, "New Revision:")
}

/// Returns the offsets of the last list of files and of the first file's diff. A log may quote
/// either.
fn outline(text: &[u8], revision: i64) -> (Option<usize>, usize) {
    let mut last_list = None;
    let mut in_list = false;
    for (at, line) in scan::lines(text).skip(1) {
        // Test for a file's header first. That of the root folder, `Property changes on: `, has no
        // path and so looks like the heading of a list.
        if scan::starts_with_any(line, &ACTIONS) && is_file_header(&text[at..], revision) {
            return (last_list, at);
        } else if is_list_heading(line) {
            last_list = if in_list { last_list } else { Some(at) };
            in_list = true;
        } else {
            in_list &= scan::is_listed_file(line);
        }
    }
    (last_list, text.len())
}

fn is_list_heading(line: &[u8]) -> bool {
    ACTIONS.iter().any(|action| line.trim_ascii_end() == action.as_bytes())
}

fn is_file_header(text: &[u8], revision: i64) -> bool {
    let line = scan::first_line(text);
    let next = scan::second_line(text);
    if next.starts_with(b"URL: ") {
        // A removed file's link names the last revision that had it, which is one before this
        // commit.
        let linked =
            if line.starts_with(b"Removed:") { revision.saturating_sub(1) } else { revision };
        return !scan::contains(next, "rev=")
            || [revision, linked].iter().any(|number| scan::contains(next, &format!("={number}")));
    }
    b"=_-".iter().any(|&mark| scan::is_rule(next, mark))
        || (line.starts_with(b"Copied: ") && scan::contains(line, " (from r"))
}

/// The project before `trunk/`, `branches/x/` or `tags/x/`, and the path after it.
pub fn split_path(path: &str) -> (Option<&str>, &str) {
    fn below_root(path: &str) -> Option<&str> {
        let branch = || path.strip_prefix("branches/").or_else(|| path.strip_prefix("tags/"));
        path.strip_prefix("trunk/").or_else(|| Some(branch()?.split_once('/')?.1))
    }
    let in_project = || {
        let (project, rest) = path.split_once('/')?;
        Some((Some(project), below_root(rest)?))
    };
    below_root(path).map(|rest| (None, rest)).or_else(in_project).unwrap_or((None, path))
}
