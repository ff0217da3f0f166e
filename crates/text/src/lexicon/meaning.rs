//! Decides whether people write a word on purpose, though no list of valid words has it. Entries,
//! signals, predictions, audits and the ranking of new entries all ask [`meaning`].
//!
//! The thresholds were chosen by leaving out one project of the corpus at a time, and seeing how
//! it uses the words that the others fixed, with the labelled trees in view.
//! `docs/dictionary.md` describes the rules.

use super::{Standing, corpus, is_agent_counterpart, is_derived, is_listed, standing};
use crate::WordUse;

/// What a checker may do with a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// Nobody means the word, so it may be rewritten wherever it stands.
    Typo,
    /// The word is mostly a typo, but valid somewhere. It may be flagged, but not fixed
    /// automatically.
    Disputed,
    /// The word is used on purpose, so it gets no entry in the dictionary.
    Meant,
}

/// A word that this many projects of the corpus use, about two in three, is a likely part of names.
const EVERYDAY_PROJECTS: u32 = 100;

/// A word of up to this many letters is often chosen as a name or an abbreviation.
const SHORT_LETTERS: usize = 5;

/// A word of up to this many letters may be taken for a name just because it splits into two words.
const JOINED_NAME_LETTERS: usize = 8;

/// Even a common typo counts as meant if the user's own trees have it in this many files for each
/// fix.
const OWN_FILES_PER_FIX: u32 = 15;

/// Decides from the word's figures in the `corpus` and in the user's `own` projects. Those may be
/// part of the corpus, so the two are never added up.
pub fn meaning(word: &str, corpus: WordUse, own: WordUse) -> Meaning {
    if is_kept(word, corpus, own) {
        let is_overruled = own.files >= OWN_FILES_PER_FIX.saturating_mul(own.fixes + 1);
        let is_flagged = is_common_typo(word, corpus) && !is_overruled;
        if is_flagged { Meaning::Disputed } else { Meaning::Meant }
    } else if is_term_of_a_trade(word, corpus) || is_likely_name(word, corpus, own) {
        Meaning::Meant
    } else if is_valid_somewhere(word, corpus, own) {
        Meaning::Disputed
    } else {
        Meaning::Typo
    }
}

/// Whether about as many projects fix the word as write it. Such a word is a typo in a sentence,
/// however many files have left it unfixed or have it inside names, as in `atleast_2d`.
fn is_common_typo(word: &str, corpus: WordUse) -> bool {
    let WordUse { fixing_projects: fixing, in_text, as_name, translating_projects, .. } = corpus;
    let is_famous = fixing >= 25 && word.len() >= 4 && as_name.projects * 2 <= fixing * 3;
    let is_no_name = fixing >= 3 && word.len() > SHORT_LETTERS && as_name.projects * 2 <= fixing;
    (is_famous || is_no_name)
        && in_text.projects * 4 <= fixing * 5
        && translating_projects * 4 <= fixing
}

/// Whether the corpus or the user's trees keep the word far more often than it is fixed.
fn is_kept(word: &str, corpus: WordUse, own: WordUse) -> bool {
    let fixes = corpus.fixes.max(own.fixes);
    let in_corpus = share_of_needed_use(word, WordUse { fixes, ..corpus });
    // The word's use in the user's trees is compared with the larger count of fixes, since one
    // project may have many copies of `recieve`. It is compared with the user's fixes alone only if
    // the corpus is at least halfway to keeping the word, as with `numer`.
    in_corpus >= 1.0
        || share_of_needed_use(word, WordUse { fixes, ..own }) >= 1.0
        || in_corpus >= 0.5 && share_of_needed_use(word, own) >= 2.0
        || is_shared_name(word, own)
}

/// The word's files per fix, divided by the number that it needs to count as kept, so 1 or more
/// means kept. Short words and regular forms need fewer, since they are more often deliberate.
fn share_of_needed_use(word: &str, usage: WordUse) -> f64 {
    let files_per_fix = usage.files_per_fix();
    let needed = match word.len() {
        ..=4 => 2.0,
        _ if files_per_fix >= 1.0 && is_derived(word) => 2.5,
        5..=6 => 3.0,
        _ => 4.5,
    };
    files_per_fix / needed
}

/// Whether several projects have a word that reads as a name, and seldom fix it. Checkers see
/// `asign` in `aSign`, and `utput` in `[Oo]utput`. If only one project has the word, its fix is
/// trusted.
fn is_shared_name(word: &str, usage: WordUse) -> bool {
    usage.projects >= 2
        && usage.files_per_fix() >= 0.5 + f64::from(usage.fixes) / 20.0
        && reads_as_name(word)
}

/// Whether the word is technical jargon: it is regularly formed, and twice as many projects write
/// it as fix it. A word in `-ee` such as `debuggee` needs no such evidence.
fn is_term_of_a_trade(word: &str, corpus: WordUse) -> bool {
    let writing = corpus.in_text.projects;
    is_agent_counterpart(word) || writing >= 2 * corpus.fixing_projects.max(1) && is_derived(word)
}

/// Whether the word is probably a name, though it was fixed. This applies only to a database of
/// millions of changes, in which almost every plausible name was also a typo once. The fixes of a
/// smaller database are trusted.
fn is_likely_name(word: &str, corpus: WordUse, own: WordUse) -> bool {
    let naming = corpus.as_name.projects;
    let fixing = corpus.fixing_projects;
    let is_declared =
        naming >= 2 && if word.len() <= SHORT_LETTERS { naming * 4 } else { naming } > fixing;
    let is_seldom_fixed = own.fixes * 2 <= own.millions_of_changes;
    own.millions_of_changes > 0
        && (is_declared
            || is_seldom_fixed && word.len() <= JOINED_NAME_LETTERS && reads_as_name(word))
}

/// Whether the word is, or probably is, correct somewhere: in a word list, in another language or
/// as a name in code.
fn is_valid_somewhere(word: &str, corpus: WordUse, own: WordUse) -> bool {
    let fixing = corpus.fixing_projects;
    // A common typo also turns up in a few names and translations, so the projects that use the
    // word are compared with those that fix it.
    let rivals_the_fixes = |projects: u32, weight: u32| projects * weight > fixing;
    let is_declared = corpus.as_name.files > 1 || word.len() <= SHORT_LETTERS;
    // A name is used again and again in its file, and a typo is made once.
    let is_own_name = own.files > 0 && own.uses >= own.files.saturating_mul(2) && fixing < 5;
    let is_unsettled = match word.len() {
        ..SHORT_LETTERS => corpus.fixes > 0 && fixing < 10,
        SHORT_LETTERS => corpus.fixes > 0 && fixing < 3,
        _ => false,
    };
    standing(word) != Standing::Unknown
        || is_declared && rivals_the_fixes(corpus.as_name.projects, 4)
        || rivals_the_fixes(corpus.translating_projects, 8)
        || rivals_the_fixes(corpus.in_text.projects, 1)
        || is_own_name
        || is_unsettled
        || (1..5).contains(&fixing) && is_derived(word)
        || (1..3).contains(&fixing) && reads_as_name(word)
}

/// Whether the word looks like a name in code: two everyday words or letters joined, as in `asign`,
/// or an everyday word without its first letter, as in `utput`.
fn reads_as_name(word: &str) -> bool {
    let is_everyday = |word: &str| {
        word.len() >= 2 && is_listed(word) && corpus::usage(word).projects >= EVERYDAY_PROJECTS
    };
    let is_part = |part: &str| part.len() == 1 || is_everyday(part);
    let mut halves = (1..word.len()).filter_map(|at| word.split_at_checked(at));
    word.len() > 3 && halves.any(|(head, tail)| is_part(head) && is_part(tail))
        || ('a'..='z').any(|first| is_everyday(&format!("{first}{word}")))
}

#[cfg(test)]
mod tests {
    use super::Meaning::*;
    use super::*;

    /// One project that fixed the word once, and has it once in each of these files.
    fn kept_in(files: u32) -> WordUse {
        WordUse { projects: 1, files, uses: files, fixes: 1, ..WordUse::default() }
    }

    #[test]
    fn each_kind_of_word_has_its_meaning() {
        let fixed = kept_in(0);
        let pooled = |fixes| WordUse { fixes, millions_of_changes: 3, ..fixed };
        for (word, own, expected, why) in [
            ("recieve", fixed, Typo, "a common typo"),
            ("recieve", kept_in(40), Typo, "one project has copied it about"),
            ("teh", fixed, Typo, "it is short, but many projects fix it"),
            ("thermomter", kept_in(6), Typo, "a long word needs much use"),
            ("thermomter", kept_in(9), Meant, "the project keeps it"),
            ("thermomter", WordUse { uses: 3, ..kept_in(1) }, Disputed, "the project declares it"),
            ("offsetof", fixed, Meant, "code everywhere uses it"),
            ("lamda", fixed, Meant, "code keeps it as a name"),
            ("numer", fixed, Disputed, "code declares it"),
            ("numer", kept_in(40), Meant, "the project keeps a name that others have too"),
            ("numer", pooled(57), Meant, "other trees mostly have it as a name"),
            ("pervious", fixed, Disputed, "it is rare English"),
            ("retuned", fixed, Disputed, "it is rare English"),
            ("columbia", fixed, Meant, "it is a place that many projects name"),
            ("clases", fixed, Disputed, "it is Spanish"),
            ("debuggee", fixed, Meant, "it is a term of a trade"),
            ("mockee", fixed, Meant, "it is a term of a trade that the corpus never fixed"),
            ("atleast", fixed, Disputed, "it is a common typo, though names have it"),
            ("upto", pooled(77), Disputed, "it is a common typo, though it is left unfixed"),
            ("ofqueue", fixed, Typo, "one history can trust its fix"),
            ("ofqueue", pooled(1), Meant, "every likely name is once fixed in millions of changes"),
            ("ofqueue", WordUse { projects: 2, ..kept_in(2) }, Meant, "two projects have the name"),
        ] {
            assert_eq!(meaning(word, corpus::usage(word), own), expected, "{word}: {why}");
        }
    }
}
