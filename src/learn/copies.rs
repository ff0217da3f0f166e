//! Tells a new fix from one more copy of an earlier one: a cherry-pick, fork or relanding.

use super::identity::{Changes, DAY, are_within, is_same_file};
use crate::model::{EditKeys, SightingKeys, Site, Text, Texts};
use std::collections::BTreeMap;

/// A backport may follow its original by up to this long. If the same edit is made later still, the
/// typo came back and its fix counts again.
const BACKPORT_SECONDS: i64 = 365 * DAY;

/// Two fixes of one line within this time count once, whatever their titles: a merge lost the first
/// fix, or two people made it.
const REPEAT_SECONDS: i64 = 30 * DAY;

/// An edit is compared with this many fixes before it at one spot, and as many after it.
const MOST_COMPARED: usize = 16;

/// A key under which to look up the earlier fixes that an edit may copy. Only a few fixes are
/// compared for each key, so the narrow `SiteInFile` is needed too: a licence has the same site in
/// a thousand folders, and one file may have a thousand sites.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Spot {
    SiteInFile(Site, Text),
    Site(Site),
    File(Text),
}

/// The edits of one pair that have been seen so far.
pub struct EarlierFixes<'a> {
    changes: &'a Changes<'a>,
    texts: &'a Texts,
    /// The key is the spot, the date of the change, and the order in which the edits were added.
    edits: BTreeMap<(Spot, Option<i64>, usize), &'a EditKeys>,
}

impl<'a> EarlierFixes<'a> {
    pub fn new(changes: &'a Changes<'a>, texts: &'a Texts) -> Self {
        Self { changes, texts, edits: BTreeMap::new() }
    }

    pub fn add(&mut self, made: &[&'a EditKeys]) {
        for edit in made {
            let site = edit.site;
            let path = edit.path;
            for spot in [Spot::SiteInFile(site, path), Spot::Site(site), Spot::File(path)] {
                self.edits.insert((spot, self.change(edit).date, self.edits.len()), edit);
            }
        }
    }

    /// Whether the change that made these edits is a copy of an earlier fix. It is if one of its
    /// lines was fixed before, or if all of them resemble lines that were.
    pub fn are_repeated_by(&self, made: &[&EditKeys]) -> bool {
        let has_same_line = |edit: &&EditKeys| {
            let spots = [Spot::SiteInFile(edit.site, edit.path), Spot::Site(edit.site)];
            spots.into_iter().flat_map(|spot| self.nearest(spot, edit)).any(|other| {
                is_same_file(self.texts.get(edit.path), self.texts.get(other.path))
                    && self.is_copy(edit, other)
            })
        };
        let has_like_line = |edit: &&EditKeys| {
            self.nearest(Spot::File(edit.path), edit)
                .any(|other| edit.wording.is_like(other.wording) && self.is_copy(edit, other))
        };
        made.iter().any(has_same_line) || made.iter().all(has_like_line)
    }

    fn nearest(&self, spot: Spot, to: &EditKeys) -> impl Iterator<Item = &'a EditKeys> {
        let now = (spot, self.change(to).date, usize::MAX);
        let before = self.edits.range((spot, None, 0)..now).rev().take(MOST_COMPARED);
        let after = self.edits.range(now..=(spot, Some(i64::MAX), usize::MAX)).take(MOST_COMPARED);
        before.chain(after).map(|(_, edit)| *edit)
    }

    /// Whether two changes that fixed one line of one file are one fix.
    fn is_copy(&self, a: &EditKeys, b: &EditKeys) -> bool {
        let first = self.change(a);
        let second = self.change(b);
        let says_so =
            |edit: &EditKeys| self.changes.fate(self.changes.of(edit.sighting)).verb.is_some();
        // Two commits to one project with different titles, such as "Fix a typo" and "Spelling",
        // are not taken for a backport.
        let may_be_backport = first.title == second.title
            || first.project != second.project
            || !(first.role.is_landed() && second.role.is_landed());
        let seconds = if may_be_backport { BACKPORT_SECONDS } else { REPEAT_SECONDS };
        let is_rebased = first.authorship != 0 && first.authorship == second.authorship;
        is_rebased || says_so(a) || says_so(b) || are_within(seconds, first.date, second.date)
    }

    fn change(&self, edit: &EditKeys) -> &SightingKeys {
        &self.changes.sightings[self.changes.of(edit.sighting)]
    }
}
