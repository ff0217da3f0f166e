//! Whether the mined fixes agree with an entry's correction.

use super::Fault;
use crate::export::Listed;
use std::cmp::Reverse;
use typomine_check::predict::{CorpusAndOwn, Knowledge};
use typomine_text::lexicon::is_regional_variant;

/// One side outvotes the other if it has at least this many times as many fixes.
const OUTVOTING: u32 = 5;

/// The fixes of one misspelling.
#[derive(Default)]
pub struct Votes {
    /// How many fixes made one of the entry's corrections.
    pub agreeing: u32,
    pub against: u32,
    /// The other corrections, the commonest first.
    pub rivals: Vec<String>,
}

impl Votes {
    /// Counts the fixes of an entry's word. If several of the user's own fixes object to the entry,
    /// only those count, so that the corpus cannot outvote what is right in one project.
    pub fn count(listed: &Listed, fixes: &CorpusAndOwn) -> Self {
        let own = Self::of(listed, fixes.0.get(&listed.word).cloned().unwrap_or_default());
        match own.against > 1 && own.fault(listed).is_some() {
            true => own,
            false => Self::of(listed, fixes.corrections(&listed.word)),
        }
    }

    fn of(listed: &Listed, mut fixes: Vec<(String, u32)>) -> Self {
        fixes.sort_by_key(|(_, count)| Reverse(*count));
        let mut votes = Self::default();
        for (right, count) in fixes {
            if listed.corrections.iter().any(|theirs| is_same_correction(theirs, &right)) {
                votes.agreeing += count;
            } else {
                votes.against += count;
                votes.rivals.push(right);
            }
        }
        votes
    }

    pub fn fault(&self, listed: &Listed) -> Option<(Fault, &'static str)> {
        if self.against == 0 || listed.corrections.is_empty() {
            None
        } else if self.agreeing == 0 {
            Some((Fault::Contradicted, "every known fix chose another correction"))
        } else if self.against >= OUTVOTING * self.agreeing {
            Some((Fault::Contradicted, "most fixes chose another correction"))
        } else if listed.is_applied && self.agreeing < OUTVOTING * self.against {
            Some((Fault::Ambiguous, "the checker applies it, but some fixes chose another"))
        } else {
            None
        }
    }
}

/// Whether two corrections differ only in dialect or in hyphens, as `behaviour` and `behavior` do.
fn is_same_correction(theirs: &str, ours: &str) -> bool {
    let letters = |word: &str| word.replace(['-', ' '], "");
    letters(theirs) == letters(ours) || is_regional_variant(theirs, ours)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fault(corrections: &str, fixes: &[(&str, u32)]) -> Option<Fault> {
        let listed = Listed::new("wrod", [corrections]);
        let fixes = fixes.iter().map(|&(right, count)| (right.to_owned(), count)).collect();
        Votes::of(&listed, fixes).fault(&listed).map(|(fault, _)| fault)
    }

    #[test]
    fn a_stray_fix_is_no_fault_but_a_split_or_a_majority_is() {
        assert_eq!(fault("word", &[("word", 12), ("wood", 1)]), None);
        assert_eq!(fault("word", &[("word", 3), ("wood", 2)]), Some(Fault::Ambiguous));
        assert_eq!(fault("word", &[("word", 1), ("wood", 12)]), Some(Fault::Contradicted));
        assert_eq!(fault("word,", &[("wood", 1)]), Some(Fault::Contradicted));
    }

    #[test]
    fn what_is_only_flagged_or_spelled_another_way_is_no_fault() {
        assert_eq!(fault("word,", &[("word", 3), ("wood", 2)]), None);
        assert_eq!(fault("", &[("wood", 2)]), None);
        assert_eq!(fault("behavior", &[("behaviour", 2)]), None);
        assert_eq!(fault("non-existent", &[("nonexistent", 2)]), None);
    }
}
