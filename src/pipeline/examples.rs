//! Reads the edits that `export --format examples` selects.

use super::export::check_projects;
use crate::export::{Examples, Selection};
use crate::model::{Class, SourcedEdit};
use crate::store::Store;
use anyhow::Result;

/// The classes of edits that correct a mistake. They are exported unless others are asked for.
const MISTAKES: [Class; 3] = [Class::Misspelling, Class::RealWord, Class::Grammar];

pub fn examples(store: &Store, selection: &Selection) -> Result<Examples> {
    // The mistakes are always read, since an example also has its line with all of them corrected.
    let asked = selection.classes.iter().map(String::as_str);
    let classes: Vec<&str> = MISTAKES.iter().map(AsRef::as_ref).chain(asked).collect();
    let edits = store.snapshot(|| {
        check_projects(Some(store), &selection.within.projects)?;
        store.sourced_edits(&classes, &selection.within)
    })?;
    let is_selected = |edit: &SourcedEdit| {
        (selection.classes.is_empty() || selection.classes.contains(&edit.class))
            && edit.pair_fixes >= selection.min_fixes
            && edit.confidence >= selection.min_confidence
            && !selection.valid_words.contains(&edit.old_word)
    };
    Ok(Examples::new(edits, is_selected, selection))
}
