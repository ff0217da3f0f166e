//! Works out the renaming of a name in a whole tree, or why that is not safe.

use super::sheet::{Change, Sheet};
use crate::opened_tree::Tree;
use crate::rewrite::{Correction, Edit, Obstacle};
use crate::tree::{self, Files, decoded_path, git_spelling, relative_path};
use crate::{Name, why_excluded};
use anyhow::{Result, bail, ensure};
use rayon::prelude::*;
use std::path::Path;
use typomine_text::Exclusion;

/// The changes that give every use of a name a new one. None of them is written yet.
pub struct Rename {
    pub(super) changes: Vec<Change>,
}

impl Rename {
    /// The path of each file that changes, with its number of uses.
    pub fn files(&self) -> impl ExactSizeIterator<Item = (&str, usize)> {
        self.changes.iter().map(|change| (&*change.correction.path, change.edits.len()))
    }
}

/// Searches a tree as it is on disk.
pub struct Renamer<'a> {
    pub tree: &'a Tree,
    /// The folder from which paths are shown.
    pub current: &'a Path,
    pub sheets: &'a [Sheet],
    pub old: &'a Name,
    /// What replaces the misspelled word of the name.
    pub word: &'a str,
}

impl Renamer<'_> {
    /// The error says why the name must stay.
    pub fn plan(&self) -> Result<Rename> {
        if let Some((folder, cause)) = self.tree.unreadable.first() {
            bail!("{} cannot be searched: {cause}", self.shown(folder));
        }
        let files = (0..self.tree.contents.paths().len()).into_par_iter();
        let changes: Vec<_> =
            files.map_init(Vec::new, |buffer, file| self.change_of(file, buffer)).collect();
        let changes = changes.into_iter().filter_map(Result::transpose).collect::<Result<_>>()?;
        Ok(Rename { changes })
    }

    fn shown(&self, path: &Path) -> String {
        decoded_path(&relative_path(self.current, &self.tree.root.join(path)))
    }

    /// The change of one file, or `None` if it lacks the name.
    fn change_of(&self, file: usize, buffer: &mut Vec<u8>) -> Result<Option<Change>> {
        let Self { tree, old, word, .. } = *self;
        let contents = &tree.contents;
        let path = &contents.paths()[file];
        let shown = || self.shown(contents.exact_path(file));
        ensure!(old.uses_in(path.as_bytes()).is_empty(), "`{old}` is also in the path {}", shown());
        if !contents.read_raw(file, buffer) {
            let is_unreadable = contents.exclusion(file) == Some(Exclusion::Unreadable);
            ensure!(!is_unreadable, "{} is unreadable, so it cannot be searched", shown());
            return Ok(None);
        }
        let text = tree::text(buffer);
        let new = old.with(word);
        let has_new = text.as_ref().is_some_and(|text| !new.uses_in(text).is_empty());
        ensure!(!has_new, "`{new}` already exists in {}", shown());
        let on_disk = text.as_deref().unwrap_or(buffer);
        if old.uses_in(on_disk).is_empty() {
            return Ok(None);
        }
        // The findings of a sheet have their places in its own text, so the edits must too.
        let place = tree.root.join(contents.exact_path(file));
        let sheet = self.sheets.iter().find(|sheet| sheet.file.place == place);
        let text = sheet.map_or(on_disk, |sheet| &sheet.file.text);
        if let Some(cause) = self.why_not_rewritten(file, &place, text) {
            bail!("`{old}` also stands in {}, which cannot be rewritten, because {cause}", shown());
        }
        let edits = old.uses_in(text).into_iter().map(|bytes| Edit { bytes, text: word.into() });
        let unchanged = Correction {
            path: shown(),
            project_path: git_spelling(contents.exact_path(file)).into(),
            place,
            before: text.to_vec(),
            after: Vec::new(),
            mistakes: 0,
        };
        Ok(Some(Change::new(unchanged, edits.collect())))
    }

    fn why_not_rewritten(&self, file: usize, place: &Path, text: &[u8]) -> Option<String> {
        let path = &self.tree.contents.paths()[file];
        let is_accepted = || {
            let accepted = self.tree.accepted.in_file(path, text);
            self.old.uses_in(text).iter().any(|bytes| accepted.accepts(bytes))
        };
        Some(match self.tree.contents.exclusion(file) {
            Some(exclusion) => why_excluded(exclusion).into(),
            None if self.tree.is_held(file) => {
                "it is taken for test data, a licence, a migration or another's code".into()
            }
            None if is_accepted() => "the project has accepted the name there".into(),
            None if !self.word.is_ascii() && str::from_utf8(text).is_err() => {
                "it is not UTF-8".into()
            }
            None => format!("it {}", Obstacle::to_writing(place, text)?.cause(false)),
        })
    }
}
