//! Reads each file of a tree once, keeps it for the later passes, and decides whether it is
//! reported on.

use super::TREE_FILE_BYTES;
use super::{Accepted, Files, Unread, text_files};
use rayon::prelude::*;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use typomine_text::Exclusion;
use typomine_text::prose::{self, FileKind};

/// How many bytes are kept in memory. The files of a larger tree are read again in each pass.
const KEPT_BYTES: usize = 384 << 20;

/// The files of a tree, each with its contents and the reason why it is excluded, if it is.
pub struct Contents {
    source: Box<dyn Files>,
    files: Vec<Content>,
}

#[derive(Default)]
struct Content {
    bytes: Option<Box<[u8]>>,
    exclusion: Option<Exclusion>,
    /// Why the file could not be read.
    failure: Option<String>,
}

impl Contents {
    pub fn load(source: Box<dyn Files>, accepted: &Accepted) -> Self {
        let kept = AtomicUsize::new(0);
        let load = |buffer: &mut Vec<u8>, index: usize| {
            let path = &source.paths()[index];
            let configured = accepted.exclusion(path);
            let own = match source.try_read(index, buffer) {
                Ok(()) if buffer.len() as u64 <= TREE_FILE_BYTES => exclusion_of(path, buffer),
                Ok(()) | Err(Unread::TooLarge) => return Content::excluded(Exclusion::TooLarge),
                Err(Unread::Link) => return Content::excluded(Exclusion::Link),
                Err(Unread::Failed(cause)) => {
                    let failure = configured.is_none().then_some(cause);
                    return Content { failure, ..Content::excluded(Exclusion::Unreadable) };
                }
            };
            let exclusion = match own {
                // These exclusions also keep the file's words out of the counts, so no
                // configuration may replace them.
                Some(Exclusion::Binary | Exclusion::Translated | Exclusion::WordList) => own,
                _ => configured.or(own.filter(|&cause| !accepted.denies(path, cause))),
            };
            let is_kept = exclusion != Some(Exclusion::Binary)
                && kept.fetch_add(buffer.len(), Ordering::Relaxed) < KEPT_BYTES;
            Content { bytes: is_kept.then(|| buffer[..].into()), exclusion, failure: None }
        };
        let files = (0..source.paths().len()).into_par_iter().map_init(Vec::new, load).collect();
        Self { source, files }
    }

    /// Gives a file another text, in memory only.
    pub fn replace(&mut self, index: usize, text: &[u8]) {
        self.files[index].bytes = Some(text.into());
    }

    /// Why the file with this index could not be read, if it could not.
    pub fn failure(&self, index: usize) -> Option<&str> {
        self.files[index].failure.as_deref()
    }
}

fn exclusion_of(path: &str, bytes: &[u8]) -> Option<Exclusion> {
    let Some(text) = text_files::text(bytes) else { return Some(Exclusion::Binary) };
    prose::exclusion(path, &FileKind::of(path), &text)
}

impl Content {
    fn excluded(exclusion: Exclusion) -> Self {
        Self { exclusion: Some(exclusion), ..Self::default() }
    }
}

impl Files for Contents {
    fn paths(&self) -> &[String] {
        self.source.paths()
    }

    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool {
        use Exclusion::{Binary, Link, TooLarge, Unreadable};
        match &self.files[index] {
            Content { bytes: Some(bytes), .. } => {
                buffer.clear();
                buffer.extend_from_slice(bytes);
                true
            }
            Content { exclusion: Some(Binary | Link | TooLarge | Unreadable), .. } => false,
            _ => self.source.read(index, buffer),
        }
    }

    fn exact_path(&self, index: usize) -> &Path {
        self.source.exact_path(index)
    }

    fn exclusion(&self, index: usize) -> Option<Exclusion> {
        self.files[index].exclusion
    }

    fn exclusion_given(&self, index: usize, _: &FileKind, _: &[u8]) -> Option<Exclusion> {
        self.exclusion(index)
    }
}
