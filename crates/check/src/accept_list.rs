//! The files to which a word or phrase is added when a person accepts it.

use crate::rewrite::{Obstacle, replace_file};
use crate::tree::{self, OWN_FILE};
use crate::{Location, Settings};
use anyhow::{Context, Result, bail, ensure};
use std::path::{self, Path, PathBuf};
use std::{fs, io};

/// A configuration file, which need not exist yet.
pub struct AcceptList {
    place: PathBuf,
}

/// An entry that was added to a list, with what is needed to take it back.
pub struct Addition {
    place: PathBuf,
    /// The text of the file before, or `None` if it did not exist.
    before: Option<Vec<u8>>,
    after: Vec<u8>,
}

impl AcceptList {
    /// The `.typomine.toml` at the top of a project, or the file that the settings have in its place.
    pub fn of_project(location: &Location, settings: &Settings) -> Option<Self> {
        let named = settings.overrides.file.as_deref().map(Self::named_by_user);
        named.or_else(|| Some(Self { place: location.project()?.join(OWN_FILE) }))
    }

    /// The file that holds for all of the user's projects.
    pub fn of_user(settings: &Settings) -> Option<Self> {
        settings.overrides.user_file.as_deref().map(Self::named_by_user)
    }

    /// The user's own links are followed. One in a project is not, since it could lead anywhere.
    fn named_by_user(path: &Path) -> Self {
        let place = path.canonicalize().or_else(|_| path::absolute(path));
        Self { place: place.unwrap_or_else(|_| path.to_owned()) }
    }

    pub fn place(&self) -> &Path {
        &self.place
    }

    /// Adds a word or phrase, and keeps the comments and the layout of the file.
    pub fn add(&self, entry: &str) -> Result<Addition> {
        let add = || {
            let before = read_to_replace(&self.place)?;
            let text = str::from_utf8(before.as_deref().unwrap_or_default());
            let name = self.place.file_name().unwrap_or_default().to_string_lossy();
            let after = tree::with_entry(&name, text.ok().context("it is not UTF-8")?, entry)?;
            fs::create_dir_all(self.place.parent().unwrap_or(&self.place))?;
            replace_file(&self.place, &after)?;
            anyhow::Ok(Addition { place: self.place.clone(), before, after })
        };
        add().with_context(|| format!("cannot add `{entry}` to {}", self.place.display()))
    }
}

impl Addition {
    /// Gives the file its old text, or deletes it if it was made for this entry.
    pub fn take_back(&self) -> Result<()> {
        let take_back = || {
            let is_same = read_to_replace(&self.place)?.is_some_and(|text| text == self.after);
            ensure!(is_same, "it {}", Obstacle::Differs.cause(false));
            Ok(match &self.before {
                Some(text) => replace_file(&self.place, text),
                None => fs::remove_file(&self.place),
            }?)
        };
        take_back().with_context(|| format!("cannot restore {}", self.place.display()))
    }
}

/// The bytes of a file, or `None` if it does not exist. It is an error if it may not be replaced.
fn read_to_replace(place: &Path) -> Result<Option<Vec<u8>>> {
    match place.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        found => ensure!(found?.is_file(), "it is a link, or no regular file"),
    }
    if let Some(obstacle) = Obstacle::of_file(place) {
        bail!("it {}", obstacle.cause(false));
    }
    Ok(Some(fs::read(place)?))
}
