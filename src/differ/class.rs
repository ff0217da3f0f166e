//! Classifies one replacement, from its two words and the embedded lexicon alone.

use crate::model::{Class, Context};
use typomine_text::lexicon::slip::is_near;
use typomine_text::lexicon::{self, is_function_word, is_valid};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Gives the class of a replacement. Both sides are in lower case. A side may be empty, or be two
/// words with their separator, such as `a lot`.
pub fn classify(old: &str, new: &str, context: Context) -> Class {
    let in_code = context == Context::Identifier;
    let unrelated = if in_code { Class::Code } else { Class::Other };
    if old.is_empty() || new.is_empty() {
        let is_grammar = !in_code && (is_function_word(old) || is_function_word(new));
        return if is_grammar { Class::Grammar } else { unrelated };
    }
    if old.replace('_', "") == new.replace('_', "") {
        return Class::Case;
    }
    if !old.is_ascii() || !new.is_ascii() {
        if without_accents(old) == without_accents(new) {
            return Class::Variant;
        }
        // A quote or dash that a wrong charset turned into a letter is no part of the word.
        if old.replace(|c: char| !c.is_ascii(), "") == new {
            return Class::Other;
        }
        if !new.is_ascii() && !is_valid(new) {
            return Class::Foreign;
        }
    }
    let is_one_word =
        |text: &str| !text.contains(|c: char| c.is_ascii() && !c.is_alphabetic() && c != '\'');
    if !is_one_word(old) || !is_one_word(new) {
        return if in_code { Class::Code } else { classify_spacing(old, new) };
    }
    if lexicon::is_regional_variant(old, new) {
        return Class::Variant;
    }
    if !is_valid(old) {
        return if is_near(old, new) { Class::Misspelling } else { unrelated };
    }
    if in_code || !is_valid(new) {
        unrelated
    } else if lexicon::is_inflection_change(old, new) || is_agreement(old, new) {
        Class::Grammar
    } else if !is_near(old, new) {
        if is_function_word(old) && is_function_word(new) { Class::Grammar } else { Class::Other }
    } else if lexicon::is_common(old) || lexicon::is_common(new) {
        Class::RealWord
    } else {
        Class::Code
    }
}

/// Gives the class of a replacement in which one side is two words.
fn classify_spacing(old: &str, new: &str) -> Class {
    let letters = |text: &str| text.replace([' ', '-'], "");
    let is_word = |word: &str| is_valid(word) && (word.len() > 1 || matches!(word, "a" | "i"));
    let all_valid = |text: &str| text.split([' ', '-']).all(is_word);
    if letters(old) != letters(new) || !all_valid(new) {
        Class::Other
    } else if all_valid(old) || old.contains('-') || new.contains('-') {
        Class::Variant
    } else {
        Class::Misspelling
    }
}

fn is_agreement(old: &str, new: &str) -> bool {
    const FORMS: [&[&str]; 7] = [
        &["a", "an"],
        &["is", "are", "was", "were", "be", "been"],
        &["has", "have", "had"],
        &["do", "does", "did", "done"],
        &["don't", "doesn't"],
        &["this", "these"],
        &["that", "those"],
    ];
    FORMS.iter().any(|forms| forms.contains(&old) && forms.contains(&new))
}

/// Removes the accents of a word, and spells out its ligatures.
fn without_accents(word: &str) -> String {
    word.nfkd().filter(|&c| !is_combining_mark(c)).collect()
}
