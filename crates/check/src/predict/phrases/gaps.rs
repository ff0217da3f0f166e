//! Rules out quickly that a word is missing from a gap.
//!
//! Any gap may lack any of a dozen small words, and looking up both pairs for each would be most of
//! the search for suspects. So the pairs of every word with those are looked up once, on first use.

use super::token::Id;
use std::sync::OnceLock;

/// The pairs of one word with each word that may be missing.
pub struct Beside {
    /// The log-odds of each missing word after this one, without what the next word adds.
    pub after: Box<[f32]>,
    /// What this word adds to the log-odds of each missing word before it.
    pub before: Box<[f32]>,
}

pub struct Gaps(Vec<OnceLock<Beside>>);

impl Gaps {
    pub fn new(vocabulary_size: usize) -> Self {
        Self((0..vocabulary_size).map(|_| OnceLock::new()).collect())
    }

    /// The highest log-odds of any missing word between these two, apart from how well the two fit
    /// as they are. `beside` must always give the same for a word.
    pub fn highest_odds(&self, left: Id, right: Id, beside: impl Fn(Id) -> Beside) -> f32 {
        let [left, right] =
            [left, right].map(|word| self.0[usize::from(word)].get_or_init(|| beside(word)));
        let odds = left.after.iter().zip(&right.before).map(|(after, before)| after + before);
        odds.fold(f32::MIN, |highest, odds| if odds > highest { odds } else { highest })
    }
}
