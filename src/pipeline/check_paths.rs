//! Runs `check` on the user's paths: opens their trees, narrows the findings to the lines that were
//! asked for, and writes the corrections.

use super::Tree;
use super::open_tree::Opener;
use crate::ingest::git::Checkout;
use crate::model::{Exclusion, Finding, FindingKind, Rewrite};
use crate::store::Store;
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use typomine_check::findings::{CheckedFile, Skipped, write_in_place};
use typomine_check::tree::{self, decoded_path, git_spelling, relative_path};
use typomine_check::{Kind, Warning};

/// What the user asked of `check`.
pub struct CheckRequest {
    /// The files and folders to report on. There is at least one.
    pub paths: Vec<PathBuf>,
    /// With `--base`, only lines that were added since the merge base with this revision are
    /// reported.
    pub base: Option<String>,
    pub is_staged: bool,
    pub only: Option<FindingKind>,
    pub writes: bool,
    pub takes_unsafe_fixes: bool,
}

/// The result of a check.
#[derive(Default)]
pub struct Checked {
    /// The files with findings. Those that were written have only the findings that are left.
    pub files: Vec<CheckedFile>,
    /// The files that were written, as they were before.
    pub written: Vec<CheckedFile>,
    /// How many files were left out for each cause. Those that were checked are under `None`.
    pub file_counts: BTreeMap<Option<Exclusion>, usize>,
    pub warnings: Vec<Warning>,
    /// The paths that do not exist, and the files that could not be written.
    pub errors: Vec<anyhow::Error>,
}

pub fn check(store: Option<&Store>, request: &CheckRequest) -> Result<Checked> {
    let current = env::current_dir().and_then(|folder| folder.canonicalize());
    let current = current.context("cannot find the current folder")?;
    let opener = Opener { current: &current, is_staged: request.is_staged, output: None };
    let mut checked = Checked::default();
    let mut paths = Vec::new();
    for path in &request.paths {
        match opener.resolve(path) {
            Ok(resolved) => paths.push(resolved),
            Err(error) => {
                checked.errors.push(error.context(format!("cannot read {}", path.display())))
            }
        }
    }
    let is_typed_absolute = request.paths.iter().any(|path| path.is_absolute());
    let project = tree::work_tree_of(&current).unwrap_or(&current);
    for tree in opener.open(paths)? {
        let naming = Naming { tree: &tree, current: &current, project, is_typed_absolute };
        let findings = findings(&tree, store, request)
            .with_context(|| format!("cannot check {}", tree.root.display()))?;
        let by_file = findings.chunk_by(|a, b| a.file == b.file);
        checked.files.extend(by_file.filter_map(|in_file| naming.checked_file(in_file)));
        checked.warnings.extend(tree.problems(&|path| naming.shown(path)));
        tree.count_files(&mut checked.file_counts);
    }
    if request.writes {
        write(&mut checked, request.is_staged);
    }
    Ok(checked)
}

fn findings(tree: &Tree, store: Option<&Store>, request: &CheckRequest) -> Result<Vec<Finding>> {
    ensure!(
        !request.writes || tree.kind != Kind::Bare,
        "a bare repository has no files to write; use --format patch"
    );
    let checkout = || match tree.kind {
        Kind::WorkTree | Kind::Bare => Checkout::open(&tree.root, false),
        Kind::Plain | Kind::LoneFiles => bail!("--base needs a git repository"),
    };
    let older_trees = match &request.base {
        Some(revision) => vec![checkout()?.merge_base(revision)?],
        None if request.is_staged => checkout()?.parents()?,
        None => Vec::new(),
    };
    let mut findings = super::tree_check(tree, store)?.findings(request.only);
    for older in &older_trees {
        tree::keep_new(&mut findings, older, tree.files())?;
    }
    if request.takes_unsafe_fixes {
        let in_strings = findings.iter_mut().filter(|finding| finding.rewrite == Rewrite::Unsafe);
        in_strings.for_each(|finding| finding.rewrite = Rewrite::Safe);
    }
    Ok(findings)
}

fn write(checked: &mut Checked, is_staged: bool) {
    let outcomes: Vec<_> = checked.files.par_iter().map(write_in_place).collect();
    for (file, outcome) in checked.files.iter_mut().zip(outcomes) {
        match outcome {
            Ok(None) => {}
            Ok(Some(corrected)) => checked.written.push(std::mem::replace(file, corrected)),
            Err(Skipped::Differs) => {
                let cause = if is_staged { "has unstaged changes" } else { "changed meanwhile" };
                let text = format!("{} is not corrected, because it {cause}", file.path);
                checked.warnings.push(Warning { text, is_failure: false });
            }
            Err(Skipped::Failed(error)) => {
                let error = anyhow::Error::new(error);
                checked.errors.push(error.context(format!("cannot write {}", file.path)));
            }
        }
    }
    checked.files.retain(|file| !file.findings.is_empty());
}

/// Spells the paths of a tree's files for a user in the folder `current`.
struct Naming<'a> {
    tree: &'a Tree,
    current: &'a Path,
    /// The top of the repository that the user is in, or else the current folder.
    project: &'a Path,
    is_typed_absolute: bool,
}

impl Naming<'_> {
    fn shown(&self, path: &Path) -> String {
        let place = self.tree.root.join(path);
        decoded_path(&match self.tree.kind {
            Kind::Bare => path.to_owned(),
            _ if self.is_typed_absolute && !place.starts_with(self.current) => place,
            _ if place == self.current => ".".into(),
            _ => relative_path(self.current, &place),
        })
    }

    fn checked_file(&self, findings: &[Finding]) -> Option<CheckedFile> {
        let files = self.tree.files();
        let index = findings.first()?.file;
        let text = tree::text_of(files, index, &mut Vec::new())?.into_owned();
        let path = files.exact_path(index);
        let place = self.tree.root.join(path);
        let in_project =
            place.strip_prefix(self.project).ok().filter(|_| self.tree.kind != Kind::Bare);
        let project_path = git_spelling(in_project.unwrap_or(path)).into();
        let is_intact = findings.iter().all(|finding| finding.bytes.end <= text.len());
        let path = self.shown(path);
        let findings = findings.to_vec();
        is_intact.then_some(CheckedFile { path, project_path, place, text, findings })
    }
}
