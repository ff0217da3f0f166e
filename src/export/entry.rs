//! A misspelling with its corrections, and what a checker may safely do with it.

use crate::store::DictionaryRow;

const APOSTROPHES: [char; 2] = ['\'', '’'];

#[derive(Debug, Clone, Default)]
pub struct Entry {
    pub misspelling: String,
    /// All of them, best first, whatever the selection: a filter must not make an
    /// ambiguous word look certain.
    pub corrections: Vec<String>,
    /// The selected pairs, with their figures.
    pub rows: Vec<DictionaryRow>,
    /// It holds a pair from outside the dictionary, so the "misspelling" may be right.
    pub is_data: bool,
}

impl Entry {
    pub fn fixes(&self) -> i64 {
        self.rows.iter().map(|row| row.fixes).sum()
    }

    pub fn confidence(&self) -> f64 {
        self.rows.iter().map(|row| row.confidence).fold(0.0, f64::max)
    }

    pub fn sole_correction(&self) -> Result<&str, &'static str> {
        match self.corrections.as_slice() {
            [only] => Ok(only),
            _ => Err("several corrections, and the format takes one"),
        }
    }

    /// The correction that a checker may apply without asking.
    pub fn automatic_fix(&self) -> Option<&str> {
        let right = self.sole_correction().ok()?;
        (!self.is_data && keeps_code_whole(&self.misspelling, right)).then_some(right)
    }

    /// Passes only text that no checker's syntax gives a meaning to. Most have no escapes.
    pub fn check_words(&self) -> Result<(), &'static str> {
        let wrong = &self.misspelling;
        if wrong.is_empty() || self.corrections.iter().any(String::is_empty) {
            Err("an inserted or dropped word")
        } else if self.corrections.iter().any(|right| right.to_lowercase() == wrong.to_lowercase())
        {
            Err("only the letter case differs, which checkers ignore")
        } else if !is_word(wrong) || *wrong != wrong.to_lowercase() {
            Err("the misspelling is not one lower-case word")
        } else if !self.corrections.iter().all(|right| right.split(' ').all(is_word)) {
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
    // A word with an apostrophe is no name, and stands only where one is allowed.
    wrong.contains('\'') || (right.starts_with(char::is_alphabetic) && right.chars().all(fits))
}

#[cfg(test)]
impl Entry {
    /// An entry with one fix for each correction.
    pub fn of(wrong: &str, corrections: &[&str]) -> Self {
        let row = |right: &&str| DictionaryRow {
            misspelling: wrong.into(),
            correction: (*right).into(),
            fixes: 1,
            occurrences: 2,
            confidence: 0.75,
            ..DictionaryRow::default()
        };
        Self {
            misspelling: wrong.into(),
            corrections: corrections.iter().map(|&right| right.into()).collect(),
            rows: corrections.iter().map(row).collect(),
            is_data: false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fix_is_automatic_only_if_a_name_stays_a_name() {
        let automatic = |wrong, right| Entry::of(wrong, &[right]).automatic_fix().is_some();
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
        assert_eq!(Entry::of("wich", &["which", "with"]).automatic_fix(), None);
        assert_eq!(Entry { is_data: true, ..Entry::of("form", &["from"]) }.automatic_fix(), None);
    }
}
