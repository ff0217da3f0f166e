//! The facts of each line of a block, such as how much of it was rewritten. They are worked out
//! once, however many edits the line has.

use super::super::align::Replacement;
use super::super::running_text::Unquoted;
use super::Block;
use crate::limits;
use crate::model::{Context, Excerpt, Marks};
use crate::patch::{Hunk, Side};
use rustc_hash::FxHashSet;
use std::ops::Range;
use typomine_text::prose::{self, Form, Kind, LanguageMix, LineContexts, Setting, Token, tokenize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Bytes of a line that are kept on either side of the word.
const EXCERPT_MARGIN: usize = 240;

/// The place of an edit's old or new word in its line. The old span of an insertion and the new
/// span of a deletion are empty.
pub struct Span<'a> {
    line: &'a str,
    index: usize,
    pub bytes: Range<usize>,
    is_part: bool,
}

impl<'a> Span<'a> {
    /// Makes the span of the tokens in `range`. It is `None` unless they are words on one line.
    pub fn of(hunk: &'a Hunk, tokens: &[Token<'a>], range: Range<usize>) -> Option<Self> {
        let chosen = &tokens[range.clone()];
        let (index, bytes) = match (chosen.first(), chosen.last()) {
            (Some(first), Some(last)) if first.line == last.line => {
                (first.line, first.start..last.end())
            }
            (Some(_), _) => return None,
            _ => match (tokens.get(range.start), tokens.last()) {
                (Some(next), _) => (next.line, next.start..next.start),
                (None, last) => last.map(|last| (last.line, last.end()..last.end()))?,
            },
        };
        let has = |kind: Kind| chosen.iter().any(|token| token.kind == kind);
        let line = &hunk.lines[index].text;
        (!has(Kind::Opaque)).then(|| Self { line, index, bytes, is_part: has(Kind::Part) })
    }

    pub fn text(&self) -> &'a str {
        &self.line[self.bytes.clone()]
    }

    pub fn before(&self) -> &'a str {
        let start = self.line.ceil_char_boundary(self.bytes.start.saturating_sub(EXCERPT_MARGIN));
        &self.line[start..self.bytes.start]
    }

    pub fn after(&self) -> &'a str {
        &self.line[self.bytes.end..self.line.floor_char_boundary(self.bytes.end + EXCERPT_MARGIN)]
    }

    pub fn excerpt(&self) -> Excerpt {
        let text = [self.before(), self.text(), self.after()].concat();
        Excerpt { text, column: self.before().chars().count() as u32 + 1 }
    }
}

struct LineFacts {
    contexts: LineContexts,
    mix: LanguageMix,
    tokens: usize,
    /// The number of the line's tokens that changed by more than their spelling.
    rewritten: usize,
    hash: u64,
    old_number: u32,
    new_number: u32,
}

pub struct BlockLines<'a> {
    block: &'a Block<'a>,
    lines: Vec<LineFacts>,
    mix: LanguageMix,
    words_added: FxHashSet<&'a str>,
}

impl<'a> BlockLines<'a> {
    pub fn of(block: &'a Block<'a>, replacements: &[Replacement]) -> Self {
        let mut scanners = [prose::Excerpt::new(&block.kind), prose::Excerpt::new(&block.kind)];
        let mut words_added = FxHashSet::default();
        let mut old_number = block.hunk.old_start;
        let mut new_number = block.hunk.new_start;
        let mut tokens = Vec::new();
        let mut lines = Vec::with_capacity(block.hunk.lines.len());
        for (index, line) in block.hunk.lines.iter().enumerate() {
            let text = &line.text[..line.text.floor_char_boundary(limits::LINE_BYTES)];
            tokens.clear();
            tokenize(text, index, &mut tokens);
            let is_added = line.side == Side::Added;
            if is_added {
                words_added.extend(tokens.iter().map(|token| token.text));
            }
            if line.side == Side::Context {
                scanners[1].scan(text);
            }
            lines.push(LineFacts {
                contexts: scanners[usize::from(is_added)].scan(text),
                mix: LanguageMix::of(&tokens),
                tokens: tokens.len(),
                rewritten: 0,
                hash: hash_of(&tokens),
                old_number,
                new_number,
            });
            old_number = old_number.saturating_add(u32::from(!is_added));
            new_number = new_number.saturating_add(u32::from(line.side != Side::Removed));
        }
        for far in replacements.iter().filter(|replacement| !replacement.near) {
            for token in block.old[far.old.clone()].iter().chain(&block.new[far.new.clone()]) {
                lines[token.line].rewritten += 1;
            }
        }
        let mix = lines.iter().fold(LanguageMix::default(), |sum, line| sum + line.mix);
        Self { block, lines, mix, words_added }
    }

    pub fn context(&self, span: &Span<'_>) -> Context {
        let seen = self.context_at(span.index, span.bytes.start);
        if seen != Context::Identifier {
            return seen;
        }
        let start = span.bytes.start - span.before().len();
        let excerpt = &span.line[start..span.bytes.end + span.after().len()];
        let mut line = String::with_capacity(excerpt.len());
        for (offset, character) in excerpt.char_indices() {
            // Punctuation stays, since it shows whether the line is code.
            let is_seen = character.is_alphanumeric()
                && self.context_at(span.index, start + offset) != Context::Identifier;
            match is_seen {
                true => line.extend(std::iter::repeat_n(' ', character.len_utf8())),
                false => line.push(character),
            }
        }
        let bytes = span.bytes.start - start..span.bytes.end - start;
        Unquoted { line: &line, bytes, is_part: span.is_part, file: &self.block.kind }.context()
    }

    /// The context that the marks of comments and strings give, in the whole file if that was read.
    fn context_at(&self, line: usize, offset: usize) -> Context {
        let in_hunk = || self.lines[line].contexts.at(offset);
        self.block.hunk.context_at(line, offset).unwrap_or_else(in_hunk)
    }

    pub fn is_foreign(&self, span: &Span<'_>) -> bool {
        let context = self.context(span);
        context != Context::Identifier
            && self.lines[span.index].mix.is_foreign(self.mix, context == Context::Prose)
    }

    pub fn line_hash(&self, span: &Span<'_>) -> u64 {
        self.lines[span.index].hash
    }

    pub fn old_line_number(&self, span: &Span<'_>) -> u32 {
        self.lines[span.index].old_number
    }

    pub fn new_line_number(&self, span: &Span<'_>) -> u32 {
        self.lines[span.index].new_number
    }

    pub fn is_rewritten(&self, old: &Span<'_>, new: &Span<'_>) -> bool {
        let old = &self.lines[old.index];
        let new = &self.lines[new.index];
        (old.rewritten + new.rewritten) * 2 > old.tokens + new.tokens - 2
    }

    pub fn marks(&self, old: &Span<'_>, new: &Span<'_>) -> Marks {
        let word = old.text();
        let setting = Setting::of_shape(old.before(), word, old.after(), Form::Whole);
        let is_prose = !old.is_part && self.context(old) != Context::Identifier;
        let mut marks = Marks::empty();
        marks.set(
            Marks::LINE_KEPT,
            self.lines[old.index].rewritten + self.lines[new.index].rewritten == 0,
        );
        marks.set(Marks::LINE_REWRITTEN, self.is_rewritten(old, new));
        marks.set(Marks::PART, old.is_part);
        marks.set(Marks::CAPITALISED, is_prose && setting.contains(Setting::CAPITALISED));
        marks.set(
            Marks::IN_SENTENCE,
            is_prose
                && !new.is_part
                && setting.contains(Setting::SPACED)
                && self.lines[new.index].mix.is_wordy(),
        );
        marks.set(Marks::REMAINS, self.words_added.contains(word));
        marks
    }
}

/// Hashes the letters and digits of a line. It leaves out what pipermail rewrites (`@` as `at`, and
/// letters outside ASCII), so that a commit and its mail give the same hash.
fn hash_of(tokens: &[Token<'_>]) -> u64 {
    let letters =
        tokens.iter().filter(|token| token.text != "at").flat_map(|token| token.text.bytes());
    xxh3_64_with_seed(&letters.filter(u8::is_ascii_alphanumeric).collect::<Vec<u8>>(), 0)
}
