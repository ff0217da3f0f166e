//! What a log says about other changes: its revision, its review, and what it reverts.

use memchr::memmem::Finder;
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;
use typomine_text::pattern;
use xxhash_rust::xxh3::xxh3_64;

/// The hash of a title with no letters or digits.
pub const NO_TITLE: u64 = 0;

/// What the trailers of a commit's log say about its revision and review.
#[derive(Debug, Default, PartialEq)]
pub struct Trailers<'a> {
    pub revision: Option<i64>,
    /// The review or pull request, such as `D1234` or `#77`.
    pub review: Option<&'a str>,
}

/// How a change relates to earlier ones. Databases store it as JSON.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Relation {
    pub verb: Verb,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub targets: Vec<Target>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Reverts,
    /// The change lands again what was reverted.
    Restores,
    /// The change is a cherry-pick, a backport or a merge to a branch.
    Copies,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Revision(i64),
    /// A commit's hash, or at least its first seven digits.
    Sha(String),
    Title(u64),
}

pub fn title(log: &str) -> &str {
    let first = log.trim_start().lines().next().unwrap_or_default().trim_end();
    if first.starts_with("git-svn-id:") || first.starts_with("llvm-svn:") { "" } else { first }
}

/// A hash that is equal for titles that differ only in tags, punctuation or what a mail archive
/// rewrites.
pub fn title_key(title: &str) -> u64 {
    let mut rest = pull_request(title).map_or(title, |(before, _)| before);
    while let Some((_, after)) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        rest = after.trim_start();
    }
    let letters = letters_without_at(rest);
    if letters.is_empty() { NO_TITLE } else { xxh3_64(&letters) }
}

/// The ASCII letters and digits of a text in lower case, without the word `at`, which pipermail
/// writes for `@`. Every byte is written and only some are kept, which is quicker than branching.
fn letters_without_at(text: &str) -> Vec<u8> {
    let mut letters = vec![0; text.len() + 1];
    let mut length = 0;
    // This holds the last bytes of the current word, as they were written.
    let mut word = 0u32;
    for byte in text.bytes().chain([b' ']) {
        let is_kept = byte.is_ascii_alphanumeric();
        letters[length] = byte.to_ascii_lowercase();
        let ends_at = !is_kept & (word == u32::from(u16::from_be_bytes(*b"at")));
        length = length + usize::from(is_kept) - 2 * usize::from(ends_at);
        word = (word << 8 | u32::from(byte)) * u32::from(is_kept);
    }
    letters.truncate(length);
    letters
}

/// Splits `Title (#77)` into `Title` and `#77`.
fn pull_request(title: &str) -> Option<(&str, &str)> {
    let (before, number) = title.strip_suffix(')')?.rsplit_once('(')?;
    number.strip_prefix('#')?.parse::<u32>().ok().map(|_| (before, number))
}

/// The searches for the keys of the trailers of git-svn, LLVM's git mirror and Phabricator.
static KEYS: LazyLock<[Finder<'static>; 3]> =
    LazyLock::new(|| ["git-svn-id: ", "llvm-svn: ", "ifferential Revision:"].map(Finder::new));

/// The first word after the key. The last such trailer counts, since a log may quote the trailers
/// of another.
fn trailer<'a>(log: &'a str, key: &Finder<'_>) -> Option<&'a str> {
    let at = key.find_iter(log.as_bytes()).last()?;
    log[at + key.needle().len()..].split_whitespace().next()
}

/// The project in a `git-svn-id` trailer, such as `polly` in `.../svn/polly/trunk@34`.
pub fn svn_project(log: &str) -> Option<&str> {
    let [git_svn, ..] = &*KEYS;
    let (url, _) = trailer(log, git_svn)?.rsplit_once('@')?;
    let (root, _) =
        ["/trunk", "/branches/", "/tags/"].iter().find_map(|end| url.split_once(end))?;
    root.rsplit('/').next()
}

pub fn trailers(log: &str) -> Trailers<'_> {
    let [git_svn, llvm_svn, differential] = KEYS.each_ref().map(|key| trailer(log, key));
    let git_svn = git_svn.and_then(|url| url.rsplit_once('@'));
    let differential = differential
        .and_then(|url| url.trim_end_matches(['.', '/']).rsplit('/').next())
        .filter(|id| id.strip_prefix('D').is_some_and(|number| number.parse::<u32>().is_ok()));
    Trailers {
        revision: git_svn.map(|(_, revision)| revision).or(llvm_svn).and_then(|r| r.parse().ok()),
        review: differential.or_else(|| pull_request(title(log)).map(|(_, number)| number)),
    }
}

pub fn relation(log: &str) -> Option<Relation> {
    static ANY_VERB: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"revert|back(?:ing|ed)? ?out|roll(?:ing)? ?back|undo|re-?(?:land|appl|commit|submit)|cherry[- ]?pick|backport|merging",
        )
    });
    // The verb must open a sentence: "the test was reverted in r12" reverts nothing.
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?im-u)(?:^|[.:;\]] +)(?:(?:this|temporarily|speculatively|also|and|patch|commit|change) +)*(?:(?<reverts>revert(?:s|ing|ed)?|back(?:ing|ed)? ?out|roll(?:ing)? ?back|undo)|re-?(?:land|appl(?:y|ie)|commit|submit)[a-z]*)\b",
        )
    });
    static COPY: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i-u)cherry[- ]?pick|backport|merging r"));
    // Every log is searched, and lowering it first is several times quicker than `(?i)`.
    if !ANY_VERB.is_match(&log.to_ascii_lowercase()) {
        return None;
    }
    let mut found: Option<Relation> = None;
    for opening in OPENING.captures_iter(log).take(64) {
        let whole = opening.get_match();
        let verb = if opening.name("reverts").is_some() { Verb::Reverts } else { Verb::Restores };
        let targets = targets(&log[whole.end()..]);
        let is_in_title = !log[..whole.end()].trim_start().contains('\n');
        match &mut found {
            // Further targets count only if the verb is the same. The log of `Reapply "x"` goes on
            // with "This reverts commit", but that names the revert, not the restored change.
            Some(relation) if relation.verb == verb => relation.targets.extend(targets),
            // A verb with no target counts only in the title and before a space. In "revert: fix
            // typo" it is the name of a feature.
            None if !targets.is_empty() || is_in_title && log[whole.end()..].starts_with(' ') => {
                found = Some(Relation { verb, targets })
            }
            _ => {}
        }
    }
    found.or_else(|| COPY.is_match(log).then(|| Relation { verb: Verb::Copies, targets: vec![] }))
}

/// The changes named right after a verb: `r12 and r13`, `commit 1a2b3c4`, `"A title"`.
fn targets(text: &str) -> Vec<Target> {
    const FILLERS: [&str; 14] = [
        "",
        "commit",
        "commits",
        "revision",
        "revisions",
        "rev",
        "r",
        "svn",
        "git",
        "and",
        "my",
        "of",
        "change",
        "patch",
    ];
    let mut targets = Vec::new();
    let mut rest = text.trim_start_matches([' ', ':']);
    let line = rest.lines().next().unwrap_or_default();
    if let Some((quoted, after)) = line.strip_prefix('"').and_then(|line| line.rsplit_once('"')) {
        targets.push(Target::Title(title_key(quoted)));
        rest = &rest[line.len() - after.len()..line.len()];
    }
    let rest = &rest[..rest.floor_char_boundary(400)];
    let paragraph = rest.split("\n\n").next().unwrap_or_default();
    for word in paragraph.split(|c: char| c.is_whitespace() || ",()/&".contains(c)) {
        let id = word.trim_end_matches(['.', ':', ';']).to_ascii_lowercase();
        let number = id.strip_prefix("rl").or_else(|| id.strip_prefix('r'));
        let bare = (4..7).contains(&id.len()).then_some(id.as_str());
        let sha = id.strip_prefix("rg").unwrap_or(&id);
        if let Some(revision) = number.or(bare).and_then(|number| number.parse().ok()) {
            targets.push(Target::Revision(revision));
        } else if sha.len() >= 7 && sha.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            targets.push(Target::Sha(sha.to_owned()));
        } else if !FILLERS.contains(&id.as_str()) {
            break;
        }
        if word.ends_with(['.', ':']) && !targets.is_empty() {
            break;
        }
    }
    targets
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reverts(log: &str) -> Vec<Target> {
        relation(log).filter(|r| r.verb == Verb::Reverts).map(|r| r.targets).unwrap_or_default()
    }

    #[test]
    fn trailers_give_revision_project_and_review() {
        let log = "Fix\n\nDifferential Revision: https://example.org/D12\n\n\
                   git-svn-id: https://example.org/svn/polly/trunk@34 0000";
        let expected = Trailers { revision: Some(34), review: Some("D12") };
        assert_eq!(trailers(log), expected);
        assert_eq!(svn_project(log), Some("polly"));
        assert_eq!(trailers("Fix (#7)\n\nllvm-svn: 5").review, Some("#7"));
    }

    #[test]
    fn titles_survive_the_archive() {
        assert_eq!(title_key("[doc] Fix a@b, naïvely (#7)"), title_key("fix a at b na?vely"));
        assert_ne!(title_key("Fix a"), title_key("Fix b"));
    }

    #[test]
    fn reverts_name_their_targets() {
        use Target::*;
        assert_eq!(reverts("Revert r12, r13 and r14: r15 stays"), [12, 13, 14].map(Revision));
        assert_eq!(reverts("[x] Back out 123456, it broke r7"), [Revision(123456)]);
        assert_eq!(
            reverts("Revert \"Fix a\"\n\nThis reverts commit 1a2b3c4d."),
            [Title(title_key("Fix a")), Sha("1a2b3c4d".into())]
        );
    }

    #[test]
    fn talk_of_reverts_is_no_revert() {
        assert_eq!(relation("Fix typo in the code that we reverted in r12"), None);
        assert_eq!(relation("Fix typo\n\nUndo is spelled right now."), None);
        assert_eq!(relation("Partially revert r12"), None);
        assert_eq!(relation("Reland r12: Fix a").unwrap().verb, Verb::Restores);
    }
}
