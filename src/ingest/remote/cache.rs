//! The cache folder. Each location has a slot, named by its hash and guarded by a lock.
//!
//! `HASH` is never half written: it is made as `HASH.part`, then renamed. `HASH.lock` also holds
//! the file's [`Version`]. The system releases the lock of a process that is killed.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_128};

/// What a conditional request needs to know of a cached file.
#[derive(Debug, Serialize, Deserialize)]
pub struct Version {
    /// The location that the file came from, after redirects.
    pub location: String,
    pub etag: Option<String>,
    pub modified: Option<String>,
    pub length: u64,
    /// Whether the response had a `Content-Length` or was chunked, which proves that it is
    /// complete.
    pub framed: bool,
}

/// One place in the cache, which is locked against other processes while this value lives.
pub struct Slot {
    pub path: PathBuf,
    lock: File,
}

pub fn file_path(cache: &Path, location: &str) -> PathBuf {
    cache.join("files").join(hashed(location))
}

pub fn clone_path(cache: &Path, location: &str) -> PathBuf {
    cache.join("git").join(hashed(location.trim_end_matches('/')))
}

fn hashed(location: &str) -> String {
    format!("{:032x}", xxh3_128(location.as_bytes()))
}

impl Slot {
    /// Locks the slot at `path`, and waits if another process has it.
    pub fn lock(path: PathBuf) -> Result<Self> {
        let open = || -> io::Result<File> {
            let mut folder = DirBuilder::new();
            // Only the user may enter the folder, since archives and repositories may be private.
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
            folder.recursive(true).create(path.parent().unwrap_or(&path))?;
            let mut options = File::options();
            options.read(true).write(true).create(true).truncate(false);
            let lock = options.open(path.with_extension("lock"))?;
            lock.lock()?;
            Ok(lock)
        };
        let lock = open().with_context(|| unwritable(&path))?;
        Ok(Self { path, lock })
    }

    /// The path at which the next version is written before it replaces the cached one.
    pub fn part(&self) -> PathBuf {
        self.path.with_extension("part")
    }

    /// The version of the cached file, if that is known and the file is intact.
    pub fn version(&self) -> Option<Version> {
        let mut record = Vec::new();
        (&self.lock).rewind().and_then(|()| (&self.lock).read_to_end(&mut record)).ok()?;
        let version: Version = serde_json::from_slice(&record).ok()?;
        (fs::metadata(&self.path).ok()?.len() == version.length).then_some(version)
    }

    /// Replaces the cached file by the new version, unless the two are the same.
    pub fn commit(&self, version: Option<&Version>) -> Result<()> {
        let replace = || -> io::Result<()> {
            // Clear the old version first, so that a kill cannot leave it beside the new bytes.
            self.lock.set_len(0)?;
            if digest(&self.path).ok() != Some(digest(&self.part())?) {
                File::options().write(true).open(self.part())?.sync_all()?;
                fs::rename(self.part(), &self.path)?;
            }
            (&self.lock).rewind()?;
            version.map_or(Ok(()), |version| Ok(serde_json::to_writer(&self.lock, version)?))
        };
        replace().with_context(|| unwritable(&self.path))
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // What cannot be removed now is overwritten by the next download.
        let _ = fs::remove_file(self.part());
        let _ = fs::remove_dir_all(self.part());
    }
}

pub fn unwritable(path: &Path) -> String {
    format!("cannot write {} (TYPOMINE_CACHE chooses the cache folder)", path.display())
}

fn digest(path: &Path) -> io::Result<u128> {
    let mut file = File::open(path)?;
    let mut hasher = Xxh3::new();
    let mut buffer = vec![0; 1 << 16];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hasher.digest128()),
            count => hasher.update(&buffer[..count]),
        }
    }
}
