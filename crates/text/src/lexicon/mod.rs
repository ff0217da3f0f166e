//! The embedded word lists, and what can be told about a word from them alone.
//!
//! Every function but [`is_name`] takes a word in lower case.

mod alignment;
pub mod corpus;
mod far;
mod forms;
mod meaning;
mod near;
mod real_word;
mod short_key;
pub mod slip;
mod slip_rates;

pub use far::{FarWord, far_words};
pub use forms::{
    Region, has_nearer_form, is_affix_change, is_agent_counterpart, is_derived, is_false_past,
    is_inflected_term, is_inflection_change, is_prefixed, is_regional_variant, is_suffixed,
    regional_spelling, rival_forms, roots,
};
pub use meaning::{Meaning, meaning, reads_as_name};
pub use near::each_one_edit_away;
pub use real_word::{RealWordEdit, are_both_right};
pub use slip_rates::SlipRates;

use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::LazyLock;

const COMMON_LIST: &str = include_str!("../../data/words/common.txt");
const RARE_LIST: &str = include_str!("../../data/words/rare.txt");
const OBSCURE_LIST: &str = include_str!("../../data/words/obscure.txt");
const NAME_LIST: &str = include_str!("../../data/words/names.txt");
const SOFTWARE_LIST: &str = include_str!("../../data/words/software.txt");
const TERM_LIST: &str = include_str!("../../data/words/terms.txt");

type Words = LazyLock<FxHashSet<&'static str>>;
type CasedWords = LazyLock<FxHashMap<String, &'static str>>;

static COMMON: Words = LazyLock::new(|| {
    let mut words = FxHashSet::with_capacity_and_hasher(COMMON_LIST.len() / 8, Default::default());
    // Every run waits for this, and `str::lines` takes several times as long for lines so short.
    let mut start = 0;
    let ends = memchr::memchr_iter(b'\n', COMMON_LIST.as_bytes());
    words.extend(ends.map(|end| &COMMON_LIST[std::mem::replace(&mut start, end + 1)..end]));
    words
});
static FUNCTION: Words =
    LazyLock::new(|| words_of(include_str!("../../data/words/function-words.txt")).collect());
static FOREIGN: Words =
    LazyLock::new(|| words_of(include_str!("../../data/words/foreign-words.txt")).collect());
static TERMS: CasedWords = LazyLock::new(|| by_lower_case(&[SOFTWARE_LIST, TERM_LIST]));
static NAMES: CasedWords = LazyLock::new(|| by_lower_case(&[NAME_LIST]));

/// How well the word lists know a word. Better known sorts first, so `Common < Unknown`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Common,
    Term,
    Rare,
    Name,
    Obscure,
    Unknown,
}

/// Builds the tables that the other functions would build when they are first called.
pub fn load() {
    LazyLock::force(&COMMON);
    LazyLock::force(&TERMS);
    LazyLock::force(&NAMES);
}

pub fn standing(word: &str) -> Standing {
    let word = without_possessive(word);
    if COMMON.contains(word) {
        Standing::Common
    } else if is_term(word) {
        Standing::Term
    } else if sorted_list_has(RARE_LIST, word) {
        Standing::Rare
    } else if NAMES.contains_key(word) {
        Standing::Name
    } else if sorted_list_has(OBSCURE_LIST, word) {
        Standing::Obscure
    } else {
        Standing::Unknown
    }
}

/// Whether it is a common word or a programming term, which no dictionary entry may flag.
pub fn is_valid(word: &str) -> bool {
    let word = without_possessive(word);
    COMMON.contains(word) || is_term(word)
}

/// The valid words that the lists spell out, without the forms that rules add.
pub fn valid_words() -> impl Iterator<Item = &'static str> {
    COMMON_LIST.lines().chain(TERMS.keys().map(String::as_str))
}

/// Whether the word is one of [`valid_words`]. This is quicker than [`is_valid`].
pub fn is_listed(word: &str) -> bool {
    COMMON.contains(word) || TERMS.contains_key(word)
}

pub fn is_common(word: &str) -> bool {
    COMMON.contains(without_possessive(word))
}

/// Whether the list of rare English has it. This is quicker than [`standing`].
pub fn is_rare(word: &str) -> bool {
    sorted_list_has(RARE_LIST, without_possessive(word))
}

/// Whether it is a listed name that is written with its capitals, as `Ada` is. An abbreviation in
/// capitals is not.
pub fn is_name(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
        && word.ends_with(char::is_lowercase)
        && sorted_list_has(NAME_LIST, word)
}

/// Whether it is no word, but a contraction without its apostrophe: `doesnt`, `youre`.
pub fn lacks_apostrophe(word: &str) -> bool {
    static BARE: LazyLock<FxHashSet<String>> = LazyLock::new(|| {
        let starts = memchr::memchr_iter(b'\'', COMMON_LIST.as_bytes());
        let word_at = |at: usize| {
            COMMON_LIST[COMMON_LIST[..at].rfind('\n').map_or(0, |end| end + 1)..].lines().next()
        };
        let bare = starts.filter_map(word_at).map(|word| word.replace('\'', ""));
        bare.filter(|word| word.len() > 3 && !is_valid(word)).collect()
    });
    BARE.contains(word)
}

pub fn is_function_word(word: &str) -> bool {
    FUNCTION.contains(word)
}

pub fn is_foreign_word(word: &str) -> bool {
    FOREIGN.contains(word)
}

/// The spelling of a name that is never written in lower case: `github` gives `GitHub`.
pub fn capitalised(word: &str) -> Option<&'static str> {
    let name = match standing(word) {
        Standing::Term => TERMS.get(word),
        Standing::Name => NAMES.get(word),
        _ => None,
    };
    name.copied().filter(|name| *name != word)
}

/// The word as it is offered for a correction: in lower case, unless it is a name.
pub fn spelling(word: &str) -> String {
    capitalised(word).unwrap_or(word).to_owned()
}

fn is_term(word: &str) -> bool {
    let sibilant = |stem: &str| stem.ends_with(['s', 'x']) || stem.ends_with("sh");
    let stems = [
        Some(word),
        word.strip_suffix('s').filter(|stem| stem.len() > 2 && !sibilant(stem)),
        word.strip_suffix("es").filter(|stem| stem.len() > 3 && sibilant(stem)),
    ];
    // Many checkers cut `doesn't` at its apostrophe, so `doesn` must count as valid.
    let is_half = word.ends_with('n') && COMMON.contains(format!("{word}'t").as_str());
    is_half || stems.into_iter().flatten().any(|stem| TERMS.contains_key(stem))
}

fn without_possessive(word: &str) -> &str {
    word.strip_suffix("'s").unwrap_or(word)
}

fn words_of(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_ascii_whitespace)
}

/// Maps each word in lower case to its listed spelling. If two lists have it, the later one wins.
fn by_lower_case(lists: &[&'static str]) -> FxHashMap<String, &'static str> {
    lists.iter().copied().flat_map(words_of).map(|word| (word.to_lowercase(), word)).collect()
}

fn sorted_list_has(list: &str, word: &str) -> bool {
    lines_from(list, word).next() == Some(word)
}

/// The lines of a sorted list that do not come before the word. It does a binary search in the
/// text. These lists are long and seldom searched, so building a hash set would not pay.
fn lines_from<'a>(list: &'a str, word: &str) -> std::str::Lines<'a> {
    let bytes = list.as_bytes();
    let mut low = 0;
    let mut high = bytes.len();
    while low < high {
        let start =
            memchr::memrchr(b'\n', &bytes[low..low.midpoint(high)]).map_or(low, |at| low + at + 1);
        let end = memchr::memchr(b'\n', &bytes[start..]).map_or(bytes.len(), |at| start + at);
        match bytes[start..end].trim_ascii_end() < word.as_bytes() {
            true => low = end + 1,
            false => high = start,
        }
    }
    list.get(low..).unwrap_or_default().lines()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_word_is_found() {
        assert!(RARE_LIST.lines().all(|word| sorted_list_has(RARE_LIST, word)));
        assert!(OBSCURE_LIST.lines().step_by(50).all(|word| sorted_list_has(OBSCURE_LIST, word)));
        assert!(!sorted_list_has(RARE_LIST, "regsiter"));
    }

    #[test]
    fn our_terms_repeat_the_packaged_ones_only_to_give_capitals() {
        let packaged: FxHashSet<&str> = SOFTWARE_LIST.lines().collect();
        assert_eq!(words_of(TERM_LIST).find(|term| packaged.contains(term)), None);
        assert!(words_of(TERM_LIST).any(|term| packaged.contains(&*term.to_lowercase())));
    }

    #[test]
    fn words_are_ranked() {
        assert_eq!(standing("colour"), Standing::Common);
        assert_eq!(standing("mutexes"), Standing::Term);
        assert_eq!(standing("namespace's"), Standing::Term);
        assert_eq!(standing("kubectl"), Standing::Term);
        assert_eq!(standing("microsoft"), Standing::Name);
        assert_eq!(standing("mutexs"), Standing::Unknown);
    }

    #[test]
    fn only_names_keep_capitals() {
        assert_eq!(capitalised("github"), Some("GitHub"));
        assert_eq!(capitalised("windows"), None);
    }
}
