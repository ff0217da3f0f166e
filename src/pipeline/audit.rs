//! Gathers what `audit` judges a dictionary by: the database, if there is one, and a tree.

use super::Tree;
use crate::audit::{Auditor, Complaint, Survey};
use crate::export::{Dictionary, List};
use crate::lexicon::corpus;
use crate::predict::CorpusAndOwn;
use crate::store::Store;
use anyhow::Result;
use std::path::Path;

pub struct Audit {
    /// Worst first.
    pub complaints: Vec<Complaint>,
    /// What was passed over, such as a file of the tree that could not be read.
    pub warnings: Vec<String>,
}

/// `output` is where the result will be saved. In the tree, that file is no use of its words.
pub fn audit(
    store: Option<&Store>,
    dictionary: &Dictionary,
    root: Option<&Path>,
    output: Option<&Path>,
) -> Result<Audit> {
    let tree = root.map(Tree::open).transpose()?;
    let counts = tree.as_ref().map(Tree::count_words);
    let read = || {
        let entries = store.map(Store::entries).transpose()?.unwrap_or_default();
        let (folder, fixes) = (root.unwrap_or(Path::new(".")), CorpusAndOwn::of(&entries));
        // The installed typos can only be asked about the words that we know of.
        let mut lists = match &counts {
            Some(counts) => dictionary.read(folder, counts.keys().map(|word| &**word))?,
            None if *dictionary == Dictionary::Typos => {
                let words: Vec<String> = corpus::words().chain(fixes.0.keys().cloned()).collect();
                dictionary.read(folder, words.iter().map(String::as_str))?
            }
            None => dictionary.read(folder, std::iter::empty())?,
        };
        lists.retain(|list| !list.is_style);
        let mut auditor = Auditor { fixes, ..Auditor::default() };
        if let Some(store) = store {
            let is_judged = |word: &&str| counts.as_ref().is_none_or(|all| all.contains_key(*word));
            auditor.stored_use = store.tree_use(words(&lists).filter(is_judged))?;
            auditor.reviews = store.reviews()?;
        }
        Ok((lists, auditor))
    };
    let (lists, auditor) = store.map_or_else(read, |store| store.snapshot(read))?;
    let survey = tree.as_ref().zip(counts.as_ref()).map(|(tree, counts)| {
        let own_output =
            root.zip(output).and_then(|(root, file)| index_of(file, root, tree.files().paths()));
        Survey::new(&lists, tree.files(), counts, own_output)
    });
    let mut warnings: Vec<_> = tree.iter().flat_map(Tree::warnings).collect();
    if let Dictionary::File(path) = dictionary
        && words(&lists).next().is_none()
    {
        warnings.push(format!("{} holds no misspellings", path.display()));
    }
    Ok(Audit { complaints: auditor.audit(&lists, survey.as_ref()), warnings })
}

fn words(lists: &[List]) -> impl Iterator<Item = &str> {
    lists.iter().flat_map(|list| list.flagged.keys()).map(String::as_str)
}

fn index_of(file: &Path, root: &Path, paths: &[String]) -> Option<usize> {
    let (file, root) = (file.canonicalize().ok()?, root.canonicalize().ok()?);
    let relative = file.strip_prefix(root).ok()?;
    paths.iter().position(|path| Path::new(path) == relative)
}
