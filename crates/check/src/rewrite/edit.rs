//! Applies corrections to a text.

use crate::Finding;
use std::ops::Range;
use typomine_text::prose::line_around;

/// The bytes that make up the marks at the start of a comment's later lines.
const LINE_MARKS: &[u8] = b" \t/#*%;!>-";

/// Some bytes of a text, and what replaces them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub bytes: Range<usize>,
    pub text: String,
}

/// The text after the first correction of each automatic finding. The findings are in order.
pub fn corrected(old: &[u8], findings: &[Finding]) -> Vec<u8> {
    edited(old, &automatic_edits(old, findings))
}

/// The edits that make the first correction of each automatic finding. The findings are in order.
pub fn automatic_edits(text: &[u8], findings: &[Finding]) -> Vec<Edit> {
    let automatic = findings.iter().filter(|finding| finding.is_automatic());
    edits(text, automatic.map(|finding| (finding, finding.corrections[0].as_str())))
}

/// The edits that give each finding its correction. They are in order and do not overlap, given that
/// the findings are in order.
pub fn edits<'a>(
    text: &[u8],
    corrections: impl IntoIterator<Item = (&'a Finding, &'a str)>,
) -> Vec<Edit> {
    let mut edited_to = 0;
    let mut line = 0..0;
    let edit = |(finding, correction): (&Finding, &str)| {
        if finding.bytes.start >= line.end {
            line = line_around(text, finding.bytes.start);
        }
        let replaced = match correction.is_empty() {
            true => deleted_with(text, finding.bytes.clone(), line.clone()),
            false => finding.bytes.clone(),
        };
        let start = replaced.start.max(std::mem::replace(&mut edited_to, replaced.end));
        Edit { bytes: start..replaced.end, text: correction.to_owned() }
    };
    corrections.into_iter().map(edit).collect()
}

/// The text after some edits, which are in order and do not overlap.
pub fn edited(old: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut new = Vec::new();
    let mut copied_to = 0;
    for edit in edits {
        new.extend(&old[copied_to..edit.bytes.start]);
        new.extend(edit.text.as_bytes());
        copied_to = edit.bytes.end;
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
