//! A misspelling with its corrections, and what a checker may safely do with it.

use super::word_file::fold;
use crate::model::{Entry, Spread};
use std::collections::BTreeMap;

const APOSTROPHES: [char; 2] = ['\'', '’'];

#[derive(Debug, Clone, Default)]
pub struct Misspelling {
    pub word: String,
    /// All of them, best first, whatever the selection. If `--min-fixes` dropped `with` from
    /// `wich->which, with`, a checker would apply `which` unasked.
    pub corrections: Vec<String>,
    /// Likely corrections that no fix was seen to make.
    pub alternatives: Vec<String>,
    /// The dictionary lets a checker apply the correction, which is then the only one here.
    pub is_certain: bool,
    /// How widely each correction was made. Read only if the selection or the evidence needs it.
    pub spread: BTreeMap<String, Spread>,
    /// The selected entries, with their figures.
    pub entries: Vec<Entry>,
}

/// What the database has of the chosen classes, each sorted by misspelling, best correction first.
#[derive(Clone, Default)]
pub struct Stock {
    pub dictionary: Vec<Entry>,
    /// Pairs of the other classes, in the shape of entries.
    pub data: Vec<Entry>,
}

impl Misspelling {
    /// The words that have a `selected` entry, sorted. Their corrections come from `everywhere`.
    pub fn group(everywhere: Stock, selected: Stock) -> Vec<Self> {
        let mut by_word = BTreeMap::<String, Self>::new();
        for (entries, is_data) in [(everywhere.dictionary, false), (everywhere.data, true)] {
            for Entry { misspelling: word, correction, .. } in entries {
                let group = by_word.entry(word.clone()).or_insert(Self { word, ..Self::default() });
                group.is_certain = !is_data && group.corrections.is_empty();
                if !group.corrections.iter().any(|right| fold(right) == fold(&correction)) {
                    group.corrections.push(correction);
                }
            }
        }
        for entry in selected.dictionary.into_iter().chain(selected.data) {
            // A pair that a person accepted is both an entry and a member of its class.
            if let Some(group) = by_word.get_mut(&entry.misspelling)
                && !group.entries.iter().any(|other| other.correction == entry.correction)
            {
                group.entries.push(entry);
            }
        }
        by_word.into_values().filter(|group| !group.entries.is_empty()).collect()
    }

    pub fn fixes(&self) -> usize {
        self.entries.iter().map(|entry| entry.fixes).sum()
    }

    pub fn confidence(&self) -> f64 {
        self.entries.iter().map(|entry| entry.confidence).fold(0.0, f64::max)
    }

    /// What a checker shows its user.
    pub fn offered(&self) -> Vec<&str> {
        self.corrections.iter().chain(&self.alternatives).map(String::as_str).collect()
    }

    pub fn spread_of(&self, entry: &Entry) -> Spread {
        self.spread.get(&entry.correction).copied().unwrap_or_default()
    }

    pub fn sole_correction(&self) -> Result<&str, &'static str> {
        match self.offered()[..] {
            [only] => Ok(only),
            _ => Err("several corrections, and the format takes one"),
        }
    }

    /// The correction that a checker may apply without asking.
    pub fn automatic_fix(&self) -> Option<&str> {
        let right = self.sole_correction().ok()?;
        (self.is_certain && keeps_code_whole(&self.word, right)).then_some(right)
    }

    /// Refuses text such as `c,p` or `a->b`, which a checker would read as syntax. Most have no
    /// way to escape it.
    pub fn check_words(&self) -> Result<(), &'static str> {
        let (wrong, offered) = (&self.word, self.offered());
        if wrong.is_empty() || offered.contains(&"") {
            Err("an inserted or dropped word")
        } else if offered.iter().any(|right| right.to_lowercase() == wrong.to_lowercase()) {
            Err("only the letter case differs, which checkers ignore")
        } else if !is_word(wrong) || *wrong != wrong.to_lowercase() {
            Err("the misspelling is not one lower-case word")
        } else if !offered.iter().all(|right| right.split(' ').all(is_word)) {
            Err("a correction is not made of words")
        } else {
            Ok(())
        }
    }
}

fn is_word(text: &str) -> bool {
    let joins = |c: char| APOSTROPHES.contains(&c) || matches!(c, '-' | '_');
    text.starts_with(char::is_alphanumeric)
        && text.ends_with(char::is_alphanumeric)
        && text.chars().all(|c| c.is_alphanumeric() || joins(c))
}

/// Whether a name is still one name after the rewrite, and a quoted string one string.
/// `int alot;` must not become `int a lot;`, nor `'doesnt'` become `'doesn't'`.
fn keeps_code_whole(wrong: &str, right: &str) -> bool {
    let fits = |c: char| {
        c.is_ascii_alphanumeric() || wrong.contains(c) || (c.is_alphabetic() && !wrong.is_ascii())
    };
    // `does'nt` can be neither a name nor inside '...', so `doesn't` breaks nothing.
    wrong.contains('\'') || (right.starts_with(char::is_alphabetic) && right.chars().all(fits))
}

#[cfg(test)]
impl Misspelling {
    /// An entry with one fix for each correction.
    pub fn of(wrong: &str, corrections: &[&str]) -> Self {
        let entry = |right: &&str| Entry {
            misspelling: wrong.into(),
            correction: (*right).into(),
            fixes: 1,
            occurrences: 2,
            confidence: 0.75,
            first_seen: None,
            last_seen: None,
            ..Entry::default()
        };
        Self {
            word: wrong.into(),
            corrections: corrections.iter().map(|&right| right.into()).collect(),
            entries: corrections.iter().map(entry).collect(),
            is_certain: corrections.len() == 1,
            ..Self::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fix_is_automatic_only_if_a_name_stays_a_name() {
        let automatic = |wrong, right| Misspelling::of(wrong, &[right]).automatic_fix().is_some();
        assert!(automatic("githbu", "GitHub"));
        assert!(automatic("does'nt", "doesn't"));
        assert!(automatic("non-existant", "non-existent"));
        assert!(automatic("naïev", "naïve"));
        for right in ["a lot", "a'lot", "a-lot", "àlot", "1lot"] {
            assert!(!automatic("alot", right), "{right}");
        }
    }

    #[test]
    fn ambiguous_entries_and_data_are_never_automatic() {
        assert_eq!(Misspelling::of("wich", &["which", "with"]).automatic_fix(), None);
        assert_eq!(
            Misspelling { is_certain: false, ..Misspelling::of("form", &["from"]) }.automatic_fix(),
            None
        );
    }
}
