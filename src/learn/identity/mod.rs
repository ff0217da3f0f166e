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

/// Pairs each further copy of a message with its best copy, in order of id.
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
        let keyed = sightings.iter().zip(0..).filter_map(|(seen, index): (&SightingKeys, u32)| {
            Some((FxBuildHasher.hash_one(key(seen)?), index))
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

/// Lowest for the best sighting: a commit, else its first mail, else the latest proposal.
pub fn rank(seen: &SightingKeys) -> impl Ord + use<> {
    let role = seen.role.min(Role::PullRequest);
    let date = seen.date.map_or(i64::MAX, |date| if role.is_landed() { date } else { -date });
    let content = (
        seen.role,
        seen.sha,
        seen.revision,
        seen.title,
        seen.project,
        seen.author,
        seen.in_message,
    );
    (role, date, !seen.announced, std::cmp::Reverse(seen.size), content, seen.id)
}

pub fn rank_by_date(seen: &SightingKeys) -> impl Ord + use<> {
    (seen.date, rank(seen))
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
    groups.join_by(i64::MAX, |seen| (seen.in_message != 0).then_some(seen.in_message));
    groups.join_by(i64::MAX, |seen| (seen.sha != 0).then_some(seen.sha));
    groups.join_by(i64::MAX, |seen| {
        (seen.revision != 0).then_some((seen.revision, seen.title, seen.project))
    });
    // One revision can span projects, but then it has one date too.
    groups.join_by(7 * DAY, |seen| {
        (seen.revision != 0 && seen.title != NO_TITLE).then_some((seen.revision, seen.title))
    });
    // Archives have cut mails short at a log that starts with "From ".
    let untitled = sightings.iter().filter(|seen| seen.revision != 0 && seen.title == NO_TITLE);
    let untitled: FxHashSet<_> = untitled.map(|seen| (seen.revision, seen.project)).collect();
    groups.join_by(DAY, |seen| untitled.get(&(seen.revision, seen.project)));
    groups.join_by(CVS_SECONDS, |seen| {
        let has_no_key = seen.role == Role::CommitMail && seen.revision == 0 && seen.sha == 0;
        (has_no_key && seen.date.is_some()).then_some((seen.author, seen.title))
    });
    proposals::attach(&mut groups, &links.reviews, edits, texts);

    let best: Vec<u32> = (0..sightings.len()).map(|index| groups.best(index) as u32).collect();
    let mut announced = vec![false; sightings.len()];
    for (seen, &change) in sightings.iter().zip(&best) {
        announced[change as usize] |= seen.announced;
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

    /// Pairs the id of each further sighting with that of its change.
    pub fn pointers(&self) -> impl Iterator<Item = (i64, i64)> {
        let id = |index: usize| self.sightings[index].id;
        self.further_sightings().map(move |index| (id(index), id(self.of(index))))
    }

    /// For the changes whose best sighting does not tell everything.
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
