//! Writes the automatic findings into their files.

use super::{CheckedFile, edit, is_automatic};
use crate::replace::replace_file;
use gix::bstr::ByteSlice;
use std::{fs, io};

/// Why a file was left as it is.
#[derive(Debug)]
pub enum Skipped {
    /// The file on disk is not the text that was judged.
    Differs,
    Failed(io::Error),
}

impl From<io::Error> for Skipped {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Differs,
            _ => Self::Failed(error),
        }
    }
}

/// Replaces the file on disk with its corrected text, and returns that with the findings that are
/// left. The result is `None` if the file has no automatic finding.
pub fn write_in_place(file: &CheckedFile) -> Result<Option<CheckedFile>, Skipped> {
    if !file.findings.iter().any(is_automatic) {
        return Ok(None);
    }
    // Never write through a link, which could lead anywhere. The work tree may now have one where
    // the index has a file.
    if fs::canonicalize(&file.place)? != file.place || !file.place.is_file() {
        return Err(Skipped::Differs);
    }
    let on_disk = fs::read(&file.place)?;
    let corrected = edit::correct(file);
    if on_disk == file.text {
        replace_file(&file.place, &corrected.text)?;
    } else if on_disk == file.text.replace("\n", "\r\n") {
        // With `core.autocrlf`, an unchanged file has CRLF on disk and LF in the index.
        replace_file(&file.place, &corrected.text.replace("\n", "\r\n"))?;
    } else {
        return Err(Skipped::Differs);
    }
    Ok(Some(CheckedFile {
        path: file.path.clone(),
        project_path: file.project_path.clone(),
        place: file.place.clone(),
        text: corrected.text,
        findings: corrected.left,
    }))
}
