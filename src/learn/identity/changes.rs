//! Records which change each sighting belongs to, and what the sightings of a change add up to.

use super::rank;
use crate::model::{Change, Fate, SightingKeys};
use rustc_hash::FxHashMap;

/// The changes that some sightings belong to. A change is named by the index of its best sighting.
pub struct Changes<'a> {
    pub sightings: &'a [SightingKeys],
    best: Vec<u32>,
    announced: Vec<bool>,
    fates: FxHashMap<usize, Fate>,
}

impl<'a> Changes<'a> {
    pub(super) fn new(
        sightings: &'a [SightingKeys],
        best: Vec<u32>,
        fates: FxHashMap<usize, Fate>,
    ) -> Self {
        let mut announced = vec![false; sightings.len()];
        for (sighting, &change) in sightings.iter().zip(&best) {
            announced[change as usize] |= sighting.announced;
        }
        Self { sightings, best, announced, fates }
    }

    /// Rebuilds the changes from the stored results of [`Self::pointers`] and
    /// [`Self::with_additions`]. The sightings may be any subset, so long as each comes with the
    /// best sighting of its change.
    pub fn restore(
        sightings: &'a [SightingKeys],
        pointers: &[(i64, i64)],
        known: &[Change],
    ) -> Self {
        let index = |id: i64| sightings.binary_search_by_key(&id, |sighting| sighting.id).ok();
        let mut best: Vec<u32> = (0..sightings.len() as u32).collect();
        for (further, its_best) in pointers.iter().filter_map(|&(a, b)| index(a).zip(index(b))) {
            best[further] = its_best as u32;
        }
        let mut changes = Self::new(sightings, best, FxHashMap::default());
        for (at, change) in known.iter().filter_map(|change| Some((index(change.id)?, change))) {
            changes.announced[at] = change.announced;
            changes.fates.insert(at, change.fate);
        }
        changes
    }

    pub fn of(&self, sighting: usize) -> usize {
        self.best[sighting] as usize
    }

    fn is_best(&self, sighting: usize) -> bool {
        self.of(sighting) == sighting
    }

    pub fn is_announced(&self, change: usize) -> bool {
        self.announced[change]
    }

    pub fn fate(&self, change: usize) -> Fate {
        self.fates.get(&change).copied().unwrap_or_default()
    }

    fn further_sightings(&self) -> impl Iterator<Item = usize> {
        (0..self.sightings.len()).filter(|&index| !self.is_best(index))
    }

    /// Pairs the id of each sighting that is not the best of its change with the id of the best
    /// one. If commit 4 was also seen as mail 9, this gives `(9, 4)`.
    pub fn pointers(&self) -> impl Iterator<Item = (i64, i64)> {
        let id = |index: usize| self.sightings[index].id;
        self.further_sightings().map(move |index| (id(index), id(self.of(index))))
    }

    /// Lists the changes about which more is known than their best sighting says, such as a commit
    /// whose mail adds a link, or one that reverts or was reverted.
    pub fn with_additions(&self) -> impl Iterator<Item = Change> {
        let adds = |best: &SightingKeys, other: &SightingKeys| {
            // A proposal's sha and link are not those of the commit.
            let is_peer = other.role.is_landed() == best.role.is_landed();
            [
                is_peer && best.revision == 0 && other.revision != 0,
                is_peer && best.sha == 0 && other.sha != 0,
                is_peer && !best.has_url && other.has_url,
                !best.announced && other.announced,
            ]
        };
        let mut telling: Vec<usize> = self
            .further_sightings()
            .filter(|&index| {
                adds(&self.sightings[self.of(index)], &self.sightings[index]).contains(&true)
            })
            .chain(self.fates.keys().copied())
            .collect();
        telling.sort_unstable_by_key(|&index| (self.of(index), rank(&self.sightings[index])));
        let mut rest = telling.into_iter().peekable();
        std::iter::from_fn(move || {
            let change = self.of(*rest.peek()?);
            let best = &self.sightings[change];
            let mut from = [None; 4];
            while let Some(index) = rest.next_if(|&index| self.of(index) == change) {
                let other = &self.sightings[index];
                for (from, adds) in from.iter_mut().zip(adds(best, other)) {
                    *from = from.or(adds.then_some(other.id));
                }
            }
            let [revision_from, sha_from, url_from, _] = from;
            let announced = self.announced[change];
            let fate = self.fate(change);
            Some(Change { id: best.id, revision_from, sha_from, url_from, announced, fate })
        })
    }
}
