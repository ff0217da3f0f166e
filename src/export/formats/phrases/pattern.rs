//! Which phrases a checker can be given, and the regular expression that finds one.

use crate::export::Misspelling;
use crate::export::formats::safety::{is_word, with_either_apostrophe};

/// Refuses a phrase that a review gave with punctuation, which a checker would read as syntax.
pub fn check_words(phrase: &Misspelling) -> Result<(), &'static str> {
    let mut texts = phrase.offered().into_iter().chain([phrase.word.as_str()]);
    match texts.all(|text| text.split(' ').all(is_word)) {
        true => Ok(()),
        false => Err("the phrase or a correction has punctuation that is not part of a word"),
    }
}

/// A regular expression in Perl's syntax for the phrase, whose words may be on several lines. It
/// does not match `a option` in `-a option`, nor `to can` in `to can't` or `to can’t`.
pub fn expression(phrase: &str) -> String {
    let words = with_either_apostrophe(phrase).replace(' ', r"\s+");
    format!(r"(?<![-\w'./$%@\\])(?<!\w’){words}(?![-\w']|’\w)")
}
