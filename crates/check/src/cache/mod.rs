//! Keeps between runs what is slow to work out. Nothing here may change a finding, so every failure
//! to read or write is passed over, and the work is then done again.

mod frames;
mod memo;

pub use frames::{FrameReader, FrameWriter};
pub use memo::{Key, Memo};

use std::fs::{self, DirBuilder, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{cmp, env};

/// The files of all trees together hold at most this many bytes. Those that were used longest ago
/// are removed first.
const MOST_BYTES: u64 = 1 << 30;

/// There are at most this many files, so that making room stays quick.
const MOST_FILES: usize = 400;

/// typomine's cache folder: `TYPOMINE_CACHE`, or else the one that the system names.
pub fn default_folder() -> Option<PathBuf> {
    let named = env::var_os("TYPOMINE_CACHE").filter(|folder| !folder.is_empty());
    named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("typomine")))
}

/// One file of the cache, which belongs to one tree and one build of the program.
pub struct CacheFile {
    path: PathBuf,
    /// This goes into every checksum, so that a file is only ever read as what it was written as.
    seed: u64,
}

impl CacheFile {
    /// The file of this kind for the tree at `root`.
    ///
    /// The models and the code that reads a text are both part of the program's own file. So that
    /// file's size and date stand for their version, also between two builds of one release.
    pub fn new(cache: &Path, root: &Path, kind: &str) -> Option<Self> {
        let program = env::current_exe().and_then(fs::metadata).ok()?;
        let build = (env!("CARGO_PKG_VERSION"), program.len(), program.modified().ok()?);
        let seed = Key::of(&(build, root.as_os_str().as_encoded_bytes(), kind)).short();
        Some(Self { path: cache.join("check").join(format!("{seed:016x}.{kind}")), seed })
    }

    /// Opens the file to read it, and marks it as used.
    pub fn reader(&self) -> Option<FrameReader> {
        let length = fs::metadata(&self.path).ok().filter(fs::Metadata::is_file)?.len();
        let file = File::open(&self.path).ok()?;
        let _ = file.set_modified(SystemTime::now());
        Some(FrameReader::new(file, length, self.seed))
    }

    /// Replaces the file as a whole, so that another run sees either the old one or the new one.
    pub fn replace(&self, write: impl FnOnce(&mut FrameWriter<'_>) -> io::Result<()>) {
        let replace = || -> io::Result<()> {
            let mut draft = tempfile::NamedTempFile::new_in(self.make_folder()?)?;
            let mut buffered = BufWriter::new(draft.as_file_mut());
            write(&mut FrameWriter::new(&mut buffered, self.seed))?;
            buffered.into_inner()?.flush()?;
            draft.persist(&self.path)?;
            make_room(self.folder(), MOST_BYTES, MOST_FILES)
        };
        let _ = replace();
    }

    /// Adds frames with one write, so that those of two runs do not mix.
    pub fn append(&self, write: impl FnOnce(&mut FrameWriter<'_>) -> io::Result<()>) {
        let append = || -> io::Result<()> {
            let mut frames = Vec::new();
            write(&mut FrameWriter::new(&mut frames, self.seed))?;
            File::options().append(true).open(&self.path)?.write_all(&frames)?;
            make_room(self.folder(), MOST_BYTES, MOST_FILES)
        };
        let _ = append();
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn make_folder(&self) -> io::Result<&Path> {
        let mut builder = DirBuilder::new();
        // Only the user may enter the folder, since it holds the words of private projects.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(self.folder())?;
        // In CI the cache often lies inside the tree, where it must not be checked or committed.
        let ignore_file = self.folder().join(".gitignore");
        if !ignore_file.exists() {
            fs::write(ignore_file, "*\n")?;
        }
        Ok(self.folder())
    }
}

/// Removes the files that were used longest ago, until the folder is within both bounds. The draft
/// of a run that was killed goes the same way.
fn make_room(folder: &Path, most_bytes: u64, most_files: usize) -> io::Result<()> {
    let entries = fs::read_dir(folder)?.flatten().filter(|entry| entry.file_name() != ".gitignore");
    let mut files = Vec::from_iter(entries.filter_map(|entry| {
        let metadata = entry.metadata().ok()?;
        Some((cmp::Reverse(metadata.modified().ok()?), metadata.len(), entry.path()))
    }));
    files.sort_unstable();
    let mut kept_bytes = 0;
    for (rank, (_, bytes, path)) in files.into_iter().enumerate() {
        if rank < most_files && kept_bytes + bytes <= most_bytes {
            kept_bytes += bytes;
        } else {
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn the_files_that_were_used_longest_ago_make_room() {
        let folder = tempfile::tempdir().unwrap();
        for (second, name) in (0..).zip(["a", "b", "c", "d"]) {
            let file = File::create(folder.path().join(name)).unwrap();
            file.set_len(10).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second)).unwrap();
        }
        let left = || ["a", "b", "c", "d"].map(|name| folder.path().join(name).exists());
        make_room(folder.path(), 35, 9).unwrap();
        assert_eq!(left(), [false, true, true, true]);
        make_room(folder.path(), 35, 1).unwrap();
        assert_eq!(left(), [false, false, false, true]);
    }
}
