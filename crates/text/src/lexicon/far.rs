//! Finds the words from which a few likely slips lead to a spelling, as `definitely` does to
//! `definatly`.
//!
//! Only words with the same first letter are tried, since people seldom get that wrong as well. Two
//! quick tests on the letters leave a handful of those, and the rates of their slips decide.

use super::{COMMON_LIST, RARE_LIST, SlipRates, TERMS, lines_from};
use std::sync::OnceLock;

/// The lengths of the words that are searched for. A shorter one is within two slips of too many
/// others.
const LENGTHS: std::ops::RangeInclusive<usize> = 5..=32;

/// The most letters by which the lengths may differ, which allows for a dropped syllable.
const MOST_MISSING: usize = 3;

/// The words that start with one letter, by length.
struct Shelf {
    words: Vec<&'static str>,
    /// For each word, the set of its letters, and of those that it has more than once.
    letters: Vec<u32>,
    repeated: Vec<u32>,
}

/// A word that may have been meant.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FarWord {
    pub word: &'static str,
    /// How much likelier its slips are than the least that is accepted, as a natural logarithm.
    pub margin: f32,
}

/// The listed and rare words that could have been misspelled as this one, the likeliest slips first.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt"))]
pub fn far_words(word: &str, slips: &SlipRates) -> Vec<FarWord> {
    let Some(shelf) = Shelf::of(word).filter(|_| LENGTHS.contains(&word.len())) else {
        return Vec::new();
    };
    // A long word has fewer neighbours by chance, so its slips may be less likely.
    let least = (-1.5 * (word.len() as f32 - 3.5)).max(-10.0);
    let most_unshared = if word.len() < 8 { 4 } else { 5 };
    let until = |length: usize| shelf.words.partition_point(|other| other.len() < length);
    let alike =
        until(word.len() - 2 - usize::from(word.len() > 9))..until(word.len() + MOST_MISSING + 1);
    let [own, own_repeated] = letters(word);
    let positions = positions(word);
    let mut found = Vec::new();
    for at in with_like_letters(&shelf.letters[alike.clone()], own).map(|at| alike.start + at) {
        // Each letter that one word has more often than the other is unshared.
        let surely_unshared = (shelf.letters[at] ^ own).count_ones()
            + (shelf.repeated[at] ^ own_repeated).count_ones();
        let other = shelf.words[at];
        if surely_unshared as usize > most_unshared
            || word.len() + other.len() > 2 * shared_in_order(&positions, other) + most_unshared
            // A word that is only cut short or goes on is an abbreviation or a compound.
            || word.len().abs_diff(other.len()) != 1 && (other.starts_with(word) || word.starts_with(other))
        {
            continue;
        }
        let margin = slips.likelihood(word, other).total() - least;
        found.extend((margin >= 0.0).then_some(FarWord { word: other, margin }));
    }
    found.sort_by(|a, b| b.margin.total_cmp(&a.margin));
    found
}

impl Shelf {
    /// The shelf for the first letter of a word. Each is filled when it is first needed, so that a
    /// check of one file pays for few.
    fn of(word: &str) -> Option<&'static Self> {
        static SHELVES: [OnceLock<Shelf>; 26] = [const { OnceLock::new() }; 26];
        let first = word.get(..1)?;
        let shelf = SHELVES.get(usize::from(first.as_bytes()[0].wrapping_sub(b'a')))?;
        Some(shelf.get_or_init(|| {
            let starts_so = |word: &&str| word.starts_with(first);
            let in_list = |list| lines_from(list, first).take_while(starts_so);
            let terms = TERMS.keys().map(String::as_str).filter(starts_so);
            let mut words = Vec::from_iter(terms);
            words.sort_unstable();
            words
                .retain(|term| !super::is_common(term) && !super::sorted_list_has(RARE_LIST, term));
            words.extend(in_list(COMMON_LIST).chain(in_list(RARE_LIST)));
            words.sort_by_key(|word| word.len());
            let (letters, repeated) = words.iter().map(|word| letters(word).into()).unzip();
            Self { words, letters, repeated }
        }))
    }
}

/// The set of a word's letters, and the set of those that it has more than once.
fn letters(word: &str) -> [u32; 2] {
    let bits = word.bytes().map(|letter| 1 << (letter % 32));
    bits.fold([0; 2], |[seen, repeated], bit| [seen | bit, repeated | seen & bit])
}

/// The indices of the sets that differ from `own` in at most three letters. Each group of sets is tested
/// with no branch, so that the compiler can use vector instructions.
#[inline(always)]
fn with_like_letters(sets: &[u32], own: u32) -> impl Iterator<Item = usize> {
    const GROUP: usize = 16;
    sets.chunks(GROUP).enumerate().flat_map(move |(index, group)| {
        let mut are_alike = [0_u8; GROUP];
        for (is_alike, set) in are_alike.iter_mut().zip(group) {
            let beyond_three = (0..3).fold(set ^ own, |bits, _| bits & bits.wrapping_sub(1));
            *is_alike = u8::from(beyond_three == 0);
        }
        let mut left = u128::from_le_bytes(are_alike);
        std::iter::from_fn(move || {
            let at = (left != 0).then(|| left.trailing_zeros() as usize / 8)?;
            left &= left - 1;
            Some(index * GROUP + at)
        })
    })
}

/// For each letter, the set of its positions in the word.
fn positions(word: &str) -> [u64; 32] {
    let mut positions = [0; 32];
    word.bytes()
        .enumerate()
        .for_each(|(at, letter)| positions[usize::from(letter % 32)] |= 1 << at);
    positions
}

/// The length of the longest sequence of letters that both words have, found for all positions at
/// once.
fn shared_in_order(positions: &[u64; 32], other: &str) -> usize {
    let unmatched = other.bytes().fold(u64::MAX, |unmatched, letter| {
        let matches = unmatched & positions[usize::from(letter % 32)];
        unmatched.wrapping_add(matches) | (unmatched - matches)
    });
    unmatched.count_zeros() as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(word: &str) -> Vec<&'static str> {
        far_words(word, SlipRates::embedded()).into_iter().map(|far| far.word).collect()
    }

    #[test]
    fn words_are_found_across_several_slips() {
        assert_eq!(found("embarasment")[0], "embarrassment");
        assert_eq!(found("parralell")[0], "parallel");
        assert!(found("administor").contains(&"administrator"));
    }

    #[test]
    fn unrelated_short_and_odd_words_find_nothing() {
        for word in ["xqzvbnmk", "abc", "", "éléphant", "'quoted", &"a".repeat(90)] {
            assert_eq!(found(word), [""; 0], "{word}");
        }
    }
}
