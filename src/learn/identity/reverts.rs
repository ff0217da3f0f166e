//! Finds the changes that logs revert and restore.

use super::{DAY, are_within, rank, rank_by_date};
use crate::model::{Fate, SightingKeys, sha_prefix};
use crate::patch::log::{NO_TITLE, Relation, Target, Verb};
use rustc_hash::FxHashMap;

/// A chain of reverts is followed for at most this many links, so that a cycle cannot loop forever.
const LONGEST_CHAIN: usize = 64;

/// A revert of a revert takes over the list of changes that the first one undid, unless the list is
/// longer than this. Otherwise it could grow with every link of a long chain.
const MOST_ORIGINALS: usize = 256;

/// A way in which a log may refer to another change: by revision, sha or title.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Name {
    Revision(i64),
    /// The first seven digits of a sha, which is the least that a log gives.
    Sha(u64),
    Title {
        title: u64,
        project: u32,
    },
}

impl Name {
    pub fn all_of(sighting: &SightingKeys) -> impl Iterator<Item = Self> {
        let &SightingKeys { revision, sha, title, project, .. } = sighting;
        let names = [
            (revision != 0).then_some(Self::Revision(revision)),
            (sha != 0).then_some(Self::Sha(sha >> 36)),
            (title != NO_TITLE).then_some(Self::Title { title, project }),
        ];
        names.into_iter().flatten()
    }

    /// The names of the changes that a log refers to. `Revert "Fix a"` names a title in its own
    /// project. If the log also gives a revision or sha, the title is ignored.
    pub fn sought<'a>(
        by: &SightingKeys,
        relation: &'a Relation,
    ) -> impl Iterator<Item = (&'a Target, Self)> {
        let has_id = relation.targets.iter().any(|target| !matches!(target, Target::Title(_)));
        let name = move |target: &Target| match *target {
            Target::Revision(revision) => Some(Self::Revision(revision)),
            Target::Sha(ref sha) => Some(Self::Sha(sha_prefix(sha) >> 36)),
            Target::Title(title) => (!has_id).then_some(Self::Title { title, project: by.project }),
        };
        relation.targets.iter().filter_map(move |target| Some((target, name(target)?)))
    }
}

/// A change whose log says that it reverts or restores other changes, which are its `targets`.
struct Act {
    change: usize,
    verb: Verb,
    targets: Vec<usize>,
}

/// Finds the fate of each change that reverts, restores or was reverted. `best` gives the change of
/// each sighting.
pub fn fates(
    sightings: &[SightingKeys],
    best: &[u32],
    relations: &[(usize, Relation)],
) -> FxHashMap<usize, Fate> {
    let mut history = History::default();
    for act in in_order(sightings, acts(sightings, best, relations)) {
        history.play(act);
    }
    history.fates
}

#[derive(Default)]
struct History {
    fates: FxHashMap<usize, Fate>,
    /// Maps each revert or relanding to the earlier changes that it undoes or redoes. If r2 reverts
    /// r1, r3 relands r1 and r4 reverts r3, then r4 maps to r1 and r3.
    originals: FxHashMap<usize, Vec<usize>>,
    /// Maps each change that is currently reverted to the change that reverted it.
    undone_by: FxHashMap<usize, usize>,
}

impl History {
    fn play(&mut self, Act { change, verb, targets }: Act) {
        let mut effect = verb;
        let mut originals = Vec::new();
        for target in targets {
            let is_undone = verb == Verb::Reverts;
            self.settle(target, is_undone, change);
            let Some(earlier) = self.originals.get(&target).filter(|_| is_undone).cloned() else {
                originals.push(target);
                continue;
            };
            // Reverting a revert restores the original, and a third revert undoes it again.
            let restores = self.fates[&target].verb == Some(Verb::Reverts);
            if restores {
                effect = Verb::Restores;
            }
            earlier.iter().for_each(|&original| self.settle(original, !restores, change));
            let shares_their_fate =
                earlier.is_empty() || !restores && earlier.len() < LONGEST_CHAIN;
            if earlier.len() <= MOST_ORIGINALS {
                originals.extend(earlier);
            }
            originals.extend(shares_their_fate.then_some(target));
        }
        originals.sort_unstable();
        originals.dedup();
        self.originals.insert(change, originals);
        self.fates.entry(change).or_default().verb = Some(effect);
    }

    fn settle(&mut self, change: usize, is_undone: bool, by: usize) {
        self.fates.entry(change).or_default().reverted = is_undone;
        if is_undone {
            self.undone_by.insert(change, by);
        } else if let Some(revert) = self.undone_by.remove(&change) {
            self.fates.entry(revert).or_default().reverted = true;
        }
    }
}

/// Sorts the acts by date. If dates are equal, as after a rebase, an act comes after the act that
/// it refers to: "Revert r2" comes after r2, which is itself "Revert r1".
fn in_order(sightings: &[SightingKeys], mut acts: Vec<Act>) -> Vec<Act> {
    let named: FxHashMap<usize, usize> =
        acts.iter().filter_map(|act| Some((act.change, *act.targets.first()?))).collect();
    acts.sort_by_cached_key(|act| {
        let chain = std::iter::successors(Some(&act.change), |change| named.get(change));
        let sighting = &sightings[act.change];
        let depth = chain.take(LONGEST_CHAIN).count();
        (sighting.date, sighting.revision, depth, act.verb != Verb::Reverts, rank(sighting))
    });
    acts
}

fn acts(sightings: &[SightingKeys], best: &[u32], relations: &[(usize, Relation)]) -> Vec<Act> {
    let relations = || relations.iter().filter(|(at, _)| best[*at] as usize == *at);
    let sought = relations().flat_map(|(at, relation)| Name::sought(&sightings[*at], relation));
    let mut bearers: FxHashMap<Name, Vec<usize>> =
        sought.map(|(_, name)| (name, Vec::new())).collect();
    for (at, sighting) in sightings.iter().enumerate() {
        for name in Name::all_of(sighting) {
            bearers.get_mut(&name).into_iter().for_each(|found| found.push(at));
        }
    }
    for found in bearers.values_mut() {
        found.sort_unstable_by_key(|&at| rank_by_date(&sightings[at]));
    }
    let is_landed = |at: usize| sightings[at].role.is_landed();
    let act = |&(change, ref relation): &(usize, Relation)| {
        let named = Name::sought(&sightings[change], relation)
            .filter_map(|(target, name)| meant(sightings, change, target, &bearers[&name]));
        // A revert that was only proposed has undone no commit.
        let targets = named
            .map(|at| best[at] as usize)
            .filter(|&target| target != change && (is_landed(change) || !is_landed(target)));
        Act { change, verb: relation.verb, targets: targets.collect() }
    };
    relations().map(act).collect()
}

/// Picks the sighting that the log of sighting `at` refers to. `bearers` are the sightings that
/// have the target's name, in order of date. The latest one that fits wins, and one of the same
/// project is preferred.
fn meant(
    sightings: &[SightingKeys],
    at: usize,
    target: &Target,
    bearers: &[usize],
) -> Option<usize> {
    let own = &sightings[at];
    let end = match target {
        // Thousands of commits are called "Fix a typo". Only those before this log can be meant.
        Target::Title(_) => bearers.partition_point(|&other| sightings[other].date <= own.date),
        _ => bearers.len(),
    };
    let fits = |other: &SightingKeys| match target {
        Target::Sha(sha) => {
            (other.sha ^ sha_prefix(sha)).leading_zeros() as usize >= 4 * sha.len().min(16)
        }
        // Every Subversion repository has an r1220, so a revision of another project fits only if
        // it is lower than the log's own and within 30 days of it.
        Target::Revision(revision) => {
            other.project == own.project
                || own.revision > *revision && are_within(30 * DAY, own.date, other.date)
        }
        Target::Title(_) => true,
    };
    let latest_first = bearers[..end].iter().rev().copied();
    let mut fitting = latest_first.filter(|&other| other != at && fits(&sightings[other]));
    fitting
        .clone()
        .find(|&other| sightings[other].project == own.project)
        .or_else(|| fitting.next())
}
