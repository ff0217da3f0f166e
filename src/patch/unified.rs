//! The one unified-diff parser. A hunk is read by the counts in its `@@` line, so prose
//! around a patch is never taken for part of it.

use super::{FilePatch, Hunk, Line, Side};

/// The files of a patch that have hunks.
#[derive(Debug, Default, PartialEq)]
pub struct Diff {
    pub files: Vec<FilePatch>,
    /// Hunks that ended before their counts said. Their complete blocks are kept.
    pub cut_hunks: usize,
}

/// Finds every file of a patch in `text`. A hunk with no `---` and `+++` before it is prose.
pub fn parse(text: &str) -> Diff {
    let mut diff = Diff::default();
    let mut rest = Cursor(text);
    while let Some(line) = rest.peek() {
        if let Some(path) = rest.file_header() {
            diff.files.push(FilePatch { path, hunks: Vec::new() });
        } else if let Some(path) = line.strip_prefix("rename to ") {
            diff.files.push(FilePatch { path: path.to_owned(), hunks: Vec::new() });
        } else if let (Some(file), Some(header)) = (diff.files.last_mut(), Header::parse(line)) {
            rest.advance();
            let (hunk, whole) = read_hunk(&header, &mut rest);
            diff.cut_hunks += usize::from(!whole);
            file.hunks.push(hunk);
            continue;
        }
        rest.advance();
    }
    diff.files.retain(|file| !file.hunks.is_empty());
    diff
}

/// Reads hunks that follow one another with no file header, as [`Hunk`] writes them.
pub fn parse_hunks(text: &str) -> Vec<Hunk> {
    let mut rest = Cursor(text);
    let mut hunks = Vec::new();
    while let Some(header) = rest.peek().and_then(Header::parse) {
        rest.advance();
        hunks.push(read_hunk(&header, &mut rest).0);
    }
    hunks
}

/// The unread text, from the start of a line.
#[derive(Clone, Copy)]
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.0.lines().next().map(|line| line.trim_end_matches('\r'))
    }

    fn advance(&mut self) {
        self.0 = self.0.split_once('\n').map_or("", |(_, rest)| rest);
    }

    fn after(mut self, lines: usize) -> Option<&'a str> {
        (0..lines).for_each(|_| self.advance());
        self.peek()
    }

    fn file_header(&self) -> Option<String> {
        let old = self.0.strip_prefix("--- ")?.lines().next()?;
        let new = self.after(1)?.strip_prefix("+++ ")?;
        let path = file_name(new);
        Some(if path == "/dev/null" { file_name(old) } else { path })
    }

    /// Whether the next line belongs to something else, whatever the counts say.
    fn leaves_hunk(&self, line: &str) -> bool {
        const STARTS: [&str; 7] =
            ["@@ -", "diff -", "Index: ", "Modified: ", "[... ", "```", "-------------- next part"];
        STARTS.iter().any(|start| line.starts_with(start))
    }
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
        let ((old_start, old_count), (new_start, new_count)) = (range(old)?, range(new)?);
        Some(Self { old_start, old_count, new_start, new_count })
    }
}

/// Returns the hunk, and whether all of its changed lines were there.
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
    let (mut old_left, mut new_left) = (header.old_count, header.new_count);
    let mut lines: Vec<Line> = Vec::new();
    let mut block_is_wrapped = false;
    let mut ended_mid_line = false;
    while old_left > 0 || new_left > 0 || block_is_wrapped {
        let Some(line) = rest.peek().filter(|line| !rest.leaves_hunk(line)) else { break };
        // Inside a hunk `--- x` is a removed line, unless the counts are wrong and a file starts.
        let is_last_pair = old_left == 1 && new_left == 1;
        if !is_last_pair
            && rest.file_header().is_some()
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
        let (old, new) = (u32::from(side != Side::Added), u32::from(side != Side::Removed));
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
        // The empty line that follows a cut is not context, and closes no block.
        while lines.pop_if(|line| line.side == Side::Context && line.text.is_empty()).is_some() {}
        let context = lines.iter().rposition(|line| line.side == Side::Context);
        lines.truncate(context.map_or(0, |index| index + 1));
    }
    let hunk = Hunk { old_start: header.old_start, new_start: header.new_start, lines };
    (hunk, last_block_is_whole && old_left <= 3)
}

/// Whether an unmarked line is the rest of the line above, as `three` is in `-one two\nthree\n+1`.
fn is_wrapped(last: Side, is_expected: bool, next: Option<&str>) -> bool {
    match last {
        Side::Context => false,
        Side::Removed => next.is_some_and(|next| next.starts_with(['-', '+'])),
        Side::Added => is_expected,
    }
}

/// The path in a `---` or `+++` line, without the date, revision, quotes or `a/` around it.
fn file_name(field: &str) -> String {
    const WEEKDAYS: [&str; 7] = [" Mon ", " Tue ", " Wed ", " Thu ", " Fri ", " Sat ", " Sun "];
    let ends = WEEKDAYS.iter().chain(&["\t", "  ", " (original)", " (added)", " (revision "]);
    let end = ends.filter_map(|end| field.find(end)).min().unwrap_or(field.len());
    let name = field[..end].trim();
    let name = match gix::quote::ansi_c::undo(name.into()) {
        Ok((unquoted, _)) => crate::text::decode(&unquoted).into_owned(),
        Err(_) => name.to_owned(),
    };
    let prefixes = ["a/", "b/", "./"];
    prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(&name).to_owned()
}

#[cfg(test)]
mod tests;
