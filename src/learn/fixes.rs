//! Groups edits into pairs, and counts each fix once.

use super::copies::EarlierFixes;
use super::identity::{Changes, rank, rank_by_date};
use crate::model::{Class, EditKeys, Fix, Pair, PairEdit, Place, Role, Site, Text, Texts, Verdict};
use crate::patch::log::Verb;
use rustc_hash::FxHashMap;
use std::borrow::Cow;
use typomine_text::lexicon::slip;
use typomine_text::prose::is_test;

/// Makes one pair for each distinct replacement. They are sorted, and not yet judged.
///
/// `edits` must be [distinct](distinct_edits). If they hold the edits of a pair, they must also
/// hold those of the opposite pair, which may have undone them.
pub fn count_fixes(changes: &Changes<'_>, mut edits: Vec<&EditKeys>, texts: &Texts) -> Vec<Pair> {
    edits.sort_unstable_by_key(|edit| (edit.old, edit.new, edit.id));
    let words = |edits: &[&EditKeys]| (texts.get(edits[0].old), texts.get(edits[0].new));
    let mut by_pair: Vec<_> = edits.chunk_by(|a, b| (a.old, a.new) == (b.old, b.new)).collect();
    by_pair.sort_unstable_by_key(|edits| words(edits));
    let pair = |edits: &&[&EditKeys]| {
        let (old, new) = words(edits);
        let opposite = by_pair.binary_search_by_key(&(new, old), |edits| words(edits));
        Counter { changes, texts }.pair(edits, opposite.map_or(&[], |at| by_pair[at]))
    };
    by_pair.iter().map(pair).collect()
}

/// Makes a pair that has no evidence yet.
pub fn new_pair(old: &str, new: &str, class: Class) -> Pair {
    let (typed, meant) = slip::difference(old, new);
    Pair {
        old: old.to_owned(),
        new: new.to_owned(),
        class,
        slip: slip::slip(old, new).filter(|_| class != Class::Case),
        typed: typed.to_owned(),
        meant: meant.to_owned(),
        edits: Vec::new(),
        fixes: Vec::new(),
        signals: Vec::new(),
        confidence: 0.0,
        verdict: Verdict::Rejected,
        reason: Cow::Borrowed(""),
        corrections: Vec::new(),
    }
}

/// Picks the edits of each change so that each counts once, however often it was seen.
///
/// If a commit has sites A and B, its mail B and C, and its
/// review D, that gives A and B of the commit and C of the mail.
pub fn distinct_edits<'a>(changes: &Changes<'_>, edits: &'a [EditKeys]) -> Vec<&'a EditKeys> {
    let sightings = changes.sightings;
    // For each change, pick the best sighting whose diff was read. Its edits always count.
    let mut first_read: FxHashMap<usize, usize> = FxHashMap::default();
    let order = |at: &usize| (!sightings[*at].announced, rank(&sightings[*at]));
    for edit in edits {
        let first = first_read.entry(changes.of(edit.sighting)).or_insert(edit.sighting);
        *first = std::cmp::min_by_key(*first, edit.sighting, order);
    }
    for (at, sighting) in sightings.iter().enumerate() {
        // A sighting with no edits can be the best too, if its diff was searched in full. The diff
        // of a commit titled "Reword" was searched only for misspellings, so that commit does not
        // displace its review titled "Fix typos".
        let is_thorough =
            sighting.is_read && sighting.announced == changes.is_announced(changes.of(at));
        if let Some(first) = first_read.get_mut(&changes.of(at)).filter(|_| is_thorough) {
            *first = std::cmp::min_by_key(*first, at, order);
        }
    }
    let is_trusted = |edit: &&EditKeys| {
        let first = first_read[&changes.of(edit.sighting)];
        let role = sightings[edit.sighting].role;
        // Of a code review's diffs only the last counts. Every version of a mailed patch counts,
        // since a later one may resend only a part.
        edit.sighting == first
            || role.is_landed()
            || (role, sightings[first].role) == (Role::Patch, Role::Patch)
    };
    let mut owners: FxHashMap<(usize, Site), usize> = FxHashMap::default();
    for edit in edits.iter().filter(is_trusted) {
        let owner = owners.entry((changes.of(edit.sighting), edit.site)).or_insert(edit.sighting);
        *owner = std::cmp::min_by_key(*owner, edit.sighting, |&at| rank(&sightings[at]));
    }
    let is_owned =
        |edit: &&EditKeys| owners[&(changes.of(edit.sighting), edit.site)] == edit.sighting;
    edits.iter().filter(is_trusted).filter(is_owned).collect()
}

struct Counter<'a> {
    changes: &'a Changes<'a>,
    texts: &'a Texts,
}

impl Counter<'_> {
    fn pair(&self, edits: &[&EditKeys], opposites: &[&EditKeys]) -> Pair {
        let changes = self.changes;
        let sightings = self.changes.sightings;
        let class = commonest_class(edits);
        let mut pair = new_pair(self.texts.get(edits[0].old), self.texts.get(edits[0].new), class);
        let mut edits = edits.to_vec();
        edits.sort_by_key(|edit| {
            let change = changes.of(edit.sighting);
            let sighting = &sightings[change];
            (!sighting.role.is_landed(), !changes.is_announced(change), rank_by_date(sighting))
        });
        let put_back = self.last_made(opposites);
        let mut earlier = EarlierFixes::new(changes, self.texts);
        for made in edits.chunk_by(|a, b| changes.of(a.sighting) == changes.of(b.sighting)) {
            let change = changes.of(made[0].sighting);
            let fate = changes.fate(change);
            // `adresse` to `address` counts in an English comment, and not in a French one. `run`
            // to `runs` counts in a sentence, and not in a name.
            let is_mistake = class == Class::Misspelling || class.needs_context();
            let is_evidence = |edit: &EditKeys| !is_mistake || edit.class == class;
            // An edit is undone if a later commit put the old word back, even without saying
            // "Revert".
            let is_undone = |edit: &&EditKeys| {
                put_back.get(&self.file(edit)).is_some_and(|&date| date > sightings[change].date)
            };
            let is_revert_or_reverted = fate.reverted || fate.verb == Some(Verb::Reverts);
            let stands = !is_revert_or_reverted
                && made.iter().any(|edit| is_evidence(edit))
                && !(class == Class::Misspelling && made.iter().all(is_undone));
            let counts = stands && !earlier.are_repeated_by(made);
            if stands {
                earlier.add(made);
            }
            let announced = changes.is_announced(change);
            let landed = sightings[change].role.is_landed();
            let size = made.iter().map(|edit| sightings[edit.sighting].size).max().unwrap_or(0);
            pair.edits.extend(made.iter().map(|edit| PairEdit {
                id: edit.id,
                change_id: sightings[change].id,
                counted: counts && is_evidence(edit),
                stands: !(is_revert_or_reverted
                    || edit.class == Class::Misspelling && is_undone(edit)),
                class: edit.class,
                place: self.place(edit),
                change,
                announced,
                landed,
                size,
                confidence: 0.0,
            }));
            if counts {
                pair.fixes.push(Fix {
                    change,
                    date: sightings[change].date,
                    announced,
                    landed,
                    size,
                    places: made
                        .iter()
                        .filter(|edit| is_evidence(edit))
                        .map(|edit| self.place(edit))
                        .collect(),
                });
            }
        }
        pair
    }

    /// Identifies the edit's file by project and path, since every project has a `README.md`.
    fn file(&self, edit: &EditKeys) -> (u32, Text) {
        (self.changes.sightings[self.changes.of(edit.sighting)].project, edit.path)
    }

    /// Finds, for each file, the date of the last unreverted commit that made one of these edits.
    fn last_made(&self, edits: &[&EditKeys]) -> FxHashMap<(u32, Text), Option<i64>> {
        let mut dates = FxHashMap::default();
        for edit in edits {
            let change = self.changes.of(edit.sighting);
            let sighting = &self.changes.sightings[change];
            if sighting.role.is_landed() && !self.changes.fate(change).reverted {
                let date: &mut Option<i64> = dates.entry(self.file(edit)).or_default();
                *date = sighting.date.max(*date);
            }
        }
        dates
    }

    fn place(&self, edit: &EditKeys) -> Place {
        let in_tests = is_test(self.texts.get(edit.path));
        Place { context: edit.context, marks: edit.marks, in_tests }
    }
}

/// The class of a pair is the commonest class of its edits, with two exceptions. A single
/// `misspelling` outvotes all the rest, and `other` never outvotes `real-word` or `grammar`.
fn commonest_class(edits: &[&EditKeys]) -> Class {
    let mut classes: Vec<Class> = edits.iter().map(|edit| edit.class).collect();
    if classes.iter().any(|class| class.needs_context()) {
        classes.retain(|class| *class != Class::Other);
    }
    classes.sort_unstable();
    let runs = classes.chunk_by(|a, b| a == b);
    let best = runs.min_by_key(|run| (run[0] != Class::Misspelling, std::cmp::Reverse(run.len())));
    best.map_or(Class::Other, |run| run[0])
}
