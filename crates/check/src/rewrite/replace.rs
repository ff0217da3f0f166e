//! Replaces files atomically.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::RwLock;
use tempfile::TempPath;

/// Held for reading as long as a temporary file exists.
static REPLACING: RwLock<()> = RwLock::new(());

/// Waits for the replacements that are under way, and lets no other start. Call it before ending
/// the process on a signal, so that no temporary file is left behind.
pub fn stop_replacing() {
    std::mem::forget(REPLACING.write());
}

/// Writes `content` to a temporary file beside `target`, and renames it to `target`. The new file
/// keeps the old one's mode and, where allowed, its owner. `target` is an absolute path.
pub fn replace_file(target: &Path, content: &[u8]) -> io::Result<()> {
    let _replacing = REPLACING.read();
    Ok(draft(target, content)?.persist(target)?)
}

/// Does what [`replace_file`] does for all of these files, or for none. They must exist. The error has
/// the index of the file that failed.
pub fn replace_files(files: &[(&Path, Vec<u8>)]) -> Result<(), (usize, io::Error)> {
    let _replacing = REPLACING.read();
    let mut drafts = Vec::new();
    for (index, (target, content)) in files.iter().enumerate() {
        drafts.push(draft(target, content).map_err(|error| (index, error))?);
    }
    let mut replaced: Vec<(&Path, Vec<u8>)> = Vec::new();
    for (index, (new, (target, _))) in drafts.into_iter().zip(files).enumerate() {
        match fs::read(target).and_then(|old| Ok(new.persist(target).map(|()| old)?)) {
            Ok(old) => replaced.push((target, old)),
            Err(error) => return Err((index, replaced.iter().fold(error, restore))),
        }
    }
    Ok(())
}

/// Gives a file its old text again after an error, to which it adds any failure of its own.
fn restore(error: io::Error, (target, old): &(&Path, Vec<u8>)) -> io::Error {
    match draft(target, old).and_then(|old| Ok(old.persist(target)?)) {
        Ok(()) => error,
        Err(cause) => {
            io::Error::other(format!("{error}; {} keeps its new text: {cause}", target.display()))
        }
    }
}

/// Writes the temporary file that will replace `target`.
fn draft(target: &Path, content: &[u8]) -> io::Result<TempPath> {
    let folder = target.parent().unwrap_or(target);
    // `File::create_new` lets the user's umask set the mode, as for any other new file.
    let mut draft = tempfile::Builder::new()
        .prefix(".typomine")
        .make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(target) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(draft.as_file(), Some(existing.uid()), Some(existing.gid()));
        }
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file_mut().write_all(content)?;
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn if_one_file_cannot_be_replaced_none_is() {
        let folder = tempfile::tempdir().unwrap();
        let first = folder.path().join("first");
        fs::write(&first, "old").unwrap();
        fs::create_dir(folder.path().join("folder")).unwrap();
        // The first of these fails as it is drafted, and the second as it is moved into place.
        for second in ["missing/second", "folder"].map(|name| folder.path().join(name)) {
            let failure = replace_files(&[(&first, b"new".into()), (&second, b"new".into())]);
            assert_eq!(failure.unwrap_err().0, 1);
            assert_eq!(fs::read(&first).unwrap(), b"old");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        }
    }
}
