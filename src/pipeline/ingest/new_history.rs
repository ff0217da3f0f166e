//! Finds the commonest project name and the earliest commit of a repository that is read for the
//! first time, while its commits are stored.
//!
//! For a known repository the store finds the same by scanning all its commits. On a first run
//! those scans would come last, when the workers have nothing left to do.

use crate::model::{Item, Role};
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct NewHistory {
    /// The number of commits that name each project.
    projects: BTreeMap<Option<String>, u64>,
    /// The date, in seconds, and the sha of the earliest commit.
    first: Option<(Option<i64>, Option<String>)>,
}

impl NewHistory {
    pub fn add(&mut self, items: &[Item]) {
        for commit in items.iter().flat_map(|item| &item.sightings).map(|mined| &mined.sighting) {
            match self.projects.get_mut(&commit.project) {
                Some(commits) => *commits += 1,
                None => _ = self.projects.insert(commit.project.clone(), 1),
            }
            // Of commits with the same date, keep the last one seen, since the walk finds the root
            // last.
            let date = commit.date.map(|date| date.as_second());
            if commit.role == Role::Commit && self.first.as_ref().is_none_or(|it| date <= it.0) {
                self.first = Some((date, commit.sha.clone()));
            }
        }
    }

    pub fn first_commit(&self) -> Option<String> {
        self.first.as_ref()?.1.clone()
    }

    /// The project that most commits name. A tie goes to the name that sorts first.
    pub fn commonest_project(&self) -> Option<&str> {
        self.projects.iter().min_by_key(|(_, commits)| Reverse(**commits))?.0.as_deref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ingest::itemize::add_sighting;
    use crate::ingest::scope::{Options, Scope};
    use crate::model::{Reading, Sighting, Source};
    use crate::store::{IfMissing, Store};
    use jiff::Timestamp;

    #[test]
    fn the_sums_are_those_that_the_store_finds() {
        let scope = Scope::new(&[Options::default()]).unwrap();
        let commits =
            [("d", "tools", 30), ("c", "core", 10), ("b", "tools", 10), ("a", "core", 20)];
        let items = commits.map(|(sha, project, second)| {
            let sha = Some(sha.repeat(40));
            let project = Some(project.to_owned());
            let date = Timestamp::from_second(second).ok();
            let commit = Sighting { role: Role::Commit, sha, project, date, ..Sighting::default() };
            let mut item = Item::default();
            add_sighting(&mut item, commit, scope.at(date).unwrap(), &String::new);
            item
        });
        let folder = tempfile::tempdir().unwrap();
        let store =
            Store::open_to_write(&folder.path().join("db"), IfMissing::Create, || ()).unwrap();
        let source =
            store.save_source(&Source { kind: "git".into(), ..Source::default() }).unwrap();
        store.add_items(source, Reading::default(), &items).unwrap();
        let mut history = NewHistory::default();
        history.add(&items);
        assert_eq!(history.first_commit(), Some("b".repeat(40)));
        assert_eq!(history.first_commit(), store.first_commit(source).unwrap());
        assert_eq!(history.commonest_project(), Some("core"));
    }
}
