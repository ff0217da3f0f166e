//! Gerrit's mail: a greeting with a link, `Change subject:` over a rule of dots, the log, `---`, the
//! files, the diff, and `Gerrit-` fields at the foot.

use super::draft::{Contents, Dialect, Draft};
use super::post::Post;
use super::{format_patch, reply};
use crate::ingest::mail::{envelope, scan};
use crate::model::{MessageKind, Role};

const DOTS: &str = "..................................................";

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let rule = scan::lines_starting(post.body, DOTS).next()?;
    let (top, rest) = reply::own_text(post).split_at_checked(rule)?;
    if !scan::contains(&top[scan::line_before(top, rule)?..], "Change subject: ") {
        return None;
    }
    let (description, diff) = format_patch::split(scan::split_line(rest).1);
    let foot = scan::lines_starting(rest, "-- ").last().map_or(&[][..], |at| &rest[at..]);
    let event = scan::field(foot, "Gerrit-MessageType:").unwrap_or_default();
    let end = format_patch::dashes(description).last().filter(|_| event != "comment");
    let Some(end) = end else { return Some(Contents::no_change(MessageKind::Reply)) };
    // The mail about a further patch set has the log again, but often no diff.
    if diff.is_empty() {
        return Some(Contents::no_change(MessageKind::Review));
    }

    let (kind, role) = match &*event {
        "merged" => (MessageKind::Commit, Role::CommitMail),
        _ => (MessageKind::Review, Role::Review),
    };
    let mut sighting = post.sighting(role, scan::prose(&description[..end]));
    sighting.review = scan::field(description, "Change-Id:").map(Into::into);
    let project = scan::field(foot, "Gerrit-Project:");
    sighting.project = project.map(Into::into).or(sighting.project);
    let owner = scan::field(foot, "Gerrit-Owner:").and_then(|owner| envelope::person(&owner));
    sighting.author = owner.or(sighting.author);
    let greeting = scan::prose(top);
    sighting.url =
        greeting.split_whitespace().find(|word| word.starts_with("http")).map(Into::into);
    Some(Contents::one(kind, Draft::new(sighting, diff, Dialect::Plain)))
}
