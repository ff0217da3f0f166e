//! Where a diff starts in a text, found without parsing it.

use super::scan;
use crate::patch::CONTEXT_RULE;
use memchr::memmem;
use xxhash_rust::xxh3::Xxh3;

/// Lines that tools write above a file's `---` and `+++`.
const PREAMBLE: [&str; 9] = [
    "diff ",
    "index ",
    "Index: ",
    "=====",
    "=== ",
    "RCS file: ",
    "retrieving revision ",
    "new file mode ",
    "deleted file mode ",
];

/// Lines that follow `diff --git`, even when the file has no hunks.
const GIT_HEADERS: [&str; 7] =
    ["index ", "--- ", "old mode ", "new file ", "deleted file ", "similarity ", "rename "];

/// The offset of the first unquoted diff.
pub fn start(text: &[u8]) -> Option<usize> {
    let pair = scan::lines_starting(text, "+++ ").find_map(|at| {
        let mut ahead = scan::lines(&text[at..]).skip(1).take(2);
        let mut behind = std::iter::successors(Some(at), |&at| scan::line_before(text, at)).take(3);
        ahead.find(|(_, line)| line.starts_with(b"@@ -"))?;
        behind.find(|&at| text[at..].starts_with(b"--- "))
    });
    let pair = context_header(&text[..pair.unwrap_or(text.len())]).or(pair);
    let git = git_start(&text[..pair.map_or(text.len(), |at| at + "--- ".len())]);
    git.or_else(|| {
        let above = std::iter::successors(pair, |&at| {
            scan::line_before(text, at).filter(|&at| scan::starts_with_any(&text[at..], &PREAMBLE))
        });
        above.last()
    })
}

/// The offset of the first `*** old` and `--- new` with a hunk after them.
fn context_header(text: &[u8]) -> Option<usize> {
    scan::lines_starting(text, CONTEXT_RULE).find_map(|at| {
        let new = scan::line_before(text, at).filter(|&at| text[at..].starts_with(b"--- "))?;
        scan::line_before(text, new).filter(|&at| text[at..].starts_with(b"*** "))
    })
}

/// Whether there is an unquoted hunk of any kind, even one that is indented or has no file header.
pub fn holds_hunk(text: &[u8]) -> bool {
    let opens = |mark: &str, closing: &str| {
        memmem::find_iter(text, mark).any(|at| {
            let indent = text[..at].iter().rev().take_while(|byte| b" \t".contains(byte)).count();
            let numbers = &text[at + mark.len()..];
            let length = numbers.iter().take_while(|byte| b"0123456789,+ ".contains(byte)).count();
            (at == indent || text[at - indent - 1] == b'\n')
                && length > 1
                && numbers[length..].starts_with(closing.as_bytes())
        })
    };
    // Plain `diff` writes `7c7`, and then `< old`.
    let is_command = |line: &[u8]| {
        let ranges = line.split(|byte| b"cd".contains(byte));
        let is_range = |range: &[u8]| matches!(range, [b'0'..=b'9', ..] if range.iter().all(|byte| b"0123456789,".contains(byte)));
        ranges.map(is_range).eq([true, true])
    };
    opens("@@ -", "@@")
        || opens("*** ", "****")
        || scan::lines_starting(text, "< ")
            .filter_map(|at| scan::line_before(text, at))
            .any(|at| is_command(scan::first_line(&text[at..])))
}

/// The offset of the first `diff --git` line that git's headers follow.
pub fn git_start(text: &[u8]) -> Option<usize> {
    scan::lines_starting(text, "diff --git ").find(|&at| {
        let mut ahead = scan::lines(&text[at..]).skip(1).take(2);
        ahead.any(|(_, line)| scan::starts_with_any(line, &GIT_HEADERS))
    })
}

/// Whether the line is part of a diffstat.
pub fn is_stat(line: &[u8]) -> bool {
    let is_file = memmem::rfind(line, b" | ").is_some_and(|at| {
        let graph = line[at + 3..].trim_ascii();
        let digits = graph.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_bar = digits > 0 && graph[digits..].iter().all(|byte| b" +-!".contains(byte));
        !line[..at].trim_ascii().contains(&b' ') && (is_bar || graph.starts_with(b"Bin "))
    });
    is_file || is_total(line) || scan::starts_with_any(line, &[" create mode ", " delete mode "])
}

/// Whether the line is the total that ends a diffstat, such as `2 files changed, …`.
pub fn is_total(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let digits = line.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits > 0 && scan::starts_with_any(&line[digits..], &[" file changed, ", " files changed, "])
}

/// A hash of a diff's headers. It is equal for two copies of the diff, even if a mail program has
/// wrapped one of them.
pub fn outline(diff: &[u8]) -> u64 {
    let mut hash = Xxh3::new();
    for (_, line) in scan::lines(diff) {
        if scan::starts_with_any(line, &["+++ ", "@@ -", "*** "]) {
            let words = if line.starts_with(b"@") { 3 } else { 2 };
            line.split(u8::is_ascii_whitespace).take(words).for_each(|word| hash.update(word));
        }
    }
    hash.digest()
}
