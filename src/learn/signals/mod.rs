//! Which signals apply to a suspected misspelling. `model/signal.rs` has their weights.

mod edits;
mod in_context;

pub use edits::weigh_edits;
pub use in_context::weigh_in_context;

use super::vocabulary::Vocabulary;
use crate::model::Signal::*;
use crate::model::{Context, Fix, Marks, Pair, Place, Signal, Slip, WordUse};
use regex::Regex;
use std::sync::LazyLock;
use typomine_text::lexicon::slip;
use typomine_text::lexicon::{self, Meaning, Standing, corpus};
use typomine_text::pattern;

/// The most lines that a change may replace and still be small.
const SMALL_CHANGE: u32 = 10;

/// This many announced fixes show that a word is a mistake, though a list of rare words has it.
const MANY_FIXES: usize = 12;

/// The signals that apply to a pair. `correction` is its new word, or the final spelling if that
/// word was itself fixed later.
pub fn weigh(pair: &Pair, correction: &str, vocabulary: &Vocabulary) -> Vec<Signal> {
    let mut signals = Signals::default();
    signals.new_word(&pair.old, correction, vocabulary);
    signals.old_word(pair, vocabulary);
    if lexicon::is_false_past(&pair.old, &pair.new) {
        signals.add(FalsePast);
    } else {
        signals.slip(pair);
        signals.word_formation(pair);
    }
    signals
        .take_clear(pair.fixes.iter().map(|fix| Signals::of_fix(pair, fix, vocabulary.log(fix))));
    signals.add_if(is_fixed_elsewhere(pair), FixedElsewhere);
    signals.agreement(&pair.fixes, vocabulary.usage(&pair.old).changes);
    signals.0
}

pub fn confidence(signals: &[Signal]) -> f64 {
    probability(total(signals))
}

fn probability(log_odds: f64) -> f64 {
    let probability = 1.0 / (1.0 + (-log_odds).exp());
    // A confidence of 1 is reserved for pairs that a person accepted.
    ((probability * 1000.0).round() / 1000.0).min(0.999)
}

fn total(signals: &[Signal]) -> f64 {
    signals.iter().map(|signal| signal.weight()).sum()
}

#[derive(Default)]
struct Signals(Vec<Signal>);

impl Signals {
    fn add(&mut self, signal: Signal) {
        self.0.push(signal);
    }

    fn add_if(&mut self, applies: bool, signal: Signal) {
        if applies {
            self.add(signal);
        }
    }

    /// Adds the signals of one fix or place, which stands for all the `cases`. It is the one an
    /// eighth of the way down from the strongest, since the very strongest of hundreds may be so by
    /// chance.
    fn take_clear(&mut self, cases: impl Iterator<Item = Self>) {
        self.take_clearest_of_each(8, cases);
    }

    /// Sorts the cases by weight, and adds the signals of the one that is `1 / count` of the way
    /// down from the strongest. A `count` of 2 takes the median.
    fn take_clearest_of_each(&mut self, count: usize, cases: impl Iterator<Item = Self>) {
        let wordings =
            |case: &Self| case.0.iter().map(|signal| signal.wording()).collect::<Vec<_>>();
        let mut cases: Vec<Self> = cases.collect();
        cases.sort_by(|a, b| {
            total(&b.0).total_cmp(&total(&a.0)).then_with(|| wordings(b).cmp(&wordings(a)))
        });
        let clear = cases.len().saturating_sub(1) / count;
        self.0.extend(cases.into_iter().nth(clear).unwrap_or_default().0);
    }

    fn new_word(&mut self, old: &str, word: &str, vocabulary: &Vocabulary) {
        let usage = vocabulary.usage(word);
        let is_in_use =
            usage.authors() >= 2 && usage.changes >= 3 * vocabulary.usage(old).changes.max(1);
        let in_code = corpus::usage(word);
        let is_meant = || lexicon::meaning(word, in_code, WordUse::default()) == Meaning::Meant;
        // A term must be in far more files than it has fixes. `implementor` is used too often to be
        // an entry, but is also fixed too often to be offered as a correction.
        let is_term_of_code =
            || in_code.projects > 2 && in_code.files >= 20 * in_code.fixes && is_meant();
        let rival = lexicon::rival_forms(word).map(|rival| corpus::usage(&rival).files).max();
        let is_outnumbered = rival.is_some_and(|files| files >= 10 * (in_code.files + 1));
        match word.split(' ').map(lexicon::standing).max().unwrap_or(Standing::Unknown) {
            standing if standing > Standing::Term && is_foreign(in_code) => self.add(NewForeign),
            // The word lists have `symmetricly`, but nobody writes it.
            _ if is_outnumbered && in_code.projects <= 2 => self.add(NewMisspelled),
            standing if standing > Standing::Term && in_code.fixes > 0 && !is_meant() => {
                self.add(NewMisspelled)
            }
            Standing::Common => self.add(NewCommon),
            Standing::Term if word.len() <= 5 => self.add(NewAbbreviation),
            Standing::Term => self.add(NewTerm),
            Standing::Rare | Standing::Obscure => self.add(NewRare),
            Standing::Name if word.len() > 4 => self.add(NewName),
            _ if lexicon::is_derived(word) => {
                self.add(if rival.is_some() { NewMisspelled } else { NewDerived });
            }
            _ if is_term_of_code() => self.add(NewInCode),
            _ if is_in_use => self.add(NewOnlyInLogs),
            _ => self.add(NewUnknown),
        }
    }

    fn old_word(&mut self, pair: &Pair, vocabulary: &Vocabulary) {
        let announced = pair.fixes.iter().filter(|fix| fix.announced).count();
        match lexicon::standing(&pair.old) {
            Standing::Rare if announced >= MANY_FIXES => self.add(OldRareButOftenFixed),
            Standing::Rare => self.add(OldRare),
            Standing::Name => self.add(OldName),
            Standing::Obscure => self.add(OldObscure),
            _ => {}
        }
        match pair.old.chars().count() {
            0..=3 => self.add(OldVeryShort),
            4 => self.add(OldShort),
            5..=7 => {}
            _ => self.add(OldLong),
        }
        let old = vocabulary.usage(&pair.old);
        let new = vocabulary.usage(&pair.new);
        // The logs are no evidence for a lost space. They are counted by single words, so `ofthe`
        // cannot be compared with `of the`.
        let is_shared =
            old.changes >= 3 && old.authors() >= 2 && pair.slip != Some(Slip::LostSpace);
        if is_shared && old.changes >= new.changes {
            self.add(LogsKeepUsingOld);
        } else if is_shared && old.changes * 3 >= new.changes {
            self.add(LogsUseOldNearlyAsOften);
        } else if is_shared
            && old.changes >= 6
            && old.changes * 200 >= new.changes
            && !pair.fixes.iter().any(|fix| fix.announced)
        {
            self.add(LogsNeverCallItTypo);
        } else if old.changes >= 2 && old.changes * 10 >= new.changes {
            self.add(LogsUseOldToo);
        }
    }

    fn slip(&mut self, pair: &Pair) {
        let old = pair.old.as_str();
        let new = pair.new.as_str();
        let edits = slip::distance(old, new);
        match pair.slip {
            Some(Slip::Transposition) => self.add(Swapped),
            Some(Slip::DoubledLetter | Slip::UndoubledLetter) => self.add(Doubled),
            Some(Slip::Apostrophe) => self.add(Apostrophe),
            Some(Slip::DroppedLetter | Slip::ExtraLetter) => self.add(MissingOrExtra),
            Some(Slip::SoundAlike) => {
                self.add(if edits == 1 { SoundAlike } else { SoundAlikeTwice })
            }
            Some(Slip::NeighbouringKey) => self.add(NeighbouringKey),
            Some(Slip::LostSpace) => self.add(LostSpace),
            _ if edits == 1 => self.add(WrongLetter),
            _ if slip::is_jumble(old, new) => self.add(Jumbled),
            _ if edits * 4 <= new.len() => self.add(FewOfLongWord),
            _ if edits == 2 => self.add(TwoOfShortWord),
            _ => self.add(ManyLetters),
        }
    }

    /// Adds the signs that the old word was formed on purpose.
    fn word_formation(&mut self, pair: &Pair) {
        let old = pair.old.as_str();
        let new = pair.new.as_str();
        if pair.slip == Some(Slip::LostSpace) {
            // `incase` may be a compound by its shape, but project after project takes it apart.
            let is_disproved = pair.fixes.len() >= MANY_FIXES
                && new.split(' ').next().is_some_and(lexicon::is_function_word);
            return self.add_if(could_be_compound(new) && !is_disproved, Compound);
        }
        let edits = slip::distance(old, new);
        self.add_if(
            lexicon::is_derived(old),
            if edits == 1 { OldDerived } else { OldDerivedAndFar },
        );
        self.add_if(edits >= 2 && lexicon::is_inflected_term(old), TermAsVerb);
        let is_cut =
            |whole: &str, cut: &str| edits >= 2 && (whole.starts_with(cut) || whole.ends_with(cut));
        self.add_if(lexicon::is_affix_change(old, new), PrefixChanged);
        // For an unlisted word, take an added or dropped `s` for a change of ending. The lists
        // cannot tell that `libavcodecs` is the plural of `libavcodec`.
        let is_plural =
            |many: &str, one: &str| many.strip_suffix('s') == Some(one) && !one.ends_with('s');
        let is_unlisted_plural =
            !lexicon::is_valid(new) && (is_plural(old, new) || is_plural(new, old));
        self.add_if(is_unlisted_plural || lexicon::is_inflection_change(old, new), EndingChanged);
        self.add_if(old.strip_suffix("'s").is_some_and(|owner| is_plural(new, owner)), Possessive);
        self.add_if(lexicon::has_nearer_form(old, new), EndingAlsoChanged);
        self.add_if(is_cut(new, old), OldAbbreviates);
        self.add_if(is_cut(old, new), SyllableRemoved);
        if old.get(..1) != new.get(..1) && !slip::is_jumble(old, new) {
            match old.get(1..) == Some(new) {
                true => self.add(LetterBeforeWord),
                false => self.add(FirstLetterDiffers),
            }
        }
    }

    fn of_fix(pair: &Pair, fix: &Fix, log: &str) -> Self {
        static SPELLING_FEATURE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"typo.?correct|spell.?check|did you mean|fix.?it"));
        let mut signals = Self::default();
        if fix.announced {
            signals.add(Announced);
            let is_stated = has_word(log, &pair.old) && has_word(log, &pair.new);
            signals.add_if(is_stated, LogStatesPair);
        } else {
            signals.add(Silent);
        }
        signals.add_if(fix.size <= SMALL_CHANGE, SmallChange);
        signals.add_if(!fix.landed, NotLanded);
        let tests_spelling = SPELLING_FEATURE.is_match(log);
        signals.take_clear(
            fix.places.iter().map(|place| Self::of_place(pair, fix, place, tests_spelling)),
        );
        signals
    }

    fn of_place(pair: &Pair, fix: &Fix, place: &Place, tests_spelling: bool) -> Self {
        let has = |marks: Marks| place.marks.contains(marks);
        let mut signals = Self::default();
        if has(Marks::IN_SENTENCE) {
            signals.add(RunningText);
        } else if place.context == Context::Identifier && !has(Marks::PART) {
            signals.add(WholeIdentifier);
        }
        // One letter before or after a word often makes a deliberate name, such as `pprint` or
        // `gnux`.
        let old = &pair.old;
        let new = &pair.new;
        let is_tagged = old.len() == new.len() + 1
            && (old.ends_with(new) || old.starts_with(new) && (new.len() <= 4 || !fix.announced));
        signals.add_if(is_tagged && !has(Marks::IN_SENTENCE), LetterBesideWordInCode);
        if has(Marks::LINE_REWRITTEN) {
            signals.add(LineRewritten);
        } else if !has(Marks::ALONE) {
            signals.add(NeighboursChanged);
        } else if has(Marks::LINE_KEPT) {
            signals.add(LineKept);
        }
        signals.add_if(has(Marks::REMAINS), OldRemains);
        signals.add_if(has(Marks::PERSON), Person);
        signals.add_if(has(Marks::CAPITALISED), Capitalised);
        let is_test_data = tests_spelling && place.in_tests && !has(Marks::IN_SENTENCE);
        signals.add_if(is_test_data, SpellingTestData);
        signals
    }

    /// Adds the signal for how many fixes agree. `uses` is the number of logs that have the old
    /// word and announce no fix.
    fn agreement(&mut self, fixes: &[Fix], uses: u32) {
        // A common name is renamed again and again, which says nothing of its spelling. So a fix
        // counts only if it is announced, or is the only change to a sentence.
        let is_plain = |place: &Place| place.marks.contains(Marks::IN_SENTENCE | Marks::ALONE);
        let telling =
            fixes.iter().filter(|fix| fix.announced || fix.places.iter().any(is_plain)).count();
        let outnumbered = if fixes.iter().any(|fix| fix.announced) { 3 } else { 2 };
        let is_churn = fixes.len() >= 3 && telling * outnumbered < fixes.len();
        match telling {
            _ if is_churn => self.add(SilentRenames),
            0 | 1 => {}
            // A few fixes prove nothing if the logs use the word over twenty times as often.
            _ if telling * 20 < uses as usize => {}
            2 => self.add(TwoFixes),
            _ => self.add(ThreeFixes),
        }
    }
}

/// Whether more projects have the word in text of another language than in English text. That
/// tells the language of a fix whose line was too short to show it, or was taken for code.
fn is_foreign(usage: WordUse) -> bool {
    usage.translating_projects > usage.in_text.projects
}

/// Whether other projects keep making the same fix. The database and the corpus may hold the same
/// fixes, so the corpus must have at least three more.
fn is_fixed_elsewhere(pair: &Pair) -> bool {
    let corrections = corpus::corrections(&pair.old);
    let all: u32 = corrections.iter().map(|(_, fixes)| fixes).sum();
    corrections.iter().any(|(right, fixes)| {
        *right == pair.new && *fixes as usize >= pair.fixes.len() + 3 && fixes * 2 > all
    })
}

/// Whether programmers might write the two words as one on purpose, as with `bugreport` and
/// `shutoff` but not with `ofthe`.
fn could_be_compound(words: &str) -> bool {
    const PARTICLES: [&str; 13] = [
        "up", "out", "in", "on", "off", "over", "under", "by", "all", "no", "after", "through",
        "only",
    ];
    let (first, second) = words.split_once(' ').unwrap_or((words, ""));
    let is_small = lexicon::is_function_word;
    let never_joins = |word: &str| is_small(word) && !PARTICLES.contains(&word);
    // A particle such as `off` is joined to short verbs, as in `shutoff`, but not to long nouns.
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

#[cfg(test)]
mod tests;
