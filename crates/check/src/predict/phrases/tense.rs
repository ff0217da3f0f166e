//! Tells a change of tense from the correction of a verb. The tense is the writer's choice.

use super::confusions::Confusion;
use super::token::Token;
use super::vocabulary::Vocabulary;
use typomine_text::prose::is_among;

/// No verb in the past follows these words.
const BEFORE_A_PLAIN_VERB: &str = "to do does did can could will would shall should may might must \
    cannot please let's don't doesn't didn't can't couldn't won't wouldn't shouldn't";

/// These may stand between such a word and its verb, as may any word in `-ly`.
const ADVERBS: &str = "not also only never always now still just then";

/// Whether the confusion would only put a verb of the past into the present, after these tokens.
pub fn only_changes_tense(confusion: Confusion, before: &[Token], vocabulary: &Vocabulary) -> bool {
    let [wrong, right] = [confusion.wrong, confusion.right].map(|id| vocabulary.word(id));
    let mut before = before.iter().rev().map(|token| vocabulary.word(token.id));
    let is_adverb = |word: &&str| word.ends_with("ly") || is_among(word, ADVERBS);
    let rules_out_past = |word: &str| word.ends_with("'ll") || is_among(word, BEFORE_A_PLAIN_VERB);
    // `need` and `embed` are no past, as a longer form of them shows.
    wrong.ends_with("ed")
        && !right.starts_with(wrong)
        && !right.ends_with("ing")
        && !before.find(|word| !is_adverb(word)).is_some_and(rules_out_past)
}
