//! Finds the words that a patch replaced. The result depends only on the hunk and on the embedded
//! lexicon.

mod align;
mod article;
mod block;
mod class;
mod running_text;
mod whole_file;

pub use whole_file::{add_contexts, needs_whole_file};

use crate::model::{Class, Edit, Marks};
use crate::patch::{FilePatch, Hunk};
use block::Block;
use rustc_hash::FxHashMap;
use std::cell::{LazyCell, RefCell};
use typomine_text::prose::FileKind;

/// What is kept of one file of a change.
#[derive(Debug, Default)]
pub struct Examined {
    /// The hunks that are kept, with one block in each. Running [`examine`] on them again finds the
    /// same edits.
    pub hunks: Vec<Hunk>,
    pub edits: Vec<Edit>,
    /// The number of lines that were removed and had others put in their place.
    pub replaced_lines: usize,
    pub problems: Vec<String>,
}

/// Whether [`examine`] finds edits in this file only if its change is announced.
pub fn needs_announcement(path: &str) -> bool {
    is_read_only_if_announced(&kind_of(path))
}

/// Gives [`FileKind::of`] the path. Each thread remembers its answers, since a history changes the
/// same files again and again.
fn kind_of(path: &str) -> FileKind {
    const MOST_PATHS: usize = 1 << 14;
    thread_local!(static KINDS: RefCell<FxHashMap<String, FileKind>> = RefCell::default());
    KINDS.with_borrow_mut(|kinds| {
        kinds.get(path).copied().unwrap_or_else(|| {
            if kinds.len() >= MOST_PATHS {
                kinds.clear();
            }
            *kinds.entry(path.to_owned()).or_insert(FileKind::of(path))
        })
    })
}

fn is_read_only_if_announced(kind: &FileKind) -> bool {
    kind.is_generated || kind.is_translation
}

/// Finds the edits of one file. Of a change that announces no fix, only the blocks with a suspected
/// misspelling are kept.
pub fn examine(file: FilePatch, announced: bool) -> Examined {
    let kind = LazyCell::new(|| kind_of(&file.path));
    let mut examined = Examined::default();
    for hunk in file.hunks.into_iter().flat_map(Hunk::into_blocks) {
        examined.replaced_lines += hunk.removed_lines();
        if !announced && is_read_only_if_announced(&kind) {
            continue;
        }
        let edits = match Block::new(&hunk, &file.path, *kind) {
            Ok(block) if announced => block.edits(),
            Ok(block) if block.may_fix_a_misspelling() => {
                block.edits().into_iter().map(without_chance_likeness).collect()
            }
            Ok(_) => continue,
            Err(limit) => {
                examined.problems.push(format!("{}:{}: {limit}", file.path, hunk.new_start));
                continue;
            }
        };
        if announced || edits.iter().any(|edit| edit.class == Class::Misspelling) {
            examined.edits.extend(edits);
            examined.hunks.push(hunk);
        }
    }
    examined
}

/// Changes the class of a real-word or grammar edit to `other` if its line was rewritten. A rewrite
/// may put `base` where `basic` stood by chance, without correcting anything.
fn without_chance_likeness(edit: Edit) -> Edit {
    let is_chance = edit.class.needs_context() && edit.marks.contains(Marks::LINE_REWRITTEN);
    Edit { class: if is_chance { Class::Other } else { edit.class }, ..edit }
}

#[cfg(test)]
mod tests;
