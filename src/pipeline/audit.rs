//! Gathers the evidence by which `audit` judges another checker's dictionary: the database, if
//! there is one, and a tree.

use super::{Tree, TreeCheck};
use crate::audit::{Auditor, Complaint, Presence, Survey, WithOthersFiles};
use crate::export::{Dictionary, List, flagged_by_typos};
use crate::store::Store;
use anyhow::Result;
use rustc_hash::FxHashSet;
use std::path::Path;
use typomine_check::predict::CorpusAndOwn;
use typomine_check::predict::words::Asked;
use typomine_check::tree::{self, Checker};
use typomine_text::lexicon::corpus;
use typomine_text::word_file::fold;

pub struct Audit {
    /// The entries with a fault, worst first.
    pub complaints: Vec<Complaint>,
    /// What was passed over, such as a file of the tree that could not be read.
    pub warnings: Vec<String>,
}

/// Audits a dictionary, for the tree at `root` if there is one. The result will overwrite the file
/// `output`, so the words now in that file are ignored.
pub fn audit(
    store: Option<&Store>,
    dictionary: &Dictionary,
    root: Option<&Path>,
    output: Option<&Path>,
) -> Result<Audit> {
    let tree = root.map(|root| super::open_tree(root, output)).transpose()?;
    let read = || {
        let entries = store.map(Store::entries).transpose()?.unwrap_or_default();
        let mut auditor = Auditor { fixes: CorpusAndOwn::of(&entries), ..Auditor::default() };
        let (lists, survey) = match tree.as_ref().zip(root) {
            Some((tree, root)) => {
                let check = super::tree_check(tree, store)?;
                let lists = lists_for_tree(dictionary, tree, root)?;
                let survey = survey(&lists, tree, &check);
                (lists, Some(survey))
            }
            None => (all_lists(dictionary, &auditor.fixes)?, None),
        };
        if let Some(store) = store {
            let is_judged = |word: &&str| survey.as_ref().is_none_or(|all| all.contains_key(*word));
            auditor.stored_use = store.tree_use(words(&lists).filter(is_judged))?;
            auditor.reviews = store.reviews()?;
        }
        Ok((auditor.audit(&lists, survey.as_ref()), words(&lists).next().is_none()))
    };
    let (complaints, is_empty) = store.map_or_else(read, |store| store.snapshot(read))?;
    let mut warnings: Vec<_> = tree.iter().flat_map(Tree::warnings).collect();
    if let Dictionary::File(path) = dictionary
        && is_empty
    {
        warnings.push(format!("{} holds no misspellings", path.display()));
    }
    Ok(Audit { complaints, warnings })
}

/// Reads the dictionary's lists of misspellings. The installed `typos` program cannot list its own,
/// so it is asked about each word that typomine knows of.
fn all_lists(dictionary: &Dictionary, fixes: &CorpusAndOwn) -> Result<Vec<List>> {
    let known: Vec<String> = match dictionary {
        Dictionary::Typos => corpus::words().chain(fixes.0.keys().cloned()).collect(),
        _ => Vec::new(),
    };
    let mut lists = dictionary.read(Path::new("."), known.iter().map(String::as_str))?;
    lists.retain(|list| !list.is_style);
    Ok(lists)
}

/// The lists of misspellings that the checker loads in this tree, which the user named `root`.
fn lists_for_tree(dictionary: &Dictionary, tree: &Tree, root: &Path) -> Result<Vec<List>> {
    let mut lists = match (dictionary, tree.folder()) {
        // `typos` has its own exceptions for each language, so run it to see what it flags.
        (Dictionary::Typos, Some(_)) => {
            dictionary.read(root, flagged_by_typos(root)?.iter().map(String::as_str))?
        }
        _ => dictionary.read(root, tree.words().words())?,
    };
    let chosen = tree.accepted.codespell_lists();
    let is_loaded =
        |list: &List| list.builtin_name.as_deref().is_none_or(|name| chosen.contains(&name));
    lists.retain(|list| !list.is_style && is_loaded(list));
    Ok(lists)
}

/// Finds where the checker flags the words of its lists, and what `check` makes of those words.
fn survey(lists: &[List], tree: &Tree, check: &TreeCheck<'_>) -> Survey {
    let flags_parts = lists.iter().any(|list| list.flags_parts);
    let checker = if flags_parts { Checker::Typos } else { Checker::Codespell };
    let is_read = |path: &str| tree.is_asked(path) && tree.output.as_deref() != Some(path);
    let flags =
        tree::flags(tree.files(), &tree.accepted, checker, &words(lists).collect(), &is_read);

    let findings = check.word_findings();
    let reported: FxHashSet<String> = findings.iter().map(|finding| fold(&finding.text)).collect();
    let mut survey = Survey::default();
    for (&word, &flags) in &flags {
        let place = format!("{}:{}", tree.path_as_asked(flags.first.0), flags.first.1);
        let is_reported = word.split(['-', '_']).chain([word]).any(|part| reported.contains(part));
        let presence = Presence { flags, place, is_reported, probability: None, unjudged: 0 };
        survey.insert(word.into(), presence);
    }

    let mut asked = Asked::default();
    for (word, listed) in lists.iter().flat_map(|list| &list.flagged) {
        if flags.contains_key(word.as_str()) {
            asked.entry(word).or_default().extend(listed.corrections.iter().cloned());
        }
    }
    for (word, _, probability) in check.probabilities(&WithOthersFiles(tree.files()), &asked) {
        let Some(presence) = survey.get_mut(&word) else { continue };
        match probability {
            Some(new) => presence.probability = Some(presence.probability.unwrap_or(0.0).max(new)),
            None => presence.unjudged += 1,
        }
    }
    survey
}

fn words(lists: &[List]) -> impl Iterator<Item = &str> {
    lists.iter().flat_map(|list| list.flagged.keys()).map(String::as_str)
}
