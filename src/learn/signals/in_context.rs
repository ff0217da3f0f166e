//! Weighs real-word and grammar pairs, and their edits. The words say little, since both are valid.
//! What tells `form` to `from` from a rewording is that nothing else changed.

use super::Signals;
use crate::model::Signal::*;
use crate::model::{Class, Fix, LARGE_CHANGE, Marks, Pair, PairEdit, Place, Signal};
use typomine_text::lexicon::{self, RealWordEdit, slip};

/// A change that replaces this many lines often rewords them as well as correcting them.
const MEDIUM_CHANGE: u32 = 50;

/// The words whose absence makes a sentence wrong. Inserting another changes its meaning or style.
const OFTEN_FORGOTTEN: [&str; 9] = ["a", "an", "the", "to", "of", "is", "are", "be", "been"];

pub fn weigh_in_context(pair: &Pair) -> Vec<Signal> {
    let mut signals = Signals(vec![BothValid]);
    let is_far = pair.class == Class::RealWord && slip::distance(&pair.old, &pair.new) > 2;
    signals.add_if(is_far, OtherWord);
    // Both words are valid, so one clear fix says little about the others. The median fix is used.
    signals.take_clearest_of_each(2, pair.fixes.iter().map(|fix| of_fix(pair, fix)));
    // Count only the announced fixes that are in a sentence and keep the words beside them.
    // Rewording replaces any short word by any other now and then.
    let is_clear = |fix: &&Fix| fix.announced && fix.places.iter().any(is_in_kept_sentence);
    match pair.fixes.iter().filter(is_clear).count() {
        0 | 1 => {}
        2 => signals.add(TwoFixes),
        _ => signals.add(ThreeFixes),
    }
    signals.0
}

fn is_in_kept_sentence(place: &Place) -> bool {
    place.marks.contains(Marks::IN_SENTENCE | Marks::ALONE)
        && !place.marks.contains(Marks::LINE_REWRITTEN)
}

fn of_fix(pair: &Pair, fix: &Fix) -> Signals {
    let mut signals = Signals(vec![if fix.announced { Announced } else { Silent }]);
    signals.add_if(fix.size <= super::SMALL_CHANGE, SmallChange);
    signals.add_if(fix.size >= LARGE_CHANGE, LargeChange);
    signals.add_if(!fix.landed, NotLanded);
    signals.take_clear(fix.places.iter().map(|place| of_place(pair, place)));
    signals
}

fn of_place(pair: &Pair, place: &Place) -> Signals {
    let has = |marks: Marks| place.marks.contains(marks);
    let mut signals = Signals::default();
    signals.add_if(has(Marks::IN_SENTENCE), RunningText);
    if has(Marks::LINE_REWRITTEN) {
        signals.add(LineRewritten);
    } else if !has(Marks::ALONE) {
        signals.add(NeighboursChanged);
    } else if has(Marks::LINE_KEPT) {
        signals.add(OnlyWordReplaced);
    } else if pair.new.is_empty() && has(Marks::REMAINS) {
        signals.add(Repeated);
    }
    signals.add_if(has(Marks::PERSON), Person);
    signals.add_if(has(Marks::CAPITALISED), Capitalised);
    signals
}

/// The log-odds that one edit corrects a mistake, and that the line is right with it alone applied.
/// `docs/export-formats.md` says how the weights were set and checked.
pub fn log_odds_in_sentence(pair: &Pair, edit: &PairEdit) -> f64 {
    let has = |marks: Marks| edit.place.marks.contains(marks);
    let weights = [
        (!edit.announced, -2.5),
        (edit.size <= super::SMALL_CHANGE, 0.75),
        (edit.size >= MEDIUM_CHANGE, -0.5),
        (edit.size >= LARGE_CHANGE, -1.0),
        (!edit.landed, -0.25),
        (!has(Marks::IN_SENTENCE), -2.0),
        (!has(Marks::ISOLATED), -1.5),
        (!has(Marks::ALONE), -1.0),
        (has(Marks::LINE_REWRITTEN), -2.0),
        (has(Marks::PERSON), -7.0),
        (has(Marks::CAPITALISED), -0.5),
    ];
    let applying = weights.iter().filter(|(applies, _)| *applies).map(|(_, weight)| weight);
    log_odds_of_kind(pair, edit.place.marks) + applying.sum::<f64>()
}

/// The log-odds of this kind of edit in the plainest case: it is announced, stands in running text,
/// and nothing near it changed.
fn log_odds_of_kind(pair: &Pair, marks: Marks) -> f64 {
    use RealWordEdit as Edit;
    let old = pair.old.as_str();
    let new = pair.new.as_str();
    match Edit::of(old, new, marks.contains(Marks::DOUBLED)) {
        _ if marks.contains(Marks::ARTICLE_CLASHES) => -5.0,
        Edit::Repeated => 4.5,
        Edit::Article if marks.contains(Marks::ARTICLE_FITS) => 4.5,
        Edit::Missing if OFTEN_FORGOTTEN.contains(&new) => 1.75,
        Edit::Extra => 0.5,
        Edit::Article | Edit::Missing | Edit::Variant => 0.0,
        _ if names_another_thing(old, new) => 0.0,
        // Whether a comment opens with `Return` or `Returns` is a matter of style.
        Edit::Inflection if marks.contains(Marks::OPENS_SENTENCE) => 0.25,
        Edit::Inflection => 2.0,
        _ if slip::distance(old, new) == 1 => 2.5,
        _ if slip::is_near(old, new) && old.len().min(new.len()) > 4 => 1.0,
        _ if slip::is_near(old, new) => 0.5,
        _ => 0.0,
    }
}

/// Whether the edit is likely to change what the sentence says: `related` to `unrelated`, `mail` to
/// `email`, or one term to another, such as `http` to `https`.
fn names_another_thing(old: &str, new: &str) -> bool {
    let (short, long) = if old.len() < new.len() { (old, new) } else { (new, old) };
    let has_prefix = short.len() >= 4 && long.ends_with(short);
    lexicon::is_affix_change(old, new)
        || has_prefix
        || !lexicon::is_common(old) && !lexicon::is_common(new)
}
