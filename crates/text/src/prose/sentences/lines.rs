//! What one line of a passage is: code, the start of something new, or more of the line above.

use super::{Shape, Word};
use crate::lexicon;
use std::ops::Range;

/// A line shorter than this was ended on purpose, since editors wrap at 60 columns or more.
const SHORT_LINE: usize = 45;

/// The words with which a statement of a common language opens, and a sentence seldom does.
const KEYWORDS: [&[u8]; 12] = [
    b"def ", b"elif ", b"for ", b"if ", b"while ", b"return ", b"let ", b"var ", b"const ",
    b"assert ", b"class ", b"fn ",
];

/// One line of a passage, without its comment marks and the space around it.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    /// The offset of `text` in the file.
    pub start: usize,
}

impl<'a> Line<'a> {
    pub fn new(file: &'a [u8], piece: Range<usize>) -> Self {
        let text = file[piece.clone()].trim_ascii_start();
        Self { start: piece.end - text.len(), text: text.trim_ascii_end() }
    }

    /// Whether it is a statement that was commented out, or a command shown as a sample.
    pub fn is_code(&self) -> bool {
        let text = self.text;
        let has = |part: &[u8]| memchr::memmem::find(text, part).is_some();
        let has_call =
            || text.windows(2).any(|pair| pair[0].is_ascii_alphanumeric() && pair[1] == b'(');
        let has_keyword = KEYWORDS.iter().any(|keyword| text.starts_with(keyword));
        let spaces = || memchr::memchr_iter(b' ', text).count();
        let is_assignment = || {
            let mut words = text.split(|&byte| byte == b' ').skip(1 + usize::from(has_keyword));
            matches!(words.next(), Some(b"=" | b":=" | b"+=" | b"-=" | b"<-"))
        };
        let is_sample = [&b"$ "[..], b">>> ", b"} "].iter().any(|mark| text.starts_with(mark));
        let is_import = text.starts_with(b"from ") && spaces() < 6 && has(b" import ");
        is_sample
            || is_import
            || is_assignment()
            || match text.last() {
                Some(b'{') => true,
                Some(b';') => has_keyword || has(b"=") || text.ends_with(b");") || spaces() < 4,
                Some(b':') => has_keyword && (has_call() || has(b"=") || spaces() < 5),
                _ => has(b"; then") && text.starts_with(b"if ") || text.ends_with(b"; do"),
            }
    }

    /// Whether it goes on with the sentence of the line `above`, which ended in the word `last`.
    ///
    /// Comments often put one sentence on each line and leave out the full stops.
    pub fn continues(&self, above: &Self, last: Option<&Word<'_>>) -> bool {
        let leaves_open = |last: &Word<'_>| {
            last.text == b","
                || last.shape == Shape::Lower
                    && str::from_utf8(last.text).is_ok_and(lexicon::is_function_word)
        };
        let first = self.text.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        let is_capitalised =
            matches!(first, [b'A'..=b'Z', rest @ ..] if rest.iter().all(u8::is_ascii_lowercase));
        let is_open = last.is_some_and(leaves_open);
        if is_capitalised {
            let lower = String::from_utf8_lossy(first).to_lowercase();
            !lexicon::is_function_word(&lower)
                && (is_open || above.text.len() >= SHORT_LINE && !lexicon::is_common(&lower))
        } else {
            // A comparison is often wrapped before its `than`, however that is spelled.
            is_open
                || matches!(first, b"than" | b"then")
                || above.text.len() + first.len() >= SHORT_LINE
        }
    }
}
