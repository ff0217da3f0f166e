//! Accepts or rejects each pair: by rule, by its signals, by review, and so that the
//! dictionary has no chain or cycle.

use super::fixes::new_pair;
use super::living::{Living, Meanings};
use super::reviews::Reviews;
use super::vocabulary::Vocabulary;
use super::{certainty, entries, signals};
use crate::model::{Class, Context, Entry, Pair, Review, Signal, Slip, Verdict};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use typomine_text::lexicon;

const ACCEPTED_FROM: f64 = 0.8;
const DOUBTFUL_FROM: f64 = 0.25;

/// The accepted corrections of each misspelling, the best first.
type Corrections = FxHashMap<String, Vec<String>>;

/// Gives each pair its verdict, and returns the dictionary. `pairs` is sorted, and stays so when
/// reviews add to it.
pub fn decide(
    pairs: &mut Vec<Pair>,
    vocabulary: &Vocabulary,
    reviews: &[Review],
    living: &Living,
) -> Vec<Entry> {
    add_reviewed(pairs, reviews);
    let reviews = Reviews::of(reviews);
    pairs.par_iter_mut().for_each(|pair| {
        judge(pair, &pair.new.clone(), vocabulary);
        reviews.apply(pair);
    });
    // Judge again each pair whose new word is itself a misspelling. `helpfl` to `helpfull` is a fix
    // once `helpfull` is known to stand for `helpful`.
    let meanings = Meanings::of(pairs, living);
    let known = break_cycles(pairs, &meanings);
    for pair in pairs.iter_mut().filter(|pair| pair.verdict != Verdict::Accepted) {
        let ends = known.contains_key(&pair.new).then(|| resolve(&pair.new, &known));
        if let Some(last) = ends.iter().flatten().next().filter(|last| **last != pair.old) {
            judge(pair, last, vocabulary);
            reviews.apply(pair);
        }
    }
    let meanings = Meanings::of(pairs, living);
    let known = break_cycles(pairs, &meanings);
    for pair in pairs.iter_mut().filter(|pair| pair.verdict == Verdict::Accepted) {
        let last =
            resolve(&pair.new, &known).into_iter().filter(|last| !reviews.rejects(&pair.old, last));
        pair.corrections = last.map(|last| reviews.spelling(last)).collect();
        if pair.corrections.is_empty() {
            pair.reject("a review rejected what its correction was later changed to");
        } else if meanings.is_meant(&pair.old) {
            pair.reason = Cow::Borrowed(
                "code uses the old word on purpose, or it reads as a name, so it is no entry",
            );
        } else if meanings.is_disputed(&pair.old) {
            pair.reason
                .to_mut()
                .push_str("; the old word may be valid somewhere, so it is only flagged");
        }
    }
    pairs.par_iter_mut().for_each(|pair| {
        signals::weigh_edits(pair, reviews.decision(&pair.old, &pair.new), vocabulary);
        describe_slip_of_chain(pair);
    });
    let mut entries = entries::collect(pairs.iter().filter(|pair| !meanings.is_meant(&pair.old)));
    entries.par_chunk_by_mut(|a, b| a.misspelling == b.misspelling).for_each(|same| {
        let wrong = same[0].misspelling.clone();
        certainty::settle(same, meanings.is_disputed(&wrong), |right| {
            reviews.rejects(&wrong, right)
        });
    });
    entries
}

/// If a fix wrote another misspelling, this makes the pair's slip the one from the word that was
/// meant: `rerwite` to `rewite` is a transposition of `rewrite`, and not an extra letter.
fn describe_slip_of_chain(pair: &mut Pair) {
    let meant = pair.corrections.first().map(|correction| correction.to_lowercase());
    if let Some(meant) = meant.filter(|meant| *meant != pair.new) {
        let direct = new_pair(&pair.old, &meant, pair.class);
        pair.slip = direct.slip.or(Some(Slip::Several));
        pair.typed = direct.typed;
        pair.meant = direct.meant;
    }
}

/// Adds the pairs that a review accepted and no fix made.
fn add_reviewed(pairs: &mut Vec<Pair>, reviews: &[Review]) {
    for review in reviews.iter().filter(|review| review.accepted && !review.is_phrase()) {
        let old = &review.misspelling;
        let new = review.correction.clone().unwrap_or_default().to_lowercase();
        if let Err(at) = pairs.binary_search_by(|pair| (&pair.old, &pair.new).cmp(&(old, &new))) {
            pairs.insert(at, new_pair(old, &new, Class::Misspelling));
        }
    }
}

fn judge(pair: &mut Pair, correction: &str, vocabulary: &Vocabulary) {
    if pair.class.needs_context() && !pair.fixes.is_empty() {
        pair.signals = signals::weigh_in_context(pair);
        pair.confidence = signals::confidence(&pair.signals);
    } else if !pair.signals.is_empty() {
        // A pair with signals was weighed as a misspelling before. Restore that class, which a
        // rejection may have changed since.
        pair.class = Class::Misspelling;
    }
    if let Some(reason) = ruled_out(pair) {
        return pair.reject(reason);
    }
    pair.signals = signals::weigh(pair, correction, vocabulary);
    pair.confidence = signals::confidence(&pair.signals);
    pair.verdict = match pair.confidence {
        ACCEPTED_FROM.. => Verdict::Accepted,
        DOUBTFUL_FROM.. => Verdict::Doubtful,
        _ => Verdict::Rejected,
    };
    pair.reason = strongest(&pair.signals, pair.verdict == Verdict::Accepted).into();
    if pair.verdict == Verdict::Rejected {
        let has = |signal: Signal| pair.signals.contains(&signal);
        let places = pair.fixes.iter().flat_map(|fix| &fix.places);
        let is_code = has(Signal::LogsKeepUsingOld)
            || has(Signal::NewUnknown)
            || places.into_iter().all(|place| place.context == Context::Identifier);
        pair.class = match (has(Signal::Compound), is_code) {
            (true, _) => Class::Variant,
            (_, true) => Class::Code,
            _ => Class::Other,
        };
    }
}

/// The reason why the pair can be no entry whatever its signals, if there is one.
fn ruled_out(pair: &Pair) -> Option<&'static str> {
    Some(match pair.class {
        Class::RealWord => "the old word is a real word, so only its context makes it wrong",
        Class::Grammar => "it is a fix to grammar",
        Class::Variant => "both spellings are in use",
        Class::Case => "only capitals changed",
        Class::Foreign => "the text is not English",
        Class::Code => "it changes code, not spelling",
        Class::Other if lexicon::is_valid(&pair.old) => "the old word is a valid word or term",
        Class::Other => "it is not a word respelled by hand",
        Class::Misspelling if pair.fixes.is_empty() => {
            "every change that made it was reverted, or is a revert"
        }
        Class::Misspelling if pair.old.contains(' ') => "checkers look up one word at a time",
        Class::Misspelling if pair.old.chars().count() < 3 => {
            "the old word is too short to be sure of"
        }
        Class::Misspelling if pair.old.ends_with('\'') => "the apostrophe may close a quotation",
        Class::Misspelling if lists_the_alphabet(&pair.new) => "it is a list of letters",
        Class::Misspelling => return None,
    })
}

/// Whether five letters follow one another as in the alphabet, which they do in no word.
fn lists_the_alphabet(word: &str) -> bool {
    word.as_bytes().windows(5).any(|run| run.windows(2).all(|two| two[0].wrapping_add(1) == two[1]))
}

/// The wording of the two signals that did most for the verdict.
fn strongest(signals: &[Signal], in_favour: bool) -> String {
    let sign = if in_favour { 1.0 } else { -1.0 };
    let mut signals: Vec<&Signal> =
        signals.iter().filter(|signal| signal.weight() * sign > 0.0).collect();
    signals.sort_by(|a, b| b.weight().abs().total_cmp(&a.weight().abs()));
    let names: Vec<&str> = signals.iter().take(2).map(|signal| signal.wording()).collect();
    if names.is_empty() { "too little speaks for it".to_owned() } else { names.join("; ") }
}

/// Goes through the accepted pairs, strongest first, and rejects each that would close a cycle of
/// corrections. Returns the rest, apart from those whose old word is used on purpose.
fn break_cycles(pairs: &mut [Pair], meanings: &Meanings) -> Corrections {
    let is_entry =
        |pair: &&mut Pair| pair.verdict == Verdict::Accepted && !meanings.is_meant(&pair.old);
    let mut accepted: Vec<&mut Pair> = pairs.iter_mut().filter(is_entry).collect();
    accepted.sort_by(|a, b| {
        b.confidence.total_cmp(&a.confidence).then(b.fixes.len().cmp(&a.fixes.len()))
    });
    let mut known = Corrections::default();
    for pair in accepted {
        if pair.new.split(' ').flat_map(|word| reachable(word, &known)).any(|word| word == pair.old)
        {
            pair.reject("stronger evidence corrects the other way");
        } else {
            known.entry(pair.old.clone()).or_default().push(pair.new.clone());
        }
    }
    known
}

/// The word, and every word that corrections lead to from it, best first.
fn reachable<'a>(word: &'a str, known: &'a Corrections) -> Vec<&'a str> {
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    let mut pending = vec![word];
    while let Some(word) = pending.pop() {
        if seen.insert(word) {
            found.push(word);
            pending.extend(known.get(word).into_iter().flatten().rev().map(String::as_str));
        }
    }
    found
}

/// The final corrections of a word, found by following each chain to its end. A word with no
/// correction gives itself.
fn resolve(word: &str, known: &Corrections) -> Vec<String> {
    reachable(word, known)
        .into_iter()
        .filter(|word| !known.contains_key(*word))
        .map(str::to_owned)
        .collect()
}
