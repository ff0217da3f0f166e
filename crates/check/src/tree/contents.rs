//! The files of an opened tree: why each is excluded, if it is, and its text as it was counted.

use super::{Accepted, Files, TREE_FILE_BYTES, Unread, text_files};
use crate::cache::Key;
use serde::{Deserialize, Serialize};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use typomine_text::Exclusion;
use typomine_text::prose::is_notebook;
use typomine_text::prose::{self, Document, FileKind};

/// What the path and the bytes of a file say about it, whatever the project has configured.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Nature {
    /// The hash of the file's bytes.
    pub hash: Key,
    pub bytes: u64,
    /// Why the file seems not to be worth checking.
    guess: Option<Exclusion>,
    /// Whether the path alone shows that a program wrote it, as for a lock file.
    is_generated_by_path: bool,
}

impl Nature {
    pub fn of(path: &str, bytes: &[u8]) -> Self {
        let kind = FileKind::of(path);
        let guess = match text_files::text(bytes) {
            None => Some(Exclusion::Binary),
            Some(_) if bytes.len() as u64 > TREE_FILE_BYTES && !is_notebook(path) => {
                Some(Exclusion::TooLarge)
            }
            Some(text) => prose::exclusion(path, &kind, &text),
        };
        let hash = Key::of_bytes(bytes);
        Self { hash, bytes: bytes.len() as u64, guess, is_generated_by_path: kind.is_generated }
    }

    /// Why nothing is reported in the file, once the project has had its say.
    pub fn exclusion(&self, path: &str, accepted: &Accepted) -> Option<Exclusion> {
        use Exclusion::{Binary, TooLarge, Translated, WordList};
        match self.guess.filter(|&guess| guess == Binary || !accepted.denies(path, guess)) {
            // These also keep the file's words out of the counts, so no other cause replaces them.
            guess @ Some(Binary | TooLarge | Translated | WordList) => guess,
            guess => accepted.exclusion(path).or(guess),
        }
    }

    /// Whether the words of the file count as the tree's, given its exclusion.
    pub fn is_counted(&self, exclusion: Option<Exclusion>) -> bool {
        exclusion.is_none() || text_files::counts_words(exclusion) && !self.is_generated_by_path
    }
}

/// A text that stands in for the file on disk.
pub struct Unsaved {
    pub text: Vec<u8>,
    /// The text that is judged, if that is another. It has spaces in place of the lines of a commit
    /// message that are not to be checked.
    pub judged: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct Content {
    /// This is `None` if the file was not read.
    pub nature: Option<Nature>,
    pub exclusion: Option<Exclusion>,
    /// Why the file could not be read.
    pub failure: Option<String>,
    pub unsaved: Option<Unsaved>,
    /// The file's comments and strings, without its text, once they have been found.
    pub outline: Mutex<Option<Document<'static>>>,
    /// Whether the file had other bytes, or none, when it was read again.
    pub has_changed: AtomicBool,
}

/// Reads a file of `source`. One that is too large is read only if the project includes it, or
/// if it is a notebook, whose size is mostly that of its pictures.
pub fn read_file(
    source: &dyn Files,
    index: usize,
    is_included: impl FnOnce() -> bool,
    buffer: &mut Vec<u8>,
) -> Result<(), Unread> {
    match source.try_read(index, buffer) {
        Err(Unread::TooLarge) if is_notebook(&source.paths()[index]) || is_included() => {
            source.try_read_large(index, buffer)
        }
        outcome => outcome,
    }
}

/// No text is kept in memory. A file is read again where it is needed, which is seldom and quick.
pub struct Contents {
    source: Box<dyn Files>,
    /// The paths of the source, and then those of unsaved texts that it lacks.
    paths: Vec<String>,
    files: Vec<Content>,
}

impl Contents {
    pub fn new(source: Box<dyn Files>, files: Vec<Content>) -> Self {
        Self { paths: source.paths().to_vec(), source, files }
    }

    /// Replaces or adds the file at this path, and returns its index.
    pub fn set(&mut self, path: &str, content: Content) -> usize {
        let index = self.index_of(path).unwrap_or_else(|| {
            self.paths.push(path.to_owned());
            self.files.push(Content::default());
            self.paths.len() - 1
        });
        self.files[index] = content;
        index
    }

    /// Why the file with this index could not be read, if it could not.
    pub fn failure(&self, index: usize) -> Option<&str> {
        let content = &self.files[index];
        let has_changed = content.has_changed.load(Ordering::Relaxed);
        content.failure.as_deref().or(has_changed.then_some("it changed while it was checked"))
    }

    /// Reads the bytes of a file even if it is binary or too large, as long as the source can.
    pub fn read_raw(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        index < self.source.paths().len()
            && read_file(&*self.source, index, || true, buffer).is_ok()
    }

    /// The text that stands in for the file at this path, if one does.
    pub fn unsaved_text(&self, path: &str) -> Option<&[u8]> {
        Some(&self.files[self.index_of(path)?].unsaved.as_ref()?.text)
    }

    /// The text of a file as its user sees it.
    pub fn shown_text(&self, index: usize) -> Option<Vec<u8>> {
        match &self.files[index].unsaved {
            Some(Unsaved { text, judged: Some(_) }) => Some(text.clone()),
            _ => super::text_of(self, index, &mut Vec::new()).map(|text| text.into_owned()),
        }
    }
}

impl Files for Contents {
    fn paths(&self) -> &[String] {
        &self.paths
    }

    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        let content = &self.files[index];
        let is_text = !matches!(content.exclusion, Some(Exclusion::Binary | Exclusion::TooLarge));
        let Some(nature) = content.nature.filter(|_| is_text) else { return false };
        if let Some(Unsaved { text, judged }) = &content.unsaved {
            buffer.clone_from(judged.as_ref().unwrap_or(text));
            return true;
        }
        let is_same = self.read_raw(index, buffer) && Key::of_bytes(buffer) == nature.hash;
        content.has_changed.fetch_or(!is_same, Ordering::Relaxed);
        is_same
    }

    fn index_of(&self, path: &str) -> Option<usize> {
        let listed = self.source.paths().len();
        let added = || Some(listed + self.paths[listed..].iter().position(|added| added == path)?);
        self.source.index_of(path).or_else(added)
    }

    fn exact_path(&self, index: usize) -> &Path {
        match index < self.source.paths().len() {
            true => self.source.exact_path(index),
            false => Path::new(&self.paths[index]),
        }
    }

    fn exclusion(&self, index: usize) -> Option<Exclusion> {
        self.files[index].exclusion
    }

    fn exclusion_given(&self, index: usize, _: &FileKind, _: &[u8]) -> Option<Exclusion> {
        self.exclusion(index)
    }

    /// An unsaved text has no key, since an editor would fill the memo with its versions.
    fn key(&self, index: usize) -> Option<Key> {
        let content = &self.files[index];
        let nature = content.nature.filter(|_| content.unsaved.is_none())?;
        Some(file_key(&self.paths[index], &nature))
    }

    fn with_document(&self, index: usize, visit: &mut dyn FnMut(&Document<'_>, &[u8])) {
        let mut buffer = Vec::new();
        let Some(text) = super::text_of(self, index, &mut buffer) else { return };
        let outline = || self.files[index].outline.lock().unwrap_or_else(PoisonError::into_inner);
        let known = outline().take();
        let document = match known {
            Some(outline) => outline.with_text(&text),
            None => Document::new(&FileKind::of(&self.paths[index]), &text),
        };
        visit(&document, &text);
        *outline() = Some(document.with_text(&[]));
    }
}

/// The key of all that follows from a file's path and bytes.
pub fn file_key(path: &str, nature: &Nature) -> Key {
    Key::of(&(path, nature.hash))
}
