//! The lines of a patch.

use std::fmt;
use typomine_text::Context;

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
    /// Where comments, strings and code start in the changed lines, in order, as the whole file shows
    /// it. It is empty if only the hunk was at hand.
    pub contexts: Vec<ContextStart>,
}

/// The place in a hunk from which words have one context, up to the next such place.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ContextStart {
    /// The index of the line in the hunk.
    pub line: usize,
    /// The offset in that line, in bytes.
    pub offset: usize,
    pub context: Context,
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

/// How many unchanged lines are kept on either side of a block. It is the same as in most mailed
/// patches.
pub const CONTEXT_LINES: usize = 3;

impl Hunk {
    /// Splits the hunk into one for each run of lines that both removes and adds, since only those
    /// can replace a word.
    pub fn into_blocks(self) -> Vec<Self> {
        let is_context = |line: &Line| line.side == Side::Context;
        let runs: Vec<&[Line]> =
            self.lines.chunk_by(|a, b| is_context(a) == is_context(b)).collect();
        let replaces = |run: &[Line]| {
            [Side::Removed, Side::Added]
                .iter()
                .all(|&side| run.iter().any(|line| line.side == side))
        };
        let is_margin = |run: &&[Line]| run.len() <= CONTEXT_LINES && is_context(&run[0]);
        if matches!(runs.iter().filter(|run| !is_margin(run)).collect::<Vec<_>>()[..], [run] if replaces(run))
        {
            return vec![self];
        }
        let mut blocks = Vec::new();
        let mut old_start = self.old_start;
        let mut new_start = self.new_start;
        for (at, run) in runs.iter().enumerate() {
            if replaces(run) {
                let before = runs[..at].last().copied().unwrap_or_default();
                let before = &before[before.len().saturating_sub(CONTEXT_LINES)..];
                let after = runs.get(at + 1).copied().unwrap_or_default();
                blocks.push(Self {
                    old_start: old_start.saturating_sub(before.len() as u32),
                    new_start: new_start.saturating_sub(before.len() as u32),
                    lines: [before, run, &after[..after.len().min(CONTEXT_LINES)]].concat(),
                    contexts: Vec::new(),
                });
            }
            old_start = old_start.saturating_add(count_without(run, Side::Added) as u32);
            new_start = new_start.saturating_add(count_without(run, Side::Removed) as u32);
        }
        blocks
    }

    /// The context at an offset of a changed line, if the whole file was at hand.
    pub fn context_at(&self, line: usize, offset: usize) -> Option<Context> {
        let after =
            self.contexts.partition_point(|start| (start.line, start.offset) <= (line, offset));
        self.contexts[..after].last().map(|start| start.context)
    }

    /// The nearest lines above and below one line of the old file, if the hunk has a line with this
    /// number that holds this text.
    pub fn around(&self, old_number: u32, text: &str) -> Option<[Vec<String>; 2]> {
        let old = || self.lines.iter().filter(|line| line.side != Side::Added);
        let at = old_number.checked_sub(self.old_start)? as usize;
        old().nth(at).filter(|line| line.text.contains(text))?;
        let texts = |start: usize, end: usize| {
            old().take(end).skip(start).map(|line| line.text.clone()).collect()
        };
        Some([texts(at.saturating_sub(CONTEXT_LINES), at), texts(at + 1, at + 1 + CONTEXT_LINES)])
    }

    pub fn removed_lines(&self) -> usize {
        self.lines.len() - count_without(&self.lines, Side::Removed)
    }
}

/// Removes the changed lines at the end of a truncated hunk, since the rest of their block may be
/// missing.
pub(super) fn drop_open_block(lines: &mut Vec<Line>) {
    // An empty line after the point of truncation is not context, so it does not end a block.
    while lines.pop_if(|line| line.side == Side::Context && line.text.is_empty()).is_some() {}
    let context = lines.iter().rposition(|line| line.side == Side::Context);
    lines.truncate(context.map_or(0, |index| index + 1));
}

fn count_without(lines: &[Line], side: Side) -> usize {
    lines.iter().filter(|line| line.side != side).count()
}

/// Writes unified-diff text, which [`super::unified::parse_hunks`] reads back. The contexts follow the
/// `@@` line's numbers, as in `3:0:identifier 3:12:comment`.
impl fmt::Display for Hunk {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let without = |side: Side| count_without(&self.lines, side);
        let old = without(Side::Added);
        let new = without(Side::Removed);
        write!(out, "@@ -{},{old} +{},{new} @@", self.old_start, self.new_start)?;
        for ContextStart { line, offset, context } in &self.contexts {
            write!(out, " {line}:{offset}:{}", context.as_ref())?;
        }
        writeln!(out)?;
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
