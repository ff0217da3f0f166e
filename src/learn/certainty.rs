//! Decides whether a correction is automatic, which means that a checker may apply it without
//! asking. It is automatic only if no other correction is about as likely.
//!
//! Each fix is a vote for its correction. A few more votes are shared out among all the possible
//! corrections, by how often that slip is made and how widely the word is used. So one fix of
//! `waht` to `want` does not outvote `what`, and twelve would.

use super::reviews::CERTAIN;
use crate::model::Entry;
use std::collections::BTreeMap;
use typomine_text::lexicon::{self, SlipRates, corpus, each_one_edit_away};

/// The number of extra votes that are shared out among the possible corrections.
const PRIOR_VOTES: f32 = 3.0;

/// A correction needs at least this share of all votes to be automatic.
const AUTOMATIC_FROM: f32 = 0.88;

/// A word that is no entry's correction needs this share of all votes to be offered as an
/// alternative. Beside four fixes, that is a tenth of the extra votes.
const ALTERNATIVE_FROM: f32 = 0.04;

/// The number of fixes that a correction needs to be automatic if another correction is possible. A
/// few fixes may all be exceptions: `columes` was once fixed to `volumes`, though `columns` is as
/// near.
const FIXES_AGAINST_A_RIVAL: u32 = 4;

const MOST_ALTERNATIVES: usize = 3;

/// A word's extra votes grow with its number of files, raised to this power. A word in a hundred
/// times as many files is mistyped about sixteen times as often.
const USE_EXPONENT: f32 = 0.6;

/// Marks the first entry as automatic if its correction clearly wins. Otherwise it lists the other
/// likely corrections on every entry. `entries` are those of one misspelling, the best first.
///
/// A word that `is_disputed` is valid somewhere, so only a review can make it automatic.
pub fn settle(entries: &mut [Entry], is_disputed: bool, is_ruled_out: impl Fn(&str) -> bool) {
    let reviewed = entries.iter().filter(|entry| entry.confidence == CERTAIN).count();
    if reviewed > 0 {
        entries[0].automatic = reviewed == 1;
        return;
    }
    let seen: Vec<String> = entries.iter().map(|entry| entry.correction.to_lowercase()).collect();
    let votes = votes(entries, &seen, is_ruled_out);
    let is_established = votes.len() == 1 || votes[&seen[0]] >= FIXES_AGAINST_A_RIVAL;
    let mut shares = shares(&entries[0].misspelling, votes);
    let leads = |(right, share): &(String, f32)| *right == seen[0] && *share >= AUTOMATIC_FROM;
    if is_established && shares.iter().any(leads) {
        entries[0].automatic = !is_disputed;
        return;
    }
    shares.retain(|(right, _)| !seen.contains(right));
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    let offered =
        shares.into_iter().filter(|(_, share)| *share >= ALTERNATIVE_FROM).take(MOST_ALTERNATIVES);
    let alternatives: Vec<String> = offered.map(|(right, _)| lexicon::spelling(&right)).collect();
    entries.iter_mut().for_each(|entry| entry.alternatives = alternatives.clone());
}

/// Maps each possible correction to its number of fixes, which is 0 for a word that is merely one
/// edit away. `seen` has the corrections of `entries` in lower case.
fn votes(
    entries: &[Entry],
    seen: &[String],
    is_ruled_out: impl Fn(&str) -> bool,
) -> BTreeMap<String, u32> {
    let wrong = &entries[0].misspelling;
    let mut votes: BTreeMap<String, u32> = corpus::corrections(wrong).into_iter().collect();
    for word in near_words(wrong, lexicon::is_listed) {
        votes.entry(word).or_default();
    }
    votes.retain(|right, _| !is_ruled_out(right));
    for (right, entry) in seen.iter().zip(entries) {
        // The database and the corpus may hold the same fixes, so the counts are not added up.
        let fixes = votes.entry(right.clone()).or_default();
        *fixes = (entry.fixes as u32).max(*fixes);
    }
    votes
}

/// The words that are one edit away, some of them twice.
pub fn near_words(wrong: &str, is_word: impl Fn(&str) -> bool) -> Vec<String> {
    let mut near = Vec::new();
    each_one_edit_away(wrong, |spelling| {
        let word = str::from_utf8(spelling).ok().filter(|word| is_word(word));
        near.extend(word.map(str::to_owned));
    });
    near
}

/// Each correction's share of all the votes, the extra ones included.
pub fn shares(wrong: &str, votes: BTreeMap<String, u32>) -> Vec<(String, f32)> {
    let priors: Vec<f32> = votes.keys().map(|right| prior(wrong, right)).collect();
    let all_priors = priors.iter().sum::<f32>();
    let all_fixes = votes.values().sum::<u32>() as f32;
    let share = |fixes: u32, prior: f32| {
        (fixes as f32 + PRIOR_VOTES * prior / all_priors) / (all_fixes + PRIOR_VOTES)
    };
    votes
        .into_iter()
        .zip(priors)
        .map(|((right, fixes), prior)| (right, share(fixes, prior)))
        .collect()
}

fn prior(wrong: &str, right: &str) -> f32 {
    let files = right.split(' ').map(|word| corpus::usage(word).files).min().unwrap_or(0);
    let slip = SlipRates::embedded().likelihood(wrong, right);
    slip.total().exp() * (files as f32 + 1.0).powf(USE_EXPONENT)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(misspelling: &str, correction: &str, fixes: usize) -> Entry {
        let misspelling = misspelling.to_owned();
        let correction = correction.to_owned();
        let entry = Entry { misspelling, correction, fixes, confidence: 0.9, ..Entry::default() };
        let mut entries = [entry];
        settle(&mut entries, false, |_| false);
        entries[0].clone()
    }

    #[test]
    fn one_fix_settles_a_word_that_has_no_rival() {
        assert!(settled("thermomter", "thermometer", 1).automatic);
    }

    #[test]
    fn a_rival_takes_several_fixes_to_outvote() {
        assert!(!settled("columes", "volumes", 1).automatic);
        assert!(settled("columes", "volumes", 40).automatic);
    }

    #[test]
    fn every_likely_correction_is_offered_beside_a_few_fixes() {
        let alternatives = settled("comples", "complex", 4).alternatives;
        assert!(alternatives.contains(&"compiles".to_owned()), "{alternatives:?}");
    }

    #[test]
    fn a_likelier_correction_that_no_fix_made_is_offered() {
        let entry = settled("waht", "want", 1);
        assert!(!entry.automatic);
        assert_eq!(entry.alternatives[0], "what");
    }
}
