//! Gives the checker what the user's database adds to the embedded corpus.

use crate::store::Store;
use anyhow::Result;
use typomine_check::{Tree, TreeCheck};

/// Prepares to judge a tree with the entries and reviews of the database, if there is one.
pub fn tree_check<'a>(tree: &'a Tree, store: Option<&Store>) -> Result<TreeCheck<'a>> {
    let entries = store.map(Store::entries).transpose()?.unwrap_or_default();
    let reviews = store.map(Store::reviews).transpose()?.unwrap_or_default();
    Ok(TreeCheck::new(tree, entries, reviews))
}
