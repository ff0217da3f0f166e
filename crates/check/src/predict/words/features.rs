//! What the model of misspelled words is told about a place.

use crate::predict::schema::features;
use strum::VariantArray;

features! {
    // The slip
    + SlipRate = "how often this slip is made",
    + SlipPlace = "how often this slip is made beside these letters",
    ? Slips = "in how many places it differs from its correction",
    ? Edits = "how many letters differ",
    ? SameConsonants = "whether its consonants sound like those of its correction",
    ? Swapped = "whether two letters are swapped",
    ? Doubling = "whether a letter is doubled, or should be",
    ? DroppedVowel = "whether a vowel is missing",
    ? DroppedConsonant = "whether a consonant is missing",
    ? ExtraLetter = "whether a letter is extra",
    ? NeighbouringKey = "whether a neighbouring key was hit",
    ? SoundAlike = "whether it sounds like its correction",
    ? SeveralLetters = "whether several letters differ",
    ? Jumbled = "whether it has the letters of its correction in another order",
    ? LostSpace = "whether only a space is missing",
    ? Apostrophe = "whether only an apostrophe differs",
    - FirstLetter = "whether the first letter differs",
    ? LastLetter = "whether the last letter differs",
    ? Truncated = "whether it is the start of its correction",
    ? Extended = "whether it is its correction with an ending",
    ? SameEnding = "whether it has the ending of its correction",
    ? Affix = "whether only a prefix or an ending differs",
    ? SameRoot = "whether it is built from the same word as its correction",
    - OtherRoot = "how common a word it is built from, which its correction is not",
    + LessEnglish = "how much less like English it is spelled than its correction",
    + SlipOverCoinage = "how much likelier it is as this slip than as a new word",
    + SeenFixed = "whether it was seen fixed to this",
    + OftenFixed = "how often it was fixed to this",
    ? ShareOfFixes = "the share of its fixes that made this correction",

    // The correction
    + CorrectionInCorpus = "how widely code uses the correction",
    ? CorrectionInText = "how widely comments and prose use the correction",
    + CorrectionMisspelled = "in how many ways people have misspelled the correction",
    ? CorrectionSeldomUsed = "whether only a few projects use the correction",
    + CorrectionInTree = "how often this tree uses the correction",
    - CorrectionNotInTree = "whether this tree lacks the correction",
    - RivalsCorrection = "how its uses here compare with those of the correction",
    ? CorrectionEnglish = "whether the correction is common English",
    ? CorrectionUnlisted = "whether no word list has the correction",
    ? CorrectionSmall = "whether the correction is a word such as \"the\"",
    + CorrectionInFile = "whether the correction is in the same file",
    + FitsBefore = "how often the correction follows the word before",
    + FitsAfter = "how often the correction leads the word after",
    + FittingSides = "on how many sides the correction fits its neighbours",
    - MisfitSides = "on how many sides the correction was expected to fit and does not",
    + AttractsNeighbours = "how much more often than by chance the correction has these neighbours",
    + FitsOtherProjects = "how well the correction fits these neighbours in other projects",
    + SplitInTree = "how often this tree has the two words apart",
    + SplitInCorpus = "how often other projects have the two words apart",
    ? CorrectionShare = "how clear the choice of the correction is",
    + CorrectionScore = "how well the correction explains the word",

    // The word
    ? Length = "its length",
    - Listed = "whether a list of rare words or names has it",
    - Derived = "whether it is regularly formed from a known word",
    - PlainlyDerived = "whether it is a long word with a prefix or a common ending",
    - FormOfOwnTerm = "whether it is formed from a term of this tree that no list has",
    - RootLength = "how long a known word it is built from",
    - RootInTree = "how often this tree uses a word that it is built from",
    - ShorterHalf = "how long the shorter of two words is that it may be joined from",
    - Compound = "whether it is two words joined",
    - Tagged = "whether it is a word with a letter or two attached",
    ? Clipped = "whether it is the start of a word that this tree uses",
    ? OddLetters = "whether English has such runs of letters",
    ? Surprise = "how unlike English its letters are",
    ? Vowels = "its share of vowels",
    - Inflected = "how often this tree uses other forms of it",
    - StemMeant = "whether other projects use another form of it on purpose",
    - Family = "how many unknown words like it this tree repeats",

    // Its use in the corpus
    - Meant = "whether other projects use it on purpose",
    ? Projects = "how many other projects use it",
    ? TextProjects = "how many other projects have it in comments or prose",
    - NameProjects = "how many other projects have it as a name",
    - FilesPerProject = "how many files of those projects use it",
    - FilesPerFix = "how many files use it for each time that it was fixed",
    - TextFilesPerFix = "how many files have it in text for each time that it was fixed",
    + Fixes = "how often it was fixed",
    + FixingProjects = "how many projects fixed it",
    + TextFixingShare = "how many projects fix it, against how many have it in text",
    - Translated = "how many projects have it in another language",
    + FixingShare = "how many projects fix it, against how many keep it",

    // Its use in the tree
    ? TreeSize = "how many different English words the tree has",
    - Uses = "how often this tree uses it",
    ? Files = "how many files use it",
    - UsesInFile = "how often this file uses it",
    - Phrases = "in how many different phrases it stands",
    ? AlsoExcluded = "whether generated or vendored files have it too",
    - NameShare = "how much of its use is as a whole name",
    ? PartShare = "how much of its use is inside names",
    + SentenceShare = "how much of its use is in sentences",
    - CapitalsShare = "how much of its use has the capitals of a name",
    - QuotedShare = "how much of its use is quoted or in samples",
    - AddressShare = "how much of its use is in addresses and paths",
    - ForeignShare = "how much of its use is in other languages",

    // Its place
    ? TestFile = "whether it is in a test" if TEST_FILE,
    ? ProseFile = "whether it is in a document" if PROSE_FILE,
    ? Code = "whether it is in code" if CODE,
    ? InString = "whether it is in a string" if STRING,
    ? Sample = "whether it is in a code sample" if SAMPLE,
    ? Directive = "whether it is in a directive" if DIRECTIVE,
    ? Part = "whether it is part of a name" if PART,
    - AllCapitals = "whether it is a whole word in capitals",
    - Capitalised = "whether it is capitalised like a name" if CAPITALISED,
    + Bare = "whether only the punctuation of a sentence touches it" if BARE,
    + BesideWord = "whether an English word stands beside it" if BESIDE_WORD,
    + BetweenWords = "whether English words stand on both sides" if BETWEEN_WORDS,
    ? BesideSmallWord = "whether a word such as \"the\" stands beside it" if BESIDE_SMALL_WORD,
    - BesideUnknown = "whether an unknown word stands beside it" if BESIDE_UNKNOWN,
    - BesideName = "whether a name stands beside it" if BESIDE_NAME,
    - Quoted = "whether it is quoted" if QUOTED,
    - Attached = "whether punctuation binds it to code" if ATTACHED,
    - Hyphenated = "whether it is hyphenated" if HYPHENATED,
    - Path = "whether it is in a path" if PATH,
    - Declared = "whether it is declared" if DECLARED,
    - Described = "whether a tag or a label describes it" if DESCRIBED,
    + EnglishLine = "whether its line is English" if ENGLISH_LINE,
    - ForeignLine = "whether its line is in another language" if FOREIGN_LINE,
    - Credits = "whether it is among credits" if CREDITS,
    - Escaped = "whether it follows a backslash or a percent sign" if ESCAPED,
    - BesideDigit = "whether a digit touches it" if BESIDE_DIGIT,
    ? StartsCapital = "whether it starts with a capital",
    - JoinsNeighbour = "whether it makes a word with the letters beside it",
    + EnglishNeighbours = "how many of its neighbours in a name or sentence are English",
    + ValidShare = "the share of valid words around it",
    - Crowded = "the share of unknown words in its file",
}

impl Row {
    pub fn set_if(&mut self, feature: Feature, holds: bool) {
        self[feature] = f32::from(holds);
    }

    /// Reads the weights that [`Self::to_text`] wrote.
    pub fn parse(text: &str) -> Self {
        let mut row = Self::default();
        for (name, weight) in text.lines().filter_map(|line| line.split_once('\t')) {
            if let (Ok(feature), Ok(weight)) = (name.parse::<Feature>(), weight.parse()) {
                row[feature] = weight;
            }
        }
        row
    }

    /// Lists every feature in the order in which the forest numbers them, each with its weight.
    pub fn to_text(&self) -> String {
        let line = |&feature: &Feature| format!("{}\t{:.2}\n", feature.as_ref(), self[feature]);
        Feature::VARIANTS.iter().map(line).collect()
    }
}

/// The features of one correction at one place. They are the variants of [`Feature`] before
/// `CorrectionShare`.
pub type CorrectionRow = [f32; Feature::CorrectionShare as usize];
