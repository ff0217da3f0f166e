//! The doubtful pairs, as a person steps through them.

use crate::model::{ExplainedPair, Review};
use crate::pipeline::explain::{Detail, add_evidence};
use crate::pipeline::relearn::refresh;
use crate::store::Store;
use anyhow::Result;

/// The pairs that await a decision, likeliest first. Each decision is committed at once, so that
/// none is lost if the process is killed.
pub struct Queue<'a> {
    store: &'a Store,
    pairs: Vec<ExplainedPair>,
    /// The index of the pair that is asked about.
    position: usize,
    decisions: Vec<Decision>,
}

/// One answer, with what is needed to undo it.
struct Decision {
    position: usize,
    review: Review,
    /// The earlier decisions on the same word, with their dates. The answer may have replaced them.
    earlier: Vec<(Review, i64)>,
}

impl<'a> Queue<'a> {
    pub fn of_doubtful_pairs(store: &'a Store) -> Result<Self> {
        Ok(Self { store, pairs: store.doubtful_pairs()?, position: 0, decisions: Vec::new() })
    }

    pub fn pair_count(&self) -> usize {
        self.pairs.len()
    }

    pub fn decision_count(&self) -> usize {
        self.decisions.len()
    }

    /// The pair to ask about, with its evidence and its number, which counts from 1. Pairs whose
    /// old word was just declared valid are passed over.
    pub fn current(&mut self) -> Result<Option<(usize, &ExplainedPair)>> {
        while self.pairs.get(self.position).is_some_and(|pair| self.is_declared_valid(&pair.old)) {
            self.position += 1;
        }
        let Some(pair) = self.pairs.get_mut(self.position) else { return Ok(None) };
        add_evidence(self.store, pair, Detail::BRIEF)?;
        Ok(Some((self.position + 1, pair)))
    }

    /// Stores a decision on the current pair, and moves on.
    pub fn decide(&mut self, review: Review) -> Result<()> {
        let mut earlier = self.store.dated_reviews()?;
        earlier.retain(|(stored, _)| stored.misspelling == review.misspelling);
        self.store.save_review(&review)?;
        self.store.commit()?;
        self.decisions.push(Decision { position: self.position, review, earlier });
        self.skip();
        Ok(())
    }

    pub fn skip(&mut self) {
        self.position += 1;
    }

    /// Takes back the last decision, restores those that it replaced, and returns to its pair.
    pub fn undo(&mut self) -> Result<()> {
        let Some(last) = self.decisions.pop() else { return Ok(()) };
        let mut kept = self.store.dated_reviews()?;
        kept.retain(|(stored, _)| stored.misspelling != last.review.misspelling);
        kept.extend(last.earlier);
        self.store.replace_reviews(kept)?;
        self.position = last.position;
        self.store.commit()
    }

    /// Brings the dictionary up to date with the decisions.
    pub fn finish(self) -> Result<()> {
        refresh(self.store)
    }

    fn is_declared_valid(&self, word: &str) -> bool {
        let mut reviews = self.decisions.iter().map(|decision| &decision.review);
        reviews.any(|review| review.correction.is_none() && review.misspelling == word)
    }
}
