//! Finds the files and hunks of a patch in a text that may also hold prose.

use super::cursor::Cursor;
use super::{FilePatch, context, unified};

/// The files of a patch that have hunks.
#[derive(Debug, Default, PartialEq)]
pub struct Diff {
    pub files: Vec<FilePatch>,
    /// How many hunks have fewer lines than their headers say. Their complete blocks are kept.
    pub cut_hunks: usize,
}

/// Reads unified and context diffs. A hunk with no file header before it is prose.
pub fn parse(text: &str) -> Diff {
    let mut diff = Diff::default();
    let mut rest = Cursor(text);
    while let Some(line) = rest.peek() {
        let renamed = || line.strip_prefix("rename to ").map(str::to_owned);
        let header = unified::file_header(rest).or_else(|| context::file_header(rest));
        if let Some(path) = header.or_else(renamed) {
            diff.files.push(FilePatch { path, hunks: Vec::new() });
        } else if let Some(file) = diff.files.last_mut()
            && let Some((hunk, is_whole)) =
                unified::hunk(&mut rest).or_else(|| context::hunk(&mut rest))
        {
            diff.cut_hunks += usize::from(!is_whole);
            file.hunks.push(hunk);
            continue;
        }
        rest.advance();
    }
    diff.files.retain(|file| !file.hunks.is_empty());
    diff
}
