//! A tree that stays open, so that texts can be judged against it one after another.

mod placement;

pub use placement::Placement;

use crate::opened_tree::{Kind, Tree, Warning};
use crate::opener::{Location, Opener, Purpose};
use crate::tree::{self, Files, commit_message, decoded_path};
use crate::{CheckedFile, Settings, TreeCheck};
use anyhow::{Context, Result};
use std::path::{self, Path, PathBuf};
use typomine_text::Exclusion;

/// One project with its counted words, for a caller such as an editor. Its findings are those that
/// [`check`](crate::check) would give if the texts were saved. The files and the configuration count
/// as they were when it was opened.
///
/// Every path may be absolute, or relative to the current folder. It must lie below
/// [`Self::root`], unless it is a commit message.
pub struct Project {
    settings: Settings,
    tree: Tree,
}

impl Project {
    /// Opens the tree that holds a file or folder, and reads what the cache lacks of it.
    pub fn open(path: &Path, settings: Settings) -> Result<Self> {
        let place = path.canonicalize().or_else(|_| real_path(path))?;
        let folder = place.ancestors().find(|folder| folder.is_dir()).unwrap_or(&place);
        let location = Opener::new(folder, &settings, Purpose::Texts).locate(&place);
        Self::open_paths(&location, &[place], settings)
    }

    /// Opens a whole tree, and reads what the cache lacks of it.
    pub fn open_at(location: &Location, settings: Settings) -> Result<Self> {
        Self::open_paths(location, std::slice::from_ref(&location.root), settings)
    }

    /// Opens only the configuration that holds for one text. That is quick in any tree, but the text
    /// is then judged without the words of the other files.
    pub fn open_alone(placement: &Placement, settings: Settings) -> Result<Self> {
        let location = Location { kind: Kind::LoneFiles, root: placement.location.root.clone() };
        let mut paths = placement.inner_configuration();
        paths.push(placement.place.clone());
        Self::open_paths(&location, &paths, settings)
    }

    fn open_paths(location: &Location, paths: &[PathBuf], settings: Settings) -> Result<Self> {
        let root = &location.root;
        let tree = Opener::new(root, &settings, Purpose::Texts).open(location, paths);
        let mut tree = tree.with_context(|| format!("cannot check {}", root.display()))?;
        tree.index.words.prepare_for_edits();
        Ok(Self { settings, tree })
    }

    /// The top folder of the tree.
    pub fn root(&self) -> &Path {
        &self.tree.root
    }

    /// Lets a text stand in for the file at this path, which need not exist. A file with the name
    /// that git gives a commit message, such as `COMMIT_EDITMSG`, is read as one. Setting the same
    /// text again costs next to nothing.
    pub fn set_text(&mut self, path: &Path, text: &[u8]) -> Result<()> {
        let in_tree = self.path_in_tree(&real_path(path)?)?;
        if self.tree.contents.unsaved_text(&in_tree) != Some(text) {
            self.tree.set_text(&in_tree, text.to_vec());
        }
        Ok(())
    }

    /// Judges one file, or gives the cause for which nothing is reported in it. Whether a finding is
    /// automatic is only a proposal until it is [confirmed](Self::confirm).
    pub fn check(&self, path: &Path) -> Result<Result<CheckedFile, Exclusion>> {
        let place = real_path(path)?;
        let in_tree = self.path_in_tree(&place)?;
        let missing = || format!("{} is no file of the tree", path.display());
        let file = self.tree.contents.index_of(&in_tree).with_context(missing)?;
        if let Some(exclusion) = self.tree.contents.exclusion(file) {
            return Ok(Err(exclusion));
        }
        let findings =
            TreeCheck::new(&self.tree, self.settings.learned.clone()).findings_in(&[file]);
        let text = self.tree.contents.shown_text(file);
        let text = text.with_context(|| format!("{} has changed on disk", path.display()))?;
        let path = decoded_path(path);
        Ok(Ok(CheckedFile { path, project_path: in_tree.into_bytes(), place, text, findings }))
    }

    /// Leaves automatic only the findings that a grammar proves safe. That is slow, so call it only
    /// before corrections are applied or offered. The file's text must still be the one that was
    /// judged.
    pub fn confirm(&self, checked: &mut CheckedFile) {
        self.tree.confirm(&mut checked.findings);
    }

    /// The faults in the project's configuration, and the files and folders that cannot be read.
    pub fn warnings(&self) -> Vec<Warning> {
        self.tree.problems(&|path| decoded_path(&self.root().join(path)))
    }

    /// The files that the configuration names as its lists of words or lines.
    pub fn word_lists(&self) -> Vec<PathBuf> {
        self.tree.accepted.word_lists().map(|path| self.root().join(path)).collect()
    }

    fn path_in_tree(&self, place: &Path) -> Result<String> {
        if commit_message::is_named_so(place) {
            return Ok(commit_message::PATH.to_owned());
        }
        let outside = || format!("{} is outside {}", place.display(), self.root().display());
        Ok(decoded_path(place.strip_prefix(self.root()).with_context(outside)?))
    }
}

fn real_path(path: &Path) -> Result<PathBuf> {
    Ok(tree::with_real_folder(&path::absolute(path)?))
}
