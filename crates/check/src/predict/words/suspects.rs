//! Which words of a tree could be typos, and of what.

use super::far_memo::FarMemo;
use super::formation::is_root_of;
use super::near_words::NearWords;
use crate::cache::Memo;
use crate::predict::knowledge::Knowledge;
use crate::tree::{WordIndex, seldom_apart_from_copies};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use typomine_text::lexicon::{self, Meaning, SlipRates, Standing, slip};
use typomine_text::{WordCount, WordUse};

/// About how many words the lists of valid words hold.
const LISTED_WORDS: usize = 90_000;

/// A word is no suspect if the tree uses it more than `MOST_USES` times, or if the corpus has it in
/// more than `MOST_FILES_PER_FIX` files for each fix, unless it is a known typo. Such words are most
/// of a tree's unknown text, so these limits bound the work. Within them, the model weighs both counts.
const MOST_USES: u32 = 30;
const MOST_FILES_PER_FIX: f64 = 60.0;

/// The length of the shortest suspect. Nearly every shorter word is an abbreviation, and is one
/// slip from dozens of words.
pub const SHORTEST: usize = 3;

/// An unlisted word of the tree can be a correction if it is used this many times as often as the
/// suspect.
const OUTNUMBERING: u32 = 5;

/// A word is a known typo, whatever its shape, if this many projects fixed it and not
/// many more have it in their text.
const FIXING_PROJECTS: u32 = 5;

/// From this length on, two words that sound alike are spellings of one word.
const LONG_WORD: usize = 10;

/// A word with more uses than this needs a correction that is one slip away or was seen, since
/// nobody makes the same several slips again and again.
const MOST_USES_WITH_SEVERAL_SLIPS: u32 = 5;

/// A word several slips away that the tree lacks needs this [`lexicon::FarWord::margin`].
const MARGIN_OUTSIDE_THE_TREE: f32 = 2.0;

/// At most this many words that are several slips away become corrections.
const MOST_FAR_WORDS: usize = 4;

/// An unknown word, with the known ones that it could be a slip of.
pub struct Suspect {
    pub word: String,
    /// The corrections in alphabetical order, each with the number of known fixes that made it.
    pub corrections: Vec<(String, u32)>,
    /// How many unknown words that the tree repeats are one edit away, as `vaddps` is from `vaddpd`.
    pub(super) relatives: usize,
    /// Whether it is the start of a valid word of the tree, as `config` is.
    pub(super) is_clipped: bool,
    /// Whether the tree uses it too often for a suspect, unless copies of a place count as one.
    pub(super) is_only_copied: bool,
}

/// Words that are suspects however they are used, each with corrections to consider.
pub type Asked<'a> = FxHashMap<&'a str, Vec<String>>;

/// Looks for the corrections of one tree's words.
struct Search<'a> {
    index: &'a WordIndex,
    knowledge: &'a dyn Knowledge,
    near: NearWords<'a>,
    far: FarMemo<'a>,
    /// The valid words of the tree, sorted.
    valid: Vec<&'a str>,
}

/// The suspects among these words of a tree, sorted by word.
pub fn find(
    words: &[&str],
    index: &WordIndex,
    (knowledge, slips): (&dyn Knowledge, &SlipRates),
    memo: &Memo,
    asked: &Asked<'_>,
) -> Vec<Suspect> {
    let is_doubtful =
        |word: &&str| asked.contains_key(word) || why_meant(word, knowledge).is_none();
    let counted =
        words.par_iter().copied().filter(is_doubtful).map(|word| (word, index.count(word)));
    let (seldom, often): (Vec<_>, Vec<_>) = counted.partition(|(word, count)| {
        asked.contains_key(word) || !is_used_often(word, *count, knowledge)
    });
    let often = Vec::from_iter(often.iter().filter_map(|(word, _)| index.number(word)));
    let copied = seldom_apart_from_copies(index, &often);
    if seldom.is_empty() && copied.is_empty() {
        return Vec::new();
    }
    let far = FarMemo::new(&Vec::from_iter(seldom.iter().map(|(word, _)| *word)), slips, memo);
    let search = Search::new(index, knowledge, slips, far);
    let seldom = seldom.par_iter().filter_map(|&(word, count)| {
        // A word that stands only in the name of a file has no uses.
        search.suspect(word, count.uses.max(1), asked.get(word).map_or(&[], Vec::as_slice))
    });
    let copied = copied.par_iter().filter_map(|&(word, places)| {
        Some(Suspect { is_only_copied: true, ..search.suspect(index.word(word), places, &[])? })
    });
    let mut suspects: Vec<Suspect> = seldom.chain(copied).collect();
    search.far.save();
    suspects.sort_unstable_by(|a, b| a.word.cmp(&b.word));
    suspects
}

/// The reason why the model is not asked about a word, as `show` prints it.
pub fn why_not_suspected(
    word: &str,
    count: WordCount,
    knowledge: &dyn Knowledge,
) -> Option<&'static str> {
    let often =
        || is_used_often(word, count, knowledge).then_some("this tree uses it all the time");
    why_meant(word, knowledge).or_else(often)
}

fn is_used_often(word: &str, count: WordCount, knowledge: &dyn Knowledge) -> bool {
    count.uses > MOST_USES && {
        let usage = knowledge.usage(word);
        usage.fixes == 0 || lexicon::meaning(word, usage, Default::default()) != Meaning::Typo
    }
}

fn is_widely_fixed(usage: WordUse) -> bool {
    usage.fixing_projects >= FIXING_PROJECTS && usage.in_text.projects <= 2 * usage.fixing_projects
}

/// The reason why a word is no suspect in any tree, if there is one.
pub fn why_meant(word: &str, knowledge: &dyn Knowledge) -> Option<&'static str> {
    if lexicon::is_valid(word) {
        return Some("it is a valid word or term");
    }
    let usage = knowledge.usage(word);
    // `accidently` and `dependancy` are listed, but mean nothing that `accidentally` and `dependency` do not.
    // `pervious` does, and so may a short word that sounds like another.
    let is_wrong_form = || {
        let is_its_form = |(right, _): &(String, u32)| {
            word.len() >= LONG_WORD && slip::has_same_consonants(word, right)
                || lexicon::roots(word, lexicon::is_valid)
                    .iter()
                    .any(|root| is_root_of(root, right))
        };
        is_widely_fixed(usage) && knowledge.corrections(word).iter().any(is_its_form)
    };
    // `retuned` is an obscure word with a sense of its own. `superceded` only spells another's sound.
    let is_obscure_form = || {
        let sounds_alike = |(right, _): &(String, u32)| slip::has_same_consonants(word, right);
        lexicon::is_prefixed(word)
            && lexicon::standing(word) == Standing::Obscure
            && !knowledge.corrections(word).iter().any(sounds_alike)
    };
    if word.len() < SHORTEST {
        Some("it is too short to judge")
    } else if usage.files_per_fix() > MOST_FILES_PER_FIX && !is_widely_fixed(usage) {
        Some("other projects use it all the time")
    } else if (lexicon::is_rare(word) || is_obscure_form()) && !is_wrong_form() {
        Some("it is rare English")
    } else if word.ends_with("'s") && usage.fixes == 0 {
        Some("it ends in 's; look up the word without that ending")
    } else {
        None
    }
}

impl<'a> Search<'a> {
    fn new(
        index: &'a WordIndex,
        knowledge: &'a dyn Knowledge,
        slips: &'a SlipRates,
        far: FarMemo<'a>,
    ) -> Self {
        let valid_words = || {
            let mut valid: Vec<&str> =
                index.words().filter(|word| lexicon::is_listed(word)).collect();
            valid.sort_unstable();
            valid
        };
        let known = || lexicon::valid_words().map(|word| -> &str { word }).chain(index.words());
        let near_words =
            || NearWords::new(known(), LISTED_WORDS + index.counts().len(), slips.habits());
        let (valid, near) = rayon::join(valid_words, near_words);
        Self { index, knowledge, near, far, valid }
    }

    fn suspect(&self, word: &str, own_uses: u32, given: &[String]) -> Option<Suspect> {
        let mut near = Vec::new();
        let mut relatives = 0;
        for right in self.near.of(word, |right| self.index.has(right) || lexicon::is_listed(right))
        {
            let uses = self.index.count(&right).uses;
            let is_the_trees_own = || {
                let usage = self.knowledge.usage(&right);
                usage.fixes == 0
                    || lexicon::meaning(&right, usage, Default::default()) == Meaning::Meant
            };
            let is_known = lexicon::is_listed(&right)
                || uses > 0 && lexicon::is_valid(&right)
                || uses >= OUTNUMBERING.saturating_mul(own_uses) && is_the_trees_own();
            if !is_known {
                relatives += usize::from(uses > 1);
            } else if right.len() >= 3 || lexicon::is_function_word(&right) {
                near.push(right);
            }
        }
        let mut corrections = self.knowledge.corrections(word);
        // A word that has a correction is searched too, since a farther one may rival that.
        if own_uses <= MOST_USES_WITH_SEVERAL_SLIPS || !near.is_empty() || !corrections.is_empty() {
            // Another spelling of a nearer word is no rival of it.
            let is_respelled =
                |far: &str| near.iter().any(|nearer| lexicon::are_both_right(nearer, far));
            let far =
                Vec::from_iter(self.several_slips_away(word).filter(|far| !is_respelled(far)));
            near.extend(far);
        }
        near.retain(|right| !lexicon::is_regional_variant(word, right));
        let others = near.into_iter().chain(splits(word)).chain(given.iter().cloned());
        corrections.extend(others.map(|right| (right, 0)));
        corrections.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)));
        corrections.dedup_by(|a, b| a.0 == b.0);
        let longer = self.valid.get(self.valid.partition_point(|other| *other < word));
        let is_clipped = longer.is_some_and(|other| other.starts_with(word));
        let word = word.to_owned();
        (!corrections.is_empty()).then_some(Suspect {
            word,
            corrections,
            relatives,
            is_clipped,
            is_only_copied: false,
        })
    }

    /// The words that likely slips turn into this one. A rare word counts only if it is in use.
    fn several_slips_away(&self, word: &str) -> impl Iterator<Item = String> {
        let is_in_use = move |word: &str| {
            lexicon::is_listed(word)
                || matches!(self.knowledge.usage(word), WordUse { projects: 2.., fixes: 0, .. })
        };
        let is_likely = move |(far, margin): &(String, f32)| {
            (*margin >= MARGIN_OUTSIDE_THE_TREE || self.index.has(far)) && is_in_use(far)
        };
        self.far.of(word).into_iter().filter(is_likely).take(MOST_FAR_WORDS).map(|(far, _)| far)
    }
}

/// The ways to split a word into a function word and a common word: `ofthe` gives `of the`.
fn splits(word: &str) -> impl Iterator<Item = String> {
    let is_pair = |small: &str, other: &str| {
        small.len() >= 2
            && other.len() >= 3
            && lexicon::is_function_word(small)
            && lexicon::is_common(other)
    };
    let halves = (1..word.len()).map(|at| word.split_at(at));
    halves.filter(move |(a, b)| is_pair(a, b) || is_pair(b, a)).map(|(a, b)| format!("{a} {b}"))
}
