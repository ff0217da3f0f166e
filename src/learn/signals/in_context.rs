//! Which signals apply to a real-word or grammar pair. Its words say little, since both are valid.
//! What tells `form` to `from` from a rewording is that nothing else changed.

use super::Signals;
use crate::lexicon::slip;
use crate::model::Signal::*;
use crate::model::{Class, Fix, LARGE_CHANGE, Marks, Pair, Place, Signal};

pub fn weigh_in_context(pair: &Pair) -> Vec<Signal> {
    let mut signals = Signals(vec![BothValid]);
    let is_far = pair.class == Class::RealWord && slip::distance(&pair.old, &pair.new) > 2;
    signals.add_if(is_far, OtherWord);
    // A misspelling is wrong wherever it stands, but here each fix must speak for itself.
    signals.take_clearest_of_each(2, pair.fixes.iter().map(|fix| of_fix(pair, fix)));
    // Any two short words replace one another now and then, so only clear fixes can agree.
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
