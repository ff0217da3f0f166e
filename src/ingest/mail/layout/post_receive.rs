//! Mail of git's post-receive hook: what was pushed, `git log` of the new commits, a summary, and
//! perhaps one diff for the whole push.

use super::draft::{Contents, Draft};
use super::git_log;
use super::post::Post;
use crate::ingest::mail::{diff, scan};
use crate::model::{MessageKind, Role};

const NOTICE: &str = "This is an automated email from the git hooks";

pub fn opens(body: &[u8]) -> bool {
    let first = scan::first_line(body).trim_ascii_end();
    let actions = [" has been updated", " has been created", " has been deleted"];
    first.starts_with(NOTICE.as_bytes())
        || (scan::starts_with_any(first, &["The branch", "The tag", "The annotated tag"])
            && actions.iter().any(|action| first.ends_with(action.as_bytes())))
}

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let body = opens(post.body).then_some(post.body)?;
    let summary = scan::lines_starting(body, "Summary of changes:").next();
    let (entries, summary) = body.split_at(summary.unwrap_or(body.len()));
    let (top, mut drafts) = git_log::commits(post, entries, Role::CommitMail);
    if let Some(project) = project(post, top) {
        drafts.iter_mut().for_each(|draft| draft.sighting.project = Some(project.clone()));
    }
    if diff::git_start(entries).is_none()
        && let Some(start) = diff::start(summary)
    {
        share_out(post, top, &summary[start..], &mut drafts);
    }
    Some(Contents { kind: MessageKind::Commit, drafts })
}

/// Gives the diff of a whole push to its newest commit, but only if no other work can be in it: the
/// push is that one commit, or every commit in it announces a fix.
fn share_out<'a>(post: &Post<'a>, top: &[u8], diff: &'a [u8], drafts: &mut [Draft<'a>]) {
    let moves = scan::lines(top)
        .filter(|(_, line)| scan::starts_with_any(line.trim_ascii_start(), &["via ", "discards "]));
    let is_all_shown = moves.count() <= drafts.len();
    let is_fix = |draft: &Draft<'_>| post.wanted.announces(&draft.sighting.log);
    if is_all_shown && (drafts.len() == 1 || drafts.iter().all(is_fix)) {
        // The draft of a merge has an empty list of diffs, and so gets none.
        if let Some(place) = drafts.first_mut().and_then(|newest| newest.diffs.first_mut()) {
            *place = diff;
        }
    } else {
        for draft in drafts {
            draft.gap = Some("the mail has one diff for several commits");
        }
    }
}

/// The repository's name, or else a name made from its description.
fn project(post: &Post<'_>, top: &[u8]) -> Option<String> {
    let in_subject =
        post.subject.split([' ', '[', ']', ',', ':']).find(|word| word.ends_with(".git"));
    let in_body = scan::field(top, "in repository ");
    let described = scan::field(top, "the project \"");
    let name = match in_subject.or(in_body.as_deref()) {
        Some(path) => path.trim_end_matches('.').rsplit('/').next()?.to_owned(),
        None => gist(described?.split('"').next()?),
    };
    let name = name.trim_end_matches(".git");
    (!name.is_empty() && !name.starts_with("unnamed")).then(|| name.to_owned())
}

/// Shortens a description to a name: `Main Tools repository` and `Project tools at Example` both
/// give `tools`.
fn gist(description: &str) -> String {
    const FILLERS: &str = "this is the main master official upstream git project repository repo \
                           source code";
    let description = description.to_lowercase();
    let words = description.split_whitespace().take_while(|word| !["at", "-"].contains(word));
    words
        .filter(|word| !FILLERS.split(' ').any(|filler| filler == word.trim_end_matches('.')))
        .collect::<Vec<_>>()
        .join(" ")
}
