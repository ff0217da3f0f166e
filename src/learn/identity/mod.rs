//! Decides which sightings are one change. Every choice rests on content, never on ids, so
//! the order in which sources arrived cannot matter.
//!
//! A rule that compares two sightings needs a key in `leads.rs`, or an update will not find them.

mod changes;
mod leads;
mod messages;
mod proposals;
mod reverts;

pub use changes::Changes;
pub use leads::leads;
pub use messages::same_mail;
pub use proposals::is_same_file;

use crate::model::{Facts, Role, SightingKeys};
use crate::patch::log::NO_TITLE;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::{BuildHasher, Hash};

pub const DAY: i64 = 24 * 60 * 60;

/// The mails of one CVS commit arrive within this time, since CVS sends one for each folder.
const CVS_SECONDS: i64 = 120;

/// A union-find structure over the sightings. The root of each set is its best sighting.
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
        let a = self.best(a);
        let b = self.best(b);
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
                let a = pair[0].1 as usize;
                let b = pair[1].1 as usize;
                if are_within(seconds, sightings[a].date, sightings[b].date) {
                    self.join(a, b);
                }
            }
        }
    }
}

/// The author and title of a CVS commit mail. CVS has no revision or sha, so mails that share these
/// and are close in time are taken for one commit.
fn cvs_key(sighting: &SightingKeys) -> Option<(u32, u64)> {
    let has_no_key =
        sighting.role == Role::CommitMail && sighting.revision == 0 && sighting.sha == 0;
    (has_no_key && sighting.date.is_some()).then_some((sighting.author, sighting.title))
}

/// Whether two dates are at most `seconds` apart. An unknown date is near every other.
pub fn are_within(seconds: i64, a: Option<i64>, b: Option<i64>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a.abs_diff(b) <= seconds.unsigned_abs())
}

/// Sorts the sightings of a change best first: the commit, its mails from the earliest, and
/// then its proposals from the latest. Within each kind, those that have a title come first.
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
        (sighting.message, sighting.place),
    );
    (
        role,
        sighting.title == NO_TITLE,
        date,
        !sighting.announced,
        std::cmp::Reverse((sighting.is_read, sighting.size)),
        content,
        sighting.id,
    )
}

pub fn rank_by_date(sighting: &SightingKeys) -> impl Ord + use<> {
    (sighting.date, rank(sighting))
}

pub fn identify_changes(facts: &Facts) -> Changes<'_> {
    let Facts { mail, sightings, links, edits, texts } = facts;
    let mut groups = Groups { sightings, parents: (0..sightings.len() as u32).collect() };
    let aliases = messages::Aliases::of(mail);
    groups.join_by(i64::MAX, |sighting| {
        (sighting.message != 0).then(|| (aliases.resolve(sighting.message), sighting.place))
    });
    groups.join_by(i64::MAX, |sighting| (sighting.sha != 0).then_some(sighting.sha));
    groups.join_by(i64::MAX, |sighting| {
        (sighting.revision != 0).then_some((sighting.revision, sighting.title, sighting.project))
    });
    // One Subversion commit may be mailed under two projects. The same revision and title within a
    // week are taken for one commit.
    groups.join_by(7 * DAY, |sighting| {
        (sighting.revision != 0 && sighting.title != NO_TITLE)
            .then_some((sighting.revision, sighting.title))
    });
    // An archive may cut a mail off at a log that starts with "From ", which loses its title. Such
    // a sighting joins the one with the same revision and project within a day.
    let untitled =
        sightings.iter().filter(|sighting| sighting.revision != 0 && sighting.title == NO_TITLE);
    let untitled: FxHashSet<_> =
        untitled.map(|sighting| (sighting.revision, sighting.project)).collect();
    groups.join_by(DAY, |sighting| untitled.get(&(sighting.revision, sighting.project)));
    groups.join_by(CVS_SECONDS, cvs_key);
    proposals::attach(&mut groups, &links.reviews, edits, texts);

    let best: Vec<u32> = (0..sightings.len()).map(|index| groups.best(index) as u32).collect();
    let fates = reverts::fates(sightings, &best, &links.relations);
    Changes::new(sightings, best, fates)
}
