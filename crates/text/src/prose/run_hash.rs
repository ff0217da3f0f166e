//! Hashes the runs of a text, by which the tables that count them are keyed.

use std::ops::Range;
use xxhash_rust::xxh3::xxh3_64;

/// Hashes the run `text[run]`. A general hash branches on the length, which the processor cannot
/// predict from one word to the next. So for a short run this reads sixteen bytes, clears those
/// after the run, and multiplies the two halves.
#[inline(always)]
pub fn run_hash(text: &[u8], run: Range<usize>) -> u64 {
    /// These are mixed into the halves. Each holds a byte that no run has, so neither half becomes
    /// zero.
    const SALTS: [u64; 2] = [0x2d35_8dcc_aa6c_78a5, 0x8bb8_4b93_962e_acc9];
    if !(1..=16).contains(&run.len()) {
        return long_hash(&text[run]);
    }
    let bytes = text[run.start..].first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; 16];
        padded[..run.len()].copy_from_slice(&text[run.clone()]);
        padded
    });
    let bytes = u128::from_le_bytes(bytes) & u128::MAX >> (8 * (16 - run.len()));
    let product = u128::from(bytes as u64 ^ SALTS[0]) * u128::from((bytes >> 64) as u64 ^ SALTS[1]);
    product as u64 ^ (product >> 64) as u64
}

/// This is a function of its own so that [`run_hash`] stays small enough to inline.
#[inline(never)]
fn long_hash(run: &[u8]) -> u64 {
    xxh3_64(run)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lexicon;
    use rustc_hash::FxHashSet;

    #[test]
    fn a_run_has_one_hash_wherever_it_stands() {
        let text = b"receive(a_rather_long_name, b) or else a_rather_long_name.receive";
        assert_eq!(run_hash(text, 0..7), run_hash(text, 58..65));
        assert_eq!(run_hash(text, 8..26), run_hash(text, 39..57));
    }

    #[test]
    fn different_words_and_names_have_different_hashes() {
        let spellings =
            |word: &str| [word.to_owned(), format!("get_{word}"), format!("{word}Count")];
        let runs: FxHashSet<String> = lexicon::valid_words().flat_map(spellings).collect();
        let hashes: FxHashSet<u64> =
            runs.iter().map(|run| run_hash(run.as_bytes(), 0..run.len())).collect();
        assert_eq!(hashes.len(), runs.len());
    }
}
