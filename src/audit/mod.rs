//! Judges another checker's entries by living code, by mined fixes, and by what `check` makes of
//! one tree.

mod dispute;
mod survey;
mod table;

pub use survey::{Presence, Survey, WithOthersFiles};
pub use table::{columns, row};

use crate::export::{List, Listed};
use crate::model::{Review, WordUse};
use dispute::Votes;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use typomine_check::Reviews;
use typomine_check::predict::{CorpusAndOwn, Knowledge};
use typomine_text::lexicon::{self, Meaning, corpus};

/// What is wrong with an entry. The worst fault comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::AsRefStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    UsedOnPurpose,
    /// The fixes made another correction.
    Contradicted,
    /// The checker applies its correction, although many fixes made another.
    Ambiguous,
}

/// An entry with a fault, and its figures.
pub struct Complaint {
    pub listed: Listed,
    pub list: String,
    pub fault: Fault,
    pub reason: &'static str,
    pub usage: WordUse,
    pub votes: Votes,
    pub in_tree: Option<Presence>,
}

/// What the user's database adds to the embedded corpus.
#[derive(Default)]
pub struct Auditor {
    pub fixes: CorpusAndOwn,
    pub stored_use: FxHashMap<String, WordUse>,
    pub reviews: Vec<Review>,
}

impl Auditor {
    /// Returns the faulty entries of a checker's lists, worst first. A `survey` holds the words
    /// that the checker flags in one tree. If one is given, only those words are judged, by how
    /// that tree uses them.
    pub fn audit(&self, lists: &[List], survey: Option<&Survey>) -> Vec<Complaint> {
        let reviews = Reviews::of(&self.reviews);
        let entries =
            lists.iter().flat_map(|list| list.flagged.values().map(move |listed| (list, listed)));
        let mut complaints: Vec<_> = entries
            .filter_map(|(list, listed)| self.judge(list, listed, &reviews, survey))
            .collect();
        complaints.sort_by_key(|complaint| (complaint.fault, Reverse(complaint.harm())));
        complaints
    }

    fn judge(
        &self,
        list: &List,
        listed: &Listed,
        reviews: &Reviews<'_>,
        survey: Option<&Survey>,
    ) -> Option<Complaint> {
        let word = listed.word.as_str();
        let in_tree = match survey {
            Some(survey) => Some(survey.get(word)?.clone()),
            None => None,
        };
        let stored = self.stored_use.get(word).copied().unwrap_or_default();
        let own = WordUse { fixes: self.fixes.usage(word).fixes, ..stored };
        let is_meant = || lexicon::meaning(word, corpus::usage(word), own) == Meaning::Meant;
        let purpose = match (reviews.on_word(word), &in_tree) {
            (Some(accepted), _) => (!accepted).then_some("a review rejected it"),
            (None, None) => is_meant().then_some("current code uses it, and seldom fixes it"),
            (None, Some(presence)) => presence.why_meant(),
        };
        let votes = Votes::count(listed, &self.fixes);
        let (fault, reason) =
            purpose.map(|reason| (Fault::UsedOnPurpose, reason)).or_else(|| votes.fault(listed))?;
        let usage = corpus::usage(word).or_wider(own);
        Some(Complaint {
            listed: listed.clone(),
            list: list.name.clone(),
            fault,
            reason,
            usage,
            votes,
            in_tree,
        })
    }
}

impl Complaint {
    /// How many false flags the entry causes, or how many fixes it goes against.
    fn harm(&self) -> usize {
        match (self.fault, &self.in_tree) {
            (Fault::UsedOnPurpose, Some(presence)) => presence.flags.uses,
            (Fault::UsedOnPurpose, None) => self.usage.files as usize,
            _ => self.votes.against as usize,
        }
    }
}
