//! Adds up the accepted pairs into the dictionary.

use super::reviews::CERTAIN;
use crate::model::{Entry, Fix, Pair, Verdict};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// The entries that the accepted pairs give, sorted by misspelling and then the best first.
pub fn collect<'a>(pairs: impl Iterator<Item = &'a Pair>) -> Vec<Entry> {
    // Chains can lead several pairs to one entry.
    let mut behind: BTreeMap<(&str, &str), Vec<&Pair>> = BTreeMap::new();
    for pair in pairs.filter(|pair| pair.verdict == Verdict::Accepted) {
        for correction in &pair.corrections {
            behind.entry((&pair.old, correction)).or_default().push(pair);
        }
    }
    let mut entries: Vec<Entry> = behind
        .into_iter()
        .map(|((misspelling, correction), pairs)| {
            let fixes: Vec<&Fix> = pairs.iter().flat_map(|pair| &pair.fixes).collect();
            Entry {
                misspelling: misspelling.to_owned(),
                correction: correction.to_owned(),
                fixes: fixes.iter().map(|fix| fix.change).collect::<FxHashSet<usize>>().len(),
                occurrences: fixes.iter().map(|fix| fix.places.len()).sum(),
                confidence: pairs.iter().map(|pair| pair.confidence).fold(0.0, f64::max),
                first_seen: fixes.iter().filter_map(|fix| fix.date).min(),
                last_seen: fixes.iter().filter_map(|fix| fix.date).max(),
                ..Entry::default()
            }
        })
        .collect();
    let strength = |entry: &Entry| (entry.confidence == CERTAIN, entry.fixes);
    entries.sort_by(|a, b| {
        let stronger = strength(b).cmp(&strength(a)).then(b.confidence.total_cmp(&a.confidence));
        a.misspelling.cmp(&b.misspelling).then(stronger)
    });
    entries
}
