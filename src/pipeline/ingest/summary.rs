//! What one run did.

use super::job::OpenedRepository;
use crate::model::{Item, Problem};
use std::collections::BTreeMap;

#[derive(Debug, Default)]
pub struct Summary {
    pub read: u64,
    pub unchanged: u64,
    pub failed: u64,
    /// Files in folders that hold no mail.
    pub unrelated: Vec<String>,
    pub messages: u64,
    pub commits: u64,
    /// Items that were read before, and now again with wider options.
    pub reread: u64,
    /// Items that their source no longer holds.
    pub removed: u64,
    /// The new locations of repositories whose place another has taken.
    pub set_aside: Vec<String>,
    /// About history that was passed over.
    pub warnings: Vec<String>,
    /// For each source with problems: how many, and the first cause.
    pub problems: BTreeMap<String, (u64, String)>,
    pub interrupted: bool,
    pub repositories: Vec<OpenedRepository>,
}

impl Summary {
    pub(super) fn add_problem(&mut self, source: &str, problem: &Problem) {
        self.problems.entry(source.to_owned()).or_insert_with(|| (0, problem.reason.clone())).0 +=
            1;
    }

    pub(super) fn add_item(&mut self, source: &str, item: &Item) {
        *match (item.replaces, &item.message) {
            (Some(_), _) => &mut self.reread,
            (None, Some(_)) => &mut self.messages,
            (None, None) => &mut self.commits,
        } += u64::from(item.message.is_some() || !item.sightings.is_empty());
        item.problems.iter().for_each(|problem| self.add_problem(source, problem));
    }
}
