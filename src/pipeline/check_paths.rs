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
use typomine_check::findings::{CheckedFile, Format};
use typomine_check::rewrite::{self, Correction, Obstacle};
use typomine_check::tree::{self, decoded_path, git_spelling, relative_path};
use typomine_check::{Kind, Warning};

/// How often a tree is corrected and judged again. One correction may bring out another, as
/// `teh the` brings out `the the`, and real trees need three rounds at most.
const MOST_ROUNDS: usize = 10;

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
    /// The format of the findings, which decides whether the automatic ones are confirmed.
    pub format: Format,
}

/// The result of a check.
#[derive(Default)]
pub struct Checked {
    /// The files with findings. With `--write`, they are those that the corrections leave.
    pub files: Vec<CheckedFile>,
    /// The changes that `--write` and the patch make.
    pub corrections: Vec<Correction>,
    /// The findings before any correction, which stand if a file cannot be written.
    uncorrected: Vec<CheckedFile>,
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
    for mut tree in opener.open(paths)? {
        let naming = Naming { current: &current, project, is_typed_absolute };
        checked
            .add_tree(&mut tree, store, request, &naming)
            .with_context(|| format!("cannot check {}", tree.root.display()))?;
        checked.warnings.extend(tree.problems(&|path| naming.shown(&tree, path)));
        tree.count_files(&mut checked.file_counts);
    }
    Ok(checked)
}

impl Checked {
    /// Judges a tree. For `--write` and the patch, it corrects the tree in memory and judges it
    /// again until nothing is automatic, so that one run is enough.
    fn add_tree(
        &mut self,
        tree: &mut Tree,
        store: Option<&Store>,
        request: &CheckRequest,
        naming: &Naming<'_>,
    ) -> Result<()> {
        let mut corrections = BTreeMap::<usize, Correction>::new();
        let mut obstacles = BTreeMap::<usize, (String, Obstacle)>::new();
        let mut rounds: Vec<Vec<CheckedFile>> = Vec::new();
        let corrects = request.writes || request.format == Format::Patch;
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            let findings = findings(tree, store, request)?;
            let by_file = findings.chunk_by(|a, b| a.file == b.file);
            let mut files =
                Vec::from_iter(by_file.filter_map(|in_file| naming.checked_file(tree, in_file)));
            for file in files.iter_mut().filter(|_| request.confirms()) {
                let index = file.findings[0].file;
                let mistakes = file.findings.iter().filter(|found| found.is_automatic()).count();
                let obstacle = match () {
                    () if mistakes == 0 => continue,
                    () if tree.kind == Kind::Bare || corrections.contains_key(&index) => None,
                    () if request.writes => Obstacle::to_writing(&file.place, &file.text),
                    () => Obstacle::of_file(&file.place),
                };
                if obstacle.is_some() || rounds.len() == MOST_ROUNDS {
                    obstacles.extend(obstacle.map(|cause| (index, (file.path.clone(), cause))));
                    file.findings.iter_mut().for_each(|found| found.rewrite = Rewrite::Never);
                } else if corrects {
                    let correction = corrections.entry(index).or_insert_with(|| file.unchanged());
                    correction.after = rewrite::corrected(&file.text, &file.findings);
                    correction.mistakes += mistakes;
                    tree.contents.replace(index, &correction.after);
                    is_changed = true;
                }
            }
            rounds.push(files);
        }
        let first = rounds.remove(0);
        match rounds.pop().filter(|_| request.writes) {
            Some(last) => {
                self.files.extend(last);
                self.uncorrected.extend(first);
            }
            None => self.files.extend(first),
        }
        self.corrections.extend(corrections.into_values());
        for (path, obstacle) in obstacles.into_values().filter(|_| request.writes) {
            self.report(&path, obstacle, request.is_staged);
        }
        Ok(())
    }

    /// Writes the corrections to their files, and keeps only those that were written.
    pub fn write(&mut self) {
        let outcomes: Vec<_> = self.corrections.par_iter().map(Correction::write).collect();
        for (correction, outcome) in std::mem::take(&mut self.corrections).into_iter().zip(outcomes)
        {
            let Err(obstacle) = outcome else {
                self.corrections.push(correction);
                continue;
            };
            self.report(&correction.path, obstacle, false);
            self.files.retain(|file| file.place != correction.place);
            self.files
                .extend(self.uncorrected.extract_if(.., |file| file.place == correction.place));
        }
    }

    fn report(&mut self, path: &str, obstacle: Obstacle, is_staged: bool) {
        let cause = match obstacle {
            Obstacle::ReadOnly => "is read-only",
            Obstacle::HardLinks => "has several hard links",
            Obstacle::Differs if is_staged => "has unstaged changes",
            Obstacle::Differs => "changed meanwhile",
            Obstacle::Failed(error) => {
                let error = anyhow::Error::new(error);
                return self.errors.push(error.context(format!("cannot write {path}")));
            }
        };
        let text = format!("{path} is not corrected, because it {cause}");
        self.warnings.push(Warning { text, is_failure: false });
    }
}

impl CheckRequest {
    /// Whether the output needs to know exactly which findings are automatic.
    pub fn confirms(&self) -> bool {
        self.writes || self.format.shows_automatic()
    }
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
        let is_unsafe = |finding: &&mut Finding| finding.rewrite == Rewrite::Unsafe;
        findings.iter_mut().filter(is_unsafe).for_each(|finding| finding.rewrite = Rewrite::Safe);
    }
    if request.confirms() {
        tree.confirm(&mut findings);
    }
    Ok(findings)
}

/// Spells the paths of a tree's files for a user in the folder `current`.
struct Naming<'a> {
    current: &'a Path,
    /// The top of the repository that the user is in, or else the current folder.
    project: &'a Path,
    is_typed_absolute: bool,
}

impl Naming<'_> {
    fn shown(&self, tree: &Tree, path: &Path) -> String {
        let place = tree.root.join(path);
        decoded_path(&match tree.kind {
            Kind::Bare => path.to_owned(),
            _ if self.is_typed_absolute && !place.starts_with(self.current) => place,
            _ if place == self.current => ".".into(),
            _ => relative_path(self.current, &place),
        })
    }

    fn checked_file(&self, tree: &Tree, findings: &[Finding]) -> Option<CheckedFile> {
        let files = tree.files();
        let index = findings.first()?.file;
        let text = tree::text_of(files, index, &mut Vec::new())?.into_owned();
        let path = files.exact_path(index);
        let place = tree.root.join(path);
        let in_project = place.strip_prefix(self.project).ok().filter(|_| tree.kind != Kind::Bare);
        let project_path = git_spelling(in_project.unwrap_or(path)).into();
        let is_intact = findings.iter().all(|finding| finding.bytes.end <= text.len());
        let path = self.shown(tree, path);
        let findings = findings.to_vec();
        is_intact.then_some(CheckedFile { path, project_path, place, text, findings })
    }
}
