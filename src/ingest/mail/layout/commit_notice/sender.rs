//! Tells the mail of a program from that of a person who pastes a commit, and so only proposes it.

use super::name::{CommitName, Naming};
use super::{log, paragraph};
use crate::ingest::mail::layout::post::Post;
use crate::ingest::mail::{diff, subject};
use typomine_text::prose::is_among;

/// Words that a person writes to a list, and a program does not.
const PERSONAL_WORDS: &str = "could dear fyi hello here hey hi i me mine my ok okay our patch \
    please review should thanks thoughts untested we would";

/// Words by which a person asks for something, in a subject or at the end of a mail.
const ASKING_WORDS: &str = "backport cherry-pick hello hi ok okay patch ping please proposal review rfa rfc thanks thoughts";

/// Words by which the footer of a list or a program is known, which may say "please" too.
const FOOTER_WORDS: &str = "automated automatically notification receiving subscribed unsubscribe";

/// Words by which a program says what has happened. A person may speak of a branch too, but asks
/// for something to happen.
const NEWS_WORDS: &str =
    "added automated automatic automatically committed created merged push pushed updated";

/// The parts of a name that mark a list as one for commits, as in `tools-commits`.
const LIST_WORDS: &str = "changelog changes checkins commit commits cvs cvslog diffs scm svn";

/// Whether a program sent the mail. Unless a hook's header proves that, nobody may speak around the
/// commit, and two signs must agree, since a person's mail can show any one of them.
pub fn is_program(post: &Post<'_>, head: &str, name: &CommitName, log: &str) -> bool {
    if post.message.is_from_hook {
        return true;
    }
    // The log may stand above the commit's fields. It is the author's text, and proves nothing.
    let above = paragraph::all(&head[..name.offset]).map(|(_, paragraph)| paragraph);
    let starts_log =
        |text: &str| name.naming != Naming::GitShow && log::opens_with_title(post.subject, text);
    let mut preface: Vec<&str> = above.take_while(|paragraph| !starts_log(paragraph)).collect();
    let own = paragraph::all(&head[name.offset..]).next().map_or("", |(_, paragraph)| paragraph);
    preface.push(own.split("\nAuthor").next().unwrap_or(own));
    if !preface.iter().all(|paragraph| is_impersonal(paragraph, name)) {
        return false;
    }
    let list = post.message.list.as_deref().unwrap_or_default();
    let is_commit_list = list.split('-').any(|part| is_among(part, LIST_WORDS));
    let title = log.lines().next().unwrap_or_default();
    let has_title = log::opens_with_title(post.subject, title) && head.contains(title);
    let is_told_by_subject = name.is_mentioned_in(post.subject)
        || says_commit(post.subject)
        || post.subject.contains(".git: ");
    // Where nothing else shows that the text below the fields is a log, it may be a person's note.
    let has_note = !has_title
        && !says_commit(post.subject)
        && paragraph::value(head, "author").is_none()
        && paragraph::all(&head[name.offset..]).skip(1).any(|(_, paragraph)| asks(paragraph));
    let before_title = post.subject.find(title).map_or("", |start| &post.subject[..start]);
    if has_note || has_title && asks(before_title) || asks_below_the_diff(post.body) {
        return false;
    }
    // A person may open with a link to the commit that made a mistake, and go on to mend it.
    if name.naming == Naming::Opening && !has_title && !says_commit(post.subject) {
        return false;
    }
    let signs = [
        is_commit_list && has_title,
        is_commit_list || has_title && is_decorated(post, title),
        is_told_by_subject,
        preface.iter().any(|paragraph| paragraph::tells_of_a_push(paragraph)),
        preface.iter().any(|paragraph| name.links(paragraph).next().is_some()),
        preface.iter().any(|paragraph| is_diffstat(paragraph)),
        name.naming == Naming::Field,
    ];
    signs.into_iter().filter(|&is_shown| is_shown).count() >= 2
}

/// Whether the text has one of the words of this list.
fn has_any(text: &str, list: &str) -> bool {
    paragraph::words(text).any(|word| is_among(&word, list))
}

fn is_diffstat(paragraph: &str) -> bool {
    paragraph.lines().all(|line| diff::is_stat(line.as_bytes()))
}

fn asks(text: &str) -> bool {
    text.lines().any(|line| line.trim_end().ends_with('?')) || has_any(text, ASKING_WORDS)
}

/// Whether someone asks for something between the last line of the diff and the signature.
fn asks_below_the_diff(body: &[u8]) -> bool {
    const LAST_BYTES: usize = 2000;
    let end = typomine_text::decode(&body[body.len().saturating_sub(LAST_BYTES)..]);
    let lines = end.lines().take_while(|line| line.trim_end() != "--" && !line.starts_with("____"));
    let lines = Vec::from_iter(lines);
    let is_of_diff = |line: &&str| line.starts_with([' ', '+', '-', '@', '\\']);
    let Some(last) = lines.iter().rposition(is_of_diff) else { return false };
    let below = lines[last + 1..].join("\n");
    diff::holds_hunk(body)
        && paragraph::all(&below).any(|(_, text)| asks(text) && !has_any(text, FOOTER_WORDS))
}

/// Whether the paragraph is one that programs write: fields, links, a diffstat or the news of a push.
fn is_impersonal(paragraph: &str, name: &CommitName) -> bool {
    if paragraph::is_fields(paragraph)
        || paragraph.lines().all(paragraph::is_link)
        || is_diffstat(paragraph)
    {
        return true;
    }
    // A list of the pushed commits has their titles, which may hold any word.
    let mut own_lines = paragraph.lines().filter(|line| !line.starts_with([' ', '\t']));
    let is_personal = own_lines.any(|line| has_any(line, PERSONAL_WORDS) || line.ends_with('?'));
    let is_news = has_any(paragraph, NEWS_WORDS) || name.is_mentioned_in(paragraph);
    let is_rule = !paragraph.contains(char::is_alphanumeric);
    !is_personal && (is_news || is_rule)
}

/// Whether the subject puts something before the commit's title, other than the list's own tag.
fn is_decorated(post: &Post<'_>, title: &str) -> bool {
    let bare = subject::bare(post.subject);
    let is_list =
        |tag: &str| post.message.list.as_ref().is_none_or(|list| list.eq_ignore_ascii_case(tag));
    let own = subject::split_tag(bare).filter(|(tag, _)| !tag.contains([' ', '/']) && is_list(tag));
    let own = own.map_or(bare, |(_, rest)| rest);
    own.find(title.split(' ').next().unwrap_or_default()).is_some_and(|start| start > 0)
}

/// Whether the subject calls its mail a commit before the title, as `[git commit]` does.
fn says_commit(subject: &str) -> bool {
    let end = subject.find(": ").max(subject.rfind(']')).unwrap_or(0);
    has_any(&subject[..end], "commit")
}
