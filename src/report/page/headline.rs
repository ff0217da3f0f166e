//! Says what was read. Commits are credited to their projects, and patches that were never seen to
//! land are credited to the lists that they were mailed to.

use super::Page;
use crate::private::shortened;
use crate::report::figures::{Project, Proposals};
use typomine_text::counted;

/// The length at which the name of a project or list is cut.
const NAME_CHARACTERS: usize = 40;

impl Page {
    /// Names the projects and lists for the page's title.
    pub(super) fn subject(&self) -> Option<String> {
        let projects = self.committed_projects().filter_map(|row| row.project.as_deref());
        let lists = self.proposals.iter().filter_map(|row| row.list.as_deref());
        enumerated(projects.chain(lists), "projects and lists")
    }

    /// Names the projects that the commits belong to, as in
    /// `clang, lld, polly and 9 more projects`.
    pub(super) fn committed_to(&self) -> Option<String> {
        let names = || self.committed_projects().map(|row| row.project.as_deref());
        let is_mixed = names().any(|name| name.is_some()) && names().any(|name| name.is_none());
        enumerated(names().flatten().chain(is_mixed.then_some("unnamed projects")), "projects")
    }

    /// Counts the commits and the patches separately, as in `90 commits to lld, and 4 patches
    /// mailed to llvm-commits that were not seen to land`.
    pub(super) fn kinds_of_change(&self) -> String {
        let patches: u64 = self.proposals.iter().map(|row| row.patches).sum();
        let mailed = format!(
            "{} {} not seen to land",
            mailed_to(&counted(patches, "patch", "patches"), self.proposals.iter()),
            if patches == 1 { "that was" } else { "that were" },
        );
        match self.all.changes - patches {
            0 => mailed,
            commits => {
                let projects = self.committed_to().map(|names| format!(" to {names}"));
                let commits = counted(commits, "commit", "commits");
                format!("{commits}{}, and {mailed}", projects.unwrap_or_default())
            }
        }
    }

    /// The label of a project in a chart or a table. If no commit to it was seen, the label names
    /// the lists that its patches came from, so that it does not pass for a repository.
    pub(super) fn project_name(&self, project: Option<&str>) -> String {
        let name = project.map(|name| shortened(name, NAME_CHARACTERS));
        let row = self.projects.iter().find(|row| row.project.as_deref() == project);
        if row.is_none_or(|row| self.commits_of(row) > 0) {
            return name.unwrap_or("(not known)".to_owned());
        }
        let proposals = self.proposals.iter().filter(|row| row.project.as_deref() == project);
        let is_named_after_list = proposals.clone().all(|row| row.list == row.project);
        let name = name.filter(|_| !is_named_after_list);
        let patches = mailed_to("patches", proposals);
        name.map_or(patches.clone(), |name| format!("{name} ({patches})"))
    }

    /// The projects that have commits. One with no fix and under 1% of all changes is left out.
    fn committed_projects(&self) -> impl Iterator<Item = &Project> {
        self.projects.iter().filter(|row| {
            let commits = self.commits_of(row);
            commits > 0 && (row.share.fixes > 0 || commits * 100 >= self.all.changes)
        })
    }

    fn commits_of(&self, project: &Project) -> u64 {
        let proposed = self.proposals.iter().filter(|row| row.project == project.project);
        project.share.changes - proposed.map(|row| row.patches).sum::<u64>()
    }
}

/// Adds the lists to a noun, as in `4 patches mailed to llvm-commits`, if any of them is known.
fn mailed_to<'a>(patches: &str, rows: impl Iterator<Item = &'a Proposals> + Clone) -> String {
    let lists = rows.map(|row| row.list.as_deref());
    let is_partly_known = lists.clone().any(|list| list.is_none());
    match enumerated(lists.flatten(), "lists") {
        Some(names) if is_partly_known => format!("{patches} mailed to {names} or elsewhere"),
        Some(names) => format!("{patches} mailed to {names}"),
        None => format!("{patches} sent by mail"),
    }
}

/// Joins the distinct names as `a`, `a and b`, or `a, b, c and 9 more` with the plural `kind`.
fn enumerated<'a>(all: impl Iterator<Item = &'a str>, kind: &str) -> Option<String> {
    let mut seen = std::collections::HashSet::new();
    let distinct = all.filter(|name| seen.insert(*name));
    let mut names: Vec<String> = distinct.map(|name| shortened(name, NAME_CHARACTERS)).collect();
    if names.len() > 4 {
        let more = names.split_off(3).len();
        names.push(format!("{more} more {kind}"));
    }
    let last = names.pop()?;
    Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
}
