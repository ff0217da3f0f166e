//! The lines of a patch.

use std::fmt;
use std::ops::Range;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FilePatch {
    pub path: String,
    pub hunks: Vec<Hunk>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hunk {
    pub old_start: u32,
    pub new_start: u32,
    pub lines: Vec<Line>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    pub side: Side,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Context,
    Removed,
    Added,
}

impl Hunk {
    /// The runs of changed lines that both remove and add: only these can replace a word.
    pub fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        let is_context = |line: &Line| line.side == Side::Context;
        let mut end = 0;
        self.lines.chunk_by(move |a, b| is_context(a) == is_context(b)).filter_map(move |run| {
            end += run.len();
            let has = |side: Side| run.iter().any(|line| line.side == side);
            (has(Side::Removed) && has(Side::Added)).then(|| end - run.len()..end)
        })
    }
}

/// Writes unified-diff text, which [`super::unified::parse_hunks`] reads back.
impl fmt::Display for Hunk {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let without = |side: Side| self.lines.iter().filter(|line| line.side != side).count();
        let (old, new) = (without(Side::Added), without(Side::Removed));
        writeln!(out, "@@ -{},{old} +{},{new} @@", self.old_start, self.new_start)?;
        self.lines.iter().try_for_each(|line| {
            let marker = match line.side {
                Side::Context => ' ',
                Side::Removed => '-',
                Side::Added => '+',
            };
            writeln!(out, "{marker}{}", line.text)
        })
    }
}
