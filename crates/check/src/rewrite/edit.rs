//! Applies the automatic findings to a text.

use crate::Finding;
use std::ops::Range;
use typomine_text::prose::line_around;

/// The bytes that make up the marks at the start of a comment's later lines.
const LINE_MARKS: &[u8] = b" \t/#*%;!>-";

/// The text after the first correction of each automatic finding. The findings are in order.
pub fn corrected(old: &[u8], findings: &[Finding]) -> Vec<u8> {
    let mut new = Vec::new();
    let mut copied_to = 0;
    let mut line = 0..0;
    for finding in findings.iter().filter(|finding| finding.is_automatic()) {
        if finding.bytes.start >= line.end {
            line = line_around(old, finding.bytes.start);
        }
        let correction = &finding.corrections[0];
        let replaced = match correction.is_empty() {
            true => deleted_with(old, finding.bytes.clone(), line.clone()),
            false => finding.bytes.clone(),
        };
        new.extend(&old[copied_to..replaced.start.max(copied_to)]);
        new.extend(correction.as_bytes());
        copied_to = replaced.end;
    }
    new.extend(&old[copied_to..]);
    new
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
