//! Works out the line and the columns of each finding in a file.

use super::CheckedFile;
use crate::Finding;
use std::ops::Range;
use typomine_text::prose::line_around;

/// A finding with its place in its line.
pub struct Positioned<'a> {
    pub finding: &'a Finding,
    /// The bytes of the line, without its end and without a byte-order mark.
    pub line: Range<usize>,
    /// The column of the first character, counted from 1.
    pub column: usize,
    /// The column after the last character.
    pub end_column: usize,
}

/// Positions the findings of a file. The work is linear even if one line holds them all.
pub fn positions(file: &CheckedFile) -> impl Iterator<Item = Positioned<'_>> {
    positions_in(&file.text, &file.findings)
}

/// Positions some findings of a text, which are in order.
pub fn positions_in<'a>(
    text: &'a [u8],
    findings: &'a [Finding],
) -> impl Iterator<Item = Positioned<'a>> {
    let mut line = 0..0;
    let mut is_utf8 = true;
    let mut counted_to = 0;
    let mut column = 1;
    findings.iter().map(move |finding| {
        if finding.is_in_name() {
            return Positioned { finding, line: 0..0, column: 1, end_column: 1 };
        }
        if finding.bytes.start >= line.end {
            line = line_around(text, finding.bytes.start);
            (is_utf8, counted_to, column) =
                (str::from_utf8(&text[line.clone()]).is_ok(), line.start, 1);
        }
        // A line that is not UTF-8 is read as windows-1252, where each byte is a character.
        let characters = |bytes: Range<usize>| {
            text[bytes].iter().filter(|&&byte| !is_utf8 || byte & 0xc0 != 0x80).count()
        };
        column += characters(counted_to..finding.bytes.start);
        counted_to = finding.bytes.start;
        let end_column = column + characters(finding.bytes.clone());
        Positioned { finding, line: line.clone(), column, end_column }
    })
}
