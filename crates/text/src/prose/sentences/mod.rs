//! Cuts a passage into sentences, and each sentence into words and punctuation.
//!
//! A sentence may span lines. Inline code, a link, a name or a number is one word, a placeholder,
//! whose [`Shape`] marks it as not English. Sentences that are not in English are left out, and so
//! are lines of code.

mod inline;
mod lines;
#[cfg(test)]
mod tests;

use super::passage::Passage;
use super::spans::Span;
use crate::lexicon;
use inline::Inline;
use lines::Line;
use serde::{Deserialize, Serialize};

/// What a word of a sentence looks like.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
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

/// Calls `visit` with each English sentence of a passage of `text`.
pub fn sentences(text: &[u8], passage: &Passage, mut visit: impl FnMut(&[Word<'_>])) {
    let mut cutter = Cutter { sentence: Vec::new(), visit: &mut visit, spans: &passage.spans };
    let mut above: Option<Line<'_>> = None;
    for piece in &passage.pieces {
        let line = Line::new(text, piece.clone());
        let is_in_span =
            cutter.span_from(line.start).is_some_and(|span| span.bytes.start < line.start);
        if !is_in_span && line.is_code() {
            cutter.end_sentence();
            above = None;
            continue;
        }
        let starts_anew =
            above.is_some_and(|above| !line.continues(&above, cutter.sentence.last()));
        if starts_anew && !is_in_span {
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
    /// The spans that have not yet been passed.
    spans: &'a [Span],
}

impl<'a> Cutter<'a, '_> {
    /// The first span that ends after this offset of the file.
    fn span_from(&mut self, offset: usize) -> Option<&'a Span> {
        while self.spans.first().is_some_and(|span| span.bytes.end <= offset) {
            self.spans = &self.spans[1..];
        }
        self.spans.first()
    }

    /// Adds the words of a line that starts at this offset of the file.
    fn cut(&mut self, line: &'a [u8], offset: usize) {
        let mut at = 0;
        while at < line.len() {
            let span = self.span_from(offset + at);
            if let Some(span) = span.filter(|span| span.bytes.start <= offset + at) {
                at = self.pass_span(span, line, offset, at);
                continue;
            }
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
            // Markup ends a word, unless letters go on directly after it.
            let ends_word = |span: &&Span| {
                let after = line.get(span.bytes.end - offset);
                span.code.is_none()
                    && !(after.is_some_and(u8::is_ascii_alphanumeric)
                        && rest[0].is_ascii_alphanumeric())
            };
            let markup = span.filter(ends_word).map(|span| span.bytes.start - offset - at);
            let (mut inline, mut length) = inline::next(rest);
            if let Some(end) = markup.filter(|&end| end < length && rest[0].is_ascii_alphanumeric())
            {
                (inline, length) = inline::next(&rest[..end]);
            }
            match inline {
                Inline::Word(part, shape) => {
                    let start = offset + at + part.start;
                    self.add(Word { text: &rest[part], start, shape });
                }
                Inline::Break => self.end_sentence(),
                Inline::Invisible => {}
            }
            at += length;
        }
    }

    /// Passes the span that holds the offset `at` of a line, and returns the offset after it. Code
    /// becomes one word where it starts, with any suffix such as the `s` of `` `Point`s ``.
    fn pass_span(&mut self, span: &Span, line: &'a [u8], offset: usize, at: usize) -> usize {
        let end = line.len().min(span.bytes.end - offset);
        let Some(code) = span.code else { return end };
        let end = end + inline::chunk_length(&line[end..]);
        if span.bytes.start == offset + at {
            let start = end.min(code - offset);
            self.add(Word { text: &line[start..end], start: offset + start, shape: Shape::Code });
        }
        end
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
    let count = |is_counted: fn(&str) -> bool| {
        let lower = sentence.iter().filter(|word| word.shape == Shape::Lower);
        lower.filter(|word| str::from_utf8(word.text).is_ok_and(is_counted)).count()
    };
    let foreign = count(lexicon::is_foreign_word);
    let is_accented = |word: &&Word<'_>| word.shape == Shape::Name && !word.text.is_ascii();
    let accented = sentence.iter().filter(is_accented).count();
    // An accent among English small words belongs to a name, or to a word such as `café`.
    (foreign + accented) * 10 <= words
        || foreign == 0 && count(lexicon::is_function_word) >= 3 * accented
}
