//! What the corpus knows of each word and phrase: how widely current code uses it, and what it was
//! fixed to.
//!
//! The words are one finite-state map, which is searched where it lies in the binary. The key
//! `recieve` leads to the word's figures in a table, and the key `recieve\treceive` to the number
//! of fixes that gave that correction. The key `receive\n` leads to the number of its misspellings. Many words have equal figures, and share a row.

use super::{SlipRates, Standing, each_one_edit_away, far_words};
use crate::{Reach, WordUse, fitted_bytes};
use anyhow::Result;
use fst::raw::Node;
use fst::{IntoStreamer, Map, MapBuilder, Streamer};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A word that this many projects use is embedded even if it could not be taken for a slip.
const WIDESPREAD_PROJECTS: u32 = 5;

static WORDS: LazyLock<Option<Map<&[u8]>>> =
    LazyLock::new(|| Map::new(fitted_bytes!("corpus/words.fst")).ok());

static TABLE: LazyLock<&[u8]> = LazyLock::new(|| fitted_bytes!("corpus/uses.bin"));

/// The figures of a word or phrase in lower case. They are all 0 if it is not embedded.
pub fn usage(word: &str) -> WordUse {
    let offset = WORDS.as_ref().and_then(|words| words.get(word));
    offset.and_then(|offset| TABLE.get(offset as usize..)).map(decode).unwrap_or_default()
}

/// The embedded words, without the phrases.
pub fn words() -> impl Iterator<Item = String> {
    let keys = WORDS.iter().flat_map(|words| words.stream().into_str_keys()).flatten();
    keys.filter(|key| !key.contains(['\t', '\n', ' ']))
}

/// What the corpus fixed the word or phrase to, each correction with its number of fixes.
pub fn corrections(word: &str) -> Vec<(String, u32)> {
    let prefix = format!("{word}\t");
    let mut found = Vec::new();
    let Some(words) = WORDS.as_ref() else { return found };
    // Most words were never fixed. Following the prefix shows that far sooner than a search does.
    let map = words.as_fst();
    let step = |node: Node<'_>, byte| Some(map.node(node.transition_addr(node.find_input(byte)?)));
    if prefix.bytes().try_fold(map.root(), step).is_none() {
        return found;
    }
    let mut keys = words.range().ge(&prefix).lt(format!("{word}\n")).into_stream();
    while let Some((key, fixes)) = keys.next() {
        found.push((String::from_utf8_lossy(&key[prefix.len()..]).into_owned(), fixes as u32));
    }
    found
}

/// How many different mistakes the corpus fixed to the word.
pub fn misspellings(word: &str) -> u32 {
    WORDS.as_ref().and_then(|words| words.get([word, "\n"].concat())).unwrap_or(0) as u32
}

/// The figures as the embedded corpus would have them: all 0 for a word that was never fixed and is
/// in under five files of one project and in the translations of at most one. Most words are like that, and would add much size and little
/// knowledge.
pub fn as_embedded(usage: WordUse) -> WordUse {
    if usage.fixes > 0 || usage.projects.max(usage.translating_projects) > 1 || usage.files >= 5 {
        usage
    } else {
        WordUse::default()
    }
}

/// Whether the word's figures are worth their space. Those of an unlisted word that few projects
/// use are needed only if it was fixed or could be taken for a typo.
pub fn is_worth_embedding(word: &str, usage: WordUse, slips: &SlipRates) -> bool {
    if as_embedded(usage) == WordUse::default() {
        return false;
    }
    if usage.fixes > 0
        || usage.projects >= WIDESPREAD_PROJECTS
        || usage.translating_projects >= WIDESPREAD_PROJECTS
        || super::standing(word) != Standing::Unknown
    {
        return true;
    }
    let mut is_near = false;
    each_one_edit_away(word, |near| is_near |= str::from_utf8(near).is_ok_and(super::is_listed));
    let mut halves = (1..word.len()).filter_map(|at| word.split_at_checked(at));
    let is_phrase = |small, other| super::is_function_word(small) && super::is_common(other);
    is_near
        || halves.any(|(a, b)| is_phrase(a, b) || is_phrase(b, a))
        || !far_words(word, slips).is_empty()
}

/// The contents of `words.fst` and `uses.bin`. Each of `pairs` is a mistake, its correction and
/// the number of fixes.
pub fn build(usages: &[(&str, WordUse)], pairs: &[(&str, &str, u32)]) -> Result<[Vec<u8>; 2]> {
    let mut words_by_row = BTreeMap::<Vec<u8>, Vec<&str>>::new();
    for &(word, usage) in usages {
        words_by_row.entry(encode(usage)).or_default().push(word);
    }
    // The map stores small numbers in few bytes, so the commonest rows come first.
    let mut rows = Vec::from_iter(words_by_row);
    rows.sort_by_key(|(_, words)| Reverse(words.len()));
    let mut table = Vec::new();
    let mut keys = BTreeMap::new();
    for (row, words) in rows {
        keys.extend(words.into_iter().map(|word| (word.to_owned(), table.len() as u64)));
        table.extend(row);
    }
    keys.extend(
        pairs.iter().map(|&(wrong, right, fixes)| (format!("{wrong}\t{right}"), fixes.into())),
    );
    for (_, right, _) in pairs.iter().filter(|(wrong, ..)| !wrong.contains(' ')) {
        *keys.entry(format!("{right}\n")).or_default() += 1;
    }
    let mut map = MapBuilder::memory();
    map.extend_iter(keys)?;
    Ok([map.into_inner()?, table])
}

/// Encodes a row of the table. Each figure is a variable-length integer in LEB128.
fn encode(usage: WordUse) -> Vec<u8> {
    let mut row = Vec::new();
    for mut figure in [
        usage.projects,
        usage.files,
        usage.fixes,
        usage.fixing_projects,
        usage.in_text.projects,
        usage.in_text.files,
        usage.as_name.projects,
        usage.as_name.files,
        usage.translating_projects,
    ] {
        while figure >= 0x80 {
            row.push(figure as u8 | 0x80);
            figure >>= 7;
        }
        row.push(figure as u8);
    }
    row
}

/// Reads the row that `table` starts with.
fn decode(table: &[u8]) -> WordUse {
    let value = |bytes: &[u8]| bytes.iter().rfold(0, |sum, byte| sum << 7 | u32::from(byte & 0x7f));
    let mut figures = table.split_inclusive(|byte| *byte < 0x80).map(value);
    let mut next = || figures.next().unwrap_or(0);
    WordUse {
        projects: next(),
        files: next(),
        uses: 0,
        fixes: next(),
        fixing_projects: next(),
        in_text: Reach { projects: next(), files: next() },
        as_name: Reach { projects: next(), files: next() },
        translating_projects: next(),
        millions_of_changes: 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_come_back_as_they_were_encoded() {
        let usage = WordUse {
            projects: 155,
            files: 412_345,
            uses: 0,
            fixes: 977,
            fixing_projects: 128,
            in_text: Reach { projects: 127, files: u32::MAX },
            as_name: Reach { projects: 0, files: 16_384 },
            translating_projects: 3,
            millions_of_changes: 0,
        };
        assert_eq!(decode(&[encode(usage), encode(WordUse::default())].concat()), usage);
    }

    #[test]
    fn the_corpus_tells_a_term_from_a_common_typo() {
        let term = usage("offsetof");
        let typo = usage("recieve");
        assert!(term.projects > 20 && term.files > 100 * term.fixes, "{term:?}");
        assert!(typo.projects > 2 && typo.files < typo.fixes, "{typo:?}");
        assert!(
            corrections("recieve").iter().any(|(right, fixes)| right == "receive" && *fixes > 20)
        );
        assert_eq!(corrections("receive"), []);
        assert!(misspellings("receive") > 5 && misspellings("recieve") < 5);
    }
}
