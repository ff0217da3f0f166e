//! Finds what the sentence shows about an edit between two valid words. The words themselves say
//! little there, so these marks are most of what tells a correction from a rewording.

use super::versions::LinePair;
use super::{Block, Replacement, Span, folded};
use crate::differ::article::takes_an;
use crate::model::Marks;
use crate::patch::Side;
use typomine_text::lexicon;

/// Another change within this many words of an edit may be part of the same rewording.
const NEARBY_WORDS: usize = 6;

/// What may stand between an article and its word without being spoken.
const SILENT_OPENINGS: [char; 9] = [' ', '\t', '"', '\'', '`', '(', '[', '“', '‘'];

impl Block<'_> {
    /// The marks of the replacement with the index `at`, whose two sides are `old` and `new`.
    pub(super) fn sentence_marks(
        &self,
        all: &[Replacement],
        at: usize,
        (old, new): (&Span<'_>, &Span<'_>),
        (old_line, new_line): LinePair,
    ) -> Marks {
        let mut marks = Marks::empty();
        let is_isolated = !self.has_rewording_near(all, at) && punctuation(old) == punctuation(new);
        marks.set(Marks::ISOLATED, is_isolated);
        if new.text().is_empty() {
            let is_same = |word: &str| word.eq_ignore_ascii_case(old.text());
            let next = leading_word(self.text_after(old, old_line, Side::Added).trim_start());
            let previous = trailing_word(self.text_before(old, old_line, Side::Added).trim_end());
            marks.set(Marks::DOUBLED, is_same(next) || is_same(previous));
        }
        if let article @ ("a" | "an") = &*folded(new.text()) {
            // The article must suit the next word of the old line too, because a training example
            // is the old line with only this edit applied.
            let fits = [(old, old_line, Side::Added), (new, new_line, Side::Removed)].map(
                |(span, line, other)| {
                    let rest =
                        self.text_after(span, line, other).trim_start_matches(SILENT_OPENINGS);
                    takes_an(first_part(rest)).map(|needs_an| needs_an == (article == "an"))
                },
            );
            marks.set(Marks::ARTICLE_CLASHES, fits.contains(&Some(false)));
            marks.set(Marks::ARTICLE_FITS, fits == [Some(true); 2]);
        }
        let before = self.text_before(old, old_line, Side::Added).trim_end();
        let follows_word = before.ends_with(|c: char| c.is_alphanumeric() || ",)`'\"".contains(c));
        marks.set(
            Marks::OPENS_SENTENCE,
            !follows_word || old.text().starts_with(char::is_uppercase),
        );
        marks
    }

    /// Whether a word close to the replacement changed by more than its spelling or capitals.
    fn has_rewording_near(&self, all: &[Replacement], at: usize) -> bool {
        let own = &all[at].old;
        let before = all[..at].iter().rev().take(NEARBY_WORDS);
        let before = before.take_while(|other| own.start - other.old.end < NEARBY_WORDS);
        let after = all[at + 1..].iter().take(NEARBY_WORDS);
        let after = after.take_while(|other| other.old.start - own.end < NEARBY_WORDS);
        before.chain(after).any(|other| match self.tokens_of(other) {
            ([old], [new]) if other.near => {
                folded(old.text) != folded(new.text) && lexicon::is_valid(&folded(old.text))
            }
            _ => !other.near,
        })
    }

    /// The text after the span in its line. If the span ends its line, this is the next line
    /// without its comment marks. Lines of the `other` side of the diff are skipped.
    fn text_after<'a>(&'a self, span: &Span<'a>, line: usize, other: Side) -> &'a str {
        if !span.after().trim().is_empty() {
            return span.after();
        }
        let next = self.hunk.lines[line + 1..].iter().find(|line| line.side != other);
        next.map_or("", |line| line.text.trim_start_matches(is_comment_mark))
    }

    /// The text before the span in its line. If the span opens its line, this is the previous line.
    /// Lines of the `other` side of the diff are skipped.
    fn text_before<'a>(&'a self, span: &Span<'a>, line: usize, other: Side) -> &'a str {
        if !span.before().chars().all(is_comment_mark) {
            return span.before();
        }
        let previous = self.hunk.lines[..line].iter().rfind(|line| line.side != other);
        previous.map_or("", |line| &line.text)
    }
}

fn is_comment_mark(c: char) -> bool {
    c.is_whitespace() || "/*#;!%".contains(c)
}

/// The punctuation between the span and the words on either side, without the comment marks that
/// open a line. If it changed, replacing the word was only a part of the change.
fn punctuation(span: &Span<'_>) -> String {
    let before = span.before().trim_start_matches(is_comment_mark);
    let leading = &before[before.trim_end_matches(|c: char| !c.is_alphanumeric()).len()..];
    let trailing = span.after().split(char::is_alphanumeric).next().unwrap_or_default();
    leading.chars().chain(trailing.chars()).filter(|c| !c.is_whitespace()).collect()
}

fn is_between_words(c: char) -> bool {
    !c.is_alphanumeric() && !"_'-".contains(c)
}

fn leading_word(text: &str) -> &str {
    text.split(is_between_words).next().unwrap_or_default()
}

fn trailing_word(text: &str) -> &str {
    text.rsplit(is_between_words).next().unwrap_or_default()
}

/// The part of a name that is spoken first, such as `HTTP` of `HTTP_PORT` and `use` of `useCount`.
fn first_part(text: &str) -> &str {
    let letters = text.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
    let bytes = letters.as_bytes();
    let starts_part = |&at: &usize| {
        let next_is_lower = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
        let is_plural = &letters[at + 1..] == "s";
        bytes[at].is_ascii_uppercase()
            && (bytes[at - 1].is_ascii_lowercase() || next_is_lower && !is_plural)
    };
    &letters[..(1..bytes.len()).find(starts_part).unwrap_or(bytes.len())]
}
