//! Which words of a tree could be typos, and of what.

use super::Predictor;
use crate::lexicon::{self, each_one_edit_away};
use crate::model::WordCount;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// Shorter words are suspected only if they were seen fixed: most are abbreviations.
const SHORTEST: usize = 4;

/// A tree that uses a word more often than this means it, unless the word was seen fixed.
const MOST_USES: u32 = 30;

/// A word that only the tree knows is a correction if it has this many uses for each of the
/// suspect's.
const OUTNUMBERING: u32 = 5;

/// An unknown word, with the known ones that it could be a slip of.
pub struct Suspect {
    pub word: String,
    /// Sorted, each with the fixes that were seen to make it.
    pub corrections: Vec<(String, u32)>,
    /// Unknown words of the tree that are one edit away, as `vaddps` is from `vaddpd`.
    pub(super) relatives: usize,
}

/// Every word that English or the tree has, with its uses in the tree.
struct KnownWords<'a> {
    uses: FxHashMap<&'a [u8], u32>,
    habits: FxHashMap<&'a str, Vec<&'a str>>,
}

impl Predictor<'_> {
    /// Sorted by word. Those that are `wanted` are suspected however they are used.
    pub fn suspects(&self, wanted: &FxHashSet<&str>) -> Vec<Suspect> {
        let mut uses: FxHashMap<&[u8], u32> =
            lexicon::valid_words().map(|word| (word.as_bytes(), 0)).collect();
        uses.extend(self.counts.iter().map(|(word, count)| (word.as_bytes(), count.uses)));
        let known = KnownWords { uses, habits: self.slips.habits() };
        let words = self.counts.par_iter().filter(|(word, count)| {
            wanted.contains(&***word) || self.why_not_suspected(word, **count).is_none()
        });
        let mut suspects: Vec<Suspect> =
            words.filter_map(|(word, count)| self.suspect(word, *count, &known)).collect();
        suspects.sort_unstable_by(|a, b| a.word.cmp(&b.word));
        suspects
    }

    pub fn why_not_suspected(&self, word: &str, count: WordCount) -> Option<&'static str> {
        if lexicon::is_valid(word) {
            return Some("it is a valid word or term");
        }
        let usage = self.knowledge.usage(word);
        if lexicon::meaning(word, usage, Default::default()) == lexicon::Meaning::Meant {
            Some("other projects use it on purpose")
        } else if usage.fixes > 0 {
            None
        } else if word.len() < SHORTEST {
            Some("it is too short to judge")
        } else if count.uses > MOST_USES {
            Some("this tree uses it too often")
        } else {
            None
        }
    }

    fn suspect(&self, word: &str, count: WordCount, known: &KnownWords<'_>) -> Option<Suspect> {
        let mut near: Vec<(&[u8], u32)> = Vec::new();
        let mut look_up = |spelling: &[u8]| {
            near.extend(known.uses.get_key_value(spelling).map(|(word, uses)| (*word, *uses)));
        };
        each_one_edit_away(word, &mut look_up);
        for start in 0..=word.len() {
            for end in start..=word.len().min(start + 4) {
                for meant in known.habits.get(&word[start..end]).into_iter().flatten() {
                    look_up([&word[..start], meant, &word[end..]].concat().as_bytes());
                }
            }
        }
        near.sort_unstable();
        near.dedup();

        let (mut corrections, mut relatives) = (self.knowledge.corrections(word), 0);
        for (right, uses) in
            near.into_iter().flat_map(|(right, uses)| Some((str::from_utf8(right).ok()?, uses)))
        {
            let is_known = lexicon::is_valid(right)
                || uses >= OUTNUMBERING.saturating_mul(count.uses)
                    && self.knowledge.usage(right).fixes == 0;
            if !is_known {
                relatives += 1;
            } else if right.len() >= 3
                && !lexicon::is_regional_variant(word, right)
                && corrections.iter().all(|(seen, _)| seen != right)
            {
                corrections.push((right.to_owned(), 0));
            }
        }
        corrections.sort_unstable();
        (!corrections.is_empty()).then(|| Suspect { word: word.to_owned(), corrections, relatives })
    }
}
