//! The files of a tree on disk.

use super::TREE_FILE_BYTES;
use super::walk::{Listed, git_spelling};
use super::{Files, Unread};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Folder {
    root: PathBuf,
    paths: Vec<String>,
    files: Vec<Listed>,
}

impl Folder {
    pub fn new(root: &Path, files: Vec<Listed>) -> Self {
        let paths = files.iter().map(|file| decoded_path(&file.path)).collect();
        Self { root: root.to_owned(), paths, files }
    }
}

/// A relative path as [`Files::paths`] spells it.
pub fn decoded_path(path: &Path) -> String {
    typomine_text::decode(&git_spelling(path)).into_owned()
}

/// Reads a file into `buffer`, unless it is larger than the limit for a file of a tree.
pub(super) fn read_limited(place: &Path, buffer: &mut Vec<u8>) -> Result<(), Unread> {
    let failed = |error: std::io::Error| Unread::Failed(error.to_string());
    let file = File::open(place).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > TREE_FILE_BYTES {
        return Err(Unread::TooLarge);
    }
    buffer.clear();
    buffer.reserve_exact(size as usize);
    file.take(size).read_to_end(buffer).map(drop).map_err(failed)
}

impl Files for Folder {
    fn paths(&self) -> &[String] {
        &self.paths
    }

    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        self.try_read(index, buffer).is_ok()
    }

    fn try_read(&self, index: usize, buffer: &mut Vec<u8>) -> Result<(), Unread> {
        let file = &self.files[index];
        if file.is_link {
            return Err(Unread::Link);
        }
        read_limited(&self.root.join(&file.path), buffer)
    }

    fn exact_path(&self, index: usize) -> &Path {
        &self.files[index].path
    }
}
