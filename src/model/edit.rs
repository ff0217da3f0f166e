//! One changed word, and what the hunk shows about it.

use typomine_text::Context;

/// One replaced, inserted or dropped word.
#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    /// The number of its line in the new version of the file.
    pub line: u32,
    /// The number of its line in the old version of the file.
    pub old_line_number: u32,
    /// Both words are in lower case, unless the class is [`Class::Case`]. The old one is empty for
    /// an inserted word, and the new one for a dropped word.
    pub old_word: String,
    pub new_word: String,
    pub class: Class,
    pub context: Context,
    pub site: Site,
    pub marks: Marks,
    pub old_line: Excerpt,
    pub new_line: Excerpt,
}

/// A line, or the part of a very long one around the word.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Excerpt {
    pub text: String,
    /// Where the word starts, in characters from 1.
    pub column: u32,
}

bitflags::bitflags! {
    /// What the hunk shows about an edit. Databases store the bits, and older ones also set
    /// bits 5 and 7, so those stay unused.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Marks: u32 {
        /// The words directly before and after the edit stayed, or were only respelled.
        const ALONE = 1;
        /// All the other words of its line stayed, or were only respelled.
        const LINE_KEPT = 1 << 1;
        /// More than half of the other words of its line were replaced.
        const LINE_REWRITTEN = 1 << 2;
        /// The word is one part of an identifier.
        const PART = 1 << 3;
        /// The word is capitalised in the middle of a sentence, like a name.
        const CAPITALISED = 1 << 4;
        /// The old word is still in the added lines.
        const REMAINS = 1 << 6;
        /// The word stands between spaces or punctuation, in running text.
        const IN_SENTENCE = 1 << 8;
        /// The word is a name or login in a list of people, or follows a name and becomes one.
        const PERSON = 1 << 9;
        /// No word near the edit was reworded, and the punctuation beside it stayed. This mark and
        /// those below it are set only on real-word and grammar edits.
        const ISOLATED = 1 << 10;
        /// The word was dropped, and stood directly beside a copy of itself.
        const DOUBLED = 1 << 11;
        /// The new word is `a` or `an`, and suits the sound of the word after it.
        const ARTICLE_FITS = 1 << 12;
        /// The new word is `a` or `an`, and is the wrong one for the word after it, as in
        /// `a apple`.
        const ARTICLE_CLASHES = 1 << 13;
        /// The old word opens a sentence, or is capitalised as in a heading.
        const OPENS_SENTENCE = 1 << 14;
    }
}

/// A hash of an edit's file name, words and line. It is equal in every copy of the patch,
/// wherever the line has moved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site(pub i64);

/// What kind of edit it is.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::AsRefStr,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Class {
    /// The old word is no valid word. The differ can only suspect a misspelling, and `learn` then
    /// weighs the suspicion against the whole corpus.
    Misspelling,
    RealWord,
    Grammar,
    Variant,
    Case,
    Foreign,
    Code,
    Other,
}

impl Class {
    /// Whether the old word is valid, and wrong only in its sentence.
    pub fn needs_context(self) -> bool {
        matches!(self, Self::RealWord | Self::Grammar)
    }
}
