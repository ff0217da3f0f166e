//! Finds the comments and strings of changed lines in the whole file. A hunk alone does not show
//! that a comment or string began above it.

use super::kind_of;
use crate::model::{Context, Edit};
use crate::patch::{ContextStart, Hunk, Side};
use typomine_text::prose::{FileContexts, tokenize};

/// Whether the whole file could give these edits other contexts than their hunks did. It cannot in a
/// document. It hardly can in a line that is a comment from its start, or that is a statement.
pub fn needs_whole_file(path: &str, edits: &[Edit]) -> bool {
    let is_settled = |edit: &Edit| {
        let line = edit.new_line.text.trim();
        match edit.context {
            Context::Comment => ["//", "/*", "#"].iter().any(|mark| line.starts_with(mark)),
            _ => line.ends_with([';', '{']) && line.contains(['(', '=']),
        }
    };
    let kind = kind_of(path);
    !kind.is_document() && !kind.is_generated && !edits.iter().all(is_settled)
}

/// Notes the contexts of the hunks' changed lines, given the file before and after the change. The
/// hunks are in the order of the file.
pub fn add_contexts(path: &str, hunks: &mut [Hunk], old_file: &[u8], new_file: &[u8]) {
    let mut old_file = Version::new(path, old_file);
    let mut new_file = Version::new(path, new_file);
    for hunk in hunks {
        let mut old_number = hunk.old_start as usize;
        let mut new_number = hunk.new_start as usize;
        for (index, line) in hunk.lines.iter().enumerate() {
            match line.side {
                Side::Removed => {
                    old_file.describe(old_number, index, &line.text, &mut hunk.contexts)
                }
                Side::Added => new_file.describe(new_number, index, &line.text, &mut hunk.contexts),
                Side::Context => {}
            }
            old_number += usize::from(line.side != Side::Added);
            new_number += usize::from(line.side != Side::Removed);
        }
    }
}

/// One version of the file, which is read from its start onwards.
struct Version<'a> {
    bytes: &'a [u8],
    contexts: FileContexts<'a>,
    /// The number of the line that was described last.
    line_number: usize,
    line_start: usize,
}

impl<'a> Version<'a> {
    fn new(path: &str, bytes: &'a [u8]) -> Self {
        let contexts = FileContexts::new(&kind_of(path), bytes);
        Self { bytes, contexts, line_number: 1, line_start: 0 }
    }

    /// Adds a start for each word that has another context than the word before it. `text` is the
    /// line with this `number` in the file, and with this `index` in its hunk.
    fn describe(
        &mut self,
        number: usize,
        index: usize,
        text: &str,
        starts: &mut Vec<ContextStart>,
    ) {
        let line_ends = memchr::memchr_iter(b'\n', &self.bytes[self.line_start..]);
        let passed = line_ends.take(number.saturating_sub(self.line_number)).last();
        self.line_start += passed.map_or(0, |end| end + 1);
        self.line_number = number;
        let line_start = self.line_start;
        // A line that is not UTF-8 was decoded with one character for each of its bytes.
        let is_utf8 = self.bytes[line_start..].starts_with(text.as_bytes());
        let mut tokens = Vec::new();
        tokenize(text, index, &mut tokens);
        let mut in_file = line_start;
        let mut previous_start = 0;
        for token in tokens {
            let passed = &text[previous_start..token.start];
            in_file += if is_utf8 { passed.len() } else { passed.chars().count() };
            let context = self.contexts.at(in_file);
            if starts.last().is_none_or(|last| last.context != context) {
                starts.push(ContextStart { line: index, offset: token.start, context });
            }
            previous_start = token.start;
        }
    }
}
