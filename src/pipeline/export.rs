//! Reads the entries that an export selects, and the lines behind them.

use crate::export::{Export, Format, Known, Misspelling, Selection, Stock};
use crate::model::Within;
use crate::store::Store;
use anyhow::{Result, ensure};
use std::path::Path;

pub fn export(
    store: &Store,
    format: Format,
    selection: &Selection,
    with_evidence: bool,
) -> Result<Export> {
    store.snapshot(|| {
        let mut misspellings = misspellings(store, selection)?;
        if with_evidence || selection.needs_spread() {
            add_spread(store, selection, &mut misspellings)?;
        }
        let known = Known::read(&selection.new_to, Path::new("."), &misspellings)?;
        let mut export = Export::new(format, selection, &known, misspellings);
        if with_evidence || format == Format::TypoCorpus {
            let pairs = export.entries().map(|entry| (&*entry.misspelling, &*entry.correction));
            export.lines = store.fixed_lines(&pairs.collect::<Vec<_>>(), &selection.within)?;
        }
        Ok(export)
    })
}

/// Those that have a fix within the chosen changes.
fn misspellings(store: &Store, selection: &Selection) -> Result<Vec<Misspelling>> {
    check_projects(store, &selection.within.projects)?;
    let everywhere = stock(store, selection, &Within::default())?;
    let selected = match selection.within.is_everything() {
        true => everywhere.clone(),
        false => stock(store, selection, &selection.within)?,
    };
    Ok(Misspelling::group(everywhere, selected))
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

/// A mistyped name would otherwise give an empty file.
fn check_projects(store: &Store, projects: &[String]) -> Result<()> {
    if projects.is_empty() {
        return Ok(());
    }
    let names = store.project_names()?;
    for project in projects {
        ensure!(
            names.contains(project),
            "no change belongs to the project {project:?}; the database has {}",
            if names.is_empty() { "none".into() } else { names.join(", ") }
        );
    }
    Ok(())
}
