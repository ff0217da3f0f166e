//! The earliest commit and the commonest project name of a repository.

use super::{Item, Role};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Sums up the commits of one repository.
///
/// The store adds those of a known repository by scanning them. On a first run that scan would come
/// last, when the workers have nothing left to do, so the writer adds them as it stores them.
#[derive(Default)]
pub struct HistorySummary {
    /// The number of commits that name each project.
    projects: BTreeMap<String, u64>,
    unnamed: u64,
    commits: i64,
    first: Option<(Rank, Option<String>)>,
}

/// A commit's date in seconds, and its place in the order of storing. Of commits with the same date
/// the one stored last is the earliest, since the walk reaches the root last.
type Rank = (Option<i64>, Reverse<i64>);

impl HistorySummary {
    /// Adds the commits of items, in the order in which they are stored.
    pub fn add_items(&mut self, items: &[Item]) {
        for commit in items.iter().flat_map(|item| &item.sightings).map(|mined| &mined.sighting) {
            self.add_name(commit.project.as_deref());
            if commit.role == Role::Commit {
                let date = commit.date.map(|date| date.as_second());
                self.add_commit(self.commits, date, commit.sha.as_deref());
            }
        }
    }

    /// Counts the project that one commit names.
    pub fn add_name(&mut self, project: Option<&str>) {
        let Some(project) = project else { return self.unnamed += 1 };
        match self.projects.get_mut(project) {
            Some(commits) => *commits += 1,
            None => _ = self.projects.insert(project.to_owned(), 1),
        }
    }

    /// Adds a commit. `order` is greater for one that was stored later.
    pub fn add_commit(&mut self, order: i64, date: Option<i64>, sha: Option<&str>) {
        self.commits += 1;
        let rank = (date, Reverse(order));
        if self.first.as_ref().is_none_or(|(first, _)| rank < *first) {
            self.first = Some((rank, sha.map(str::to_owned)));
        }
    }

    /// The sha of the earliest commit.
    pub fn first_commit(&self) -> Option<&str> {
        self.first.as_ref()?.1.as_deref()
    }

    /// The project that most commits name. A tie goes to no name, or else to the one that sorts
    /// first.
    pub fn commonest_project(&self) -> Option<&str> {
        let (name, &commits) =
            self.projects.iter().min_by_key(|(_, commits)| Reverse(**commits))?;
        (commits > self.unnamed).then_some(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ties_go_to_the_commit_stored_last_and_to_the_name_that_sorts_first() {
        let mut history = HistorySummary::default();
        for (order, sha, project, date) in [
            (1, "d", "tools", 30),
            (3, "b", "tools", 10),
            (2, "c", "core", 10),
            (4, "a", "core", 20),
        ] {
            history.add_name(Some(project));
            history.add_commit(order, Some(date), Some(sha));
        }
        assert_eq!(history.first_commit(), Some("b"));
        assert_eq!(history.commonest_project(), Some("core"));
    }
}
