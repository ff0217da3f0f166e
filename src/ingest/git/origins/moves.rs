//! Finds the words on a commit's added lines that it only carried over from lines that it removed,
//! as when it reindents, rewraps, rewords or moves text.

use super::comparison::{Comparison, MOST_COMPARED, Touched, is_same_name};
use super::matching::{self, Candidates};
use super::trails::{Trail, Trails};
use super::versions::{Versions, read_blob};
use super::wording::{self, Likeness, Neighbours};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

/// A removed word explains only one added copy, so nearby added copies compete with a traced word.
/// This many are considered on either side of it.
const MOST_RIVALS: usize = 16;

/// One place of a word on an added line.
struct Added {
    place: Range<usize>,
    neighbours: Neighbours,
    /// The indexes of the fixed words that were traced to this place. It is empty for a copy of the
    /// word that is not being traced.
    words: Vec<usize>,
}

/// An added word that no removed line of its own file explains. It may have come from another file.
struct Stray<'a> {
    added: Added,
    path: &'a str,
    old_path: &'a str,
    is_in_new_file: bool,
    /// The possible sources, ranked by likeness and then by whether the two files have one name.
    candidates: Candidates<(Likeness, bool), Move<'a>>,
}

/// A place in the file `from` whose text may have moved to the file `to`. The target is included so
/// that one place can be the source for several files, as when a file is split.
#[derive(PartialEq, Eq, Hash)]
struct Move<'a> {
    from: &'a str,
    place: Range<usize>,
    to: &'a str,
}

/// The strays, grouped by their word in lower case.
type Strays<'a> = BTreeMap<Vec<u8>, Vec<Stray<'a>>>;

/// Removes from `trails` those whose word the commit only moved, and returns them with their places
/// in the parent.
pub fn take_moved(comparison: &Comparison<'_>, trails: &mut Trails) -> Trails {
    let mut earlier = Trails::default();
    let mut strays = Strays::new();
    for file in comparison.touched(|path| trails.has(path)) {
        let in_file = trails.take(file.path);
        if let Some(versions) = comparison.versions(&file) {
            search_own_file(&file, &versions, in_file, &mut earlier, &mut strays);
        }
    }
    let lacks_a_deleted_file = !strays.is_empty() && !search_other_files(comparison, &mut strays);
    for strays in strays.values() {
        let candidates: Vec<_> = strays.iter().map(|stray| &stray.candidates).collect();
        for (stray, found) in strays.iter().zip(matching::assign(&candidates)) {
            match found {
                Some(Move { from, place, .. }) => {
                    stray.added.continue_at(&mut earlier, from, place)
                }
                // Drop the trail and leave the origin unknown: the new file may be a rename of a
                // deleted one that could not be read.
                None if stray.is_in_new_file && lacks_a_deleted_file => {}
                None => stray.added.continue_at(trails, stray.path, &stray.added.place),
            }
        }
    }
    earlier
}

fn search_own_file<'a>(
    file: &Touched<'a>,
    versions: &Versions,
    trails: Vec<Trail>,
    earlier: &mut Trails,
    strays: &mut Strays<'a>,
) {
    let mut by_word: BTreeMap<Vec<u8>, Vec<Trail>> = BTreeMap::new();
    for trail in trails {
        if let Some(spelling) = versions.new.get(trail.place.clone()) {
            by_word.entry(spelling.to_ascii_lowercase()).or_default().push(trail);
        }
    }
    let [old_lowered, new_lowered] =
        [&versions.old, &versions.new].map(|text| text.to_ascii_lowercase());
    for (word, trails) in by_word {
        let removed: Vec<Range<usize>> = wording::places(&versions.old, &old_lowered, &word)
            .filter(|place| versions.is_removed(place.start))
            .collect();
        let added = with_rivals(versions, &new_lowered, &word, &trails);
        let candidates: Vec<_> =
            added.iter().map(|addition| addition.candidates(versions, &removed)).collect();
        let mut unexplained = Vec::new();
        for (added, found) in added.into_iter().zip(matching::assign(&Vec::from_iter(&candidates)))
        {
            match found {
                Some(place) => added.continue_at(earlier, file.old_path, place),
                None => unexplained.push(added),
            }
        }
        if unexplained.iter().any(|added| !added.words.is_empty()) {
            strays.entry(word).or_default().extend(unexplained.into_iter().map(|added| Stray {
                added,
                path: file.path,
                old_path: file.old_path,
                is_in_new_file: file.old.is_none(),
                candidates: Candidates::new(),
            }));
        }
    }
}

/// The places of the trails, and the other added places of their word that are near them.
fn with_rivals(versions: &Versions, lowered: &[u8], word: &[u8], trails: &[Trail]) -> Vec<Added> {
    let all: Vec<usize> = wording::places(&versions.new, lowered, word)
        .map(|place| place.start)
        .filter(|&start| versions.earlier(start).is_err())
        .collect();
    let mut words_at: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for trail in trails {
        words_at.entry(trail.place.start).or_default().push(trail.word);
        let first =
            all.partition_point(|&start| start < trail.place.start).saturating_sub(MOST_RIVALS);
        for &start in all[first..].iter().take(2 * MOST_RIVALS + 1) {
            words_at.entry(start).or_default();
        }
    }
    let added = |(start, words): (usize, Vec<usize>)| {
        let place = start..start + word.len();
        Added { neighbours: Neighbours::of(&versions.new, &place), place, words }
    };
    words_at.into_iter().map(added).collect()
}

/// Looks for the text of each stray among the lines that the commit removed from other files.
/// Returns whether every deleted file could be read.
fn search_other_files<'a>(comparison: &'a Comparison<'_>, strays: &mut Strays<'a>) -> bool {
    let Comparison { objects, changed, .. } = comparison;
    let deleted = changed.deleted.iter().map(|file| (file.id, None, &file.path));
    let modified = changed.modified.iter().map(|(old, new)| (*old, Some(new.id), &new.path));
    let mut is_complete = true;
    for (old, new, from) in deleted.chain(modified) {
        let Some(text) = read_blob(objects, Some(old)) else {
            is_complete &= new.is_some();
            continue;
        };
        let lowered = text.to_ascii_lowercase();
        let versions = std::cell::LazyCell::new(|| {
            let new = new.or_else(|| comparison.renamed_to(from));
            Some(Versions::new(text.clone(), read_blob(objects, new)?))
        });
        for (word, strays) in strays.iter_mut() {
            let removed = wording::places(&text, &lowered, word).filter(|place| {
                versions.as_ref().is_some_and(|versions| versions.is_removed(place.start))
            });
            for place in removed.take(MOST_COMPARED) {
                let neighbours = Neighbours::of(&text, &place);
                for stray in strays.iter_mut().filter(|stray| stray.old_path != from) {
                    let likeness = stray.added.neighbours.likeness(&neighbours);
                    if likeness.is_same_text() {
                        let found = Move { from, place: place.clone(), to: stray.path };
                        stray.candidates.offer((likeness, is_same_name(from, stray.path)), found);
                    }
                }
            }
        }
    }
    is_complete
}

impl Added {
    fn continue_at(&self, trails: &mut Trails, path: &str, place: &Range<usize>) {
        self.words.iter().for_each(|&word| trails.add(path, Trail { word, place: place.clone() }));
    }

    /// Ranks the `removed` places that this word may have come from: those with the same text
    /// around them, and those in the lines that its own lines replaced.
    fn candidates(
        &self,
        versions: &Versions,
        removed: &[Range<usize>],
    ) -> Candidates<(Likeness, bool, Reverse<usize>), Range<usize>> {
        let mut candidates = Candidates::new();
        let Err(run) = versions.earlier(self.place.start) else { return candidates };
        // Estimate the word's old offset, assuming that it is as far through the removed lines as
        // it is through the added ones.
        let share = (self.place.start - run.new.start) as u64 * run.old.len() as u64;
        let expected = run.old.start + (share / run.new.len() as u64) as usize;
        let nearest = removed.partition_point(|place| place.start < expected);
        let first = nearest.saturating_sub(MOST_COMPARED / 2);
        for place in removed[first..].iter().take(MOST_COMPARED) {
            let likeness = self.neighbours.likeness(&Neighbours::of(&versions.old, place));
            let is_replaced = run.old.contains(&place.start);
            if is_replaced || likeness.is_same_text() {
                let distance = Reverse(place.start.abs_diff(expected));
                candidates.offer((likeness, is_replaced, distance), place.clone());
            }
        }
        candidates
    }
}
