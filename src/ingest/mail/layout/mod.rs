//! The layouts in which changes are mailed. Each is a function from a [`Post`] to its
//! [`Contents`]: it finds logs and diffs, but decodes no diff.

mod commit_notice;
mod cover_letter;
mod cvs;
mod draft;
mod format_patch;
mod gerrit;
mod git_log;
mod hand_sent;
mod hg_export;
mod llvm_git;
mod merge_bot;
mod phabricator;
mod post;
mod post_receive;
mod pull_request;
mod reply;
mod svn;

use super::{diff, report, subject};
use crate::model::MessageKind;
use draft::Contents;
pub use post::Post;

/// A layout's reader. It returns `None` for mail of another layout.
type Layout = for<'a> fn(&Post<'a>) -> Option<Contents<'a>>;

/// The first layout that matches reads the mail. Commit mail is known by how its body opens, so a
/// reply that repeats it does not match.
const LAYOUTS: [Layout; 12] = [
    llvm_git::read,
    svn::read,
    svn::read_later_part,
    cvs::read,
    git_log::read,
    post_receive::read,
    merge_bot::read,
    pull_request::read,
    phabricator::read,
    gerrit::read,
    commit_notice::read,
    hand_sent::read,
];

pub fn read<'a>(post: &Post<'a>, problems: &mut Vec<String>) -> Contents<'a> {
    LAYOUTS.iter().find_map(|layout| layout(post)).unwrap_or_else(|| {
        let mut texts = post.attachments.iter().copied().chain([reply::own_text(post)]);
        // Report a diff that no layout could read, but not in a review comment, which only quotes
        // the hunk that it is about.
        let is_comment = subject::split_review(post.subject).is_some();
        if !is_comment && !cover_letter::is_one(post) && texts.any(diff::holds_hunk) {
            report(problems, "it holds a diff in no known layout");
        }
        let is_reply = reply::is_reply(post);
        Contents::no_change(if is_reply { MessageKind::Reply } else { MessageKind::Other })
    })
}

/// Whether a body opens as commit mail or a pull request does.
pub fn is_machine_written(body: &[u8]) -> bool {
    svn::revision(body).is_some()
        || svn::opens_with_file(body)
        || cvs::opens(body)
        || post_receive::opens(body)
        || merge_bot::fields(body).is_some()
        || pull_request::opens(body)
}
