//! What a caller asks of one run.

use crate::Format;
use std::path::PathBuf;

#[derive(Default)]
pub struct Request {
    /// What to report on.
    pub inputs: Vec<Input>,
    /// Only lines that were added since the merge base with this revision are reported.
    pub base: Option<String>,
    /// Whether the files are checked as they are in git's index. Only the lines that were added
    /// there are reported, or with `base` those since the merge base.
    pub is_staged: bool,
    /// Whether the inputs are commit messages, whatever their names.
    pub are_commit_messages: bool,
    /// Whether the corrections are worked out for [`Checked::write`](super::Checked::write).
    pub writes: bool,
    /// Whether the result goes to a [`Triage`](crate::Triage).
    pub is_interactive: bool,
    pub takes_unsafe_fixes: bool,
    /// Whether the files are only listed, and not judged.
    pub lists_files: bool,
    /// The format of the findings, which decides whether the automatic ones are confirmed.
    pub format: Format,
}

pub enum Input {
    /// A file or folder, or a bare repository.
    Path(PathBuf),
    /// A text that is judged as if it were saved at this path. Without one, it is plain prose.
    Text { text: Vec<u8>, path: Option<PathBuf> },
}

impl Request {
    /// Whether the output needs to know exactly which findings are automatic.
    pub fn confirms(&self) -> bool {
        self.writes || self.format.shows_automatic()
    }
}
