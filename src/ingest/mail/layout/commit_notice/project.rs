//! Finds the name of the repository that a notice is about.

use super::name::CommitName;
use super::paragraph;
use crate::ingest::mail::layout::post::Post;
use crate::ingest::mail::subject;

/// The name in a field, in the news of the push, in the commit's link or in the subject, in that
/// order.
pub fn name(
    post: &Post<'_>,
    head: &str,
    commit: &CommitName,
    link: Option<&str>,
) -> Option<String> {
    let field = ["repository", "repo", "module", "project"]
        .iter()
        .find_map(|key| paragraph::value(head, key).filter(|value| !value.contains(' ')));
    let pushed_to = || {
        let preface = head[..commit.offset].split_whitespace();
        let mut words = preface.clone().zip(preface.skip(1));
        let is_named = |(before, word): &(&str, &str)| {
            word.trim_end_matches([',', '.', ':']).ends_with(".git")
                || *before == "repository" && word.contains('/')
        };
        words.find(is_named).map(|(_, word)| word)
    };
    let in_link =
        || link.or_else(|| commit.links(head).next()).and_then(|link| in_link(link, commit));
    let path = field.or_else(pushed_to).or_else(in_link).or_else(|| in_subject(post))?;
    let path = path.trim_end_matches([',', '.', ':', '/']).trim_end_matches("/repo");
    let name = path.rsplit('/').next()?.trim_end_matches(".git");
    (!name.is_empty()).then(|| name.to_lowercase())
}

/// The repository in a link such as `https://example.org/tools/commit/HASH`, or gitweb's
/// `?p=tools.git;h=HASH`.
fn in_link<'a>(link: &'a str, commit: &CommitName) -> Option<&'a str> {
    const PAGES: [&str; 9] = ["", "-", "+", "blob", "c", "commit", "commitdiff", "commits", "rev"];
    let (address, query) = link.split_once('?').unwrap_or((link, ""));
    let named = query.split([';', '&']).find_map(|field| field.strip_prefix("p="));
    let folders = address.split('/').skip(3).take_while(|part| !commit.is_mentioned_in(part));
    named.or_else(|| folders.filter(|part| !PAGES.contains(part)).last())
}

/// The repository in `tools git commit: title`, `(tools) title` or `[tools/main] title`.
fn in_subject<'a>(post: &Post<'a>) -> Option<&'a str> {
    let subject = post.without_list_tag(post.subject);
    let before_label =
        subject.split_once(" git commit").filter(|(before, _)| !before.contains(':'));
    let named = before_label.and_then(|(before, _)| before.rsplit([' ', ']']).next());
    let tag = || {
        let in_parentheses = || subject.strip_prefix('(')?.split_once(')');
        let (tag, _) = subject::split_tag(subject).or_else(in_parentheses)?;
        tag.split([' ', '/', ':', '(']).next()
    };
    let is_name = |name: &&str| {
        name.contains(char::is_alphabetic)
            && !["git", "scm", "commit"].iter().any(|word| word.eq_ignore_ascii_case(name))
    };
    named.filter(is_name).or_else(tag).filter(is_name)
}
