//! Any program's mail that names a commit and holds its diff, as most forges send.
//!
//! Forges differ in the order and names of their fields, so nothing here depends on one of them.
//! `name` finds the commit, `sender` tells a program from a person who pastes a commit, and `log`
//! and `project` pick their parts out of the text above the diff.

mod log;
mod name;
mod paragraph;
mod project;
mod sender;

use super::draft::{Contents, Dialect, Draft};
use super::post::Post;
use super::{git_log, reply};
use crate::ingest::mail::{date, diff, scan, subject};
use crate::model::{MessageKind, Role};
use name::{CommitName, Naming};

/// The most text above a diff that is searched for the commit's name. Only a diffstat or a log can
/// be longer, and the name comes before the end of those.
const HEAD_BYTES: usize = 256 << 10;

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    if post.hash.is_some() || subject::is_answer(post.subject) || subject::is_patch(post.subject) {
        return None;
    }
    // The notice of a merge may have no diff, or a combined one, which is not read.
    let names_parents = || {
        ["Parents: ", "Merge: "]
            .iter()
            .any(|key| scan::lines_starting(post.body, key).next().is_some())
    };
    let start = diff::start(post.body).or_else(|| names_parents().then_some(post.body.len()))?;
    let head = typomine_text::decode(&post.body[..start.min(HEAD_BYTES)]);
    let name = CommitName::find(&head)?;
    if reply::own_text(post).len() < start {
        return None;
    }
    let mut drafts = git_log::commits(post, post.body, Role::CommitMail).1;
    if drafts.is_empty() || name.naming != Naming::GitShow {
        let later = later_commits(post.body, start);
        let diff = &scan::before(post.body, &later)[start..];
        drafts = vec![from_fields(post, post.subject, &head, &name, diff)];
        drafts
            .extend(scan::sections(post.body, &later).filter_map(|text| later_commit(post, text)));
    }
    if !sender::is_program(post, &head, &name, &drafts[0].sighting.log) {
        return None;
    }
    let link = name.link(&head);
    drafts[0].sighting.url = link.map(str::to_owned);
    if let Some(project) = project::name(post, &head, &name, link) {
        drafts.iter_mut().for_each(|draft| draft.sighting.project = Some(project.clone()));
    }
    Some(Contents { kind: MessageKind::Commit, drafts })
}

/// Where the further commits of a push start, after the first diff at `start`. Each opens a
/// paragraph with the field `Commit:`.
fn later_commits(body: &[u8], start: usize) -> Vec<usize> {
    let mut follows_empty_line = false;
    let opening = scan::lines(&body[start..]).filter(|(_, line)| {
        let opens = std::mem::replace(&mut follows_empty_line, line.is_empty());
        let hash = line.trim_ascii_start().strip_prefix(b"Commit: ");
        opens && hash.is_some_and(|hash| scan::sha(hash.trim_ascii()).is_some())
    });
    opening.map(|(at, _)| start + at).collect()
}

fn later_commit<'a>(post: &Post<'a>, text: &'a [u8]) -> Option<Draft<'a>> {
    let start = diff::start(text).unwrap_or(text.len());
    let head = typomine_text::decode(&text[..start.min(HEAD_BYTES)]);
    let name = CommitName::find(&head)?;
    // The subject has the title of the first commit only.
    let mut draft = from_fields(post, "", &head, &name, &text[start..]);
    draft.sighting.url = name.link(&head).map(str::to_owned);
    Some(draft)
}

/// Reads a commit whose fields and log are not laid out as `git show` prints them.
fn from_fields<'a>(
    post: &Post<'a>,
    subject: &str,
    head: &str,
    name: &CommitName,
    diff: &'a [u8],
) -> Draft<'a> {
    let field = |keys: &[&str]| keys.iter().find_map(|key| paragraph::value(head, key));
    let mut sighting = post.sighting(Role::CommitMail, log::find(subject, head, name));
    sighting.sha = scan::sha(name.hash.as_bytes());
    sighting.author = field(&["author"]).and_then(|text| post.person(text)).or(sighting.author);
    // The committer's date is preferred to the author's, as when a repository is read.
    let written = field(&["committed", "commitdate", "committerdate", "date", "authored"]);
    sighting.date = written.and_then(date::parse).or(sighting.date);
    let mut draft = Draft::new(sighting, diff, Dialect::Plain);
    // As in a repository, a merge has no edits of its own.
    let parents = field(&["parents", "merge"]).unwrap_or_default().split([' ', ',']);
    if parents.filter(|parent| name::is_hexadecimal(parent)).count() > 1 {
        draft.diffs.clear();
    }
    draft
}
