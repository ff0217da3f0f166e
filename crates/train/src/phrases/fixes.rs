//! The fixes of real words in the corpus, and the sentences as they were before each.

use rustc_hash::{FxHashMap, FxHashSet};
use typomine::training::{EditInContext, Excerpt, WordChange};
use typomine_check::predict::phrases::confusions::Mistake;
use typomine_check::predict::phrases::token::{self, Id, Sentences, Token};
use typomine_check::predict::phrases::vocabulary::Vocabulary;
use typomine_text::lexicon::RealWordEdit;
use typomine_text::prose::Passage;
use typomine_text::prose::sentences::{Shape, sentences};

/// A fixed line is looked up among a tree's sentences by a run of this many words.
const ANCHOR_WORDS: usize = 4;
/// Up to this many words on each side of a fix must then match the sentence too.
const CONTEXT_WORDS: usize = 4;

/// One word that was replaced, removed or added in a sentence.
pub struct Fix<'a> {
    /// The index of its project in the corpus, or `None` for a source with no tree.
    pub project: Option<usize>,
    /// The id of the change that made it.
    pub change: i64,
    pub wrong: &'a str,
    pub right: &'a str,
    pub mistake: Mistake,
    /// The [`token::key`] of each word around the fix, as the line was after it.
    context: Vec<u32>,
    /// The index of its place in `context`.
    at: usize,
}

/// A sentence of today's tree with one mistake: a fix that is undone, or one that is planted.
pub struct OldSentence {
    pub tokens: Vec<Token>,
    pub at: usize,
    pub mistake: Mistake,
    /// The word that is written there, and the one that was meant.
    pub words: [Id; 2],
}

impl<'a> Fix<'a> {
    /// Returns `None` for an edit that stands in no sentence, that is part of a rewording, or that
    /// is a matter of style.
    pub fn of(edit: &'a EditInContext, project: Option<usize>) -> Option<Self> {
        let WordChange { old_word: wrong, new_word: right, old_line, new_line } = &edit.change;
        let mut neighbours =
            neighbours(old_line, wrong).into_iter().zip(neighbours(new_line, right));
        // The words beside the edit must be unchanged. A side where a line ends is not compared,
        // since the paragraph may only have been rewrapped.
        neighbours
            .all(|(old, new)| old.zip(new).is_none_or(|(old, new)| old == new))
            .then_some(())?;
        let line = new_line.text.as_bytes();
        let offset = offset(new_line);
        let width = usize::from(!right.is_empty());
        let mut found = None;
        sentences(line, &Passage::of_line(line), |words| {
            // The line still has its comment marks, which no sentence of a tree has.
            let words = &words[words.iter().take_while(|word| word.shape == Shape::Mark).count()..];
            let at = words.partition_point(|word| word.start < offset);
            let holds_fix = match width {
                0 => words[0].start <= offset + 1 && (at < words.len() || offset + 1 >= line.len()),
                _ => words.get(at).is_some_and(|word| word.start == offset),
            };
            if holds_fix {
                let start = at.saturating_sub(CONTEXT_WORDS);
                let context = words[start..].iter().take(at - start + width + CONTEXT_WORDS);
                found = Some((context.map(|word| token::key(word.text)).collect(), at - start));
            }
        });
        let (context, at): (Vec<u32>, usize) = found?;
        let beside = [at.wrapping_sub(1), at].map(|index| context.get(index).copied());
        let is_repeat = beside.contains(&Some(token::key(wrong.as_bytes())));
        let mistake = mistake(wrong, right, is_repeat)?;
        Some(Self { project, change: edit.change_id, wrong, right, mistake, context, at })
    }

    /// The sentence as it was before this fix, or `None` if it does not have the fix's `context` at
    /// `start`.
    fn undo(
        &self,
        sentence: &[Token],
        start: usize,
        vocabulary: &Vocabulary,
    ) -> Option<OldSentence> {
        let keys = sentence.get(start..start + self.context.len())?.iter().map(|token| token.key);
        keys.eq(self.context.iter().copied()).then_some(())?;
        let wrong = vocabulary.id(self.wrong)?;
        let right = vocabulary.id(self.right)?;
        let mut at = start + self.at;
        let width = usize::from(!self.right.is_empty());
        let mut mistake = self.mistake;
        if width == 0 {
            // The other copy of a doubled word may stand on another line than the one that changed.
            let is_copy = |index: usize| sentence.get(index).is_some_and(|token| token.id == wrong);
            at += usize::from(is_copy(at));
            mistake = if is_copy(at.wrapping_sub(1)) { Mistake::Repeated } else { Mistake::Extra };
        }
        let shape = if width == 1 { sentence.get(at)?.shape } else { Shape::Lower };
        let mut tokens = sentence.to_vec();
        tokens.splice(at..at + width, vocabulary.token(wrong).map(|word| Token { shape, ..word }));
        Some(OldSentence { tokens, at, mistake, words: [wrong, right] })
    }
}

/// The offset in its line of the word that was edited.
fn offset(line: &Excerpt) -> usize {
    let column = (line.column as usize).saturating_sub(1);
    line.text.char_indices().nth(column).map_or(line.text.len(), |(offset, _)| offset)
}

/// The runs of letters before and after the edited `word` of a line.
fn neighbours<'a>(line: &'a Excerpt, word: &str) -> [Option<&'a str>; 2] {
    let (before, rest) = line.text.split_at(offset(line));
    let after = rest.char_indices().nth(word.chars().count()).map_or("", |(end, _)| &rest[end..]);
    let runs =
        |text: &'a str| text.split(|c: char| !c.is_alphabetic()).filter(|run| !run.is_empty());
    [runs(before).next_back(), runs(after).next()]
}

/// The kind of mistake that it is to write `wrong` for `right`, or `None` for a matter of style.
fn mistake(wrong: &str, right: &str, is_repeat: bool) -> Option<Mistake> {
    match RealWordEdit::of(wrong, right, is_repeat) {
        RealWordEdit::Repeated => Some(Mistake::Repeated),
        RealWordEdit::Extra => Some(Mistake::Extra),
        RealWordEdit::Missing => Some(Mistake::Missing),
        RealWordEdit::Article => Some(Mistake::Article),
        RealWordEdit::Inflection | RealWordEdit::Agreement => Some(Mistake::Ending),
        RealWordEdit::LookAlike => Some(Mistake::Confused),
        RealWordEdit::Variant | RealWordEdit::Rewording => None,
    }
}

/// Finds the fixed lines among a tree's sentences, and gives each sentence as it was before its
/// fix.
///
/// These old sentences are read exactly as today's are, so nothing but the mistake tells them
/// apart.
pub fn undo(fixes: &[&Fix<'_>], today: &Sentences, vocabulary: &Vocabulary) -> Vec<OldSentence> {
    let mut by_anchor = FxHashMap::<u64, Vec<usize>>::default();
    for (index, fix) in fixes.iter().enumerate() {
        if let Some(anchor) = fix.context.get(..ANCHOR_WORDS) {
            by_anchor.entry(token::hash(anchor.iter().copied())).or_default().push(index);
        }
    }
    let mut old_sentences = Vec::new();
    let mut seen = FxHashSet::default();
    let mut is_undone = vec![false; fixes.len()];
    for sentence in today.iter() {
        for (start, words) in sentence.windows(ANCHOR_WORDS).enumerate() {
            let anchored = by_anchor.get(&token::hash(words.iter().map(|word| word.key)));
            for &index in anchored.into_iter().flatten() {
                // Each fix gives at most one old sentence, and the same old sentence is never given
                // twice.
                if !is_undone[index]
                    && let Some(old) = fixes[index].undo(sentence, start, vocabulary)
                    && seen.insert(token::fingerprint(&old.tokens))
                {
                    is_undone[index] = true;
                    old_sentences.push(old);
                }
            }
        }
    }
    old_sentences
}
