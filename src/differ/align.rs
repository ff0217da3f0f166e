//! Aligns the words of a block's removed lines with those of its added lines.

use gix_imara_diff::Interner;
use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};
use std::ops::Range;
use typomine_text::lexicon;
use typomine_text::lexicon::slip::{distance, is_near};
use typomine_text::prose::{Kind, Token};

/// The number of words that are diffed at once. Larger blocks go window by window, which keeps the time linear.
const WINDOW: usize = 1000;

/// A stretch of more changed words than this is a rewrite, not a set of fixes.
const LONGEST_STRETCH: usize = 40;

/// Old words and the new words that took their place. Either side may be empty.
#[derive(Debug, PartialEq, Eq)]
pub struct Replacement {
    pub old: Range<usize>,
    pub new: Range<usize>,
    /// Whether the two sides are spelled alike.
    pub near: bool,
}

/// Finds the replacements, in order. Every word that changed is in exactly one of them.
pub fn align(old: &[Token<'_>], new: &[Token<'_>]) -> Vec<Replacement> {
    let mut replacements = Vec::new();
    for (old_range, new_range) in changed_stretches(old, new) {
        let mut old_at = old_range.start;
        let mut new_at = new_range.start;
        let pairs = near_pairs(&old[old_range.clone()], &new[new_range.clone()]);
        let pairs = pairs.into_iter().map(|(old, new)| {
            let shift = |range: Range<usize>, by: usize| range.start + by..range.end + by;
            (shift(old, old_range.start), shift(new, new_range.start))
        });
        let end = (old_range.end..old_range.end, new_range.end..new_range.end);
        for (old, new) in pairs.chain([end]) {
            if old_at < old.start || new_at < new.start {
                let old = old_at..old.start;
                let new = new_at..new.start;
                replacements.push(Replacement { old, new, near: false });
            }
            (old_at, new_at) = (old.end, new.end);
            if !old.is_empty() {
                replacements.push(Replacement { old, new, near: true });
            }
        }
    }
    replacements
}

type Spans = (Range<usize>, Range<usize>);

fn changed_stretches(old: &[Token<'_>], new: &[Token<'_>]) -> Vec<Spans> {
    let mut stretches: Vec<Spans> = Vec::new();
    let mut old_at = 0;
    let mut new_at = 0;
    while old_at < old.len() || new_at < new.len() {
        let (old_window, new_window) = numbered_windows(&old[old_at..], &new[new_at..]);
        let is_last =
            old_at + old_window.len() == old.len() && new_at + new_window.len() == new.len();
        let mut ops = diff(&old_window, &new_window);
        if !is_last {
            // The words after the last long match may look changed only because the window ends
            // there, so they are diffed again in the next window.
            let is_anchor = |op: &DiffOp| matches!(op, DiffOp::Equal { len, .. } if *len >= 3);
            let anchor = ops.iter().rposition(is_anchor);
            let far_enough =
                |&at: &usize| ops[at].old_range().end + ops[at].new_range().end >= WINDOW / 4;
            ops.truncate(anchor.filter(far_enough).map_or(ops.len(), |at| at + 1));
        }
        for op in ops {
            let old = old_at..old_at + op.old_range().len();
            let new = new_at..new_at + op.new_range().len();
            (old_at, new_at) = (old.end, new.end);
            match (op, stretches.last_mut()) {
                (DiffOp::Equal { .. }, _) => {}
                (_, Some(last)) if last.0.end == old.start && last.1.end == new.start => {
                    (last.0.end, last.1.end) = (old.end, new.end);
                }
                _ => stretches.push((old, new)),
            }
        }
    }
    stretches
}

/// Does what `similar::capture_diff_slices` does. That function takes the algorithm as a value, so
/// calling it would have all six algorithms compiled.
fn diff(old: &[u32], new: &[u32]) -> Vec<DiffOp> {
    let mut ops = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut ops, old, 0..old.len(), new, 0..new.len());
    ops.into_inner().into_inner().into_ops()
}

/// Takes the next words of each side as numbers, which are equal for equal words. The diff compares
/// each word many times, and numbers compare far quicker than text.
fn numbered_windows<'a>(old: &[Token<'a>], new: &[Token<'a>]) -> (Vec<u32>, Vec<u32>) {
    let mut interner = Interner::new(old.len().min(WINDOW) + new.len().min(WINDOW));
    let mut window = |tokens: &[Token<'a>]| -> Vec<u32> {
        tokens.iter().take(WINDOW).map(|token| interner.intern(token.text).into()).collect()
    };
    (window(old), window(new))
}

/// Pairs old words with new ones that are spelled alike, keeping their order. One word may also
/// match two, which is how a lost or stray space is found.
fn near_pairs(old: &[Token<'_>], new: &[Token<'_>]) -> Vec<Spans> {
    const STEPS: [(usize, usize); 6] = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 0), (0, 1)];
    if old.is_empty() || new.is_empty() || old.len() * new.len() > LONGEST_STRETCH.pow(2) {
        return Vec::new();
    }
    let old = spellings(old);
    let new = spellings(new);
    let width = new.len() + 1;
    // For each pair of suffixes: the best score, and the step that starts it.
    let mut best = vec![(0, (1, 0)); (old.len() + 1) * width];
    for i in (0..old.len()).rev() {
        for j in (0..new.len()).rev() {
            let scored = STEPS.iter().rev().filter_map(|&(take_old, take_new)| {
                let gain = match (take_old, take_new) {
                    (0, _) | (_, 0) => 0,
                    _ => likeness(
                        old[i][take_old - 1].as_ref()?,
                        new[j][take_new - 1].as_ref()?,
                        take_old + take_new,
                    )?,
                };
                Some((gain + best[(i + take_old) * width + j + take_new].0, (take_old, take_new)))
            });
            best[i * width + j] = scored.max_by_key(|&(score, _)| score).unwrap_or((0, (1, 0)));
        }
    }
    let mut pairs = Vec::new();
    let mut i = 0;
    let mut j = 0;
    while i < old.len() && j < new.len() {
        let (take_old, take_new) = best[i * width + j].1;
        if take_old > 0 && take_new > 0 {
            pairs.push((i..i + take_old, j..j + take_new));
        }
        (i, j) = (i + take_old, j + take_new);
    }
    pairs
}

/// Gives two spellings of each token in lower case: alone, and joined with the next token.
fn spellings(tokens: &[Token<'_>]) -> Vec<[Option<String>; 2]> {
    let word = |at: usize| tokens.get(at).filter(|token| token.kind != Kind::Opaque);
    (0..tokens.len())
        .map(|at| {
            let both = word(at).zip(word(at + 1));
            let joined =
                both.map(|(first, second)| [first.text, second.text].concat().to_lowercase());
            [word(at).map(|token| token.text.to_lowercase()), joined]
        })
        .collect()
}

/// Scores two spellings by the letters that agree, less a charge for those that do not. It is `None`
/// if they are not alike. `words` is the number of words on both sides together.
fn likeness(old: &str, new: &str, words: usize) -> Option<i32> {
    let letters = old.chars().count().max(new.chars().count());
    let edits = match words {
        _ if old == new => 0,
        2 => is_near(old, new).then(|| distance(old, new))?,
        3 if is_near(old, new) && (letters >= 7 || lexicon::capitalised(new).is_some()) => {
            Some(distance(old, new)).filter(|&edits| edits <= 2)?
        }
        _ => return None,
    };
    // Each extra word costs a point, so that words are joined only if that matches more letters.
    Some((4 * letters as i32 - 6 * edits as i32 - (words as i32 - 2)).max(1))
}
