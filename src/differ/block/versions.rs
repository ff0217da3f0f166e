//! Decides whether a removed line and an added line are versions of one another. When a block is
//! rewritten, some of its old words resemble new ones by chance, and those must give no edit.

use super::{Block, Replacement, Token, folded};
use rustc_hash::{FxHashMap, FxHashSet};
use typomine_text::lexicon::slip::distance;
use typomine_text::lexicon::{self, Standing};

/// A replacement that has this many unchanged words around it is part of a sentence that was kept.
/// Its two lines may then have little else in common, because the paragraph was rewrapped.
const KEPT_WORDS: usize = 4;

/// An unknown word of this many letters is seldom close to another word by chance.
const DISTINCTIVE_LETTERS: usize = 7;

/// Two lines that share fewer letters than this have only a word like `a` or `the` in common.
const SHORT_WORD: usize = 4;

/// If one line has this many times the words of another, their words are not even compared. That
/// keeps the time linear when one huge line is replaced by thousands of short ones.
const MOST_GROWTH: usize = 32;

/// The indices in the hunk of a removed line and of an added line.
pub type LinePair = (usize, usize);

pub struct Versions<'a> {
    block: &'a Block<'a>,
    replacements: &'a [Replacement],
    /// For each pair of lines, the number of letters in the words that were respelled.
    respelled: FxHashMap<LinePair, usize>,
    /// A cache of the pairs of lines compared so far, since a long line can have thousands of
    /// edits.
    overlaps: FxHashMap<LinePair, Overlap>,
}

/// The numbers of letters in the distinct words of two lines, and in those that both have.
#[derive(Clone, Copy)]
struct Overlap {
    old: usize,
    new: usize,
    shared: usize,
}

impl<'a> Versions<'a> {
    pub fn of(block: &'a Block<'a>, replacements: &'a [Replacement]) -> Self {
        let mut respelled = FxHashMap::default();
        for replacement in replacements.iter().filter(|replacement| replacement.near) {
            let (old, new) = block.tokens_of(replacement);
            *respelled.entry((old[0].line, new[0].line)).or_default() +=
                length(old).min(length(new));
        }
        Self { block, replacements, respelled, overlaps: FxHashMap::default() }
    }

    /// Whether the replacement with the index `at` is a change to text that was otherwise kept.
    pub fn are_related(&mut self, at: usize, lines: LinePair) -> bool {
        let kept = self.kept_around(at);
        if kept >= KEPT_WORDS {
            return true;
        }
        let block = self.block;
        let replacement = &self.replacements[at];
        let Overlap { mut old, mut new, shared } =
            *self.overlaps.entry(lines).or_insert_with(|| Overlap::of(block, lines));
        let shared = shared + self.respelled.get(&lines).unwrap_or(&0);
        let (old_words, new_words) = block.tokens_of(replacement);
        let own = [length(old_words), length(new_words)];
        let shared_besides = shared.saturating_sub(own[0].min(own[1]));
        if replacement.near
            && (kept > 0 || shared_besides >= SHORT_WORD)
            && is_distinctive(old_words, new_words)
        {
            return true;
        }
        if !replacement.near {
            (old, new) = (old.saturating_sub(own[0]), new.saturating_sub(own[1]));
        } else if shared_besides == 0 {
            // The lines have only this word in common, so it must make up most of them.
            return shared * 2 >= old.max(new);
        }
        shared * 2 >= old.min(new) && shared * 4 >= old.max(new)
    }

    /// The number of unchanged words between the previous replacement and the next.
    fn kept_around(&self, at: usize) -> usize {
        let start = at.checked_sub(1).map_or(0, |previous| self.replacements[previous].old.end);
        let end = self.replacements.get(at + 1).map_or(self.block.old.len(), |next| next.old.start);
        end - start - self.replacements[at].old.len()
    }
}

/// Whether a long unknown word was slightly respelled. One more word in common then shows that a
/// phrase was carried over, however much its sentence was reworded.
fn is_distinctive(old: &[Token<'_>], new: &[Token<'_>]) -> bool {
    let ([old], [new]) = (old, new) else { return false };
    let old = folded(old.text);
    let new = folded(new.text);
    old.len() >= DISTINCTIVE_LETTERS
        && distance(&old, &new) <= 2
        && lexicon::standing(&old) == Standing::Unknown
}

impl Overlap {
    fn of(block: &Block<'_>, (old_line, new_line): LinePair) -> Self {
        let old = line_of(&block.old, old_line);
        let new = line_of(&block.new, new_line);
        if old.len().max(new.len()) > MOST_GROWTH * old.len().min(new.len()) {
            return Self { old: old.len(), new: new.len(), shared: 0 };
        }
        let [old, new] = [old, new].map(|line| line.iter().map(|token| token.text).collect());
        let letters = |words: &FxHashSet<&str>| words.iter().map(|word| word.len()).sum();
        Self { old: letters(&old), new: letters(&new), shared: letters(&(&old & &new)) }
    }
}

fn line_of<'t, 'a>(tokens: &'t [Token<'a>], line: usize) -> &'t [Token<'a>] {
    let start = tokens.partition_point(|token| token.line < line);
    &tokens[start..tokens.partition_point(|token| token.line <= line)]
}

fn length(tokens: &[Token<'_>]) -> usize {
    tokens.iter().map(|token| token.text.len()).sum()
}
