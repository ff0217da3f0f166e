//! Decides whether a phrase is wrong in every ordinary sentence. Only such a phrase is corrected
//! unasked, because the model also doubts correct English that comments seldom have.

use super::confusions::Mistake;
use super::living_count;
use super::sounds::{self, Sound};
use super::token;
use typomine_text::lexicon;
use typomine_text::prose::is_among;
use typomine_text::prose::sentences::{Shape, Word};

/// The words that English never has twice in a row. Most others it does: "what it is is", "points
/// to to", "had had", "give a a value".
const NEVER_DOUBLED: &str = "the an its their your our my we they been should would could";

/// After these words, `a` may be a name: "the a element", "let a equal", "does a exist".
const BEFORE_A_NAME: &str = "the a an this each every any no its whose both either let lets make \
    makes making made keep keeps keeping leave leaves leaving set sets setting mark marks give gives \
    giving assume suppose do does did can could may might must shall should will would";

/// How often the corpus must have `an` after a word for that word to lead into an article.
const LEAST_USES_BEFORE_ARTICLE: u32 = 20;

/// A word is taken for a noun if it follows `an` this many times as often as it follows `is`.
const NOUN_RATIO: u32 = 10;

/// Whether no ordinary sentence makes the word at `at` right, given the mistake that the model sees
/// there. The words are those of one sentence of `text`.
pub fn is_proven(mistake: Mistake, text: &[u8], words: &[Word<'_>], at: usize) -> bool {
    let Some(next) = words.get(at + 1) else { return false };
    match (mistake, words[at].text) {
        (Mistake::Repeated, _) => at > 0 && is_never_doubled(text, words[at - 1], words[at]),
        (Mistake::Article, b"an" | b"An") => {
            // Some people say "an historic" and "an hotel".
            content_word(next).is_some_and(|word| {
                !word.starts_with('h') && is_listed_with(Sound::Consonant, word)
            })
        }
        (Mistake::Article, b"a" | b"A") => {
            content_word(next).is_some_and(|word| is_listed_with(Sound::Vowel, word))
                && is_article(words, at)
        }
        _ => false,
    }
}

fn is_never_doubled(text: &[u8], first: Word<'_>, second: Word<'_>) -> bool {
    // The second word is deleted, which must not empty a link or an emphasis.
    let stands_free = text[..second.start].last().is_some_and(u8::is_ascii_whitespace)
        && text.get(second.start + second.text.len()).is_some_and(u8::is_ascii_whitespace);
    stands_free
        && matches!(first.shape, Shape::Lower | Shape::Capitalised)
        && plain_word(&second).is_some_and(|word| is_among(word, NEVER_DOUBLED))
}

/// Whether the `a` at `at` can only be the article, and not a name as in "the value of a equals".
fn is_article(words: &[Word<'_>], at: usize) -> bool {
    let Some(next) = words.get(at + 1).and_then(plain_word) else { return false };
    let has_other_letter = words.iter().any(|word| {
        matches!(word.text, [letter] if letter.is_ascii_alphabetic() && !b"aAI".contains(letter))
    });
    let may_be_verb = next.ends_with('s') && !next.ends_with("ss") && !next.ends_with("ous");
    let is_noun = uses("an", next) > NOUN_RATIO * uses("is", next).max(1);
    let leads_to_noun = words.get(at + 2).is_some_and(|word| {
        content_word(word).is_some() || matches!(word.shape, Shape::Compound | Shape::Code)
    });
    let follows_lead = match at.checked_sub(1).map(|before| words[before]) {
        None => true,
        Some(_) if words[at].text == b"A" => false,
        Some(before) if before.shape == Shape::Mark => is_noun,
        Some(before) => {
            let before = String::from_utf8_lossy(before.text).to_lowercase();
            !is_among(&before, BEFORE_A_NAME) && uses(&before, "an") >= LEAST_USES_BEFORE_ARTICLE
        }
    };
    // A past tense needs a noun after it too, as in "if a exceeded limits".
    let is_modifier = leads_to_noun && uses("an", next) > 0 && !follows_conjunction(words, at);
    !has_other_letter && !may_be_verb && follows_lead && (is_noun || is_modifier)
}

/// Whether a clause may start at `at`, so that the word there may be its subject.
fn follows_conjunction(words: &[Word<'_>], at: usize) -> bool {
    let before = at.checked_sub(1).map(|before| String::from_utf8_lossy(words[before].text));
    before.is_some_and(|word| {
        is_among(&word.to_lowercase(), "if when because since that while until unless once")
    })
}

fn uses(first: &str, second: &str) -> u32 {
    living_count(&format!("{first} {second}")).unwrap_or(0)
}

fn plain_word<'a>(word: &Word<'a>) -> Option<&'a str> {
    str::from_utf8(word.text).ok().filter(|_| word.shape == Shape::Lower)
}

fn content_word<'a>(word: &Word<'a>) -> Option<&'a str> {
    plain_word(word).filter(|word| !lexicon::is_function_word(word))
}

fn is_listed_with(sound: Sound, word: &str) -> bool {
    // The dictionary is looked up by a hash, which a word that it lacks may share.
    lexicon::is_common(word) && sounds::listed(token::key(word.as_bytes())) == Some(sound)
}
