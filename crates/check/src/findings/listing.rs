//! The lines of `--list-files`.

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
