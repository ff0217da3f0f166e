//! Finds the known words that are one slip away from a word.
//!
//! A word has hundreds of such spellings, and nearly all are no word. So none is written out until
//! its hash has passed a filter. The hash is a polynomial of the letters, so that the hash of each
//! spelling follows from the word's own in a step or two.

use crate::tree::HashFilter;
use rustc_hash::FxHashMap;

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz'";

/// The longest run of letters that a habitual slip types.
const LONGEST_HABIT: usize = 4;

/// The base of the polynomial. It is also the weight of the first letter.
const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

pub struct NearWords<'a> {
    known: HashFilter,
    /// What is often meant by some letters that are typed, as `ph` is by `f`. The key is the hash of
    /// the typed letters.
    habits: FxHashMap<u64, Vec<&'a str>>,
}

/// The hash of these letters followed by others, whose hash is `rest`.
#[inline]
fn hash(letters: &[u8], rest: u64) -> u64 {
    letters.iter().rfold(rest, |rest, &letter| rest.wrapping_add(letter.into()).wrapping_mul(BASE))
}

impl<'a> NearWords<'a> {
    /// Takes the known words, of which there are about `count`.
    pub fn new<'w>(
        words: impl Iterator<Item = &'w str>,
        count: usize,
        habits: FxHashMap<&'a str, Vec<&'a str>>,
    ) -> Self {
        let mut known = HashFilter::with_capacity(count);
        words.for_each(|word| known.insert(hash(word.as_bytes(), 0)));
        let habits = habits.into_iter().map(|(typed, meant)| (hash(typed.as_bytes(), 0), meant));
        Self { known, habits: habits.collect() }
    }

    /// The sorted spellings that have one letter dropped, added, replaced or swapped, or a habitual
    /// slip undone. `is_known` has the last word on each.
    pub fn of(&self, word: &str, is_known: impl Fn(&str) -> bool) -> Vec<String> {
        let mut near = Vec::<String>::new();
        if !word.is_ascii() {
            return near;
        }
        let bytes = word.as_bytes();
        let mut tails = vec![0; bytes.len() + 1];
        for at in (0..bytes.len()).rev() {
            tails[at] = hash(&bytes[at..=at], tails[at + 1]);
        }
        let mut spelling = Vec::new();
        let mut add = |start: usize, end: usize, middle: &[u8]| {
            spelling.clear();
            for part in [&bytes[..start], middle, &bytes[end..]] {
                spelling.extend_from_slice(part);
            }
            let found = str::from_utf8(&spelling).ok();
            near.extend(found.filter(|found| *found != word && is_known(found)).map(str::to_owned));
        };
        // The hash of the letters before `start`, and the weight of those from there on.
        let mut head = 0_u64;
        let mut weight = 1_u64;
        for start in 0..=bytes.len() {
            let spliced = |end: usize, middle: &[u8]| {
                head.wrapping_add(weight.wrapping_mul(hash(middle, tails[end])))
            };
            let step = weight.wrapping_mul(BASE);
            for end in start..=bytes.len().min(start + 1) {
                let without_letter = spliced(end, &[0]);
                for &letter in LETTERS {
                    if self
                        .known
                        .may_hold(without_letter.wrapping_add(step.wrapping_mul(letter.into())))
                    {
                        add(start, end, &[letter]);
                    }
                }
            }
            let mut try_splice = |end: usize, middle: &[u8]| {
                if self.known.may_hold(spliced(end, middle)) {
                    add(start, end, middle);
                }
            };
            if let [first, rest @ ..] = &bytes[start..] {
                try_splice(start + 1, &[]);
                rest.first()
                    .into_iter()
                    .for_each(|second| try_splice(start + 2, &[*second, *first]));
            }
            for end in start..=bytes.len().min(start + LONGEST_HABIT) {
                for meant in self.habits.get(&hash(&bytes[start..end], 0)).into_iter().flatten() {
                    try_splice(end, meant.as_bytes());
                }
            }
            head =
                head.wrapping_add(step.wrapping_mul(bytes.get(start).copied().unwrap_or(0).into()));
            weight = step;
        }
        near.sort_unstable();
        near.dedup();
        near
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use typomine_text::lexicon::{self, each_one_edit_away};

    #[test]
    fn they_are_the_known_words_at_one_edit_or_habit() {
        let habits = [("f", vec!["ph"])].into_iter().collect();
        let near = NearWords::new(lexicon::valid_words(), 100_000, habits);
        for word in ["teh", "waht", "recieve", "dont", "thee", "xqzv", "a"] {
            let mut expected = Vec::new();
            each_one_edit_away(word, |other| {
                expected.push(String::from_utf8_lossy(other).into_owned())
            });
            expected.retain(|other| lexicon::is_listed(other));
            expected.sort_unstable();
            expected.dedup();
            assert_eq!(near.of(word, lexicon::is_listed), expected, "{word}");
        }
        assert_eq!(near.of("telegraf", lexicon::is_common), ["telegram", "telegraph"]);
    }
}
