//! Answers whether the project has accepted a word at a given place of one file.

use super::rules::{Rules, Spot};
use super::{Checker, inline};
use crate::Finding;
use std::ops::Range;
use typomine_text::Rewrite;
use typomine_text::lexicon::{Region, regional_spelling};
use typomine_text::prose::with_capitals_of;
use typomine_text::word_file::fold;

/// The rules that hold for one file, and the stretches of its text that are accepted whole.
pub struct AcceptedInFile<'a> {
    rules: Vec<&'a Rules>,
    text: &'a [u8],
    /// The ranges of `text` in which everything is accepted. They are sorted, and do not overlap.
    stretches: Vec<Range<usize>>,
}

impl<'a> AcceptedInFile<'a> {
    pub(super) fn new(rules: Vec<&'a Rules>, checker: Checker, text: &'a [u8]) -> Self {
        let mut stretches = inline::stretches(text, checker);
        rules.iter().for_each(|rules| rules.add_stretches(text, &mut stretches));
        stretches.retain(|stretch| !stretch.is_empty());
        stretches.sort_unstable_by_key(|stretch| stretch.start);
        stretches.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
            overlaps
        });
        Self { rules, text, stretches }
    }

    /// Whether the text at these bytes has been accepted.
    pub fn accepts(&self, bytes: &Range<usize>) -> bool {
        let next = self.stretches.partition_point(|stretch| stretch.end <= bytes.start);
        if self.stretches.get(next).is_some_and(|stretch| stretch.start < bytes.end) {
            return true;
        }
        !self.rules.is_empty() && {
            let spot = Spot::at(self.text, bytes.clone());
            self.rules.iter().any(|rules| rules.accepts(&spot))
        }
    }

    /// Gives a misspelled word the correction that the project has told typos to write: its own for
    /// that word, or else the one in its spelling of English.
    pub fn adapt_corrections(&self, finding: &mut Finding) {
        let nearest_first = || self.rules.iter().rev();
        let word = fold(&finding.text);
        if let Some(right) = nearest_first().find_map(|rules| rules.corrections.get(&word)) {
            match right.as_str() {
                "" => finding.rewrite = Rewrite::Never,
                right => finding.corrections = vec![with_capitals_of(&finding.text, right)],
            }
            return;
        }
        let locale = nearest_first().find_map(|rules| rules.locale.as_deref());
        let Some(locale) = locale.filter(|locale| *locale != "en") else { return };
        let region = if locale == "en-us" { Region::American } else { Region::British };
        let mut corrections = Vec::new();
        for right in &finding.corrections {
            let regional = regional_spelling(&fold(right), region);
            // Canada and Australia each take some American spellings, so a person has to choose.
            if !["en-us", "en-gb"].contains(&locale) && corrections.is_empty() {
                let american = regional_spelling(&fold(right), Region::American);
                if regional.is_some() || american.is_some() {
                    finding.rewrite = Rewrite::Never;
                }
            }
            let right = regional.map_or_else(|| right.clone(), |new| with_capitals_of(right, &new));
            if !corrections.contains(&right) {
                corrections.push(right);
            }
        }
        finding.corrections = corrections;
    }
}
