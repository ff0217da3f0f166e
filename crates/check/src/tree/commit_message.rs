//! Which part of a commit message is its author's text.

use crate::{Finding, FindingKind};
use gix::bstr::ByteSlice;
use std::path::Path;
use typomine_text::prose::is_among;

/// The path of a commit message in its tree. In capitals, it is the name of a plain document.
pub const PATH: &str = "<MESSAGE>";

/// The names of the files in which git has a message edited.
const NAMES: [&str; 4] = ["COMMIT_EDITMSG", "MERGE_MSG", "SQUASH_MSG", "TAG_EDITMSG"];

/// Everything from this line on is the diff that `git commit --verbose` shows.
const SCISSORS: &str = " ------------------------ >8 ------------------------";

/// The marks that git chooses from if `core.commentChar` is `auto`.
const AUTOMATIC_MARKS: &[u8] = b"#;@!$%^&|:";

pub fn is_named_so(path: &Path) -> bool {
    path.file_name().is_some_and(|name| NAMES.iter().any(|known| name == *known))
}

/// Whether a message has a misspelling because its commit corrects it, as in "Fix teh -> the". The
/// message must speak of a correction. It must also have the right word beside the wrong one, or
/// the commit must remove the wrong one. `removed` holds the lines that the commit removes.
pub fn names_what_it_fixes(message: &[u8], removed: &[u8], finding: &Finding) -> bool {
    const SIGNS: [&str; 8] = ["typo", "spell", "spelt", "renam", "->", "=>", "→", "s/"];
    let has =
        |text: &[u8], word: &str| text.to_ascii_lowercase().contains_str(word.to_ascii_lowercase());
    let line = &message[typomine_text::prose::line_around(message, finding.bytes.start)];
    let is_on_line = |right: &String| {
        line.split(|byte| !byte.is_ascii_alphabetic())
            .any(|word| word.eq_ignore_ascii_case(right.as_bytes()))
    };
    finding.kind == FindingKind::Word
        && SIGNS.iter().any(|sign| has(message, sign))
        && (finding.corrections.iter().any(is_on_line) || has(removed, &finding.text))
}

/// The message with spaces in place of its comment lines and trailers, and without its diff. Every
/// other byte keeps its offset. `mark` starts a comment, and is `#` if it is not given.
pub fn authors_text(message: &[u8], mark: Option<&str>) -> Vec<u8> {
    let mut lines = Vec::from_iter(message.lines_with_terminator());
    let is_cut = |line: &&[u8]| {
        line.trim_end().ends_with(SCISSORS.as_bytes()) || line.starts_with(b"diff --git ")
    };
    lines.truncate(lines.iter().position(is_cut).unwrap_or(lines.len()));
    let mark = match mark.unwrap_or("#") {
        // git's own comments come last.
        "auto" => {
            let last = lines.iter().rfind(|line| !line.trim().is_empty());
            last.map(|line| &line[..1])
                .filter(|first| AUTOMATIC_MARKS.contains(&first[0]))
                .unwrap_or(b"#")
        }
        mark => mark.as_bytes(),
    };
    let mut is_kept = Vec::from_iter(lines.iter().map(|line| !line.starts_with(mark)));
    // `git commit -m '#12 Mend it'` keeps its subject, and git's own comments start with no number.
    if let [[b'#', b'0'..=b'9', ..], ..] = lines[..] {
        is_kept[0] = true;
    }
    let written = Vec::from_iter((0..lines.len()).filter(|&at| is_kept[at]));
    let paragraphs = written.split(|&at| lines[at].trim().is_empty());
    let body = paragraphs.filter(|paragraph| !paragraph.is_empty()).skip(1);
    if let Some(last) = body.last() {
        let mut is_in_trailer = false;
        for &at in last {
            is_in_trailer =
                is_trailer(lines[at]) || is_in_trailer && lines[at][0].is_ascii_whitespace();
            is_kept[at] = !is_in_trailer;
        }
    }
    let blank = |byte: &u8| if b"\r\n".contains(byte) { *byte } else { b' ' };
    let line = |(line, is_kept): (&[u8], bool)| match is_kept {
        true => line.to_vec(),
        false => line.iter().map(blank).collect(),
    };
    lines.into_iter().zip(is_kept).flat_map(line).collect()
}

/// Whether a line is like `Signed-off-by: Dev <dev@example.org>`. A sentence after a label, as in
/// `Problem: the queue is never emptied`, is the author's text.
fn is_trailer(line: &[u8]) -> bool {
    const PLAIN_KEYS: &str =
        "bug cc closes fixes link ref refs resolves reverts reviewers see subscribers";
    let Some((key, value)) = line.split_once_str(": ") else { return false };
    let is_known = key.contains(&b'-') || is_among(&key.to_str_lossy().to_lowercase(), PLAIN_KEYS);
    !key.is_empty()
        && key.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b'-')
        && (is_known || value.contains(&b'@') || value.fields_with(char::is_whitespace).count() < 4)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_labelled_sentence_and_a_numbered_subject_are_the_authors_text() {
        let message = "#12 Mend it\n\nProblem: the queue is never emptied\nFixes: 1a2b3c (\"Add a new queue\")\n# Note\n";
        let text = authors_text(message.as_bytes(), None);
        let words = Vec::from_iter(text.fields_with(char::is_whitespace)).join(&b' ');
        assert_eq!(words.as_bstr(), "#12 Mend it Problem: the queue is never emptied");
    }
}
