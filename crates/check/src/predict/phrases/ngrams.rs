//! How often the corpus has each pair and triple of words, and which article it puts before a word.
//!
//! The counts are embedded as a hash table that is read in place. Each entry has 16 bits: 11 to
//! recognise its n-gram and 5 for the logarithm of its count. So about one absent n-gram in 500 is
//! taken for one that is present.

use super::token::{self, Id, Token};
use super::vocabulary::Vocabulary;
use std::borrow::Cow;

const BUCKET_ENTRIES: usize = 4;
const BUCKET_BYTES: usize = 2 * BUCKET_ENTRIES;
const COUNT_BITS: u32 = 5;
const HIGHEST_LEVEL: u16 = (1 << COUNT_BITS) - 1;
/// The difference in natural logarithm between one stored level of a count and the next.
const LEVEL_STEP: f32 = 0.45;

pub struct Ngrams(pub Cow<'static, [u8]>);

/// The hash under which a run of words is counted.
pub fn ngram<const N: usize>(ids: [Id; N]) -> u64 {
    token::hash(ids.map(u32::from))
}

/// The hashes under which an article is counted before `next`: before any word with its first one,
/// two, three and four letters, and then before that very word.
pub fn article_ngrams(is_an: bool, next: Token) -> [u64; 5] {
    let onset = u32::from_be_bytes(next.onset);
    let starts = [onset >> 24, onset >> 16, onset >> 8, onset, next.key ^ onset];
    std::array::from_fn(|level| token::hash([!u32::from(is_an), level as u32, starts[level]]))
}

impl Ngrams {
    /// Makes a table of at most `bytes`. Where a bucket is full, the earlier n-grams are kept.
    pub fn build(counts: impl Iterator<Item = (u64, u32)>, bytes: usize) -> Self {
        let mut table = vec![0; bytes / BUCKET_BYTES * BUCKET_BYTES];
        for (ngram, count) in counts {
            let (start, mark) = locate(ngram, table.len());
            let level = (((count as f32).ln() / LEVEL_STEP).round() as u16).clamp(1, HIGHEST_LEVEL);
            let mut bucket = table[start..][..BUCKET_BYTES].chunks_exact_mut(2);
            if let Some(free) = bucket.find(|entry| **entry == [0, 0]) {
                free.copy_from_slice(&(mark << COUNT_BITS | level).to_le_bytes());
            }
        }
        Self(table.into())
    }

    /// The natural logarithm of an n-gram's count, or 0 if the table lacks it.
    #[inline]
    pub fn log_count(&self, ngram: u64) -> f32 {
        let (start, mark) = locate(ngram, self.0.len());
        let entries = self.0[start..][..BUCKET_BYTES].as_chunks().0.iter();
        let level = |entry: u16| u16::from(entry >> COUNT_BITS == mark) * (entry & HIGHEST_LEVEL);
        let level = entries.map(|&entry| level(u16::from_le_bytes(entry))).max();
        f32::from(level.unwrap_or(0)) * LEVEL_STEP
    }

    /// The logarithm of how much more often two words stand together than chance would have it.
    #[inline]
    pub fn attraction(&self, [first, second]: [Id; 2], vocabulary: &Vocabulary) -> f32 {
        let by_chance = vocabulary.log_count(first) + vocabulary.log_share(second);
        let seen = self.log_count(ngram([first, second]));
        std::hint::select_unpredictable(seen == 0.0, (-by_chance).min(-0.5), seen - by_chance)
    }

    /// The [`Self::log_count`] of `an`, or else of `a`, before this very word.
    pub fn article_before(&self, is_an: bool, next: Token) -> f32 {
        let [.., of_word] = article_ngrams(is_an, next);
        self.log_count(of_word)
    }

    /// The log-odds that the corpus writes `an` and not `a` before `next`.
    ///
    /// The estimate starts from all words with the same first letter, and is refined with each
    /// longer prefix. A prefix with low counts changes it little.
    pub fn odds_of_an(&self, next: Token) -> f32 {
        const PRIOR_WEIGHT: f32 = 2.0;
        let count = |ngram| {
            Some(self.log_count(ngram)).filter(|&log_count| log_count > 0.0).map_or(0.0, f32::exp)
        };
        let levels = article_ngrams(true, next).into_iter().zip(article_ngrams(false, next));
        let share = levels.fold(0.5, |share, (an, a)| {
            let an = count(an);
            let a = count(a);
            (an + PRIOR_WEIGHT * share) / (an + a + PRIOR_WEIGHT)
        });
        let share = share.clamp(1e-4, 1.0 - 1e-4);
        (share / (1.0 - share)).ln()
    }
}

/// The offset of an n-gram's bucket in a table of this length, and the 11 bits that identify its
/// entry.
fn locate(ngram: u64, table_bytes: usize) -> (usize, u16) {
    let bucket = ((ngram >> 32) * (table_bytes / BUCKET_BYTES) as u64) >> 32;
    (bucket as usize * BUCKET_BYTES, ngram as u16 >> COUNT_BITS)
}
