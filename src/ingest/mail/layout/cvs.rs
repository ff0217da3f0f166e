//! CVS commit mail: the folder and its files, a log, then a diff or the whole text of each file.
//!
//! | Mailer | Opens with | Its log ends at |
//! |---|---|---|
//! | LLVM's | `Changes in directory` | `---`, `Diffs of the changes:` |
//! | syncmail | `Update of /` | the first file |
//! | `log_accum` | `User:` | `Revision  Changes    Path` |
//! | `log_accum` with modules | `CVSROOT:` | a heading with links under it |

use super::draft::{Contents, Dialect, Draft, Parse};
use super::post::Post;
use crate::ingest::mail::{diff, envelope, scan};
use crate::model::{MessageKind, Role};
use crate::patch::FilePatch;

const LLVM: &str = "Changes in directory ";
const SYNCMAIL: &str = "Update of ";
const NEW_FILE: &str = "--- NEW ";

pub fn opens(body: &[u8]) -> bool {
    log_label(body).is_some()
}

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let (head, rest) = post.body.split_at(log_label(post.body)?);
    let rest = &rest[memchr::memchr(b':', rest)? + 1..];
    let (log, diff) = rest.split_at(log_end(rest));
    let log = log.trim_ascii_end();
    let log = scan::prose(log.strip_suffix(b"\n---").unwrap_or(log));
    // In the `CVSROOT:` layout, every line of the log is indented by a tab.
    let log = if head.starts_with(b"CVSROOT:") { log.replace("\n\t", "\n") } else { log };

    let mut sighting = post.sighting(Role::CommitMail, log);
    sighting.project = project(head, diff).or(sighting.project);
    let committer = scan::field(head, "User:").or_else(|| scan::field(head, "Changes by:"));
    let login = committer.and_then(|name| envelope::person(name.split('\t').next()?));
    sighting.author = login.or(sighting.author);
    let mut draft = Draft::new(sighting, diff, Dialect::Sections { head, files });
    draft.diffs.extend(&post.attachments);
    Some(Contents::one(MessageKind::Commit, draft))
}

/// The offset of the line that opens the log.
fn log_label(body: &[u8]) -> Option<usize> {
    let is_known = scan::starts_with_any(body, &[LLVM, "Update of /", "CVSROOT:"])
        || (body.starts_with(b"User:") && scan::second_line(body).starts_with(b"Date:"));
    let is_label = |line: &[u8]| {
        line.starts_with(b"Log:") || line.trim_ascii_end().eq_ignore_ascii_case(b"Log message:")
    };
    let mut lines = scan::lines(is_known.then_some(body)?);
    lines.find(|(_, line)| is_label(line)).map(|(at, _)| at)
}

fn log_end(text: &[u8]) -> usize {
    let ends_log = |&(at, line): &(usize, &[u8])| {
        let line = line.trim_ascii_end();
        let next = || scan::skip_blank_lines(scan::split_line(&text[at..]).1).trim_ascii_start();
        match line {
            b"Patches:" | b"CVSWeb URLs:" | b"ViewCVS links:" => next().starts_with(b"http"),
            // In the mail of a `cvs import`, the log is followed by tags and a list of all files.
            b"Status:" => next().starts_with(b"Vendor Tag:"),
            b"To generate a diff of this commit:" => true,
            _ if line.starts_with(b"Index: ") => scan::is_rule(scan::first_line(next()), b'='),
            _ if line.starts_with(b"Revision ") => line.ends_with(b" Path"),
            _ if line.ends_with(b" ---") => {
                line.starts_with(NEW_FILE.as_bytes()) || line.ends_with(b" DELETED ---")
            }
            _ => line.starts_with(b"Diffs of the changes:"),
        }
    };
    let end = scan::lines(text).find(ends_log).map_or(text.len(), |(at, _)| at);
    diff::start(&text[..end]).unwrap_or(end)
}

fn project(head: &[u8], diff: &[u8]) -> Option<String> {
    let named = scan::field(head, LLVM).or_else(|| scan::field(head, "Module name:"));
    if let Some(folder) = named {
        return folder.split(['/', ':']).next().map(str::to_owned);
    }
    let path = scan::field(head, SYNCMAIL).or_else(|| scan::field(diff, "RCS file:"))?;
    split_root(&path).0.map(str::to_owned)
}

/// Splits a path on the server into its project and the rest: `/cvsroot/tools/lib/Attic` gives
/// `tools` and `lib`. The CVS root is guessed from its name, such as `cvsroot`.
fn split_root(path: &str) -> (Option<&str>, Vec<&str>) {
    let is_root = |name: &&str| {
        let name = name.to_ascii_lowercase();
        name.starts_with("cvs") || name.ends_with("repository")
    };
    let names: Vec<&str> =
        path.split('/').filter(|name| !["", ".", "Attic"].contains(name)).collect();
    let Some(mut root) = names.iter().position(is_root) else { return (None, names) };
    // The root may span two folders, as in `/var/cvs/cvsroot/tools`.
    root += names[root + 1..].iter().take_while(|name| **name == "cvsroot").count();
    (names.get(root + 1).copied(), names.get(root + 2..).unwrap_or_default().to_vec())
}

/// Returns the changed files, with their folders in their paths. An added file may itself be a
/// patch, and is not parsed.
fn files(head: &[u8], text: &[u8], parse: &mut Parse<'_>) -> Vec<FilePatch> {
    let mut starts: Vec<usize> = scan::lines_starting(text, "Index: ").collect();
    starts.extend(scan::lines_starting(text, NEW_FILE).chain([0]));
    starts.sort_unstable();
    starts.dedup();
    let update = scan::field(head, SYNCMAIL);
    let mut files = Vec::new();
    let mut follows_new_file = false;
    for section in scan::sections(text, &starts) {
        let top = &section[..scan::lines(section).nth(3).map_or(section.len(), |(at, _)| at)];
        let index = scan::field(scan::first_line(top), "Index: ");
        let rcs_file = scan::field(top, "RCS file:");
        let name = index.as_deref().map(base_name);
        // `log_accum` writes the text of an added file under `Index:`, with no `RCS file:` line.
        let is_new = section.starts_with(NEW_FILE.as_bytes())
            || (index.is_some() && head.starts_with(b"User:") && rcs_file.is_none());
        follows_new_file |= is_new;
        let is_listed =
            |name: &str| head.split(u8::is_ascii_whitespace).any(|word| word == name.as_bytes());
        if is_new || (follows_new_file && !name.is_some_and(is_listed)) {
            continue;
        }
        let folder = update.as_deref().or_else(|| Some(rcs_file.as_deref()?.rsplit_once('/')?.0));
        for mut file in parse(section) {
            let path = without_revision(&file.path);
            file.path = match folder.filter(|_| !path.contains('/')) {
                Some(folder) => [split_root(folder).1, vec![path]].concat().join("/"),
                None => path.to_owned(),
            };
            files.push(file);
        }
    }
    files
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', ' ']).next().unwrap_or(path)
}

/// Removes the CVS revision from a path such as `a.c:1.6`.
fn without_revision(path: &str) -> &str {
    let is_revision =
        |text: &str| text.contains('.') && text.bytes().all(|b| b == b'.' || b.is_ascii_digit());
    path.rsplit_once(':').filter(|(_, revision)| is_revision(revision)).map_or(path, |cut| cut.0)
}
