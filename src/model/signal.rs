//! The evidence for and against a pair, in one table. `learn/signals` says when each applies,
//! and `docs/accuracy.md` how the weights were set and checked.

use serde::{Serialize, Serializer};

macro_rules! signals {
    ($($name:ident = ($weight:literal, $wording:literal),)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[cfg_attr(test, derive(strum::VariantArray))]
        pub enum Signal {
            $($name,)+
        }

        impl Signal {
            /// The weight of the signal, in log-odds. A weight above zero speaks for the pair.
            pub fn weight(self) -> f64 {
                match self {
                    $(Self::$name => $weight,)+
                }
            }

            pub fn wording(self) -> &'static str {
                match self {
                    $(Self::$name => $wording,)+
                }
            }
        }
    };
}

signals! {
    // Signals about the new word
    NewCommon = (2.0, "the new word is common English"),
    NewAbbreviation = (-0.5, "the new word is an abbreviation"),
    NewTerm = (1.5, "the new word is a programming term"),
    NewRare = (0.5, "the new word is rare English"),
    NewName = (0.5, "the new word is a name"),
    NewDerived = (0.0, "the new word is regularly formed from a known one"),
    NewOnlyInLogs = (-2.0, "only the logs know the new word"),
    NewInCode = (0.0, "other projects use the new word on purpose"),
    NewMisspelled = (-6.0, "the new word looks misspelled too"),
    NewForeign = (-12.0, "the new word belongs to another language"),
    NewUnknown = (-6.0, "the new word is not known either"),

    // Signals about the old word
    OldRare = (-5.0, "the old word is rare English"),
    OldRareButOftenFixed = (-1.5, "the old word is rare English, but is fixed again and again"),
    OldName = (-4.5, "the old word is a name or abbreviation"),
    OldObscure = (-2.0, "the old word is in a very large word list"),
    OldVeryShort = (-4.0, "the old word is so short that it may be an abbreviation"),
    OldShort = (-1.0, "the old word is short"),
    OldLong = (0.5, "the old word is long"),

    // Signals about how commit logs use the old word
    LogsKeepUsingOld = (-6.0, "the logs keep using the old word, as they would a term"),
    LogsUseOldNearlyAsOften = (-3.5, "the logs use the old word nearly as often as the new"),
    LogsNeverCallItTypo = (-4.0, "many logs use the old word, and none calls it a typo"),
    LogsUseOldToo = (-1.5, "the logs use the old word too"),

    // Signals about how the two spellings differ
    Swapped = (2.0, "two letters are swapped"),
    Doubled = (1.5, "a letter is doubled, or should be"),
    Apostrophe = (1.5, "only an apostrophe differs"),
    MissingOrExtra = (1.0, "one letter is missing or extra"),
    SoundAlike = (1.0, "the two sound alike"),
    SoundAlikeTwice = (0.5, "the two sound alike"),
    NeighbouringKey = (1.0, "a neighbouring key was hit"),
    LostSpace = (0.5, "a space is missing"),
    WrongLetter = (0.0, "one letter is wrong"),
    Jumbled = (1.0, "the right letters are out of order"),
    FewOfLongWord = (-0.5, "a few letters of a long word differ"),
    TwoOfShortWord = (-1.5, "two letters of a short word differ"),
    ManyLetters = (-3.0, "many letters differ"),

    // Signals about how the words are formed
    FalsePast = (0.5, "the old word has an -ed that its stem never takes"),
    Compound = (-7.0, "the two words may be joined on purpose"),
    OldDerived = (-0.5, "the old word is regularly formed from a known one"),
    OldDerivedAndFar = (-1.5, "the old word is regularly formed from a known one"),
    TermAsVerb = (-3.5, "the old word is a programming term used as a verb"),
    PrefixChanged = (-5.0, "a prefix changed, and the meaning with it"),
    EndingChanged = (-3.0, "only the ending changed, as in a grammar fix"),
    EndingAlsoChanged = (-6.0, "the fix also changed the ending, so another form is the correction"),
    Possessive = (-6.0, "the old word is a possessive, which is right in another sentence"),
    OldAbbreviates = (-2.5, "the old word looks like an abbreviation of the new"),
    SyllableRemoved = (-1.5, "a whole syllable was removed"),
    LetterBeforeWord = (-6.0, "a letter before a word makes names such as kthread"),
    FirstLetterDiffers = (-1.0, "the first letter differs"),

    // Signals about the change that made the edit
    Announced = (0.5, "the log announces a fix"),
    LogStatesPair = (1.0, "the log states the pair"),
    Silent = (-1.5, "the log announces no fix"),
    SmallChange = (0.5, "little else changed in the commit"),
    NotLanded = (-0.25, "the patch was not seen to land"),

    // Signals about where the word stands
    RunningText = (1.0, "it stands in running text"),
    WholeIdentifier = (-1.0, "it is a whole identifier"),
    LetterBesideWordInCode = (-2.5, "in code, a letter beside a word may be meant"),
    LineRewritten = (-2.0, "the line was rewritten"),
    NeighboursChanged = (-1.0, "the words beside it changed too"),
    LineKept = (0.5, "nothing else changed in the line"),
    OldRemains = (-3.0, "the old word stays in the new lines"),
    Person = (-7.0, "it looks like a person's name"),
    Capitalised = (-0.5, "it is capitalised like a name"),
    SpellingTestData = (-3.0, "it may be data in a test of spelling correction"),

    // Signals for real-word and grammar fixes
    BothValid = (-1.5, "both words are valid, so only the sentence can tell"),
    OtherWord = (-1.5, "the two are too far apart for a slip"),
    OnlyWordReplaced = (2.0, "no other word of the line was replaced"),
    Repeated = (1.5, "a word that stood twice was removed"),
    LargeChange = (-1.0, "the commit replaced hundreds of lines"),

    // Signals about whether other changes agree
    SilentRenames = (-2.5, "code keeps changing it silently, as it would a name"),
    FixedElsewhere = (3.0, "other projects keep making the same fix"),
    TwoFixes = (1.0, "two independent fixes agree"),
    ThreeFixes = (2.0, "three or more independent fixes agree"),
}

/// A signal is stored as `[wording, weight]`, so that any later release can explain a database.
impl Serialize for Signal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.wording(), self.weight()).serialize(serializer)
    }
}
