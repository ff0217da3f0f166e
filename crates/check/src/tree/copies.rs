//! Tells a word that is used often from one whose place was only copied often, as with a licence
//! header or the line of a log.

use super::WordIndex;
use super::file_words::FileWords;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use typomine_text::lexicon;

/// A word that stands at more distinct places than this is the tree's own, however they are copied.
const MOST_PLACES: usize = 6;

/// A hash of the words around a position, which is equal for the copies of a place. All that
/// stands in logs counts as one place.
pub fn place_hash(words: &FileWords, position: usize) -> u64 {
    if words.is_log {
        return 0;
    }
    words.surroundings(position).fold(0x243f_6a88_85a3_08d3, |hash, number| {
        let product = (hash ^ u64::from(number)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ product >> 29
    })
}

#[derive(Clone, Default)]
struct Places {
    /// The hashes of the distinct places. No more than one beyond [`MOST_PLACES`] are kept.
    hashes: Vec<u64>,
    /// Whether any of them has a word such as `the` nearby, as a place in a sentence has.
    has_sentence: bool,
}

impl Places {
    fn is_full(&self) -> bool {
        self.hashes.len() > MOST_PLACES
    }

    /// Adds the place of the word at this position of a file.
    fn add_use(&mut self, index: &WordIndex, file: &FileWords, position: usize) {
        if self.add(place_hash(file, position)) {
            let is_small = |number| lexicon::is_function_word(index.word(number));
            self.has_sentence |= !file.is_log && file.surroundings(position).any(is_small);
        }
    }

    /// Adds a place, and returns whether it is new.
    fn add(&mut self, hash: u64) -> bool {
        let is_new = !self.is_full() && !self.hashes.contains(&hash);
        self.hashes.extend(is_new.then_some(hash));
        is_new
    }
}

/// Those of the words, given by their numbers, that stand at only a few distinct places of which
/// one may be in a sentence. Each comes with its number of places.
pub fn seldom_apart_from_copies(index: &WordIndex, words: &[u32]) -> Vec<(u32, u32)> {
    let all = look_up(index, words).unwrap_or_else(|| search(index, words));
    let seldom = all.into_iter().filter(|(_, places)| places.has_sentence && !places.is_full());
    seldom.map(|(word, places)| (word, places.hashes.len() as u32)).collect()
}

/// The places of each word, if the index knows where all of them stand.
fn look_up(index: &WordIndex, words: &[u32]) -> Option<FxHashMap<u32, Places>> {
    let of_word = |&word: &u32| {
        let mut places = Places::default();
        for &(file, position) in index.occurrences(word)? {
            places.add_use(index, index.files()[file as usize].as_ref()?, position as usize);
            if places.is_full() {
                break;
            }
        }
        Some((word, places))
    };
    words.iter().map(of_word).collect()
}

fn search(index: &WordIndex, words: &[u32]) -> FxHashMap<u32, Places> {
    let in_share = |share: &[Option<FileWords>]| {
        let mut is_open = vec![false; index.counts().len()];
        words.iter().for_each(|&word| is_open[word as usize] = true);
        let mut found = FxHashMap::<u32, Places>::default();
        for file in share.iter().flatten() {
            for (position, word) in file.iter().enumerate() {
                if !is_open[word.number() as usize] {
                    continue;
                }
                let places = found.entry(word.number()).or_default();
                places.add_use(index, file, position);
                is_open[word.number() as usize] = !places.is_full();
            }
        }
        found
    };
    let share = index.files().len().div_ceil(rayon::current_num_threads()).max(1);
    let shares: Vec<_> = index.files().par_chunks(share).map(in_share).collect();
    let mut all = FxHashMap::<u32, Places>::default();
    for (word, found) in shares.into_iter().flatten() {
        let places = all.entry(word).or_default();
        places.has_sentence |= found.has_sentence;
        found.hashes.into_iter().for_each(|hash| _ = places.add(hash));
    }
    all
}
