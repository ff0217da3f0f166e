//! Unified diffs. A hunk is read by the counts in its `@@` line, so prose around a patch is never
//! taken for part of it.

use super::cursor::Cursor;
use super::{ContextStart, Hunk, Line, Side};

/// Reads hunks that follow one another with no file header, as [`Hunk`] writes them.
pub fn parse_hunks(text: &str) -> Vec<Hunk> {
    let mut rest = Cursor(text);
    let next = || {
        let (_, starts) = rest.peek()?.rsplit_once("@@")?;
        let contexts = starts.split(' ').filter_map(context_start).collect();
        Some(Hunk { contexts, ..hunk(&mut rest)?.0 })
    };
    std::iter::from_fn(next).collect()
}

fn context_start(text: &str) -> Option<ContextStart> {
    let mut parts = text.split(':');
    let line = parts.next()?.parse().ok()?;
    let offset = parts.next()?.parse().ok()?;
    Some(ContextStart { line, offset, context: parts.next()?.parse().ok()? })
}

/// The path in the `---` and `+++` lines that come next.
pub(super) fn file_header(rest: Cursor<'_>) -> Option<String> {
    rest.file_header("--- ", "+++ ")
}

/// Reads the hunk that comes next, and says whether all of its changed lines were there.
pub(super) fn hunk(rest: &mut Cursor<'_>) -> Option<(Hunk, bool)> {
    let header = Header::parse(rest.peek()?)?;
    rest.advance();
    Some(read_hunk(&header, rest))
}

/// Whether the line cannot belong to a hunk, even if the hunk's header promises more lines.
fn leaves_hunk(line: &str) -> bool {
    const STARTS: [&str; 7] =
        ["@@ -", "diff -", "Index: ", "Modified: ", "[...", "```", "-------------- next part"];
    STARTS.iter().any(|start| line.starts_with(start))
}

struct Header {
    old_start: u32,
    old_count: u32,
    new_start: u32,
    new_count: u32,
}

impl Header {
    fn parse(line: &str) -> Option<Self> {
        let range = |text: &str| -> Option<(u32, u32)> {
            let (start, count) = text.split_once(',').unwrap_or((text, "1"));
            Some((start.parse().ok()?, count.parse().ok()?))
        };
        let (ranges, _) = line.strip_prefix("@@ -")?.split_once(" @@")?;
        let (old, new) = ranges.split_once(" +")?;
        let (old_start, old_count) = range(old)?;
        let (new_start, new_count) = range(new)?;
        Some(Self { old_start, old_count, new_start, new_count })
    }
}

fn read_hunk(header: &Header, rest: &mut Cursor<'_>) -> (Hunk, bool) {
    let mut again = *rest;
    let first = read_lines(header, rest, false);
    if !first.1 || first.0.lines.iter().all(|line| line.side == Side::Context) {
        // Mail turns `-a\r\n+b\r\n` into `-a\n\n+b\n\n`, so try again without the empty lines.
        let second = read_lines(header, &mut again, true);
        if second.1 && second.0.lines.iter().any(|line| line.side != Side::Context) {
            *rest = again;
            return second;
        }
    }
    first
}

fn read_lines(header: &Header, rest: &mut Cursor<'_>, skips_empty: bool) -> (Hunk, bool) {
    let mut old_left = header.old_count;
    let mut new_left = header.new_count;
    let mut lines: Vec<Line> = Vec::new();
    let mut block_is_wrapped = false;
    let mut ended_mid_line = false;
    while old_left > 0 || new_left > 0 || block_is_wrapped {
        let Some(line) = rest.peek().filter(|line| !leaves_hunk(line)) else { break };
        // Inside a hunk `--- x` is a removed line, unless the counts are wrong and a file starts.
        let is_last_pair = old_left == 1 && new_left == 1;
        if !is_last_pair
            && file_header(*rest).is_some()
            && rest.after(2).and_then(Header::parse).is_some()
        {
            break;
        }
        let (side, text) = match line.chars().next() {
            Some('-') => (Side::Removed, &line[1..]),
            Some('+') => (Side::Added, &line[1..]),
            // Some mail programs turn leading spaces into no-break spaces.
            Some(space @ (' ' | '\u{a0}')) => (Side::Context, &line[space.len_utf8()..]),
            Some('\\') if line.starts_with("\\ ") => {
                rest.advance();
                continue;
            }
            None if skips_empty => {
                rest.advance();
                continue;
            }
            None => (Side::Context, line),
            Some(_) => match lines.last_mut() {
                // A mail program wrapped a changed line.
                Some(last)
                    if is_wrapped(last.side, block_is_wrapped || old_left == 0, rest.after(1)) =>
                {
                    last.text.truncate(last.text.trim_end().len());
                    last.text.extend([" ", line]);
                    block_is_wrapped = last.side == Side::Removed;
                    rest.advance();
                    continue;
                }
                _ => (Side::Context, line),
            },
        };
        let old = u32::from(side != Side::Added);
        let new = u32::from(side != Side::Removed);
        if old > old_left || new > new_left {
            break;
        }
        (old_left, new_left) = (old_left - old, new_left - new);
        block_is_wrapped &= side != Side::Context;
        ended_mid_line = rest.0.len() == line.len();
        lines.push(Line { side, text: text.to_owned() });
        rest.advance();
    }
    // Two lines missing on each side may be blank context that a mail program trimmed. Two on
    // one side and one on the other means that a changed line is missing.
    let is_finished = old_left == 0 && new_left == 0;
    let last_block_is_whole = is_finished || (old_left == new_left && !ended_mid_line);
    if !last_block_is_whole {
        super::hunk::drop_open_block(&mut lines);
    }
    let hunk = Hunk {
        old_start: header.old_start,
        new_start: header.new_start,
        lines,
        contexts: Vec::new(),
    };
    (hunk, last_block_is_whole && old_left <= 3)
}

/// Whether an unmarked line is the wrapped end of the line above, as `three` is in
/// `-one two\nthree\n+1`.
fn is_wrapped(last: Side, is_expected: bool, next: Option<&str>) -> bool {
    match last {
        Side::Context => false,
        Side::Removed => next.is_some_and(|next| next.starts_with(['-', '+'])),
        Side::Added => is_expected,
    }
}

#[cfg(test)]
mod tests;
