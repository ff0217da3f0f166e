//! Pairs deleted files with added ones that share half of their text, as `git diff -M` does.

use super::files::File;
use super::lines::is_binary;
use super::objects::{Objects, Unreadable};
use gix::ObjectId;
use gix::objs::Kind;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;
use typomine_text::prose::file_name;
use xxhash_rust::xxh3::xxh3_64;

/// A line in more deleted files than this is boilerplate. It counts towards the similarity of two
/// files, but is not used to find candidates, which keeps the work linear.
const MOST_HOLDERS: usize = 16;

/// For each distinct line of a file, by its hash, how many bytes all its copies take.
struct Content {
    lines: FxHashMap<u64, usize>,
    size: usize,
}

impl Content {
    fn read(
        objects: &Objects,
        file: &File,
        buffer: &mut Vec<u8>,
        gaps: &mut Vec<Unreadable>,
    ) -> Self {
        let data = objects
            .read(file.id, Kind::Blob, buffer)
            .map_err(|gap| gaps.push(gap.of_file(&file.path)));
        let data = data.ok().filter(|data| !is_binary(data)).unwrap_or_default();
        let mut lines = FxHashMap::default();
        for line in gix_imara_diff::sources::byte_lines(data) {
            *lines.entry(xxh3_64(line)).or_default() += line.len();
        }
        Self { lines, size: data.len() }
    }

    /// The percentage of the larger file's bytes that are in lines which both files have.
    fn similarity(&self, other: &Self) -> usize {
        let shared =
            self.lines.iter().filter_map(|(line, bytes)| Some(*other.lines.get(line)?.min(bytes)));
        shared.sum::<usize>() * 100 / self.size.max(other.size).max(1)
    }
}

/// Gives each renamed file that also changed, with the blob that it was before.
pub fn pair(
    objects: &Objects,
    mut deleted: Vec<File>,
    mut added: Vec<File>,
    gaps: &mut Vec<Unreadable>,
) -> Vec<(ObjectId, File)> {
    let ids =
        |files: &[File]| -> FxHashSet<ObjectId> { files.iter().map(|file| file.id).collect() };
    let deleted_ids = ids(&deleted);
    let added_ids = ids(&added);
    deleted.retain(|file| !added_ids.contains(&file.id));
    added.retain(|file| !deleted_ids.contains(&file.id));
    if deleted.is_empty() || added.is_empty() {
        return Vec::new();
    }
    let mut buffer = Vec::new();
    let old: Vec<Content> =
        deleted.iter().map(|file| Content::read(objects, file, &mut buffer, gaps)).collect();
    let mut holders: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for (at, content) in old.iter().enumerate() {
        content.lines.keys().for_each(|line| holders.entry(*line).or_default().push(at));
    }
    let name = |file: &File| file_name(&file.path).to_owned();
    let mut matches = Vec::new();
    for (new_at, file) in added.iter().enumerate() {
        let content = Content::read(objects, file, &mut buffer, gaps);
        let mut votes: FxHashMap<usize, usize> = FxHashMap::default();
        for (line, bytes) in &content.lines {
            let holders = holders.get(line).filter(|holders| holders.len() <= MOST_HOLDERS);
            holders.into_iter().flatten().for_each(|&at| *votes.entry(at).or_default() += bytes);
        }
        let mut likeliest: Vec<(usize, usize)> = votes.into_iter().collect();
        likeliest.sort_unstable_by_key(|&(at, votes)| (Reverse(votes), at));
        for &(old_at, _) in likeliest.iter().take(4) {
            let similarity = content.similarity(&old[old_at]);
            if similarity >= 50 {
                matches.push((
                    name(file) != name(&deleted[old_at]),
                    Reverse(similarity),
                    old_at,
                    new_at,
                ));
            }
        }
    }
    matches.sort_unstable();
    let mut added: Vec<Option<File>> = added.into_iter().map(Some).collect();
    let mut used = FxHashSet::default();
    let mut renamed = Vec::new();
    for (.., old_at, new_at) in matches {
        if let Some(file) = added[new_at].take_if(|_| used.insert(old_at)) {
            renamed.push((deleted[old_at].id, file));
        }
    }
    renamed
}
