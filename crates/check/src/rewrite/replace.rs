//! Replaces a file atomically.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::RwLock;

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
    draft.persist(target).map(drop).map_err(|failure| failure.error)
}
