//! Finds the comparative that a `than` would belong to, however far before it that stands.

use super::confusions::Confusion;
use super::token::Token;
use super::vocabulary::Vocabulary;
use typomine_text::lexicon;
use typomine_text::prose::is_among;

const IRREGULAR: &str = "more less better worse rather";

/// A sentence with one of these has a use for `then`, or already has its `than`.
const SETTLING: &str = "if when once first than";

/// Whether the confusion is of `than`, and the tokens before it hold a comparative that awaits one.
pub fn bears_on(confusion: Confusion, before: &[Token], vocabulary: &Vocabulary) -> bool {
    let words = || before.iter().map(|token| vocabulary.word(token.id));
    [confusion.wrong, confusion.right].iter().any(|&id| vocabulary.word(id) == "than")
        && words().any(is_comparative)
        && !words().any(|word| is_among(word, SETTLING))
}

/// `faster` is one, since there is `fastest`. `parser` is none.
fn is_comparative(word: &str) -> bool {
    let has_superlative =
        |stem: &str| stem.len() > 2 && lexicon::is_common(&[stem, "est"].concat());
    is_among(word, IRREGULAR) || word.strip_suffix("er").is_some_and(has_superlative)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comparative_is_told_from_a_noun() {
        assert!(["faster", "easier", "bigger", "more"].into_iter().all(is_comparative));
        assert!(!["parser", "buffer", "her", "after"].into_iter().any(is_comparative));
    }
}
