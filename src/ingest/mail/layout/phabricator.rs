//! Phabricator's review mail: actions, a summary or comment, a link, `Files:` and the diff.

use super::draft::{Contents, Draft, log};
use super::post::Post;
use super::{reply, svn};
use crate::ingest::mail::{diff, scan, subject};
use crate::model::{MessageKind, Role};

/// The headings of the sections between the summary and the link.
const SECTIONS: [&str; 6] = [
    "Repository:",
    "REPOSITORY",
    "CHANGES SINCE LAST ACTION",
    "CHANGE SINCE LAST DIFF",
    "REVISION DETAIL",
    "BRANCH",
];

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let named = subject::split_review(post.subject);
    if named.is_none() && !post.subject.contains("[PATCH]") {
        return None;
    }
    let body = reply::own_text(post);
    let (top, inline) = body.split_at(diff::start(body).unwrap_or(body.len()));
    let attached = post.attachments.iter().copied().find(|text| diff::start(text).is_some());
    let diff = attached.unwrap_or(inline);
    let is_files = |line: &[u8]| matches!(line.trim_ascii_end(), b"Files:" | b"AFFECTED FILES");
    let files = match scan::lines(top).filter(|(_, line)| is_files(line)).last() {
        Some((at, _)) => at,
        None if named.is_some() && (post.lost_patch || !diff.is_empty()) => top.len(),
        // This is a comment, which is read like any other reply.
        None => return None,
    };
    let links = scan::lines(&top[..files]).filter_map(|(at, line)| Some((at, link(line)?)));
    let (link_at, (url, linked)) = links.last()?;
    // Until 2014 the subject did not name the review.
    let (review, title) = named.unwrap_or_else(|| (linked, subject::patch_title(post.subject)));

    let mut sighting = post.sighting(Role::Review, log(title, &summary(&top[..link_at])));
    let path = scan::prose(scan::second_line(&top[files..]));
    sighting.project = svn::split_path(&path).0.map(str::to_owned).or(sighting.project);
    sighting.review = Some(review.to_owned());
    sighting.url = Some(url.to_owned());
    sighting.author = landed_author(top).or(sighting.author);
    let mut draft = Draft::new(sighting, diff, svn::DIALECT);
    draft.gap = diff.is_empty().then_some(match post.lost_patch {
        true => Draft::SCRUBBED,
        false => "the review mail holds no diff",
    });
    Some(Contents::one(MessageKind::Review, draft))
}

/// The URL and the review on a line that holds only a link to one.
fn link(line: &[u8]) -> Option<(&str, &str)> {
    let url = str::from_utf8(line.trim_ascii().strip_prefix(b"http").map(|_| line)?).ok()?.trim();
    Some((url, url.rsplit('/').next().filter(|word| subject::is_review(word))?))
}

/// Returns the review's summary, which follows `created this revision`. The text after
/// `updated this revision` is left out, since a comment such as `Fixed a typo` does not describe
/// the whole patch.
fn summary(top: &[u8]) -> String {
    let blank = scan::lines(top).find(|(_, line)| scan::is_blank(line));
    let (actions, rest) = top.split_at(blank.map_or(top.len(), |(at, _)| at));
    let says = |words: &str| scan::contains(actions, words);
    let text = if says(" created this revision")
        || says(" requested review of")
        || actions.starts_with(b"Hi ")
    {
        rest
    } else if says("his revision") || says(" added a comment") || scan::is_indented(actions) {
        return String::new();
    } else {
        top
    };
    let section = scan::lines(text).find(|(_, line)| scan::starts_with_any(line, &SECTIONS));
    reply::unquoted(&text[..section.map_or(text.len(), |(at, _)| at)])
}

/// Reads the author from the mail that closes a review. Its sender is the committer, who may be
/// someone else.
fn landed_author(top: &[u8]) -> Option<String> {
    let closed = scan::field(top, "Closed by commit ")?;
    let (_, rest) = closed.rsplit_once("(authored by ")?;
    rest.split([')', ',']).next().map(str::to_owned)
}
