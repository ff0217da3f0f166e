//! Cuts a passage into sentences, and each sentence into words and punctuation.
//!
//! A sentence may span lines. Inline code, a link, a name or a number is one word, a placeholder,
//! whose [`Shape`] marks it as not English. Sentences that are not in English are left out, and so
//! are lines of code.

mod inline;
mod lines;
#[cfg(test)]
mod tests;

use crate::lexicon;
use inline::Inline;
use lines::Line;
use std::ops::Range;

/// What a word of a sentence looks like.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    /// A word in lower case, which may hold an apostrophe.
    Lower,
    /// A word whose first letter alone is a capital.
    Capitalised,
    /// A word of two or more letters that are all capitals.
    Upper,
    /// Words joined by hyphens, such as `non-blocking`.
    Compound,
    /// An identifier, a path or an address that stands unmarked in the text.
    Name,
    /// Inline code, a quoted word, a link or a format argument.
    Code,
    Number,
    /// Punctuation or an operator.
    Mark,
}

/// A word, mark or placeholder of a sentence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Word<'a> {
    /// The word as it is written. For inline code, this starts at the code and not at its markup.
    pub text: &'a [u8],
    /// The offset of `text` in the file.
    pub start: usize,
    pub shape: Shape,
}

/// Abbreviations whose full stop ends no sentence.
const ABBREVIATIONS: [&[u8]; 7] = [b"e.g", b"i.e", b"eg", b"ie", b"vs", b"cf", b"resp"];

/// Calls `visit` with each English sentence of a passage, whose lines are the `pieces` of `text`.
pub fn sentences(text: &[u8], pieces: &[Range<usize>], mut visit: impl FnMut(&[Word<'_>])) {
    let mut cutter = Cutter { sentence: Vec::new(), visit: &mut visit, awaited: None };
    let mut above: Option<Line<'_>> = None;
    for piece in pieces {
        let line = Line::new(text, piece.clone());
        if cutter.awaited.is_none() && line.is_code() {
            cutter.end_sentence();
            above = None;
            continue;
        }
        let starts_anew =
            above.is_some_and(|above| !line.continues(&above, cutter.sentence.last()));
        if starts_anew && cutter.awaited.is_none() {
            cutter.end_sentence();
        }
        cutter.cut(line.text, line.start);
        above = Some(line);
    }
    cutter.end_sentence();
}

struct Cutter<'a, 'v> {
    sentence: Vec<Word<'a>>,
    visit: &'v mut dyn FnMut(&[Word<'_>]),
    /// The markup that will close inline code which began on an earlier line.
    awaited: Option<&'static [u8]>,
}

impl<'a> Cutter<'a, '_> {
    /// Adds the words of a line that starts at this offset of the file.
    fn cut(&mut self, line: &'a [u8], offset: usize) {
        let mut at = match self.awaited {
            Some(closer) => match inline::end_of(line, closer) {
                Some(end) => end,
                None => return,
            },
            None => 0,
        };
        self.awaited = None;
        while at < line.len() {
            let rest = &line[at..];
            if rest[0].is_ascii_whitespace() {
                let gap = rest.len() - rest.trim_ascii_start().len();
                // A wide gap separates the columns of a table or of a list of options.
                if gap > 2 || rest[0] == b'\t' {
                    self.end_sentence();
                }
                at += gap;
                continue;
            }
            let (inline, length) = inline::next(rest);
            match inline {
                Inline::Word(part, shape) => {
                    let start = offset + at + part.start;
                    self.add(Word { text: &rest[part], start, shape });
                }
                Inline::OpenCode { content, closer } => {
                    let start = offset + at + content;
                    self.add(Word { text: &rest[content..], start, shape: Shape::Code });
                    self.awaited = Some(closer);
                }
                Inline::Break => self.end_sentence(),
                Inline::Invisible => {}
            }
            at += length;
        }
    }

    fn add(&mut self, word: Word<'a>) {
        let is_stop = word.shape == Shape::Mark && matches!(word.text, b"." | b"!" | b"?");
        if !is_stop {
            self.sentence.push(word);
        } else if !self.sentence.last().is_some_and(|last| ABBREVIATIONS.contains(&last.text)) {
            self.sentence.push(word);
            self.end_sentence();
        }
    }

    fn end_sentence(&mut self) {
        if is_english(&self.sentence) {
            (self.visit)(&self.sentence);
        }
        self.sentence.clear();
    }
}

/// Whether a sentence is mostly words, of which few or none belong to another language.
fn is_english(sentence: &[Word<'_>]) -> bool {
    let is_word = |word: &&Word<'_>| matches!(word.shape, Shape::Lower | Shape::Capitalised);
    let words = sentence.iter().filter(is_word).count();
    if words < 3 || words * 5 < sentence.len() * 2 {
        return false;
    }
    let is_foreign = |word: &&Word<'_>| match word.shape {
        Shape::Lower => str::from_utf8(word.text).is_ok_and(lexicon::is_foreign_word),
        Shape::Name => !word.text.is_ascii(),
        _ => false,
    };
    sentence.iter().filter(is_foreign).count() * 10 <= words
}
