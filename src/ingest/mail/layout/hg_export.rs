//! The output of `hg export`: for each changeset, lines that start with `#`, the log and the diff.

use super::draft::{Dialect, Draft};
use super::format_patch;
use super::post::Post;
use crate::ingest::mail::{date, envelope, scan};
use crate::model::Role;

/// The text before the first changeset, and the changesets.
pub fn changesets<'a>(post: &Post<'a>, text: &'a [u8]) -> (&'a [u8], Vec<Draft<'a>>) {
    let starts: Vec<usize> = scan::lines_starting(text, "# HG changeset patch").collect();
    let drafts = scan::sections(text, &starts).map(|entry| changeset(post, entry)).collect();
    (scan::before(text, &starts), drafts)
}

fn changeset<'a>(post: &Post<'a>, entry: &'a [u8]) -> Draft<'a> {
    let log = scan::lines(entry).find(|(_, line)| !line.starts_with(b"# "));
    let (head, rest) = entry.split_at(log.map_or(entry.len(), |(at, _)| at));
    let (log, diff) = format_patch::split(rest);
    let mut sighting = post.sighting(Role::Patch, scan::prose(log));
    let field = |name: &str| scan::field(head, name);
    sighting.sha = field("# Node ID").and_then(|id| scan::sha(id.as_bytes()));
    sighting.author = field("# User").and_then(|user| envelope::person(&user)).or(sighting.author);
    // The seconds since 1970 come first. A fraction and a zone in seconds may follow them.
    let date = field("# Date").and_then(|text| date::parse(text.split([' ', '.']).next()?));
    sighting.date = date.or(sighting.date);
    let mut draft = Draft::new(sighting, diff, Dialect::Plain);
    // As in a repository, a merge has no edits of its own.
    if scan::lines_starting(head, "# Parent").count() > 1 {
        draft.diffs = vec![];
    }
    draft
}
