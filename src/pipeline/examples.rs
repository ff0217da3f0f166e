//! Reads the edits that `export --format examples` selects.

use super::export::check_projects;
use crate::export::{Examples, Selection};
use crate::model::Class;
use crate::store::Store;
use anyhow::Result;

/// The classes of edits that correct a mistake. They are exported unless others are asked for.
const MISTAKES: [Class; 3] = [Class::Misspelling, Class::RealWord, Class::Grammar];

pub fn examples(store: &Store, selection: &Selection) -> Result<Examples> {
    let classes: Vec<&str> = match selection.classes.is_empty() {
        true => MISTAKES.iter().map(AsRef::as_ref).collect(),
        false => selection.classes.iter().map(String::as_str).collect(),
    };
    let mut edits = store.snapshot(|| {
        check_projects(Some(store), &selection.within.projects)?;
        store.sourced_edits(&classes, &selection.within, selection.min_fixes)
    })?;
    edits.retain(|edit| {
        edit.confidence >= selection.min_confidence
            && !selection.valid_words.contains(&edit.old_word)
    });
    Ok(Examples::new(edits, selection.limit, selection.best_first))
}
