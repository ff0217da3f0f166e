//! A misspelling with its corrections, and what a checker may safely do with it.

use super::word_file::fold;
use crate::model::{Entry, Forecast, Implied, Spread, WordFinding};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Default)]
pub struct Misspelling {
    pub word: String,
    /// The automatic correction, or else all of them, the best first. The selection does not
    /// narrow them: `--min-fixes` must not hide the `with` of `wich->which, with`.
    pub corrections: Vec<String>,
    /// Likely corrections that no fix was seen to make.
    pub alternatives: Vec<String>,
    /// Whether the dictionary lets a checker apply the correction, which is then the only one here.
    pub is_certain: bool,
    /// Whether it is no entry of the dictionary, but a pair of another class, such as `form->from`.
    pub is_data: bool,
    /// How widely each correction was made. It is empty unless the export needs it.
    pub spread: BTreeMap<String, Spread>,
    /// The selected entries, with their figures.
    pub entries: Vec<Entry>,
    /// What `check` reports of the word in the tree of `--for`. It is `None` without that option.
    pub finding: Option<WordFinding>,
    /// Where the word comes from, and how likely it is to be met. Only the extended dictionary
    /// needs it.
    pub forecast: Option<Forecast>,
}

/// The entries and pairs of the chosen classes in the database. Each list is sorted by misspelling,
/// with the best correction first.
#[derive(Clone, Default)]
pub struct Stock {
    pub dictionary: Vec<Entry>,
    /// Pairs of the other classes, in the shape of entries.
    pub data: Vec<Entry>,
}

impl Misspelling {
    /// Groups the `selected` entries by word, sorted. A word's corrections come from `everywhere`,
    /// which is not narrowed by the selection, so that a filter cannot hide a rival correction.
    pub fn group(everywhere: Stock, selected: Stock) -> Vec<Self> {
        let mut by_word = BTreeMap::<String, Self>::new();
        for (entries, is_data) in [(everywhere.dictionary, false), (everywhere.data, true)] {
            for entry in entries {
                let word = entry.misspelling.clone();
                let group = by_word.entry(word.clone());
                group.or_insert(Self { word, is_data, ..Self::default() }).offer(&entry);
            }
        }
        for entry in selected.dictionary.into_iter().chain(selected.data) {
            // Add each correction once. A pair that a person accepted can be in both lists: as an
            // entry, and as a member of its class.
            if let Some(group) = by_word.get_mut(&entry.misspelling)
                && !group.entries.iter().any(|other| other.correction == entry.correction)
            {
                group.entries.push(entry);
            }
        }
        by_word.into_values().filter(|group| !group.entries.is_empty()).collect()
    }

    /// Groups a whole dictionary by its misspellings, sorted.
    pub fn of_dictionary(dictionary: Vec<Entry>) -> Vec<Self> {
        let stock = Stock { dictionary, data: Vec::new() };
        Self::group(stock.clone(), stock)
    }

    /// Makes a misspelling of a predicted word. It has one entry, with no fixes, and the other
    /// corrections are its alternatives.
    pub fn predicted(finding: WordFinding) -> Option<Self> {
        let (correction, others) = finding.corrections.split_first()?;
        let entry = Entry {
            misspelling: finding.word.clone(),
            correction: correction.clone(),
            confidence: finding.probability,
            automatic: finding.automatic,
            alternatives: if finding.automatic { Vec::new() } else { others.to_vec() },
            ..Entry::default()
        };
        Some(Self { finding: Some(finding), ..Self::of_entry(entry) })
    }

    /// Makes a misspelling of a word that the extended dictionary predicts.
    pub fn implied(Implied { entry, forecast }: Implied) -> Self {
        Self { forecast: Some(forecast), ..Self::of_entry(entry) }
    }

    fn of_entry(entry: Entry) -> Self {
        let mut misspelling = Self { word: entry.misspelling.clone(), ..Self::default() };
        misspelling.offer(&entry);
        Self { entries: vec![entry], ..misspelling }
    }

    /// Attaches what `check` found of this learned word in one tree. The word stays automatic only
    /// if `check` would make the same correction at every place that the checker touches.
    pub fn found(self, finding: WordFinding) -> Self {
        let best = |corrections: &[String]| corrections.first().map(|right| fold(right));
        let is_safe = finding.automatic && best(&finding.corrections) == best(&self.corrections);
        Self { finding: Some(finding), ..if is_safe { self } else { self.only_flagged() } }
    }

    pub fn only_flagged(mut self) -> Self {
        self.entries.iter_mut().for_each(|entry| entry.automatic = false);
        Self { is_certain: false, ..self }
    }

    /// Adds an entry's corrections. Those of an automatic entry replace all others.
    fn offer(&mut self, entry: &Entry) {
        if entry.automatic {
            self.corrections = vec![entry.correction.clone()];
            self.alternatives.clear();
            self.is_certain = true;
        } else if !self.is_certain {
            let is_in =
                |list: &[String], right| list.iter().any(|other| fold(other) == fold(right));
            if !is_in(&self.corrections, &entry.correction) {
                self.corrections.push(entry.correction.clone());
            }
            for right in &entry.alternatives {
                if !is_in(&self.alternatives, right) {
                    self.alternatives.push(right.clone());
                }
            }
            self.alternatives
                .retain(|right| self.corrections.iter().all(|seen| fold(seen) != fold(right)));
        }
    }

    pub fn is_predicted(&self) -> bool {
        self.finding.as_ref().is_some_and(|finding| finding.is_predicted)
            || self.forecast.as_ref().is_some_and(Forecast::is_prediction)
    }

    /// How likely the word is to be met, if it is part of the extended dictionary.
    pub fn chance(&self) -> f64 {
        self.forecast.as_ref().map_or(0.0, |forecast| forecast.chance)
    }

    pub fn fixes(&self) -> usize {
        self.entries.iter().map(|entry| entry.fixes).sum()
    }

    pub fn confidence(&self) -> f64 {
        self.entries.iter().map(|entry| entry.confidence).fold(0.0, f64::max)
    }

    /// The corrections that a checker shows its user, the best first.
    pub fn offered(&self) -> Vec<&str> {
        self.corrections.iter().chain(&self.alternatives).map(String::as_str).collect()
    }

    pub fn spread_of(&self, entry: &Entry) -> Spread {
        self.spread.get(&entry.correction).copied().unwrap_or_default()
    }
}

#[cfg(test)]
impl Misspelling {
    /// A misspelling with one fix for each correction. A lone correction is automatic.
    pub fn of(wrong: &str, corrections: &[&str]) -> Self {
        let entry = |right: &&str| Entry {
            misspelling: wrong.into(),
            correction: (*right).into(),
            fixes: 1,
            occurrences: 2,
            confidence: 0.75,
            automatic: corrections.len() == 1,
            ..Entry::default()
        };
        Self::of_entries(corrections.iter().map(entry).collect())
    }

    pub fn of_entries(dictionary: Vec<Entry>) -> Self {
        Self::of_dictionary(dictionary).remove(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prediction_is_fixed_only_if_it_is_clear() {
        let predicted = |automatic| Misspelling::predicted(finding(0.9, automatic)).unwrap();
        assert_eq!(predicted(true).automatic_fix(), Some("which"));
        assert_eq!(predicted(false).automatic_fix(), None);
        assert_eq!(predicted(false).offered(), ["which", "with"]);
        assert_eq!((predicted(true).fixes(), predicted(true).confidence()), (0, 0.9));
    }

    #[test]
    fn an_entry_that_the_tree_may_mean_is_only_flagged() {
        let found = |automatic| Misspelling::of("wich", &["which"]).found(finding(0.5, automatic));
        assert_eq!(found(true).automatic_fix(), Some("which"));
        assert_eq!((found(false).automatic_fix(), found(false).offered()), (None, vec!["which"]));
    }

    fn finding(probability: f64, automatic: bool) -> WordFinding {
        WordFinding {
            word: "wich".into(),
            is_predicted: true,
            probability,
            corrections: vec!["which".into(), "with".into()],
            automatic,
            places: vec![("a.c".into(), 7)],
        }
    }
}
