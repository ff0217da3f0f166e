//! The patch of a commit: from the blobs of its files, or from what a fork has stored.

use super::files::File;
use super::lines;
use super::objects::{Objects, Unreadable};
use crate::model::StoredDiff;
use crate::patch::{FilePatch, Hunk, unified};
use gix::ObjectId;
use gix::objs::Kind;

/// Diffs each file against the blob that it was before.
pub fn diff(
    objects: &Objects,
    files: Vec<(ObjectId, File)>,
    gaps: &mut Vec<Unreadable>,
) -> Vec<FilePatch> {
    let mut old_buffer = Vec::new();
    let mut new_buffer = Vec::new();
    let mut patch = Vec::new();
    for (old, file) in files {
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
            Ok(hunks) => patch.push(FilePatch { path: file.path, hunks }),
            Err(gap) => gaps.push(gap.of_file(&file.path)),
        }
    }
    patch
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
