//! A tree that has been opened: its files, what its project has accepted, and the part of it that
//! the user asked about.

use crate::cache::Key;
use crate::index::Index;
use crate::rewrite;
use crate::tree::git::{Changes, Git};
use crate::tree::{self, Accepted, Contents, Files, Folder, Unsaved, WordIndex};
use crate::tree::{commit_message, decoded_path};
use crate::{Finding, FindingKind};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use typomine_text::prose::FileKind;
use typomine_text::{Exclusion, Rewrite};

/// Where the files of a tree come from.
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
    pub(crate) kind: Kind,
    /// The absolute path of the top folder, which holds no links.
    pub(crate) root: PathBuf,
    pub(crate) git: Option<Git>,
    /// What starts a comment in a commit message, if that is not `#`.
    pub(crate) comment_mark: Option<String>,
    pub(crate) asked: Asked,
    /// The paths that were asked about, at and below which the tree has no file.
    pub(crate) absent: Vec<String>,
    pub(crate) contents: Contents,
    pub(crate) index: Index,
    pub accepted: Accepted,
    /// The path of the file that the command is about to replace, if it has one.
    pub output: Option<String>,
    /// The folders that could not be listed, each with the cause.
    pub(crate) unreadable: Vec<(PathBuf, String)>,
}

/// The part of a tree that is reported on.
#[derive(Default)]
pub struct Asked {
    /// The files and folders that the user named, as paths from the root. The root's own is empty.
    pub paths: BTreeSet<String>,
    /// With `--staged` or `--base`, only the files that have changed are reported on.
    pub changes: Option<Changes>,
}

impl Asked {
    /// Whether the user named this path from the root, or a folder above it.
    fn names(&self, path: &str) -> bool {
        let ends = path.match_indices('/').map(|(slash, _)| slash);
        [0, path.len()].into_iter().chain(ends).any(|end| self.paths.contains(&path[..end]))
    }

    /// Whether only changes were asked about, and there are none.
    pub fn is_nothing_changed(&self) -> bool {
        self.changes.as_ref().is_some_and(|changes| !changes.paths().any(|path| self.names(path)))
    }

    /// The named paths at and below which there is none of these files.
    pub fn absent_from(&self, files: &dyn Files) -> Vec<String> {
        let is_absent = |path: &&String| {
            let folder = format!("{path}/");
            let next = files.paths().get(files.paths().partition_point(|other| *other < folder));
            files.index_of(path).is_none() && !next.is_some_and(|next| next.starts_with(&folder))
        };
        self.paths.iter().filter(|path| !path.is_empty()).filter(is_absent).cloned().collect()
    }
}

/// Something that a check could not do as it was asked to.
#[derive(Debug)]
pub struct Warning {
    pub text: String,
    pub severity: Severity,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Something was left alone on purpose.
    Notice,
    /// Something could not be read, so the check may have missed mistakes.
    Failure,
    /// What the user asked of typomine is wrong.
    Error,
}

impl Tree {
    pub(crate) fn empty(kind: Kind, root: &Path, git: Option<Git>) -> Self {
        Self {
            kind,
            root: root.to_owned(),
            git,
            comment_mark: None,
            asked: Asked::default(),
            absent: Vec::new(),
            contents: Contents::new(Box::new(Folder::default()), Vec::new()),
            index: Index::default(),
            accepted: Accepted::default(),
            output: None,
            unreadable: Vec::new(),
        }
    }

    /// Lets a text stand in for the file at this path from the root, which need not exist.
    pub(crate) fn set_text(&mut self, path: &str, text: Vec<u8>) {
        let is_message = path == commit_message::PATH;
        let judged =
            is_message.then(|| commit_message::authors_text(&text, self.comment_mark.as_deref()));
        self.index.set_text(&mut self.contents, &self.accepted, path, Unsaved { text, judged });
    }

    pub fn files(&self) -> &dyn Files {
        &self.contents
    }

    /// Where the tree is on disk, unless it is in a bare repository.
    pub fn folder(&self) -> Option<&Path> {
        (self.kind != Kind::Bare).then_some(&self.root)
    }

    pub fn words(&self) -> &WordIndex {
        &self.index.words
    }

    /// Whether the user asked about the file at this path from the root.
    pub fn is_asked(&self, path: &str) -> bool {
        self.asked.changes.as_ref().is_none_or(|changes| changes.has(path))
            && self.asked.names(path)
    }

    /// The path of a file from the folder that `--for` names, which may lie below the root.
    pub fn path_as_asked(&self, index: usize) -> &str {
        let path = &self.contents.paths()[index];
        let inside = |folder: &String| path.strip_prefix(folder)?.strip_prefix('/');
        self.asked.paths.first().and_then(inside).unwrap_or(path)
    }

    /// The indices of the files that were asked about, in order.
    pub fn asked_files(&self) -> Vec<usize> {
        let paths = self.contents.paths();
        (0..paths.len()).filter(|&index| self.is_asked(&paths[index])).collect()
    }

    /// Whether the name of a file is checked. That of a picture is, unless the picture belongs to
    /// someone else.
    pub(crate) fn is_name_checked(&self, file: usize) -> bool {
        let path = &self.contents.paths()[file];
        let is_own = || {
            let kind = FileKind::of(path);
            self.accepted.exclusion(path).is_none() && !kind.is_vendored && !kind.is_translation
        };
        let is_checked = match self.contents.exclusion(file) {
            Some(Exclusion::Binary | Exclusion::TooLarge | Exclusion::Link) => is_own(),
            exclusion => exclusion.is_none(),
        };
        is_checked && !self.accepted.skips_name(path)
    }

    /// Sorts the findings, and keeps those that the project has not accepted. Of two that overlap,
    /// the first stays.
    pub(crate) fn reportable(&self, mut findings: Vec<Finding>) -> Vec<Finding> {
        findings.sort_by_key(|finding| {
            (finding.file, finding.bytes.start, finding.bytes.end > 0, finding.kind)
        });
        let by_file = findings.par_chunk_by(|a, b| a.file == b.file);
        let reportable = by_file.flat_map_iter(|in_file| {
            let (in_name, in_text) = in_file.split_at(in_file.partition_point(Finding::is_in_name));
            [self.reportable_in_name(in_name), self.reportable_in_text(in_text)].concat()
        });
        reportable.collect()
    }

    fn reportable_in_name(&self, findings: &[Finding]) -> Vec<Finding> {
        let is_reported = |finding: &&Finding| {
            let path = &self.contents.paths()[finding.file];
            let accepted = self.accepted.in_file(path, path.as_bytes());
            !finding.bytes_in(path).is_some_and(|bytes| accepted.accepts(&bytes))
        };
        findings.iter().filter(is_reported).cloned().collect()
    }

    fn reportable_in_text(&self, findings: &[Finding]) -> Vec<Finding> {
        let Some(file) = findings.first().map(|first| first.file) else { return Vec::new() };
        let mut bytes = Vec::new();
        let text = self.contents.read(file, &mut bytes).then_some(&bytes[..]).and_then(tree::text);
        let Some(text) = text else { return Vec::new() };
        let path = &self.contents.paths()[file];
        let accepted = self.accepted.in_file(path, &text);
        // A UTF-16 file is checked as a decoded copy. The offsets do not fit the file's own bytes,
        // so it is never rewritten.
        let may_change = text == bytes && !self.accepted.is_in_doubt(path);
        let is_utf8 = str::from_utf8(&text).is_ok();
        let mut kept: Vec<Finding> = Vec::new();
        for finding in findings {
            let overlaps = kept.last().is_some_and(|last| finding.bytes.start < last.bytes.end);
            if !overlaps && !accepted.accepts(&finding.bytes) {
                let mut finding = finding.clone();
                if finding.kind == FindingKind::Word {
                    accepted.adapt_corrections(&mut finding);
                }
                let fits =
                    finding.corrections.first().is_some_and(|right| is_utf8 || right.is_ascii());
                let rewrite = if may_change && fits { finding.rewrite } else { Rewrite::Never };
                kept.push(Finding { rewrite, ..finding });
            }
        }
        if path == commit_message::PATH && !kept.is_empty() {
            let removed = self.git.as_ref().map(Git::removed_lines).unwrap_or_default();
            kept.retain(|finding| !commit_message::names_what_it_fixes(&text, &removed, finding));
        }
        kept
    }

    /// Leaves automatic only the findings that are proven safe. They must be sorted by file and
    /// place. See [`rewrite::confirm`] for the cost.
    pub(crate) fn confirm(&self, findings: &mut [Finding]) {
        let by_file = findings.par_chunk_by_mut(|a, b| a.file == b.file);
        by_file.filter(|in_file| in_file.iter().any(Finding::is_automatic)).for_each(|in_file| {
            let file = in_file[0].file;
            let rewrites =
                (!self.is_held(file)).then(|| self.confirmed_rewrites(file, in_file)).flatten();
            let mut rewrites = rewrites.into_iter().flatten();
            for finding in in_file {
                finding.rewrite = rewrites.next().unwrap_or(Rewrite::Never);
            }
        });
    }

    /// Whether a file must stay exactly as it is, as a licence or the input of a test must.
    pub(crate) fn is_held(&self, file: usize) -> bool {
        let path = &self.contents.paths()[file];
        let exists = |path: &str| self.contents.index_of(path).is_some();
        rewrite::is_held(path, exists, self.accepted.denies(path, Exclusion::Vendored))
    }

    /// How freely each finding of a file may be rewritten, once a grammar has been asked.
    fn confirmed_rewrites(&self, file: usize, findings: &[Finding]) -> Option<Vec<Rewrite>> {
        // These two fields change with the rest of the tree, and have no bearing on the answer.
        let alike =
            findings.iter().map(|finding| Finding { file: 0, probability: 0.0, ..finding.clone() });
        let mut findings = Vec::from_iter(alike);
        let key = self.contents.key(file).map(|file| Key::of(&("rewrites", file, &findings)));
        self.index.memo.get_or(key, || {
            let mut text = Vec::new();
            let is_read = self.contents.read(file, &mut text)
                && findings.iter().all(|finding| finding.bytes.end <= text.len());
            is_read.then(|| {
                rewrite::confirm(&self.contents.paths()[file], &text, &mut findings);
                findings.iter().map(|finding| finding.rewrite).collect()
            })
        })
    }

    /// Warns of unreadable files and faulty configurations, with paths relative to the root.
    pub fn warnings(&self) -> Vec<String> {
        self.problems(&decoded_path).into_iter().map(|warning| warning.text).collect()
    }

    /// Warns of unreadable files and faulty configurations. `shown` turns a path relative to the
    /// root into the text that the user sees.
    pub(crate) fn problems(&self, shown: &dyn Fn(&Path) -> String) -> Vec<Warning> {
        let concerns = |folder: &str| {
            self.asked.names(folder)
                || self.asked.paths.iter().any(|asked| Path::new(asked).starts_with(folder))
        };
        let files = self.asked_files().into_iter().filter_map(|index| {
            Some((self.contents.exact_path(index), self.contents.failure(index)?))
        });
        let folders = self.unreadable.iter().map(|(path, cause)| (&**path, &**cause));
        let unreadable = folders
            .filter(|(path, _)| *path == Path::new(".git") || concerns(&decoded_path(path)))
            .chain(files);
        let unreadable = unreadable.map(|(path, cause)| Warning {
            text: format!("passed over {}: {cause}", shown(path)),
            severity: Severity::Failure,
        });
        let configurations = self.accepted.problems.iter();
        let configurations =
            configurations.filter(|problem| concerns(problem.folder.trim_end_matches('/')));
        let configurations = configurations.map(|problem| Warning {
            text: format!(
                "{}: {}; nothing in its folder is corrected automatically",
                shown(Path::new(&problem.path)),
                problem.cause
            ),
            severity: match problem.is_broken {
                true if problem.is_own => Severity::Error,
                true => Severity::Failure,
                false => Severity::Notice,
            },
        });
        unreadable.chain(configurations).collect()
    }
}
