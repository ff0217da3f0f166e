//! Finds the lines in which two texts differ.

use super::equal_ends::common_head;
use gix_imara_diff::{Algorithm, Diff, Hunk, InternedInput, Token};

/// Two texts as lists of lines, and the runs of lines that were removed or added.
pub struct LineDiff<'a> {
    pub lines: InternedInput<&'a [u8]>,
    pub runs: Vec<Hunk>,
}

impl<'a> LineDiff<'a> {
    /// Diffs the texts with git's default algorithm and its rule for where a run starts.
    pub fn new(old: &'a [u8], new: &'a [u8]) -> Self {
        let lines = intern(old, new);
        let mut diff = Diff::compute(Algorithm::Myers, &lines);
        diff.postprocess_lines(&lines);
        Self { runs: diff.hunks().collect(), lines }
    }
}

/// Gives each line a token, which is the same for equal lines. Most of the new text repeats long
/// stretches of the old one. So after a known line, the bytes that follow it in both texts are
/// compared, and the tokens of the equal lines are copied. That is far quicker than hashing them.
fn intern<'a>(old: &'a [u8], new: &'a [u8]) -> InternedInput<&'a [u8]> {
    let mut starts = Vec::with_capacity(memchr::memchr_iter(b'\n', old).count() + 1);
    starts.push(0);
    starts.extend(memchr::memchr_iter(b'\n', old).map(|at| at + 1));
    let mut input = InternedInput::default();
    input.interner.reserve(starts.len() + starts.len() / 8);
    input.before.reserve(starts.len());
    input.after.reserve(starts.len());
    // This holds, for each token of the old text, the index of the line after its first use.
    let mut successors = Vec::with_capacity(starts.len());
    for (index, line) in starts.windows(2).enumerate() {
        let token = input.interner.intern(&old[line[0]..line[1]]);
        input.before.push(token);
        if token.0 as usize == successors.len() {
            successors.push(index + 1);
        }
    }
    if let unfinished @ [_, ..] = &old[starts[starts.len() - 1]..] {
        input.before.push(input.interner.intern(unfinished));
    }
    let mut rest = new;
    while !rest.is_empty() {
        let line;
        (line, rest) = rest.split_at(memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1));
        let token @ Token(number) = input.interner.intern(line);
        input.after.push(token);
        if let Some(&next) = successors.get(number as usize) {
            let equal_until = starts[next] + common_head(&old[starts[next]..], rest);
            let count = starts[next + 1..].iter().take_while(|&&end| end <= equal_until).count();
            input.after.extend_from_slice(&input.before[next..next + count]);
            rest = &rest[starts[next + count] - starts[next]..];
        }
    }
    input
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded())]

        #[test]
        fn copied_tokens_are_those_that_hashing_gives(old in "[ab\n]{0,40}", new in "[ab\n]{0,40}") {
            let old = old.as_bytes();
            let new = new.as_bytes();
            let ours = intern(old, new);
            let plain = InternedInput::new(old, new);
            prop_assert_eq!((ours.before, ours.after), (plain.before, plain.after));
        }
    }
}
