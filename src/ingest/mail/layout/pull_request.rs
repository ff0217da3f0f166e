//! LLVM's pull request mail: the author's series, a bot's copy of the diff, and comments.

use super::draft::{Contents, Dialect, Draft, log};
use super::format_patch;
use super::post::Post;
use crate::ingest::mail::{envelope, scan, subject};
use crate::model::{MessageKind, Role, Sighting};
use rustc_hash::FxHashSet;

const SCHEME: &str = "https://";
const FENCE: &str = "``````````";

/// The mailer tags a subject with each of these folders that the request touches.
const PROJECTS: [&str; 23] = [
    "bolt",
    "clang",
    "clang-tools-extra",
    "compiler-rt",
    "cross-project-tests",
    "debuginfo-tests",
    "flang",
    "flang-rt",
    "libc",
    "libclc",
    "libcxx",
    "libcxxabi",
    "libunwind",
    "lld",
    "lldb",
    "llvm",
    "mlir",
    "offload",
    "openmp",
    "parallel-libs",
    "polly",
    "pstl",
    "zorg",
];

pub fn opens(body: &[u8]) -> bool {
    action(scan::first_line(body)).is_some()
}

pub fn read<'a>(post: &Post<'a>) -> Option<Contents<'a>> {
    let title =
        post.subject.rsplit_once("(PR #").map(|(title, _)| post.without_list_tag(title.trim()));
    if title.is_none() && !opens(post.body) {
        return None;
    }
    let title = title.unwrap_or(post.subject);
    // Stray header lines sometimes come first.
    let opening = scan::lines(post.body).take(20).find_map(|(at, line)| Some((at, action(line)?)));
    if let Some((at, (login, url))) = opening {
        let mut draft = series(post, title, scan::split_line(&post.body[at..]).1);
        draft.sighting.author.get_or_insert_with(|| login.to_owned());
        return Some(contents(post, draft, url));
    }
    // Every mail that is relayed from GitHub ends with a link to the request. A mail without one
    // was written by a person.
    let links = scan::lines_starting(post.body, SCHEME);
    let url = links.filter_map(|at| request_url(scan::first_line(&post.body[at..]))).last();
    let url = url.or_else(|| full_diff_url(post.body))?;
    Some(match bot_copy(post, title) {
        Some(draft) => contents(post, draft, url),
        None => Contents::no_change(MessageKind::Reply),
    })
}

fn contents<'a>(post: &Post<'a>, mut draft: Draft<'a>, url: &str) -> Contents<'a> {
    draft.sighting.project = post.project_tag().or(draft.sighting.project);
    draft.sighting.review = path(url).map(|path| path.replacen("/pull/", "#", 1));
    draft.sighting.url = Some(url.to_owned());
    Contents::one(MessageKind::PullRequest, draft)
}

/// The login and the request in `https://github.com/login created URL`.
fn action(line: &[u8]) -> Option<(&str, &str)> {
    let line = path(str::from_utf8(line).ok()?)?;
    let (login, url) = line.split_once(" created ").or_else(|| line.split_once(" updated "))?;
    Some((login, request_url(url.as_bytes())?))
}

/// The link to a request that ends the line.
fn request_url(line: &[u8]) -> Option<&str> {
    let url = str::from_utf8(line).ok()?.trim_end_matches([' ', ':']).rsplit(' ').next()?;
    let (_, number) = path(url)?.split_once("/pull/")?;
    number.parse::<u32>().ok().map(|_| url)
}

/// Finds the request in the bot's `Full diff:` link, which is the only link on a truncated page.
fn full_diff_url(body: &[u8]) -> Option<&str> {
    let is_link = |line: &&[u8]| scan::starts_with_any(line, &["Full diff: ", "Patch is "]);
    let line = scan::lines(body).map(|(_, line)| line).find(is_link)?;
    request_url(line.trim_ascii_end().strip_suffix(b".diff")?)
}

/// The part of a URL that follows the host.
fn path(url: &str) -> Option<&str> {
    Some(url.strip_prefix(SCHEME)?.split_once('/')?.1)
}

fn series<'a>(post: &Post<'a>, title: &str, text: &'a [u8]) -> Draft<'a> {
    let (description, mut patches) = format_patch::series(post, text);
    let own_title = patches.first().and_then(|patch| patch.sighting.log.lines().next());
    let own_log = request_log(untagged(title, own_title), &scan::prose(description));
    let mut known: FxHashSet<&str> = own_log.lines().map(str::trim).chain([""]).collect();
    let mut whole_log = own_log.clone();
    for patch in &patches {
        let new_lines: Vec<&str> =
            patch.sighting.log.lines().skip_while(|line| known.contains(line.trim())).collect();
        if !new_lines.is_empty() {
            whole_log.extend(["\n\n", &new_lines.join("\n")]);
            known.extend(new_lines.iter().map(|line| line.trim()));
        }
    }
    let author = patches.first().and_then(|patch| patch.sighting.author.clone());
    // If only some of its commits announce a fix, and the request itself does not, keep only those.
    // A typo fixed in answer to a review does not make the whole request a typo fix.
    if !post.wanted.announces(&own_log) && post.wanted.announces(&whole_log) {
        patches.retain(|patch| post.wanted.announces(&patch.sighting.log));
    }
    Draft {
        sighting: Sighting { author, ..post.sighting(Role::PullRequest, whole_log) },
        diffs: patches.into_iter().flat_map(|patch| patch.diffs).collect(),
        dialect: Dialect::Plain,
        gap: None,
    }
}

/// Reads the bot's copy of a request, which is the fenced diff under `<summary>Changes</summary>`.
/// Any other fenced diff is a suggestion.
fn bot_copy<'a>(post: &Post<'a>, title: &str) -> Option<Draft<'a>> {
    let summary = scan::lines_starting(post.body, "<summary>Changes</summary>").next()?;
    let head = &post.body[..summary];
    let rest = scan::split_line(&post.body[summary..]).1;
    let fence = scan::lines_starting(rest, FENCE).next()?;
    let top = &rest[..fence];
    let fenced = scan::split_line(&rest[fence..]).1;
    let mut diff = &fenced[..scan::lines_starting(fenced, FENCE).next().unwrap_or(fenced.len())];
    // The bot truncates a long diff at any byte, so drop the line before the mark: it may end in
    // part of a word.
    let cut = scan::lines_starting(diff, "[truncated]").last();
    if let Some(mark) = cut {
        diff = &diff[..scan::line_before(diff, mark).unwrap_or(0)];
    }
    let dashes = scan::lines(top).filter(|(_, line)| line.trim_ascii_end() == b"---").last();
    let description = scan::prose(&top[..dashes.map_or(top.len(), |(at, _)| at)]);
    let escapes = [("<!-- -->", ""), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
    let description = escapes.iter().fold(description, |text, (from, to)| text.replace(from, to));

    let mut sighting =
        post.sighting(Role::PullRequest, request_log(untagged(title, None), &description));
    sighting.author = scan::field(head, "Author:").and_then(|author| {
        let login = || Some(author.strip_prefix("None (")?.trim_end_matches(')').to_owned());
        login().or_else(|| envelope::person(&author))
    });
    Some(Draft { gap: cut.map(|_| Draft::CUT_SHORT), ..Draft::new(sighting, diff, Dialect::Plain) })
}

fn request_log(title: &str, description: &str) -> String {
    log(title, if description == "None" { "" } else { description })
}

/// The title without the mailer's tags: `[clang] [lld] Fix` gives `Fix`, or `[lld] Fix` if that is
/// the title of the first patch.
fn untagged<'a>(title: &'a str, patch_title: Option<&str>) -> &'a str {
    let mut seen = Vec::new();
    let mut rest = title;
    while let Some((tag, after)) = subject::split_tag(rest) {
        let is_mailers = seen.is_empty() || (PROJECTS.contains(&tag) && !seen.contains(&tag));
        if !is_mailers || Some(rest) == patch_title {
            break;
        }
        seen.push(tag);
        rest = after;
    }
    rest
}
