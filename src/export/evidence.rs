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

/// The fewest words that show what a sentence means.
const SENTENCE: usize = 5;

const SHORT_SHA: usize = 12;

/// What would end a link or a cell.
const LINK_ENDS: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'|').add(b'\\').add(b'`');

pub fn write(misspellings: &[Misspelling], lines: &[FixedLine], out: &mut dyn Write) -> Result<()> {
    let mut by_pair = HashMap::<_, Vec<&FixedLine>>::new();
    for line in lines {
        by_pair.entry((&line.misspelling, &line.correction)).or_default().push(line);
    }
    writeln!(
        out,
        "| Misspelling | Correction | Fixes | Projects | Example | Commit | Authors | Alternatives |"
    )?;
    writeln!(out, "|---|---|--:|---|---|---|--:|---|")?;
    for misspelling in misspellings {
        for entry in &misspelling.entries {
            let lines =
                by_pair.remove(&(&entry.misspelling, &entry.correction)).unwrap_or_default();
            let projects: BTreeSet<_> =
                lines.iter().filter_map(|line| line.project.as_ref()).collect();
            let example = lines.iter().min_by_key(|line| obscurity(line));
            let cells = [
                code(&entry.misspelling),
                code(&entry.correction),
                entry.fixes.to_string(),
                codes(projects),
                example.map(|line| code(&excerpt(line))).unwrap_or_default(),
                example.map(|line| commit(line)).unwrap_or_default(),
                misspelling.spread_of(entry).authors.to_string(),
                codes(&misspelling.alternatives),
            ];
            writeln!(out, "| {} |", cells.join(" | "))?;
        }
    }
    Ok(())
}

/// What makes an example hard to judge at a glance, worst first. `Wait until we recieve it` has
/// none of it, and `rc = do_recieve(fd)` has the first two.
fn obscurity(line: &FixedLine) -> [bool; 6] {
    let lower = line.old_line.to_lowercase();
    let words: Vec<_> =
        lower.split_whitespace().map(bare).filter(|word| !word.is_empty()).collect();
    let plain = words.iter().filter(|word| word.chars().all(|c| c.is_alphabetic() || c == '\''));
    let is_sentence = words.len() >= SENTENCE && plain.count() + 1 >= words.len();
    let corrected = lower.replace(&line.misspelling, &line.correction.to_lowercase());
    [
        !words.contains(&line.misspelling.as_str()),
        !is_sentence,
        corrected.trim() != line.new_line.to_lowercase().trim(),
        link(line).is_none(),
        line.commit.is_none(),
        excerpt(line).contains('…'),
    ]
}

/// `(word),` as `word`.
fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

fn codes<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    texts.into_iter().map(|text| code(text)).collect::<Vec<_>>().join(", ")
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
             | [`0123456789ab`](https://example.org/a%20%28b%29%7Cc) | 0 |  |"
        );
    }

    #[test]
    fn the_clearest_example_is_a_sentence_in_which_only_the_word_changed() {
        let fixed =
            |old: &str, new: &str, url| FixedLine { new_line: new.into(), ..line(old, url) };
        let url = Some("https://example.org/1");
        let worst_first = [
            fixed("rc = get_teh_lock(fd);", "rc = get_the_lock(fd);", url),
            fixed("// teh lock", "// the lock", url),
            fixed("// We wait for teh lock here.", "// Wait for the lock.", url),
            fixed("// We wait for teh lock here.", "// We wait for the lock here.", None),
            fixed("// We wait for teh lock here.", "// We wait for the lock here.", url),
        ];
        assert!(worst_first.iter().map(obscurity).is_sorted_by(|a, b| a > b));
    }

    #[test]
    fn a_long_line_is_cut_around_the_word() {
        let text = format!("Tehran {} Teh {}", "İ".repeat(99), "é".repeat(99));
        let expected = format!("…{} Teh {}…", "İ".repeat(39), "é".repeat(39));
        assert_eq!(excerpt(&line(&text, None)), expected);
    }
}
