//! The words that a folder or a commit's tree uses, and where.

mod count;
mod cut;
mod folder;
mod mentions;
mod setting;
mod text_files;

pub use count::count;
pub use cut::is_counted;
pub use folder::Folder;
pub use mentions::{Mention, Mentions};
pub use setting::Setting;

use crate::model::Exclusion;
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
}

/// Shows each text file to one of the workers, with its index, and returns the workers.
fn visit<W: Send>(
    files: &dyn Files,
    worker: impl Fn() -> W + Sync,
    read: impl Fn(&mut W, usize, &[u8]) + Sync,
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
                if text_files::may_hold_text(path)
                    && files.read(index, &mut buffer)
                    && let Some(text) = text_files::text(&buffer)
                {
                    read(&mut worker, index, &text);
                }
            }
        }
    };
    let workers = rayon::current_num_threads().min(paths.len().div_ceil(BATCH_FILES));
    (0..workers).into_par_iter().map(work).collect()
}

#[cfg(test)]
pub mod tests;
