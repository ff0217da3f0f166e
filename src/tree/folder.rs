//! A tree on disk, as git and ripgrep see it: without what `.gitignore` names.

use super::Files;
use crate::limits::TREE_FILE_BYTES;
use crate::text;
use anyhow::{Result, ensure};
use ignore::WalkBuilder;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const VERSION_CONTROL: [&str; 4] = [".git", ".hg", ".svn", ".jj"];

#[derive(Default)]
pub struct Folder {
    paths: Vec<String>,
    places: Vec<PathBuf>,
    /// What could not be read, with the cause.
    unreadable: Mutex<Vec<String>>,
}

impl Folder {
    /// Links are not followed: what they lead to is either read anyway, or not of this tree.
    pub fn open(root: &Path) -> Result<Self> {
        ensure!(fs::metadata(root)?.is_dir(), "it is not a folder");
        fs::read_dir(root)?;
        let mut walk = WalkBuilder::new(root);
        // As in git, the rules of the folders above hold only up to the top of the work tree.
        let is_in_git = root.canonicalize()?.ancestors().any(|above| above.join(".git").exists());
        walk.hidden(false).git_global(false).require_git(is_in_git).parents(is_in_git);
        walk.filter_entry(|entry| !VERSION_CONTROL.iter().any(|name| entry.file_name() == *name));
        let (mut places, mut unreadable) = (Vec::new(), Vec::new());
        for entry in walk.build() {
            match entry {
                Ok(file) if file.file_type().is_some_and(|kind| kind.is_file()) => {
                    places.push(file.into_path());
                }
                Ok(_) => {}
                Err(error) => unreadable.push(error.to_string()),
            }
        }
        // In git's order, so that a checkout and its commit list their places alike.
        places.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        let path = |place: &PathBuf| {
            let relative = place.strip_prefix(root).unwrap_or(place).as_os_str();
            text::decode(relative.as_encoded_bytes()).replace(std::path::MAIN_SEPARATOR, "/")
        };
        let paths = places.iter().map(path).collect();
        Ok(Self { paths, places, unreadable: unreadable.into() })
    }

    /// The files and folders that could not be read so far, each with the cause.
    pub fn unreadable(&self) -> Vec<String> {
        let mut all = self.unreadable.lock().unwrap_or_else(PoisonError::into_inner).clone();
        all.sort_unstable();
        all.dedup();
        all
    }
}

impl Files for Folder {
    fn paths(&self) -> &[String] {
        &self.paths
    }

    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        let place = &self.places[index];
        buffer.clear();
        let read = File::open(place).and_then(|file| match file.metadata()?.len() {
            size @ ..=TREE_FILE_BYTES => {
                buffer.reserve(size as usize);
                file.take(size).read_to_end(buffer).map(|_| true)
            }
            _ => Ok(false),
        });
        read.unwrap_or_else(|error| {
            let mut unreadable = self.unreadable.lock().unwrap_or_else(PoisonError::into_inner);
            unreadable.push(format!("{}: {error}", place.display()));
            false
        })
    }
}
