//! Finds the words that a patch replaced. Pure functions of a hunk and the embedded lexicon.

mod align;
mod block;
mod class;
mod context;
mod files;
mod language;
pub mod slip;
pub mod tokens;

pub use class::Class;
pub use context::Context;

use crate::patch::{FilePatch, Hunk};
use block::Block;
use files::FileKind;
use std::cell::LazyCell;

/// One replaced, inserted or dropped word.
#[derive(Debug, Clone, PartialEq)]
pub struct Edit {
    /// In the new file.
    pub line: u32,
    /// In lower case unless the class is [`Class::Case`]. Empty for an inserted word.
    pub old_word: String,
    pub new_word: String,
    pub class: Class,
    pub context: Context,
    /// Equal for the same edit in another copy of the patch, wherever its lines have moved.
    pub site: u64,
    pub marks: Marks,
    pub old_line: Excerpt,
    pub new_line: Excerpt,
}

/// A line, or the part of a very long one around the word.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Excerpt {
    pub text: String,
    /// Where the word starts, in characters from 1.
    pub column: u32,
}

bitflags::bitflags! {
    /// What the hunk shows about an edit. Databases store the bits.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct Marks: u32 {
        /// The words on both sides of it stayed, or were only respelled.
        const ALONE = 1;
        /// So did the rest of its line.
        const LINE_KEPT = 1 << 1;
        /// Less than half of the rest of its line did.
        const LINE_REWRITTEN = 1 << 2;
        /// It is one of the words of an identifier.
        const PART = 1 << 3;
        /// Capitalised in the middle of a sentence, like a name.
        const CAPITALISED = 1 << 4;
        const ALL_CAPITALS = 1 << 5;
        /// The old word is still in the added lines.
        const REMAINS = 1 << 6;
        /// The new word was already in the removed lines or around them.
        const NEW_NEARBY = 1 << 7;
        /// It stands between spaces or punctuation, in running text.
        const IN_SENTENCE = 1 << 8;
        /// It is a name or login in a list of people, or follows a name and becomes one.
        const PERSON = 1 << 9;
    }
}

/// What is kept of one file of a change.
#[derive(Debug, Default)]
pub struct Findings {
    /// Each holds one block. Running [`examine`] on them again finds the same edits.
    pub hunks: Vec<Hunk>,
    pub edits: Vec<Edit>,
    /// Lines that were removed and had others put in their place.
    pub replaced_lines: usize,
    pub problems: Vec<String>,
}

/// Of a change that is not `announced`, only the blocks with a suspected misspelling are kept.
pub fn examine(file: FilePatch, announced: bool) -> Findings {
    let kind = LazyCell::new(|| FileKind::of(&file.path));
    let mut findings = Findings::default();
    for hunk in file.hunks.into_iter().flat_map(Hunk::into_blocks) {
        findings.replaced_lines += hunk.removed_lines();
        if !announced && (kind.generated || kind.translation) {
            continue;
        }
        let edits = match Block::new(&hunk, &file.path, *kind) {
            Ok(block) if announced => block.edits(),
            Ok(block) if block.may_fix_a_misspelling() => block.edits(),
            Ok(_) => continue,
            Err(limit) => {
                findings.problems.push(format!("{}:{}: {limit}", file.path, hunk.new_start));
                continue;
            }
        };
        if announced || edits.iter().any(|edit| edit.class == Class::Misspelling) {
            findings.edits.extend(edits);
            findings.hunks.push(hunk);
        }
    }
    findings
}

#[cfg(test)]
mod tests;
