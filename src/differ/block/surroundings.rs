//! What lies around an edit. It is worked out once per line, however many edits the line has.

use super::super::align::Replacement;
use super::super::context::{Regions, Scanner};
use super::super::language::Tally;
use super::super::tokens::{Kind, Token, tokenize};
use super::Block;
use crate::limits;
use crate::model::{Context, Excerpt, Marks};
use crate::patch::{Hunk, Side};
use rustc_hash::FxHashSet;
use std::ops::Range;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Bytes of a line that are kept on either side of the word.
const EXCERPT_MARGIN: usize = 240;

/// One side of an edit. It is empty where the other side's word came or went.
pub struct Span<'a> {
    line: &'a str,
    index: usize,
    pub bytes: Range<usize>,
    is_part: bool,
}

impl<'a> Span<'a> {
    /// `None` unless the tokens are words on one line.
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
    regions: Regions,
    tally: Tally,
    tokens: usize,
    /// Tokens that changed by more than their spelling.
    rewritten: usize,
    hash: u64,
    old_number: u32,
    new_number: u32,
}

pub struct Surroundings<'a> {
    lines: Vec<LineFacts>,
    tally: Tally,
    words_added: FxHashSet<&'a str>,
}

impl<'a> Surroundings<'a> {
    pub fn of(block: &Block<'a>, replacements: &[Replacement]) -> Self {
        let mut scanners = [Scanner::new(block.kind.syntax), Scanner::new(block.kind.syntax)];
        let mut words_added = FxHashSet::default();
        let (mut old_number, mut new_number) = (block.hunk.old_start, block.hunk.new_start);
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
                regions: scanners[usize::from(is_added)].scan(text),
                tally: Tally::of(&tokens),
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
        let tally = lines.iter().fold(Tally::default(), |sum, line| sum + line.tally);
        Self { lines, tally, words_added }
    }

    pub fn context(&self, span: &Span<'_>) -> Context {
        self.lines[span.index].regions.at(span.bytes.start)
    }

    pub fn is_foreign(&self, span: &Span<'_>) -> bool {
        let context = self.context(span);
        context != Context::Identifier
            && self.lines[span.index].tally.is_foreign(self.tally, context == Context::Prose)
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
        let (old, new) = (&self.lines[old.index], &self.lines[new.index]);
        (old.rewritten + new.rewritten) * 2 > old.tokens + new.tokens - 2
    }

    pub fn marks(&self, old: &Span<'_>, new: &Span<'_>) -> Marks {
        let word = old.text();
        let is_all_capitals = word.len() > 1 && !word.contains(char::is_lowercase);
        let follows_word =
            old.before().strip_suffix(' ').is_some_and(|text| text.ends_with(char::is_alphabetic));
        let precedes_word =
            old.after().strip_prefix(' ').is_some_and(|text| text.starts_with(char::is_alphabetic));
        let is_prose = !old.is_part && self.context(old) != Context::Identifier;
        let mut marks = Marks::empty();
        marks.set(
            Marks::LINE_KEPT,
            self.lines[old.index].rewritten + self.lines[new.index].rewritten == 0,
        );
        marks.set(Marks::LINE_REWRITTEN, self.is_rewritten(old, new));
        marks.set(Marks::PART, old.is_part);
        marks.set(
            Marks::CAPITALISED,
            is_prose && follows_word && !is_all_capitals && word.starts_with(char::is_uppercase),
        );
        marks.set(
            Marks::IN_SENTENCE,
            is_prose
                && !new.is_part
                && (follows_word || precedes_word)
                && self.lines[new.index].tally.is_wordy(),
        );
        marks.set(Marks::REMAINS, self.words_added.contains(word));
        marks
    }
}

/// Leaves out what pipermail rewrites, so that mail and git agree.
fn hash_of(tokens: &[Token<'_>]) -> u64 {
    let letters =
        tokens.iter().filter(|token| token.text != "at").flat_map(|token| token.text.bytes());
    xxh3_64_with_seed(&letters.filter(u8::is_ascii_alphanumeric).collect::<Vec<u8>>(), 0)
}
