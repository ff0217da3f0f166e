//! Pairs the places where a commit added a word with those where it removed that word.
//!
//! Each removed place explains only one added place. If a commit removes a line with one
//! `recieve` and adds it back with two, it wrote one of them.

use rustc_hash::FxHashSet;
use std::cmp::Reverse;
use std::hash::Hash;

/// Only this many candidates are kept for each added place, which bounds the memory.
const MOST_CANDIDATES: usize = 16;

/// The removed places that one added place may come from, with the best rank first.
pub struct Candidates<Rank, Place> {
    best: Vec<(Rank, Place)>,
    has_more: bool,
}

impl<Rank: Ord, Place> Candidates<Rank, Place> {
    pub fn new() -> Self {
        Self { best: Vec::new(), has_more: false }
    }

    pub fn offer(&mut self, rank: Rank, place: Place) {
        let at = self.best.partition_point(|(other, _)| *other >= rank);
        self.best.insert(at, (rank, place));
        self.has_more |= self.best.len() > MOST_CANDIDATES;
        self.best.truncate(MOST_CANDIDATES);
    }
}

/// Gives each added place the best of its candidates that no better pair has taken.
pub fn assign<'a, Rank: Ord, Place: Eq + Hash>(
    added: &[&'a Candidates<Rank, Place>],
) -> Vec<Option<&'a Place>> {
    let mut pairs: Vec<(&Rank, usize, &Place)> = Vec::new();
    for (at, candidates) in added.iter().enumerate() {
        pairs.extend(candidates.best.iter().map(|(rank, place)| (rank, at, place)));
    }
    pairs.sort_by_key(|&(rank, ..)| Reverse(rank));
    let mut assigned = vec![None; added.len()];
    let mut taken = FxHashSet::default();
    for (_, at, place) in pairs {
        if assigned[at].is_none() && taken.insert(place) {
            assigned[at] = Some(place);
        }
    }
    // If candidates were dropped to save memory, one of them may still be free. So fall back on the
    // best candidate, rather than say that this commit wrote the word.
    for (place, candidates) in assigned.iter_mut().zip(added).filter(|pair| pair.1.has_more) {
        place.get_or_insert(&candidates.best[0].1);
    }
    assigned
}
