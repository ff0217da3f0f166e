//! Lists the files of a folder that is in no repository, less what its `.gitignore` files name.
//!
//! The `ignore` crate is not used here, because it reads `*.{c,o}` and `.ignore` as ripgrep does.

use super::folder::{Listed, git_spelling};
use gix::bstr::ByteSlice;
use gix::glob::pattern::Case;
use gix_ignore::Search;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const VERSION_CONTROL: [&str; 4] = [".git", ".hg", ".svn", ".jj"];

/// The files of a tree on disk. All paths are relative to the root.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<Listed>,
    /// The files among them that git does not track, spelled as [`super::Files::paths`] does.
    pub untracked: FxHashSet<String>,
    /// The folders that could not be listed, each with the cause.
    pub unreadable: Vec<(PathBuf, String)>,
}

/// The ignore rules of one file, linked to the weaker rules that they override.
struct Rules {
    search: Search,
    /// The length of the path of the folder that the patterns are relative to, with its slash.
    prefix_length: usize,
    weaker: Option<Arc<Rules>>,
}

/// A folder that is still to be listed.
struct Pending {
    path: PathBuf,
    rules: Option<Arc<Rules>>,
}

/// Walks the folder without following links.
pub fn walk(root: &Path) -> Listing {
    let mut level = vec![Pending { path: PathBuf::new(), rules: None }];
    let mut all = Listing::default();
    while !level.is_empty() {
        let results: Vec<_> = level.par_iter().map(|folder| folder.list(root)).collect();
        for (folder, result) in std::mem::take(&mut level).into_iter().zip(results) {
            match result {
                Ok((files, subfolders)) => {
                    all.files.extend(files);
                    level.extend(subfolders);
                }
                Err(error) => all.unreadable.push((folder.path, error.to_string())),
            }
        }
    }
    all
}

/// Whether a path from the root lies in a folder such as `.git`.
pub fn is_of_version_control(path: &Path) -> bool {
    path.iter().any(|name| VERSION_CONTROL.iter().any(|own| name == *own))
}

/// Whether [`walk`] would pass over a file at this path from the root, because a `.gitignore` file
/// names it or one of its folders.
pub fn is_ignored(root: &Path, path: &Path) -> bool {
    let mut rules = None;
    let mut inner = PathBuf::new();
    path.iter().any(|name| {
        rules = Rules::read(root, &inner, rules.take());
        inner.push(name);
        Rules::ignore(rules.as_deref(), &git_spelling(&inner), inner != path)
    })
}

impl Pending {
    fn list(&self, root: &Path) -> io::Result<(Vec<Listed>, Vec<Self>)> {
        let mut files = Vec::new();
        let mut subfolders = Vec::new();
        let place = root.join(&self.path);
        let entries = fs::read_dir(&place)?.map(|entry| {
            let entry = entry?;
            Ok((entry.file_name(), entry.file_type()?))
        });
        let entries: Vec<(_, FileType)> = entries.collect::<io::Result<_>>()?;
        let mut rules = self.rules.clone();
        if entries.iter().any(|(name, kind)| name == ".gitignore" && kind.is_file()) {
            rules = Rules::read(root, &self.path, rules);
        }
        for (name, kind) in entries {
            let is_version_control = is_of_version_control(name.as_ref());
            let path = self.path.join(name);
            if is_version_control
                || Rules::ignore(rules.as_deref(), &git_spelling(&path), kind.is_dir())
            {
                continue;
            }
            match kind.is_dir() {
                true => subfolders.push(Self { path, rules: rules.clone() }),
                false => files.extend(Listed::at(root, path)),
            }
        }
        Ok((files, subfolders))
    }
}

impl Rules {
    /// Puts the rules of a folder on top of `weaker`. As in git, an unreadable file has no rules.
    fn read(root: &Path, folder: &Path, weaker: Option<Arc<Self>>) -> Option<Arc<Self>> {
        let file = &root.join(folder).join(".gitignore");
        let length = folder.as_os_str().len();
        let prefix_length = length + usize::from(length > 0);
        let mut search = Search::default();
        let added = fs::read(file)
            .and_then(|bytes| search.add_patterns_buffer(&bytes, file, None, Default::default()));
        if added.is_ok() { Some(Arc::new(Self { search, prefix_length, weaker })) } else { weaker }
    }

    fn ignore(strongest: Option<&Self>, path: &[u8], is_folder: bool) -> bool {
        let mut all = std::iter::successors(strongest, |rules| rules.weaker.as_deref());
        let deciding = all.find_map(|rules| {
            let path = path[rules.prefix_length..].as_bstr();
            rules.search.pattern_matching_relative_path(path, Some(is_folder), Case::Sensitive)
        });
        deciding.is_some_and(|found| !found.pattern.is_negative())
    }
}
