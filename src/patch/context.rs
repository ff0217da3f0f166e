//! Context diffs, as `diff -c` writes them. A hunk shows its old lines and then its new ones, and
//! leaves out a half in which nothing changed.
//!
//! ```text
//! ***************
//! *** 7,8 ****
//!   one
//! ! a wrogn word
//! --- 7,8 ----
//!   one
//! ! a wrong word
//! ```

use super::cursor::Cursor;
use super::hunk::drop_open_block;
use super::{Hunk, Line, Side};

/// This line opens each hunk. `diff -p` writes the name of a function after it.
pub const CONTEXT_RULE: &str = "***************";

/// A line of one half: its mark, and the text after the mark's two columns.
type Marked<'a> = (u8, &'a str);

/// The path of the file, if the next lines are the `***` and `---` header of a context diff.
pub fn file_header(rest: Cursor<'_>) -> Option<String> {
    let path = rest.file_header("*** ", "--- ")?;
    rest.after(2)?.starts_with(CONTEXT_RULE).then_some(path)
}

/// Reads the hunk that comes next, and says whether all of its changed lines were there.
pub fn hunk(rest: &mut Cursor<'_>) -> Option<(Hunk, bool)> {
    rest.0.strip_prefix(CONTEXT_RULE)?;
    let (old_start, old_count) = range(rest.after(1)?, "*** ", " ****")?;
    rest.advance();
    rest.advance();
    let old = half(rest, old_count, b'-');
    let Some((new_start, new_count)) = rest.peek().and_then(|line| range(line, "--- ", " ----"))
    else {
        return Some((
            Hunk { old_start, new_start: old_start, lines: Vec::new(), contexts: Vec::new() },
            false,
        ));
    };
    rest.advance();
    let new = half(rest, new_count, b'+');
    let shared = |half: &[Marked<'_>]| half.iter().filter(|(mark, _)| *mark == b' ').count();
    // Blank context lines get lost at the end of a mail. Comparing with the header's count shows
    // whether changed lines are missing too.
    let is_complete = new.len() - shared(&new) + shared(&old) == new_count;
    let has = |half: &[Marked<'_>], marks: &[u8]| half.iter().any(|(mark, _)| marks.contains(mark));
    let (lines, is_whole) = if old.is_empty() {
        merge(&unchanged(&new), &new)
    } else if !has(&old, b"!") && !has(&new, b"+!") {
        merge(&old, &unchanged(&old))
    } else {
        merge(&old, &new)
    };
    let last_mark = new.iter().rfind(|line| **line != (b' ', "")).map(|&(mark, _)| mark);
    let is_open = last_mark == Some(b'!') && !is_complete;
    let is_whole = is_whole && !is_open;
    let mut hunk = Hunk { old_start, new_start, lines, contexts: Vec::new() };
    if !is_whole {
        drop_open_block(&mut hunk.lines);
    }
    Some((hunk, is_whole))
}

/// The first line and the number of lines in `*** 7,9 ****` or `--- 7 ----`.
fn range(line: &str, before: &str, after: &str) -> Option<(u32, usize)> {
    let numbers = line.strip_prefix(before)?.trim_end().strip_suffix(after)?;
    let (first, last) = numbers.split_once(',').unwrap_or((numbers, numbers));
    let (first, last): (u32, u32) = (first.parse().ok()?, last.parse().ok()?);
    Some((first, (last.saturating_sub(first) as usize).saturating_add(1)))
}

/// Reads the old or the new half of a hunk: up to `count` lines marked with a space, `!` or
/// `own_mark`.
fn half<'a>(rest: &mut Cursor<'a>, count: usize, own_mark: u8) -> Vec<Marked<'a>> {
    let next = || {
        let line = rest.peek()?;
        let marked = match *line.as_bytes() {
            // Mail programs trim the spaces of a blank line.
            [] => (b' ', ""),
            [mark] => (mark, ""),
            [mark, b' ' | b'\t', ..] => (mark, &line[2..]),
            _ => return None,
        };
        [b' ', b'!', own_mark].contains(&marked.0).then(|| {
            rest.advance();
            marked
        })
    };
    std::iter::from_fn(next).take(count).collect()
}

fn unchanged<'a>(half: &[Marked<'a>]) -> Vec<Marked<'a>> {
    half.iter().copied().filter(|&(mark, _)| mark == b' ').collect()
}

/// Merges the halves into the order of a unified hunk. It stops where their context disagrees, and
/// also returns whether it reached the end.
fn merge<'a>(mut old: &'a [Marked<'a>], mut new: &'a [Marked<'a>]) -> (Vec<Line>, bool) {
    let mut lines = Vec::new();
    loop {
        let mut replaces = [false; 2];
        for (at, (half, side)) in
            [(&mut old, Side::Removed), (&mut new, Side::Added)].into_iter().enumerate()
        {
            let run;
            (run, *half) = half.split_at(half.iter().take_while(|line| line.0 != b' ').count());
            replaces[at] = run.iter().any(|&(mark, _)| mark == b'!');
            lines.extend(run.iter().map(|&(_, text)| Line { side, text: text.to_owned() }));
        }
        match (old, new) {
            _ if replaces[0] != replaces[1] => return (lines, false),
            ([(_, a), old_rest @ ..], [(_, b), new_rest @ ..]) if a.trim_end() == b.trim_end() => {
                lines.push(Line { side: Side::Context, text: (*a).to_owned() });
                (old, new) = (old_rest, new_rest);
            }
            // Leftover blank lines are no mismatch, since the end of a mail loses them.
            _ => return (lines, old.iter().chain(new).all(|line| *line == (b' ', ""))),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::patch::{Hunk, parse};

    fn read(hunks: &[&str]) -> (String, usize) {
        let hunks: String = hunks.iter().map(|hunk| format!("***************\n{hunk}")).collect();
        let diff = parse(&format!("*** a.c\t1 Apr 2004\t1.1\n--- a.c\t2 Apr 2004\t1.2\n{hunks}"));
        assert_eq!(diff.files[0].path, "a.c");
        (diff.files[0].hunks.iter().map(Hunk::to_string).collect(), diff.cut_hunks)
    }

    #[test]
    fn the_halves_are_interleaved() {
        let hunk =
            "*** 7,11 ****\n- a\n  b\n! c\n! d\n\n--- 8,11 ----\n  b\n! C\n  \n+ é\nThanks\n";
        assert_eq!(read(&[hunk]), ("@@ -7,5 +8,4 @@\n-a\n b\n-c\n-d\n+C\n \n+é\n".into(), 0));
    }

    #[test]
    fn a_half_with_no_change_is_left_out() {
        let adds = "*** 1 ****\n--- 1,2 ----\n  a\n+ b\n";
        let removes = "*** 5,6 ****\n  c\n- d\n--- 6 ----\n\n\n";
        let expected = "@@ -1,1 +1,2 @@\n a\n+b\n@@ -5,2 +6,1 @@\n c\n-d\n";
        assert_eq!(read(&[adds, removes]), (expected.into(), 0));
    }

    #[test]
    fn a_cut_hunk_keeps_its_complete_blocks() {
        let old = "*** 1,4 ****\n! a\n  b\n! one\n! two\n--- 1,4 ----\n! A\n  b\n";
        for ending in ["", "! on", "! one\n\n", "! one\n[...90 lines suppressed...]\n! too\n"] {
            let expected = ("@@ -1,2 +1,2 @@\n-a\n+A\n b\n".into(), 1);
            assert_eq!(read(&[&format!("{old}{ending}")]), expected, "{ending}");
        }
    }

    #[test]
    fn the_halves_of_two_hunks_are_never_paired() {
        let cut = "*** 1 ****\n! a\n[...90 lines suppressed...]\n--- 50 ----\n! b\n";
        let expected = "@@ -1,0 +1,0 @@\n@@ -60,1 +60,1 @@\n-c\n+d\n";
        assert_eq!(read(&[cut, "*** 60 ****\n! c\n--- 60 ----\n! d\n"]), (expected.into(), 1));
    }
}
