//! Reads the entries that an export selects, and the lines behind them.

use super::Tree;
use super::export_for::entries_for;
use super::extension::extended;
use crate::export::{Export, Format, Known, Misspelling, Selection, Stock, builtin};
use crate::model::{RunName, Within};
use crate::store::Store;
use anyhow::{Context, Result, ensure};

/// Gathers an export. With no database, it holds the built-in dictionary or a tree's predictions.
pub fn export(
    store: Option<&Store>,
    format: Format,
    selection: &Selection,
    with_evidence: bool,
) -> Result<Export> {
    let open = |root| super::open_tree(root, selection.output.as_deref());
    let tree = selection.tree.as_deref().map(open).transpose()?;
    let read = || {
        check_projects(store, &selection.within.projects)?;
        let mut misspellings = match store {
            _ if selection.builtin && selection.phrases => builtin::phrases()?,
            _ if selection.builtin => builtin::words(selection.extended)?,
            Some(store) if selection.phrases => Misspelling::of_dictionary(store.phrases()?),
            Some(store) if selection.extended => {
                extended(store, learned(store, selection, with_evidence)?)?
            }
            Some(store) => learned(store, selection, with_evidence)?,
            None => Vec::new(),
        };
        if let Some(tree) = &tree {
            misspellings = entries_for(tree, store, format, selection, misspellings)?;
        }
        if let Some(run) = selection.new_in {
            keep_added(store, run, &mut misspellings)?;
        }
        let known = Known::read(&selection.new_to, selection.folder(), &misspellings)?;
        let mut export = Export::new(format, selection, &known, misspellings)?;
        export.warnings.extend(tree.iter().flat_map(Tree::warnings));
        if let Some(store) = store.filter(|_| with_evidence || format.needs_lines()) {
            add_evidence(store, &selection.within, &mut export)?;
        } else if selection.builtin && with_evidence {
            export.lines = builtin::linked_fixes()?;
        }
        Ok(export)
    };
    store.map_or_else(read, |store| store.snapshot(read))
}

/// Keeps the entries that a run added to the dictionary.
fn keep_added(store: Option<&Store>, run: RunName, all: &mut Vec<Misspelling>) -> Result<()> {
    let added = store.context("--new-in needs a database")?.entries_added_by(run)?;
    all.retain_mut(|Misspelling { word, entries, .. }| {
        entries.retain(|entry| added.contains(&(word.clone(), entry.correction.clone())));
        !entries.is_empty()
    });
    Ok(())
}

fn add_evidence(store: &Store, within: &Within, export: &mut Export) -> Result<()> {
    let pairs = export.entries().map(|entry| (&*entry.misspelling, &*entry.correction));
    export.lines = store.fixed_lines(&pairs.collect::<Vec<_>>(), within)?;
    export.stored_use = store.tree_use(export.entries().map(|entry| &*entry.misspelling))?;
    Ok(())
}

/// The misspellings of the database that have a fix within the chosen changes.
fn learned(store: &Store, selection: &Selection, with_evidence: bool) -> Result<Vec<Misspelling>> {
    let everywhere = stock(store, selection, &Within::default())?;
    let selected = match selection.within.is_everything() {
        true => everywhere.clone(),
        false => stock(store, selection, &selection.within)?,
    };
    let mut misspellings = Misspelling::group(everywhere, selected);
    if with_evidence || selection.needs_spread() {
        add_spread(store, selection, &mut misspellings)?;
    }
    Ok(misspellings)
}

fn stock(store: &Store, selection: &Selection, within: &Within) -> Result<Stock> {
    let mut stock = Stock::default();
    if selection.wants_dictionary() {
        stock.dictionary = match within.is_everything() {
            true => store.entries()?,
            false => store.entries_within(within)?,
        };
    }
    let classes = selection.data_classes();
    if !classes.is_empty() {
        stock.data = store.class_entries(&classes, within)?;
    }
    Ok(stock)
}

fn add_spread(store: &Store, selection: &Selection, sorted: &mut [Misspelling]) -> Result<()> {
    let with_data = !selection.data_classes().is_empty();
    for (word, correction, spread) in store.spreads(&selection.within, with_data)? {
        if let Ok(at) = sorted.binary_search_by(|misspelling| misspelling.word.cmp(&word)) {
            sorted[at].spread.insert(correction, spread);
        }
    }
    Ok(())
}

/// Refuses a project that the database lacks, since a mistyped name would give an empty file.
pub(super) fn check_projects(store: Option<&Store>, projects: &[String]) -> Result<()> {
    if projects.is_empty() {
        return Ok(());
    }
    let names = store.map(Store::project_names).transpose()?.unwrap_or_default();
    for project in projects {
        ensure!(
            names.contains(project),
            "no change belongs to the project {project:?}; the database has {}",
            if names.is_empty() { "none".into() } else { names.join(", ") }
        );
    }
    Ok(())
}
