//! Learns which words are written for which, and how often.

use super::fixes::Fix;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use typomine_check::predict::phrases::confusions::{Confusion, Mistake};
use typomine_check::predict::phrases::token::{FIRST_SPELLED, Id};
use typomine_check::predict::phrases::vocabulary::Vocabulary;
use typomine_text::lexicon;

/// How many words an ending must have been fixed on before it is suspected on all words.
const LEAST_WORDS_OF_ENDING: usize = 25;
/// How many corrections are tried for one word, and how many words are tried in a gap.
const MOST_CONFUSIONS: usize = 12;
/// A word is suspected of being extra or missing only if this many fixes dropped or inserted it.
const LEAST_FIXES_OF_GAP: u32 = 5;

/// A change of ending is drawn towards the rate of that change on all words, as if by this many fixes.
const WEIGHT_OF_OTHER_WORDS: f32 = 1.0;
/// Any other confusion is known only because it was fixed, so it is made less often than that suggests.
/// This many of its fixes are not counted.
const CHANCE_FIXES: f32 = 0.6;
/// A rare word gives few chances for a mistake, so its rate is taken as if it had this many more.
const MORE_CHANCES: f32 = 1500.0;

/// The confusions that these fixes show, and the changes of ending that they make likely.
pub fn of<'a>(fixes: impl Iterator<Item = &'a Fix<'a>>, vocabulary: &Vocabulary) -> Vec<Confusion> {
    let mut counts = BTreeMap::<(Id, Id, Mistake), u32>::new();
    let mut seen = FxHashSet::default();
    // Many comments are written without articles on purpose, so a missing one is a matter of style.
    let adds_article =
        |fix: &Fix<'_>| fix.wrong.is_empty() && matches!(fix.right, "a" | "an" | "the");
    for fix in fixes.filter(|fix| !adds_article(fix)) {
        if let (Some(wrong), Some(right)) = (vocabulary.id(fix.wrong), vocabulary.id(fix.right))
            && seen.insert((fix.change, wrong, right, fix.mistake))
        {
            *counts.entry((wrong, right, fix.mistake)).or_default() += 1;
        }
    }
    let fixed_endings = counts.keys().filter(|(.., mistake)| *mistake == Mistake::Ending);
    let fixed_endings =
        fixed_endings.map(|&(wrong, right, _)| [wrong, right].map(|id| vocabulary.word(id)));
    for [wrong_ending, right_ending] in common_endings(fixed_endings) {
        for wrong in FIRST_SPELLED..vocabulary.size() as Id {
            let word = vocabulary.word(wrong);
            if let Some(stem) = word.strip_suffix(wrong_ending).filter(|stem| stem.len() > 2)
                && let Some(right) = vocabulary.id(&format!("{stem}{right_ending}"))
                && !counts.contains_key(&(wrong, right, Mistake::Confused))
                && ![word, vocabulary.word(right)].into_iter().any(lexicon::is_function_word)
            {
                counts.entry((wrong, right, Mistake::Ending)).or_default();
            }
        }
    }
    let chances = |wrong, right, mistake| {
        vocabulary.count(if mistake == Mistake::Repeated { wrong } else { right }) as f32
    };
    let endings = |wrong, right| endings([wrong, right].map(|id| vocabulary.word(id)));
    let mut on_all_words = BTreeMap::<[&str; 2], (usize, f32, f32)>::new();
    for (&(wrong, right, mistake), &fixes) in
        counts.iter().filter(|(it, _)| it.2 == Mistake::Ending)
    {
        let (words, all_fixes, all_chances) =
            on_all_words.entry(endings(wrong, right)).or_default();
        *words += 1;
        *all_fixes += fixes as f32;
        *all_chances += chances(wrong, right, mistake);
    }
    let all = counts.into_iter().map(|((wrong, right, mistake), fixes)| {
        let chances = chances(wrong, right, mistake);
        let rate = match on_all_words.get(&endings(wrong, right)) {
            Some(&(LEAST_WORDS_OF_ENDING.., all_fixes, all_chances))
                if mistake == Mistake::Ending =>
            {
                (fixes as f32 + WEIGHT_OF_OTHER_WORDS)
                    / (chances + WEIGHT_OF_OTHER_WORDS * all_chances / all_fixes)
            }
            _ => (fixes.max(1) as f32 - CHANCE_FIXES) / (chances + MORE_CHANCES),
        };
        // The rate is rounded as it will be embedded.
        Confusion { mistake, wrong, right, fixes, log_rate: (rate.ln() * 10.0).round() / 10.0 }
    });
    let is_gap =
        |confusion: &Confusion| matches!(confusion.mistake, Mistake::Extra | Mistake::Missing);
    let mut all: Vec<Confusion> = all
        .filter(|confusion| !is_gap(confusion) || confusion.fixes >= LEAST_FIXES_OF_GAP)
        .collect();
    all.sort_by_key(|confusion| (confusion.wrong, Reverse(confusion.fixes)));
    let by_wrong = all.chunk_by(|a, b| a.wrong == b.wrong);
    by_wrong.flat_map(|same| same.iter().take(MOST_CONFUSIONS).copied()).collect()
}

/// The changes of ending that were made to many of these pairs of words, such as `e` to `ing`.
fn common_endings<'a>(pairs: impl Iterator<Item = [&'a str; 2]>) -> Vec<[&'a str; 2]> {
    let mut words = BTreeMap::<[&str; 2], usize>::new();
    pairs.for_each(|pair| *words.entry(endings(pair)).or_default() += 1);
    let common = words.into_iter().filter(|&(_, words)| words >= LEAST_WORDS_OF_ENDING);
    common.map(|(endings, _)| endings).collect()
}

/// What is left of two words after the letters with which both start.
fn endings([wrong, right]: [&str; 2]) -> [&str; 2] {
    let stem = lexicon::slip::shared_start(wrong, right);
    [&wrong[stem..], &right[stem..]]
}
