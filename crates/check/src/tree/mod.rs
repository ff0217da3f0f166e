//! Which files a tree has, what its project has accepted, which of its lines are new, and which
//! words it uses.

mod accepted;
mod checkers;
mod contents;
mod count;
mod folder;
mod mentions;
mod new_lines;
mod root;
mod text_files;
mod texts;
mod walk;

pub use accepted::{Accepted, Checker};
pub use checkers::{Flags, Reach, flags};
pub use contents::Contents;
pub use count::count;
pub use folder::{Folder, decoded_path};
pub use mentions::{Mention, Mentions};
pub use new_lines::keep_new;
pub use root::{plain_root, relative_path, work_tree_of};
pub use text_files::TextFile;
pub use texts::Texts;
pub use typomine_text::prose::is_counted;
pub use walk::{Listed, Listing, Tracking, git_spelling, walk};

use rayon::prelude::*;
use std::borrow::Cow;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use typomine_text::Exclusion;
use typomine_text::prose::{self, FileKind};

/// The largest file of a tree that is read. Larger ones are data, and are passed over.
pub const TREE_FILE_BYTES: u64 = 2 << 20;

/// How many files a worker takes at once. Neighbouring files share words, and in git they share
/// delta bases, so they are quicker to read on one worker.
const BATCH_FILES: usize = 32;

/// Why the bytes of a file cannot be had.
#[derive(Debug)]
pub enum Unread {
    Link,
    TooLarge,
    /// Reading failed for this cause.
    Failed(String),
}

/// The files of a tree.
pub trait Files: Sync {
    /// The paths of the files, relative to the root and with `/` between folders.
    fn paths(&self) -> &[String];

    /// Reads the file with this index into `buffer`, and returns whether that was possible.
    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool;

    /// Reads the file like [`Files::read`], and says why if it cannot.
    fn try_read(&self, index: usize, buffer: &mut Vec<u8>) -> Result<(), Unread> {
        self.read(index, buffer).then_some(()).ok_or(Unread::Failed("it is unreadable".into()))
    }

    /// The file's path as the file system spells it, which need not be UTF-8.
    fn exact_path(&self, index: usize) -> &Path {
        Path::new(&self.paths()[index])
    }

    /// Why nothing is reported in this file. Only [`Contents`] knows that; others return `None`.
    fn exclusion(&self, _index: usize) -> Option<Exclusion> {
        None
    }

    /// Why nothing is reported in this file, given its kind and its text.
    fn exclusion_given(&self, index: usize, kind: &FileKind, text: &[u8]) -> Option<Exclusion> {
        prose::exclusion(&self.paths()[index], kind, text)
    }
}

/// Reads a file into `buffer` and returns its text, unless it is unreadable or holds no text.
pub fn text_of<'a>(
    files: &dyn Files,
    index: usize,
    buffer: &'a mut Vec<u8>,
) -> Option<Cow<'a, [u8]>> {
    files.read(index, buffer).then_some(&buffer[..]).and_then(text_files::text)
}

/// Calls `read` on each text file with one of several parallel workers, and returns the workers. A
/// file whose path marks it as generated, such as a lock file, is skipped unless the project says
/// that it is not generated.
pub fn visit<W: Send>(
    files: &dyn Files,
    worker: impl Fn() -> W + Sync,
    read: impl Fn(&mut W, &TextFile<'_>) + Sync,
) -> Vec<W> {
    let paths = files.paths();
    let next = AtomicUsize::new(0);
    let work = |_| {
        let mut worker = worker();
        let mut buffer = Vec::new();
        loop {
            let start = next.fetch_add(BATCH_FILES, Ordering::Relaxed);
            if start >= paths.len() {
                return worker;
            }
            for (index, path) in paths.iter().enumerate().skip(start).take(BATCH_FILES) {
                let kind = FileKind::of(path);
                if (!kind.is_generated || files.exclusion_given(index, &kind, &[]).is_none())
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
mod tests;
