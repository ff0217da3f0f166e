//! Finds the changes that logs revert and restore.

use super::{DAY, are_within, rank, rank_by_date};
use crate::model::{SightingKeys, sha_prefix};
use crate::patch::log::{NO_TITLE, Relation, Target, Verb};
use rustc_hash::FxHashMap;

/// Bounds the work on a chain of reverts, even one that runs in a circle.
const LONGEST_CHAIN: usize = 64;

#[derive(Debug, Clone, Copy, Default)]
pub struct Fate {
    /// It was undone, and not restored since.
    pub reverted: bool,
    /// What its own log says that it does to an earlier change.
    pub verb: Option<Verb>,
}

/// What a target is looked up by. A sha may be as short as seven digits.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Revision(i64),
    Sha(u64),
    Title(u64),
}

impl Key {
    fn of(target: &Target) -> Self {
        match target {
            Target::Revision(revision) => Self::Revision(*revision),
            Target::Sha(sha) => Self::Sha(sha_prefix(sha) >> 36),
            Target::Title(title) => Self::Title(*title),
        }
    }
}

/// A log's verb, and the changes that it applies to.
struct Act {
    change: usize,
    verb: Verb,
    targets: Vec<usize>,
}

/// `best` gives the change of each sighting. Most changes have no entry in the result.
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
    /// What a revert or relanding stands for. After r1, "Revert r1", "Reland r1" and
    /// "Revert r3", r4 stands for r1 and r3.
    originals: FxHashMap<usize, Vec<usize>>,
    /// For each change that stands reverted, the revert.
    undone_by: FxHashMap<usize, usize>,
}

impl History {
    fn play(&mut self, Act { change, verb, targets }: Act) {
        let (mut effect, mut originals) = (verb, Vec::new());
        for target in targets {
            let is_undone = verb == Verb::Reverts;
            self.settle(target, is_undone, change);
            let Some(earlier) = self.originals.get(&target).filter(|_| is_undone).cloned() else {
                originals.push(target);
                continue;
            };
            // Reverting a revert restores, and reverting that reverts again.
            let restores = self.fates[&target].verb == Some(Verb::Reverts);
            if restores {
                effect = Verb::Restores;
            }
            earlier.iter().for_each(|&original| self.settle(original, !restores, change));
            let shares_their_fate =
                earlier.is_empty() || !restores && earlier.len() < LONGEST_CHAIN;
            originals.extend(earlier.into_iter().chain(shares_their_fate.then_some(target)));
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

/// By date. Where a rebase gave them one date, "Revert r2" comes after r2 "Revert r1".
fn in_order(sightings: &[SightingKeys], mut acts: Vec<Act>) -> Vec<Act> {
    let named: FxHashMap<usize, usize> =
        acts.iter().filter_map(|act| Some((act.change, *act.targets.first()?))).collect();
    acts.sort_by_cached_key(|act| {
        let chain = std::iter::successors(Some(&act.change), |change| named.get(change));
        let (sighting, depth) = (&sightings[act.change], chain.take(LONGEST_CHAIN).count());
        (sighting.date, sighting.revision, depth, act.verb != Verb::Reverts, rank(sighting))
    });
    acts
}

fn acts(sightings: &[SightingKeys], best: &[u32], relations: &[(usize, Relation)]) -> Vec<Act> {
    let relations = || relations.iter().filter(|(at, _)| best[*at] as usize == *at);
    let targets = relations().flat_map(|(_, relation)| &relation.targets);
    let mut index: FxHashMap<Key, Vec<usize>> =
        targets.map(|target| (Key::of(target), Vec::new())).collect();
    for (at, sighting) in sightings.iter().enumerate() {
        for key in [
            Key::Revision(sighting.revision),
            Key::Sha(sighting.sha >> 36),
            Key::Title(sighting.title),
        ] {
            index.get_mut(&key).into_iter().for_each(|found| found.push(at));
        }
    }
    let is_landed = |at: usize| sightings[at].role.is_landed();
    let act = |&(change, ref relation): &(usize, Relation)| {
        let named = named_sightings(sightings, change, relation, &index).into_iter();
        // A revert that was only proposed has undone no commit.
        let targets = named
            .map(|at| best[at] as usize)
            .filter(|&target| target != change && (is_landed(change) || !is_landed(target)));
        Act { change, verb: relation.verb, targets: targets.collect() }
    };
    relations().map(act).collect()
}

/// `Revert "Fix a"` names the project's latest earlier "Fix a". If the log also gives a revision
/// or sha, that alone counts.
fn named_sightings(
    sightings: &[SightingKeys],
    at: usize,
    relation: &Relation,
    index: &FxHashMap<Key, Vec<usize>>,
) -> Vec<usize> {
    let own = &sightings[at];
    let has_id = relation.targets.iter().any(|target| !matches!(target, Target::Title(_)));
    let find = |target: &Target| {
        let fits = |other: &SightingKeys| match target {
            Target::Sha(sha) => {
                (other.sha ^ sha_prefix(sha)).leading_zeros() as usize >= 4 * sha.len().min(16)
            }
            // Every Subversion repository has an r1220, so that of another project must be recent.
            Target::Revision(revision) => {
                *revision != 0
                    && (other.project == own.project
                        || own.revision > *revision && are_within(30 * DAY, own.date, other.date))
            }
            Target::Title(title) => {
                !has_id
                    && *title != NO_TITLE
                    && other.date <= own.date
                    && other.project == own.project
            }
        };
        let found = index[&Key::of(target)].iter().copied();
        found.filter(|&other| other != at && fits(&sightings[other])).max_by_key(|&other| {
            (sightings[other].project == own.project, rank_by_date(&sightings[other]))
        })
    };
    relation.targets.iter().filter_map(find).collect()
}
