//! Opens the tree that `--for` names.

use crate::ingest::discover::is_bare_repository;
use crate::ingest::git::{History, Snapshot};
use crate::model::WordCounts;
use crate::tree::{self, Files, Folder};
use anyhow::{Context, Result};
use std::path::Path;

/// A folder, or the commit at HEAD of a bare repository.
pub enum Tree {
    Folder(Folder),
    Commit(Snapshot),
}

impl Tree {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            if !is_bare_repository(path) {
                return Folder::open(path).map(Self::Folder);
            }
            let history = History::open(path, &[])?;
            match history.tip() {
                Some(commit) => history.snapshot(&commit).map(Self::Commit),
                None => Ok(Self::Folder(Folder::default())),
            }
        };
        open().with_context(|| format!("cannot read the tree {}", path.display()))
    }

    pub fn files(&self) -> &dyn Files {
        match self {
            Self::Folder(folder) => folder,
            Self::Commit(snapshot) => snapshot,
        }
    }

    pub fn count_words(&self) -> WordCounts {
        tree::count(self.files())
    }

    /// What was passed over so far because it could not be read.
    pub fn warnings(&self) -> Vec<String> {
        self.unreadable().iter().map(|cause| format!("passed over {cause}")).collect()
    }

    fn unreadable(&self) -> Vec<String> {
        match self {
            Self::Folder(folder) => folder.unreadable(),
            Self::Commit(snapshot) => snapshot
                .missing()
                .iter()
                .map(|id| format!("blob {id} is missing or corrupt"))
                .collect(),
        }
    }
}
