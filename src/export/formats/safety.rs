//! Decides which misspellings can be written to a checker's list, and which of them the checker may
//! fix automatically.

use crate::export::Misspelling;
use typomine_text::lexicon::{self, corpus};

const APOSTROPHES: [char; 2] = ['\'', '’'];

impl Misspelling {
    pub fn sole_correction(&self) -> Result<&str, &'static str> {
        match self.offered()[..] {
            [only] => Ok(only),
            _ => Err("there are several corrections, and the format takes only one"),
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
        let wrong = &self.word;
        let offered = self.offered();
        if wrong.is_empty() || offered.contains(&"") {
            Err("the fix inserts or drops a word, which a checker cannot look up")
        } else if offered.iter().any(|right| right.to_lowercase() == wrong.to_lowercase()) {
            Err("only the letter case differs, which checkers ignore")
        } else if !is_word(wrong) || *wrong != wrong.to_lowercase() {
            Err("the misspelling is not one lower-case word")
        } else if !offered.iter().all(|right| right.split(' ').all(is_word)) {
            Err("a correction has punctuation that is not part of a word")
        } else {
            Ok(())
        }
    }

    /// Refuses a misspelled name from code, such as `mousenter`. The lists that checkers ship with
    /// are of English words.
    pub fn check_english(&self) -> Result<(), &'static str> {
        let best = self.corrections.first().map(|right| right.to_lowercase()).unwrap_or_default();
        match best.split([' ', '-']).all(is_word_of_text) {
            true => Ok(()),
            false => Err("the correction is a name from code, and not an English word"),
        }
    }
}

/// Whether the word is common English, has an accent as no name does, or is a term that the corpus
/// has mostly in sentences, as it has `namespaced`.
fn is_word_of_text(word: &str) -> bool {
    let usage = corpus::usage(word);
    let is_known = lexicon::standing(word) != lexicon::Standing::Unknown;
    lexicon::is_common(word)
        || !word.is_ascii()
        || (is_known || lexicon::is_derived(word)) && usage.as_name.files <= usage.in_text.files
}

/// A regular expression for plain words, in which an apostrophe may be straight or curly.
pub fn with_either_apostrophe(words: &str) -> String {
    words.replace(APOSTROPHES, "['’]")
}

pub fn is_word(text: &str) -> bool {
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
mod tests {
    use super::*;

    #[test]
    fn a_name_from_code_is_not_for_a_checkers_own_list() {
        let is_english = |right| Misspelling::of("wrnog", &[right]).check_english().is_ok();
        for right in ["pruning", "couldn't", "at least", "namespaced", "idempotency", "naïve"] {
            assert!(is_english(right), "{right}");
        }
        for right in ["mouseenter", "isinstance", "cflags", "abcdefghijklmnopqrstuvwxyz"] {
            assert!(!is_english(right), "{right}");
        }
    }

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
}
