//! Attaches proposed patches to one another and to their commit. It never joins two commits.

use super::{DAY, Groups, are_within, rank, rank_by_date};
use crate::model::{EditKeys, Role, SightingKeys, Site, Texts};
use crate::patch::log::NO_TITLE;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cmp::Reverse;

/// At most this many candidates are compared for one key. Only boilerplate has more, and it
/// identifies nothing.
const MOST_CANDIDATES: usize = 64;

pub fn attach(
    groups: &mut Groups<'_>,
    reviews: &[(usize, String)],
    edits: &[EditKeys],
    texts: &Texts,
) {
    if groups.sightings.iter().all(|sighting| sighting.role.is_landed()) {
        return;
    }
    let sites = Sites::of(edits, texts);
    by_review(groups, reviews, &sites);
    by_edits(groups, &sites);
    by_title(groups, &sites);
}

/// Whether two paths may name one file. `src/a.c` from git is the same as `tools/trunk/src/a.c`
/// from a mail, but not as `lib/a.c`.
pub fn is_same_file(a: &str, b: &str) -> bool {
    a.rsplit('/').zip(b.rsplit('/')).all(|(a, b)| a == b)
        // A diff of two folders names one file `old/src/a.c` and `tools-1.2/src/a.c`.
        || a.split_once('/').zip(b.split_once('/')).is_some_and(|(a, b)| a.1 == b.1 && a.1.contains('/'))
}

/// Where each sighting made its edits.
struct Sites<'a>(FxHashMap<usize, FxHashMap<Site, Vec<&'a str>>>);

impl<'a> Sites<'a> {
    fn of(edits: &[EditKeys], texts: &'a Texts) -> Self {
        let mut sites: FxHashMap<usize, FxHashMap<Site, Vec<&str>>> = FxHashMap::default();
        for edit in edits {
            let paths = sites.entry(edit.sighting).or_default().entry(edit.site).or_default();
            if paths.len() < MOST_CANDIDATES && paths.last() != Some(&texts.get(edit.path)) {
                paths.push(texts.get(edit.path));
            }
        }
        Self(sites)
    }

    fn count(&self, sighting: usize) -> usize {
        self.0.get(&sighting).map_or(0, FxHashMap::len)
    }

    fn shared(&self, a: usize, b: usize) -> usize {
        let Some((a, b)) = self.0.get(&a).zip(self.0.get(&b)) else { return 0 };
        let (fewer, more) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        let is_shared = |(site, paths): &(&Site, &Vec<&str>)| {
            more.get(site).into_iter().flatten().any(|a| paths.iter().any(|b| is_same_file(a, b)))
        };
        fewer.iter().filter(is_shared).count()
    }
}

fn is_landed(groups: &mut Groups<'_>, sighting: usize) -> bool {
    groups.sightings[groups.best(sighting)].role.is_landed()
}

/// Joins two sightings, unless each of them already belongs to a commit.
fn join(groups: &mut Groups<'_>, a: usize, b: usize) {
    if !(is_landed(groups, a) && is_landed(groups, b)) {
        groups.join(a, b);
    }
}

/// The part of a review's name that its commit quotes: `#77` of `team/tools#77`, and all of `D12`.
pub fn number(review: &str) -> &str {
    review.rfind('#').map_or(review, |at| &review[at..])
}

fn by_review(groups: &mut Groups<'_>, reviews: &[(usize, String)], sites: &Sites<'_>) {
    let sightings = groups.sightings;
    let mut reviews: Vec<(usize, &str)> =
        reviews.iter().map(|(at, id)| (*at, id.as_str())).collect();
    reviews.sort_unstable_by(|a, b| number(a.1).cmp(number(b.1)));
    for same_number in reviews.chunk_by_mut(|a, b| number(a.1) == number(b.1)) {
        let is_proposal = |at: usize| !sightings[at].role.is_landed();
        same_number.sort_unstable_by_key(|&(at, id)| (is_proposal(at), id, rank(&sightings[at])));
        let (commits, proposals) =
            same_number.split_at(same_number.partition_point(|&(at, _)| !is_proposal(at)));
        for updates in proposals.chunk_by(|a, b| a.1 == b.1) {
            let (latest, review) = updates[0];
            updates.iter().for_each(|&(update, _)| join(groups, latest, update));
            let likeness = |commit: usize| {
                let any = |test: &dyn Fn(usize) -> bool| {
                    updates.iter().take(MOST_CANDIDATES).any(|&(at, _)| test(at))
                };
                [
                    any(&|at| sites.shared(at, commit) > 0),
                    any(&|at| sightings[at].title == sightings[commit].title),
                    any(&|at| sightings[at].project == sightings[commit].project),
                ]
            };
            // A commit that quotes `D12` belongs to that review. One that quotes `#77` must also
            // share an edit, the title or the project with it, since every repository has a `#77`.
            let commit = commits
                .iter()
                .map(|&(commit, _)| {
                    (Reverse(likeness(commit)), rank_by_date(&sightings[commit]), commit)
                })
                .filter(|(likeness, ..)| review.starts_with('D') || likeness.0.contains(&true))
                .min();
            if let Some((.., commit)) = commit {
                join(groups, latest, commit);
            }
        }
    }
}

/// Joins a patch with no review number to the commit or patch that makes at least half of its
/// edits.
fn by_edits(groups: &mut Groups<'_>, sites: &Sites<'_>) {
    let sightings = groups.sightings;
    let mut mined: Vec<usize> = sites.0.keys().copied().collect();
    mined.sort_unstable_by_key(|&at| rank(&sightings[at]));
    if mined.iter().all(|&at| is_landed(groups, at)) {
        return;
    }
    let mut by_site: FxHashMap<Site, Vec<usize>> = FxHashMap::default();
    for &at in &mined {
        if !is_landed(groups, at) {
            let others = sites.0[&at].keys().filter_map(|site| by_site.get(site)).flatten();
            let best = others
                .copied()
                .collect::<FxHashSet<usize>>()
                .into_iter()
                .map(|other| (other, sites.shared(at, other)))
                .filter(|&(other, shared)| {
                    let of = if sightings[other].role.is_landed() { at } else { other };
                    shared > 0 && shared * 2 >= sites.count(at).min(sites.count(of))
                })
                .min_by_key(|&(other, shared)| {
                    let other = &sightings[other];
                    (
                        !other.role.is_landed(),
                        Reverse(shared),
                        gap(&sightings[at], other),
                        rank(other),
                    )
                });
            if let Some((other, _)) = best {
                join(groups, at, other);
            }
        }
        for &site in sites.0[&at].keys() {
            let earlier = by_site.entry(site).or_default();
            if earlier.len() < MOST_CANDIDATES {
                earlier.push(at);
            }
        }
    }
}

fn gap(a: &SightingKeys, b: &SightingKeys) -> u64 {
    a.date.zip(b.date).map_or(u64::MAX, |(a, b)| a.abs_diff(b))
}

pub fn title_and_author(sighting: &SightingKeys) -> Option<(u64, u32)> {
    (sighting.author != 0 && sighting.title != NO_TITLE)
        .then_some((sighting.title, sighting.author))
}

/// Joins a patch to its author's next patch or commit with the same title, within 180 days.
fn by_title(groups: &mut Groups<'_>, sites: &Sites<'_>) {
    let sightings = groups.sightings;
    let key = |at: usize| title_and_author(&sightings[at]);
    let unlanded = (0..sightings.len()).filter(|&at| !is_landed(groups, at));
    let wanted: FxHashSet<(u64, u32)> = unlanded.filter_map(key).collect();
    let mut found: Vec<usize> = (0..sightings.len())
        .filter(|&at| key(at).is_some_and(|key| wanted.contains(&key)))
        .collect();
    found.sort_unstable_by_key(|&at| {
        let sighting = &sightings[at];
        (key(at), sighting.date, sighting.role.is_landed(), rank(sighting))
    });
    for same in found.chunk_by(|&a, &b| key(a) == key(b)) {
        for pair in same.windows(2) {
            let earlier = &sightings[pair[0]];
            let later = &sightings[pair[1]];
            let has_edits = [pair[0], pair[1]].map(|at| sites.count(at) > 0);
            let edits_agree = match has_edits {
                [true, true] => sites.shared(pair[0], pair[1]) > 0,
                // Titles such as "Fix typo" are reused, so an equal title is weak evidence. It is
                // enough only for a code review and its commit, when neither has edits.
                _ if earlier.announced || later.announced => {
                    has_edits == [false; 2] && earlier.role != Role::Patch
                }
                _ => true,
            };
            // A patch may be followed by its second version, but a review only by its commit.
            let may_follow =
                earlier.role == Role::Patch || !earlier.role.is_landed() && later.role.is_landed();
            if may_follow && edits_agree && are_within(180 * DAY, earlier.date, later.date) {
                join(groups, pair[0], pair[1]);
            }
        }
    }
}
