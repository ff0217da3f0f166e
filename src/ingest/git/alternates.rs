//! The other folders in which a repository looks for objects, as after `git clone --shared`.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Lists the object folder `own` and, recursively, its alternates. A relative path starts from the
/// folder that names it.
pub fn object_folders(own: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    let mut pending = vec![own.to_owned()];
    while let Some(folder) = pending.pop() {
        let Some(folder) = fs::canonicalize(folder).ok().filter(|folder| !folders.contains(folder))
        else {
            continue;
        };
        let list = fs::read(folder.join("info/alternates")).unwrap_or_default();
        let named = gix::odb::alternate::parse(&list).unwrap_or_default();
        pending.extend(named.iter().rev().map(|path| folder.join(path)));
        folders.push(folder);
    }
    folders
}

/// Makes an object folder that has these alternates.
pub fn write(objects: &Path, alternates: &[PathBuf]) -> io::Result<()> {
    let lines: Vec<&[u8]> =
        alternates.iter().map(|path| path.as_os_str().as_encoded_bytes()).collect();
    fs::create_dir_all(objects.join("info"))?;
    fs::write(objects.join("info/alternates"), lines.join(&b'\n'))
}
