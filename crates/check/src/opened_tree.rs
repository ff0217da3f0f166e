//! A tree that has been opened: its files, what its project has accepted, and the part of it that
//! the user asked about.

use crate::Finding;
use crate::rewrite::{self, HeldFiles};
use crate::tree::{self, Accepted, Contents, Files, Listing, decoded_path};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use typomine_text::decode;
use typomine_text::{Exclusion, Rewrite, WordCounts};

/// The kind of a tree. `WorkTree` sorts first and so is opened first, because opening one may add a
/// plain folder to the trees that are still to be opened.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    WorkTree,
    /// A bare repository, whose tree is that of HEAD.
    Bare,
    /// A folder outside any repository.
    Plain,
    /// Single files whose folder is no project, such as the home folder.
    LoneFiles,
}

pub struct Tree {
    pub kind: Kind,
    /// The absolute path of the top folder, which holds no links.
    pub root: PathBuf,
    /// The files and folders to report on, as paths from the root. The root's own path is empty.
    pub asked: BTreeSet<String>,
    pub contents: Contents,
    pub accepted: Accepted,
    /// The path of the file that the command is about to replace, if it has one.
    pub output: Option<String>,
    /// What the walk passed over or could not list.
    pub listing: Listing,
}

/// Something that a check could not do as it was asked to.
pub struct Warning {
    pub text: String,
    /// Whether something could not be read, so that the check may have missed mistakes.
    pub is_failure: bool,
}

impl Tree {
    pub fn files(&self) -> &dyn Files {
        &self.contents
    }

    /// Where the tree is on disk, unless it is in a bare repository.
    pub fn folder(&self) -> Option<&Path> {
        (self.kind != Kind::Bare).then_some(&self.root)
    }

    pub fn count_words(&self) -> WordCounts {
        tree::count(self.files())
    }

    /// Whether the user asked about this path from the root, or about a folder above it.
    pub fn is_asked(&self, path: &str) -> bool {
        let ends = path.match_indices('/').map(|(slash, _)| slash);
        ends.chain([0, path.len()]).any(|end| self.asked.contains(&path[..end]))
    }

    /// The path of a file from the folder that `--for` names, which may lie below the root.
    pub fn path_as_asked(&self, index: usize) -> &str {
        let path = &self.contents.paths()[index];
        let inside = |folder: &String| path.strip_prefix(folder)?.strip_prefix('/');
        self.asked.first().and_then(inside).unwrap_or(path)
    }

    /// Adds the files that were asked about to `counts`, each under its exclusion or under `None`.
    pub fn count_files(&self, counts: &mut BTreeMap<Option<Exclusion>, usize>) {
        for index in self.asked_files() {
            *counts.entry(self.contents.exclusion(index)).or_default() += 1;
        }
    }

    fn asked_files(&self) -> impl Iterator<Item = usize> {
        let paths = self.contents.paths();
        (0..paths.len()).filter(|&index| self.is_asked(&paths[index]))
    }

    /// Sorts the findings, and keeps those that the user asked about and the project has not
    /// accepted. Of two that overlap, the first stays.
    pub fn reportable(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        let paths = self.contents.paths();
        findings.retain(|finding| {
            self.contents.exclusion(finding.file).is_none() && self.is_asked(&paths[finding.file])
        });
        findings.sort_by_key(|finding| (finding.file, finding.bytes.start, finding.kind));
        let by_file = findings.par_chunk_by(|a, b| a.file == b.file);
        by_file.flat_map_iter(|in_file| self.reportable_in_file(in_file)).collect()
    }

    fn reportable_in_file(&self, findings: &[Finding]) -> Vec<Finding> {
        let file = findings[0].file;
        let mut bytes = Vec::new();
        let Some(text) =
            tree::text_of(self.files(), file, &mut bytes).map(|text| text.into_owned())
        else {
            return Vec::new();
        };
        let path = &self.contents.paths()[file];
        let accepted = self.accepted.in_file(path, &text);
        // A UTF-16 file is checked as a decoded copy. The offsets do not fit the file's own bytes,
        // so it is never rewritten.
        let may_change = text == bytes && !self.accepted.is_in_doubt(path);
        let is_utf8 = str::from_utf8(&text).is_ok();
        let mut kept: Vec<Finding> = Vec::new();
        for finding in findings {
            let overlaps = kept.last().is_some_and(|last| finding.bytes.start < last.bytes.end);
            // Drop a finding whose text is no longer at its place. A file that is not kept in
            // memory may have changed since it was judged.
            let is_there =
                text.get(finding.bytes.clone()).is_some_and(|found| decode(found) == finding.text);
            if is_there && !overlaps && !accepted.accepts(&finding.bytes) {
                let fits =
                    finding.corrections.first().is_some_and(|right| is_utf8 || right.is_ascii());
                let rewrite = if may_change && fits { finding.rewrite } else { Rewrite::Never };
                kept.push(Finding { rewrite, ..finding.clone() });
            }
        }
        kept
    }

    /// Leaves automatic only the findings that are proven safe. They must be sorted by file and
    /// place. See [`rewrite::confirm`] for the cost.
    pub fn confirm(&self, findings: &mut [Finding]) {
        let paths = self.contents.paths();
        let held = HeldFiles::among(paths);
        let by_file = findings.par_chunk_by_mut(|a, b| a.file == b.file);
        by_file.filter(|in_file| in_file.iter().any(Finding::is_automatic)).for_each(|in_file| {
            let file = in_file[0].file;
            let path = &paths[file];
            let mut text = Vec::new();
            let is_free = !held.holds(path, self.accepted.denies(path, Exclusion::Vendored))
                && self.contents.read(file, &mut text)
                && in_file.iter().all(|finding| finding.bytes.end <= text.len());
            match is_free {
                true => rewrite::confirm(path, &text, in_file),
                false => in_file.iter_mut().for_each(|finding| finding.rewrite = Rewrite::Never),
            }
        });
    }

    /// The texts of [`Self::problems`], with paths relative to the root.
    pub fn warnings(&self) -> Vec<String> {
        self.problems(&decoded_path).into_iter().map(|warning| warning.text).collect()
    }

    /// Warns of unreadable files, faulty configurations, and paths that git ignores. `shown` turns
    /// a path relative to the root into the text that the user sees.
    pub fn problems(&self, shown: &dyn Fn(&Path) -> String) -> Vec<Warning> {
        let concerns = |folder: &str| {
            self.is_asked(folder)
                || self.asked.iter().any(|asked| Path::new(asked).starts_with(folder))
        };
        let files = self.asked_files().filter_map(|index| {
            Some((self.contents.exact_path(index), self.contents.failure(index)?))
        });
        let folders = self.listing.unreadable.iter().map(|(path, cause)| (&**path, &**cause));
        let unreadable = folders.filter(|(path, _)| concerns(&decoded_path(path))).chain(files);
        let unreadable = unreadable.map(|(path, cause)| Warning {
            text: format!("passed over {}: {cause}", shown(path)),
            is_failure: true,
        });
        let configurations = self.accepted.problems.iter().filter(|problem| {
            concerns(problem.path.rsplit_once('/').map_or("", |(folder, _)| folder))
        });
        let configurations = configurations.map(|problem| Warning {
            text: format!(
                "{}: {}; nothing in its folder is corrected automatically",
                shown(Path::new(&problem.path)),
                problem.cause
            ),
            is_failure: problem.is_broken,
        });
        let ignored =
            self.asked.iter().map(Path::new).filter(|path| self.listing.passes_over(path));
        let ignored = ignored.map(|path| Warning {
            text: format!("{} is not checked, because git ignores it", shown(path)),
            is_failure: false,
        });
        unreadable.chain(configurations).chain(ignored).collect()
    }
}
