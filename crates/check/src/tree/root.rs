//! Decides which tree a path belongs to.

use std::env;
use std::path::{Path, PathBuf};

/// The top of the git work tree that holds this absolute path, if there is one.
pub fn work_tree_of(path: &Path) -> Option<&Path> {
    let has_repository = |folder: &&Path| {
        let git = folder.join(".git");
        git.is_file() || git.join("HEAD").is_file()
    };
    path.ancestors().find(has_repository)
}

/// The root of the tree for an absolute path outside any repository: the current folder if the
/// path lies in it, and else the nearest folder.
///
/// The result is `None` for a file that lies directly in a folder such as the home folder, since
/// its neighbours are no project and may be very many.
pub fn plain_root(path: &Path, is_folder: bool, current: &Path) -> Option<PathBuf> {
    if path.starts_with(current) && !holds_many_projects(current) {
        Some(current.to_owned())
    } else if is_folder {
        Some(path.to_owned())
    } else {
        path.parent().filter(|folder| !holds_many_projects(folder)).map(Path::to_owned)
    }
}

fn holds_many_projects(folder: &Path) -> bool {
    let shared = [dirs::home_dir(), Some(env::temp_dir())].into_iter().flatten();
    shared.flat_map(|shared| shared.canonicalize()).any(|shared| shared.starts_with(folder))
}

/// The relative path from the folder `from` to `to`. Both must be absolute, and hold no links.
pub fn relative_path(from: &Path, to: &Path) -> PathBuf {
    let climbs = from.ancestors().enumerate().find_map(|(steps, ancestor)| {
        let rest = to.strip_prefix(ancestor).ok()?;
        Some(std::iter::repeat_n(Path::new(".."), steps).chain([rest]).collect())
    });
    climbs.unwrap_or_else(|| to.to_owned())
}

/// An absolute path without the links in its folders. The file itself may be a link, and neither it
/// nor its folders need exist.
pub fn with_real_folder(path: &Path) -> PathBuf {
    let real = path
        .ancestors()
        .skip(1)
        .find_map(|folder| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?)));
    real.unwrap_or_else(|| path.to_owned())
}
