//! What the logs say about suspected pairs. A word that many changes keep using is a term of
//! the project, whatever the word lists say.

use crate::model::{Class, Fix, LogUse, Pair, Review};
use anyhow::Result;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Vocabulary {
    usage: FxHashMap<String, LogUse>,
    /// The logs, in lower case, of the changes that made a suspected fix.
    logs: FxHashMap<usize, String>,
}

impl Vocabulary {
    /// Gathers what is needed to weigh the pairs. `usage` looks up how the logs use a word, and
    /// `log` gives the log of a [`Fix::change`].
    pub fn read(
        pairs: &[Pair],
        reviews: &[Review],
        usage: impl Fn(&str) -> Result<LogUse>,
        log: impl Fn(usize) -> Result<String>,
    ) -> Result<Self> {
        let accepted: BTreeSet<(&str, String)> =
            reviews.iter().filter_map(Review::accepted_pair).collect();
        let is_suspected = |pair: &&Pair| {
            pair.class == Class::Misspelling || accepted.contains(&(&pair.old, pair.new.clone()))
        };
        let suspected = || pairs.iter().filter(is_suspected);
        let words: BTreeSet<&String> = suspected()
            .flat_map(|pair| [&pair.old, &pair.new])
            .chain(accepted.iter().map(|(_, correction)| correction))
            .collect();
        let fixed: BTreeSet<usize> =
            suspected().flat_map(|pair| &pair.fixes).map(|fix| fix.change).collect();
        let usage = words.into_iter().map(|word| Ok((word.clone(), usage(word)?.rounded())));
        let logs = fixed.into_iter().map(|at| Ok((at, log(at)?.to_lowercase())));
        Ok(Self { usage: usage.collect::<Result<_>>()?, logs: logs.collect::<Result<_>>()? })
    }

    pub fn usage(&self, word: &str) -> LogUse {
        self.usage.get(word).copied().unwrap_or_default()
    }

    pub fn log(&self, fix: &Fix) -> &str {
        self.logs.get(&fix.change).map_or("", String::as_str)
    }
}
