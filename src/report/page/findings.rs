//! Finds what comes first in each ranking. Where several tie, all are named or counted.

use super::{Page, arrow, slip_phrase};
use crate::private::clean;
use crate::report::figures::{NAMES_LISTED, leaders, listed};
use std::collections::HashMap;

pub struct FirstPlace {
    /// The first few of those that share the place, in the order of the ranking.
    pub names: Vec<String>,
    /// How many share the place, whether named or not.
    pub tied: usize,
    pub score: u64,
}

impl FirstPlace {
    fn of<T>(rows: &[T], score: impl Fn(&T) -> u64, name: impl Fn(&T) -> String) -> Option<Self> {
        let first = leaders(rows, &score);
        let names = first.iter().take(NAMES_LISTED).map(|row| clean(&name(row))).collect();
        Some(Self { names, tied: first.len(), score: score(first.first()?) })
    }

    pub fn is_tie(&self) -> bool {
        self.tied > 1
    }

    pub fn unnamed(&self) -> u64 {
        self.tied.saturating_sub(self.names.len()) as u64
    }

    pub fn listed(&self) -> String {
        listed(self.names.iter().cloned(), self.tied)
    }
}

impl Page {
    /// The misspellings with the most fixes. Ties are counted in all the rows of the page, since
    /// the library's query stops at 50.
    pub(super) fn commonest_typo(&self) -> Option<FirstPlace> {
        let rows = self.ranked_rows();
        let mut first =
            FirstPlace::of(&rows, |row| row.entry.fixes, |row| row.entry.misspelling.clone())?;
        // If one misspelling is named twice, add the corrections to tell the entries apart.
        let names = &first.names;
        if (1..names.len()).any(|at| names[..at].contains(&names[at])) {
            for (name, row) in first.names.iter_mut().zip(rows) {
                *name += &format!(" ({})", clean(&row.entry.correction));
            }
        }
        Some(first)
    }

    pub(super) fn hardest_word(&self) -> Option<FirstPlace> {
        let first = FirstPlace::of(&self.hardest, |row| row.ways, |row| row.word.clone())?;
        let mut ways: HashMap<&str, u64> = HashMap::new();
        for row in &self.rows {
            *ways.entry(&row.entry.correction).or_default() += 1;
        }
        Some(FirstPlace {
            tied: ways.values().filter(|&&ways| ways == first.score).count(),
            ..first
        })
    }

    pub(super) fn usual_slip(&self) -> Option<FirstPlace> {
        FirstPlace::of(&self.slips, |row| row.fixes, |row| slip_phrase(&row.slip))
    }

    pub(super) fn usual_context(&self) -> Option<FirstPlace> {
        FirstPlace::of(&self.contexts, |row| row.fixes, |row| context_phrase(&row.name))
    }

    pub(super) fn usual_confusion(&self) -> Option<FirstPlace> {
        FirstPlace::of(
            &self.confusions,
            |row| row.fixes,
            |row| format!("{} for {} ({})", row.typed, row.meant, arrow(&row.example)),
        )
    }
}

/// Names a context so that it can end the sentence "Most fixes are in…".
fn context_phrase(context: &str) -> String {
    if context == "prose" { context.to_owned() } else { format!("{context}s") }
}
