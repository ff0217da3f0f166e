//! Writes a corrected text into its file.

use super::replace::{replace_file, replace_files};
use gix::bstr::ByteSlice;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// A file with its text before and after its corrections.
#[derive(Clone)]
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
    /// The text that was judged is a decoded copy of the file.
    Utf16,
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
    /// The words that follow the file's name in a message, as in "is read-only". `is_staged` says that
    /// the text that was judged came from git's index.
    pub fn cause(&self, is_staged: bool) -> String {
        match self {
            Self::ReadOnly => "is read-only".into(),
            Self::HardLinks => "has several hard links".into(),
            Self::Differs if is_staged => "has unstaged changes".into(),
            Self::Differs => "changed meanwhile".into(),
            Self::Utf16 => "is in UTF-16".into(),
            Self::Failed(error) => format!("cannot be written: {error}"),
        }
    }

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
        Ok(replace_file(&self.place, &self.new_content()?)?)
    }

    /// Writes all of these, or none. The error has the index of the one that is in the way.
    pub fn write_all(corrections: &[&Self]) -> Result<(), (usize, Obstacle)> {
        let mut files = Vec::new();
        for (index, correction) in corrections.iter().enumerate() {
            let content = correction.new_content().map_err(|obstacle| (index, obstacle))?;
            files.push((correction.place.as_path(), content));
        }
        replace_files(&files).map_err(|(index, error)| (index, error.into()))
    }

    /// The correction that takes this one back.
    pub fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone(), ..self.clone() }
    }

    /// The new text with the line ends that the file has on disk.
    fn new_content(&self) -> Result<Vec<u8>, Obstacle> {
        Ok(match has_other_line_ends(&self.place, &self.before)? {
            true => self.after.replace("\n", "\r\n"),
            false => self.after.clone(),
        })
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
        on_disk if matches!(on_disk[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) => {
            Err(Obstacle::Utf16)
        }
        _ => Err(Obstacle::Differs),
    }
}
