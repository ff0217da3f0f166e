//! One step back: which of a commit's words one of its parents had, and where.

use super::super::files::{self, Changed, File};
use super::super::objects::Objects;
use super::super::renames;
use super::trails::{Trail, Trails};
use super::versions::{Versions, read_blob};
use super::wording::{self, Likeness, Neighbours};
use crate::model::FixedWord;
use gix::ObjectId;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// Removed copies of a word in one file that a trail is compared with, of those nearest to it.
const MOST_COMPARED: usize = 256;

pub struct Comparison<'a> {
    objects: &'a Objects,
    changed: Changed,
    /// For the index of an added file, that of the deleted one that it was.
    renames: OnceCell<FxHashMap<usize, usize>>,
}

/// A file that differs. An added one has no `old` and a deleted one no `new`.
struct Touched<'a> {
    old_path: &'a str,
    path: &'a str,
    old: Option<ObjectId>,
    new: Option<ObjectId>,
}

/// A word on an added line that its own file does not explain.
struct Stray<'a> {
    trail: Trail,
    path: &'a str,
    neighbours: Neighbours,
    is_in_new_file: bool,
    /// The likeliest place so far, and whether its file has the same name.
    best: Option<((Likeness, bool), &'a str, Range<usize>)>,
}

impl<'a> Comparison<'a> {
    /// `None` if a tree cannot be read.
    pub fn new(objects: &'a Objects, old_tree: ObjectId, new_tree: ObjectId) -> Option<Self> {
        let mut gaps = Vec::new();
        let changed = files::changed(objects, Some(old_tree), new_tree, &mut gaps);
        gaps.is_empty().then(|| Self { objects, changed, renames: OnceCell::new() })
    }

    /// The places in the parent of the words that the commit fixed.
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

    /// Takes the trails whose lines the parent has unchanged, and gives their places there.
    /// Those in a file that cannot be read are dropped.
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

    /// Takes the trails whose word the commit only carried over from a line that it removed, as
    /// when it reindents, rewraps, rewords or moves text.
    pub fn take_moved(&self, trails: &mut Trails) -> Trails {
        let mut earlier = Trails::default();
        let mut strays: BTreeMap<Vec<u8>, Vec<Stray<'_>>> = BTreeMap::new();
        for file in self.touched(|path| trails.has(path)) {
            let in_file = trails.take(file.path);
            let Some(versions) = self.versions(&file) else { continue };
            let lowered = versions.old.to_ascii_lowercase();
            let mut removals: FxHashMap<Vec<u8>, Vec<Range<usize>>> = FxHashMap::default();
            for trail in in_file {
                let Some(spelling) = versions.new.get(trail.place.clone()) else { continue };
                let word = spelling.to_ascii_lowercase();
                let removed = removals.entry(word.clone()).or_insert_with(|| {
                    let places = wording::places(&versions.old, &lowered, &word);
                    places.filter(|place| versions.is_removed(place.start)).collect()
                });
                let neighbours = Neighbours::of(&versions.new, &trail.place);
                match within_file(&versions, &trail, &neighbours, removed) {
                    Some(place) => earlier.add(file.old_path, Trail { place, ..trail }),
                    None => strays.entry(word).or_default().push(Stray {
                        trail,
                        path: file.path,
                        neighbours,
                        is_in_new_file: file.old.is_none(),
                        best: None,
                    }),
                }
            }
        }
        let lacks_a_deleted_file = !strays.is_empty() && !self.search_other_files(&mut strays);
        for Stray { trail, path, is_in_new_file, best, .. } in strays.into_values().flatten() {
            match best {
                Some((_, old_path, place)) => earlier.add(old_path, Trail { place, ..trail }),
                // It may have been renamed from that file.
                None if is_in_new_file && lacks_a_deleted_file => {}
                None => trails.add(path, trail),
            }
        }
        earlier
    }

    /// Looks for the text of each stray among all the lines that the commit removed. Returns
    /// whether every deleted file could be read.
    fn search_other_files<'s>(&'s self, strays: &mut BTreeMap<Vec<u8>, Vec<Stray<'s>>>) -> bool {
        let deleted = self.changed.deleted.iter().map(|file| (file.id, None, &file.path));
        let modified =
            self.changed.modified.iter().map(|(old, new)| (*old, Some(new.id), &new.path));
        let mut is_complete = true;
        for (old, new, path) in deleted.chain(modified) {
            let Some(text) = read_blob(self.objects, Some(old)) else {
                is_complete &= new.is_some();
                continue;
            };
            let lowered = text.to_ascii_lowercase();
            let versions = std::cell::LazyCell::new(|| {
                let new = new.or_else(|| self.renamed_to(path));
                Some(Versions::new(text.clone(), read_blob(self.objects, new)?))
            });
            for (word, strays) in strays.iter_mut() {
                let removed = wording::places(&text, &lowered, word).filter(|place| {
                    versions.as_ref().is_some_and(|versions| versions.is_removed(place.start))
                });
                for place in removed.take(MOST_COMPARED) {
                    let neighbours = Neighbours::of(&text, &place);
                    strays.iter_mut().for_each(|stray| stray.consider(path, &place, &neighbours));
                }
            }
        }
        is_complete
    }

    /// The changed files, of those that the commit has and whose path is wanted.
    fn touched(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Touched<'_>> {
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

    fn versions(&self, file: &Touched<'_>) -> Option<Versions> {
        // The newer blob is usually the base of the older one's delta.
        let new = read_blob(self.objects, file.new)?;
        Some(Versions::new(read_blob(self.objects, file.old)?, new))
    }

    fn renamed_to(&self, deleted: &str) -> Option<ObjectId> {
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

impl<'a> Stray<'a> {
    fn consider(&mut self, path: &'a str, place: &Range<usize>, neighbours: &Neighbours) {
        let rank = (self.neighbours.likeness(neighbours), is_same_name(path, self.path));
        if rank.0.is_same_text() && self.best.as_ref().is_none_or(|best| rank > best.0) {
            self.best = Some((rank, path, place.clone()));
        }
    }
}

/// Which of the `removed` places of its word a trail on an added line comes from: one with the
/// same text around it, or else one in the lines that its own replaced.
fn within_file(
    versions: &Versions,
    trail: &Trail,
    neighbours: &Neighbours,
    removed: &[Range<usize>],
) -> Option<Range<usize>> {
    let run = versions.earlier(trail.place.start).err()?;
    // Where it would be if the run had only been reindented evenly.
    let share = (trail.place.start - run.new.start) as u64 * run.old.len() as u64;
    let expected = run.old.start + (share / run.new.len() as u64) as usize;
    let nearest = removed.partition_point(|place| place.start < expected);
    let near = removed.iter().skip(nearest.saturating_sub(MOST_COMPARED / 2)).take(MOST_COMPARED);
    let ranked = near.filter_map(|place| {
        let likeness = neighbours.likeness(&Neighbours::of(&versions.old, place));
        let is_replaced = run.old.contains(&place.start);
        let rank = (likeness, is_replaced, Reverse(place.start.abs_diff(expected)));
        (is_replaced || likeness.is_same_text()).then_some((rank, place))
    });
    ranked.max_by_key(|(rank, _)| *rank).map(|(_, place)| place.clone())
}

fn is_same_name(a: &str, b: &str) -> bool {
    a.rsplit('/').next() == b.rsplit('/').next()
}
