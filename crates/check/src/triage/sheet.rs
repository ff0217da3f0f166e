//! One file whose findings are being decided.

use crate::rewrite::{Correction, Edit, Obstacle, edited};
use crate::{CheckedFile, Finding, Name};
use anyhow::{Result, bail, ensure};
use gix::bstr::ByteSlice;
use typomine_text::prose::is_notebook;

pub struct Sheet {
    /// The file with its text as it now is. Its findings have moved to `findings`.
    pub file: CheckedFile,
    /// The findings in order, with their places in the present text. A settled one is `None`.
    pub findings: Vec<Option<Finding>>,
    /// Whether the file is test data, a licence or the like, which changes only in plain view.
    pub is_held: bool,
}

/// Some edits of one file, with its text before and after them.
pub struct Change {
    pub correction: Correction,
    pub edits: Vec<Edit>,
}

impl Change {
    /// Takes a correction that changes nothing yet, and edits that are in order.
    pub fn new(unchanged: Correction, edits: Vec<Edit>) -> Self {
        let after = edited(&unchanged.before, &edits);
        Self { correction: Correction { after, mistakes: edits.len(), ..unchanged }, edits }
    }
}

impl Sheet {
    pub fn new(mut file: CheckedFile, is_held: bool) -> Self {
        let findings = file.findings.drain(..).map(Some).collect();
        Self { file, findings, is_held }
    }

    pub fn open_findings(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().flatten()
    }

    /// Why the file cannot be written, if it cannot.
    pub fn obstacle(&self) -> Option<Obstacle> {
        Obstacle::to_writing(&self.file.place, &self.file.text)
    }

    /// Refuses a replacement that would damage the file.
    pub fn admit(&self, finding: &Finding, replacement: &str) -> Result<()> {
        let CheckedFile { path, text, .. } = &self.file;
        if finding.is_in_name() {
            bail!("the name of a file is never changed");
        }
        ensure!(
            replacement.is_ascii() || text.is_utf8(),
            "{path} is not UTF-8, so it takes only ASCII"
        );
        ensure!(
            !is_notebook(path) || !replacement.contains(['"', '\\']),
            "a notebook takes no double quote or backslash"
        );
        ensure!(
            Name::may_hold(replacement) || Name::of(text, finding).is_none(),
            "a name takes only letters, digits and underscores"
        );
        Ok(())
    }

    /// Takes up a change that was written. A finding that it touches is settled, and the others move.
    pub fn follow(&mut self, change: &Change) {
        let count_lines = |text: &[u8]| text.find_iter("\n").count() as i32;
        let mut edits = change.edits.iter().peekable();
        let mut added_bytes = 0;
        let mut added_lines = 0;
        for slot in &mut self.findings {
            let Some(finding) = slot.as_mut().filter(|finding| !finding.is_in_name()) else {
                continue;
            };
            while let Some(edit) = edits.next_if(|edit| edit.bytes.end <= finding.bytes.start) {
                added_bytes += edit.text.len() as isize - edit.bytes.len() as isize;
                added_lines -= count_lines(&self.file.text[edit.bytes.clone()]);
            }
            if edits.peek().is_some_and(|edit| edit.bytes.start < finding.bytes.end) {
                *slot = None;
                continue;
            }
            let start = finding.bytes.start.saturating_add_signed(added_bytes);
            finding.bytes = start..start + finding.bytes.len();
            finding.line = finding.line.saturating_add_signed(added_lines);
        }
        self.file.text.clone_from(&change.correction.after);
    }
}
