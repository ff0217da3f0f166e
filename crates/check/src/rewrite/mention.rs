//! Tells a sentence that is about a misspelling from one that only has it.

use crate::Finding;
use typomine_text::decode;
use typomine_text::prose::{Document, is_among};

/// How many bytes on either side of a mistake may belong to its sentence.
const REACH: usize = 200;

/// The starts of the words with which people write about spelling.
const ABOUT_SPELLING: [&str; 7] =
    ["spell", "spelt", "misspel", "mispel", "mistyp", "autocorrect", "codespell"];

/// After these, a word is more likely named than used.
const NAMING: &str = "word words named called write writes wrote type types typed say says said";

/// In a sentence that has both spellings, these show that it compares them.
const COMPARING: &str = "write writes written wrote type typed mean means meant search searching \
    find finds match matches accept accepts accepted rename renamed renames replace replaced \
    correct corrected fix fixed fixes instead alias";

/// The words that set a misspelling beside its correction, as in "seperate instead of separate".
const CONTRASTS: &str = "to with by for not instead of rather than vs versus or and as is was now \
    be should becomes became means meant read reads into from formerly previously";

/// A misspelling is set beside its correction only if at most this many words lie between them.
const MOST_WORDS_BETWEEN: usize = 3;

/// Whether the sentence of a finding speaks of spelling, or sets the mistake beside its correction.
/// `line` is the index of the finding's line in the document.
pub fn is_about_spelling(document: &Document<'_>, line: usize, finding: &Finding) -> bool {
    let text = document.text();
    let lines = document.lines();
    let first = if lines[line].continues { line.saturating_sub(1) } else { line };
    let last = lines.get(line + 1).filter(|next| next.continues).unwrap_or(&lines[line]);
    let start = lines[first].bytes.start.max(finding.bytes.start.saturating_sub(REACH));
    let end = last.bytes.end.clamp(finding.bytes.end, finding.bytes.end + REACH);
    let in_one_line = |bytes: &[u8]| decode(bytes).to_lowercase().replace(['\r', '\n'], " ");
    let before = in_one_line(&text[start..finding.bytes.start]);
    let after = in_one_line(&text[finding.bytes.end..end]);
    let before: Vec<&str> = words(before.rsplit(". ").next().unwrap_or_default()).rev().collect();
    let after: Vec<&str> = words(after.split(". ").next().unwrap_or_default()).collect();
    let speaks_of_spelling = |word: &&str| {
        is_among(word, "sic typo typos")
            || ABOUT_SPELLING.iter().any(|start| word.starts_with(start))
    };
    let right = finding.corrections[0].to_lowercase();
    let is_beside_correction = |outwards: &[&str]| {
        let found = outwards.iter().take(MOST_WORDS_BETWEEN + 1).position(|word| *word == right);
        found.is_some_and(|at| {
            at > 0 && outwards[..at].iter().all(|word| is_among(word, CONTRASTS) || is_arrow(word))
        })
    };
    let sentence = || before.iter().chain(&after);
    let calls_it_wrong =
        matches!(after[..], ["by", "mistake", ..] | ["which", "is", "wrong" | "incorrect", ..]);
    sentence().any(speaks_of_spelling)
        || calls_it_wrong
        || sentence().any(|word| *word == right) && sentence().any(|word| is_among(word, COMPARING))
        || before.first() == Some(&"from") && before.iter().any(|word| word.starts_with("renam"))
        || before.first().is_some_and(|word| is_among(word, NAMING))
        || is_beside_correction(&before)
        || is_beside_correction(&after)
}

/// The words and arrows of a text, without the punctuation around them.
fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let bare = |word| {
        if is_arrow(word) { word } else { str::trim_matches(word, |c: char| !c.is_alphanumeric()) }
    };
    text.split_whitespace().map(bare).filter(|word| !word.is_empty())
}

fn is_arrow(word: &str) -> bool {
    is_among(word, "-> --> => ==> → ⇒ > / |")
}
