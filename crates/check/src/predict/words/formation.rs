//! Works out the features that say how an unknown word may have been built from known ones.

use super::features::Feature::*;
use super::features::Row;
use crate::predict::knowledge::Knowledge;
use crate::tree::WordIndex;
use typomine_text::lexicon;

/// A word that this many projects use is one that programmers build names from.
const BUILDING_BLOCK_PROJECTS: u32 = 50;

/// An unlisted word is one of the tree's terms if it is used this often, and this many times as often as
/// the suspect.
const TERM_USES: u32 = 20;
const OUTNUMBERING: u32 = 3;

/// A known word from which prefixes and endings make the suspect, as `vendor` makes `vendorable`.
struct Root {
    word: String,
    /// The logarithm of the number of the corpus' files that have it.
    in_corpus: f32,
}

/// The ways in which one suspect may have been built.
pub struct Formation {
    roots: Vec<Root>,
}

impl Formation {
    /// Finds them, and adds the features that hold whatever the correction is.
    pub fn of(word: &str, index: &WordIndex, knowledge: &dyn Knowledge, row: &mut Row) -> Self {
        let is_obvious = lexicon::is_prefixed(word)
            || lexicon::is_suffixed(word)
            || lexicon::is_agent_counterpart(word);
        row.set_if(Derived, is_obvious || lexicon::is_derived(word));
        row.set_if(PlainlyDerived, is_obvious);
        let projects = |half: &str| match half.len() >= 3 && lexicon::is_listed(half) {
            true => knowledge.usage(half).projects,
            false => 0,
        };
        for (first, second) in (1..word.len()).filter_map(|at| word.split_at_checked(at)) {
            let [of_first, of_second] = [first, second].map(projects);
            let shorter = first.len().min(second.len());
            if of_first.min(of_second) >= BUILDING_BLOCK_PROJECTS {
                row[Compound] = 1.0;
            } else if of_first.max(of_second) >= BUILDING_BLOCK_PROJECTS && shorter <= 2 {
                row[Tagged] = 1.0;
            }
            if of_first.min(of_second) >= 3 {
                row[ShorterHalf] = row[ShorterHalf].max(shorter as f32);
            }
        }
        let root =
            |word: String| Root { in_corpus: (knowledge.usage(&word).files as f32).ln_1p(), word };
        let own_uses = index.count(word).uses.max(1);
        let is_the_trees_own = |root: &str| {
            index.count(root).uses >= TERM_USES.max(OUTNUMBERING * own_uses)
                && knowledge.usage(root).fixes == 0
        };
        let roots = lexicon::roots(word, |root| lexicon::is_valid(root) || is_the_trees_own(root));
        row.set_if(FormOfOwnTerm, roots.iter().any(|root| !lexicon::is_valid(root)));
        let roots = Vec::from_iter(roots.into_iter().map(root));
        for root in &roots {
            row[RootLength] = row[RootLength].max(root.word.len() as f32);
            row[RootInTree] = row[RootInTree].max((index.count(&root.word).uses as f32).ln_1p());
        }
        Self { roots }
    }

    /// Adds the features of one correction. `existance` and `existence` have the same root, so one is
    /// a wrong form of the other. `vendorable` and `venerable` are alike only by chance.
    pub fn add_correction(&self, right: &str, row: &mut Row) {
        for Root { word, in_corpus } in &self.roots {
            match is_root_of(word, right) {
                true => row[SameRoot] = 1.0,
                false => row[OtherRoot] = row[OtherRoot].max((1.0 + in_corpus) / 3.0),
            }
        }
    }
}

/// Whether the word holds the root, which may have lost a last `e` or `y` to an ending.
pub fn is_root_of(root: &str, word: &str) -> bool {
    word.contains(root.trim_end_matches(['e', 'y']))
}
