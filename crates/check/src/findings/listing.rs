//! Says whether a file is checked, and why not: in the lines of `--list-files`, and in warnings.

use super::Format;
use serde_json::json;
use std::io::{self, Write};
use typomine_text::{Exclusion, printable, printable_json};

/// A file of a tree, and whether it is checked.
pub struct ListedFile {
    /// The path as the user would type it in the current folder.
    pub path: String,
    /// Why nothing is reported in the file. It is `None` for one that is checked.
    pub exclusion: Option<Exclusion>,
}

impl ListedFile {
    /// Writes one line: an object for [`Format::Json`], and else the path, a tab and the status.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let status = self.exclusion.map_or("checked", |exclusion| exclusion.wording(1));
        match format {
            Format::Json => {
                let object = json!({"path": self.path, "status": status});
                writeln!(out, "{}", printable_json(&object.to_string()))
            }
            _ => writeln!(out, "{}\t{status}", printable(&self.path)),
        }
    }
}

/// Says why nothing is reported in a file, as in "it is binary".
pub fn why_excluded(exclusion: Exclusion) -> &'static str {
    match exclusion {
        Exclusion::Vendored => "it is taken for vendored",
        Exclusion::Generated => "it is taken for generated",
        Exclusion::Translated => "it is taken for translated",
        Exclusion::StoredPatch => "it is taken for a stored patch",
        Exclusion::Minified => "it is taken for minified",
        Exclusion::WordList => "it is taken for a word list",
        Exclusion::Configured => "it is excluded by configuration",
        Exclusion::Binary => "it is binary",
        Exclusion::TooLarge => "it is too large",
        Exclusion::Link => "it is a link",
        Exclusion::Unreadable => "it is unreadable",
    }
}
