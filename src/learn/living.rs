//! Is a word wrong wherever it stands? That a change fixed it once does not say so: `offsetof`
//! was a typo of `offset of` in one comment, and is meant in a thousand files.

use super::verdict::CERTAIN;
use crate::lexicon::corpus;
use crate::model::{Pair, Verdict, WordUse};
use rustc_hash::{FxHashMap, FxHashSet};

/// How the stored trees use the old words of the suspected pairs.
pub type TreeUse = FxHashMap<String, WordUse>;

/// The old words of accepted pairs that living code uses on purpose, unless a person accepted
/// one of their pairs. `pairs` is sorted.
pub fn used_on_purpose(pairs: &[Pair], trees: &TreeUse) -> FxHashSet<String> {
    let is_meant = |same: &&[Pair]| {
        let accepted = || same.iter().filter(|pair| pair.verdict == Verdict::Accepted);
        let fixes = accepted().map(|pair| pair.fixes.len() as u32).sum();
        let stored = WordUse { fixes, ..trees.get(&same[0].old).copied().unwrap_or_default() };
        fixes > 0
            && accepted().all(|pair| pair.confidence < CERTAIN)
            && corpus::is_on_purpose(&same[0].old, stored)
    };
    pairs.chunk_by(|a, b| a.old == b.old).filter(is_meant).map(|same| same[0].old.clone()).collect()
}
