//! For each signal, a pair that it applies to and a plain one that it does not.

use super::*;
use crate::learn::tests::fixed;
use crate::model::{Class, LogUse};
use strum::VariantArray;

/// A fix in a comment, with the logs of the database: its own, then some that announce nothing.
struct Case {
    pair: Pair,
    logs: Vec<String>,
}

fn case(old: &str, new: &str) -> Case {
    Case { pair: fixed(old, new, 1, true), logs: vec!["Fix a typo".into()] }
}

fn plain() -> Case {
    case("regsiter", "register")
}

fn real_word(old: &str, new: &str) -> Case {
    case(old, new).of_class(Class::RealWord)
}

impl Case {
    fn fixes(self, count: usize, announced: bool) -> Self {
        Self { pair: fixed(&self.pair.old, &self.pair.new, count, announced), ..self }
    }

    fn with(mut self, change: impl Fn(&mut Fix)) -> Self {
        self.pair.fixes.iter_mut().for_each(change);
        self
    }

    fn marked(self, marks: Marks) -> Self {
        self.with(|fix| fix.places[0].marks = marks)
    }

    fn in_code(self) -> Self {
        self.marked(Marks::ALONE).with(|fix| fix.places[0].context = Context::Identifier)
    }

    fn of_class(mut self, class: Class) -> Self {
        self.pair.class = class;
        self
    }

    fn log(mut self, log: &str) -> Self {
        self.logs[0] = log.into();
        self
    }

    /// Adds `old` logs that use the old word and `new` logs that use the new one, each by a
    /// different author.
    fn logs_use(mut self, old: usize, new: usize) -> Self {
        self.logs.extend(vec![self.pair.old.clone(); old]);
        self.logs.extend(vec![self.pair.new.clone(); new]);
        self
    }

    fn signals(&self) -> Vec<Signal> {
        if self.pair.class != Class::Misspelling {
            return weigh_in_context(&self.pair);
        }
        let usage = |word: &str| {
            let mut usage = LogUse::default();
            let logs = self.logs.iter().zip(0..).filter(|(log, _)| *log == word);
            logs.for_each(|(_, author)| usage.add(author));
            Ok(usage)
        };
        let log = |at: usize| Ok(self.logs.get(at).cloned().unwrap_or_default());
        let vocabulary = Vocabulary::read(std::slice::from_ref(&self.pair), &[], usage, log);
        weigh(&self.pair, &self.pair.new, &vocabulary.unwrap())
    }
}

macro_rules! cases {
    ($($test:ident: $signal:ident, $applies:expr;)+) => {
        $(#[test]
        fn $test() {
            let signals = $applies.signals();
            let others = contrast($signal).signals();
            assert!(signals.contains(&$signal), "{signals:?}");
            assert!(!others.contains(&$signal), "{others:?}");
        })+

        const TESTED: &[Signal] = &[$($signal),+];
    };
}

/// A case that the signal must not apply to. For most signals that is the plain pair.
fn contrast(signal: Signal) -> Case {
    match signal {
        NewCommon | OldLong | Swapped | Announced | SmallChange | RunningText | LineKept => {
            case("mutxe", "mutexes").fixes(1, false).in_code().with(|fix| fix.size = 99)
        }
        Compound => case("incase", "in case").fixes(12, true),
        FixedElsewhere => case("recieve", "relieve"),
        OtherWord | Repeated | LargeChange => real_word("form", "from"),
        OnlyWordReplaced => real_word("form", "from").marked(Marks::ALONE),
        _ => plain(),
    }
}

cases! {
    new_common: NewCommon, plain();
    new_abbreviation: NewAbbreviation, case("mtuex", "mutex");
    new_term: NewTerm, case("kubetcl", "kubectl");
    new_rare: NewRare, case("abaicst", "abacist");
    new_name: NewName, case("micorsoft", "microsoft");
    new_derived: NewDerived, case("unwalkabel", "unwalkable");
    new_only_in_logs: NewOnlyInLogs, case("frobzlitk", "frobzlikt").logs_use(0, 30);
    new_in_code: NewInCode, case("ofsetof", "offsetof");
    new_misspelled: NewMisspelled, case("symetricly", "symmetricly");
    new_foreign: NewForeign, case("informaizoni", "informazioni");
    new_unknown: NewUnknown, case("frobzlitk", "frobzlikt");
    old_rare: OldRare, case("grogram", "program");
    old_rare_but_often_fixed: OldRareButOftenFixed, case("accidently", "accidentally").fixes(12, true);
    old_name: OldName, case("malcolm", "malloc");
    old_obscure: OldObscure, case("demains", "domains");
    old_very_short: OldVeryShort, case("teh", "the");
    old_short: OldShort, case("wrod", "word");
    old_long: OldLong, plain();
    logs_keep_using_old: LogsKeepUsingOld, plain().logs_use(9, 9);
    logs_use_old_nearly_as_often: LogsUseOldNearlyAsOften, plain().logs_use(9, 20);
    logs_never_call_it_typo: LogsNeverCallItTypo, plain().fixes(1, false).logs_use(9, 100);
    logs_use_old_too: LogsUseOldToo, plain().logs_use(2, 15);
    swapped: Swapped, plain();
    doubled: Doubled, case("bufer", "buffer");
    apostrophe: Apostrophe, case("does'nt", "doesn't");
    missing_or_extra: MissingOrExtra, case("regiter", "register");
    sound_alike: SoundAlike, case("seperate", "separate");
    sound_alike_twice: SoundAlikeTwice, case("sepirete", "separate");
    neighbouring_key: NeighbouringKey, case("operamd", "operand");
    lost_space: LostSpace, case("ofthe", "of the");
    wrong_letter: WrongLetter, case("operapd", "operand");
    jumbled: Jumbled, case("rgiester", "register");
    few_of_long_word: FewOfLongWord, case("rgistr", "register");
    two_of_short_word: TwoOfShortWord, case("bfer", "buffer");
    many_letters: ManyLetters, case("rgstr", "register");
    false_past: FalsePast, case("splitted", "split");
    compound: Compound, case("bugreport", "bug report");
    old_derived: OldDerived, case("unwalkable", "untalkable");
    old_derived_and_far: OldDerivedAndFar, case("rewalked", "revoked");
    term_as_verb: TermAsVerb, case("malloced", "allocated");
    prefix_changed: PrefixChanged, case("diswalked", "walked");
    ending_changed: EndingChanged, case("malloced", "mallocs");
    ending_also_changed: EndingAlsoChanged, case("libraray", "libraries");
    possessive: Possessive, case("crc's", "crcs");
    old_abbreviates: OldAbbreviates, case("regist", "register");
    syllable_removed: SyllableRemoved, case("registerer", "register");
    letter_before_word: LetterBeforeWord, case("vthread", "thread");
    first_letter_differs: FirstLetterDiffers, case("tegister", "register");
    announced: Announced, plain();
    log_states_pair: LogStatesPair, plain().log("Typo: Regsiter -> register");
    silent: Silent, plain().fixes(1, false);
    small_change: SmallChange, plain();
    not_landed: NotLanded, plain().with(|fix| fix.landed = false);
    running_text: RunningText, plain();
    whole_identifier: WholeIdentifier, plain().in_code();
    letter_beside_word_in_code: LetterBesideWordInCode, case("nodex", "node").in_code();
    line_rewritten: LineRewritten, plain().marked(Marks::LINE_REWRITTEN);
    neighbours_changed: NeighboursChanged, plain().marked(Marks::IN_SENTENCE);
    line_kept: LineKept, plain();
    old_remains: OldRemains, plain().marked(Marks::REMAINS);
    person: Person, plain().marked(Marks::PERSON);
    capitalised: Capitalised, plain().marked(Marks::CAPITALISED);
    spelling_test_data: SpellingTestData,
        plain().in_code().log("Test typo correction").with(|fix| fix.places[0].in_tests = true);
    both_valid: BothValid, real_word("form", "from");
    other_word: OtherWord, real_word("postfix", "prefix");
    only_word_replaced: OnlyWordReplaced, real_word("form", "from");
    repeated: Repeated, case("the", "").of_class(Class::Grammar).marked(Marks::ALONE | Marks::REMAINS);
    large_change: LargeChange, real_word("form", "from").with(|fix| fix.size = 900);
    silent_renames: SilentRenames, plain().fixes(3, false).in_code();
    fixed_elsewhere: FixedElsewhere, case("recieve", "receive");
    two_fixes: TwoFixes, plain().fixes(2, true);
    three_fixes: ThreeFixes, plain().fixes(3, true);
}

#[test]
fn every_signal_has_a_case() {
    assert_eq!(TESTED, Signal::VARIANTS);
}

#[test]
fn an_unlisted_word_is_no_correction_of_its_plural_or_if_it_is_often_fixed() {
    assert!(case("libavcodecs", "libavcodec").signals().contains(&EndingChanged));
    assert!(!case("atleas", "atleast").signals().contains(&NewInCode));
}
