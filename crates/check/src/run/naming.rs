//! Spells the paths of a tree's files for the user.

use crate::opened_tree::{Kind, Tree};
use crate::tree::{decoded_path, git_spelling, relative_path};
use crate::{CheckedFile, Finding};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Naming<'a> {
    pub current: &'a Path,
    /// The top of the repository that the user is in, or else the current folder.
    pub project: &'a Path,
    pub is_typed_absolute: bool,
    /// A text's made-up path in the tree, with the path of the file that it really came from.
    pub stand_in: Option<(&'a Path, &'a Path)>,
}

impl Naming<'_> {
    fn place(&self, tree: &Tree, path: &Path) -> PathBuf {
        let real = self.stand_in.filter(|(made_up, _)| *made_up == path);
        real.map_or_else(|| tree.root.join(path), |(_, real)| real.to_owned())
    }

    /// A path from the root, as the user would type it in the current folder.
    pub fn shown(&self, tree: &Tree, path: &Path) -> String {
        let place = self.place(tree, path);
        decoded_path(&match tree.kind {
            Kind::Bare => path.to_owned(),
            _ if self.is_typed_absolute && !place.starts_with(self.current) => place,
            _ if place == self.current => ".".into(),
            _ => relative_path(self.current, &place),
        })
    }

    /// Takes the findings of one file. The result is `None` if the file can no longer be read.
    pub fn checked_file(&self, tree: &Tree, findings: &[Finding]) -> Option<CheckedFile> {
        let index = findings.first()?.file;
        let text = match findings.iter().all(Finding::is_in_name) {
            true => tree.contents.shown_text(index).unwrap_or_default(),
            false => tree.contents.shown_text(index)?,
        };
        let path = tree.files().exact_path(index);
        let place = self.place(tree, path);
        let in_project = place.strip_prefix(self.project).ok().filter(|_| tree.kind != Kind::Bare);
        let project_path = git_spelling(in_project.unwrap_or(path)).into();
        let path = self.shown(tree, path);
        Some(CheckedFile { path, project_path, place, text, findings: findings.to_vec() })
    }
}
