//! Whether living code uses a word on purpose: whether it is kept far more often than it is fixed.

use super::{corpus, is_derived, is_listed};
use crate::model::WordUse;

/// What a checker may do with a word that is in no list of valid words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// Nobody means the word, so it may be rewritten wherever it stands.
    Typo,
    /// It is mostly a typo, but valid somewhere. It may be flagged, and never rewritten unseen.
    Disputed,
    /// It is used on purpose, and is no entry.
    Meant,
}

/// Decides whether people mean a word, from its figures in the `corpus` and in the user's `own`
/// projects. Those may be part of the corpus, so the two are never added up.
pub fn meaning(word: &str, corpus: WordUse, own: WordUse) -> Meaning {
    if is_on_purpose(word, corpus, own) { Meaning::Meant } else { Meaning::Typo }
}

/// Two in three of the corpus.
const EVERYDAY_PROJECTS: u32 = 100;

const FILES_PER_FIX_OF_A_LONG_WORD: f64 = 4.5;

/// Whether the word is meant by the projects that have these figures.
fn is_kept(word: &str, usage: WordUse) -> bool {
    share_of_needed_use(word, usage) >= 1.0
}

/// Whether the corpus, or the projects whose figures are `own`, use the word on purpose. Those
/// may be part of the corpus, so the two are never added up.
fn is_on_purpose(word: &str, corpus: WordUse, own: WordUse) -> bool {
    let fixes = corpus.fixes.max(own.fixes);
    let counted = WordUse { fixes, ..corpus };
    let in_corpus = if word.len() > 4 && is_often_fixed(corpus) {
        counted.files_per_fix() / FILES_PER_FIX_OF_A_LONG_WORD
    } else {
        share_of_needed_use(word, counted)
    };
    // One project may copy `recieve` about, but the corpus knows better. Of `numer` it is unsure.
    in_corpus >= 1.0
        || is_kept(word, WordUse { fixes, ..own })
        || in_corpus >= 0.5 && share_of_needed_use(word, own) >= 2.0
        || is_shared_name(word, own)
}

/// Then a word's shape no longer speaks for it: most files with `clases` are one Spanish guide.
/// A name such as `lamda` is chosen by many more projects than fix it.
fn is_often_fixed(corpus: WordUse) -> bool {
    corpus.fixes >= 5 && corpus.fixes * 3 >= corpus.projects * 2
}

/// Checkers see `asign` in `aSign`, and `utput` in `[Oo]utput`. One project can trust its own fix
/// of such a word. Once several have it, only many fixes show that it is mostly a typo.
fn is_shared_name(word: &str, usage: WordUse) -> bool {
    usage.projects >= 2
        && usage.files_per_fix() >= 0.5 + f64::from(usage.fixes) / 20.0
        && reads_as_name(word)
}

/// Whether it is two everyday words or letters joined, or such a word less its first letter.
pub fn reads_as_name(word: &str) -> bool {
    let is_everyday = |word: &str| {
        word.len() >= 2 && is_listed(word) && corpus::usage(word).projects >= EVERYDAY_PROJECTS
    };
    let is_part = |part: &str| part.len() == 1 || is_everyday(part);
    let mut halves = (1..word.len()).filter_map(|at| word.split_at_checked(at));
    word.len() > 3 && halves.any(|(head, tail)| is_part(head) && is_part(tail))
        || ('a'..='z').any(|first| is_everyday(&format!("{first}{word}")))
}

/// The likelier someone chose a word, as a short name or a regular form, the less use it needs.
fn share_of_needed_use(word: &str, usage: WordUse) -> f64 {
    let files_per_fix = usage.files_per_fix();
    let needed = match word.len() {
        ..=4 => 2.0,
        _ if files_per_fix >= 1.0 && is_derived(word) => 2.5,
        5..=6 => 3.0,
        _ => FILES_PER_FIX_OF_A_LONG_WORD,
    };
    files_per_fix / needed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn used(files: u32, fixes: u32) -> WordUse {
        WordUse { projects: 1, files, uses: files, fixes, ..WordUse::default() }
    }

    fn is_on_purpose(word: &str, own: WordUse) -> bool {
        meaning(word, corpus::usage(word), own) == Meaning::Meant
    }

    #[test]
    fn a_long_word_needs_more_use_than_a_short_or_regular_one() {
        assert!(is_kept("prot", used(6, 1)) && is_kept("dependences", used(6, 1)));
        assert!(!is_kept("thermomter", used(6, 1)) && is_kept("thermomter", used(9, 1)));
        assert!(!is_kept("thermomter", used(900, 300)));
    }

    #[test]
    fn one_project_outweighs_the_corpus_only_where_that_is_unsure() {
        assert!(is_on_purpose("offsetof", used(0, 1)));
        assert!(!is_on_purpose("recieve", used(40, 1)));
        assert!(!is_on_purpose("numer", used(1, 1)) && is_on_purpose("numer", used(40, 1)));
    }

    #[test]
    fn an_often_fixed_word_of_another_language_is_meant_only_where_it_is_used() {
        for word in ["trafic", "futur", "clases"] {
            assert!(!is_on_purpose(word, used(0, 1)) && is_on_purpose(word, used(40, 1)), "{word}");
        }
        assert!(is_on_purpose("lamda", used(0, 1)));
    }

    #[test]
    fn what_reads_as_a_name_needs_little_use_in_several_projects() {
        let shared = |files, fixes| WordUse { projects: 2, ..used(files, fixes) };
        for word in ["asign", "buffera", "ofmodule", "utput"] {
            assert!(
                is_shared_name(word, shared(2, 1)) && !is_shared_name(word, used(2, 1)),
                "{word}"
            );
        }
        assert!(
            !is_shared_name("regsiter", shared(2, 1)) && !is_shared_name("alot", shared(16, 16))
        );
    }
}
