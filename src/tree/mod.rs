//! The words that a folder or a commit's tree uses, and where.

mod count;
mod folder;
mod mentions;
mod text_files;

pub use crate::prose::is_counted;
pub use count::count;
pub use folder::Folder;
pub use mentions::{Mention, Mentions};
pub use text_files::TextFile;

use crate::model::Exclusion;
use crate::prose::{self, FileKind};
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Neighbouring files share words, and in git the bases of their deltas.
const BATCH_FILES: usize = 32;

/// The files of a tree.
pub trait Files: Sync {
    /// The paths of the files, relative to the root and with `/` between folders.
    fn paths(&self) -> &[String];

    /// Reads the file with this index into `buffer`, and returns whether that was possible.
    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool;

    /// Why the project's attributes or configuration keep this file from being reported on.
    /// What the file's own path and text say is for `prose::exclusion` to decide.
    fn exclusion(&self, _index: usize) -> Option<Exclusion> {
        None
    }

    /// Why nothing is reported in this file, given its kind and its text.
    fn exclusion_given(&self, index: usize, kind: &FileKind, text: &[u8]) -> Option<Exclusion> {
        prose::exclusion(&self.paths()[index], kind, text)
    }
}

/// Shows each text file to one of the workers, and returns the workers. A file whose path says
/// that it is generated, as a lock file's does, is not read.
pub fn visit<W: Send>(
    files: &dyn Files,
    worker: impl Fn() -> W + Sync,
    read: impl Fn(&mut W, &TextFile<'_>) + Sync,
) -> Vec<W> {
    let (paths, next) = (files.paths(), AtomicUsize::new(0));
    let work = |_| {
        let (mut worker, mut buffer) = (worker(), Vec::new());
        loop {
            let start = next.fetch_add(BATCH_FILES, Ordering::Relaxed);
            if start >= paths.len() {
                return worker;
            }
            for (index, path) in paths.iter().enumerate().skip(start).take(BATCH_FILES) {
                let kind = FileKind::of(path);
                if !kind.is_generated
                    && files.read(index, &mut buffer)
                    && let Some(text) = text_files::text(&buffer)
                {
                    let exclusion = files.exclusion_given(index, &kind, &text);
                    read(&mut worker, &TextFile { index, kind, text: &text, exclusion });
                }
            }
        }
    };
    let workers = rayon::current_num_threads().min(paths.len().div_ceil(BATCH_FILES));
    (0..workers).into_par_iter().map(work).collect()
}

#[cfg(test)]
pub mod tests;
