//! Divides training examples into a set to train on and a set to test on.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

/// About one example in this many is held out for testing.
const TEST_ONE_IN: usize = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    Train,
    Test,
}

/// Which examples must be in the same split.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum SplitBy {
    /// Those whose lines have the same letters
    #[default]
    Line,
    /// Those of one commit or patch
    Change,
    /// Those of one project
    Project,
}

impl SplitBy {
    /// Gives each example its split, from the name of its group. A line or a change goes by its
    /// hash, so its split never changes as the database grows.
    pub(super) fn assign(self, groups: &[String]) -> Vec<Split> {
        let projects = (self == Self::Project).then(|| test_projects(groups));
        let is_test = |group: &str| match &projects {
            Some(projects) => projects.contains(group),
            None => xxh3_64(group.as_bytes()).is_multiple_of(TEST_ONE_IN as u64),
        };
        groups.iter().map(|group| if is_test(group) { Split::Test } else { Split::Train }).collect()
    }
}

/// The projects to test on. They are too few and too unequal for a hash to give a tenth, so they
/// are taken in the order of their hashes for as long as they fit into one. If none fits, the
/// smallest is taken, unless it is the only one.
fn test_projects(projects: &[String]) -> FxHashSet<&str> {
    let mut sizes = FxHashMap::<&str, usize>::default();
    projects.iter().for_each(|project| *sizes.entry(project).or_default() += 1);
    let mut sizes = Vec::from_iter(sizes);
    sizes.sort_by_key(|&(project, _)| (xxh3_64(project.as_bytes()), project));
    let mut room = projects.len() / TEST_ONE_IN;
    let mut taken = FxHashSet::default();
    for &(project, size) in &sizes {
        if size <= room {
            room -= size;
            taken.insert(project);
        }
    }
    if taken.is_empty() && sizes.len() > 1 {
        taken.extend(sizes.iter().min_by_key(|(_, size)| size).map(|(project, _)| *project));
    }
    taken
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tested(sizes: &[usize]) -> usize {
        let rows = sizes.iter().enumerate().flat_map(|(at, &size)| vec![format!("p{at}"); size]);
        let splits = SplitBy::Project.assign(&rows.collect::<Vec<_>>());
        splits.into_iter().filter(|split| *split == Split::Test).count()
    }

    #[test]
    fn whole_projects_fill_a_tenth_and_leave_no_split_empty() {
        assert_eq!(tested(&[5; 40]), 20);
        assert_eq!(tested(&[900, 40, 60]), 100);
        assert_eq!(tested(&[50, 30]), 30);
        assert_eq!(tested(&[50]), 0);
    }
}
