//! Gives the checker what the user's database adds to the embedded corpus.

use crate::store::Store;
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;
use typomine_check::{Learned, Settings, Tree, TreeCheck};

/// The entries and reviews of the database, if there is one.
pub fn learned(store: Option<&Store>) -> Result<Arc<Learned>> {
    let entries = store.map(Store::entries).transpose()?.unwrap_or_default();
    let reviews = store.map(Store::reviews).transpose()?.unwrap_or_default();
    Ok(Arc::new(Learned::new(entries, reviews)))
}

/// Opens the tree that `--for` names, for a command that may overwrite the file `output`.
pub fn open_tree(path: &Path, output: Option<&Path>) -> Result<Tree> {
    typomine_check::open_tree(path, output, &Settings::from_environment())
}

pub fn tree_check<'a>(tree: &'a Tree, store: Option<&Store>) -> Result<TreeCheck<'a>> {
    Ok(TreeCheck::new(tree, learned(store)?))
}
