//! The evidence for and against a suspected misspelling. Each signal has a weight in log-odds;
//! [`confidence`] adds them up. `docs/accuracy.md` says how the weights were set and checked.

use super::vocabulary::Vocabulary;
use super::{Fix, Pair, Place, Signal};
use crate::differ::slip::{self, Slip};
use crate::differ::{Context, Marks};
use crate::lexicon::{self, Standing};
use crate::text::pattern;
use regex::Regex;
use std::borrow::Cow;
use std::sync::LazyLock;

pub const UNKNOWN_CORRECTION: &str = "the new word is not known either";
pub const COMPOUND: &str = "the two words may be joined on purpose";
pub const USED_ON_PURPOSE: &str = "the logs keep using the old word, as they would a term";

/// `correction` is the new word, or what a later fix made of it.
pub fn weigh(pair: &Pair, correction: &str, vocabulary: &Vocabulary) -> Vec<Signal> {
    let mut signals = Signals::default();
    signals.new_word(correction, vocabulary);
    signals.old_word(pair, vocabulary);
    if lexicon::is_false_past(&pair.old, &pair.new) {
        signals.add("the old word has an -ed that its stem never takes", 0.5);
    } else {
        signals.slip(pair);
        signals.word_formation(pair);
    }
    signals.take_best(pair.fixes.iter().map(|fix| Signals::of_fix(pair, fix, vocabulary.log(fix))));
    signals.agreement(&pair.fixes);
    signals.0
}

pub fn confidence(signals: &[Signal]) -> f64 {
    let probability = 1.0 / (1.0 + (-total(signals)).exp());
    // Only a person is ever certain.
    ((probability * 1000.0).round() / 1000.0).min(0.999)
}

fn total(signals: &[Signal]) -> f64 {
    signals.iter().map(|signal| signal.1).sum()
}

#[derive(Default)]
struct Signals(Vec<Signal>);

impl Signals {
    fn add(&mut self, name: &'static str, weight: f64) {
        self.0.push(Signal(Cow::Borrowed(name), weight));
    }

    fn add_if(&mut self, applies: bool, name: &'static str, weight: f64) {
        if applies {
            self.add(name, weight);
        }
    }

    /// One clear case is enough, so the clearest speaks for all.
    fn take_best(&mut self, cases: impl Iterator<Item = Self>) {
        let names = |case: &Self| case.0.iter().map(|signal| signal.0.clone()).collect::<Vec<_>>();
        let best = cases.max_by(|a, b| {
            total(&a.0).total_cmp(&total(&b.0)).then_with(|| names(a).cmp(&names(b)))
        });
        self.0.extend(best.unwrap_or_default().0);
    }

    fn new_word(&mut self, word: &str, vocabulary: &Vocabulary) {
        let usage = vocabulary.usage(word);
        let is_in_use = usage.changes >= 3 && usage.authors() >= 2;
        match word.split(' ').map(lexicon::standing).max().unwrap_or(Standing::Unknown) {
            Standing::Common => self.add("the new word is common English", 2.0),
            Standing::Term if word.len() <= 5 => self.add("the new word is an abbreviation", -0.5),
            Standing::Term => self.add("the new word is a programming term", 1.5),
            Standing::Rare | Standing::Obscure => self.add("the new word is rare English", 0.5),
            Standing::Name if word.len() > 4 => self.add("the new word is a name", 0.5),
            _ if lexicon::is_derived(word) => {
                self.add("the new word is regularly formed from a known one", 0.0)
            }
            _ if is_in_use => self.add("only the logs know the new word", -2.0),
            _ => self.add(UNKNOWN_CORRECTION, -6.0),
        }
    }

    fn old_word(&mut self, pair: &Pair, vocabulary: &Vocabulary) {
        match lexicon::standing(&pair.old) {
            Standing::Rare => self.add("the old word is rare English", -5.0),
            Standing::Name => self.add("the old word is a name or abbreviation", -4.5),
            Standing::Obscure => self.add("the old word is in a very large word list", -2.0),
            _ => {}
        }
        match pair.old.chars().count() {
            0..=3 => self.add("the old word is so short that it may be an abbreviation", -4.0),
            4 => self.add("the old word is short", -1.0),
            5..=7 => {}
            _ => self.add("the old word is long", 0.5),
        }
        let (old, new) = (vocabulary.usage(&pair.old), vocabulary.usage(&pair.new));
        // Two words are not counted, so a lost space has nothing to be compared with.
        let is_shared =
            old.changes >= 3 && old.authors() >= 2 && pair.slip != Some(Slip::LostSpace);
        if is_shared && old.changes >= new.changes {
            self.add(USED_ON_PURPOSE, -6.0);
        } else if is_shared && old.changes * 3 >= new.changes {
            self.add("the logs use the old word nearly as often as the new", -3.5);
        } else if is_shared && old.changes >= 6 && !pair.fixes.iter().any(|fix| fix.announced) {
            self.add("many logs use the old word, and none calls it a typo", -4.0);
        } else if old.changes >= 2 && old.changes * 10 >= new.changes {
            self.add("the logs use the old word too", -1.5);
        }
    }

    fn slip(&mut self, pair: &Pair) {
        let (old, new) = (pair.old.as_str(), pair.new.as_str());
        let edits = slip::distance(old, new);
        match pair.slip {
            Some(Slip::Transposition) => self.add("two letters are swapped", 2.0),
            Some(Slip::DoubledLetter | Slip::UndoubledLetter) => {
                self.add("a letter is doubled, or should be", 1.5)
            }
            Some(Slip::Apostrophe) => self.add("only an apostrophe differs", 1.5),
            Some(Slip::DroppedLetter | Slip::ExtraLetter) => {
                self.add("one letter is missing or extra", 1.0)
            }
            Some(Slip::SoundAlike) => {
                self.add("the two sound alike", if edits == 1 { 1.0 } else { 0.5 })
            }
            Some(Slip::NeighbouringKey) => self.add("a neighbouring key was hit", 1.0),
            Some(Slip::LostSpace) => self.add("a space is missing", 0.5),
            _ if edits == 1 => self.add("one letter is wrong", 0.0),
            _ if slip::is_jumble(old, new) => self.add("the right letters are out of order", 1.0),
            _ if edits * 4 <= new.len() => self.add("a few letters of a long word differ", -0.5),
            _ if edits == 2 => self.add("two letters of a short word differ", -1.5),
            _ => self.add("many letters differ", -3.0),
        }
    }

    /// Signs that the old word was made on purpose.
    fn word_formation(&mut self, pair: &Pair) {
        let (old, new) = (pair.old.as_str(), pair.new.as_str());
        if pair.slip == Some(Slip::LostSpace) {
            return self.add_if(could_be_compound(new), COMPOUND, -7.0);
        }
        let edits = slip::distance(old, new);
        let weight = if edits == 1 { -0.5 } else { -1.5 };
        self.add_if(
            lexicon::is_derived(old),
            "the old word is regularly formed from a known one",
            weight,
        );
        self.add_if(
            edits >= 2 && lexicon::is_inflected_term(old),
            "the old word is a programming term used as a verb",
            -3.5,
        );
        let is_cut =
            |whole: &str, cut: &str| edits >= 2 && (whole.starts_with(cut) || whole.ends_with(cut));
        self.add_if(
            lexicon::is_affix_change(old, new),
            "a prefix changed, and the meaning with it",
            -5.0,
        );
        self.add_if(
            lexicon::is_inflection_change(old, new),
            "only the ending changed, as in a grammar fix",
            -3.0,
        );
        self.add_if(is_cut(new, old), "the old word looks like an abbreviation of the new", -2.5);
        self.add_if(is_cut(old, new), "a whole syllable was removed", -1.5);
        if old.get(..1) != new.get(..1) && !slip::is_jumble(old, new) {
            match old.get(1..) == Some(new) {
                true => self.add("a letter before a word makes names such as kthread", -6.0),
                false => self.add("the first letter differs", -1.0),
            }
        }
    }

    fn of_fix(pair: &Pair, fix: &Fix, log: &str) -> Self {
        static SPELLING_FEATURE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"typo.?correct|spell.?check|did you mean|fix.?it"));
        let mut signals = Self::default();
        if fix.announced {
            signals.add("the log announces a fix", 0.5);
            let is_stated = has_word(log, &pair.old) && has_word(log, &pair.new);
            signals.add_if(is_stated, "the log states the pair", 1.0);
        } else {
            signals.add("the log announces no fix", -1.5);
        }
        signals.add_if(fix.size <= 10, "little else changed in the commit", 0.5);
        signals.add_if(!fix.landed, "the patch was not seen to land", -0.25);
        let tests_spelling = SPELLING_FEATURE.is_match(log);
        signals.take_best(
            fix.places.iter().map(|place| Self::of_place(pair, fix, place, tests_spelling)),
        );
        signals
    }

    fn of_place(pair: &Pair, fix: &Fix, place: &Place, tests_spelling: bool) -> Self {
        let has = |marks: Marks| place.marks.contains(marks);
        let mut signals = Self::default();
        if has(Marks::IN_SENTENCE) {
            signals.add("it stands in running text", 1.0);
        } else if place.context == Context::Identifier && !has(Marks::PART) {
            signals.add("it is a whole identifier", -1.0);
        }
        // Names such as `pprint` and `gnux` are made this way.
        let (old, new) = (&pair.old, &pair.new);
        let is_tagged = old.len() == new.len() + 1
            && (old.ends_with(new) || old.starts_with(new) && (new.len() <= 4 || !fix.announced));
        signals.add_if(
            is_tagged && !has(Marks::IN_SENTENCE),
            "in code, a letter beside a word may be meant",
            -2.5,
        );
        if has(Marks::LINE_REWRITTEN) {
            signals.add("the line was rewritten", -2.0);
        } else if !has(Marks::ALONE) {
            signals.add("the words beside it changed too", -1.0);
        } else if has(Marks::LINE_KEPT) {
            signals.add("nothing else changed in the line", 0.5);
        }
        signals.add_if(has(Marks::REMAINS), "the old word stays in the new lines", -3.0);
        signals.add_if(has(Marks::PERSON), "it looks like a person's name", -7.0);
        signals.add_if(has(Marks::CAPITALISED), "it is capitalised like a name", -0.5);
        let is_test_data = tests_spelling && place.in_tests && !has(Marks::IN_SENTENCE);
        signals.add_if(is_test_data, "it may be data in a test of spelling correction", -3.0);
        signals
    }

    fn agreement(&mut self, fixes: &[Fix]) {
        // A common name is renamed again and again, which says nothing of its spelling.
        let is_plain = |place: &Place| place.marks.contains(Marks::IN_SENTENCE | Marks::ALONE);
        let telling =
            fixes.iter().filter(|fix| fix.announced || fix.places.iter().any(is_plain)).count();
        let outnumbered = if fixes.iter().any(|fix| fix.announced) { 3 } else { 2 };
        let is_churn = fixes.len() >= 3 && telling * outnumbered < fixes.len();
        match telling {
            _ if is_churn => self.add("code keeps changing it silently, as it would a name", -2.5),
            0 | 1 => {}
            2 => self.add("two independent fixes agree", 1.0),
            _ => self.add("three or more independent fixes agree", 2.0),
        }
    }
}

/// Programmers join words on purpose (`bugreport`, `shutoff`), but not as in `ofthe`.
fn could_be_compound(words: &str) -> bool {
    const PARTICLES: [&str; 13] = [
        "up", "out", "in", "on", "off", "over", "under", "by", "all", "no", "after", "through",
        "only",
    ];
    let (first, second) = words.split_once(' ').unwrap_or((words, ""));
    let is_small = lexicon::is_function_word;
    let never_joins = |word: &str| is_small(word) && !PARTICLES.contains(&word);
    // A particle joins short verbs, not long nouns.
    !(never_joins(first)
        || never_joins(second)
        || is_small(second) && (is_small(first) || first.len() > 8))
}

fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphabetic)
            && !text[at + word.len()..].starts_with(char::is_alphabetic)
    })
}
