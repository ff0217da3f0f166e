//! Is a word wrong wherever it stands? That a change fixed it once does not say so: `offsetof`
//! was a typo of `offset of` in one comment, and is meant in a thousand files.

use super::reviews::CERTAIN;
use crate::lexicon;
use crate::model::{Pair, Verdict, WordUse};
use rustc_hash::{FxHashMap, FxHashSet};

/// What the database as a whole says of its suspected misspellings.
#[derive(Default)]
pub struct Living {
    /// How the stored trees use each.
    pub trees: FxHashMap<String, WordUse>,
    pub millions_of_changes: u32,
}

impl Living {
    fn means(&self, word: &str, fixes: u32) -> bool {
        let stored = WordUse { fixes, ..self.trees.get(word).copied().unwrap_or_default() };
        // In millions of changes, every likely name such as `ofModule` was once a typo too.
        let is_seldom_fixed = fixes * 2 <= self.millions_of_changes;
        lexicon::meaning(word, lexicon::corpus::usage(word), stored) == lexicon::Meaning::Meant
            || is_seldom_fixed && lexicon::reads_as_name(word)
    }
}

/// The old words of accepted pairs that living code uses on purpose, or likely will, unless a person accepted
/// one of their pairs. `pairs` is sorted.
pub fn used_on_purpose(pairs: &[Pair], living: &Living) -> FxHashSet<String> {
    let is_meant = |same: &&[Pair]| {
        let accepted = || same.iter().filter(|pair| pair.verdict == Verdict::Accepted);
        let fixes = accepted().map(|pair| pair.fixes.len() as u32).sum();
        fixes > 0
            && accepted().all(|pair| pair.confidence < CERTAIN)
            && living.means(&same[0].old, fixes)
    };
    pairs.chunk_by(|a, b| a.old == b.old).filter(is_meant).map(|same| same[0].old.clone()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_that_reads_as_a_name_needs_more_fixes_in_a_longer_history() {
        let living = |millions_of_changes| Living { millions_of_changes, ..Living::default() };
        assert!(!living(1).means("ofmodule", 1) && !living(3).means("ofmodule", 2));
        assert!(living(3).means("ofmodule", 1) && !living(3).means("regsiter", 1));
    }
}
