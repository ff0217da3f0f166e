//! May a checker rewrite a misspelling unasked? Only if no other correction is about as likely.
//!
//! Each fix is a vote for its correction. A few more votes are shared out among all the words
//! that are one slip away, by how often that slip is made and how widely the word is used. So
//! one fix of `waht` to `want` does not outvote `what`, and twelve would.

use super::reviews::CERTAIN;
use crate::lexicon::{self, SlipRates, corpus, each_one_edit_away};
use crate::model::Entry;
use std::collections::BTreeMap;

/// How many votes are shared out among the words that are one slip away.
const PRIOR_VOTES: f32 = 3.0;

/// The share of all votes from which a correction is automatic.
const AUTOMATIC_FROM: f32 = 0.88;

/// The share of all votes from which a word that no fix made is offered as an alternative.
const ALTERNATIVE_FROM: f32 = 0.1;

/// The fixes that a correction needs if another word is also one slip away. Fewer may all be
/// chance: `columes` was once meant as `volumes`.
const FIXES_AGAINST_A_RIVAL: u32 = 4;

const MOST_ALTERNATIVES: usize = 3;

/// How a word's use bears on its votes. A word in a hundred times as many files is mistyped about
/// sixteen times as often.
const USE_EXPONENT: f32 = 0.6;

/// Makes the first entry automatic, or else gives all of them their alternatives. `entries` are
/// those of one misspelling, the best first. A word that `is_disputed` is valid somewhere, and is
/// only flagged however clear its correction is.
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

/// Each possible correction, with its fixes.
fn votes(
    entries: &[Entry],
    seen: &[String],
    is_ruled_out: impl Fn(&str) -> bool,
) -> BTreeMap<String, u32> {
    let wrong = &entries[0].misspelling;
    let mut votes: BTreeMap<String, u32> = corpus::corrections(wrong).into_iter().collect();
    each_one_edit_away(wrong, |spelling| {
        if let Some(word) = str::from_utf8(spelling).ok().filter(|word| lexicon::is_listed(word)) {
            votes.entry(word.to_owned()).or_default();
        }
    });
    votes.retain(|right, _| !is_ruled_out(right));
    for (right, entry) in seen.iter().zip(entries) {
        // The database may hold the very fixes that the corpus does.
        let fixes = votes.entry(right.clone()).or_default();
        *fixes = (entry.fixes as u32).max(*fixes);
    }
    votes
}

fn shares(wrong: &str, votes: BTreeMap<String, u32>) -> Vec<(String, f32)> {
    let priors: Vec<f32> = votes.keys().map(|right| prior(wrong, right)).collect();
    let (all_priors, all_fixes) = (priors.iter().sum::<f32>(), votes.values().sum::<u32>() as f32);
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
    (slip.rate + slip.place).exp() * (files as f32 + 1.0).powf(USE_EXPONENT)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(misspelling: &str, correction: &str, fixes: usize) -> Entry {
        let (misspelling, correction) = (misspelling.to_owned(), correction.to_owned());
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
    fn a_likelier_correction_that_no_fix_made_is_offered() {
        let entry = settled("waht", "want", 1);
        assert!(!entry.automatic);
        assert_eq!(entry.alternatives[0], "what");
    }
}
