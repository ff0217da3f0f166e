//! What is weighed in a prediction. The weights are fitted, and are in `data/corpus/weights.tsv`.

use std::fmt::Write;
use strum::{EnumCount, VariantArray};

macro_rules! clues {
    ($($name:ident = $wording:literal,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[derive(strum::AsRefStr, strum::EnumString, strum::EnumCount, strum::VariantArray)]
        pub enum Clue {
            $($name,)+
        }

        impl Clue {
            pub fn wording(self) -> &'static str {
                match self {
                    $(Self::$name => $wording,)+
                }
            }
        }
    };
}

clues! {
    // The slip
    SlipRate = "how often this slip is made",
    SlipPlace = "how often it is made beside these letters",
    Swapped = "two letters are swapped",
    Doubling = "a letter is doubled, or should be",
    DroppedVowel = "a vowel is missing",
    DroppedConsonant = "a consonant is missing",
    ExtraLetter = "a letter is extra",
    SeveralLetters = "several letters differ",
    FirstLetter = "the first letter differs",
    LastLetter = "the last letter differs",
    Truncated = "the word is the start of its correction",
    Apostrophe = "only an apostrophe differs",
    SeenFixed = "it was seen fixed to this",
    OftenFixed = "how often it was fixed to this",

    // The correction
    CorrectionInCorpus = "how widely code uses the correction",
    CorrectionInTree = "how often this tree uses the correction",
    CorrectionNotInTree = "this tree never uses the correction",
    CorrectionInFile = "the correction is in the same file",
    CorrectionFitsOneSide = "the correction stands beside one of these words elsewhere",
    CorrectionFitsBothSides = "the correction stands beside both of these words elsewhere",
    CorrectionEnglish = "the correction is common English",
    CorrectionUnlisted = "no word list has the correction",

    // The word
    Base = "to start with, few unknown words are typos",
    VeryShort = "it has three letters",
    Short = "it has four letters",
    FiveLetters = "it has five letters",
    Length = "its length",
    Listed = "a list of rare words or names has it",
    Derived = "it is regularly formed from a known word",
    Compound = "it is two words joined",
    Tagged = "it is a word with a letter or two attached",
    OddLetters = "English has no such run of letters",
    Inflected = "this tree has other forms of it",
    StemMeant = "other projects use another form of it on purpose",
    Family = "this tree has other unknown words like it",

    // Its use
    Uses = "how often this tree uses it",
    Files = "how many files use it",
    Phrases = "in how many phrases it stands",
    RivalsCorrection = "it is not much rarer here than its correction",
    InOtherProjects = "other projects use it",
    OtherProjects = "how many more projects than one use it",
    UsesPerFix = "how many files use it for each time that it was fixed",

    // Its places
    AlsoNotOurs = "generated, vendored or translated text has it too",
    TestFile = "it is in a test",
    ProseFile = "it is in a document",
    Code = "it is in code",
    String = "it is in a string",
    Part = "it is part of an identifier",
    LongPart = "it is a long part of an identifier",
    WholeIdentifier = "it is a whole identifier",
    AlsoInCode = "code has it too, as a name",
    Joined = "it is an identifier of several words",
    AllCapitals = "it is in capitals",
    Capitalised = "it is capitalised like a name",
    BesideWord = "an English word stands beside it",
    BetweenWords = "English words stand on both sides",
    BesideSmallWord = "a word such as \"the\" stands beside it",
    BesideUnknown = "an unknown word stands beside it",
    BesideName = "a name stands beside it",
    Quoted = "it is quoted",
    Attached = "punctuation binds it to code",
    Hyphenated = "it is hyphenated",
    Address = "it is in a URL, path or address",
    Declared = "it is declared",
    EnglishLine = "its line is English",
    ForeignLine = "its line is in another language",
    Credits = "it is among credits",
    Escaped = "it follows a backslash or a percent sign",
    BesideDigit = "a digit touches it",
    Crowded = "the share of unknown words in its file",
}

/// Those that apply, each with its strength.
#[derive(Debug, Clone, Default)]
pub struct Clues(pub Vec<(Clue, f32)>);

impl Clues {
    pub fn add(&mut self, clue: Clue, strength: f32) {
        if strength != 0.0 {
            self.0.push((clue, strength));
        }
    }

    pub fn add_if(&mut self, clue: Clue, applies: bool) {
        self.add(clue, f32::from(applies));
    }

    pub fn score(&self, weights: &Weights) -> f32 {
        self.0.iter().map(|&(clue, strength)| weights[clue as usize] * strength).sum()
    }
}

pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// In log-odds, by clue.
pub type Weights = [f32; Clue::COUNT];

/// Two questions are asked with the same clues.
#[derive(Debug, Clone, PartialEq)]
pub struct Model {
    /// Which of its corrections was meant?
    pub choice: Weights,
    /// Is the word a typo of that one?
    pub typo: Weights,
}

impl Model {
    /// Reads what [`Self::to_text`] wrote.
    pub fn parse(text: &str) -> Self {
        let mut model = Self { choice: [0.0; Clue::COUNT], typo: [0.0; Clue::COUNT] };
        for line in text.lines() {
            if let [clue, typo, choice] = line.split('\t').collect::<Vec<_>>()[..]
                && let (Ok(clue), Ok(typo), Ok(choice)) =
                    (clue.parse::<Clue>(), typo.parse(), choice.parse())
            {
                (model.typo[clue as usize], model.choice[clue as usize]) = (typo, choice);
            }
        }
        model
    }

    pub fn to_text(&self) -> String {
        let mut text = "clue\ttypo\tchoice\n".to_owned();
        for &clue in Clue::VARIANTS {
            let (typo, choice) = (self.typo[clue as usize], self.choice[clue as usize]);
            let _ = writeln!(text, "{}\t{typo:.2}\t{choice:.2}", clue.as_ref());
        }
        text
    }
}
