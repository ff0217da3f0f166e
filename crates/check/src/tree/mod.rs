//! Which files a tree has, what its project has accepted, which of its lines are new, and which
//! words it uses.

mod accepted;
mod bigrams;
mod checkers;
pub(crate) mod commit_message;
mod concordance;
mod contents;
mod copies;
mod count;
mod file_words;
mod folder;
pub(crate) mod git;
mod hash_filter;
mod logs;
mod mentions;
mod root;
mod text_files;
mod texts;
mod walk;
mod word_index;

pub use accepted::{Accepted, Checker};
pub use checkers::{Flags, Reach, flags};
pub use count::count;
pub use mentions::Mention;
pub use text_files::TextFile;
pub use texts::Texts;
pub use word_index::WordIndex;

pub use accepted::{Configuration, Overrides};
pub(crate) use accepted::{OWN_FILE, with_entry};
pub(crate) use bigrams::Bigrams;
pub(crate) use contents::{Content, Contents, Nature, Unsaved, file_key, read_file};
pub(crate) use copies::seldom_apart_from_copies;
pub(crate) use file_words::FileWords;
pub(crate) use folder::{Folder, Listed, decoded_path, git_spelling};
pub(crate) use hash_filter::HashFilter;
pub(crate) use mentions::{NameCutter, find_mentions, in_name};
pub(crate) use root::{plain_root, relative_path, with_real_folder, work_tree_of};
pub(crate) use text_files::text;
pub(crate) use walk::{Listing, is_ignored, is_of_version_control, walk};
pub(crate) use word_index::{Numbering, WordCutter};

use crate::cache::Key;
use rayon::prelude::*;
use std::borrow::Cow;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use typomine_text::Exclusion;
use typomine_text::prose::{self, Document, FileKind};

/// The largest file of a tree that is read. Larger ones are data, and are passed over.
pub const TREE_FILE_BYTES: u64 = 2 << 20;

/// The largest file that is read if the project includes it.
const INCLUDED_FILE_BYTES: u64 = 64 << 20;

/// The path in a tree of a text that has no name. In capitals, it is the name of a plain document.
pub(crate) const PLAIN_TEXT_PATH: &str = "<TEXT>";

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
pub trait Files: Send + Sync {
    /// The paths of the files, relative to the root and with `/` between folders.
    fn paths(&self) -> &[String];

    /// Reads the file with this index into `buffer`, and returns whether that was possible.
    fn read(&self, index: usize, buffer: &mut Vec<u8>) -> bool;

    /// Reads the file like [`Files::read`], and says why if it cannot.
    fn try_read(&self, index: usize, buffer: &mut Vec<u8>) -> Result<(), Unread> {
        self.read(index, buffer).then_some(()).ok_or(Unread::Failed("it is unreadable".into()))
    }

    /// Does what [`Files::try_read`] does, with a far higher limit on the size.
    fn try_read_large(&self, index: usize, buffer: &mut Vec<u8>) -> Result<(), Unread> {
        self.try_read(index, buffer)
    }

    /// The index of the file at this path, given that the paths are sorted.
    fn index_of(&self, path: &str) -> Option<usize> {
        self.paths().binary_search_by(|listed| listed.as_str().cmp(path)).ok()
    }

    /// Whether a file that is on disk at this path must be taken for absent, as an unstaged one must
    /// when the index is checked.
    fn hides(&self, _path: &str) -> bool {
        false
    }

    /// A value that is quick to get and changes whenever the file's bytes do, if there is one.
    fn stamp(&self, _index: usize) -> Option<u64> {
        None
    }

    /// The hash of the file's path and bytes, if what follows from them may be remembered.
    fn key(&self, _index: usize) -> Option<Key> {
        None
    }

    /// Calls `visit` with the file as a document and with its text, if it can be read.
    fn with_document(&self, index: usize, visit: &mut dyn FnMut(&Document<'_>, &[u8])) {
        let mut buffer = Vec::new();
        if let Some(text) = self.read(index, &mut buffer).then_some(&buffer[..]).and_then(text) {
            visit(&Document::new(&FileKind::of(&self.paths()[index]), &text), &text);
        }
    }

    /// The file's path as the file system spells it, which need not be UTF-8.
    fn exact_path(&self, index: usize) -> &Path {
        Path::new(&self.paths()[index])
    }

    /// Why nothing is reported in this file. Only an opened tree knows that; others return `None`.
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
    let read_file = |(worker, buffer): &mut (W, Vec<u8>), index: usize| {
        let kind = FileKind::of(&paths[index]);
        if (!kind.is_generated || files.exclusion_given(index, &kind, &[]).is_none())
            && files.read(index, buffer)
            && buffer.len() as u64 <= TREE_FILE_BYTES
            && let Some(text) = text_files::text(buffer)
        {
            let exclusion = files.exclusion_given(index, &kind, &text);
            read(worker, &TextFile { index, kind, text: &text, exclusion });
        }
    };
    let workers = each_in_batches(paths.len(), || (worker(), Vec::new()), read_file);
    workers.into_iter().map(|(worker, _)| worker).collect()
}

/// Calls `work` for each index below `count` with one of several parallel workers, and returns the
/// workers.
pub(crate) fn each_in_batches<W: Send>(
    count: usize,
    worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, usize) + Sync,
) -> Vec<W> {
    let next = AtomicUsize::new(0);
    let run = |_| {
        let mut worker = worker();
        loop {
            let start = next.fetch_add(BATCH_FILES, Ordering::Relaxed);
            if start >= count {
                return worker;
            }
            (start..count.min(start + BATCH_FILES)).for_each(|index| work(&mut worker, index));
        }
    };
    let workers = rayon::current_num_threads().min(count.div_ceil(BATCH_FILES));
    (0..workers).into_par_iter().map(run).collect()
}

#[cfg(test)]
mod tests;
