//! Judges the trees of a run, and gathers its result.

use super::naming::Naming;
use super::{Request, unread};
use crate::opened_tree::{Kind, Severity, Tree, Warning};
use crate::rewrite::{self, Correction, Obstacle};
use crate::{CheckedFile, Finding, Format, ListedFile, Settings, TreeCheck};
use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use typomine_text::{Exclusion, Rewrite};

/// How often a tree is corrected and judged again. One correction may bring out another, as
/// `teh the` brings out `the the`, and real trees need three rounds at most.
const MOST_ROUNDS: usize = 10;

/// The result of a check.
#[derive(Default)]
pub struct Checked {
    /// The files with findings. With `--write`, they are those that the corrections leave.
    pub files: Vec<CheckedFile>,
    /// The changes that `--write` and the patch make.
    pub corrections: Vec<Correction>,
    /// The findings before any correction, which stand if a file cannot be written.
    uncorrected: Vec<CheckedFile>,
    /// For an interactive request, the places of the files with findings that are test data, licences
    /// or the like.
    pub(crate) held: BTreeSet<PathBuf>,
    /// How many files were left out for each cause. Those that were checked are under `None`.
    pub file_counts: BTreeMap<Option<Exclusion>, usize>,
    /// Every file that was asked about, if the request was to list them.
    pub listed: Vec<ListedFile>,
    pub warnings: Vec<Warning>,
    /// The paths that do not exist, the faults in typomine's own configuration, and the files
    /// that could not be written.
    pub errors: Vec<anyhow::Error>,
}

impl Checked {
    pub(super) fn add_tree(
        &mut self,
        tree: &mut Tree,
        request: &Request,
        settings: &Settings,
        naming: &Naming<'_>,
    ) -> Result<()> {
        ensure!(
            !(request.writes || request.is_interactive) || tree.kind != Kind::Bare,
            "a bare repository has no files to write; use --format patch"
        );
        for file in tree.asked_files() {
            let exclusion = tree.files().exclusion(file);
            *self.file_counts.entry(exclusion).or_default() += 1;
            let path = || naming.shown(tree, tree.files().exact_path(file));
            self.listed.extend(request.lists_files.then(|| ListedFile { path: path(), exclusion }));
        }
        let mut warnings =
            unread::warnings(tree, request.is_staged, &|path| naming.shown(tree, path))?;
        if !request.lists_files {
            self.judge(tree, request, settings, naming)?;
        }
        warnings.extend(tree.problems(&|path| naming.shown(tree, path)));
        let errors = warnings.extract_if(.., |warning| warning.severity == Severity::Error);
        self.errors.extend(errors.map(|error| anyhow!(error.text)));
        self.warnings.extend(warnings);
        Ok(())
    }

    /// Judges a tree. For `--write` and the patch, it corrects the tree in memory and judges it
    /// again until nothing is automatic, so that one run is enough.
    fn judge(
        &mut self,
        tree: &mut Tree,
        request: &Request,
        settings: &Settings,
        naming: &Naming<'_>,
    ) -> Result<()> {
        let mut corrections = BTreeMap::<usize, Correction>::new();
        let mut obstacles = BTreeMap::<usize, (String, Obstacle)>::new();
        let mut first = Vec::new();
        let mut last = None;
        let corrects = request.writes || request.format == Format::Patch;
        for round in 0..=MOST_ROUNDS {
            let mut is_changed = false;
            let findings = findings(tree, request, settings)?;
            let by_file = findings.par_chunk_by(|a, b| a.file == b.file);
            let mut files: Vec<_> =
                by_file.filter_map(|in_file| naming.checked_file(tree, in_file)).collect();
            for file in files.iter_mut().filter(|_| request.confirms()) {
                let index = file.findings[0].file;
                let mistakes = file.findings.iter().filter(|found| found.is_automatic()).count();
                let obstacle = match () {
                    () if mistakes == 0 => continue,
                    () if tree.kind == Kind::Bare || corrections.contains_key(&index) => None,
                    () if request.writes => Obstacle::to_writing(&file.place, &file.text),
                    () => Obstacle::of_file(&file.place),
                };
                if obstacle.is_some() || round == MOST_ROUNDS {
                    obstacles.extend(obstacle.map(|cause| (index, (file.path.clone(), cause))));
                    file.findings.iter_mut().for_each(|found| found.rewrite = Rewrite::Never);
                } else if corrects {
                    let correction = corrections.entry(index).or_insert_with(|| file.unchanged());
                    correction.after = rewrite::corrected(&file.text, &file.findings);
                    correction.mistakes += mistakes;
                    let path = tree.files().paths()[index].clone();
                    tree.set_text(&path, correction.after.clone());
                    is_changed = true;
                }
            }
            match round {
                0 => first = files,
                _ => last = Some(files),
            }
            if !is_changed {
                break;
            }
        }
        if request.is_interactive {
            let held = first.iter().filter(|file| tree.is_held(file.findings[0].file));
            self.held.extend(held.map(|file| file.place.clone()));
        }
        match last.filter(|_| request.writes) {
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
        if let Obstacle::Failed(error) = obstacle {
            let error = anyhow::Error::new(error);
            return self.errors.push(error.context(format!("cannot write {path}")));
        }
        let text = format!("{path} is not corrected, because it {}", obstacle.cause(is_staged));
        self.warnings.push(Warning { text, severity: Severity::Notice });
    }
}

fn findings(tree: &Tree, request: &Request, settings: &Settings) -> Result<Vec<Finding>> {
    let mut findings =
        TreeCheck::new(tree, settings.learned.clone()).findings_in(&tree.asked_files());
    if let Some(changes) = &tree.asked.changes {
        changes.keep_new(&mut findings, &tree.contents)?;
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
