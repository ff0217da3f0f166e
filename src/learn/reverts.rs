//! Finds the changes that logs revert and restore.

use super::identity::{DAY, are_within, rank_by_date};
use super::{Seen, sha_prefix};
use crate::patch::log::{NO_TITLE, Relation, Target, Verb};
use rustc_hash::FxHashMap;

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

/// `best` gives the change of each sighting. Most changes have no entry in the result.
pub fn fates(
    sightings: &[Seen],
    best: &[u32],
    relations: &[(usize, Relation)],
) -> FxHashMap<usize, Fate> {
    let mut relations: Vec<&(usize, Relation)> =
        relations.iter().filter(|(at, _)| best[*at] as usize == *at).collect();
    relations.sort_unstable_by_key(|(at, _)| {
        (sightings[*at].date, sightings[*at].revision, rank_by_date(&sightings[*at]))
    });
    let targets = relations.iter().flat_map(|(_, relation)| &relation.targets);
    let mut index: FxHashMap<Key, Vec<usize>> =
        targets.map(|target| (Key::of(target), Vec::new())).collect();
    for (at, seen) in sightings.iter().enumerate() {
        for key in [Key::Revision(seen.revision), Key::Sha(seen.sha >> 36), Key::Title(seen.title)]
        {
            index.get_mut(&key).into_iter().for_each(|found| found.push(at));
        }
    }

    let mut fates: FxHashMap<usize, Fate> = FxHashMap::default();
    let mut links: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
    for (at, relation) in &relations {
        fates.entry(*at).or_default().verb = Some(relation.verb);
        let mut named = named_changes(sightings, *at, relation, &index);
        named.iter_mut().for_each(|target| *target = best[*target] as usize);
        named.retain(|target| target != at);
        // A revert that was only proposed has undone no commit.
        let is_landed = |at: usize| sightings[at].role.is_landed();
        named.retain(|&target| is_landed(*at) || !is_landed(target));
        links.insert(*at, named);
    }
    for (at, relation) in relations {
        for &target in links.get(at).into_iter().flatten() {
            let target_verb = fates.get(&target).and_then(|fate| fate.verb);
            fates.entry(target).or_default().reverted = relation.verb == Verb::Reverts;
            // Reverting a revert restores, and reverting that reverts again.
            let reverted = match (relation.verb, target_verb) {
                (Verb::Reverts, Some(Verb::Reverts)) => false,
                (Verb::Reverts, Some(Verb::Restores)) => true,
                _ => continue,
            };
            if !reverted {
                fates.entry(*at).or_default().verb = Some(Verb::Restores);
            }
            let originals = links.get(&target).into_iter().flatten().flat_map(|&first| {
                // A restoring revert names the revert, which names the original.
                let is_revert = reverted
                    && fates.get(&first).is_some_and(|fate| fate.verb == Some(Verb::Reverts));
                links.get(&first).filter(|_| is_revert).cloned().unwrap_or_else(|| vec![first])
            });
            for original in originals.collect::<Vec<usize>>() {
                fates.entry(original).or_default().reverted = reverted;
            }
        }
    }
    fates
}

/// A title is a guess, so it is used only when the log gives no revision or sha.
fn named_changes(
    sightings: &[Seen],
    at: usize,
    relation: &Relation,
    index: &FxHashMap<Key, Vec<usize>>,
) -> Vec<usize> {
    let own = &sightings[at];
    let has_id = relation.targets.iter().any(|target| !matches!(target, Target::Title(_)));
    let find = |target: &Target| {
        let fits = |other: &Seen| match target {
            Target::Sha(sha) => {
                (other.sha ^ sha_prefix(sha)).leading_zeros() as usize >= 4 * sha.len().min(16)
            }
            // Every Subversion repository has an r1220.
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
