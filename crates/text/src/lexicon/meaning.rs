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

/// A word that this many projects of the corpus use, about one in three, is a likely part of names.
const EVERYDAY_PROJECTS: u32 = 100;

/// A word of up to this many letters is often chosen as a name or an abbreviation.
const SHORT_LETTERS: usize = 5;

/// A word of up to this many letters may be taken for a name just because it splits into two words.
const JOINED_NAME_LETTERS: usize = 8;

/// A word of up to this many letters is a likely name if it is one letter and a word, as `pAssign`
/// is.
const TAGGED_NAME_LETTERS: usize = 7;

/// In millions of changes, even a word that people mean is fixed this often, or by this many projects.
const FEW_FIXES: u32 = 3;

/// So few files of the whole corpus may have a word by accident.
const STRAY_FILES: u32 = 4;

/// Even a common typo counts as meant if the user's own trees have it in this many files for each
/// fix.
const OWN_FILES_PER_FIX: u32 = 15;

/// Decides from the word's figures in the `corpus` and in the user's `own` projects. Those may be
/// part of the corpus, so the two are never added up.
pub fn meaning(word: &str, corpus: WordUse, own: WordUse) -> Meaning {
    if is_kept(word, corpus, own) {
        let is_overruled = own.files >= OWN_FILES_PER_FIX.saturating_mul(own.fixes + 1);
        let is_flagged = is_common_typo(word, corpus) && !is_overruled
            || is_fixed_against_weak_use(word, corpus, own);
        if is_flagged { Meaning::Disputed } else { Meaning::Meant }
    } else if is_term_of_a_trade(word, corpus, own)
        || is_style(word)
        || is_meant_elsewhere(word, corpus, own)
    {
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

/// Whether a small database fixed a word that its trees lack, and the corpus's use of it proves little.
/// A few stray files may be typos that nobody noticed, as those of `unform` are, unless the word is
/// short enough for an abbreviation. And a word that several projects fix may stand in foreign text that
/// was taken for English, as the Dutch `tabel` does.
fn is_fixed_against_weak_use(word: &str, corpus: WordUse, own: WordUse) -> bool {
    let is_stray =
        word.len() > SHORT_LETTERS && corpus.files <= STRAY_FILES && corpus.uses <= 2 * STRAY_FILES;
    let is_from_abroad =
        corpus.fixing_projects > 1 && corpus.translating_projects >= corpus.in_text.projects.max(2);
    own.millions_of_changes == 0 && own.fixes > 0 && own.files == 0 && (is_stray || is_from_abroad)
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
        || is_shared_name(word, own) && !is_seldom_a_name(word, corpus)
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

/// Whether the corpus has fixed a long word, and seldom has it as a name. Such a word splits into
/// two others only by chance, as `respresent` does.
fn is_seldom_a_name(word: &str, corpus: WordUse) -> bool {
    word.len() > JOINED_NAME_LETTERS
        && corpus.fixes > 0
        && corpus.as_name.projects * 2 <= corpus.fixing_projects
}

/// Whether the word is technical jargon: it is regularly formed, and twice as many projects write
/// it as fix it. A word in `-ee` such as `debuggee` needs no such evidence.
fn is_term_of_a_trade(word: &str, corpus: WordUse, own: WordUse) -> bool {
    let writing = corpus.in_text.projects;
    let is_written = writing >= 2 * corpus.fixing_projects.max(1)
        && !is_fixed_against_weak_use(word, corpus, own);
    is_agent_counterpart(word) || is_written && is_derived(word)
}

/// Whether an apostrophe sets an ending off from a valid word, as in `sync'ing`. People choose to
/// write that.
fn is_style(word: &str) -> bool {
    word.split_once('\'').is_some_and(|(stem, ending)| {
        ["d", "ed", "ing", "er", "able"].contains(&ending) && stem.len() > 3 && is_listed(stem)
    })
}

/// Whether some other tree probably means the word, though it was fixed. This applies only to a
/// database of millions of changes, in which almost every plausible word was also a typo once. The
/// fixes of a smaller database are trusted.
fn is_meant_elsewhere(word: &str, corpus: WordUse, own: WordUse) -> bool {
    own.millions_of_changes > 0
        && (is_likely_name(word, corpus, own)
            || is_foreign(word, corpus)
            || own.fixes <= FEW_FIXES && is_rare_term(word, corpus))
}

/// Whether projects declare the word as a name, or it reads as one and few projects fix it. One
/// such name has hundreds of uses in its tree, where a typo has one or two.
fn is_likely_name(word: &str, corpus: WordUse, own: WordUse) -> bool {
    let naming = corpus.as_name.projects;
    let fixing = corpus.fixing_projects;
    let is_declared =
        naming >= 2 && if word.len() <= SHORT_LETTERS { naming * 4 } else { naming } > fixing;
    let is_seldom_fixed = own.fixes * 2 <= own.millions_of_changes;
    let is_tagged = word.len() <= TAGGED_NAME_LETTERS && word.get(1..).is_some_and(is_everyday);
    // Reading as a name proves little by itself, so a word with several fixes needs a second sign.
    let has_second_sign = fixing <= FEW_FIXES && (is_tagged || naming > 0)
        || fixing < 10 && word.len() <= TAGGED_NAME_LETTERS && standing(word) == Standing::Obscure;
    is_declared
        || word.len() <= JOINED_NAME_LETTERS
            && (is_seldom_fixed || has_second_sign)
            && reads_as_name(word)
}

/// Whether the word belongs to another language. As many projects must have it in foreign text as
/// fix it, or twice as many if English text has it too. The corpus has no counts of words with an
/// accented letter, so those are all taken to be foreign.
fn is_foreign(word: &str, corpus: WordUse) -> bool {
    let needed = corpus.fixing_projects.max(1) * if corpus.in_text.projects > 0 { 2 } else { 1 };
    corpus.translating_projects >= needed || word.contains(|letter| matches!(letter, 'à'..='ž'))
}

/// Whether only one project fixed a word that English could have, and code still uses it. Such a
/// word is often a term of a small trade, as `sequency` is.
fn is_rare_term(word: &str, corpus: WordUse) -> bool {
    corpus.fixing_projects <= 1
        && (corpus.projects > 0 && standing(word) == Standing::Obscure
            || corpus.as_name.projects > 0 && is_derived(word))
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
pub fn reads_as_name(word: &str) -> bool {
    let is_part = |part: &str| part.len() == 1 || is_everyday(part);
    let mut halves = (1..word.len()).filter_map(|at| word.split_at_checked(at));
    word.len() > 3 && halves.any(|(head, tail)| is_part(head) && is_part(tail))
        || ('a'..='z').any(|first| is_everyday(&format!("{first}{word}")))
}

fn is_everyday(word: &str) -> bool {
    word.len() >= 2 && is_listed(word) && corpus::usage(word).projects >= EVERYDAY_PROJECTS
}

#[cfg(test)]
mod tests {
    use super::Meaning::*;
    use super::*;
    use crate::Reach;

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
            ("numer", fixed, Disputed, "code declares it"),
            ("numer", kept_in(40), Meant, "the project keeps a name that others have too"),
            ("numer", pooled(57), Meant, "other trees mostly have it as a name"),
            ("pervious", fixed, Disputed, "it is rare English"),
            ("retuned", fixed, Disputed, "it is rare English"),
            ("columbia", fixed, Meant, "it is a place that many projects name"),
            ("clases", fixed, Disputed, "it is Spanish"),
            ("tabel", fixed, Disputed, "it is Dutch, and several projects fix it"),
            ("tabel", pooled(5), Meant, "other trees have it"),
            ("unform", fixed, Disputed, "only a few stray files have it"),
            ("arcc", fixed, Meant, "a few files have it, and it is as short as a name"),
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

    #[test]
    fn a_pooled_dictionary_leaves_out_names_other_languages_and_rare_terms() {
        let fixed_by = |projects| WordUse {
            fixes: projects + 1,
            fixing_projects: projects,
            ..WordUse::default()
        };
        let once = Reach { projects: 1, files: 1 };
        let declared = |usage| WordUse { projects: 1, files: 1, as_name: once, ..usage };
        let written = |usage| WordUse { projects: 1, files: 1, in_text: once, ..usage };
        let translated = |usage| WordUse { translating_projects: 6, ..usage };
        for (word, corpus, is_meant, why) in [
            ("pcount", fixed_by(2), true, "a letter before a word makes a name"),
            ("pcount", fixed_by(9), false, "many projects fix it"),
            ("setlist", declared(fixed_by(3)), true, "it reads as a name, and is one somewhere"),
            ("thermomter", declared(fixed_by(3)), false, "it does not read as a name"),
            ("fonction", translated(fixed_by(2)), true, "it is French"),
            ("fonction", translated(fixed_by(30)), false, "it is an English typo far more often"),
            ("fonction", translated(fixed_by(5)), true, "no English text has it"),
            ("fonction", written(translated(fixed_by(5))), false, "English text has it too"),
            ("carácter", fixed_by(1), true, "it has an accent"),
            ("sequency", written(fixed_by(1)), true, "it is a listed term that is in use"),
            ("sequency", written(fixed_by(4)), false, "several projects fix it"),
            ("sync'ing", fixed_by(4), true, "it is a style"),
            ("diplay'ed", fixed_by(1), false, "its stem is misspelled"),
        ] {
            let own = WordUse { fixes: corpus.fixes, millions_of_changes: 3, ..WordUse::default() };
            assert_eq!(meaning(word, corpus, own) == Meant, is_meant, "{word}: {why}");
        }
    }
}
