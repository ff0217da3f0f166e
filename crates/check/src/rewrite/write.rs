//! Writes a corrected text into its file.

use super::replace_file;
use gix::bstr::ByteSlice;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A file with its text before and after all of its automatic corrections.
pub struct Correction {
    /// The path as the user would type it in the current folder.
    pub path: String,
    /// The path from the top of the repository, as `git apply` expects it.
    pub project_path: Vec<u8>,
    /// The absolute path, which holds no link.
    pub place: PathBuf,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// The number of mistakes that were corrected.
    pub mistakes: usize,
}

/// Why a file is left as it is.
#[derive(Debug)]
pub enum Obstacle {
    ReadOnly,
    /// Replacing the file would part it from its other names, and writing into it would change
    /// them too.
    HardLinks,
    /// The file on disk is not the text that was judged.
    Differs,
    Failed(io::Error),
}

impl From<io::Error> for Obstacle {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Differs,
            _ => Self::Failed(error),
        }
    }
}

impl Obstacle {
    /// What in the mode or the names of the file at this path forbids replacing it.
    pub fn of_file(place: &Path) -> Option<Self> {
        let file = fs::symlink_metadata(place).ok()?;
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::nlink(&file) > 1 {
            return Some(Self::HardLinks);
        }
        file.permissions().readonly().then_some(Self::ReadOnly)
    }

    /// Why the file at this path cannot take corrections that were made in the text `judged`.
    pub fn to_writing(place: &Path, judged: &[u8]) -> Option<Self> {
        has_other_line_ends(place, judged).err()
    }
}

impl Correction {
    /// Replaces the file on disk, if it still has the text that was judged.
    pub fn write(&self) -> Result<(), Obstacle> {
        match has_other_line_ends(&self.place, &self.before)? {
            true => Ok(replace_file(&self.place, &self.after.replace("\n", "\r\n"))?),
            false => Ok(replace_file(&self.place, &self.after)?),
        }
    }
}

/// Whether the file has the judged text with CRLF for LF, as an unchanged file has under
/// `core.autocrlf`. It is an error if the file has another text, or may not be replaced.
fn has_other_line_ends(place: &Path, judged: &[u8]) -> Result<bool, Obstacle> {
    // Never write through a link, which could lead anywhere. The work tree may now have one where
    // the index has a file.
    if fs::canonicalize(place)? != place || !place.is_file() {
        return Err(Obstacle::Differs);
    }
    Obstacle::of_file(place).map_or(Ok(()), Err)?;
    match fs::read(place)? {
        on_disk if on_disk == judged => Ok(false),
        on_disk if on_disk == judged.replace("\n", "\r\n") => Ok(true),
        _ => Err(Obstacle::Differs),
    }
}
