//! The notes that reconcile each chart and table with the page's totals. A reader who adds up the
//! rows gets the headline's figure, or is told the sum and why it differs.

use super::{BARS, FILE_TYPES, Page, Timeline};
use crate::private::clean;
use typomine_text::{counted, thousands};

/// A total of the page that the rows of a chart should add up to.
#[derive(Clone, Copy)]
pub enum Total {
    Changes(u64),
    Fixes(u64),
    Typos(u64),
}

impl Total {
    /// A sentence with the sum of the rows and the `cause` of its difference from the total. It is
    /// empty if the two are equal.
    pub fn explain(self, rows: impl IntoIterator<Item = u64>, cause: &str) -> String {
        let sum = rows.into_iter().sum();
        if sum == self.number() { String::new() } else { self.compare(sum, cause) }
    }

    /// Says how much of the total the first rows of a ranking make up.
    fn excerpt(self, rows: impl IntoIterator<Item = u64>) -> String {
        self.explain(rows, "only those with the most fixes are listed")
    }

    fn compare(self, sum: u64, cause: &str) -> String {
        let total = match self {
            Self::Changes(number) => counted(number, "change", "changes"),
            Self::Fixes(number) => counted(number, "fix", "fixes"),
            Self::Typos(number) => counted(number, "typo", "typos"),
        };
        format!("These add up to {}, against {total} in all: {cause}.", thousands(sum))
    }

    fn number(self) -> u64 {
        let (Self::Changes(number) | Self::Fixes(number) | Self::Typos(number)) = self;
        number
    }
}

impl Page {
    fn fixes(&self) -> Total {
        Total::Fixes(self.all.fixes)
    }

    /// Explains why the entries' fixes do not add up to the total, if they do not.
    pub(super) fn dictionary_note(&self) -> String {
        let sum: u64 = self.entries().map(|row| row.entry.fixes).sum();
        let others = || self.rows.iter().filter(|row| !row.is_entry()).map(|row| &row.entry);
        let outside: u64 = others().map(|word| word.fixes).sum();
        let mut causes = Vec::new();
        if let Some(example) = others().next() {
            causes.push(format!(
                "{} of words that are no entries, such as “{}”",
                counted(outside, "is a fix", "are fixes"),
                clean(&example.misspelling)
            ));
        }
        let difference = (sum + outside).abs_diff(self.all.fixes);
        if sum + outside > self.all.fixes {
            causes.push(format!(
                "{} counted again, since a fix whose new word was itself corrected in several ways \
                 counts for each final correction",
                counted(difference, "is", "are")
            ));
        } else if difference > 0 {
            causes.push(format!(
                "{} left out, since a change counts once for an entry, even if it wrote the \
                 correction in two ways",
                counted(difference, "is", "are")
            ));
        }
        if causes.is_empty() {
            String::new()
        } else {
            self.fixes().compare(sum, &causes.join("; "))
        }
    }

    pub(super) fn commonest_note(&self) -> String {
        let rows = self.ranked_rows();
        let fixes = rows.iter().take(BARS).map(|row| row.entry.fixes);
        match rows.len() > BARS {
            true => self.fixes().excerpt(fixes),
            false => self.fixes().explain(fixes, "the dictionary below says why"),
        }
    }

    pub(super) fn slip_note(&self) -> String {
        self.fixes().explain(self.slips.iter().map(|row| row.fixes), "the others fit no kind")
    }

    pub(super) fn confusion_note(&self) -> String {
        let fixes = self.confusions.iter().map(|row| row.fixes);
        self.fixes().explain(fixes, "the others put right a different slip")
    }

    pub(super) fn dated_fixes_note(&self, timeline: &Timeline) -> String {
        let fixes = timeline.rows.iter().map(|(_, share)| share.fixes);
        self.fixes().explain(fixes, "the others have no date")
    }

    pub(super) fn dated_changes_note(&self, timeline: &Timeline) -> String {
        let changes = timeline.rows.iter().map(|(_, share)| share.changes);
        Total::Changes(self.all.changes).explain(changes, "the others have no date")
    }

    pub(super) fn directory_note(&self) -> String {
        let fixes = self.directories.iter().map(|row| row.fixes);
        self.overlap_note(fixes, "directories", self.directories.len() == BARS)
    }

    pub(super) fn file_type_note(&self) -> String {
        let fixes = self.file_types.iter().map(|row| row.fixes);
        self.overlap_note(fixes, "types", self.file_types.len() == FILE_TYPES)
    }

    pub(super) fn context_note(&self) -> String {
        self.overlap_note(self.contexts.iter().map(|row| row.fixes), "kinds", false)
    }

    /// Explains the sum of groups that may share a fix. If the chart `is_full`, or the sum is below
    /// the total, the note also says that groups were left out.
    fn overlap_note(
        &self,
        fixes: impl Iterator<Item = u64>,
        groups: &str,
        is_full: bool,
    ) -> String {
        let sum: u64 = fixes.sum();
        let overlap = format!("a fix that spans two {groups} counts in both");
        match is_full || sum < self.all.fixes {
            true => self.fixes().explain(
                [sum],
                &format!("only those with the most fixes are listed, and {overlap}"),
            ),
            false => self.fixes().explain([sum], &overlap),
        }
    }

    pub(super) fn project_note(&self) -> String {
        let shares = || self.listed_projects().iter().map(|row| row.share);
        let cause = format!("only the first {BARS} of {} projects are listed", self.projects.len());
        let fixes = self.fixes().explain(shares().map(|share| share.fixes), &cause);
        let changes = Total::Changes(self.all.changes);
        let cause = if fixes.is_empty() { &cause } else { "the rest belong to the other projects" };
        format!("{fixes} {}", changes.explain(shares().map(|share| share.changes), cause))
    }

    pub(super) fn fixer_note(&self) -> String {
        let fixes = self.fixers.iter().map(|row| row.fixes);
        self.fixes().explain(fixes, "the rest were made by others")
    }
}
