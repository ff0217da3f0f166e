//! The files that make up a database: itself, its journals and its lock.

use std::fs;
use std::path::{Path, PathBuf};

/// The file beside the database whose name has this suffix, such as `-wal`.
pub fn sibling(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Whether `path` is, by any name, the database or one of the files beside it.
pub fn belongs_to(database: &Path, path: &Path) -> bool {
    let database = fs::canonicalize(database).unwrap_or_else(|_| database.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let resolved = fs::canonicalize(folder.unwrap_or(Path::new(".")))
        .ok()
        .zip(path.file_name())
        .map(|(folder, name)| folder.join(name));
    ["", "-wal", "-shm", "-journal", "-lock"].iter().any(|suffix| {
        let own = sibling(&database, suffix);
        resolved.as_ref() == Some(&own) || is_same_file(&own, path)
    })
}

/// Compares two files without opening them, because closing any handle to the database would drop
/// SQLite's POSIX locks on it.
#[cfg(unix)]
fn is_same_file(a: &Path, b: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
    identity(a).is_some_and(|a| Some(a) == identity(b))
}

#[cfg(not(unix))]
fn is_same_file(a: &Path, b: &Path) -> bool {
    same_file::is_same_file(a, b).unwrap_or(false)
}
