//! The patch of a commit: from the blobs of its files, or from what a fork has stored.

use super::files::File;
use super::lines;
use super::objects::{Objects, Unreadable};
use crate::differ;
use crate::model::{MinedFile, StoredDiff};
use crate::patch::{FilePatch, Hunk, unified};
use gix::ObjectId;
use gix::objs::Kind;

/// Diffs each file against the blob that it was before.
pub fn diff(
    objects: &Objects,
    files: &[(ObjectId, File)],
    gaps: &mut Vec<Unreadable>,
) -> Vec<FilePatch> {
    let mut old_buffer = Vec::new();
    let mut new_buffer = Vec::new();
    let mut patch = Vec::new();
    for &(old, ref file) in files {
        // Read the newer blob first, since it is usually the base of the older one's delta.
        let new = objects.read(file.id, Kind::Blob, &mut new_buffer);
        let hunks = new.and_then(|new| match lines::is_binary(new) {
            true => Ok(Vec::new()),
            false => {
                let hunks = lines::hunks(objects.read(old, Kind::Blob, &mut old_buffer)?, new);
                objects.keep(old, Kind::Blob, &mut old_buffer);
                Ok(hunks)
            }
        });
        // The next old version goes where this new one was, which the processor still has cached.
        std::mem::swap(&mut old_buffer, &mut new_buffer);
        match hunks {
            Ok(hunks) => patch.push(FilePatch { path: file.path.clone(), hunks }),
            Err(gap) => gaps.push(gap.of_file(&file.path)),
        }
    }
    patch
}

/// Finds the edits of a mined file again, if its whole text may tell more about them than its hunks
/// did. `files` are those that were given to [`diff`]. Few files have edits, so few are read twice.
pub fn refine(
    objects: &Objects,
    files: &[(ObjectId, File)],
    mined: &mut MinedFile,
    announced: bool,
) {
    if !differ::needs_whole_file(&mined.path, &mined.edits) {
        return;
    }
    let Some((old, file)) = files.iter().find(|(_, file)| file.path == mined.path) else { return };
    let mut old_buffer = Vec::new();
    let mut new_buffer = Vec::new();
    let Ok(new_text) = objects.read(file.id, Kind::Blob, &mut new_buffer) else { return };
    let Ok(old_text) = objects.read(*old, Kind::Blob, &mut old_buffer) else { return };
    let mut hunks = unified::parse_hunks(&mined.hunks);
    differ::add_contexts(&mined.path, &mut hunks, old_text, new_text);
    mined.hunks = hunks.iter().map(Hunk::to_string).collect();
    mined.edits = differ::examine(FilePatch { path: mined.path.clone(), hunks }, announced).edits;
}

pub fn parse(stored: &StoredDiff) -> Vec<FilePatch> {
    let files = stored.files.iter();
    files
        .map(|(path, hunks)| FilePatch { path: path.clone(), hunks: unified::parse_hunks(hunks) })
        .collect()
}

/// Counts the replaced lines of a patch from [`diff`], whose hunks all replace lines.
pub fn replaced_lines(patch: &[FilePatch]) -> usize {
    patch.iter().flat_map(|file| &file.hunks).map(Hunk::removed_lines).sum()
}
