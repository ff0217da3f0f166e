//! The Markdown table that goes with a pull request.

use super::misspelling::Misspelling;
use crate::model::FixedLine;
use crate::text::printable;
use anyhow::Result;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::collections::{BTreeSet, HashMap};
use std::io::Write;

/// Characters of an example on either side of its misspelling.
const MARGIN: usize = 40;

const SHORT_SHA: usize = 12;

/// What would end a link or a cell.
const LINK_ENDS: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'|').add(b'\\').add(b'`');

pub fn write(misspellings: &[Misspelling], lines: &[FixedLine], out: &mut dyn Write) -> Result<()> {
    let mut by_pair = HashMap::<_, Vec<&FixedLine>>::new();
    for line in lines {
        by_pair.entry((&line.misspelling, &line.correction)).or_default().push(line);
    }
    writeln!(out, "| Misspelling | Correction | Fixes | Projects | Example | Commit |")?;
    writeln!(out, "|---|---|--:|---|---|---|")?;
    for entry in misspellings.iter().flat_map(|misspelling| &misspelling.entries) {
        let lines = by_pair.remove(&(&entry.misspelling, &entry.correction)).unwrap_or_default();
        let projects: BTreeSet<_> = lines.iter().filter_map(|line| line.project.as_ref()).collect();
        let example = lines.iter().min_by_key(|line| (link(line).is_none(), line.commit.is_none()));
        let cells = [
            code(&entry.misspelling),
            code(&entry.correction),
            entry.fixes.to_string(),
            projects.into_iter().map(|project| code(project)).collect::<Vec<_>>().join(", "),
            example.map(|line| code(&excerpt(line))).unwrap_or_default(),
            example.map(|line| commit(line)).unwrap_or_default(),
        ];
        writeln!(out, "| {} |", cells.join(" | "))?;
    }
    Ok(())
}

/// In a code span, other people's text is neither markup nor an @mention.
fn code(text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let text = printable(text).replace('|', "\\|");
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let (fence, space) = ("`".repeat(longest + 1), if longest > 0 { " " } else { "" });
    format!("{fence}{space}{text}{space}{fence}")
}

fn excerpt(line: &FixedLine) -> String {
    let text = line.old_line.split_whitespace().collect::<Vec<_>>().join(" ");
    // The lower case of `İ` is two characters. Keeping only the first keeps positions equal.
    let lower: String = text.chars().filter_map(|c| c.to_lowercase().next()).collect();
    let word = &line.misspelling;
    let stands_alone = |&(at, _): &(usize, &str)| {
        !lower[..at].ends_with(char::is_alphabetic)
            && !lower[at + word.len()..].starts_with(char::is_alphabetic)
    };
    let found = lower.match_indices(word.as_str()).find(stands_alone).map(|(at, _)| at);
    let at = lower[..found.or_else(|| lower.find(word)).unwrap_or(0)].chars().count();
    let (start, end) = (at.saturating_sub(MARGIN), at + word.chars().count() + MARGIN);
    let dots = |cut: bool| if cut { "…" } else { "" };
    let kept: String = text.chars().take(end).skip(start).collect();
    format!("{}{kept}{}", dots(start > 0), dots(end < text.chars().count()))
}

fn link(line: &FixedLine) -> Option<&str> {
    line.url.as_deref().filter(|url| url.starts_with("https://") || url.starts_with("http://"))
}

fn commit(line: &FixedLine) -> String {
    let name =
        line.commit.as_ref().map(|name| code(&name.chars().take(SHORT_SHA).collect::<String>()));
    match link(line) {
        Some(url) => {
            format!(
                "[{}]({})",
                name.as_deref().unwrap_or("patch"),
                utf8_percent_encode(url, LINK_ENDS)
            )
        }
        None => name.unwrap_or_default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(old_line: &str, url: Option<&str>) -> FixedLine {
        FixedLine {
            misspelling: "teh".into(),
            correction: "the".into(),
            project: Some("lld".into()),
            commit: Some("0123456789abcdef".into()),
            url: url.map(String::from),
            old_line: old_line.into(),
            ..FixedLine::default()
        }
    }

    #[test]
    fn the_example_with_a_link_is_shown_and_stays_in_its_cell() {
        let lines = [
            line("teh first", Some("javascript:alert(1)")),
            line("\tteh `a` | @dev1 \x1b", Some("https://example.org/a (b)|c")),
        ];
        let mut out = Vec::new();
        write(&[Misspelling::of("teh", &["the"])], &lines, &mut out).unwrap();
        assert_eq!(
            String::from_utf8(out).unwrap().lines().last().unwrap(),
            "| `teh` | `the` | 1 | `lld` | `` teh `a` \\| @dev1 \\u{1b} `` \
             | [`0123456789ab`](https://example.org/a%20%28b%29%7Cc) |"
        );
    }

    #[test]
    fn a_long_line_is_cut_around_the_word() {
        let text = format!("Tehran {} Teh {}", "İ".repeat(99), "é".repeat(99));
        let expected = format!("…{} Teh {}…", "İ".repeat(39), "é".repeat(39));
        assert_eq!(excerpt(&line(&text, None)), expected);
    }
}
