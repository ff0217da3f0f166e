//! The files of a tree as git stores them: those of the index, or of HEAD in a bare repository.

use super::blobs::Blobs;
use super::{Changes, Git, fields, path_of};
use crate::tree::folder::{Folder, Listed};
use crate::tree::{Files, INCLUDED_FILE_BYTES, TREE_FILE_BYTES, Unread};
use anyhow::{Context, Result};
use gix::bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;
use typomine_text::decode;
use xxhash_rust::xxh3::xxh3_64;

pub struct Stored {
    git: Git,
    /// All the files. Those without a blob in `ids` are read from disk.
    folder: Folder,
    ids: FxHashMap<String, String>,
    blobs: Blobs,
}

/// One line of `git ls-files --stage` or `git ls-tree`.
struct Entry<'a> {
    path: &'a [u8],
    id: &'a [u8],
    is_link: bool,
}

impl<'a> Entry<'a> {
    /// Returns `None` for a submodule.
    fn new(mode: &[u8], id: &'a [u8], path: &'a [u8]) -> Option<Self> {
        (mode != b"160000").then_some(Self { path, id, is_link: mode == b"120000" })
    }
}

impl Stored {
    /// The files as the next commit would have them, less those that a sparse checkout leaves out.
    ///
    /// A file is read from disk if it is not among the `changes` and git finds it unmodified. That
    /// is quicker than unpacking it, and shares the cache with a check of the work tree.
    pub fn index(git: &Git, changes: &Changes) -> Result<Self> {
        let (listed, modified) = rayon::join(
            || git.run(&["ls-files", "-z", "--stage", "-t"]),
            || git.run(&["diff-files", "-z", "--name-only", "--ignore-submodules"]),
        );
        let listed = listed.context("cannot read the index")?;
        let modified = modified?;
        let modified = FxHashSet::from_iter(fields(&modified));
        let mut stored = Vec::new();
        let mut unmodified = Vec::new();
        for line in fields(&listed) {
            let Some((about, path)) = line.split_once_str("\t") else { continue };
            let [tag, mode, id, b"0"] = Vec::from_iter(about.split_str(" "))[..] else { continue };
            let Some(entry) = Entry::new(mode, id, path) else { continue };
            let is_left_out = tag == b"S";
            if changes.has(&decode(path)) || modified.contains(path) || entry.is_link {
                stored.push(entry);
            } else if !is_left_out {
                unmodified.push(path);
            }
        }
        Ok(Self::new(git, stored, git.on_disk(unmodified)))
    }

    /// The files of HEAD. There are none before the first commit.
    pub fn head(git: &Git) -> Result<Self> {
        let listed = match git.commit("HEAD")? {
            Some(head) => git.run(&["ls-tree", "-z", "-r", &head])?,
            None => Vec::new(),
        };
        let entries = fields(&listed).filter_map(|line| {
            let (about, path) = line.split_once_str("\t")?;
            let [mode, _, id] = Vec::from_iter(about.split_str(" "))[..] else { return None };
            Entry::new(mode, id, path)
        });
        Ok(Self::new(git, entries.collect(), Vec::new()))
    }

    fn new(git: &Git, stored: Vec<Entry<'_>>, mut files: Vec<Listed>) -> Self {
        let mut ids = FxHashMap::default();
        for Entry { path, id, is_link } in stored {
            files.push(Listed { path: path_of(path), is_link, stamp: Some(xxh3_64(id)) });
            ids.extend((!is_link).then(|| (decode(path).into_owned(), decode(id).into_owned())));
        }
        // A bare partial clone would fetch all that it lacks, one blob at a time.
        let blobs = Blobs::new(git, !git.is_bare);
        Self { git: git.clone(), folder: Folder::new(&git.root, files), ids, blobs }
    }
}

impl Files for Stored {
    fn paths(&self) -> &[String] {
        self.folder.paths()
    }

    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        self.try_read(index, buffer).is_ok()
    }

    fn try_read(&self, index: usize, buffer: &mut Vec<u8>) -> Result<(), Unread> {
        match self.ids.get(&self.paths()[index]) {
            Some(id) => self.blobs.read(id, TREE_FILE_BYTES, buffer),
            None => self.folder.try_read(index, buffer),
        }
    }

    fn try_read_large(&self, index: usize, buffer: &mut Vec<u8>) -> Result<(), Unread> {
        match self.ids.get(&self.paths()[index]) {
            Some(id) => self.blobs.read(id, INCLUDED_FILE_BYTES, buffer),
            None => self.folder.try_read_large(index, buffer),
        }
    }

    fn exact_path(&self, index: usize) -> &Path {
        self.folder.exact_path(index)
    }

    fn stamp(&self, index: usize) -> Option<u64> {
        self.folder.stamp(index)
    }

    fn hides(&self, path: &str) -> bool {
        self.git.could_add(path)
    }
}
