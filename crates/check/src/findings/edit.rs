//! Applies the automatic findings to a text. The patch and `--write` both use this, so they agree.

use super::position::{Positioned, positions};
use super::{CheckedFile, is_automatic};
use crate::Finding;
use std::ops::Range;

/// The bytes that make up the marks at the start of a comment's later lines.
const LINE_MARKS: &[u8] = b" \t/#*%;!>-";

/// A text after its automatic corrections.
pub struct Corrected {
    pub text: Vec<u8>,
    /// The findings that were not applied, at their places in the new text.
    pub left: Vec<Finding>,
}

pub fn correct(file: &CheckedFile) -> Corrected {
    let old = &file.text[..];
    let mut new = Vec::new();
    let mut left = Vec::new();
    let mut copied_to = 0;
    let mut removed_lines = 0;
    for Positioned { finding, line, .. } in positions(file) {
        if !is_automatic(finding) {
            let start = new.len() + finding.bytes.start.saturating_sub(copied_to);
            let bytes = start..start + finding.bytes.len();
            let line = finding.line - removed_lines;
            left.push(Finding { bytes, line, ..finding.clone() });
            continue;
        }
        let correction = &finding.corrections[0];
        let replaced = match correction.is_empty() {
            true => deleted_with(old, finding.bytes.clone(), line),
            false => finding.bytes.clone(),
        };
        new.extend(&old[copied_to..replaced.start.max(copied_to)]);
        new.extend(correction.as_bytes());
        removed_lines += u32::from(old[replaced.clone()].ends_with(b"\n"));
        copied_to = replaced.end;
    }
    new.extend(&old[copied_to..]);
    Corrected { text: new, left }
}

/// The bytes that go when a word is deleted: the word with one adjoining space, or its whole line
/// if that holds nothing else. An empty line would otherwise split the paragraph.
fn deleted_with(text: &[u8], word: Range<usize>, line: Range<usize>) -> Range<usize> {
    let before = &text[line.start..word.start];
    let after = &text[word.end..line.end];
    let is_first = before.iter().all(|byte| LINE_MARKS.contains(byte));
    let opens_comment = before.windows(2).any(|pair| pair == b"/*");
    let line_end = [&b"\n"[..], b"\r\n"].into_iter().find(|end| text[line.end..].starts_with(end));
    match line_end {
        Some(end) if is_first && !opens_comment && after.trim_ascii().is_empty() => {
            line.start..line.end + end.len()
        }
        _ if before.ends_with(b" ") && !(is_first && after.starts_with(b" ")) => {
            word.start - 1..word.end
        }
        _ => word.start..word.end + usize::from(after.starts_with(b" ")),
    }
}
