//! The stored edits as a data set for training: one line of JSON for each distinct edit.

mod card;
mod example;
mod splice;

use super::selection::Selection;
use super::split::Split;
use crate::model::SourcedEdit;
use anyhow::Result;
use example::Example;
use rustc_hash::FxHashSet;
use std::io::Write;
use typomine_text::printable_json;

pub struct Examples {
    examples: Vec<Example>,
    /// The number of edits that cannot be applied to their line by themselves, or are inside an
    /// e-mail address.
    pub inseparable: usize,
}

impl Examples {
    /// Makes the examples of the selected `edits`, in their order. An edit that was made several
    /// times is credited to its most confident case. With a limit, the most confident examples are
    /// kept.
    pub fn new(
        edits: Vec<SourcedEdit>,
        is_selected: impl Fn(&SourcedEdit) -> bool,
        selection: &Selection,
    ) -> Self {
        let total = edits.iter().filter(|edit| is_selected(edit)).count();
        let mut ranked = Vec::from_iter(Example::all(edits, is_selected).into_iter().enumerate());
        let inseparable = total - ranked.len();
        ranked.sort_by(|(_, a), (_, b)| b.confidence.total_cmp(&a.confidence));
        let mut seen = FxHashSet::default();
        ranked.retain(|(_, example)| seen.insert((example.before.clone(), example.after.clone())));
        ranked.truncate(selection.limit.unwrap_or(usize::MAX));
        if !selection.best_first {
            ranked.sort_by_key(|(position, _)| *position);
        }
        let mut examples: Vec<Example> = ranked.into_iter().map(|(_, example)| example).collect();
        let groups = examples.iter().map(|example| example.group(selection.split_by));
        let splits = selection.split_by.assign(&groups.collect::<Vec<_>>());
        examples.iter_mut().zip(splits).for_each(|(example, split)| example.split = split);
        Self { examples, inseparable }
    }

    pub fn count(&self) -> usize {
        self.examples.len()
    }

    pub fn test_count(&self) -> usize {
        self.examples.iter().filter(|example| example.split == Split::Test).count()
    }

    /// The number of examples that name neither a repository nor a message.
    pub fn unsourced_count(&self) -> usize {
        self.examples.iter().filter(|example| !example.has_source()).count()
    }

    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        for example in &self.examples {
            writeln!(out, "{}", printable_json(&serde_json::to_string(example)?))?;
        }
        Ok(())
    }

    /// Writes the data card, in Markdown. `selection` is the one that the examples were made with.
    pub fn write_card(&self, selection: &Selection, out: &mut dyn Write) -> Result<()> {
        card::write(&self.examples, selection, out)
    }
}
