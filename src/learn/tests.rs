//! The dictionary's invariants, for any evidence and any reviews.

use super::fixes::new_pair;
use super::*;
use crate::model::{Class, Context, Entry, Fix, Marks, Pair, Place, Review};
use proptest::prelude::*;
use typomine_text::lexicon::is_valid;

/// Words that are near one another, so that chains and cycles are common.
const WORDS: [&str; 10] = [
    "helpful",
    "helpfull",
    "helpfl",
    "hlepful",
    "table",
    "label",
    "tabel",
    "remappable",
    "remapable",
    "remappible",
];

fn word() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&WORDS[..])
}

/// A pair whose fixes each changed one word of a comment, in a project of its own.
pub fn fixed(old: &str, new: &str, fixes: usize, announced: bool) -> Pair {
    let class = if is_valid(old) { Class::RealWord } else { Class::Misspelling };
    let marks = Marks::ALONE | Marks::LINE_KEPT | Marks::IN_SENTENCE;
    let place = Place { context: Context::Comment, marks, in_tests: false };
    let fix =
        |change| Fix { change, announced, landed: true, places: vec![place], ..Fix::default() };
    Pair { fixes: (0..fixes).map(fix).collect(), ..new_pair(old, new, class) }
}

fn any_pairs() -> impl Strategy<Value = Vec<Pair>> {
    prop::collection::btree_map((word(), word()), (0..4usize, any::<bool>()), 0..25).prop_map(
        |made| {
            let made = made.into_iter().filter(|((old, new), _)| old != new);
            made.map(|((old, new), (fixes, announced))| fixed(old, new, fixes, announced)).collect()
        },
    )
}

fn any_reviews() -> impl Strategy<Value = Vec<Review>> {
    prop::collection::btree_map((word(), word()), any::<bool>(), 0..4).prop_map(|decided| {
        let decided = decided.into_iter().filter(|((old, new), _)| old != new);
        let review = |((old, new), accepted): ((&str, &str), bool)| Review {
            misspelling: old.into(),
            correction: Some(new.into()),
            accepted,
        };
        decided.map(review).collect()
    })
}

fn dictionary(mut pairs: Vec<Pair>, reviews: &[Review]) -> Vec<Entry> {
    decide(&mut pairs, &Vocabulary::default(), reviews, &Living::default())
}

/// The dictionary of these pairs and one unrelated pair that must become an entry. Without that
/// pair, a dictionary that is always empty would pass every test.
fn with_a_sure_pair(mut pairs: Vec<Pair>, reviews: &[Review]) -> Vec<Entry> {
    pairs.push(fixed("wrokaround", "workaround", 1, true));
    let entries = dictionary(pairs, reviews);
    assert_eq!(entries.last().unwrap().correction, "workaround");
    entries
}

proptest! {
    #![proptest_config(crate::testing::seeded())]

    #[test]
    fn no_misspelling_is_valid_and_every_entry_has_a_fix(pairs in any_pairs()) {
        for entry in with_a_sure_pair(pairs, &[]) {
            prop_assert!(!is_valid(&entry.misspelling));
            prop_assert!(entry.fixes >= 1 && entry.occurrences >= entry.fixes);
            prop_assert!((0.5..1.0).contains(&entry.confidence));
        }
    }

    #[test]
    fn no_correction_is_a_misspelling(pairs in any_pairs(), reviews in any_reviews()) {
        let entries = with_a_sure_pair(pairs, &reviews);
        for entry in &entries {
            prop_assert!(entries.iter().all(|other| other.misspelling != entry.correction));
        }
    }

    #[test]
    fn entries_are_distinct_and_best_first(pairs in any_pairs()) {
        for pair in with_a_sure_pair(pairs, &[]).windows(2) {
            let a = &pair[0];
            let b = &pair[1];
            prop_assert!(a.misspelling <= b.misspelling);
            prop_assert!(a.misspelling != b.misspelling || (a.fixes >= b.fixes && a.correction != b.correction));
        }
    }

    #[test]
    fn a_rejected_pair_is_never_an_entry(pairs in any_pairs(), reviews in any_reviews()) {
        let entries = with_a_sure_pair(pairs, &reviews);
        for review in reviews.iter().filter(|review| !review.accepted) {
            let is_it = |entry: &Entry| {
                entry.misspelling == review.misspelling && Some(&entry.correction) == review.correction.as_ref()
            };
            prop_assert!(!entries.iter().any(is_it));
        }
    }
}
