//! Replaces a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes `content` to a draft beside `target`, and renames it over that. The new file keeps the
/// mode of the old one, and its owner where that is allowed. `target` is an absolute path.
pub fn replace_file(target: &Path, content: &[u8]) -> io::Result<()> {
    let folder = target.parent().unwrap_or(target);
    // The draft is created like any other file, so the user's umask decides who may read a new one.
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
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}
