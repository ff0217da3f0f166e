//! Reads the configuration files of a tree, wherever the tree is kept.

use crate::tree::TREE_FILE_BYTES;
use crate::tree::folder::read_limited;
use crate::tree::{Files, Unread};
use anyhow::{Result, bail};
use std::path::Path;
use typomine_text::decode_file;

pub struct Reader<'a> {
    pub files: &'a dyn Files,
    /// Where the tree is on disk, unless it is in a bare repository.
    pub root: Option<&'a Path>,
    /// The path of a file that is read as empty, because the command is about to replace it.
    pub unheard: Option<&'a str>,
}

impl Reader<'_> {
    /// The text of the file at this path from the root, or `None` if there is no such file.
    pub fn text(&self, path: &str) -> Result<Option<String>> {
        if self.unheard == Some(path) {
            return Ok(Some(String::new()));
        }
        let mut bytes = Vec::new();
        let listed = self.files.index_of(path);
        let read = match listed.map(|index| self.files.try_read(index, &mut bytes)) {
            None | Some(Err(Unread::Link)) => {
                let place = self.root.map(|root| root.join(path)).filter(|place| place.is_file());
                let place = place.filter(|_| !self.files.hides(path));
                let Some(place) = place else { return Ok(None) };
                read_limited(&place, TREE_FILE_BYTES, &mut bytes)
            }
            Some(read) => read,
        };
        match read {
            Ok(()) => decode_file(&bytes).map(Some),
            Err(Unread::Failed(cause)) => bail!(cause),
            Err(_) => bail!("it is larger than {} MiB", TREE_FILE_BYTES >> 20),
        }
    }
}

/// The path from the root of the file that a configuration in `folder` calls `name`.
pub fn resolve(folder: &str, name: &str) -> String {
    if name.starts_with('/') {
        return name.to_owned();
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(name.split('/')) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
