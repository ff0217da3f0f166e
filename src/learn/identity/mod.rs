//! Decides which sightings are one change. Every choice rests on content, never on ids, so
//! the order in which sources arrived cannot matter.

mod proposals;
mod reverts;

pub use proposals::is_same_file;

use crate::model::{Change, Facts, MailCopy, Role, SightingKeys};
use crate::patch::log::NO_TITLE;
use reverts::Fate;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::hash::{BuildHasher, Hash};

pub const DAY: i64 = 24 * 60 * 60;

/// CVS sends the mails of one commit one folder after another.
const CVS_SECONDS: i64 = 120;

/// If mails 3, 5 and 8 are one message and 5 is its best copy, gives `(3, 5)` and `(8, 5)`.
pub fn same_mail(mut copies: Vec<MailCopy>) -> Vec<(i64, i64)> {
    copies.sort_unstable_by_key(|copy| (copy.key, copy.rank, copy.id));
    let messages = copies.chunk_by(|a, b| a.key == b.key);
    let mut pointers: Vec<(i64, i64)> =
        messages.flat_map(|same| same[1..].iter().map(|copy| (copy.id, same[0].id))).collect();
    pointers.sort_unstable();
    pointers
}

/// Sets of sightings, each led by its best one.
pub struct Groups<'a> {
    pub sightings: &'a [SightingKeys],
    parents: Vec<u32>,
}

impl Groups<'_> {
    pub fn best(&mut self, mut index: usize) -> usize {
        while self.parents[index] as usize != index {
            self.parents[index] = self.parents[self.parents[index] as usize];
            index = self.parents[index] as usize;
        }
        index
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.best(a), self.best(b));
        let is_a_better = rank(&self.sightings[a]) <= rank(&self.sightings[b]);
        let (better, worse) = if is_a_better { (a, b) } else { (b, a) };
        self.parents[worse] = better as u32;
    }

    /// Joins sightings with equal keys, if no more than `seconds` lie between them.
    fn join_by<K: Hash>(&mut self, seconds: i64, key: impl Fn(&SightingKeys) -> Option<K>) {
        let sightings = self.sightings;
        let keyed =
            sightings.iter().zip(0..).filter_map(|(sighting, index): (&SightingKeys, u32)| {
                Some((FxBuildHasher.hash_one(key(sighting)?), index))
            });
        let mut keyed: Vec<(u64, u32)> = keyed.collect();
        keyed.sort_unstable();
        for same in keyed.chunk_by_mut(|a, b| a.0 == b.0) {
            same.sort_unstable_by_key(|&(_, index)| rank_by_date(&sightings[index as usize]));
            for pair in same.windows(2) {
                let (a, b) = (pair[0].1 as usize, pair[1].1 as usize);
                if are_within(seconds, sightings[a].date, sightings[b].date) {
                    self.join(a, b);
                }
            }
        }
    }
}

/// True also when a date is unknown.
pub fn are_within(seconds: i64, a: Option<i64>, b: Option<i64>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a.abs_diff(b) <= seconds.unsigned_abs())
}

/// Sorts the sightings of a change best first: the commit, its mails from the earliest, and
/// then its proposals from the latest.
pub fn rank(sighting: &SightingKeys) -> impl Ord + use<> {
    let role = sighting.role.min(Role::PullRequest);
    let date = sighting.date.map_or(i64::MAX, |date| if role.is_landed() { date } else { -date });
    let content = (
        sighting.role,
        sighting.sha,
        sighting.revision,
        sighting.title,
        sighting.project,
        sighting.author,
        sighting.in_message,
    );
    (role, date, !sighting.announced, std::cmp::Reverse(sighting.size), content, sighting.id)
}

pub fn rank_by_date(sighting: &SightingKeys) -> impl Ord + use<> {
    (sighting.date, rank(sighting))
}

/// The changes behind all sightings. A change is named by the index of its best sighting.
pub struct Changes<'a> {
    pub sightings: &'a [SightingKeys],
    best: Vec<u32>,
    announced: Vec<bool>,
    fates: FxHashMap<usize, Fate>,
}

pub fn identify_changes(facts: &Facts) -> Changes<'_> {
    let Facts { sightings, links, edits, texts, .. } = facts;
    let mut groups = Groups { sightings, parents: (0..sightings.len() as u32).collect() };
    groups.join_by(i64::MAX, |sighting| (sighting.in_message != 0).then_some(sighting.in_message));
    groups.join_by(i64::MAX, |sighting| (sighting.sha != 0).then_some(sighting.sha));
    groups.join_by(i64::MAX, |sighting| {
        (sighting.revision != 0).then_some((sighting.revision, sighting.title, sighting.project))
    });
    // r7 "Fix typos" of `tools` and of `games` are one commit, unless their dates differ.
    groups.join_by(7 * DAY, |sighting| {
        (sighting.revision != 0 && sighting.title != NO_TITLE)
            .then_some((sighting.revision, sighting.title))
    });
    // An archive cuts a mail off at the log "From Ann: a fix". That r120 has no title, and joins
    // the r120 of the same project and day.
    let untitled =
        sightings.iter().filter(|sighting| sighting.revision != 0 && sighting.title == NO_TITLE);
    let untitled: FxHashSet<_> =
        untitled.map(|sighting| (sighting.revision, sighting.project)).collect();
    groups.join_by(DAY, |sighting| untitled.get(&(sighting.revision, sighting.project)));
    // CVS has no revision or sha: one author, one title and one moment make a commit.
    groups.join_by(CVS_SECONDS, |sighting| {
        let has_no_key =
            sighting.role == Role::CommitMail && sighting.revision == 0 && sighting.sha == 0;
        (has_no_key && sighting.date.is_some()).then_some((sighting.author, sighting.title))
    });
    proposals::attach(&mut groups, &links.reviews, edits, texts);

    let best: Vec<u32> = (0..sightings.len()).map(|index| groups.best(index) as u32).collect();
    let mut announced = vec![false; sightings.len()];
    for (sighting, &change) in sightings.iter().zip(&best) {
        announced[change as usize] |= sighting.announced;
    }
    let fates = reverts::fates(sightings, &best, &links.relations);
    Changes { sightings, best, announced, fates }
}

impl Changes<'_> {
    pub fn of(&self, sighting: usize) -> usize {
        self.best[sighting] as usize
    }

    pub fn is_best(&self, sighting: usize) -> bool {
        self.best.get(sighting).is_some_and(|&best| best as usize == sighting)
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

    /// If commit 4 was also seen as mail 9, gives `(9, 4)`. These are ids.
    pub fn pointers(&self) -> impl Iterator<Item = (i64, i64)> {
        let id = |index: usize| self.sightings[index].id;
        self.further_sightings().map(move |index| (id(index), id(self.of(index))))
    }

    /// The changes that know more than their best sighting, such as a commit whose mail adds a
    /// link, or one that was reverted.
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
        let reverted =
            self.fates.iter().filter(|(_, fate)| fate.reverted).map(|(&change, _)| change);
        let mut telling: Vec<usize> = self
            .further_sightings()
            .filter(|&index| {
                adds(&self.sightings[self.of(index)], &self.sightings[index]).contains(&true)
            })
            .chain(reverted)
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
            let (announced, reverted) = (self.announced[change], self.fate(change).reverted);
            Some(Change { id: best.id, revision_from, sha_from, url_from, announced, reverted })
        })
    }
}
