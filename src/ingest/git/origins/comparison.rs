//! Compares a commit with one of its parents, to find where the parent has the commit's words.

use super::super::files::{self, Changed, File};
use super::super::objects::Objects;
use super::super::renames;
use super::trails::{Trail, Trails};
use super::versions::{Versions, read_blob};
use super::wording;
use crate::model::FixedWord;
use gix::ObjectId;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use typomine_text::prose::file_name;

/// The most removed copies of a word in one file that a traced word is compared with.
pub const MOST_COMPARED: usize = 256;

pub struct Comparison<'a> {
    pub objects: &'a Objects,
    pub changed: Changed,
    /// Maps the index of a renamed file among the added ones to its index among the deleted ones.
    renames: OnceCell<FxHashMap<usize, usize>>,
}

/// A file that differs between the parent and the commit. An added one has no `old`, and a deleted
/// one no `new`.
pub struct Touched<'a> {
    pub old_path: &'a str,
    pub path: &'a str,
    pub old: Option<ObjectId>,
    new: Option<ObjectId>,
}

impl<'a> Comparison<'a> {
    /// Returns `None` if a tree cannot be read.
    pub fn new(objects: &'a Objects, old_tree: ObjectId, new_tree: ObjectId) -> Option<Self> {
        let mut gaps = Vec::new();
        let changed = files::changed(objects, Some(old_tree), new_tree, &mut gaps);
        gaps.is_empty().then(|| Self { objects, changed, renames: OnceCell::new() })
    }

    /// Starts a trail for each word that the commit fixed, at the word's place in the parent.
    pub fn start_trails<'w>(&self, fixed: impl Iterator<Item = (usize, &'w FixedWord)>) -> Trails {
        let mut by_path: FxHashMap<&str, Vec<(usize, &FixedWord)>> = FxHashMap::default();
        fixed.for_each(|(index, word)| by_path.entry(&word.path).or_default().push((index, word)));
        let mut trails = Trails::default();
        for file in self.touched(|path| by_path.contains_key(path)) {
            let old = read_blob(self.objects, file.old).unwrap_or_default();
            for &(index, word) in &by_path[file.path] {
                if let Some(place) = wording::locate(&old, word) {
                    trails.add(file.old_path, Trail { word: index, place });
                }
            }
        }
        trails
    }

    /// Removes from `trails` those on lines that the commit did not change, and returns them with
    /// their places in the parent. Trails in a file that cannot be read are dropped.
    pub fn take_unchanged(&self, trails: &mut Trails) -> Trails {
        let mut earlier = std::mem::take(trails);
        for file in self.touched(|path| earlier.has(path)) {
            let in_file = earlier.take(file.path);
            let Some(versions) = self.versions(&file) else { continue };
            for trail in in_file {
                match versions.earlier(trail.place.start) {
                    Ok(at) => {
                        let place = at..at + trail.place.len();
                        earlier.add(file.old_path, Trail { place, ..trail });
                    }
                    Err(_) => trails.add(file.path, trail),
                }
            }
        }
        earlier
    }

    /// Lists the modified, renamed and added files whose path is wanted.
    pub fn touched(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Touched<'_>> {
        let modified = self.changed.modified.iter().filter(|(_, file)| is_wanted(&file.path));
        let modified = modified.map(|(old, File { path, id })| Touched {
            old_path: path,
            path,
            old: Some(*old),
            new: Some(*id),
        });
        let added = self.changed.added.iter().enumerate().filter(|(_, file)| is_wanted(&file.path));
        let added = added.map(|(at, file)| {
            let old = self.renames().get(&at).map(|&old| &self.changed.deleted[old]);
            Touched {
                old_path: &old.unwrap_or(file).path,
                path: &file.path,
                old: old.map(|old| old.id),
                new: Some(file.id),
            }
        });
        modified.chain(added).collect()
    }

    pub fn versions(&self, file: &Touched<'_>) -> Option<Versions> {
        // Read the newer blob first, since it is usually the base of the older one's delta.
        let new = read_blob(self.objects, file.new)?;
        Some(Versions::new(read_blob(self.objects, file.old)?, new))
    }

    pub fn renamed_to(&self, deleted: &str) -> Option<ObjectId> {
        let renames = self.renames().iter();
        let to = renames.filter(|(_, old)| self.changed.deleted[**old].path == deleted);
        to.map(|(&new, _)| new).min().map(|new| self.changed.added[new].id)
    }

    fn renames(&self) -> &FxHashMap<usize, usize> {
        self.renames.get_or_init(|| {
            let Changed { deleted, added, .. } = &self.changed;
            let mut by_blob: FxHashMap<ObjectId, Vec<usize>> = FxHashMap::default();
            deleted
                .iter()
                .enumerate()
                .for_each(|(at, file)| by_blob.entry(file.id).or_default().push(at));
            let edited =
                renames::pair(self.objects, deleted.clone(), added.clone(), &mut Vec::new());
            let edited: FxHashMap<String, ObjectId> =
                edited.into_iter().map(|(old, file)| (file.path, old)).collect();
            let source = |file: &File| {
                let equals = by_blob.get(edited.get(&file.path).unwrap_or(&file.id))?;
                let has_its_name = |at: &&usize| is_same_name(&deleted[**at].path, &file.path);
                equals.iter().take(MOST_COMPARED).find(has_its_name).or(equals.first()).copied()
            };
            added.iter().enumerate().filter_map(|(at, file)| Some((at, source(file)?))).collect()
        })
    }
}

pub fn is_same_name(a: &str, b: &str) -> bool {
    file_name(a) == file_name(b)
}
