//! Warns of history that the user may have meant but the run did not read: revisions that no
//! repository has, and repositories nested in a work tree.

use super::known::KnownSources;
use crate::ingest::{discover, location};
use std::path::Path;

/// The most nested repositories that the warnings name. The rest are only counted.
const MOST_NAMED: usize = 3;

#[derive(Default)]
pub struct Omissions {
    /// The requested revisions that every repository so far has lacked. It is `None` until the
    /// first repository is opened.
    revisions: Option<Vec<String>>,
    /// The locations of repositories inside the work tree of another.
    nested: Vec<String>,
}

impl Omissions {
    /// Takes note of the revisions that one repository lacks.
    pub fn note_absent_revisions(&mut self, absent: &[String]) {
        self.revisions.get_or_insert_with(|| absent.to_vec()).retain(|name| absent.contains(name));
    }

    pub fn note_work_tree(&mut self, top: &Path) {
        self.nested
            .extend(discover::inside_work_tree(top).iter().map(|path| location::of_path(path)));
    }

    pub fn warnings(&self, known: &KnownSources<'_>) -> Vec<String> {
        let absent = self.revisions.iter().flatten();
        let mut warnings: Vec<String> =
            absent.map(|name| format!("no repository has the revision {name}")).collect();
        let mut unread: Vec<&String> = self.nested.iter().filter(|path| !known.has(path)).collect();
        unread.sort_unstable();
        unread.dedup();
        warnings.extend(unread.iter().take(MOST_NAMED).map(|path| {
            format!("{path}: a repository inside a work tree is not read; name it as a source too")
        }));
        if unread.len() > MOST_NAMED {
            warnings.push(format!(
                "further repositories inside work trees that are not read: {}",
                unread.len() - MOST_NAMED
            ));
        }
        warnings
    }
}
