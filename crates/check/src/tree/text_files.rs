//! Decides which files of a tree hold text, and which of those have their words counted.

use std::borrow::Cow;
use typomine_text::Exclusion;
use typomine_text::prose::FileKind;

/// One file of a tree that holds text.
pub struct TextFile<'a> {
    /// The index of the file among the tree's paths.
    pub index: usize,
    pub kind: FileKind,
    pub text: &'a [u8],
    /// Why nothing is reported in the file. It is `None` for a file that is checked.
    pub exclusion: Option<Exclusion>,
}

impl TextFile<'_> {
    /// Whether its words count as the tree's.
    pub fn is_counted(&self) -> bool {
        counts_words(self.exclusion)
    }
}

/// Whether the words of a file with this exclusion count as the tree's. A translation repeats each
/// English typo once for every language, and a list of misspellings would make them all look meant.
pub fn counts_words(exclusion: Option<Exclusion>) -> bool {
    use Exclusion::{Binary, TooLarge, Translated, WordList};
    !matches!(exclusion, Some(Translated | WordList | Binary | TooLarge))
}

/// The text of a file, or `None` if it is binary.
pub fn text(bytes: &[u8]) -> Option<Cow<'_, [u8]>> {
    match bytes {
        _ if memchr::memchr(0, bytes).is_none() => Some(Cow::Borrowed(bytes)),
        // A file with zero bytes is binary, unless it starts with the byte order mark of UTF-16.
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
            Some(typomine_text::decode_file(bytes).ok()?.into_bytes().into())
        }
        _ => None,
    }
}
