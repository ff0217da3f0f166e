//! The files of a tree on disk.

use super::{Files, INCLUDED_FILE_BYTES, TREE_FILE_BYTES, Unread};
use gix::bstr::{BString, ByteSlice};
use std::fs::{File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use xxhash_rust::xxh3::xxh3_64;

/// A file or link of a folder.
pub struct Listed {
    /// The path from the root.
    pub path: PathBuf,
    pub is_link: bool,
    /// See [`Files::stamp`].
    pub stamp: Option<u64>,
}

impl Listed {
    /// Describes what is at this path from the root, if that is a file or a link. One that cannot be
    /// looked at is listed too, so that reading it gives the cause.
    pub fn at(root: &Path, path: PathBuf) -> Option<Self> {
        use std::io::ErrorKind::{NotADirectory, NotFound};
        match root.join(&path).symlink_metadata() {
            Ok(found) if found.is_file() || found.is_symlink() => {
                Some(Self { path, is_link: found.is_symlink(), stamp: stamp(&found) })
            }
            Err(error) if ![NotFound, NotADirectory].contains(&error.kind()) => {
                Some(Self { path, is_link: false, stamp: None })
            }
            _ => None,
        }
    }
}

/// A hash of what changes whenever a file is written. A file that was written a moment ago has none,
/// since another write within the same tick of the file system's clock would not show.
fn stamp(file: &Metadata) -> Option<u64> {
    let modified = file.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    #[cfg(unix)]
    let (changed, inode) = {
        use std::os::unix::fs::MetadataExt;
        let seconds = u64::try_from(file.ctime()).ok()?;
        (Duration::new(seconds, u32::try_from(file.ctime_nsec()).ok()?), file.ino())
    };
    #[cfg(not(unix))]
    let (changed, inode) = (modified, 0);
    let tick = Duration::from_millis(if changed.subsec_nanos() == 0 { 2100 } else { 50 });
    let age = SystemTime::UNIX_EPOCH.elapsed().ok()?.checked_sub(changed)?;
    let parts = [file.len(), inode, modified.as_nanos() as u64, changed.as_nanos() as u64];
    (age > tick).then(|| xxh3_64(parts.map(u64::to_le_bytes).as_flattened()))
}

#[derive(Default)]
pub struct Folder {
    root: PathBuf,
    paths: Vec<String>,
    files: Vec<Listed>,
}

impl Folder {
    /// Takes the files in any order.
    pub fn new(root: &Path, files: Vec<Listed>) -> Self {
        let mut named =
            Vec::from_iter(files.into_iter().map(|file| (decoded_path(&file.path), file)));
        // This is git's order, so a checkout and its commit list their files alike.
        named.sort_by(|a, b| a.0.cmp(&b.0));
        let (paths, files) = named.into_iter().unzip();
        Self { root: root.to_owned(), paths, files }
    }

    fn read_up_to(&self, index: usize, limit: u64, buffer: &mut Vec<u8>) -> Result<(), Unread> {
        let file = &self.files[index];
        if file.is_link {
            return Err(Unread::Link);
        }
        read_limited(&self.root.join(&file.path), limit, buffer)
    }
}

/// A relative path as git spells it, with `/` between folders.
pub fn git_spelling(path: &Path) -> BString {
    let bytes = path.as_os_str().as_encoded_bytes();
    if cfg!(windows) { bytes.replace("\\", "/").into() } else { bytes.into() }
}

/// A relative path as [`Files::paths`] spells it.
pub fn decoded_path(path: &Path) -> String {
    typomine_text::decode(&git_spelling(path)).into_owned()
}

/// Reads a file into `buffer`, unless it has more bytes than the limit.
pub(super) fn read_limited(place: &Path, limit: u64, buffer: &mut Vec<u8>) -> Result<(), Unread> {
    let failed = |error: std::io::Error| Unread::Failed(error.to_string());
    let mut file = File::open(place).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > limit {
        return Err(Unread::TooLarge);
    }
    // One call reads the file, where `read_to_end` would start with small pieces.
    buffer.resize(size as usize, 0);
    file.read_exact(buffer).map_err(failed)
}

impl Files for Folder {
    fn paths(&self) -> &[String] {
        &self.paths
    }

    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        self.try_read(index, buffer).is_ok()
    }

    fn try_read(&self, index: usize, buffer: &mut Vec<u8>) -> Result<(), Unread> {
        self.read_up_to(index, TREE_FILE_BYTES, buffer)
    }

    fn try_read_large(&self, index: usize, buffer: &mut Vec<u8>) -> Result<(), Unread> {
        self.read_up_to(index, INCLUDED_FILE_BYTES, buffer)
    }

    fn exact_path(&self, index: usize) -> &Path {
        &self.files[index].path
    }

    fn stamp(&self, index: usize) -> Option<u64> {
        self.files[index].stamp
    }
}
