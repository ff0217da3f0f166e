//! Lists the repositories, Maildirs and files under a path.

use super::location::displayed;
use anyhow::Result;
use rustc_hash::FxHashSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Something that may be a source. Its path is canonical, so that one source has one location.
pub enum Found {
    /// A file and its size. Whether it holds mail shows only when it is opened.
    File(PathBuf, u64),
    Repository(PathBuf),
    Maildir(PathBuf),
    Unreadable(PathBuf, String),
}

impl Found {
    pub fn path(&self) -> &Path {
        let (Self::File(path, _)
        | Self::Repository(path)
        | Self::Maildir(path)
        | Self::Unreadable(path, _)) = self;
        path
    }

    pub fn file_size(&self) -> Option<u64> {
        if let Self::File(_, size) = self { Some(*size) } else { None }
    }
}

#[derive(Default)]
pub struct Listing {
    pub found: Vec<Found>,
    /// The entries that cannot be sources: devices, broken links and links that loop.
    pub unrelated: Vec<String>,
}

/// Lists what is under `root`, without the files for which `is_hidden` is true.
pub fn list(root: &Path, is_hidden: impl Fn(&Path) -> bool) -> Result<Listing> {
    let mut listing = Listing::default();
    let mut folders = FxHashSet::default();
    let mut entries =
        WalkDir::new(dunce::canonicalize(root)?).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(root).to_owned();
                match error.io_error().filter(|_| !path.is_symlink() || path.exists()) {
                    Some(cause) => listing.found.push(Found::Unreadable(path, cause.to_string())),
                    None => listing.unrelated.push(displayed(&path)),
                }
                continue;
            }
        };
        let path = dunce::canonicalize(entry.path()).unwrap_or_else(|_| entry.path().to_owned());
        if entry.file_type().is_dir() {
            if !folders.insert(path.clone()) {
                entries.skip_current_dir();
            } else if is_repository(&path) {
                entries.skip_current_dir();
                listing.found.push(Found::Repository(path));
            } else if is_maildir(&path) {
                listing.found.push(Found::Maildir(path));
            }
        } else if !(entry.depth() > 1 && entry.path().parent().is_some_and(is_part_of_maildir)) {
            match entry.metadata() {
                _ if is_hidden(&path) => {}
                Ok(file) if file.is_file() => listing.found.push(Found::File(path, file.len())),
                _ => listing.unrelated.push(displayed(&path)),
            }
        }
    }
    Ok(listing)
}

pub fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists() || is_bare_repository(folder)
}

pub fn is_bare_repository(folder: &Path) -> bool {
    folder.join("HEAD").is_file() && folder.join("objects").is_dir()
}

/// Whether the folder is a Maildir. Copies often lose empty folders, so not all of `cur`, `new` and
/// `tmp` are required. `new` alone is too common a name to be enough.
fn is_maildir(folder: &Path) -> bool {
    let has = |name: &str| folder.join(name).is_dir();
    has("cur") || (has("new") && has("tmp"))
}

fn is_part_of_maildir(folder: &Path) -> bool {
    ["cur", "new", "tmp"].iter().any(|name| folder.ends_with(name))
        && folder.parent().is_some_and(is_maildir)
}

/// The top of the work tree that holds the folder.
pub fn work_tree_around(folder: &Path) -> Option<PathBuf> {
    let folder = dunce::canonicalize(folder).ok()?;
    folder.ancestors().skip(1).find(|above| above.join(".git").exists()).map(Path::to_owned)
}

/// The repositories in a work tree, such as submodules, which [`list`] does not go down to.
pub fn inside_work_tree(top: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut pending = Vec::from_iter(top.join(".git").exists().then(|| top.to_owned()));
    while let Some(folder) = pending.pop() {
        let entries: Vec<fs::DirEntry> =
            fs::read_dir(&folder).into_iter().flatten().flatten().collect();
        // Look for `.git` or `HEAD` in the listing first, which saves system calls in most folders.
        let has_a_sign = entries
            .iter()
            .map(fs::DirEntry::file_name)
            .any(|name| name == ".git" || name == "HEAD");
        if folder != top && has_a_sign && is_repository(&folder) {
            found.push(folder);
            continue;
        }
        let folders =
            entries.iter().filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        pending.extend(folders.filter(|entry| entry.file_name() != ".git").map(fs::DirEntry::path));
    }
    found
}
