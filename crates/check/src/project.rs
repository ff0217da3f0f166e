//! A tree that stays open, so that texts can be judged against it one after another.

use crate::opened_tree::{Tree, Warning};
use crate::opener::{Opener, Purpose};
use crate::tree::{self, Accepted, Files, commit_message, decoded_path};
use crate::{CheckedFile, Settings, TreeCheck};
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::path::{self, Path, PathBuf};
use typomine_text::Exclusion;

/// One project with its counted words, for a caller such as an editor. Its findings are those that
/// [`check`](crate::check) would give if the texts were saved.
///
/// Every path may be absolute, or relative to the current folder. It must lie below
/// [`Self::root`], unless it is a commit message.
pub struct Project {
    opened_for: PathBuf,
    settings: Settings,
    tree: Tree,
    /// The texts that stand in for files, by their absolute paths.
    texts: BTreeMap<PathBuf, Vec<u8>>,
}

impl Project {
    /// Opens the tree that holds a file or folder, and reads what the cache lacks of it.
    pub fn open(path: &Path, settings: Settings) -> Result<Self> {
        let opened_for = path.canonicalize().or_else(|_| real_path(path))?;
        let folder = opened_for.ancestors().find(|folder| folder.is_dir()).unwrap_or(&opened_for);
        let opener = Opener::new(folder, &settings, Purpose::Texts);
        let tree = opener.open(&opener.locate(&opened_for), std::slice::from_ref(&opened_for));
        let tree = tree.with_context(|| format!("cannot read the tree of {}", path.display()))?;
        Ok(Self { opened_for, settings, tree, texts: BTreeMap::new() })
    }

    /// The top folder of the tree.
    pub fn root(&self) -> &Path {
        &self.tree.root
    }

    /// Lets a text stand in for the file at this path, which need not exist. A file with the name
    /// that git gives a commit message, such as `COMMIT_EDITMSG`, is read as one.
    pub fn set_text(&mut self, path: &Path, text: Vec<u8>) -> Result<()> {
        let place = real_path(path)?;
        self.tree.set_text(&self.path_in_tree(&place)?, text.clone());
        self.texts.insert(place, text);
        Ok(())
    }

    /// Drops the text that stood in for a file, and [reloads](Self::reload).
    pub fn forget_text(&mut self, path: &Path) -> Result<()> {
        self.texts.remove(&real_path(path)?);
        self.reload()
    }

    /// Reads the configuration and the changed files again, and keeps the texts that were set. Until
    /// then, a file that changes on disk counts as it was.
    pub fn reload(&mut self) -> Result<()> {
        let mut reloaded = Self::open(&self.opened_for, self.settings.clone())?;
        for (place, text) in &self.texts {
            reloaded.set_text(place, text.clone())?;
        }
        *self = reloaded;
        Ok(())
    }

    /// Whether a change to the file at this path may change the configuration.
    pub fn is_configuration(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let in_tree = real_path(path).and_then(|place| self.path_in_tree(&place));
        let outer_files = [&self.settings.overrides.file, &self.settings.overrides.user_file];
        Accepted::is_configuration(&name)
            || in_tree
                .is_ok_and(|path| self.tree.accepted.exclusion(&path) == Some(Exclusion::WordList))
            || outer_files.into_iter().flatten().any(|file| file == path)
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
        self.tree.problems(&decoded_path)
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
