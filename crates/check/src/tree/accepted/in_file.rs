//! Answers whether the project has accepted a word at a given place of one file.

use super::rules::{Rules, Spot};
use super::{Checker, inline};
use std::ops::Range;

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
}
