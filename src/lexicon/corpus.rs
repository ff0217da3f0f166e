//! What the corpus knows of each word: how widely living code uses it, and what it was fixed to.
//!
//! It is one finite-state map, searched where it lies in the binary. The key `recieve` has the
//! word's figures, and `recieve\treceive` the fixes that gave that correction.

use super::{Standing, each_one_edit_away};
use crate::model::WordUse;
use anyhow::Result;
use fst::{Automaton, IntoStreamer, Map, MapBuilder, Streamer};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// In projects.
const WIDESPREAD: u32 = 5;

static WORDS: LazyLock<Option<Map<&[u8]>>> =
    LazyLock::new(|| Map::new(&include_bytes!("../../data/corpus/words.fst")[..]).ok());

pub fn usage(word: &str) -> WordUse {
    WORDS.as_ref().and_then(|words| words.get(word)).map(unpack).unwrap_or_default()
}

pub fn words() -> impl Iterator<Item = String> {
    let keys = WORDS.iter().flat_map(|words| words.stream().into_str_keys()).flatten();
    keys.filter(|key| !key.contains('\t'))
}

/// Each with its fixes.
pub fn corrections(word: &str) -> Vec<(String, u32)> {
    let (prefix, mut found) = (format!("{word}\t"), Vec::new());
    let Some(words) = WORDS.as_ref() else { return found };
    let mut keys = words.search(fst::automaton::Str::new(&prefix).starts_with()).into_stream();
    while let Some((key, fixes)) = keys.next() {
        found.push((String::from_utf8_lossy(&key[prefix.len()..]).into_owned(), fixes as u32));
    }
    found
}

/// What is left of a word's figures once they are embedded. Most words of any tree are in a
/// file or two of one project and nowhere else, which would say little at a great cost in size.
pub fn as_embedded(usage: WordUse) -> WordUse {
    if usage.fixes > 0 || usage.projects > 1 || usage.files >= 5 {
        usage
    } else {
        WordUse::default()
    }
}

/// Of the words that few projects use, only those that could be taken for a slip are asked about.
pub fn is_worth_embedding(word: &str, usage: WordUse) -> bool {
    if usage.fixes > 0 || usage.projects >= WIDESPREAD || super::standing(word) != Standing::Unknown
    {
        return true;
    }
    let mut is_near = false;
    if as_embedded(usage).files > 0 {
        each_one_edit_away(word, |near| {
            is_near |= str::from_utf8(near).is_ok_and(super::is_listed)
        });
    }
    let mut halves = (1..word.len()).filter_map(|at| word.split_at_checked(at));
    let is_phrase = |small, other| super::is_function_word(small) && super::is_common(other);
    is_near || halves.any(|(a, b)| is_phrase(a, b) || is_phrase(b, a))
}

/// The content of `words.fst`.
pub fn build<'a>(
    usages: impl Iterator<Item = (&'a str, WordUse)>,
    pairs: impl Iterator<Item = (&'a str, &'a str, u32)>,
) -> Result<Vec<u8>> {
    let usages = usages.map(|(word, usage)| (word.to_owned(), pack(as_embedded(usage))));
    let pairs = pairs.map(|(wrong, right, fixes)| (format!("{wrong}\t{right}"), fixes.into()));
    let sorted: BTreeMap<String, u64> =
        usages.chain(pairs).filter(|(_, value)| *value > 0).collect();
    let mut map = MapBuilder::memory();
    map.extend_iter(sorted)?;
    Ok(map.into_inner()?)
}

/// The map stores small numbers in few bytes, so the bits of the three figures take turns.
fn pack(WordUse { projects, files, fixes, .. }: WordUse) -> u64 {
    let figures = [files, projects, fixes].map(|figure| u64::from(figure.min((1 << 21) - 1)));
    (0..63).fold(0, |packed, bit| packed | (figures[bit % 3] >> (bit / 3) & 1) << bit)
}

fn unpack(packed: u64) -> WordUse {
    let bits = 64 - packed.leading_zeros();
    let figure = |first: u32| {
        (first..bits).step_by(3).fold(0, |sum, bit| sum | ((packed >> bit) as u32 & 1) << (bit / 3))
    };
    WordUse { files: figure(0), projects: figure(1), fixes: figure(2), uses: 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_come_back_as_they_were_packed() {
        for (projects, files, fixes) in [(0, 0, 1), (1, 5, 0), (155, 412_345, 977)] {
            let usage = WordUse { projects, files, fixes, uses: 0 };
            assert_eq!(unpack(pack(usage)), usage);
        }
    }

    #[test]
    fn the_corpus_tells_a_term_from_a_common_typo() {
        let (term, typo) = (usage("offsetof"), usage("recieve"));
        assert!(term.projects > 20 && term.files > 100 * term.fixes, "{term:?}");
        assert!(typo.projects > 2 && typo.files < typo.fixes, "{typo:?}");
        assert!(
            corrections("recieve").iter().any(|(right, fixes)| right == "receive" && *fixes > 20)
        );
        assert_eq!(corrections("receive"), []);
    }
}
