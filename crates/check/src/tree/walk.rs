//! Lists the files of a folder by git's rules: what git tracks, and whatever else it does not
//! ignore.
//!
//! The `ignore` crate is not used here, because it reads `*.{c,o}` and `.ignore` as ripgrep does.

use gix::bstr::{BStr, BString, ByteSlice};
use gix::glob::pattern::Case;
use gix_ignore::Search;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const VERSION_CONTROL: [&str; 4] = [".git", ".hg", ".svn", ".jj"];

/// What a repository says about the files of its work tree.
#[derive(Default)]
pub struct Tracking {
    /// The paths in the index, sorted.
    pub tracked: Vec<BString>,
    /// The files of ignore rules that lie outside the work tree, the weakest first.
    pub exclude_files: Vec<PathBuf>,
}

impl Tracking {
    fn has_file(&self, path: &BStr) -> bool {
        self.tracked.binary_search_by(|tracked| tracked.as_bstr().cmp(path)).is_ok()
    }

    fn has_folder(&self, path: &BStr) -> bool {
        let prefix = BString::from([path.as_bytes(), b"/"].concat());
        let first = self.tracked.partition_point(|tracked| *tracked < prefix);
        self.tracked.get(first).is_some_and(|tracked| tracked.starts_with(&prefix))
    }
}

/// A file or link of a folder.
pub struct Listed {
    /// The path from the root.
    pub path: PathBuf,
    pub is_link: bool,
}

/// The result of a walk. All paths are relative to the root.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<Listed>,
    /// The files and folders that were passed over: ignored ones, and other repositories.
    pub passed_over: FxHashSet<PathBuf>,
    /// The folders that could not be listed, each with the cause.
    pub unreadable: Vec<(PathBuf, String)>,
}

impl Listing {
    /// Whether this path from the root was passed over, or lies in a folder that was.
    pub fn passes_over(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.passed_over.contains(above))
    }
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
    /// Whether git ignores the folder, so that only its tracked files count.
    is_ignored: bool,
}

/// Walks the folder without following links. `tracking` is `None` outside a repository.
pub fn walk(root: &Path, tracking: Option<&Tracking>) -> Listing {
    let outside = tracking.iter().flat_map(|tracking| &tracking.exclude_files);
    let rules = outside.fold(None, |weaker, file| Rules::read(file, 0, weaker));
    let mut level = vec![Pending { path: PathBuf::new(), rules, is_ignored: false }];
    let mut all = Listing::default();
    while !level.is_empty() {
        let results: Vec<_> = level.par_iter().map(|folder| folder.list(root, tracking)).collect();
        for (folder, result) in std::mem::take(&mut level).into_iter().zip(results) {
            match result {
                Ok((listing, subfolders)) => {
                    all.files.extend(listing.files);
                    all.passed_over.extend(listing.passed_over);
                    level.extend(subfolders);
                }
                Err(error) => all.unreadable.push((folder.path, error.to_string())),
            }
        }
    }
    // This is git's order, so a checkout and its commit list their files alike.
    all.files.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    all
}

/// A relative path as git spells it, with `/` between folders.
pub fn git_spelling(path: &Path) -> BString {
    let bytes = path.as_os_str().as_encoded_bytes();
    if cfg!(windows) { bytes.replace("\\", "/").into() } else { bytes.into() }
}

impl Pending {
    fn list(&self, root: &Path, tracking: Option<&Tracking>) -> io::Result<(Listing, Vec<Self>)> {
        let mut listing = Listing::default();
        let mut subfolders = Vec::new();
        let place = root.join(&self.path);
        let entries = fs::read_dir(&place)?.map(|entry| {
            let entry = entry?;
            Ok((entry.file_name(), entry.file_type()?))
        });
        let entries: Vec<(_, FileType)> = entries.collect::<io::Result<_>>()?;
        let length = self.path.as_os_str().len();
        let is_other_repository = |tracking: &Tracking| {
            entries.iter().any(|(name, _)| name == ".git")
                && !tracking.has_folder(git_spelling(&self.path).as_bstr())
        };
        if length > 0 && tracking.is_some_and(is_other_repository) {
            listing.passed_over.insert(self.path.clone());
            return Ok((listing, subfolders));
        }
        let mut rules = self.rules.clone();
        if entries.iter().any(|(name, kind)| name == ".gitignore" && kind.is_file()) {
            rules = Rules::read(&place.join(".gitignore"), length + usize::from(length > 0), rules);
        }
        for (name, kind) in entries {
            if VERSION_CONTROL.iter().any(|own| name == *own) {
                continue;
            }
            let path = self.path.join(name);
            let spelled = git_spelling(&path);
            let is_ignored =
                self.is_ignored || Rules::ignore(rules.as_deref(), &spelled, kind.is_dir());
            let is_tracked = |tracking: &Tracking| match kind.is_dir() {
                true => tracking.has_folder(spelled.as_bstr()),
                false => tracking.has_file(spelled.as_bstr()),
            };
            if is_ignored && !tracking.is_some_and(is_tracked) {
                listing.passed_over.insert(path);
            } else if kind.is_dir() {
                subfolders.push(Self { path, rules: rules.clone(), is_ignored });
            } else if kind.is_file() || kind.is_symlink() {
                listing.files.push(Listed { path, is_link: kind.is_symlink() });
            }
        }
        Ok((listing, subfolders))
    }
}

impl Rules {
    /// Puts the rules of `file` on top of `weaker`. As in git, an unreadable file has no rules.
    fn read(file: &Path, prefix_length: usize, weaker: Option<Arc<Self>>) -> Option<Arc<Self>> {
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
