//! Reads the entries that an export selects, and the lines behind them.

use super::{Tree, TreeCheck};
use crate::export::{Export, Format, Known, Misspelling, Selection, Stock, builtin};
use crate::model::{RunName, Within};
use crate::store::Store;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;

/// Gathers an export. With no database, it holds the built-in dictionary or a tree's predictions.
pub fn export(
    store: Option<&Store>,
    format: Format,
    selection: &Selection,
    with_evidence: bool,
) -> Result<Export> {
    let tree = selection.tree.as_deref().map(Tree::open).transpose()?;
    let read = || {
        check_projects(store, &selection.within.projects)?;
        let mut misspellings = match store {
            _ if selection.builtin && selection.phrases => builtin::phrases()?,
            _ if selection.builtin => builtin::words()?,
            Some(store) if selection.phrases => Misspelling::of_dictionary(store.phrases()?),
            Some(store) => learned(store, selection, with_evidence)?,
            None => Vec::new(),
        };
        if let Some(tree) = &tree {
            misspellings = in_tree(&TreeCheck::new(tree, store)?, selection, misspellings);
        }
        if let Some(run) = selection.new_in {
            keep_added(store, run, &mut misspellings)?;
        }
        let known = Known::read(&selection.new_to, selection.folder(), &misspellings)?;
        let mut export = Export::new(format, selection, &known, misspellings)?;
        export.warnings.extend(tree.iter().flat_map(Tree::warnings));
        if let Some(store) = store.filter(|_| with_evidence || format.needs_lines()) {
            add_evidence(store, &selection.within, &mut export)?;
        }
        Ok(export)
    };
    store.map_or_else(read, |store| store.snapshot(read))
}

/// The learned words that are typos in the tree, and the predicted ones. The model judges only
/// misspellings, so a pair of another class stays if the tree has its word at all.
fn in_tree(
    check: &TreeCheck<'_>,
    selection: &Selection,
    learned: Vec<Misspelling>,
) -> Vec<Misspelling> {
    let findings = if selection.wants_dictionary() { check.word_findings() } else { Vec::new() };
    let mut findings: BTreeMap<_, _> =
        findings.into_iter().map(|finding| (finding.word.clone(), finding)).collect();
    let mut kept = Vec::new();
    for misspelling in learned {
        match findings.remove(&misspelling.word) {
            Some(finding) if finding.is_predicted => kept.extend(Misspelling::predicted(finding)),
            Some(finding) => kept.push(misspelling.found(finding)),
            None if misspelling.is_data && check.counts.contains_key(misspelling.word.as_str()) => {
                kept.push(misspelling);
            }
            None if check.is_accepted_but_uncounted(&misspelling.word) => kept.push(misspelling),
            None => {}
        }
    }
    let predicted = findings.into_values().filter(|finding| finding.is_predicted);
    kept.extend(predicted.filter_map(Misspelling::predicted));
    kept.sort_by(|a, b| a.word.cmp(&b.word));
    kept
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
