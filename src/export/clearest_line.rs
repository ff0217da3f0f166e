//! Chooses the line that shows a fix best, and cuts it to size.

use crate::model::FixedLine;

/// An excerpt keeps this many characters on either side of its misspelling.
const MARGIN: usize = 40;

/// A line needs at least this many words to show what its sentence means.
const SENTENCE: usize = 5;

/// Lists the faults that make a line hard to judge at a glance, worst first. `Wait until we recieve
/// it` has none, and `rc = do_recieve(fd)` has the first two.
pub fn obscurity(line: &FixedLine) -> [bool; 6] {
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

/// Strips the punctuation around a word, so that `(word),` becomes `word`.
fn bare(word: &str) -> &str {
    word.trim_matches(|c: char| !c.is_alphanumeric())
}

pub fn excerpt(line: &FixedLine) -> String {
    let text = line.old_line.split_whitespace().collect::<Vec<_>>().join(" ");
    // The lower case of `İ` is two characters. Only the first is kept, so that positions in `lower`
    // match those in `text`.
    let lower: String = text.chars().filter_map(|c| c.to_lowercase().next()).collect();
    let word = &line.misspelling;
    let stands_alone = |&(at, _): &(usize, &str)| {
        !lower[..at].ends_with(char::is_alphabetic)
            && !lower[at + word.len()..].starts_with(char::is_alphabetic)
    };
    let found = lower.match_indices(word.as_str()).find(stands_alone).map(|(at, _)| at);
    let at = lower[..found.or_else(|| lower.find(word)).unwrap_or(0)].chars().count();
    let start = at.saturating_sub(MARGIN);
    let end = at + word.chars().count() + MARGIN;
    let dots = |cut: bool| if cut { "…" } else { "" };
    let kept: String = text.chars().take(end).skip(start).collect();
    format!("{}{kept}{}", dots(start > 0), dots(end < text.chars().count()))
}

pub fn link(line: &FixedLine) -> Option<&str> {
    line.url.as_deref().filter(|url| url.starts_with("https://") || url.starts_with("http://"))
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub fn line(old_line: &str, url: Option<&str>) -> FixedLine {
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
