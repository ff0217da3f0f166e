//! Diffs two versions of a file, as `git diff` would.

use super::equal_ends::{common_head, common_tail};
use super::line_diff::LineDiff;
use crate::patch::{CONTEXT_LINES, Hunk, Line, Side};
use gix_imara_diff::Token;

/// How many equal lines are kept around the changes when the common start and end are cut off. They
/// give the context, and room for the heuristics that shift a hunk's edges as git's do.
const MARGIN_LINES: usize = 12;

/// A file is binary if it has a zero byte near its start. This is git's own test.
pub fn is_binary(data: &[u8]) -> bool {
    memchr::memchr(0, &data[..data.len().min(8000)]).is_some()
}

/// Returns one hunk for each run of lines that was replaced. Pure additions and removals are left
/// out.
pub fn hunks(old: &[u8], new: &[u8]) -> Vec<Hunk> {
    if is_binary(old) {
        return Vec::new();
    }
    let head = common_head(old, new);
    let tail = common_tail(&old[head..], &new[head..]);
    let start = memchr::memrchr_iter(b'\n', &old[..head]).nth(MARGIN_LINES).map_or(0, |at| at + 1);
    let tail_text = &old[old.len() - tail..];
    let dropped =
        memchr::memchr_iter(b'\n', tail_text).nth(MARGIN_LINES).map_or(0, |at| tail - at - 1);
    let first_line = memchr::memchr_iter(b'\n', &old[..start]).count() as u32 + 1;

    let LineDiff { lines: input, runs } =
        LineDiff::new(&old[start..old.len() - dropped], &new[start..new.len() - dropped]);
    let line = |token: &Token, side: Side| {
        let text =
            typomine_text::decode(input.interner[*token]).trim_end_matches(['\n', '\r']).to_owned();
        Line { side, text }
    };
    let replacing =
        runs.iter().enumerate().filter(|(_, run)| !run.before.is_empty() && !run.after.is_empty());
    replacing
        .map(|(at, run)| {
            let previous_end = runs[..at].last().map_or(0, |run| run.before.end);
            let next_start =
                runs.get(at + 1).map_or(input.before.len() as u32, |run| run.before.start);
            let above = (run.before.start - previous_end).min(CONTEXT_LINES as u32);
            let below = (next_start - run.before.end).min(CONTEXT_LINES as u32);
            let parts = [
                (&input.before, run.before.start - above..run.before.start, Side::Context),
                (&input.before, run.before.clone(), Side::Removed),
                (&input.after, run.after.clone(), Side::Added),
                (&input.before, run.before.end..run.before.end + below, Side::Context),
            ];
            let mut lines = Vec::with_capacity(parts.iter().map(|part| part.1.len()).sum());
            for (tokens, range, side) in parts {
                lines.extend(range.map(|at| line(&tokens[at as usize], side)));
            }
            Hunk {
                old_start: first_line + run.before.start - above,
                new_start: first_line + run.after.start - above,
                lines,
                contexts: Vec::new(),
            }
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hunks_keep_their_line_numbers_and_leave_out_additions() {
        let old: String = (1..=100).map(|number| format!("line {number}\n")).collect();
        let new = old.replace("line 30\n", "line 30\nadded\n").replace("line 50\n", "lime 50\r\n");
        let text: String =
            hunks(old.as_bytes(), new.as_bytes()).iter().map(Hunk::to_string).collect();
        let expected = "@@ -47,7 +48,7 @@\n line 47\n line 48\n line 49\n-line 50\n+lime 50\n line 51\n line 52\n line 53\n";
        assert_eq!(text, expected);
    }
}
