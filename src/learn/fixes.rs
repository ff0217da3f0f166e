//! Groups edits into pairs, and counts each fix once.

use super::identity::{Changes, DAY, are_within, is_same_file, rank, rank_by_date};
use crate::lexicon::slip;
use crate::model::{
    Class, EditKeys, Facts, Fix, Pair, PairEdit, Place, Role, Site, Text, Texts, Verdict,
};
use crate::patch::log::Verb;
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// The same edit after this long is a typo that came back, not a backport.
const BACKPORT_SECONDS: i64 = 365 * DAY;

/// Earlier fixes that are compared with a new one at the same site.
const MOST_COMPARED: usize = 64;

/// One pair for each distinct replacement, sorted, not yet judged.
pub fn count_fixes(changes: &Changes<'_>, Facts { edits, texts, .. }: &Facts) -> Vec<Pair> {
    let mut by_pair: FxHashMap<(Text, Text), Vec<&EditKeys>> = FxHashMap::default();
    for edit in distinct_edits(changes, edits) {
        by_pair.entry((edit.old, edit.new)).or_default().push(edit);
    }
    let mut pairs: Vec<Pair> = by_pair
        .iter()
        .map(|(&(old, new), edits)| {
            let opposites = by_pair.get(&(new, old)).map_or(&[][..], Vec::as_slice);
            Counter { changes, texts }.pair(edits, opposites)
        })
        .collect();
    pairs.sort_unstable_by(|a, b| (&a.old, &a.new).cmp(&(&b.old, &b.new)));
    pairs
}

/// A pair with no evidence yet.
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

/// The edits of each change, each once. If a commit has sites A and B, its mail B and C, and its
/// review D, that gives A and B of the commit and C of the mail.
fn distinct_edits<'a>(changes: &Changes<'_>, edits: &'a [EditKeys]) -> Vec<&'a EditKeys> {
    let sightings = changes.sightings;
    let mut first_read: FxHashMap<usize, usize> = FxHashMap::default();
    for edit in edits {
        first_read.insert(changes.of(edit.sighting), edit.sighting);
    }
    for (at, sighting) in sightings.iter().enumerate() {
        // Of a commit "Reword" only suspected misspellings are stored, so it does not overrule
        // its review "Fix typos".
        let is_thorough =
            sighting.size.is_some() && sighting.announced == changes.is_announced(changes.of(at));
        if let Some(first) = first_read.get_mut(&changes.of(at)).filter(|_| is_thorough) {
            let order = |at: usize| (!sightings[at].announced, rank(&sightings[at]));
            *first = std::cmp::min_by_key(*first, at, |&at| order(at));
        }
    }
    let is_trusted = |edit: &&EditKeys| {
        let first = first_read[&changes.of(edit.sighting)];
        let role = sightings[edit.sighting].role;
        // Of a review only the last diff counts. Of patches sent by hand every version does,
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
        let (changes, sightings) = (self.changes, self.changes.sightings);
        let class = commonest_class(edits);
        let mut pair = new_pair(self.texts.get(edits[0].old), self.texts.get(edits[0].new), class);
        let mut edits = edits.to_vec();
        edits.sort_by_key(|edit| {
            let change = changes.of(edit.sighting);
            let sighting = &sightings[change];
            (!sighting.role.is_landed(), !changes.is_announced(change), rank_by_date(sighting))
        });
        let put_back = self.last_made(opposites);
        let mut earlier: FxHashMap<Site, Vec<&EditKeys>> = FxHashMap::default();
        for made in edits.chunk_by(|a, b| changes.of(a.sighting) == changes.of(b.sighting)) {
            let change = changes.of(made[0].sighting);
            let fate = changes.fate(change);
            // `adresse` to `address` counts in an English comment, and not in a French one.
            let is_evidence = |edit: &EditKeys| class != Class::Misspelling || edit.class == class;
            // A later commit put the old word back, though it named no revert.
            let is_undone = |edit: &&EditKeys| {
                put_back.get(&self.file(edit)).is_some_and(|&date| date > sightings[change].date)
            };
            let stands = !fate.reverted
                && fate.verb != Some(Verb::Reverts)
                && made.iter().any(|edit| is_evidence(edit))
                && !(class == Class::Misspelling && made.iter().all(is_undone));
            let repeats = made.iter().any(|edit| {
                earlier.get(&edit.site).into_iter().flatten().any(|other| self.is_copy(edit, other))
            });
            let counts = stands && !repeats;
            for edit in made {
                let counted = counts && is_evidence(edit);
                pair.edits.push(PairEdit { id: edit.id, change_id: sightings[change].id, counted });
                let earlier = earlier.entry(edit.site).or_default();
                if stands && earlier.len() < MOST_COMPARED {
                    earlier.push(edit);
                }
            }
            if counts {
                pair.fixes.push(Fix {
                    change,
                    date: sightings[change].date,
                    announced: changes.is_announced(change),
                    landed: sightings[change].role.is_landed(),
                    size: made
                        .iter()
                        .filter_map(|edit| sightings[edit.sighting].size)
                        .max()
                        .unwrap_or(0),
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

    /// Whether two changes that made the same edit are one fix: a cherry-pick, fork or relanding.
    fn is_copy(&self, a: &EditKeys, b: &EditKeys) -> bool {
        let (a_change, b_change) = (self.changes.of(a.sighting), self.changes.of(b.sighting));
        let (first, second) =
            (&self.changes.sightings[a_change], &self.changes.sightings[b_change]);
        let says_so =
            [a_change, b_change].iter().any(|&change| self.changes.fate(change).verb.is_some());
        // Commits "Fix a typo" and "Spelling" to one project are two fixes: the typo came back.
        let could_be = first.title == second.title
            || first.project != second.project
            || !(first.role.is_landed() && second.role.is_landed());
        is_same_file(self.texts.get(a.path), self.texts.get(b.path))
            && (says_so || could_be && are_within(BACKPORT_SECONDS, first.date, second.date))
    }

    /// The project and the path, since every project has a `README.md`.
    fn file(&self, edit: &EditKeys) -> (u32, Text) {
        (self.changes.sightings[self.changes.of(edit.sighting)].project, edit.path)
    }

    /// For each file, when a commit that stands last made one of these edits.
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
        let path = self.texts.get(edit.path).to_ascii_lowercase();
        let in_tests = path.starts_with("t/")
            || ["test", "fixture", "spec/"].iter().any(|word| path.contains(word));
        Place { context: edit.context, marks: edit.marks, in_tests }
    }
}

/// Edits of class `code`, `code` and `other` give `code`, but a single `misspelling` outvotes all.
fn commonest_class(edits: &[&EditKeys]) -> Class {
    let mut classes: Vec<Class> = edits.iter().map(|edit| edit.class).collect();
    classes.sort_unstable();
    let runs = classes.chunk_by(|a, b| a == b);
    let best = runs.min_by_key(|run| (run[0] != Class::Misspelling, std::cmp::Reverse(run.len())));
    best.map_or(Class::Other, |run| run[0])
}
